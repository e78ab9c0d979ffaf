"""Changes to a codebook file's mapping, made so that people's decisions follow their factors.

Factors are named by their keys in the file, whatever language the study shows them in.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from handrail.authoring.file_names import free_name
from handrail.formats.codebooks import read_codebook, write_codebook
from handrail.formats.saving import save
from handrail.model.codebook import CUE_KINDS, Codebook, Factor, WordLists, factors_named, names_of
from handrail.model.errors import HandrailError
from handrail.model.joined_books import moved
from handrail.model.language import msg
from handrail.model.names import one_or_more
from handrail.study.names import find_name, folded
from handrail.study.settings import Study


def is_own(study: Study, file: Path) -> bool:
    """Whether the file is the study's to edit, rather than bundled, shared or without cues."""
    inside = file.resolve().is_relative_to(study.source.path.resolve().parent)
    return inside and file.suffix.lower() != ".qdc"


def copy_into(study: Study, file: Path) -> Path:
    """Copy a codebook beside the study file, under a name that is free."""
    name = file.stem if study.content.codebook[1:] else "codebook"
    copy = free_name(study.source.path.with_name(f"{name}.yaml"))
    book = read_codebook(file)
    if file.suffix.lower() != ".qdc":
        save(copy, file.read_bytes())
    # Decisions carry the book's name, which is the file's unless the file gives one.
    if not copy.exists() or read_codebook(copy).name != book.name:
        write_codebook(book, copy)
    return copy


def factor_named(book: Codebook, name: str) -> Factor:
    return next(factor for factor in book.factors if factor.name == name)


def _free_name(name: str, study: Study, book: Codebook, own: str = "") -> str:
    """The tidied name. Another factor's present or former name would take over its decisions."""
    if not (name := " ".join(name.split())):
        raise HandrailError("The factor has no name.", "Type one.")
    others = [
        one for factor in book.factors if factor.name != own for one in names_of(book, factor)
    ]
    parts = (part for factor in book.factors for part in factor.parts)
    others += [one for part in parts for one in names_of(book, part)]
    if folded(name) in map(folded, [*others, *study.content.factors]):
        raise HandrailError(
            msg("{name!r} is, or was, the name of a factor.", name=name), "Type a new name."
        )
    # Such a dimension is a variable of the study, as a factor is.
    dimensions = [one for key in book.one_of for one in (key, book.zh.titles.get(key, key))]
    if folded(name) in map(folded, dimensions):
        raise HandrailError(
            msg("{name!r} is the name of a dimension.", name=name), "Type a new name."
        )
    return name


def _keep_sources(study: Study, old: Sequence[str], new: str) -> None:
    """Refuse a new name that would detach a column that the study file adds to the factor."""
    for key in study.content.factors:
        if find_name(key, old) and not find_name(key, [new]):
            raise HandrailError(
                msg("The study file adds to this factor as {key!r}, under `factors`.", key=key),
                "Name the factor there by its code alone, and keep that code in the new name.",
            )


def _rekey(mapping: Any, old: str, new: str) -> None:
    mapping.insert(list(mapping).index(old), new, mapping[old])
    if old in mapping.ca.items:
        mapping.ca.items[new] = mapping.ca.items.pop(old)
    del mapping[old]


def _extend(entry: Any, key: str, items: Sequence[str]) -> None:
    held = entry.get(key) or []
    held = held if isinstance(held, list) else [held]
    held.extend(item for item in dict.fromkeys(items) if item not in held)
    if held:
        entry[key] = held


def _chinese(content: Any) -> Any:
    return (content.get("zh") or {}).get("factors") or {}


def rename(content: Any, study: Study, book: Codebook, name: str, new: str) -> None:
    """Change the name that the study shows."""
    new = _free_name(new, study, book, own=name)
    entry, chinese = content["factors"][name], _chinese(content)
    old = book.other_names.get(name, name) if study.content.language == "zh" else name
    if new == old:
        return
    _keep_sources(study, [old], new)
    _extend(entry, "formerly", [old])
    if old != name:
        chinese[name]["name"] = new
        return
    _rekey(content["factors"], name, new)
    for key, needed in (needs := content.get("needs") or {}).items():
        if needed == name:
            needs[key] = new
        elif isinstance(needed, list) and name in needed:
            needed[needed.index(name)] = new
    if name in chinese:
        _rekey(chinese, name, new)


def _check_one_book(book: Codebook, name: str, dimension: str) -> None:
    books = {one.name: one.book for one in book.dimensions}
    if (own := books[factor_named(book, name).dimension]) != books[dimension]:
        raise HandrailError(
            msg(
                "{name!r} is in the codebook {own!r}, and cannot move to {book!r}.",
                name=name,
                own=own,
                book=books[dimension],
            ),
            "Add a new factor there instead.",
        )


def _check_mergeable(book: Codebook, kept: Factor, gone: Factor) -> None:
    both = msg("{kept!r} and {gone!r}", kept=kept.name, gone=gone.name)
    if kept.kind != gone.kind:
        raise HandrailError(
            msg(
                "{both} are of different kinds: {kind} and {other_kind}.",
                both=both,
                kind=msg(kept.kind),
                other_kind=msg(gone.kind),
            ),
            "Merge factors of one kind, since a factor has one place in the order of causes.",
        )
    dimensions = {kept.dimension, gone.dimension}
    if len(dimensions) > 1 and (single := sorted(dimensions.intersection(book.one_of))):
        raise HandrailError(
            msg(
                "{both} are in different dimensions, and a report has only one factor of "
                "{single!r}.",
                both=both,
                single=single[0],
            ),
            "Merge factors within that dimension.",
        )
    _check_one_book(book, gone.name, kept.dimension)
    if (kept.states, kept.bad_state) != (gone.states, gone.bad_state):
        raise HandrailError(
            msg("{both} have different states.", both=both), "Merge factors with the same states."
        )


def merge(content: Any, study: Study, book: Codebook, name: str, other: str, new: str) -> None:
    """One factor with both as its parts, so that each keeps its cues and its decisions.

    A dimension that needs one of the two goes on needing that part alone.
    """
    new = _free_name(new, study, book)
    kept, gone = factor_named(book, name), factor_named(book, other)
    _check_mergeable(book, kept, gone)
    for factor in (kept, gone):
        for old in names_of(book, replace(factor, parts=())):
            _keep_sources(study, [old], new)
    factors = content["factors"]
    entry: dict[str, object] = {"dimension": kept.dimension}
    shown = book.in_language(study.content.language).factors
    definitions = (shown[book.factors.index(factor)].definition for factor in (kept, gone))
    if definition := " ".join(filter(None, definitions)):
        entry["definition"] = definition
    carried = (key for key in ("kind", "states", "bad_state") if key in factors[name])
    entry |= {key: deepcopy(factors[name][key]) for key in carried}
    if priority := max(kept.priority, gone.priority):
        entry["priority"] = priority
    parts = type(factors)()
    factors.insert(list(factors).index(name), new, {**entry, "parts": parts})
    for key in (name, other):
        if key in factors.ca.items:
            parts.ca.items[key] = factors.ca.items.pop(key)
        parts[key] = factors.pop(key)


def _shared_kind(book: Codebook, dimension: str, but: str = "") -> str | None:
    kinds = {one.kind for one in book.factors if one.dimension == dimension and one.name != but}
    return kinds.pop() if len(kinds) == 1 else None


def _check_kind(book: Codebook, name: str, kind: str, dimension: str) -> None:
    if dimension in book.one_of and (shared := _shared_kind(book, dimension, name) or kind) != kind:
        raise HandrailError(
            msg(
                "The factors of {dimension!r} make one variable of the kind {shared}, so {name!r} "
                "cannot stand among them as {kind}.",
                dimension=dimension,
                shared=msg(shared),
                name=name,
                kind=msg(kind),
            ),
            "Give it their kind, or another dimension.",
        )


def regroup(content: Any, book: Codebook, name: str, dimension: str) -> None:
    """The factor keeps its kind and its priority."""
    factor = factor_named(book, name)
    _check_one_book(book, name, dimension)
    needs = next(one.needs for one in book.dimensions if one.name == dimension)
    if set(factor.with_parts()) & set(
        factors_named(book, [one for one in needs if one != factor.dimension])
    ):
        raise HandrailError(
            msg(
                "{dimension!r} is coded only where {name!r} is, and so cannot hold it.",
                dimension=dimension,
                name=name,
            ),
            "Choose another dimension.",
        )
    _check_kind(book, name, factor.kind, dimension)
    content["factors"][name]["dimension"] = dimension


def set_kind(content: Any, book: Codebook, name: str, kind: str) -> None:
    _check_kind(book, name, kind, factor_named(book, name).dimension)
    content["factors"][name]["kind"] = kind
    _needs_format_2(content)


def set_definition(content: Any, study: Study, name: str, definition: str) -> None:
    """Change the definition that the study shows, and codes from."""
    chinese = _chinese(content).get(name, {}) if study.content.language == "zh" else {}
    entry = chinese if "definition" in chinese else content["factors"][name]
    entry["definition"] = " ".join(definition.split())


def _needs_format_2(content: Any) -> None:
    """So that an older handrail asks for an upgrade, and does not stumble on a key."""
    if content.get("format") == 1:
        content["format"] = 2


def add_cue(content: Any, name: str, kind: str, cue: str) -> None:
    _extend(content["factors"][name], kind, [cue.strip()])


def _entries(factors: Any) -> Iterator[tuple[str, Any]]:
    for name, entry in factors.items():
        yield name, entry
        yield from _entries(entry.get("parts") or {})


def remove_cue(content: Any, name: str, kind: str, position: int) -> None:
    """`name` may be that of a merged factor's part."""
    entry = dict(_entries(content["factors"]))[name]
    if isinstance(entry[kind], list) and len(entry[kind]) > 1:
        del entry[kind][position]
    else:
        del entry[kind]


def add_factor(content: Any, study: Study, book: Codebook, factor: Factor) -> None:
    """It takes the kind that the other factors of its dimension share."""
    entry = {"dimension": factor.dimension}
    if (shared := _shared_kind(book, factor.dimension) or "cause") != "cause":
        entry["kind"] = shared
    if definition := " ".join(factor.definition.split()):
        entry["definition"] = definition
    for kind in CUE_KINDS:
        _extend(entry, kind, getattr(factor, kind))
    content["factors"][_free_name(factor.name, study, book)] = entry


def add_proposed(
    content: Any, study: Study, book: Codebook, factor: Factor, lists: WordLists
) -> None:
    """It keeps its own kind, and brings the word lists that its cues name."""
    own = {name: one_or_more(words) for name, words in (content.get("lists") or {}).items()}
    merged: dict[str, Sequence[str]] = dict(own)
    (factor,) = moved([factor], lists, merged)
    _check_kind(book, factor.name, factor.kind, factor.dimension)
    add_factor(content, study, book, factor)
    if new := {name: list(words) for name, words in merged.items() if name not in own}:
        content["lists"] = content.get("lists") or {}
        content["lists"].update(new)
    entry = content["factors"][" ".join(factor.name.split())]
    entry["kind"] = factor.kind
    if factor.barrier:
        entry["barrier"] = {key: text for key, text in vars(factor.barrier).items() if text}
    _needs_format_2(content)

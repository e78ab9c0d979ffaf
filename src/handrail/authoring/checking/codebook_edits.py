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
from handrail.model.codebook import CUE_KINDS, Codebook, Factor
from handrail.model.errors import HandrailError
from handrail.study.names import find_name, folded
from handrail.study.settings import Study


def is_own(study: Study, file: Path) -> bool:
    """Whether the file is the study's to edit, rather than bundled, shared or without cues."""
    inside = file.resolve().is_relative_to(study.source.path.resolve().parent)
    return inside and file.suffix.lower() != ".qdc"


def copy_into(study: Study, file: Path) -> Path:
    """Copy a codebook beside the study file, under a name that is free."""
    copy = free_name(study.source.path.with_name("codebook.yaml"))
    book = read_codebook(file)
    if file.suffix.lower() != ".qdc":
        save(copy, file.read_bytes())
    # Decisions carry the book's name, which is the file's unless the file gives one.
    if not copy.exists() or read_codebook(copy).name != book.name:
        write_codebook(book, copy)
    return copy


def _names(book: Codebook, factor: Factor) -> list[str]:
    return [
        name
        for one in factor.with_parts()
        for name in (one.name, book.zh.names.get(one.name), *one.formerly)
        if name
    ]


def factor_named(book: Codebook, name: str) -> Factor:
    return next(factor for factor in book.factors if factor.name == name)


def _free_name(name: str, study: Study, book: Codebook, own: str = "") -> str:
    """The tidied name. Another factor's present or former name would take over its decisions."""
    if not (name := " ".join(name.split())):
        raise HandrailError("The factor has no name.", "Type one.")
    others = [one for factor in book.factors if factor.name != own for one in _names(book, factor)]
    parts = (part for factor in book.factors for part in factor.parts)
    others += [one for part in parts for one in _names(book, part)]
    if folded(name) in map(folded, [*others, *study.content.factors]):
        raise HandrailError(f"{name!r} is, or was, the name of a factor.", "Type a new name.")
    return name


def _keep_sources(study: Study, old: Sequence[str], new: str) -> None:
    """Refuse a new name that would detach a column that the study file adds to the factor."""
    for key in study.content.factors:
        if find_name(key, old) and not find_name(key, [new]):
            raise HandrailError(
                f"The study file adds to this factor as {key!r}, under `factors`.",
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
    if name in chinese:
        _rekey(chinese, name, new)


def merge(content: Any, study: Study, book: Codebook, name: str, other: str, new: str) -> None:
    """One factor with both as its parts, so that each keeps its cues and its decisions."""
    new = _free_name(new, study, book)
    kept, gone = factor_named(book, name), factor_named(book, other)
    if (kept.states, kept.bad_state) != (gone.states, gone.bad_state):
        raise HandrailError(
            f"{name!r} and {other!r} have different states.", "Merge factors with the same states."
        )
    for factor in (kept, gone):
        for old in _names(book, replace(factor, parts=())):
            _keep_sources(study, [old], new)
    factors, entry = content["factors"], {"dimension": kept.dimension}
    shown = book.in_language(study.content.language).factors
    definitions = (shown[book.factors.index(factor)].definition for factor in (kept, gone))
    if definition := " ".join(filter(None, definitions)):
        entry["definition"] = definition
    entry |= {
        key: deepcopy(factors[name][key]) for key in ("states", "bad_state") if key in factors[name]
    }
    parts = type(factors)()
    factors.insert(list(factors).index(name), new, {**entry, "parts": parts})
    for key in (name, other):
        if key in factors.ca.items:
            parts.ca.items[key] = factors.ca.items.pop(key)
        parts[key] = factors.pop(key)


def regroup(content: Any, name: str, dimension: str) -> None:
    content["factors"][name]["dimension"] = dimension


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
    entry = {"dimension": factor.dimension}
    for kind in CUE_KINDS:
        _extend(entry, kind, getattr(factor, kind))
    content["factors"][_free_name(factor.name, study, book)] = entry

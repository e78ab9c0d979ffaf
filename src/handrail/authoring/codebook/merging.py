"""Merging factors, and splitting them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from ruamel.yaml.comments import CommentedMap

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import carry_references
from handrail.authoring.codebook import entries
from handrail.authoring.codebook.books import Books, holding, use_newest_format
from handrail.authoring.codebook.entries import chinese, entry_of, tidy
from handrail.authoring.codebook.factor_edits import check_one_book, kind_names
from handrail.authoring.codebook.naming import factor_name
from handrail.authoring.codebook.sharing import require_no_exposure, share_references
from handrail.authoring.codebook.uses import decisions_on
from handrail.model.codebook import CUE_KINDS, names_of
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.names import folded

_INHERITED = ("dimension", "kind", "states", "bad_state")


def merge(change: Change, key: str, other: str, new: str) -> None:
    """One factor with both as its parts, so that each keeps its cues and its decisions.

    A dimension that needs one of the two goes on needing that part alone.
    """
    books = Books(change.study)
    _check_mergeable(books, key, other)
    new, both = factor_name(books, new), (books.shown[key], books.shown[other])
    carry_references(change, {one.name: new for one in both})
    content = holding(change, books, key)
    factors, entry = content["factors"], _inherited(entry_of(content, key))
    if definition := " ".join(filter(None, (one.definition for one in both))):
        entry["definition"] = definition
    if priority := max(one.priority for one in both):
        entry["priority"] = priority
    parts = entry["parts"] = CommentedMap()
    entries.put(factors, new, entry, entries.position_of(factors, key))
    for name in (key, other):
        entries.move(factors, name, parts, name)


def partners(books: Books, key: str) -> list[str]:
    """The factors that it can be merged with."""
    found = []
    for other in books.shown:
        with suppress(HandrailError):
            _check_mergeable(books, key, other)
            found.append(other)
    return found


def _inherited(entry: Any) -> dict[str, Any]:
    return {key: deepcopy(entry[key]) for key in _INHERITED if key in entry}


def _check_mergeable(books: Books, key: str, other: str) -> None:
    kept, gone = books.factor(key), books.factor(other)
    names = {"name": books.shown[key].name, "other": books.shown[other].name}
    if key == other:
        raise HandrailError("A factor cannot be merged with itself.", "Choose another factor.")
    if kept.kind != gone.kind:
        raise HandrailError(
            msg(
                "{name!r} and {other!r} are of different kinds: {kind} and {other_kind}.",
                kind=kind_names()[kept.kind],
                other_kind=kind_names()[gone.kind],
                **names,
            ),
            "Merge factors of one kind, since a factor has one place in the order of causes.",
        )
    dimensions = {kept.dimension, gone.dimension}
    if len(dimensions) > 1 and (single := sorted(dimensions.intersection(books.book.one_of))):
        raise HandrailError(
            msg(
                "{name!r} and {other!r} are in different dimensions, and a report has only one "
                "factor of {single!r}.",
                single=books.titles[single[0]],
                **names,
            ),
            "Merge factors within that dimension.",
        )
    check_one_book(books, other, kept.dimension)
    if (kept.states, kept.bad_state) != (gone.states, gone.bad_state):
        raise HandrailError(
            msg("{name!r} and {other!r} have different states.", **names),
            "Merge factors with the same states.",
        )


def split(
    change: Change,
    key: str,
    names: tuple[str, str],
    moving: Collection[tuple[str, str]],
    definitions: tuple[str, str] = ("", ""),
) -> None:
    """Two factors for one. The `moving` cues, each a kind and a text, go to the second.

    Both keep the words to ignore. People's yeses count for the first, until a report is checked
    again.
    """
    books = Books(change.study)
    factor, old = books.factor(key), books.shown[key].name
    if factor.parts:
        raise HandrailError("This factor was merged from others.", "Take it apart first.")
    first, second = factor_name(books, names[0], own=key), factor_name(books, names[1])
    past = _past_names(books, key)
    if folded(second) in map(folded, [first, *past]):
        raise HandrailError("The second factor needs a name of its own.", "Type a new name.")
    keeps_name = folded(first) in map(folded, past)
    if keeps_name and decisions_on(books, [key]):
        raise HandrailError(
            msg("People have decided on {name!r} in its wider meaning.", name=old),
            "Give both factors new names, so that those decisions can be told from later ones.",
        )
    require_no_exposure(books.study, old)
    share_references(change, old, [first, second])
    content = holding(change, books, key)
    factors, entry = content["factors"], entry_of(content, key)
    position = entries.position_of(factors, key) + 1
    other = entries.put(factors, second, _inherited(entry), position)
    for one, definition in zip((entry, other), definitions, strict=True):
        one["definition"] = tidy(definition)
        if not one["definition"]:
            del one["definition"]
    if factor.priority:
        other["priority"] = factor.priority
    for kind in CUE_KINDS:
        cues = getattr(factor, kind)
        taken = [cue for cue in cues if (kind, cue) in moving or kind == "ignore"]
        entries.extend(other, kind, taken)
        if kind != "ignore":
            entries.set_items(entry, kind, (cue for cue in cues if cue not in taken))
    if keeps_name:
        entries.extend(entry, "formerly", [name for name in past if name != first])
    else:
        _hand_down(content, past, factor.was_part_of, [entry, other])
    for name in past:
        entries.replace_needed(content, name, [first, second])
    # Its Chinese wording told of the whole.
    entries.discard(chinese(content), key)
    entries.rekey(factors, key, first)


def take_apart(change: Change, key: str) -> None:
    """A merged factor's parts in its place. The first takes over what was the whole's own."""
    books = Books(change.study)
    factor, shown = books.factor(key), books.shown[key]
    if not factor.parts:
        raise HandrailError("This factor was not merged from others.")
    parts_names = [name for one in factor.parts for name in names_of(books.book, one)]
    require_no_exposure(books.study, shown.name, but=parts_names)
    share_references(change, shown.name, [one.name for one in shown.parts])
    content, names = holding(change, books, key), [one.name for one in factor.parts]
    factors, whole = content["factors"], entry_of(content, key)
    parts = [entry_of(content, name) for name in names]
    for kind in CUE_KINDS:
        for part in parts if kind == "ignore" else parts[:1]:
            entries.extend(part, kind, getattr(factor, kind))
    # The whole may have been moved, or given another kind, since the merge.
    stays = factor.dimension == factor.parts[0].dimension
    for part, before in zip(parts, factor.parts, strict=True):
        if not (stays and _can_return(books, before.dimension, factor.dimension)):
            part["dimension"] = factor.dimension
        if before.kind != factor.kind:
            part["kind"] = factor.kind
    _hand_down(content, past := _past_names(books, key), factor.was_part_of, parts)
    for name in past:
        entries.replace_needed(content, name, names)
    for name in names:
        entries.move(whole["parts"], name, factors, name, entries.position_of(factors, key))
    entries.discard(factors, key)
    entries.discard(chinese(content), key)


def _can_return(books: Books, dimension: str, whole: str) -> bool:
    plain = not {dimension, whole}.intersection(books.book.one_of)
    return plain and any(one.name == dimension for one in books.book_of(whole).dimensions)


def _past_names(books: Books, key: str) -> list[str]:
    """Under which decisions on the factor itself may be stored, today's first."""
    own = names_of(books.book, replace(books.factor(key), parts=()))
    return list(dict.fromkeys([books.shown[key].name, *own]))


def _hand_down(content: Any, past: list[str], wider: Sequence[str], heirs: Sequence[Any]) -> None:
    entries.extend(heirs[0], "formerly", past)
    entries.extend(heirs[0], "was_part_of", wider)
    for entry in heirs[1:]:
        entries.set_items(
            entry, "was_part_of", [*past, *wider, *entries.items_of(entry, "was_part_of")]
        )
    use_newest_format(content)

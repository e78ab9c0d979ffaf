"""Changes to one factor, made so that its decisions and the settings that name it follow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import carry_references, uses_of
from handrail.authoring.codebook import entries
from handrail.authoring.codebook.books import Books, editable, holding, use_newest_format
from handrail.authoring.codebook.entries import chinese, entry_of, tidy
from handrail.authoring.codebook.naming import factor_name
from handrail.formats.yaml_edits import block, key_in
from handrail.model.codebook import CUE_KINDS, Factor, WordLists, factors_named, parse_cue
from handrail.model.errors import HandrailError
from handrail.model.joined_books import moved
from handrail.model.language import msg


def add_factor(change: Change, factor: Factor, lists: WordLists | None = None) -> None:
    """Add it to a dimension that is there. It brings the word `lists` that its cues name."""
    books = Books(change.study)
    check_kind(books, factor.name, factor.kind, factor.dimension)
    keep_failure_state(change, books, factor.dimension, [factor])
    content = editable(change, books, books.file_of(factor.dimension))
    write_factor(content, replace(factor, name=factor_name(books, factor.name)), lists or {})


def write_factor(content: Any, factor: Factor, lists: WordLists) -> None:
    held = content.get("lists") or {}
    own = {str(name): tuple(entries.items_of(held, name)) for name in held}
    merged: dict[str, Sequence[str]] = dict(own)
    (factor,) = moved([factor], lists, merged)
    if new := {name: list(words) for name, words in merged.items() if name not in own}:
        content["lists"] = held
        held.update(new)
    entry = entries.put(content["factors"], factor.name, {"dimension": factor.dimension})
    if factor.kind != "cause":
        entry["kind"] = factor.kind
    if (factor.states, factor.bad_state) != (Factor.states, Factor.bad_state):
        entry.update(states=list(factor.states), bad_state=factor.bad_state)
    if factor.barrier:
        entry["barrier"] = {key: text for key, text in vars(factor.barrier).items() if text}
    if definition := tidy(factor.definition):
        entry["definition"] = definition
    for kind in CUE_KINDS:
        entries.extend(entry, kind, getattr(factor, kind))
    use_newest_format(content)


def rename(change: Change, key: str, new: str) -> None:
    """Change the name that the study shows."""
    books = Books(change.study)
    new, old = factor_name(books, new, own=books.factor(key).name), books.shown[key].name
    if new == old:
        return
    carry_references(change, {old: new})
    content = holding(change, books, key)
    entries.extend(entry_of(content, key), "formerly", [old])
    if old != key:
        chinese(content)[key_in(chinese(content), key)]["name"] = new
        return
    entries.rekey(content["factors"], key, new)
    entries.rekey(chinese(content), key, new)
    entries.replace_needed(content, key, [new])


def set_definition(change: Change, key: str, definition: str) -> None:
    """Change the definition that the study shows, and codes from."""
    books = Books(change.study)
    content = holding(change, books, key)
    entry = entry_of(content, key)
    if books.study.content.language == "zh" and key in books.book.zh.definitions:
        entry = chinese(content)[key_in(chinese(content), key)]
    entry["definition"] = tidy(definition)


def set_kind(change: Change, key: str, kind: str) -> None:
    books = Books(change.study)
    check_kind(books, key, kind, books.factor(key).dimension)
    content = holding(change, books, key)
    entry_of(content, key)["kind"] = kind
    use_newest_format(content)


def regroup(change: Change, key: str, dimension: str) -> None:
    """The factor keeps its kind and its priority."""
    books = Books(change.study)
    check_move(books, key, dimension)
    keep_failure_state(change, books, dimension, [books.factor(key)])
    entry_of(holding(change, books, key), key)["dimension"] = dimension


def set_cue(
    change: Change,
    key: str,
    new: tuple[str, str] | None,
    old: tuple[str, str] | None = None,
    part: str = "",
) -> None:
    """Add, replace or remove a cue, given as its kind and text. `part` is of a merged factor."""
    books = Books(change.study)
    content = holding(change, books, key)
    entry = entry_of(content, part or key)
    if new:
        parse_cue(new[1], books.book_of(books.factor(key).dimension).lists)
        if new != old and new[1] in entries.items_of(entry, new[0]):
            raise HandrailError("The factor has this cue already.")
    if old:
        if old[1] not in entries.items_of(entry, old[0]):
            raise HandrailError("The factor no longer has this cue.", "Reload this page.")
        entries.replace_item(entry, old[0], old[1], [new[1]] if new and new[0] == old[0] else [])
    if new:
        entries.extend(entry, new[0], [new[1]])


def keep_failure_state(
    change: Change, books: Books, dimension: str, joining: Sequence[Factor]
) -> None:
    """A group of the hierarchy fails in the state that its factors share, until another joins."""
    states = {books.shown[key].bad_state for key in books.members(dimension)}
    if len(states) != 1 or states >= {one.bad_state for one in joining}:
        return
    for keys in uses_of(books.study, dimension):
        if keys[0] == "hierarchy":
            hierarchy, in_groups = change.settings["hierarchy"], keys[1] == "groups"
            holder = hierarchy["groups"] if in_groups else hierarchy
            name = key_in(holder, str(keys[2])) if in_groups else "top"
            block(holder, name, "dimension").setdefault("bad_state", min(states))


def kind_names() -> dict[str, str]:
    return {"setting": msg("Setting"), "cause": msg("Cause"), "event": msg("Event")}


def check_kind(books: Books, key: str, kind: str, dimension: str) -> None:
    shared = books.shared_kind(dimension, but=key) or kind
    if dimension in books.book.one_of and shared != kind:
        raise HandrailError(
            msg(
                "A report has one factor of {dimension!r}, so they must all be of one kind: "
                "{shared}.",
                dimension=books.titles[dimension],
                shared=kind_names()[shared],
            ),
            "Give it their kind, or another dimension.",
        )


def check_one_book(books: Books, key: str, dimension: str) -> None:
    own = books.factor(key).dimension
    if books.file_of(own) != books.file_of(dimension):
        raise HandrailError(
            msg(
                "{name!r} is in the codebook {own!r}, and cannot move to {book!r}.",
                name=books.shown[key].name,
                own=books.book_of(own).name,
                book=books.book_of(dimension).name,
            ),
            "Add a new factor there instead.",
        )


def check_move(books: Books, key: str, dimension: str) -> None:
    factor = books.factor(key)
    check_one_book(books, key, dimension)
    needs = [one for one in books.dimension(dimension).needs if one != factor.dimension]
    if set(factor.with_parts()) & set(factors_named(books.book_of(dimension), needs)):
        raise HandrailError(
            msg(
                "{dimension!r} is coded only where {name!r} is, and so cannot hold it.",
                dimension=books.titles[dimension],
                name=books.shown[key].name,
            ),
            "Choose another dimension.",
        )
    check_kind(books, key, factor.kind, dimension)

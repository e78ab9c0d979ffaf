"""Changes to a codebook's dimensions."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import carry_references
from handrail.authoring.codebook import entries
from handrail.authoring.codebook.book_edits import start_book
from handrail.authoring.codebook.books import Books, editable, use_newest_format
from handrail.authoring.codebook.entries import chinese, entry_of
from handrail.authoring.codebook.factor_edits import check_move, keep_failure_state, write_factor
from handrail.authoring.codebook.naming import dimension_title, factor_name
from handrail.authoring.codebook.sharing import share_references
from handrail.formats.codebooks import escaped
from handrail.formats.yaml_edits import key_in
from handrail.model.codebook import Factor, WordLists
from handrail.model.errors import HandrailError
from handrail.model.language import msg


def add_dimension(
    change: Change, title: str, first: Factor | None = None, lists: WordLists | None = None
) -> None:
    """With its first factor, if one is given. That makes the book of a study that has none."""
    books = Books(change.study)
    if not (file := books.usual_file):
        if not first:
            raise HandrailError("The study has no codebook yet.", "Add a factor first.")
        start_book(change, replace(first, dimension=title), lists=lists)
        return
    title, content = dimension_title(books, title), editable(change, books, file)
    entries.put(content["dimensions"], title, escaped(title))
    if first:
        name = factor_name(books, first.name)
        write_factor(content, replace(first, name=name, dimension=title), lists or {})


def rename_dimension(change: Change, key: str, title: str) -> None:
    """Change the title that the study shows, and the key too where results show that."""
    books = Books(change.study)
    dimension, title = books.dimension(key), dimension_title(books, title, own=key)
    if title == books.titles[key]:
        return
    content = editable(change, books, books.file_of(key))
    if books.study.content.language == "zh" and key in books.book.zh.titles:
        if dimension.one_of:
            carry_references(change, {books.titles[key]: title})
        titles = chinese(content, "dimensions")
    else:
        titles = content["dimensions"]
        if title != key and (dimension.one_of or dimension.title == key):
            carry_references(change, {key: title})
            _rekey(content, books, key, title)
            key = title
    titles[key_in(titles, key)] = escaped(title)


def _rekey(content: Any, books: Books, old: str, new: str) -> None:
    for mapping in (content["dimensions"], content.get("needs"), chinese(content, "dimensions")):
        entries.rekey(mapping, old, new)
    entries.replace_item(content, "one_of", old, [new])
    entries.replace_needed(content, old, [new])
    for factor in books.book_of(old).factors:
        for one in factor.with_parts():
            if one.dimension == old:
                entry_of(content, one.name)["dimension"] = new


def move_dimension(change: Change, key: str, step: int) -> None:
    """Up or down among the dimensions of its book."""
    books = Books(change.study)
    dimensions = editable(change, books, books.file_of(key))["dimensions"]
    position = min(max(entries.position_of(dimensions, key) + step, 0), len(dimensions) - 1)
    entries.move(dimensions, key, dimensions, key, position)


def set_one_of(change: Change, key: str, one_of: bool) -> None:
    """Whether a report has at most one of its factors."""
    books = Books(change.study)
    if one_of and books.members(key) and not books.shared_kind(key):
        raise HandrailError(
            msg("The factors of {dimension!r} are of several kinds.", dimension=books.titles[key]),
            "Give them one kind first, since they become one variable.",
        )
    content = editable(change, books, books.file_of(key))
    if one_of:
        entries.extend(content, "one_of", [key])
        use_newest_format(content)
    else:
        _make_plain(content, key)


def _make_plain(content: Any, key: str) -> None:
    entries.replace_item(content, "one_of", key, [])
    entries.discard(content.get("needs"), key)
    if not content.get("needs"):
        content.pop("needs", None)


def merge_dimensions(change: Change, key: str, into: str) -> None:
    """Its factors move to the other dimension, which keeps its name and its place in the tiers."""
    books = Books(change.study)
    if key == into or books.file_of(key) != books.file_of(into):
        raise HandrailError("Choose another dimension of the same codebook.")
    for member in books.members(key):
        check_move(books, member, into)
    keep_failure_state(change, books, into, list(map(books.factor, books.members(key))))
    carry_references(change, {key: into})
    content = editable(change, books, books.file_of(key))
    for member in books.members(key):
        entry_of(content, member)["dimension"] = into
    remove_dimension(content, key, needed_instead=books.members(key))


def remove_dimension(content: Any, key: str, needed_instead: Collection[str] = ()) -> None:
    _make_plain(content, key)
    entries.replace_needed(content, key, list(needed_instead))
    entries.discard(content["dimensions"], key)
    entries.discard(chinese(content, "dimensions"), key)


def split_dimension(change: Change, key: str, title: str, moving: Collection[str]) -> None:
    """These factors make a new dimension of the same sort, in the same tier and group."""
    books = Books(change.study)
    dimension, title = books.dimension(key), dimension_title(books, title)
    if not moving or not set(moving) < set(books.members(key)):
        raise HandrailError("Tick some of the factors, but not all.")
    content = editable(change, books, books.file_of(key))
    position = entries.position_of(content["dimensions"], key) + 1
    entries.put(content["dimensions"], title, escaped(title), position)
    for member in moving:
        entry_of(content, member)["dimension"] = title
    if dimension.one_of:
        entries.extend(content, "one_of", [title])
    if dimension.needs:
        entries.put(content["needs"], title, list(dimension.needs))
    entries.replace_needed(content, key, [key, title])
    share_references(change, key, [key, title])

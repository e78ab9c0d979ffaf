"""Deleting factors and dimensions. Their decisions stay on file, and are not applied."""

from collections.abc import Sequence

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import drop_references
from handrail.authoring.codebook import entries
from handrail.authoring.codebook.book_edits import use_book
from handrail.authoring.codebook.books import Books, editable
from handrail.authoring.codebook.dimension_edits import remove_dimension
from handrail.model.codebook import names_of


def delete_factor(change: Change, key: str) -> None:
    books = Books(change.study)
    _delete(change, books, books.factor(key).dimension, [key], whole=False)


def delete_dimension(change: Change, key: str) -> None:
    """With its factors."""
    books = Books(change.study)
    _delete(change, books, key, books.members(key), whole=True)


def _delete(change: Change, books: Books, dimension: str, keys: Sequence[str], whole: bool) -> None:
    file, book = books.file_of(dimension), books.book_of(dimension)
    if len(keys) == len(book.factors):
        # A book cannot be empty.
        use_book(change, None, [file])
        return
    drop_references(change, *(books.shown[key].name for key in keys), *[dimension] * whole)
    content = editable(change, books, file)
    for key in keys:
        entries.discard(content["factors"], key)
        for one in books.factor(key).with_parts():
            entries.discard(entries.chinese(content), one.name)
        for name in names_of(book, books.factor(key)):
            entries.replace_needed(content, name, [])
    if whole:
        remove_dimension(content, dimension)

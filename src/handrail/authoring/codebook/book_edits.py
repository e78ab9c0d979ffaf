"""Changing which codebooks a study has."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import drop_references
from handrail.authoring.codebook.books import NO_BOOK, Books, name_books
from handrail.authoring.codebook.entries import tidy
from handrail.authoring.codebook.naming import dimension_title, factor_name
from handrail.authoring.file_names import free_name
from handrail.authoring.starting.templates import TEMPLATES
from handrail.formats.codebooks import codebook_yaml, read_codebook
from handrail.formats.plain_text import read_text
from handrail.formats.yaml_edits import as_list, block
from handrail.model.codebook import Codebook, Dimension, Factor, WordLists
from handrail.model.errors import HandrailError
from handrail.model.joined_books import join_books
from handrail.model.language import msg
from handrail.study.settings import DEFAULT_CODEBOOK

BOOK_ENDINGS = (".yaml", ".yml", ".qdc")
_MOST_BYTES = 5_000_000


@dataclass(frozen=True)
class NewBook:
    book: Codebook
    stem: str
    """A bundled book's name, or the name for its file."""
    content: bytes | None = None
    """As YAML. None for a bundled book."""


def bundled_book(name: str) -> NewBook:
    return NewBook(read_codebook(name), name)


def dropped_book(file: Path) -> NewBook:
    if file.suffix.lower() not in BOOK_ENDINGS:
        raise HandrailError(
            msg("{name!r} is not a codebook file.", name=file.name),
            "Drop a .yaml file of handrail's, or a .qdc file from NVivo, ATLAS.ti or MAXQDA.",
        )
    if file.stat().st_size > _MOST_BYTES:
        raise HandrailError("This file is too large to be a codebook.")
    try:
        book = read_codebook(file)
    except HandrailError as error:
        error.file, error.keys = file.name, ()
        raise
    as_yaml = codebook_yaml(book) if file.suffix.lower() == ".qdc" else read_text(file).encode()
    return NewBook(book, file.stem, as_yaml)


def start_book(
    change: Change,
    factor: Factor,
    instead_of: Collection[Path] = (),
    lists: WordLists | None = None,
) -> None:
    """A new book with its first factor, whose `dimension` is the name for its first dimension."""
    kept = Books(change.study, without=instead_of)
    title, name = dimension_title(kept, factor.dimension), factor_name(kept, factor.name)
    first = replace(factor, name=name, dimension=title, definition=tidy(factor.definition))
    stem = free_name(change.folder / "codebook.yaml").stem
    book = Codebook(stem, (Dimension(title),), (first,), lists=lists or {})
    use_book(change, NewBook(book, stem, codebook_yaml(book)), instead_of)


def clashing(books: Books, book: Codebook) -> list[Path]:
    """The study's books that share the name of a dimension or a factor with this one."""
    files = []
    for file, own in books.by_file.items():
        try:
            join_books([own, book])
        except HandrailError:
            files.append(file)
    return files


def use_book(change: Change, new: NewBook | None, instead_of: Collection[Path] = ()) -> None:
    """Add a book, take some out, or both. The files of those that go stay as they are."""
    books = Books(change.study)
    if not set(instead_of) <= set(books.by_file):
        raise HandrailError("The study no longer has this codebook.", "Reload this page.")
    written = books.study.content.codebook or (DEFAULT_CODEBOOK,)
    pairs = zip(books.by_file, written, strict=False)
    names = [name for file, name in pairs if file not in instead_of]
    if not (names or new or books.study.content.factors):
        raise HandrailError(
            "The study would have no factors left.", "Add another codebook or factor first."
        )
    if new:
        join_books(
            [*(one for file, one in books.by_file.items() if file not in instead_of), new.book]
        )
    drop_references(change, *leaving(books, instead_of, new.book if new else NO_BOOK))
    if new and new.content is None:
        names.append(new.stem)
        _set_tiers(change, new)
    elif new:
        file = free_name(change.folder / f"{new.stem}.yaml")
        change.write(file, new.content)
        if file.stem != new.stem == new.book.name:
            change.yaml(file)["name"] = new.book.name  # which decisions carry
        names.append(file.name)
    name_books(change, names)


def leaving(books: Books, files: Collection[Path], successor: Codebook = NO_BOOK) -> list[str]:
    """The factors, as shown, and the dimensions of these books that the successor lacks."""
    dimensions = [one.name for file in files for one in books.by_file[file].dimensions]
    factors = [books.shown[key].name for one in dimensions for key in books.members(one)]
    shown = successor.in_language(books.study.content.language)
    staying = {one.name for one in shown.factors} | {one.name for one in shown.dimensions}
    return [name for name in (*factors, *dimensions) if name not in staying]


def _set_tiers(change: Change, new: NewBook) -> None:
    """A bundled book brings the order of its dimensions, unless the tiers hold anything else."""
    tiers = TEMPLATES[new.stem].tiers if new.stem in TEMPLATES else ()
    rows = as_list((change.settings.get("structure") or {}).get("tiers") or None)
    named = {one for row in rows for one in as_list(row)}
    if tiers and named <= {one.name for one in new.book.dimensions}:
        block(change.settings, "structure")["tiers"] = list(map(list, tiers))

"""A study's codebooks as they stand, and the file to which a change of one goes."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from handrail.authoring.changes.change import Change
from handrail.authoring.file_names import free_name
from handrail.formats.codebooks import FORMAT, codebook_yaml, read_codebook
from handrail.formats.plain_text import read_text
from handrail.formats.yaml_edits import one_line
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.errors import HandrailError
from handrail.model.joined_books import join_books
from handrail.model.language import msg
from handrail.study.coding.books import codebook_file, codebook_files, codebook_key
from handrail.study.settings import Study

NO_BOOK = Codebook("", (), ())
INDICATOR: dict[str, Any] = {"states": ("no", "yes"), "bad_state": "no"}


class Books:
    """Factors and dimensions go by their keys in the files, whatever language the study shows."""

    def __init__(self, study: Study, without: Collection[Path] = ()) -> None:
        self.study = study
        files = (file for file in codebook_files(study) if file not in without)
        self.by_file = {file: read_codebook(file) for file in files}
        with study.source.at("codebook"):
            self.book = join_books(list(self.by_file.values())) if self.by_file else NO_BOOK
        self.translated = self.book.in_language(study.content.language)
        pairs = zip(self.book.factors, self.translated.factors, strict=True)
        self.shown = {on_file.name: shown for on_file, shown in pairs}
        self.titles = {one.name: one.title for one in self.translated.dimensions}

    def file_of(self, dimension: str) -> Path:
        for file, book in self.by_file.items():
            if any(one.name == dimension for one in book.dimensions):
                return file
        raise _gone(dimension)

    def book_of(self, dimension: str) -> Codebook:
        """As it is on file, with its own names for its word lists."""
        return self.by_file[self.file_of(dimension)]

    def dimension(self, key: str) -> Dimension:
        return next(one for one in self.book_of(key).dimensions if one.name == key)

    def factor(self, key: str) -> Factor:
        """As it is on file."""
        if key not in self.shown:
            raise _gone(key)
        return factor_named(self.book_of(self.shown[key].dimension), key)

    def members(self, dimension: str) -> list[str]:
        return [key for key, one in self.shown.items() if one.dimension == dimension]

    def shared_kind(self, dimension: str, but: str = "") -> str | None:
        kinds = {self.shown[key].kind for key in self.members(dimension) if key != but}
        return kinds.pop() if len(kinds) == 1 else None

    def holds_indicators(self, dimension: str) -> bool:
        """Whether all its factors are named for something good, and are "no" where found."""
        states = {self.shown[key].states for key in self.members(dimension)}
        return states == {INDICATOR["states"]}

    @property
    def usual_file(self) -> Path | None:
        """The book that gets new dimensions."""
        return codebook_file(self.study)


def factor_named(book: Codebook, name: str) -> Factor:
    return next(factor for factor in book.factors if factor.name == name)


def _gone(name: str) -> HandrailError:
    return HandrailError(
        msg("The codebook no longer has {name!r}.", name=name), "Reload this page."
    )


def editable(change: Change, books: Books, file: Path) -> Any:
    """A book's mapping. One that is bundled, shared or without cues is copied into the study."""
    is_qdc = file.suffix.lower() == ".qdc"
    if file.resolve().is_relative_to(change.folder) and not is_qdc:
        return change.yaml(file)
    study, book = books.study, books.by_file[file]
    name = file.stem if study.content.codebook[1:] else "codebook"
    copy = free_name(change.folder / f"{name}.yaml")
    named = codebook_key(study, file, copy.name)
    if change.settings.get("codebook") != named:
        change.write(copy, codebook_yaml(book) if is_qdc else read_text(file).encode())
        name_books(change, [named] if isinstance(named, str) else named)
    content = change.yaml(copy)
    # Decisions carry the book's name, which is the file's unless the file gives one.
    if not content.get("name"):
        content["name"] = book.name
    return content


def holding(change: Change, books: Books, key: str) -> Any:
    """The mapping of the book that has this factor."""
    return editable(change, books, books.file_of(books.factor(key).dimension))


def name_books(change: Change, names: list[str]) -> None:
    change.settings["codebook"] = one_line(list(names)) if names[1:] else next(iter(names), "none")


def use_newest_format(content: Any) -> None:
    """So that an older handrail asks for an upgrade, and does not stumble on a key."""
    if content.get("format") == 1:
        content["format"] = FORMAT

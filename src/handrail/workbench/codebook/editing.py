"""The study's codebooks as one tab edits them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.codebook_edits import copy_into, is_own
from handrail.formats.codebooks import read_codebook
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError
from handrail.model.joined_books import join_books
from handrail.model.language import t
from handrail.study.coding.books import codebook_file, codebook_files, codebook_key
from handrail.study.coding.stage import decisions_file
from handrail.workbench.tab import Tab


class _Step(NamedTuple):
    log_size: int
    copy: Path | None
    """The copy of a codebook that was made for this edit."""


class CodebookEditor:
    """`book` is all the books as one. Each edit goes to the file that holds its dimension."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self._steps: list[_Step] = []
        self._read()
        for file in self._books:
            tab.watch(file)

    def _read(self) -> None:
        self.study = read_study(self.tab.workspace.path)
        self._books = {file: read_codebook(file) for file in codebook_files(self.study)}
        self._files = {
            one.name: file for file, book in self._books.items() for one in book.dimensions
        }
        self.book = join_books(list(self._books.values()))
        shown = self.book.in_language(self.study.content.language)
        self.shown = dict(zip((one.name for one in self.book.factors), shown.factors, strict=True))
        self.titles = {one.name: one.title for one in shown.dimensions}

    def book_of(self, dimension: str) -> Codebook:
        """As it is on file, with its own names for its word lists."""
        return self._books[self._files[dimension]]

    @property
    def usual_dimension(self) -> str:
        """The first of the book that gets new factors."""
        usual = codebook_file(self.study)
        return next(name for name, file in self._files.items() if file == usual)

    def _log_size(self) -> int:
        log = decisions_file(self.study)
        return log.stat().st_size if log and log.exists() else 0

    def edit(self, dimension: str, change: Callable[[Any], object]) -> Path:
        """Change the book that has this dimension, and return its file."""
        file, copy = self._files[dimension], None
        if not is_own(self.study, file):
            file = copy = self._copied(file)
        try:
            self.tab.edit(file, change, read_codebook)
        except HandrailError:
            self._drop(copy)
            raise
        self._steps.append(_Step(self._log_size(), copy))
        self._read()
        return file

    def _copied(self, file: Path) -> Path:
        copy = copy_into(self.study, file)
        named = codebook_key(self.study, file, copy.name)
        try:
            self.tab.edit_study(lambda study: study.update(codebook=named))
        except HandrailError:
            copy.unlink()
            raise
        self.tab.watch(copy)
        return copy

    def _drop(self, copy: Path | None) -> None:
        """Go back from an unchanged copy to the book that it was made from."""
        if copy:
            self.tab.undo()
            copy.unlink()

    def undo(self) -> None:
        if not self._steps:
            raise HandrailError(t("There is nothing to undo."), t("Edit the codebook instead."))
        # Decisions made under a new name would lose their factor.
        if self._steps[-1].log_size != self._log_size():
            raise HandrailError(
                t("Reports were coded since this change."), t("Edit the codebook instead.")
            )
        self.tab.undo()
        self._drop(self._steps.pop().copy)
        self._read()

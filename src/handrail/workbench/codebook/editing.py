"""The codebook as one tab edits it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from handrail.authoring.checking.codebook_edits import copy_into, is_own
from handrail.formats.codebooks import read_codebook
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.study.coding.books import codebook_key
from handrail.study.coding.stage import decisions_file
from handrail.study.settings import Study
from handrail.workbench.workspace import Tab


class CodebookEditor:
    def __init__(self, tab: Tab, study: Study, file: Path) -> None:
        self.tab, self.study, self.file = tab, study, file
        self._log_sizes: list[int] = []
        tab.watch(file)
        self._read()

    def _read(self) -> None:
        self.book = read_codebook(self.file)
        shown = self.book.in_language(self.study.content.language)
        self.shown = dict(zip((one.name for one in self.book.factors), shown.factors, strict=True))
        self.titles = {one.name: one.title for one in shown.dimensions}

    def _log_size(self) -> int:
        log = decisions_file(self.study)
        return log.stat().st_size if log and log.exists() else 0

    def edit(self, change: Callable[[Any], object]) -> None:
        if not is_own(self.study, self.file):
            copy = copy_into(self.study, self.file)
            named = codebook_key(self.study, self.file, copy.name)
            try:
                self.tab.edit_study(lambda study: study.update(codebook=named))
            except HandrailError:
                copy.unlink()
                raise
            self.file = copy
            self.tab.watch(copy)
        self.tab.edit(self.file, change, read_codebook)
        self._log_sizes.append(self._log_size())
        self._read()

    def undo(self) -> None:
        if not self._log_sizes:
            raise HandrailError(t("There is nothing to undo."), t("Edit the codebook instead."))
        # Decisions made under a new name would lose their factor.
        if self._log_sizes[-1] != self._log_size():
            raise HandrailError(
                t("Reports were coded since this change."), t("Edit the codebook instead.")
            )
        self.tab.undo()
        self._log_sizes.pop()
        self._read()

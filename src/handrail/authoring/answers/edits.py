"""Taking answers into a study and out of it, with the settings that name them.

A group or round whose answers change gets a folder of its own under experts/. The files that it
had before are copied there, and stay as they are.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from handrail.authoring.answers.answer_settings import name_folder, stop_naming, use_answers
from handrail.authoring.answers.sorting import Sorted
from handrail.authoring.answers.surveys import Panel, Survey, panels_of
from handrail.authoring.changes.change import Change
from handrail.authoring.file_names import free_name, name_key, safe_name
from handrail.formats.csv_writer import write_csv
from handrail.formats.documents import is_shown
from handrail.formats.form_answers import EXPORTS, Response, is_form
from handrail.formats.surveys import survey_table
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.names import folded

ANSWERS_FOLDER = "experts"
Files = dict[Path, bytes]
"""By their paths in a panel's folder."""


class AnswerEdits:
    """The edits of one survey in one change. `seen` are its panels as the user saw them."""

    def __init__(self, change: Change, survey: Survey, seen: Sequence[Panel]) -> None:
        self._change, self._survey = change, survey
        panels = panels_of(change.study, survey)
        if _state(panels) != _state(seen):
            raise HandrailError(
                msg("Not saved: the answers were changed in another tab or program."),
                msg("Reload this page, and make the change again."),
            )
        self._panels = {panel.key: panel for panel in panels}
        self._folders: set[str] = set()

    def add(self, key: str, dropped: Sorted) -> None:
        files = self._files(key, without=dropped.replaced)
        for file in dropped.taken:
            _put(files, _place_of(file), file.read_bytes())
        self._keep(key, files)
        use_answers(self._change, self._survey, dropped.responses)

    def remove(self, key: str, responses: Sequence[Response] | None = None) -> None:
        """Without `responses`, the whole group or round."""
        panel = self._panels[key]
        gone = {(one.file, one.line) for one in responses or ()}
        left = [one for one in panel.returns.responses if (one.file, one.line) not in gone]
        if responses is None or not left:
            self._part_groups(but=key) if panel.shares_export else self._clear(panel)
            stop_naming(self._change, self._survey, key)
            return
        touched = {file for file, _ in gone if file}
        files = self._files(key, without=[*touched, *self._copies(panel, responses)])
        for file in touched & {one.file for one in left}:
            lines = [one.line for one in left if one.file == file]
            _put(files, Path(EXPORTS, f"{file.stem}.csv"), self._rows(file, lines))
        self._keep(key, files)

    def split(self, key: str, column: str) -> None:
        """Make a group of each value in a column of the group's one export."""
        panel = self._panels.pop(key)
        self._clear(panel)
        file = panel.returns.files[0]
        rows, groups = self._survey.read(file, column).responses, dict[str, list[Response]]()
        for one in rows:
            groups.setdefault(folded(one.group), []).append(one)
        stop_naming(self._change, self._survey, key, others_follow=True)
        for members in groups.values():
            if folded(name := members[0].group) in map(folded, self._panels):
                raise HandrailError(
                    msg("“{name}” exists already.", name=name), msg("Remove that group first.")
                )
            content = self._rows(file, [one.line for one in members])
            self._keep(name, {Path(EXPORTS, f"{file.stem}.csv"): content})

    def _files(self, key: str, without: Sequence[Path]) -> Files:
        if (panel := self._panels.get(key)) is None:
            return {}
        if panel.path.is_dir():
            inside = (x for x in panel.path.rglob("*") if x.is_file() and is_shown(x.name))
            return {x.relative_to(panel.path): x.read_bytes() for x in inside if x not in without}
        if panel.path in without or panel.fault:
            return {}
        if panel.shares_export:
            content = self._rows(panel.path, [one.line for one in panel.returns.responses])
            return {Path(EXPORTS, f"{panel.path.stem}.csv"): content}
        return {_place_of(panel.path): panel.path.read_bytes()}

    def _copies(self, panel: Panel, responses: Sequence[Response]) -> list[Path]:
        """Forms that were passed over as copies, and would now count in the removed one's place."""
        forms = [one for one in responses if one.line is None]
        passed = {file for file, _ in panel.returns.notes} - set(panel.returns.files)
        copies = []
        for file in filter(is_form, (x for x in passed if forms and is_shown(x.name))):
            own = self._survey.read(file).responses[0]
            copies += [file for one in forms if (one.name, one.answers) == (own.name, own.answers)]
        return copies

    def _keep(self, key: str, files: Files) -> None:
        panel = self._panels.get(key)
        if panel and panel.shares_export:
            self._part_groups(but=key)
        folder = panel.path if panel and self._owns(panel) else self._new_folder(key)
        if panel:
            self._clear(panel)
        for path, content in files.items():
            self._change.write(folder / path, content)
        name_folder(self._change, self._survey, key, folder)

    def _part_groups(self, but: str) -> None:
        """Give each other group of a shared export its own rows."""
        sharing = [x for x in self._panels.values() if x.shares_export]
        files = {panel.key: self._files(panel.key, ()) for panel in sharing if panel.key != but}
        self._panels |= {x.key: replace(x, shares_export=False) for x in sharing}
        for key, own in files.items():
            self._keep(key, own)
        experts: Any = self._change.settings["experts"]
        del experts["survey"], experts["group_column"]

    def _owns(self, panel: Panel) -> bool:
        own = self._change.folder / ANSWERS_FOLDER
        return panel.path.is_dir() and panel.path.resolve().parent == own

    def _clear(self, panel: Panel) -> None:
        """The history keeps what is removed."""
        for file in panel.path.rglob("*") if self._owns(panel) else ():
            if file.is_file() and is_shown(file.name):
                self._change.write(file, None)

    def _new_folder(self, key: str) -> Path:
        home = self._change.folder / ANSWERS_FOLDER
        # An undone or emptied folder is free again.
        filled = (x for x in home.glob("*") if x.is_file() or any(map(Path.is_file, x.rglob("*"))))
        taken = self._folders | {name_key(one.name) for one in filled}
        name = safe_name("-".join(filter(None, [self._survey.kind, key.replace(".", " ")])))
        self._folders.add(name_key((folder := free_name(home / name, taken)).name))
        return folder

    def _rows(self, export: Path, lines: Sequence[int | None]) -> bytes:
        table: pd.DataFrame = survey_table(export, self._survey.key_of)[0]
        with TemporaryDirectory() as folder:
            write_csv(table[table.index.isin(lines)], file := Path(folder, "rows.csv"))
            return file.read_bytes()


def _state(panels: Sequence[Panel]) -> Mapping[str, object]:
    return {panel.key: (panel.path, panel.returns.responses) for panel in panels}


def _place_of(file: Path) -> Path:
    return Path(file.name) if is_form(file) else Path(EXPORTS, file.name)


def _put(files: Files, path: Path, content: bytes) -> None:
    files[free_name(path, {name_key(one.name) for one in files})] = content

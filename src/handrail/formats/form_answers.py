"""Answers to a form, from a folder of filled copies or from one survey export."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from pydantic import ValidationError
from xlsxwriter.utility import xl_col_to_name

from handrail.formats.forms import FORMAT, ROW_MARK, AnswerKind, Key, RowMark
from handrail.formats.grids import Grid
from handrail.formats.merged_cells import fill_down
from handrail.formats.surveys import KeyOf, survey_table
from handrail.formats.tables import find_column, read_grids
from handrail.model.errors import HandrailError, listed, located, using_file
from handrail.model.graph import repeated
from handrail.model.language import msg, t
from handrail.model.names import squeezed

_TABLES = (".xlsx", ".xlsm", ".xls", ".ods", ".et", ".csv")
_SUGGESTIONS = re.compile("suggest|建议|补充", re.I)


@dataclass(frozen=True)
class AnswerCell:
    """What a cell holds, and where it is."""

    file: Path
    cell: str
    text: str


@dataclass
class Response:
    """One person's valid answers."""

    name: str = ""
    group: str = ""
    answers: dict[Key, float] = field(default_factory=dict)
    suggestions: list[tuple[AnswerCell, tuple[str, ...]]] = field(default_factory=list)
    """Each with its parts: a form's two cells, or a survey's free text."""
    file: Path | None = None


@dataclass
class Returns:
    responses: list[Response] = field(default_factory=list)
    invalid: list[tuple[AnswerCell, str]] = field(default_factory=list)
    notes: list[tuple[Path, str]] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    def record(self, response: Response, key: Key, entry: AnswerCell, kind: AnswerKind) -> None:
        try:
            value = kind.read(entry.text)
        except HandrailError as error:
            self.invalid.append((entry, error.cause))
            return
        if response.answers.setdefault(key, value) != value:
            self.invalid.append((entry, "The question has another answer above, which counts."))


def read_answers(
    path: Path, kind: AnswerKind, key_of: KeyOf, group_column: str | None = None
) -> Returns:
    """Read a folder of forms, one form, or an export with a row per respondent.

    `key_of` gives the question that a column's header means, if it means one.
    """
    returns = Returns()
    if path.is_dir() and group_column is None:
        _read_folder(path, kind, key_of, returns)
    elif group_column is None and (marked := _marked_rows(path)):
        _add(path, _read_form(path, marked, kind, key_of, returns), returns)
    else:
        _read_survey(path, kind, key_of, group_column, returns)
    if not any(response.answers for response in returns.responses):
        faults = [f"{file.name}: {note}" for file, note in returns.notes]
        faults += [f"{at.file.name}, {at.cell}: {problem}" for at, problem in returns.invalid]
        raise HandrailError(
            " ".join(["There is no valid answer here.", *faults[:3]]),
            "Name a folder of filled forms, or a survey export with a row per respondent.",
            file=path,
        )
    return returns


def _read_folder(folder: Path, kind: AnswerKind, key_of: KeyOf, returns: Returns) -> None:
    contents: dict[bytes, Path] = {}
    people: list[tuple[Path, Response]] = []
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        if file.name.startswith(("~$", ".")):
            returns.notes.append((file, t("A lock file or hidden file; not read.")))
            continue
        if file.suffix.lower() not in _TABLES or not (marked := _marked_rows(file)):
            returns.notes.append((file, t("Not a form that handrail wrote; not counted.")))
            continue
        with using_file(file):
            original = contents.setdefault(file.read_bytes(), file)
        if original != file:
            returns.notes.append(
                (file, t("A copy of {name}; not counted again.", name=original.name))
            )
            continue
        response = _read_form(file, marked, kind, key_of, returns)
        for earlier, other in people:
            if response.name and response.name == other.name:
                if response.answers != other.answers:
                    raise HandrailError(
                        msg(
                            "This form and {name} are both from {other_name!r}, and their "
                            "answers differ.",
                            name=earlier.name,
                            other_name=response.name,
                        ),
                        "Remove the outdated one or, for two people, change one name.",
                        file=file,
                    )
                returns.notes.append(
                    (file, t("Name and answers as in {name}; not counted.", name=earlier.name))
                )
                break
        else:
            twins = [at.name for at, other in people if other.answers == response.answers]
            if _add(file, response, returns):
                people.append((file, response))
                if twins and not response.name:
                    returns.notes.append(
                        (file, t("The same answers as {twins}; both count.", twins=twins[0]))
                    )


def require_kind(returns: Returns, key_length: int, subject: str) -> None:
    """Refuse a form of another kind, whose answers would otherwise be read as valid."""
    for response in returns.responses:
        if any(len(key) != key_length for key in response.answers):
            raise HandrailError(
                msg("This form does not ask about {subject}.", subject=subject),
                "Keep each kind of form in a folder of its own.",
                file=response.file,
            )


def _add(file: Path, response: Response, returns: Returns, which: str = "") -> bool:
    if file not in returns.files:
        returns.files.append(file)
    if counts := bool(response.answers or response.suggestions):
        returns.responses.append(response)
    else:
        note = t("{which} has no valid answer; not counted.", which=which or t("The form"))
        returns.notes.append((file, note))
    return counts


_Rows = list[tuple[int, RowMark | None, dict[str, str]]]


def _marked_rows(file: Path) -> _Rows:
    """Each row's line, mark and other cells by column letter; nothing if this is no form.

    Of a form whose sheet was copied, the copy with most in it counts.
    """
    sheets = (_marked_sheet(file, grid) for grid in read_grids(file).values())
    return max(sheets, key=lambda rows: sum(len(cells) for *_, cells in rows), default=[])


def _marked_sheet(file: Path, grid: Grid) -> _Rows:
    fill_down(grid)
    rows: _Rows = []
    for line, row in zip(grid.lines, grid.first_rows(len(grid.lines)), strict=True):
        cells = {xl_col_to_name(at): cell.strip() for at, cell in enumerate(row) if cell.strip()}
        mark = None
        for column in [column for column, cell in cells.items() if "handrail_form" in cell]:
            with suppress(ValidationError):
                mark = ROW_MARK.validate_json(cells[column])
                del cells[column]
        if mark and mark.handrail_form != FORMAT:
            raise HandrailError("A newer handrail wrote this form.", "Upgrade it.", file=file)
        rows.append((line, mark, cells))
    return rows if any(mark for _, mark, _ in rows) else []


def _form_columns(file: Path, rows: _Rows) -> tuple[str, str]:
    for _, mark, cells in rows:
        columns = {squeezed(text): column for column, text in cells.items()}
        if mark and mark.role == "header" and set(map(squeezed, mark.key)) <= set(columns):
            return columns[squeezed(mark.key[0])], columns[squeezed(mark.key[1])]
    raise HandrailError(
        "The headings above the questions and answers are missing or changed.",
        "Copy that whole row from a blank form.",
        file=file,
    )


def _read_form(
    file: Path, rows: _Rows, kind: AnswerKind, key_of: KeyOf, returns: Returns
) -> Response:
    asked, answered = _form_columns(file, rows)
    # Questions are matched by their text, as sorting the visible columns does not move the marks.
    keys = {mark.text.strip(): mark.key for _, mark, _ in rows if mark and mark.role == "question"}
    response = Response(file=file)
    for line, mark, cells in rows:
        role = mark.role if mark else "question"
        question, answer = cells.pop(asked, ""), cells.pop(answered, "")
        entry = AnswerCell(file, f"{answered}{line}", answer)
        if role == "name":
            response.name = answer
        elif role == "suggestion" and (question or answer):
            both = AnswerCell(file, f"{asked}{line}:{answered}{line}", f"{question} -> {answer}")
            response.suggestions.append((both, (question, answer)))
        elif role == "question" and answer:
            if key := keys.get(question) or key_of(question):
                returns.record(response, key, entry, kind)
            else:
                returns.invalid.append((entry, "The question beside it is not one of the form's."))
        elif question and not mark and question not in keys:
            cells[asked] = question
        returns.invalid += [
            (AnswerCell(file, f"{column}{line}", text), "It stands outside the cells for answers.")
            for column, text in cells.items()
        ]
    return response


def _read_survey(
    file: Path, kind: AnswerKind, key_of: KeyOf, group_column: str | None, returns: Returns
) -> None:
    table, unit = survey_table(file, key_of)
    returns.notes += [(file, note) for note in table.attrs["notes"]]
    with located(file):
        group = find_column(table, group_column) if group_column else ""
        keys = {name: key for name in table.columns if (key := key_of(name))}
        if not keys:
            raise HandrailError(
                msg(
                    "None of the columns {columns} is headed by a question.",
                    columns=listed(table.columns, 4),
                ),
                "Head each column of answers with its question, as the form words it.",
            )
        for twice in repeated(map(str, keys.values())):
            same = [name for name, key in keys.items() if str(key) == twice]
            # A column of remarks on a question is headed by that question too.
            rated = [name for name in same if _has_answer(table[name], kind)] or same[:1]
            if rated[1:]:
                raise HandrailError(
                    msg("The columns {rated} ask the same.", rated=listed(rated)), "Keep one."
                )
            keys = {name: key for name, key in keys.items() if name not in same or name in rated}
    others = [name for name in table.columns if name not in keys and name != group]
    free = [name for name in others if _SUGGESTIONS.search(name)]
    if unread := [name for name in others if name not in free]:
        returns.notes.append(
            (file, t("Not read as questions: {unread}.", unread=listed(unread, len(unread))))
        )
        for line in table.index[table.duplicated()]:
            returns.notes.append(
                (file, t("Row {line} repeats an earlier row; both count.", line=line))
            )
    for line, row in zip(table.index, table.to_dict("records"), strict=True):
        cells = {str(name): cell.strip() for name, cell in row.items() if pd.notna(cell)}
        letter = xl_col_to_name(line - 1) if unit == "column" else ""
        response = Response(group=cells.get(group, ""), file=file)
        for name, text in cells.items():
            place = f"column {letter}, row {name!r}" if letter else f"row {line}, column {name!r}"
            if name in keys:
                returns.record(response, keys[name], AnswerCell(file, place, text), kind)
            elif name in free:
                parts = filter(None, map(str.strip, re.split("[;；\n]", text)))
                response.suggestions += [(AnswerCell(file, place, part), (part,)) for part in parts]
        which = t("Column {letter}", letter=letter) if letter else t("Row {line}", line=line)
        _add(file, response, returns, which)


def _has_answer(cells: pd.Series, kind: AnswerKind) -> bool:
    for text in cells.dropna():
        with suppress(HandrailError):
            kind.read(text)
            return True
    return False

"""Excel forms: keyed questions, each with a checked answer."""

import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from typing import Any, Literal, Protocol

import xlsxwriter
from pydantic import TypeAdapter

from handrail.formats.saving import save
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.wording import is_wide

FORMAT = 1
SUGGESTION_ROWS = 8
Key = tuple[str, ...]
_WIDTHS = (78, 36)
_NUMERALS = {numeral: value for value, numeral in enumerate("零一二三四五六七八九十")}


class AnswerKind(Protocol):
    @property
    def validation(self) -> dict[str, object]:
        """Excel's check of the cell, in XlsxWriter's terms."""

    def read(self, text: str) -> float:
        """The answer as a number, or a HandrailError that says what is wrong with it."""


@dataclass(frozen=True)
class Scale:
    low: int
    high: int

    @property
    def validation(self) -> dict[str, object]:
        limits = {"minimum": self.low, "maximum": self.high}
        return {"validate": "decimal", "criteria": "between", **limits}

    def read(self, text: str) -> float:
        """Also 8分, 8/10, 7,5, 八, and with a survey's label: `10 (certain)`, `Certain (10)`."""
        text = unicodedata.normalize("NFKC", text).strip().casefold().rstrip(".。")
        text = str(_NUMERALS.get(text.removesuffix("分"), text))
        unit = rf"分|points?|(?:/|out of)\s*{self.high}"
        rating = rf"(-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)\s*(?:{unit})?\s*"
        number = re.fullmatch(rf"{rating}(?:[(=:.、–—-]\D+)?", text) or re.fullmatch(
            rf"[^\d(]+\(\s*{rating}\)", text
        )
        if number and self.low <= (value := float(number[1].replace(",", "."))) <= self.high:
            return value
        raise HandrailError(
            msg("It is not one number from {low} to {high}.", low=self.low, high=self.high)
        )


@dataclass(frozen=True)
class Wording:
    title: str
    instructions: tuple[str, ...]
    name: str
    question: str
    answer: str
    refusal: str
    """What Excel says to an invalid answer."""
    definitions: str
    suggest: str = ""
    """The invitation to suggest pairs of the defined terms. Without it there is no room for any."""
    pair: tuple[str, str] = ("", "")


@dataclass(frozen=True)
class Form:
    wording: Wording
    questions: Mapping[Key, str]
    kind: AnswerKind
    definitions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RowMark:
    """Hidden in each row of a form, so that the row is recognised even if it is moved."""

    handrail_form: int
    role: Literal["text", "name", "header", "question", "suggestion"]
    key: Key = ()
    text: str = ""


ROW_MARK = TypeAdapter(RowMark)


def write_form(
    path: Path,
    form: Form,
    answers: Mapping[Key, float | str] | None = None,
    suggestions: Sequence[tuple[str, str]] = (),
    respondent: str = "",
) -> None:
    """Write a new form: blank, or filled with these answers."""
    if path.suffix.lower() != ".xlsx":
        raise HandrailError("A form is an Excel file.", "End its name in .xlsx.", file=path)
    if path.exists():
        raise HandrailError(
            "This file exists, and may hold answers.", "Choose a new name.", file=path
        )
    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as book:
        page = _Page(book, form.wording.question)
        _write_questions(page, form, answers or {}, respondent)
        if form.wording.suggest:
            _write_suggestions(page, form, suggestions)
        if form.definitions:
            terms = _Page(book, form.wording.definitions, widths=_WIDTHS[::-1])
            for cells in form.definitions.items():
                terms.add(cells, ("plain", "plain"))
    save(path, content.getvalue())


class _Page:
    """A sheet of two columns, written from the top down, with the marks in a hidden third."""

    def __init__(self, book: Any, name: str, widths: Sequence[int] = _WIDTHS) -> None:
        self.sheet, self.widths, self.line = book.add_worksheet(name), widths, 0
        styles: dict[str, dict[str, object]] = {
            "title": {"bold": True, "font_size": 14},
            "text": {},
            "plain": {"bottom": 1, "bottom_color": "#C9D1DA"},
            "heading": {"bold": True, "bottom": 1, "bg_color": "#EEF2F6"},
            "input": {"border": 1, "border_color": "#C9D1DA", "bg_color": "#FFF8DC"},
        }
        shared = {"text_wrap": True, "valign": "vcenter", "align": "left"}
        self.styles = {name: book.add_format(shared | style) for name, style in styles.items()}
        for column, width in enumerate(widths):
            self.sheet.set_column(column, column, width)
        self.sheet.set_column(2, 2, None, None, {"hidden": True})
        self.sheet.hide_gridlines(2)
        self.sheet.fit_to_pages(1, 0)

    def add(
        self, cells: Sequence[float | str], styles: Sequence[str], mark: RowMark | None = None
    ) -> None:
        lines = 1
        for column, (cell, style) in enumerate(zip(cells, styles, strict=True)):
            is_text = isinstance(cell, str) and cell
            write = self.sheet.write_string if is_text else self.sheet.write
            write(self.line, column, cell, self.styles[style])
            width = sum(1 + is_wide(sign) for sign in str(cell))
            lines = max(lines, ceil(1.05 * width / self.widths[column]))
        if mark:
            self.sheet.write_string(self.line, 2, ROW_MARK.dump_json(mark).decode())
        self.sheet.set_row(self.line, 15 * lines + 8)
        self.line += 1


def _write_questions(
    page: _Page, form: Form, answers: Mapping[Key, float | str], respondent: str
) -> None:
    words = form.wording
    page.add([words.title], ["title"], RowMark(FORMAT, "text"))
    for text in words.instructions:
        page.add([text], ["text"], RowMark(FORMAT, "text"))
    page.add([words.name, respondent], ["text", "input"], RowMark(FORMAT, "name"))
    page.line += 1
    header = words.question, words.answer
    page.add(header, ["heading"] * 2, RowMark(FORMAT, "header", header))
    first = page.line
    for key, text in form.questions.items():
        mark = RowMark(FORMAT, "question", key, text)
        page.add([text, answers.get(key, "")], ["plain", "input"], mark)
    check = {**form.kind.validation, "error_message": words.refusal}
    page.sheet.data_validation(first, 1, page.line - 1, 1, check)


def _write_suggestions(page: _Page, form: Form, given: Sequence[tuple[str, str]]) -> None:
    page.line += 1
    page.add([form.wording.suggest], ["text"], RowMark(FORMAT, "text"))
    page.add(form.wording.pair, ["heading"] * 2, RowMark(FORMAT, "text"))
    first = page.line
    for pair in [*given, *[("", "")] * (SUGGESTION_ROWS - len(given))]:
        page.add(pair, ["input"] * 2, RowMark(FORMAT, "suggestion"))
    terms = f"='{form.wording.definitions}'!$A$1:$A${len(form.definitions)}"
    page.sheet.data_validation(first, 0, page.line - 1, 1, {"validate": "list", "source": terms})

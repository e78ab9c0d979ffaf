"""A report's table as a three-line Word table."""

from typing import Any

from docx.document import Document
from docx.shared import Mm

from handrail.model.language import language
from handrail.model.wording import visible
from handrail.report.content import Cell, Row, Table
from handrail.report.style import text_width
from handrail.report.word_styles import TEXT_WIDTH, add, add_style

_ROOMY_COLUMNS = 4
_ASIDE_HALF_POINTS = 16
_MM_PER_PIXEL = 0.24
"""Converts `text_width` to millimetres at the tables' font size."""


def add_table(document: Document, table: Table) -> None:
    """The rows are written as XML, since python-docx takes several times as long over a cell."""
    grid = document.add_table(0, len(table.columns), "Three Lines")
    grid.autofit = False
    widths = [Mm(width) for width in _column_widths(table)]
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = width
    rows = [Row([Cell(name) for name in table.columns]), *table.rows]
    for position, row in enumerate(rows):
        line = add(grid._tbl, "tr")
        settings = add(line, "trPr")
        add(settings, "cantSplit")
        if position == 0:
            add(settings, "tblHeader")
        # A short table stays whole; a long one leaves no row alone on a page.
        keep = len(rows) <= 10 or position < 2 or position >= len(rows) - 2
        for at, width in enumerate(widths):
            box = add(line, "tc")
            settings = add(box, "tcPr")
            add(settings, "tcW", type="dxa", w=width.twips)
            if position == 0:
                add(settings, "vAlign", val="bottom")
            cell = row.cell(at)
            aside = cell.aside and _aside(table, at, cell.aside)
            _fill(add(box, "p"), cell.text, aside, right=at > 0, keep_with_next=keep)


def _fill(paragraph: Any, text: str, aside: str, *, right: bool, keep_with_next: bool) -> None:
    settings = add_style(paragraph, "Table Text")
    if keep_with_next:
        add(settings, "keepNext")
    if right:
        add(settings, "jc", val="right")
    add(paragraph, "r").text = visible(text)
    if aside:
        small = add(paragraph, "r")
        add(add(small, "rPr"), "sz", val=_ASIDE_HALF_POINTS)
        small.text = visible(aside)


def _column_widths(table: Table) -> list[float]:
    """Each column gets its longest word, and the rest goes to those whose cells would wrap."""
    least, wanted = [], []
    for at, name in enumerate(table.columns):
        cells = [row.cell(at) for row in table.rows]
        set_out = (one.text + (one.aside and _aside(table, at, one.aside)) for one in cells)
        texts = "\n".join(set_out).splitlines()
        words = [word for text in (name, *texts) for word in text.split()]
        longest = max(map(text_width, words), default=0) * _MM_PER_PIXEL
        least.append(min(longest + 3, 24) if at else 42)
        whole = max([text_width(name) / 2, *map(text_width, texts)]) * _MM_PER_PIXEL + 3
        wanted.append(max(least[-1], min(whole, 110 if at == 0 else 60)))
    spare, lacking = TEXT_WIDTH - sum(least), sum(wanted) - sum(least)
    filled = min(1, max(spare, 0) / lacking) if lacking else 0
    widths = [low + filled * (high - low) for low, high in zip(least, wanted, strict=True)]
    return [width * TEXT_WIDTH / sum(widths) for width in widths]


def _aside(table: Table, column: int, text: str) -> str:
    """In brackets after its number where there is room, as journals set it, or else below."""
    if column == 0 or len(table.columns) > _ROOMY_COLUMNS:
        return f"\n{text}"
    return f"（{text}）" if language() == "zh" else f" ({text})"

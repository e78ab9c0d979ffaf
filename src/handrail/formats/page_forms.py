"""Forms on a PDF page, where an answer is linked to its label only by position."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from handrail.formats.form_cells import FormCell
from handrail.formats.form_tables import detached_answers, is_answered_by, table_lines
from handrail.formats.paragraphs import PrintedLine
from handrail.formats.tick_boxes import EMPTY, EMPTY_BOXES
from handrail.model.wording import is_wide

_WIDE_GAP = 0.7
"""Between two cells, as a share of the line's height. A space is about 0.25."""
_HEADS_CAUSES = re.compile(r"(?i)\bcauses?\b|原因")


@dataclass(frozen=True, eq=False)
class TextBox:
    """Adjacent words, or a filled-in field, with their position. The y axis points up."""

    cell: FormCell
    bottom: float
    top: float
    lines: tuple[int, ...] = ()
    """The indexes of the printed lines that it comes from."""

    @property
    def middle(self) -> float:
        return (self.bottom + self.top) / 2

    @property
    def height(self) -> float:
        return self.top - self.bottom


def with_forms_read(
    lines: list[PrintedLine], words: list[TextBox], entries: list[TextBox]
) -> list[PrintedLine]:
    """The page's lines, with those of each form replaced by its statements."""
    pieces = _pieces([word for word in words if not _is_blank_of(word, entries)])
    rows = _rows([*pieces, *entries])
    answers = _detached_answers(pieces, rows) | set(entries)
    statements: dict[int, list[PrintedLine]] = defaultdict(list)
    used: set[TextBox] = set()
    for table in _tables(rows, answers):
        inside = [piece for row in table for piece in row]
        used.update(inside)
        above = (piece.lines[-1] for piece in pieces if piece.middle > inside[0].middle)
        place = min((at for piece in inside for at in piece.lines), default=max(above, default=-1))
        texts = list(table_lines(list(_cells(table))))
        statements[place] += [PrintedLine(text, 0, 0, 0, False, whole=True) for text in texts]
    touched = {at for piece in used for at in piece.lines}
    rest: dict[int, list[str]] = defaultdict(list)
    for piece in pieces:
        if piece not in used and touched.intersection(piece.lines):
            touched.update(piece.lines)
            rest[piece.lines[0]].append(piece.cell.text)
    read = statements[-1]
    for at, line in enumerate(lines):
        if at not in touched:
            read.append(line)
        elif rest[at]:
            read.append(replace(line, text=" ".join(rest[at])))
        read += statements[at]
    return read


def _detached_answers(pieces: list[TextBox], rows: list[list[TextBox]]) -> set[TextBox]:
    """The answers that do not directly follow their label and colon in the page's stored text."""
    tied = {b for a, b in pairwise(pieces) if a.cell.asks and a.cell.left < b.cell.left}
    found = set()
    for above, row in pairwise([[], *rows]):
        cells = [piece.cell for piece in row]
        found |= {row[at] for at in detached_answers(cells)}
        if is_answered_by([piece.cell for piece in above], cells):
            found |= {piece for piece in row if piece.cell.is_stock}
        # A flattened form stores its answers after all its labels.
        found |= {
            b
            for a, b in pairwise(row)
            if a.cell.asks and b.cell.is_stock and a.lines[-1:] != b.lines[:1]
        }
    return found - tied


def _is_blank_of(word: TextBox, entries: list[TextBox]) -> bool:
    """Whether this is the printed line or box on which an entry stands."""
    return not word.cell.text.strip(f"_.…[]{EMPTY_BOXES}") and any(
        entry.cell.overlap(word.cell) > 0 and entry.bottom <= word.middle <= entry.top
        for entry in entries
    )


def _pieces(words: list[TextBox]) -> list[TextBox]:
    """Words joined up to each wide gap, and then the wrapped lines of one cell."""
    spans: list[TextBox] = []
    for word in words:
        if len(word.cell.text) > 2 and not word.cell.text.strip("_.…"):
            continue
        last = spans[-1] if spans and spans[-1].lines == word.lines else None
        if last and abs(word.cell.left - last.cell.right) < _WIDE_GAP * last.height:
            spans[-1] = _joined(last, word, " ")
        else:
            spans.append(word)
    pieces: list[TextBox] = spans[:1]
    for above, span in pairwise(spans):
        text = span.cell.text
        wide = is_wide(text[0]) and len(above.cell.text) >= 10 and is_wide(above.cell.text[-1])
        under = abs(span.cell.left - above.cell.left) < 2 and above.top - span.top > 0
        close = above.bottom - span.top < 0.4 * span.height
        if under and close and (text[0].islower() or wide) and not span.cell.is_answer:
            pieces[-1] = _joined(pieces[-1], span, "" if wide else " ")
        else:
            pieces.append(span)
    return pieces


def _joined(first: TextBox, second: TextBox, between: str) -> TextBox:
    text = first.cell.text + between + second.cell.text
    cell = FormCell(text, first.cell.left, max(first.cell.right, second.cell.right))
    lines = tuple(dict.fromkeys(first.lines + second.lines))
    return TextBox(cell, min(first.bottom, second.bottom), max(first.top, second.top), lines)


def _rows(pieces: list[TextBox]) -> list[list[TextBox]]:
    rows: list[list[TextBox]] = []
    for piece in sorted(pieces, key=lambda piece: -piece.top):
        first = rows[-1][0] if rows else None
        if first and (first.bottom < piece.middle or piece.top > first.middle > piece.bottom):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.cell.left) for row in rows]


def _tables(rows: list[list[TextBox]], answers: set[TextBox]) -> Iterator[list[list[TextBox]]]:
    """The runs of rows that hold answers, with the labels just above and among them."""
    inside = [len(row) > 1 or row[0] in answers for row in rows]
    for at, (row, below) in enumerate(pairwise(rows)):
        label, first = row[0], below[0]
        near = label.bottom - first.top < 3 * label.height
        if near and first in answers and first.cell.overlap(label.cell) > 0:
            inside[at] |= label.cell.may_ask and not first.cell.is_mark
    for at, (above, row) in enumerate(pairwise(rows), 1):
        label = row[0]
        aligned = any(abs(label.cell.left - piece.cell.left) < 2 for piece in above[:2])
        near = above[0].bottom - label.top < 1.5 * label.height
        inside[at] |= inside[at - 1] and aligned and near and label.cell.is_label
    for at, row in enumerate(rows):
        if len(row) == 2 and row[0].cell.is_mark != row[1].cell.is_mark:
            item = row[1] if row[0].cell.is_mark else row[0]
            while at and not inside[at - 1] and _is_item_above(rows[at - 1][0], item):
                at, item = at - 1, rows[at - 1][0]
                inside[at] = True
    for is_table, run in groupby(zip(inside, rows, strict=True), lambda pair: pair[0]):
        table = [row for _, row in run]
        if is_table and any(piece in answers for row in table for piece in row):
            yield table


def _is_item_above(piece: TextBox, item: TextBox) -> bool:
    """Whether it is an unticked item of the same list, and not the list's heading."""
    cell = piece.cell
    alike = abs(cell.left - item.cell.left) < 2 and abs(piece.height - item.height) < 0.5
    heads = cell.asks or cell.is_plain_heading or _HEADS_CAUSES.search(cell.text)
    return alike and piece.bottom - item.top < 1.5 * item.height and cell.is_label and not heads


def _cells(table: Sequence[list[TextBox]]) -> Iterator[list[FormCell]]:
    """A page has nothing where an answer was left out, so an empty box is put there."""
    answered = [row[-2:] for row in table if len(row) > 1 and row[-1].cell.is_answer]
    ticked = [row for row in table if len(row) == 2 and row[0].cell.is_mark]
    for row, below in zip(table, [*table[1:], []], strict=True):
        cells = [piece.cell for piece in row]
        label = cells[-1]
        heads = any(one.cell.is_answer and one.cell.overlap(label) > 0 for one in below)
        if label.is_label and not heads and all(cell.is_number for cell in cells[:-1]):
            like = (b.cell for a, b in answered if abs(a.cell.left - label.left) < 2)
            if answer := next(like, None):
                cells.append(FormCell(EMPTY, answer.left, answer.right))
            elif ticked and abs(ticked[0][1].cell.left - cells[0].left) < 2:
                cells.insert(0, FormCell(EMPTY, ticked[0][0].cell.left, ticked[0][0].cell.right))
        yield cells

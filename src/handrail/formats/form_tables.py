"""The lines of a table. In a form, each label and its answer make one line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise

from handrail.formats.form_cells import BOXES, STOCK_ANSWER, FormCell, statement
from handrail.formats.tick_boxes import CHECKS, CROSSES, EMPTY, EMPTY_BOXES, TICKED
from handrail.model.wording import is_wide

FormRow = list[FormCell]
_SPACED_CELL = re.compile(r"\S+(?: {1,2}\S+)*")
_LEADER = re.compile(r"\.{4,}|…{2,}|_{3,}")
_BOXED_ANSWER = re.compile(rf"[{BOXES}] ?(?:{STOCK_ANSWER})\b|(?:{STOCK_ANSWER}) ?[{BOXES}]", re.I)
_RULE = re.compile(r"[-|:+= ]+")
_MAY_HAVE_CELLS = re.compile(r"[\t\u3000|…]|   |\.\.\.\.|___")


def table_lines(table: Sequence[FormRow]) -> Iterator[str]:
    """A line for each label with its answer, and one for each other cell, in reading order."""
    rows = [row for row in table if any(cell.text or cell.is_field for cell in row)]
    rows = _advice_last(_blanks_read(rows))
    checked = any(cell.is_mark and cell.text in CHECKS for row in rows for cell in row)
    options: FormRow = []
    header: FormRow = []
    for place, row in enumerate(rows):
        below = rows[place + 1 : place + 4]
        if header and not _fits(row, header):
            header = []
        if _heads_options(row, below, bool(header)):
            options, header = row, []
            lines = _headings([c for c in row if not c.is_stock and not c.heads_numbers])
        elif options and (ticks := _with_options(row, options)):
            lines = _pairs(ticks)
        elif _heads_answers(row, below, bool(header)):
            header, options = row, []
            listing = not _is_record(row, below)
            lines = _headings(row) if listing else []
        else:
            row = [_mark_read(cell, row, checked) for cell in row]
            if header:
                lines = _listed(row, header) if listing else _record(row, header)
            else:
                lines = _pairs(row)
        yield from filter(None, lines)


def with_typed_tables(text: str) -> str:
    """Rewrite forms laid out by tabs, spaces, dots or Markdown bars as "label: answer" lines."""
    if not _MAY_HAVE_CELLS.search(text):
        return text
    lines: list[str] = []
    rows = ((line, _typed_row(line)) for line in text.split("\n"))
    for _, run in groupby(rows, lambda row: len(row[1]) > 1):
        typed, table = zip(*run, strict=True)
        answered = any(map(detached_answers, table)) or any(map(is_answered_by, table, table[1:]))
        if answered and len(table[0]) > 1:
            lines += table_lines([row for row in table if not _RULE.fullmatch(row[0].text)])
        else:
            lines += typed
    return "\n".join(lines)


def detached_answers(row: FormRow) -> list[int]:
    """The positions of the answers that no colon or question mark links to their label."""
    ticked_first = len(row) > 1 and row[0].text == "X" and row[1].is_label
    return [0] * ticked_first + [
        at
        for at, (before, cell) in enumerate(pairwise(row), 1)
        if before.may_ask and not before.asks
        if cell.is_mark or cell.is_stock or _BOXED_ANSWER.match(cell.text)
    ]


def is_answered_by(row: FormRow, below: FormRow) -> bool:
    """Whether a stock answer stands under a label of this row."""
    if not row or not any(cell.is_stock for cell in below) or (len(row) == 1 and row[0].asks):
        return False
    return all(cell.is_label for cell in row) and _fits(below, row)


def _typed_row(line: str) -> FormRow:
    if not _MAY_HAVE_CELLS.search(line):
        return []
    if line.lstrip().startswith("|"):
        texts = line.strip().strip("|").split("|")
        return [FormCell(text.strip(" *"), at, at + 1) for at, text in enumerate(texts)]
    line = _LEADER.sub(lambda dots: " " * (len(dots[0]) + 1), line)
    line = line.replace("\u3000", "   ").replace("\t", "   \t").expandtabs()
    return [FormCell(cell[0], *cell.span()) for cell in _SPACED_CELL.finditer(line)]


def _headings(header: FormRow) -> list[str]:
    """Leave out "Corrective action", which would mark the whole table as recommendations."""
    return [cell.text for cell in header if not cell.heads_advice]


def _advice_last(rows: list[FormRow]) -> list[FormRow]:
    """Move "Corrective action" rows last, or the rows below would count as recommendations."""
    answered = [at for at, row in enumerate(rows) if any(cell.is_answer for cell in row)]
    last = max(answered, default=0)
    advice = (at for at, row in enumerate(rows) if len(row) == 2 and row[0].heads_advice)
    # Beside another label, such as "Owner", it heads a table of advice.
    early = {at for at in advice if at < last or not rows[at][1].is_label}
    return [rows[at] for at in sorted(range(len(rows)), key=early.__contains__)]


def _blanks_read(rows: list[FormRow]) -> list[FormRow]:
    """A blank among answers becomes an empty box, so that its label alone states nothing.

    Empty spacer columns are dropped.
    """
    filled: dict[tuple[float, float], FormRow] = defaultdict(list)
    for cell in chain(*rows):
        filled[cell.left, cell.right] += [cell] * (
            cell.is_field or cell.text not in ("", ":", "：")
        )
    asks = all(len(row) == 2 and any(cell.is_label for cell in row) for row in rows)
    of_answers = set()
    for edges, cells in filled.items():
        own = [cell for cell in cells if not cell.is_plain_heading]
        if 2 * sum(cell.is_answer for cell in own) >= len(own) and (own or (asks and rows[1:])):
            of_answers.add(edges)

    def read(row: FormRow) -> Iterator[FormCell]:
        for cell in row:
            if not cell.text and (cell.is_field or (cell.left, cell.right) in of_answers):
                yield replace(cell, text=EMPTY)
            elif filled[cell.left, cell.right]:
                yield cell

    return [cells for row in rows if (cells := list(read(row)))]


def _mark_read(cell: FormCell, row: FormRow, checked: bool) -> FormCell:
    """A cross counts as a tick, except in Chinese or beside check marks, where it means no."""
    if not cell.is_mark:
        return cell
    chinese = any(is_wide(sign) and sign.isalpha() for other in row for sign in other.text)
    if cell.text in CROSSES and (checked or chinese):
        return replace(cell, text="否" if chinese else "No")
    return replace(cell, text=EMPTY if cell.text in EMPTY_BOXES else TICKED)


def _above(cell: FormCell, header: FormRow) -> FormCell | None:
    nearest = max(header, key=cell.overlap)
    # On a page, a tick may stand a little beside its heading.
    slack = cell.right - cell.left if cell.is_mark and cell.right - cell.left > 3 else 0
    return nearest if cell.overlap(nearest) > -slack else None


def _fits(row: FormRow, header: FormRow) -> bool:
    """Whether each cell has a heading of its own."""
    above = {_above(cell, header) for cell in row}
    return None not in above and len(above) == len(row) and (len(row) > 1 or row[0].is_answer)


def _heads_options(row: FormRow, below: list[FormRow], has_header: bool) -> bool:
    """Whether columns headed Yes, No and the like stand side by side, with ticks under them."""
    if not any(a.is_stock and b.is_stock and a.text != b.text for a, b in pairwise(row)):
        return False
    for other in below:
        under = [cell for cell in other if (top := _above(cell, row)) and top.is_stock]
        if under := [cell for cell in under if len(other) > 1 and not cell.is_number]:
            ticked = any(cell.text != EMPTY for cell in under)
            return all(cell.is_mark for cell in under) and (ticked or not has_header)
    return False


def _with_options(row: FormRow, options: FormRow) -> FormRow:
    """The row with the heading of the ticked column in place of its boxes. Empty if it has none."""

    def heading(cell: FormCell) -> str:
        top = _above(cell, options) if cell.is_mark else None
        return top.text if top else ""

    if not any(map(heading, row)):
        return []
    cells = []
    for is_option, run in groupby(row, lambda cell: bool(heading(cell))):
        group = list(run)
        if is_option:
            chosen = [heading(cell) for cell in group if cell.text not in EMPTY_BOXES]
            group = [replace(group[0], text=" / ".join(chosen) or EMPTY, is_field=True)]
        cells += group
    start = int(cells[0].is_number)
    if cells[start].is_field and cells[start + 1 :]:  # the ticks stand before the question
        cells[start : start + 2] = cells[start + 1], cells[start]
    return cells


def _heads_answers(row: FormRow, below: list[FormRow], has_header: bool) -> bool:
    """Whether these are labels over their answers, and not labels and answers side by side."""
    if not below or not _fits(below[0], row):
        return False
    under = below[0]
    if row[0].heads_numbers and under[0].is_number:
        row, under = row[1:], under[1:]
    if not row or not all(cell.is_label or (cell.may_ask and len(row) == 1) for cell in row):
        return False
    if all(cell.is_answer for cell in under):
        return True
    if len(row) != len(under) or len(row) == 1:
        return False
    # The two readings differ in these cells alone.
    odd = len(row) % 2
    upper, lower = (row[1:], under[:1]) if odd else (row[1::2], under[::2])
    signs = sum(cell.label_signs for cell in upper) - sum(cell.label_signs for cell in lower)
    in_a_row = any(a.is_stock and b.is_stock for a, b in pairwise(under))
    if all(cell.is_plain_heading for cell in row) or (in_a_row and not has_header):
        return True
    if has_header:
        return signs >= 2 and all(cell.label_signs > 0 for cell in row)
    alone = not below[1:] or not _fits(below[1], row)
    return signs >= (1 - odd if alone else 2 - odd) and (alone or row[0].label_signs >= 0)


def _is_record(header: FormRow, below: list[FormRow]) -> bool:
    """Whether the labels are the column headings, and not the first cell of each row."""
    body = [row for row in below if _fits(row, header)]
    subject = next((cell for cell in header if not cell.heads_numbers), header[0])
    asks = any(cell.is_answer for row in body for cell in row)
    if not asks and any(cell.heads_advice for cell in header):
        return True
    if subject.is_plain_heading and len(header) > 1:
        return False
    if any(cell.is_answer for cell in body[0][:1]):
        return True
    if len(body) == 1:
        return all(cell.is_short or cell.is_answer or not cell.text for cell in body[0])
    return asks and (subject.is_usual_field or all(cell.is_label for cell in body[1]))


def _record(row: FormRow, header: FormRow) -> list[str]:
    """Each cell after its heading. Headings with nothing under them have no answer."""
    answers = {_above(cell, header): cell.text for cell in row}
    return [statement(top.text, answers.get(top) or EMPTY) for top in header]


def _listed(row: FormRow, header: FormRow) -> list[str]:
    """A row of a list: Harness, under Equipment, and No, under Worn, give "Harness Worn: No"."""
    tops = [_above(cell, header) or cell for cell in row]
    first = next((at for at, cell in enumerate(row) if cell.is_answer), None)
    if first is None:
        texts = [at for at, cell in enumerate(row) if not cell.is_number]
        plain = len(texts) > 1 and all(tops[at].is_plain_heading for at in texts[:2])
        end = texts[1] + 1 if plain else 0
        return [*_pairs(row[:end]), *(cell.text for cell in row[end:])]
    subject = next((at for at in reversed(range(first)) if row[at].may_ask), None)
    if subject is None:
        return _pairs(row)
    lines = [cell.text for cell in row[:subject]]
    for cell, top in zip(row[subject + 1 :], tops[subject + 1 :], strict=True):
        if cell.may_ask and top.text == tops[subject].text:  # two lists side by side
            return _pairs(row)
        if not cell.is_answer or (cell is not row[first] and top.is_plain_heading):
            lines.append(cell.text)
        else:
            label = row[subject].text + ("" if top.is_plain_heading else f" {top.text}")
            lines.append(statement(label, cell.text))
    return lines


def _pairs(row: FormRow) -> list[str]:
    """Labels and answers that stand side by side."""
    start = int(len(row) > 2 and row[0].is_number)
    lines, waiting = [cell.text for cell in row[:start]], list[FormCell]()
    for are_answers, run in groupby(_boxes_joined(row[start:]), lambda cell: cell.is_answer):
        cells = list(run)
        if not are_answers:
            waiting = cells
            continue
        if waiting and waiting[-1].may_ask:
            label = waiting.pop().text
            lines += [*_open_pairs(waiting), *_answered(label, cells)]
        else:
            lines += _open_pairs(waiting)
            lines += [statement(c.name, c.text) if c.name else c.text for c in cells]
        waiting = []
    return lines + _open_pairs(waiting)


def _answered(label: str, cells: FormRow) -> list[str]:
    if len(cells) > 1 and all(cell.is_mark and cell.option for cell in cells):
        return [statement(label, " ".join(f"{cell.text} {cell.option}" for cell in cells))]
    if all(cell.is_stock or any(sign in BOXES for sign in cell.text) for cell in cells):
        between = " / " if all(cell.is_stock for cell in cells) else " "
        return [statement(label, between.join(cell.text for cell in cells))]
    return [statement(label, cells[0].text), *(cell.text for cell in cells[1:])]


def _boxes_joined(row: FormRow) -> FormRow:
    """Where boxes stand before their words, each box and its words are one cell."""
    boxes = [at for at, cell in enumerate(row) if cell.text in (TICKED, EMPTY)]
    if not boxes or any(at + 1 in boxes or at + 1 == len(row) for at in boxes):
        return row
    first = boxes[0]
    if first and not (row[first + 1].is_stock or row[first - 1].text.endswith((":", "："))):
        gaps = (row[first].left - row[first - 1].right, row[first + 1].left - row[first].right)
        if gaps[0] <= gaps[1]:
            return row
    # An empty box before a label is the previous label's blank answer.
    boxes = [at for at in boxes if row[at + 1].text and not row[at + 1].text.endswith((":", "："))]
    return [
        replace(cell, text=f"{row[at - 1].text} {cell.text}") if at - 1 in boxes else cell
        for at, cell in enumerate(row)
        if at not in boxes
    ]


def _open_pairs(cells: FormRow) -> list[str]:
    """Pair labels with short free-text answers. Before a long one, the label is a heading."""
    if len(cells) % 2:
        return [cell.text for cell in cells]
    lines = []
    for label, answer in zip(cells[::2], cells[1::2], strict=True):
        if label.is_label and answer.is_short and "\n" not in answer.text:
            lines.append(statement(label.text, answer.text))
        else:
            lines += [label.text, answer.text]
    return lines

"""Detects a check sheet that was sorted without some of its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rapidfuzz import fuzz

from handrail.formats.check_sheet import KEY, FilledRow
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.decisions.report_index import opening_of, text_digest
from handrail.study.names import folded
from handrail.study.tables.columns import yes_or_no

# Openings this similar (of 100) are one text that was edited on the sheet or cut to fit its cell.
_SAME_OPENING = 70
_FEWEST_MOVED = 6
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?")


def check_rows_are_whole(rows: Sequence[FilledRow]) -> None:
    labels = {folded(_label(row)) for row in rows}
    digests = {row.key.report.digest for row in rows}
    texts = [folded(row.text) for row in rows]
    for row, text in zip(rows, texts, strict=True):
        if _has_other_label(row, labels):
            cause = msg(
                "This row shows report {shown!r}, and its key is that of {keyed!r}.",
                shown=row.label,
                keyed=_label(row),
            )
        elif _has_other_text(row, digests):
            cause = msg("This row's text is not that of the report in its key.")
        elif _has_other_quotes(row, text, texts):
            cause = msg("This row's quotes are from another report's text.")
        else:
            continue
        raise _sorted_in_part(cause, msg("row {line}", line=row.line))
    for name in dict.fromkeys(name for row in rows for name in row.cells):
        if _is_sorted_alone(rows, name):
            raise _sorted_in_part(
                msg("The codes are in order, but in other rows."), msg("column {name!r}", name=name)
            )


def _sorted_in_part(cause: str, place: str) -> HandrailError:
    return HandrailError(
        msg(
            "{cause} The sheet seems to have been sorted without some of its columns.", cause=cause
        ),
        msg(
            "Undo the sorting, or select the whole sheet, with the hidden column {key!r}, to "
            "sort. Nothing was imported.",
            key=msg(KEY),
        ),
        place=place,
    )


def _label(row: FilledRow) -> str:
    return row.key.label or row.key.report.id or ""


def _has_other_label(row: FilledRow, labels: set[str]) -> bool:
    """Excel may retype 007 as 7, 1-2 as a date, and a long number with fewer digits."""
    shown, own = folded(row.label), folded(_label(row))
    if not shown or not own or shown == own or shown.startswith(f"{own} ("):
        return False
    if _NUMBER.fullmatch(shown) and _NUMBER.fullmatch(own):
        digits = 2 if "e" in shown else 13
        return abs(float(shown) - float(own)) > abs(float(own)) / 10.0**digits
    return shown in labels or shown.partition(" (")[0] in labels


def _has_other_text(row: FilledRow, digests: set[str]) -> bool:
    digest, own = text_digest(row.text), row.key.report
    if not row.text or digest == own.digest:
        return False
    return digest in digests or fuzz.ratio(opening_of(row.text), own.opening) < _SAME_OPENING


def _has_other_quotes(row: FilledRow, text: str, texts: Sequence[str]) -> bool:
    if text_digest(row.text) != row.key.report.digest:
        return False
    lines = (line.partition(": ") for line in row.words.splitlines())
    names = {*row.cells, *(name for names in row.key.choices.values() for name in names)}
    quotes = (folded(words) for name, _, words in lines if name in names)
    return any(quote not in text and any(quote in other for other in texts) for quote in quotes)


def _is_sorted_alone(rows: Sequence[FilledRow], name: str) -> bool:
    """Whether the column holds the machine's codes, sorted, and most have left their rows."""
    shown: list[object] = [bool(yes_or_no(row.cells.get(name, "no"))) for row in rows]
    found: list[object] = [name in row.key.found for row in rows]
    if all(name in row.key.choices for row in rows):
        shown = [row.cells.get(name) for row in rows]
        found = [row.key.chosen(name) for row in rows]
    counts = Counter(found)
    moved = sum(one != other for one, other in zip(shown, found, strict=True))
    rarer = len(rows) - max(counts.values())
    is_sorted = Counter(shown) == counts and len(list(groupby(shown))) == len(counts)
    return is_sorted and moved >= max(_FEWEST_MOVED, rarer)

"""Whether a lone text file is one report, or a table of many."""

import csv
import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import islice
from pathlib import Path

from handrail.formats.delimited import SEPARATORS
from handrail.formats.paragraphs import SENTENCE_END
from handrail.formats.plain_text import decoding
from handrail.model.errors import HandrailError
from handrail.model.limits import MAX_REPORT_BYTES
from handrail.model.names import squeezed

_SAMPLE_LINES = 200
# Model-written.
_COLUMN_NAME = re.compile(
    r"(?-i:[a-z][a-z_\d]*)|(?:\w+ )?(?:narratives?|descriptions?|texts?|story|abstracts?)|reports"
    r"|summary|what happened\??|(?:事故)?(?:简要)?(?:经过|描述|概述|简况)|文本|内容|正文",
    re.I,
)
_HEADING = re.compile(r"(?:[A-Za-z_#/()]+\d?[ -]?){0,4}+|[^\W\d]{1,8}")
_MANY_REPORTS = 20
_UNNAMED = "column 1"
"""What a table without a header calls its column."""


def is_prose(path: Path, columns: Collection[str] = ()) -> bool:
    """Whether the file is one report. False if unreadable, or headed by one of `columns`."""
    with suppress(OSError, HandrailError, csv.Error):
        if path.is_file() and path.stat().st_size <= MAX_REPORT_BYTES:
            with path.open("rb") as file, decoding(file) as text:
                lines = [line.strip("\ufeff\r\n ") for line in islice(text, _SAMPLE_LINES)]
            filled = [line for line in lines if line.strip()]
            names = set(map(squeezed, columns))
            if not filled or names & {squeezed(filled[0].strip('"')), squeezed(_UNNAMED)}:
                return False
            return not (filled[0].startswith('{"') or _has_columns(filled) or _is_list(lines))
    return False


def _has_columns(lines: list[str]) -> bool:
    for separator in SEPARATORS:
        rows = list(csv.reader(lines, delimiter=separator))
        width, count = Counter(map(len, rows)).most_common(1)[0]
        even = [row for row in rows if len(row) == width]
        if width < 2 or count < max(2, 0.6 * len(rows)) or not any(row[0] for row in even):
            continue
        # Sentences have commas too, but seldom as many on each line, or a header above them.
        tight = all(r[0].isascii() and " " not in (r[0][-1:], r[1][:1]) for r in even)
        in_prose = separator not in "\t|" and not tight
        named = all(_HEADING.fullmatch(cell.strip()) for cell in even[0])
        if (
            not in_prose
            or (named and count >= 0.7 * len(rows))
            or count >= max(10, 0.9 * len(rows))
        ):
            return True
    return False


def _is_list(lines: list[str]) -> bool:
    """Whether there is a report on each line: no headings, wrapped lines or paragraph breaks."""
    first, *rest = "\n".join(lines).strip().split("\n")
    if len(rest) < 2 or rest.count("") > 0.1 * len(rest):
        return False
    ended = sum(bool(SENTENCE_END.search(line)) for line in rest) / len(rest)
    if _COLUMN_NAME.fullmatch(first.strip('"')):
        return ended >= (0.9 if len(rest) < 100 else 0.6) or ended < 0.1
    return len(rest) >= _MANY_REPORTS and ended >= 0.95

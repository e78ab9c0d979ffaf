"""Paragraphs from printed lines: headers and footers dropped, and wrapped lines rejoined."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from handrail.formats.form_cells import STOCK_ANSWER
from handrail.formats.form_tables import with_typed_tables

_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uff60"
_IS_WIDE = re.compile(f"[{_WIDE}]")
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*(?:page\s*)?\d{1,3}(?:\s*(?:of|/)\s*\d{1,3})?[-–—\s]*"
    r"|(?:[第共]\s*\d+\s*页[\s,，/]*){1,2}",
    re.I,
)
_PAGE_LABEL = re.compile(r"\bpage \d+ of \d+|第\s*\d+\s*页", re.I)
_ITEM = re.compile(
    r"[•●▪■◆☐☑☒\uf0b7\uf0a7①-⒛|]|[-*]\s|#+ |[(（]?(?:[一二三四五六七八九十]+|\d{1,2}|[a-z])[)）]"
    r"|[一二三四五六七八九十]+、|\d{1,2}(?:、|[.．](?!\d))|\d{1,2}(?:\.\d{1,2})+ [A-Z]"
)
_LABEL = re.compile(rf"[A-Z][\w /&()#]{{1,30}}:|[{_WIDE}]{{2,8}}：")
_ANSWERED = re.compile(rf"[:：] ?(?:{STOCK_ANSWER})$", re.I)
SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)）]?$")
_FIRST_WORD = re.compile(rf"[{_WIDE}]|[^\s{_WIDE}]+")
_EDGE_LINES = 3
SOFT_HYPHEN = "\xad"


@dataclass(frozen=True, slots=True)
class PrintedLine:
    """A printed line. Its edges and the size of its type are in any one unit."""

    text: str
    left: float
    right: float
    size: float
    after_gap: bool
    whole: bool = False
    """A statement of a form, which is joined to no other line."""


def from_plain_text(text: str) -> str:
    """A text file's paragraphs and tables. Form feeds separate its pages."""
    pages = ("\n".join(page.splitlines()) for page in text.split("\f"))
    return from_printed_text("\f".join(map(with_typed_tables, pages)))


def from_printed_text(text: str) -> str:
    """The text's paragraphs, without looking for tables or forms."""
    pages = []
    for page in text.split("\f"):
        lines, after_gap = [], False
        for line in page.splitlines():
            if words := line.strip():
                right = _columns(line.rstrip())
                lines.append(PrintedLine(words, right - _columns(words), right, 2, after_gap))
            after_gap = not words
        pages.append(lines)
    # Nobody wraps text outside these widths: such lines are lists or whole paragraphs.
    margin = _margin([line for page in pages for line in page])
    return from_pages(pages, wrapped=40 <= margin <= 135)


def from_pages(pages: Sequence[list[PrintedLine]], wrapped: bool = True) -> str:
    """The text, with a blank line between paragraphs and each heading or item on its own line."""
    lines = [line for page in _without_headers_and_footers(pages) for line in page]
    if not lines:
        return ""
    margin = _margin(lines) if wrapped else float("inf")
    pieces = [lines[0].text]
    for above, line in pairwise(lines):
        pieces += [_joint(above, line, margin), line.text]
    return _mend_words("".join(pieces))


def _columns(text: str) -> int:
    return len(text) if text.isascii() else len(text) + len(_IS_WIDE.findall(text))


def _margin(lines: list[PrintedLine]) -> float:
    edges = sorted(line.right for line in lines if not line.whole)
    return edges[int(0.9 * len(edges))] if edges else 0


def _without_headers_and_footers(pages: Sequence[list[PrintedLine]]) -> list[list[PrintedLine]]:
    """Drop page numbers, and lines at the top or bottom that recur on many of the pages."""
    if len(pages) == 1:
        return [[line for line in pages[0] if not _is_page_label(line)]]
    edges = [(page[:_EDGE_LINES], page[::-1][:_EDGE_LINES]) for page in pages]
    seen = Counter(
        mark
        for number, sides in enumerate(edges)
        for mark in {m for side in (0, 1) for x in sides[side] for m in _marks(x, side, number)}
    )
    # Odd and even pages may have different headers.
    often = max(2, 0.4 * len(pages))
    kept = []
    for number, (page, sides) in enumerate(zip(pages, edges, strict=True)):
        cut = [0, 0]
        for side in (0, 1):
            for line in sides[side]:
                recurs = any(seen[mark] >= often for mark in _marks(line, side, number))
                numbered = not cut[side] and _PAGE_NUMBER.fullmatch(line.text)
                if not (recurs or numbered or _is_page_label(line)):
                    break
                cut[side] += 1
        kept.append(page[cut[0] : len(page) - cut[1]])
    return kept if any(kept) else list(pages[:1])


def _is_page_label(line: PrintedLine) -> bool:
    return len(line.text) < 40 and bool(_PAGE_LABEL.match(line.text))


def _marks(line: PrintedLine, side: int, page: int) -> list[tuple[int, str, int]]:
    """Keys that match a header or footer across pages, even if it holds the page number."""
    text = line.text
    if len(text) > 200 or line.whole:
        return []
    return [(side, text, 0)] + [
        (side, f"{text[: number.start()]}\0{text[number.end() :]}", int(number[0]) - page)
        for number in re.finditer(r"\d+", text)
        if not SENTENCE_END.search(text) and not _ITEM.match(text)
    ]


def _joint(above: PrintedLine, line: PrintedLine, margin: float) -> str:
    if above.whole or line.whole:
        return "\n"
    ended = bool(SENTENCE_END.search(above.text[-2:]))
    runs_on = line.text[0].islower() and not ended
    if line.after_gap or (abs(above.size - line.size) > 0.25 * line.size and not runs_on):
        return "\n\n"
    word = _FIRST_WORD.match(line.text)
    needed = (
        (line.right - line.left) * (_columns(word[0] if word else "") + 1) / _columns(line.text)
    )
    full = above.right + needed + 2 * line.size >= margin and _columns(above.text) >= 30
    indented = line.left > above.left + 0.9 * line.size
    starts_anew = (ended and indented) or _LABEL.match(line.text) or above.text.startswith("#")
    answered = line.text[0].isupper() and _ANSWERED.search(line.text)
    if answered or _ITEM.match(line.text) or not (runs_on or (full and not starts_anew)):
        return "\n\n" if ended else "\n"
    if _IS_WIDE.search(above.text[-1] + line.text[0]) or above.text.endswith(SOFT_HYPHEN):
        return ""
    return SOFT_HYPHEN if re.fullmatch(r"\w-", above.text[-2:]) else " "


def _mend_words(text: str) -> str:
    """Rejoin "scaf-fold". The hyphen stays by a digit, or if the text uses the last part alone."""
    if SOFT_HYPHEN not in text:
        return text
    text = text.replace(f"-{SOFT_HYPHEN}", SOFT_HYPHEN)
    words = set(re.findall(rf"[\w{SOFT_HYPHEN}]+", text.lower()))

    def mend(match: re.Match[str]) -> str:
        whole = match[1] + match[2]
        compound = whole.lower() not in words and (
            match[2].lower() in words or not whole.isalpha() or match[2][0].isupper()
        )
        return f"{match[1]}-{match[2]}" if compound else whole

    return re.sub(rf"\b(\w++){SOFT_HYPHEN}(\w+)", mend, text).replace(SOFT_HYPHEN, "")

"""A page of a selection's reports, each with the words for which it was selected."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from handrail.exploring.explorer import Explorer
from handrail.exploring.filtering import Selected
from handrail.exploring.texts import Mark, Piece, pieces
from handrail.model.arrays import Ints
from handrail.model.language import t
from handrail.model.wording import is_wide

PAGE_SIZE = 10
# In Latin letters. A Chinese sign says as much as several.
BEFORE, LENGTH, SLACK = 110, 330, 24
MOST_PASSAGES, PER_WIDE_SIGN = 2, 3


@dataclass(frozen=True)
class Entry:
    report: str
    year: int
    """0 without a date."""
    factors: Sequence[str]
    states_link: bool
    excerpt: Sequence[Piece]


def page_count(selected: Selected) -> int:
    return max(1, -(-selected.count // PAGE_SIZE))


def entries(selected: Selected, page: int) -> Iterator[Entry]:
    """Pages count from 1."""
    explorer = selected.explorer
    for row in selected.rows[(page - 1) * PAGE_SIZE :][:PAGE_SIZE].tolist():
        excerpt: list[Piece] = []
        if explorer.texts:
            marks = selection_marks(selected, row) or explorer.code_marks(row)
            excerpt = _excerpt(*explorer.texts.shown(row, marks))
        states_link, year = bool(selected.states_link[row]), int(explorer.years[row])
        yield Entry(explorer.ids[row], year, factors_of(explorer, row), states_link, excerpt)


def factors_of(explorer: Explorer, row: int) -> list[str]:
    return [
        item.label for item, has in zip(explorer.items, explorer.has[:, row], strict=True) if has
    ]


def selection_marks(selected: Selected, row: int) -> list[Mark]:
    """The words of an arc's link where the report states it, and else those of each condition."""

    def marks(spans: Ints, name: str) -> list[Mark]:
        return [Mark(start, end, name) for _, start, end in spans[spans[:, 0] == row].tolist()]

    if selected.link and selected.link.spans is not None and selected.states_link[row]:
        return marks(selected.link.spans, t("States the link"))
    return [mark for one in selected.conditions for mark in marks(one.spans, one.label)]


def _excerpt(text: str, marks: Sequence[Mark]) -> list[Piece]:
    """Around the first mark, and around the first for another reason that lies further on."""
    scale = PER_WIDE_SIGN if any(map(is_wide, text[:LENGTH])) else 1
    firsts = sorted({one.name: one for one in reversed(marks)}.values()) or [Mark(0, 0, "")]
    shown: list[Piece] = []
    end = passages = 0
    for mark in firsts:
        if (passages and mark.end <= end) or passages == MOST_PASSAGES:
            continue
        start = max(end, min(mark.start - BEFORE // scale, len(text) - LENGTH // scale))
        start = _word_edge(text, start, mark.start) if start > end + SLACK // scale else end
        shown += [Piece(" … " if passages else "…")] * (start > end)
        end = min(max(start + LENGTH // scale, mark.end), len(text))
        end = _word_edge(text, end, min(end + SLACK, len(text)))
        shown, passages = shown + pieces(text, marks, start, end), passages + 1
    return shown + [Piece("…")] * (end < len(text))


def _word_edge(text: str, at: int, limit: int) -> int:
    """The first place from `at` on that cuts no Latin word, or else the limit."""
    while at < limit and text[at].isascii() and text[at].isalnum():
        at += 1
    return at

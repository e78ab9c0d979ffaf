"""Finding a retyped quote in its report, and the sentences around it."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from handrail.text.grammar import sentence_openers
from handrail.text.tokens import batches, fold, split

# In letters and digits. A Chinese character counts as two.
SHORTEST_QUOTE = 8
_QUOTE_MARKS = "'\"`„‚«»‹›「」『』"


@cache
def _plain(character: str) -> str:
    kept = (part for part in fold(character) if part.isprintable() and not part.isspace())
    return "".join(part for part in kept if part not in _QUOTE_MARKS)


def find_quotes(text: str, quotes: Sequence[str]) -> list[tuple[int, int] | None]:
    """Where each quote first stands as whole words, with spacing, case and quote marks aside."""
    parts = list(map(_plain, text))
    plain = "".join(parts)
    origin = np.repeat(np.arange(len(parts)), list(map(len, parts)))

    def find(quote: str) -> tuple[int, int] | None:
        wanted = "".join(map(_plain, quote)).strip(".,;。")
        size = sum(1 + (letter >= "\u2e80") for letter in wanted if letter.isalnum())
        if not size or (size < SHORTEST_QUOTE and wanted != plain.strip(".,;。")):
            return None
        at = -1
        while (at := plain.find(wanted, at + 1)) >= 0:
            start, end = int(origin[at]), int(origin[at + len(wanted) - 1]) + 1
            if not (_inside_word(text, start) or _inside_word(text, end)):
                return start, end
        return None

    return list(map(find, quotes))


def _inside_word(text: str, offset: int) -> bool:
    pair = text[max(offset - 1, 0) : offset + 1]
    return len(pair) == 2 and pair.isalnum() and len(split(pair)) == 1


def quote_table(texts: Sequence[str], spans: Sequence[tuple[int, str, int, int]]) -> pd.DataFrame:
    """Spans (report, factor, start, end) with their sentences. A factor's overlaps are joined."""
    joined: list[tuple[int, str, int, int]] = []
    for report, factor, start, end in sorted(spans):
        if joined and joined[-1][:2] == (report, factor) and start < joined[-1][3]:
            _, _, start, last_end = joined.pop()
            end = max(end, last_end)
        joined.append((report, factor, start, end))
    quotes = pd.DataFrame(joined, columns=["report", "factor", "start", "end"])
    quotes = quotes.astype(dict.fromkeys(quotes, "int64") | {"factor": "str"})
    quotes = quotes.sort_values(["report", "start", "factor"], ignore_index=True)
    reports, starts, ends = quotes[["report", "start", "end"]].to_numpy().T
    floors, ceilings = starts.copy(), ends.copy()
    for tokens in batches(texts):
        first = tokens.first_report
        rows = slice(*np.searchsorted(reports, [first, first + len(tokens.report_starts)]))
        if rows.start == rows.stop:
            continue
        opens = sentence_openers(tokens)
        opened, closed = tokens.starts[opens], tokens.ends[np.roll(opens, -1)]
        origin = tokens.report_starts[reports[rows] - first]
        floor = opened[np.searchsorted(closed, starts[rows] + origin, side="right")] - origin
        ceiling = closed[np.searchsorted(opened, ends[rows] + origin) - 1] - origin
        floors[rows], ceilings[rows] = np.minimum(floor, starts[rows]), ceiling.clip(ends[rows])
    return quotes.assign(sentence_start=floors, sentence_end=ceilings)

"""The reports as a codebook's cues find them: counts, examples, and texts with the words marked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.codebook import Codebook
from handrail.study.coding.trial_reports import TrialReports
from handrail.study.names import caseless
from handrail.text.cleaning import CHINESE, HAN, JOINER, clean_text
from handrail.text.coder import code
from handrail.text.stretches import stretches

_CONTEXT = 90
_EMPTY_LINES = re.compile(r"\n(?:[^\S\n]*\n){2,}")
# Chinese from a PDF has spaces and line breaks inside words. A short line ends by intent.
_INSIDE_CHINESE = re.compile(
    rf"(?:(?<=[^\n]{{14}}[{HAN}，、])\s{{1,4}}|(?<=[{HAN}]) )(?=[{CHINESE}])"
)


def _legible(text: str) -> str:
    """Of the same length. What is not to be seen becomes JOINER."""
    return _INSIDE_CHINESE.sub(lambda space: JOINER * len(space[0]), clean_text(text))


@dataclass(frozen=True)
class Example:
    report: str
    before: str
    words: str
    after: str


def examples_of(quotes: pd.DataFrame, reports: TrialReports, most: int) -> list[Example]:
    """The first quote of each report, in its sentence."""
    columns = ["report", "sentence_start", "start", "end", "sentence_end"]
    found = []
    for row, first, start, end, last in (
        quotes.drop_duplicates("report")[columns].head(most).to_numpy().tolist()
    ):
        text = _legible(reports.texts.iloc[row])
        before = "…" * (start - first > _CONTEXT) + text[max(first, start - _CONTEXT) : start]
        after = text[end : min(last, end + _CONTEXT)] + "…" * (last - end > _CONTEXT)
        found.append(Example(str(reports.ids.iloc[row]), before, text[start:end], after))
    return found


class CuedReports:
    """By the cues alone: no decisions, columns or trained coder."""

    def __init__(self, book: Codebook, reports: TrialReports) -> None:
        self.reports, self._quotes = reports, None
        self._table = pd.DataFrame(index=reports.texts.index)
        if book.factors:
            coding = code(book, reports.texts)
            self._table, self._quotes = coding.table, coding.quotes
        causes = [one.name for one in book.factors if one.kind == "cause"]
        self.has_code: Flags = self._table.any(axis=1).to_numpy(np.bool_)
        self.has_cause = self._table[causes].any(axis=1).to_numpy(np.bool_)
        self.counts = {str(name): int(codes.sum()) for name, codes in self._table.items()}

    def examples(self, name: str, most: int) -> list[Example]:
        if self._quotes is None:
            return []
        return examples_of(self._quotes[self._quotes["factor"] == name], self.reports, most)

    def factors_in(self, row: int) -> list[str]:
        return list(self._table.columns[self._table.iloc[row].to_numpy(np.bool_)])

    def row_of(self, id: str) -> int | None:
        return next(iter(np.flatnonzero(self.reports.ids.astype(str) == id).tolist()), None)

    def to_read(self, search: str = "") -> list[int]:
        """Those with these words or this id: first without any code, then without a cause."""
        wanted, texts = _searchable(search), self.reports.texts.tolist()
        order = np.lexsort((self.has_cause, self.has_code)).tolist()
        named = self.row_of(search.strip())
        found = (row for row in order if row != named and texts[row].strip())
        rows = [row for row in found if not wanted or wanted in _searchable(texts[row])]
        return rows if named is None else [named, *rows]

    def marked(self, row: int, search: str = "") -> Iterator[tuple[str, list[str], bool]]:
        """The text in runs, each with the factors that it shows and whether it was searched for."""
        text, spans = _legible(self.reports.texts.iloc[row]), []
        if self._quotes is not None:
            own = self._quotes[self._quotes["report"] == row]
            spans = own[["start", "end", "factor"]].to_numpy().tolist()
        pattern = rf"[\s{JOINER}]*".join(map(re.escape, "".join(search.split())))
        if pattern:
            spans += [[*one.span(), None] for one in re.finditer(pattern, text, re.IGNORECASE)]
        for at, over in stretches(spans, len(text) - len(text.lstrip()), len(text.rstrip())):
            names = [name for _, _, name in over]
            words = _EMPTY_LINES.sub("\n\n", text[at].replace(JOINER, ""))
            yield words, list(filter(None, names)), None in names


def _searchable(text: str) -> str:
    """Without spaces, since text from a PDF breaks lines inside words."""
    return "".join(caseless(text).split())

"""The coder: which factors each report shows, and the words that show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.codebook import Codebook
from handrail.model.progress import StepCounter
from handrail.text.evidence import DENIES, HINTS, OUTRANKED, SHOWS, cue_matcher, evidence_of
from handrail.text.scanning import Finder, scan
from handrail.text.tokens import batches, checked_texts

if TYPE_CHECKING:
    from handrail.text.trained import TrainedCoder

_QUOTE_COLUMNS = ["report", "factor", "start", "end", "sentence_start", "sentence_end"]
_HINT_COLUMNS = ["report", "factor", "sentence_start", "sentence_end"]


@dataclass(frozen=True, eq=False)
class Coding:
    """`table` and `ruled_out` hold booleans, a row per report and a column per factor.

    A factor is ruled out if the report denies it and it is not given. The quotes have the columns
    report (the position in the texts), factor, start, end, sentence_start and sentence_end, in code
    points of the text as given. Quotes of one factor do not overlap.

    `hints` has a row for each code that a trained coder gave without a cue: report, factor, the
    sentence_start and sentence_end of the sentence that weighed most, and the code's probability.

    `outranked_quotes` show a factor of a `one_of` dimension where another was given instead.
    """

    table: pd.DataFrame
    ruled_out: pd.DataFrame
    quotes: pd.DataFrame
    ruled_out_quotes: pd.DataFrame
    hints: pd.DataFrame
    outranked_quotes: pd.DataFrame

    @property
    def inferred(self) -> pd.DataFrame:
        """Like `table`, but true only for the codes given without a cue."""
        hinted = np.zeros(self.table.shape, np.bool_)
        factors = self.table.columns.get_indexer(pd.Index(self.hints["factor"]))
        hinted[self.hints["report"].to_numpy(np.int64), factors] = True
        return self.table & hinted


def code(
    book: "Codebook | TrainedCoder",
    texts: Iterable[object],
    progress: StepCounter | None = None,
) -> Coding:
    """Find which factors each report shows, and the words that show them.

    Parameters
    ----------
    book
        A codebook, whose cues are matched, or a coder from `train_coder`.
    texts
        The reports, as a list or a column of a table. A missing value counts as an empty text.
    progress
        Called from time to time with the number of reports done and their total.

    Returns
    -------
    Coding
        `table` has a row of booleans per report and a column per factor, and keeps the index of a
        Series of texts. `ruled_out` is the same for the factors that a report denies. `quotes` and
        `ruled_out_quotes` give the offsets of the words that say so. `hints` and `inferred` are
        for the codes that a trained coder gave without a cue. A report has at most one factor of a
        `one_of` dimension, and `outranked_quotes` has the words for any others that it tells of.

    Examples
    --------
    >>> import handrail as hr
    >>> texts = ["He slipped on the ice.", "He did not slip."]
    >>> coding = hr.code(hr.read_codebook("construction"), texts)
    >>> coding.table["slip"].tolist(), coding.ruled_out["slip"].tolist()
    ([True, False], [False, True])
    >>> quote = coding.quotes.iloc[0]
    >>> texts[quote["report"]][quote["start"] : quote["end"]]
    'slipped'
    """
    reports = checked_texts(texts)
    index = texts.index if isinstance(texts, pd.Series) else pd.RangeIndex(len(reports))
    return coding_of(book, scan(candidate_finder(book), reports, progress), index)


def candidate_finder(coder: "Codebook | TrainedCoder") -> Finder:
    """Finds every candidate for `coding_of`. Its cache survives small changes of threshold."""
    return partial(_candidates, coder if isinstance(coder, Codebook) else coder.lenient())


def _candidates(coder: "Codebook | TrainedCoder", texts: list[str]) -> pd.DataFrame:
    matcher = cue_matcher(coder if isinstance(coder, Codebook) else coder.book)
    found, chances = [np.empty((0, 7), np.int64)], [np.empty(0)]
    for tokens in batches(texts):
        rows = evidence_of(tokens, matcher)
        # A denial is dropped if a cue also shows the factor, even if the coder rejects that cue.
        cells, shows = rows[:, 1] << 32 | rows[:, 2], rows[:, 0] != DENIES
        wanted = shows | ~np.isin(cells, cells[shows])
        if isinstance(coder, Codebook):
            found.append(rows[wanted])
        else:
            rows, probabilities = coder.judge(tokens, rows, wanted)
            found.append(rows)
            chances.append(probabilities)
    rows = np.concatenate(found)
    frame = pd.DataFrame(rows.astype(np.int32), columns=["kind", *_QUOTE_COLUMNS])
    if not isinstance(coder, Codebook):
        frame["probability"] = np.concatenate(chances)
    return frame.take(np.lexsort((rows[:, 2], rows[:, 3], rows[:, 1])))


def coding_of(coder: "Codebook | TrainedCoder", found: pd.DataFrame, index: pd.Index) -> Coding:
    """The codes, from the rows that the coder's `candidate_finder` found in the texts."""
    book = coder if isinstance(coder, Codebook) else coder.book
    names = [factor.name for factor in book.factors]
    kind, report, factor = (found[name].to_numpy() for name in ("kind", "report", "factor"))
    given = (kind == SHOWS) | (kind == HINTS)
    if not isinstance(coder, Codebook):
        given &= found["probability"].to_numpy() > coder.cuts(kind == SHOWS, factor)
    present, ruled_out = (np.zeros((len(names), len(index)), np.bool_) for _ in range(2))
    present[factor[given], report[given]] = True
    denies = (kind == DENIES) & ~present[factor, report]
    ruled_out[factor[denies], report[denies]] = True

    def named(chosen: Flags, columns: list[str]) -> pd.DataFrame:
        numbers = {name: found[name].to_numpy()[chosen].astype(np.int64) for name in columns}
        factors = pd.array(names, dtype="str").take(numbers["factor"])
        return pd.DataFrame(numbers | {"factor": factors}, copy=False)

    hinted = given & (kind == HINTS)
    chances = found["probability"].to_numpy()[hinted] if hinted.any() else np.empty(0)
    return Coding(
        pd.DataFrame(present.T, index, names, copy=False),
        pd.DataFrame(ruled_out.T, index, names, copy=False),
        named(given & (kind == SHOWS), _QUOTE_COLUMNS),
        named(denies, _QUOTE_COLUMNS),
        named(hinted, _HINT_COLUMNS).assign(probability=chances),
        named((kind == OUTRANKED) & ~present[factor, report], _QUOTE_COLUMNS),
    )

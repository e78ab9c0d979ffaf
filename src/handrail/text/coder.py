"""The coder: which factors each report shows, and the words that show them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from handrail.model.codebook import Codebook
from handrail.text.evidence import cue_matcher, evidence_of
from handrail.text.tokens import Flags, Ints, batches, checked_texts

if TYPE_CHECKING:
    from handrail.text.trained import TrainedCoder

_QUOTE_COLUMNS = ["report", "factor", "start", "end", "sentence_start", "sentence_end"]
_HINT_COLUMNS = ["report", "factor", "sentence_start", "sentence_end"]


def _no_hints() -> pd.DataFrame:
    return _named(np.empty((0, 4), np.int64), _HINT_COLUMNS, []).assign(probability=np.empty(0))


@dataclass(frozen=True, eq=False)
class Coding:
    """`table` and `ruled_out` hold booleans, a row per report and a column per factor.

    A factor is ruled out if the report denies it and it is not given. The quotes have the columns
    report (the position in the texts), factor, start, end, sentence_start and sentence_end, in code
    points of the text as given. Quotes of one factor do not overlap.

    `hints` has a row for each code that a trained coder gave without a cue: report, factor, the
    sentence_start and sentence_end of the sentence that weighed most, and the code's probability.
    """

    table: pd.DataFrame
    ruled_out: pd.DataFrame
    quotes: pd.DataFrame
    ruled_out_quotes: pd.DataFrame
    hints: pd.DataFrame = field(default_factory=_no_hints)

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
    progress: Callable[[int, int], None] | None = None,
) -> Coding:
    """Code each text by a book's cues, or by a trained coder.

    `progress` gets the reports done and their total.
    """
    reports = checked_texts(texts)
    codebook = book if isinstance(book, Codebook) else book.book
    matcher = cue_matcher(codebook)
    names = [factor.name for factor in codebook.factors]
    present, ruled_out = np.zeros((2, len(reports), len(names)), np.bool_)
    found, hinted, chances = (
        [np.empty((0, 7), np.int64)],
        [np.empty((0, 4), np.int64)],
        [np.empty(0)],
    )
    for tokens in batches(reports):
        found.append(evidence := evidence_of(tokens, matcher))
        done = tokens.first_report + len(tokens.report_starts)
        if isinstance(book, Codebook):
            shown = evidence[evidence[:, 0] == 1]
            present[shown[:, 1], shown[:, 2]] = True
        else:
            present[tokens.first_report : done], rows, probabilities = book.judge(tokens, evidence)
            hinted.append(rows)
            chances.append(probabilities)
        if progress:
            progress(done, len(reports))
    evidence = np.concatenate(found)
    shows, report, factor = evidence[:, 0] == 1, evidence[:, 1], evidence[:, 2]
    given = present[report, factor]
    # A report whose cue the coder overruled has still not denied the factor.
    cued = present.copy()
    cued[report[shows], factor[shows]] = True
    denies = ~cued[report, factor]
    ruled_out[report[denies], factor[denies]] = True
    index = texts.index if isinstance(texts, pd.Series) else None
    hints = _named(np.concatenate(hinted), _HINT_COLUMNS, names)
    return Coding(
        pd.DataFrame(present, index, names),
        pd.DataFrame(ruled_out, index, names),
        _quotes(evidence, shows & given, names),
        _quotes(evidence, denies, names),
        hints.assign(probability=np.concatenate(chances)),
    )


def _quotes(evidence: Ints, chosen: Flags, names: list[str]) -> pd.DataFrame:
    rows = evidence[chosen, 1:]
    return _named(rows[np.lexsort((rows[:, 1], rows[:, 2], rows[:, 0]))], _QUOTE_COLUMNS, names)


def _named(rows: Ints, columns: list[str], names: list[str]) -> pd.DataFrame:
    factors = pd.array(names, dtype="str").take(rows[:, 1])
    return pd.DataFrame(rows, columns=columns).assign(factor=factors)

"""What the machine suggests for a report, with nothing in it of anyone's decisions on that report.

A trained coder gives back what it was taught. So a report that it learned from gets its code from a
coder that did not learn from it, and its quotes from the codebook's cues alone.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Ints
from handrail.study.coding.merged import merged_coding
from handrail.study.coding.stage import Coded
from handrail.study.coding.text_factors import by_definition
from handrail.study.variables import BY_DEFINITION, INFERRED, Reading, Variable
from handrail.text.coder import Coding, code

Span = tuple[int, int]


@dataclass(frozen=True)
class Suggestion:
    present: bool = False
    quotes: frozenset[Span] = frozenset()
    denials: frozenset[Span] = frozenset()
    hints: frozenset[Span] = frozenset()
    basis: str = ""
    """Of a code without a quote: "column" or one of INFERRED."""


class _Spans:
    """Spans of many reports, looked up by report."""

    def __init__(self, tables: Iterable[pd.DataFrame | None]) -> None:
        spans = [one[["report", "start", "end"]].to_numpy() for one in tables if one is not None]
        joined = np.concatenate([np.empty((0, 3), np.int64), *spans]).astype(np.int64)
        self._reports, self._starts, self._ends = joined[np.argsort(joined[:, 0])].T.copy()

    def __getitem__(self, row: int) -> frozenset[Span]:
        here = slice(*self._reports.searchsorted([row, row + 1]))
        return frozenset(zip(self._starts[here].tolist(), self._ends[here].tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class Suggestions:
    """For one factor."""

    found: Flags
    in_column: Flags
    is_data: bool
    """Whether its columns are facts about the accident, and not somebody's coding of the text."""
    quotes: _Spans
    denials: _Spans
    hints: _Spans
    inference: str

    def of(self, row: int, *, unaided: bool) -> Suggestion:
        if unaided:
            # The text may say nothing of what a column holds, and a no would overrule it.
            is_given = self.is_data and self.in_column[row]
            return Suggestion(True, basis="column") if is_given else Suggestion()
        present, quotes = bool(self.found[row]), self.quotes[row]
        basis = "" if quotes else "column" if self.in_column[row] else self.inference
        return Suggestion(present, quotes, self.denials[row], self.hints[row], basis * present)


def blind_suggestions(coded: Coded) -> dict[str, Suggestions]:
    names = coded.names
    rejected = coded.decided.rejected_parts(names)
    decided = coded.decided.by_part if coded.learned_from_decisions else rejected
    # A copy of a checked report would give away its decisions as well.
    rows = decided["report"].unique().tolist()
    original = {copy: row for row in rows for copy in coded.finder.copies(row)}
    original |= {row: row for row in rows}
    taught, originals = (np.fromiter(one, np.int64) for one in (original, original.values()))
    cued = _by_cues(coded, taught)
    labelled = {name for rule in coded.encoder.labels for name in rule.factors}
    defined = by_definition(coded.book, coded.coder) if coded.book else []
    rivals = {name for own in names.choices.values() for name in own}
    suggestions = {}
    for name, factor in coded.undecided.items():
        in_column = _hits(factor, [one for one in factor.readings if one.column is not None])
        found = coded.machine[name].to_numpy(dtype=bool, copy=True)
        texts = [one for one in factor.readings if one.column is None]
        quotes = [one.matches.spans for one in texts if one.basis not in ("cue", *INFERRED)]
        learned = [factor.outranked, *(one.matches.spans for one in texts if one.basis == "cue")]
        hints = [_only_inferred(factor, one) for one in texts if one.basis in INFERRED]
        denials = [factor.denials]
        if cued is not None and name in cued.table:
            learned, denials = _outside(learned, taught), _outside(denials, taught)
            quotes += [_own(one, name, taught) for one in (cued.quotes, cued.outranked_quotes)]
            denials.append(_own(cued.ruled_out_quotes, name, taught))
            if len(texts) == len(factor.readings):
                found[taught] = found[originals]
            if name not in rivals:
                # A no to a part of a merged factor has already been taken out of its machine code.
                noes = np.isin(taught, rejected["report"][rejected["whole"] == name])
                found[taught] |= noes & cued.table[name].to_numpy()
        suggestions[name] = Suggestions(
            found,
            in_column,
            name not in labelled,
            _Spans([*quotes, *learned]),
            _Spans(denials),
            _Spans(_outside(hints, taught)),
            BY_DEFINITION if name in defined else "inferred",
        )
    return suggestions


def _by_cues(coded: Coded, rows: Ints) -> Coding | None:
    if coded.book is None or not len(rows):
        return None
    return merged_coding(coded.book, code(coded.book.apart(), coded.corpus.texts.iloc[rows]), None)


def _own(spans: pd.DataFrame, name: str, rows: Ints) -> pd.DataFrame:
    """One factor's spans in a coding of these rows, by their rows in the study."""
    own = spans[spans["factor"] == name]
    return own.assign(report=rows[own["report"]])


def _outside(tables: Sequence[pd.DataFrame | None], rows: Ints) -> list[pd.DataFrame | None]:
    return [one[~one["report"].isin(rows)] for one in tables if one is not None]


def _hits(factor: Variable, readings: Iterable[Reading]) -> Flags:
    nowhere = np.zeros(len(factor.values), np.bool_)
    return np.asarray(np.any([nowhere, *(one.matches.hits for one in readings)], axis=0))


def _only_inferred(factor: Variable, reading: Reading) -> pd.DataFrame:
    """The whole sentences of its hints, where no other source gives the code."""
    others = _hits(factor, [one for one in factor.readings if one is not reading])
    spans = reading.without(np.flatnonzero(others)).matches.spans
    return spans.assign(start=spans["sentence_start"], end=spans["sentence_end"])

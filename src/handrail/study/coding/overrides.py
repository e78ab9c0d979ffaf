"""People's decisions, applied over the machine's codes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.model.language import t
from handrail.study.coding.text_factors import text_reading
from handrail.study.decisions.applying import MatchedDecisions
from handrail.study.decisions.report_finder import quoted_spans
from handrail.study.names import code_of
from handrail.study.reports.corpus import Corpus
from handrail.study.tables.cell_tests import Matches
from handrail.study.variables import INFERRED, Reading, Variable, found_by_any


def without_rejected_columns(
    factors: Mapping[str, Variable], rejected: pd.DataFrame
) -> dict[str, Variable]:
    """A column that the study adds to a merged factor belongs to the part whose code it keeps."""
    changed = {}
    for name in rejected["whole"].unique():
        factor, noes = factors[name], rejected[rejected["whole"] == name]
        if code := code_of(name):
            reports = noes["report"][noes["factor"].map(code_of) == code]
            readings = tuple(
                one.without(reports.to_numpy()) if one.column else one for one in factor.readings
            )
            values = found_by_any(readings, factor.states)
            changed[name] = replace(factor, values=values, readings=readings)
    return changed


def with_decisions(factor: Variable, decided: MatchedDecisions, corpus: Corpus) -> Variable:
    """The factor as people decided it. Quotes are dropped where people rejected the code."""
    decisions = decided.of_factor(factor.name)
    values = factor.values.copy()
    values.iloc[decisions["report"].to_numpy()] = np.where(decisions["present"], *factor.states)
    rejected = decisions["report"][~decisions["present"]]
    # What a person confirmed is no longer an inference.
    readings = [
        reading.without((decisions["report"] if reading.basis in INFERRED else rejected).to_numpy())
        for reading in factor.readings
    ]
    marked: dict[int, set[tuple[int, int]]] = {}
    dropped: list[tuple[int, int, int]] = []
    for vote in decided.upheld(factor.name).to_dict("records"):
        report, text = vote["report"], corpus.full_texts.iloc[vote["report"]]
        found = quoted_spans(text, vote["quote"], vote["spans"])
        marked.setdefault(report, set()).update((one.start, one.end) for one in found)
        dropped += [(report, x.start, x.end) for x in quoted_spans(text, "", vote["dropped"])]
    if dropped:
        readings = [one if one.column else _without_quotes(one, dropped) for one in readings]
        if factor.outranked is not None:
            factor = replace(factor, outranked=_other_spans(factor.outranked, dropped))
    if (outranked := factor.outranked) is not None:
        # Where people chose a factor that the cues had put second, its cues are its quotes.
        unquoted = outranked["report"].isin([report for report in marked if not marked[report]])
        for report, start, end in outranked[unquoted][["report", "start", "end"]].to_numpy():
            marked[report].add((start, end))
    rows = [(report, *span) for report, own in marked.items() for span in sorted(own) or [(0, 0)]]
    spans = pd.DataFrame(rows, columns=["report", "start", "end"], dtype="int64")
    readings.append(text_reading("decision", t("people's decisions"), corpus.full_texts, spans))
    return replace(factor, values=values, readings=tuple(readings))


def _other_spans(spans: pd.DataFrame, dropped: Sequence[tuple[int, int, int]]) -> pd.DataFrame:
    return spans[~pd.MultiIndex.from_frame(spans[["report", "start", "end"]]).isin(dropped)]


def _without_quotes(reading: Reading, dropped: Sequence[tuple[int, int, int]]) -> Reading:
    """A report that has none of its quotes left owes its code to the person alone."""
    spans = _other_spans(reading.matches.spans, dropped)
    emptied = np.setdiff1d(reading.matches.spans["report"], spans["report"])
    return replace(reading, matches=Matches(reading.without(emptied).matches.passed, spans))

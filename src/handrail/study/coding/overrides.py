"""People's decisions, applied over the machine's codes."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.model.language import t
from handrail.study.coding.text_factors import text_reading
from handrail.study.decisions.applying import MatchedDecisions
from handrail.study.decisions.report_finder import quoted_spans
from handrail.study.names import code_of
from handrail.study.reports.corpus import Corpus
from handrail.study.variables import INFERRED, Variable, found_by_any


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
    for vote in decided.upheld(factor.name).to_dict("records"):
        found = quoted_spans(corpus.full_texts.iloc[vote["report"]], vote["quote"], vote["spans"])
        marked.setdefault(vote["report"], set()).update((one.start, one.end) for one in found)
    if (outranked := factor.outranked) is not None:
        # Where people chose a factor that the cues had put second, its cues are its quotes.
        unquoted = outranked["report"].isin([report for report in marked if not marked[report]])
        for report, start, end in outranked[unquoted][["report", "start", "end"]].to_numpy():
            marked[report].add((start, end))
    rows = [(report, *span) for report, own in marked.items() for span in sorted(own) or [(0, 0)]]
    spans = pd.DataFrame(rows, columns=["report", "start", "end"], dtype="int64")
    readings.append(text_reading("decision", t("people's decisions"), corpus.full_texts, spans))
    return replace(factor, values=values, readings=tuple(readings))

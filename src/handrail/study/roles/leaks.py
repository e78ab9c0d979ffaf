"""Target leakage: factors that restate the outcome."""

from collections import Counter
from itertools import compress

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.language import t
from handrail.stats.checks import outcome_leakage
from handrail.stats.counts import cross_table
from handrail.study.settings import Study
from handrail.study.variables import INFERRED, Variable
from handrail.text.words import find_words

_NEARLY_ALWAYS = 0.9


def leak_evidence(study: Study, factor: Variable, outcome: Variable, rows: Flags) -> str | None:
    """The evidence that a factor restates the outcome: the same words, or hardly an exception."""
    assert study.content.outcome is not None
    marked: Counter[str] = Counter()
    for reading in factor.readings if study.content.outcome.has else ():
        if reading.basis not in (*INFERRED, "decision"):
            spans = reading.matches.spans[rows[reading.matches.spans["report"]]]
            cells = reading.cells.to_numpy()[spans["report"]]
            marks = zip(cells, spans["start"], spans["end"], strict=True)
            marked.update(cell[start:end] for cell, start, end in marks)
    if marked:
        found = find_words(marked, study.content.outcome.has)["report"].unique()
        same = int(np.array(list(marked.values()))[found].sum())
        if 2 * same >= marked.total():
            return t(
                "{same:,} of its {quotes:,} quotes use the words that define the outcome",
                same=same,
                quotes=marked.total(),
            )
    # A height or an age is settled before the outcome, however surely it kills.
    if all(reading.basis == "quantity" for reading in factor.readings):
        return None
    values = _leaking_states(factor, outcome, rows) if factor.members else factor.values
    cases = pd.DataFrame({"factor": values, "outcome": outcome.values})[rows]
    mild = study.content.design == "severity" and not factor.graded
    if settled := outcome_leakage(cases, "factor", "outcome", may_tell_of_mildness=mild):
        return t(
            "in one of its states, {count:,} of {total:,} reports are “{outcome}”",
            count=settled.count,
            total=settled.total,
            outcome=outcome.name,
        )
    return None


def _leaking_states(factor: Variable, outcome: Variable, rows: Flags) -> pd.Series:
    """Whether a report has one of the states that together could restate the outcome.

    A rare event that always kills is a finding, and no reason to drop all events. So these are
    the states in which the outcome nearly always comes, and only if they hold half of it.
    """
    cases = pd.DataFrame({"factor": factor.values, "outcome": outcome.values})[rows]
    table = cross_table(cases, ["factor"], ["outcome"])
    deadly = table[:, 0] >= _NEARLY_ALWAYS * table.sum(axis=1)
    deadly &= 2 * table[deadly, 0].sum() >= table[:, 0].sum()
    inside = factor.values.isin(list(compress(factor.states, deadly)))
    return inside.astype(pd.CategoricalDtype([True, False])).where(factor.values.notna())

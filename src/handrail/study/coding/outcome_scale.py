"""An outcome that is an amount or a grade, and the cut that makes a yes or no of it."""

import numpy as np
import pandas as pd

from handrail.formats.several_sheets import line_place
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import msg, t
from handrail.study.coding.rules import SourceData
from handrail.study.reports.corpus import Corpus
from handrail.study.settings.factors import FactorSource, Outcome
from handrail.study.settings.reports import Reports
from handrail.study.tables import columns
from handrail.study.tables.blanks import unfilled
from handrail.study.tables.lists import each_item
from handrail.study.variables import Scale

SEVERE_SHARE = 0.25


def fit_scale(settings: Reports, corpus: Corpus, outcome: Outcome) -> tuple[Outcome, Scale | None]:
    """The outcome as a named test of a cell, and its amounts or grades if it has any."""
    if not (outcome.amount or outcome.grades):
        return outcome, None
    source = FactorSource(column=outcome.column, values=outcome.values)
    data = SourceData(corpus, source, settings.decimal)
    items = each_item(data.decoded[0]).rename(outcome.column)
    if outcome.grades:
        numbers = _steps(columns.without_gaps(items), outcome)
    else:
        with located(corpus.file):
            numbers = _amounts(items, data)
    # Of an accident's joined rows the worst counts, as it does in a test.
    values = numbers.groupby(level=0, sort=False).max().reindex(data.raw.index)
    if outcome.blank == "no":
        values = values.mask(unfilled(data.raw), 0.0)
    if values.nunique() < 2:
        raise HandrailError(
            msg(
                "Column {column!r} holds {held}, so there is nothing to compare.",
                column=outcome.column,
                held=columns.commonest_cells(data.raw) or msg("nothing"),
            ),
            "Name another column, or add `blank: no` if a blank means none.",
        )
    fitted: dict[str, object] = {"blank": outcome.blank or "unknown"}
    if "name" not in outcome.model_fields_set:
        fitted["name"] = t("severe")
    if not outcome.tests_anything:
        cut = _worst_quarter(values.dropna())
        fitted |= {"is_": outcome.grades[int(cut) :]} if outcome.grades else {"at_least": cut}
    scale = Scale(outcome.amount or outcome.column, values, outcome.grades)
    return outcome.model_copy(update=fitted), scale


def _amounts(items: pd.Series, data: SourceData) -> pd.Series:
    numbers = columns.numbers_in(items, data.decimal)
    if len(negative := items[numbers < 0]):
        raise HandrailError(
            msg(
                "Column {name!r} holds {negative}, and an amount cannot be negative.",
                name=items.name,
                negative=listed(negative.unique()),
            ),
            "Correct it or, if it is a code for no answer, list it under `reports: missing`.",
            place=line_place(data.raw, negative.index[0]),
        )
    return numbers


def _steps(items: pd.Series, outcome: Outcome) -> pd.Series:
    """How many grades each item is above the mildest."""
    step_of = {columns.as_code(grade): step for step, grade in enumerate(outcome.grades)}
    if len(step_of) < len(outcome.grades):
        raise HandrailError("A grade is listed twice.", "List each once, mildest first.")
    worst = {step_of.get(columns.as_code(grade)) for grade in outcome.is_}
    if 0 in worst or worst != set(range(len(step_of) - len(worst), len(step_of))):
        raise HandrailError(
            msg(
                "`is` has {grades}, and must have the last of the `grades`, with none skipped.",
                grades=listed(outcome.is_),
            ),
            msg(
                "List the grades mildest first, and end `is` with {grade!r}.",
                grade=outcome.grades[-1],
            ),
        )
    steps = {item: step_of.get(columns.as_code(item)) for item in items.dropna().unique()}
    if unlisted := [item for item, step in steps.items() if step is None]:
        raise HandrailError(
            msg(
                "Column {column!r} also holds {unlisted}.",
                column=outcome.column,
                unlisted=listed(unlisted, most=20),
            ),
            "Add each to `grades`, mildest first. List what is no grade under `reports: missing`.",
        )
    return items.map(steps).astype(float)


def _worst_quarter(values: pd.Series) -> float:
    """The number of two digits that the share nearest to a quarter reaches, though never all."""
    distinct = np.unique(values)
    rounded = np.unique([float(f"{one:.2g}") for one in distinct])
    cuts = rounded[(rounded > distinct[0]) & (rounded <= distinct[-1])]
    cuts = cuts if cuts.size else distinct[1:]
    reaching = 1 - np.searchsorted(np.sort(values), cuts) / len(values)
    return float(cuts[np.abs(reaching - SEVERE_SHARE).argmin()])

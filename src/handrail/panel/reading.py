"""A panel study's rows: their sites, periods and variables."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from handrail.formats.cells import parse_dates
from handrail.learn.periods import Periods, UnknownPeriod, read_periods
from handrail.model.arrays import Flags
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import msg, t
from handrail.study.coding.encoder import Encoder
from handrail.study.names import folded
from handrail.study.reports.corpus import Corpus, read_corpus
from handrail.study.settings import Study
from handrail.study.settings.factors import FactorSource
from handrail.study.settings.panel import Panel
from handrail.study.variables import Variable

USED = {
    *("format", "title", "note", "reports", "panel", "factors", "outcome", "resamples", "seed"),
    *("language", "outputs", "masking", "formerly"),
    *("structure", "score", "tiers", "require", "forbid", "max_parents", "tables", "prior"),
}


@dataclass(frozen=True, eq=False)
class PanelRows:
    corpus: Corpus
    sites: pd.Series
    periods: Periods
    learning: Flags
    variables: dict[str, Variable]
    """The factors, then the outcome."""
    outcome: Variable
    notes: tuple[str, ...]


def read_rows(study: Study, panel: Panel) -> PanelRows:
    settings, at = study.content, study.source.at
    for section in (settings, settings.structure, settings.tables):
        for key in sorted(section.model_fields_set - USED):
            with at(key):
                raise HandrailError(
                    msg("A panel study makes no use of `{key}`.", key=key), "Remove it."
                )
    corpus = read_corpus(study, needs_text=False)
    with at("panel", "site"):
        cells = corpus.column(panel.site)
    spelling: dict[str, str] = {}
    names = sorted(cells.dropna().unique())
    sites = cells.map({name: spelling.setdefault(folded(name), name.strip()) for name in names})
    with at("panel", "period"):
        columns = [corpus.column(name) for name in panel.period]
    with located(corpus.file):
        periods = _periods(study, columns, panel.every)
    learning = np.ones(len(sites), dtype=bool)
    if panel.learn_until is not None:
        with at("panel", "learn_until"):
            learning = periods.numbers <= periods.last_in(panel.learn_until)
            if learning.all() or not learning.any():
                first, last = map(periods.label, (periods.numbers.min(), periods.numbers.max()))
                raise HandrailError(
                    msg(
                        "{learn_until} leaves nothing to learn from, or nothing to forecast.",
                        learn_until=panel.learn_until,
                    ),
                    msg("Choose a period from {first} to before {last}.", first=first, last=last),
                )
    for name, sources in settings.factors.items():
        with at("factors", name):
            _check_sources(sources)
    encoder, notes = Encoder(), []
    variables = encoder.fit_factors(study, corpus, {}, training=learning)
    outcome = encoder.fit_outcome(study, corpus)
    with at("outcome"):
        if outcome is None or outcome.name in variables:
            raise HandrailError(
                "A panel study needs an outcome, named unlike any factor.",
                "Add one, such as `outcome: {name: injury, column: injuries, at_least: 1}`.",
            )
        if outcome.values[learning].nunique() < 2:
            raise HandrailError(
                "The outcome never varies in the learning periods.", "Raise `learn_until`."
            )
    for name, variable in variables.items():
        seen = set(variable.values[learning].dropna().unique())
        if not seen:
            with at("factors", name):
                raise HandrailError(
                    msg("{name!r} is blank in all learning periods.", name=name), "Leave it out."
                )
        if variable.graded and (new := [state for state in variable.states if state not in seen]):
            variables[name] = replace(variable, values=variable.values.cat.remove_categories(new))
            notes.append(
                t(
                    "No learning period has {new} in {name}: it counts as blank.",
                    new=listed(new),
                    name=repr(name),
                )
            )
    variables[outcome.name] = outcome
    return PanelRows(corpus, sites, periods, learning, variables, outcome, tuple(notes))


def _periods(study: Study, columns: list[pd.Series], every: str | None) -> Periods:
    try:
        found = read_periods(columns, every)
        numbers = np.unique(found.numbers)
        # Five-digit numbers that never follow each other are Excel's numbers for dates.
        if found.unit != "period" or numbers[0] < 10_000 or 1 in np.diff(numbers):
            return found
    except UnknownPeriod:
        if len(columns) > 1 or columns[0].str.contains(r"(?i)q|季|^\d{1,3}$").any():
            raise
    return read_periods([parse_dates(columns[0], study.content.reports.date_order)], every)


def _check_sources(sources: tuple[FactorSource, ...]) -> None:
    for source in sources:
        if source.quantity:
            raise HandrailError("A panel study reads no texts.", "Take the number from a column.")
        if source.values and (source.quantiles or source.equal_bins):
            raise HandrailError("In a panel study, `values` go with fixed bins.", "Give `cuts`.")

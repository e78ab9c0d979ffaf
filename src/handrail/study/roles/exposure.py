"""Exposure: how common a study's factors are in ordinary work."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from weakref import WeakKeyDictionary

import pandas as pd

from handrail.formats.several_sheets import left_blank, line_place
from handrail.formats.tables import read_table
from handrail.model.arrays import Floats
from handrail.model.errors import DataError, HandrailError, listed
from handrail.model.language import msg, t
from handrail.stats.counts import cross_table
from handrail.stats.risk import counted_shares, independent_shares
from handrail.study.names import find_name
from handrail.study.roles.assigning import Roles
from handrail.study.settings import Study, beside_study
from handrail.study.settings.design import EVERY_FACTOR, Exposure
from handrail.study.tables.blanks import UnclearBlanks, meaning_of_blanks
from handrail.study.tables.columns import without_gaps, yes_no_answers


@dataclass(frozen=True, eq=False)
class OrdinaryWork:
    mention_rates: dict[str, float]
    """For every factor whose exposure is known."""
    shares: dict[str, float]
    inspections: int | None
    table: pd.DataFrame | None
    """A row per inspection. A factor's first state is that it was found."""
    file: Path | None
    notes: tuple[str, ...] = ()

    def combination_shares(self, factors: Sequence[str]) -> Floats | None:
        if not set(factors) <= set(self.mention_rates):
            return None
        if self.table is None:
            return independent_shares([self.shares[name] for name in factors], self.inspections)
        counts = cross_table(self.table, factors)
        return counted_shares(counts, seed=1) if counts.any() else None


_read: WeakKeyDictionary[Roles, OrdinaryWork | None] = WeakKeyDictionary()


def ordinary_work(study: Study, roles: Roles) -> OrdinaryWork | None:
    """The exposure data, read once and cached for the run."""
    if roles not in _read:
        _read[roles] = _ordinary_work(study, roles)
    return _read[roles]


def _ordinary_work(study: Study, roles: Roles) -> OrdinaryWork | None:
    if (settings := study.content.exposure) is None:
        return None
    names = [name for name, factor in roles.factors.items() if not factor.graded]
    notes: list[str] = []
    shares, table, file = {}, None, None
    for key, share in settings.shares.items():
        with study.source.at("exposure", "shares", key):
            shares[roles.require(key, names)] = share
    if settings.file:
        file = beside_study(study, settings.file)
        table = _inspections(file, roles, names, notes)
    exposed = list(shares if table is None else table.columns)
    with study.source.at("exposure", "mention_rate"):
        rates = _mention_rates(settings, roles, exposed, names)
        for name, rate in rates.items():
            if (factor := roles.factors[name]).found.sum() > rate * factor.values.count():
                raise DataError(
                    msg(
                        "{name!r} is mentioned in more reports than its mention rate allows.",
                        name=name,
                    ),
                    "Raise the rate: it is the share mentioned, of the accidents that had it.",
                )
    return OrdinaryWork(rates, shares, settings.inspections, table, file, tuple(notes))


def _mention_rates(
    settings: Exposure, roles: Roles, exposed: list[str], names: list[str]
) -> dict[str, float]:
    given = dict(settings.mention_rate)
    usual = given.pop(EVERY_FACTOR, 1.0 if settings.recorded_alike else None)
    rates = {roles.require(key, names): rate for key, rate in given.items()}
    if usual is None and (missing := [name for name in exposed if name not in rates]):
        raise HandrailError(
            msg("There is no mention rate for {missing}.", missing=listed(missing)),
            msg(
                "Give one for each, or one for `{every_factor}` the others.",
                every_factor=EVERY_FACTOR,
            ),
        )
    return {name: rates.get(name, usual or 1.0) for name in exposed}


def _inspections(file: Path, roles: Roles, names: list[str], notes: list[str]) -> pd.DataFrame:
    table = read_table(file)
    columns, unused = {}, []
    found: dict[str, pd.Series] = {}
    for column in table.columns:
        if (name := find_name(column, names, roles.other_names)) is None:
            unused.append(column)
            continue
        cells = without_gaps(table[column])
        answers = yes_no_answers(cells)
        if len(unread := cells[answers.isna()].dropna()):
            raise HandrailError(
                msg(
                    "Column {column!r} holds {cell!r}, which is neither yes nor no.",
                    column=column,
                    cell=unread.iloc[0],
                ),
                "Mend the cell, or empty it if the factor was not inspected.",
                file=file,
                place=line_place(cells, unread.index[0]),
            )
        try:
            if meaning_of_blanks(table[column], answers, has_markers=False) == "no":
                answers = answers.mask(left_blank(table[column]), False)
        except UnclearBlanks as error:
            error.file, error.remedy = (file, msg("Fill the blanks with no, or with N/A."))
            raise
        # Two columns are the parts of a merged factor, which is there if either is.
        answers = found[name] = answers | found[name] if name in found else answers
        factor = roles.factors[name]
        states = answers.map({yes: factor.states[yes == factor.inverted] for yes in (True, False)})
        columns[name] = states.reindex(table.index).astype(factor.values.dtype)
    if not columns:
        raise HandrailError(
            "No column is named after a factor.",
            msg(
                "Head a column with the name or code of each, such as {names}.",
                names=listed(names, most=2),
            ),
            file=file,
        )
    notes += [t("In {file}: {note}", file=file.name, note=note) for note in table.attrs["notes"]]
    if unused:
        notes.append(
            t(
                "In {name}, {unused} is no factor, and was not used.",
                name=file.name,
                unused=listed(unused),
            )
        )
    return pd.DataFrame(columns)

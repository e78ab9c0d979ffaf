"""Each accident with its group's exposure in its period, so that both cover the same things."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from handrail.analyses.rates.reading import (
    ExposureTable,
    group_keys,
    group_names,
    periods_in,
    read_exposure,
)
from handrail.analyses.rates.results import Unmatched
from handrail.analyses.rates.settings import RateKeys, Rates
from handrail.analyses.trends.timeline import ENOUGH_PERIODS
from handrail.model.arrays import Floats, Ints
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.model.wording import counted, in_words
from handrail.stats.periods import GRAINS, MISSED, has_months, partly_covered
from handrail.stats.rates import rate_of
from handrail.study.run import Run, once_per_run
from handrail.study.settings import beside_study


@dataclass(frozen=True, eq=False, kw_only=True)
class Matched:
    amounts: Floats
    """[group, period]. A table with no groups, or no periods, has one."""
    names: tuple[str, ...]
    columns: tuple[str, ...] = ()
    """The reports' columns that name the groups."""
    periods: pd.PeriodIndex | None
    group_of: Ints
    """For each accident. It is -1 if the accident has no exposure."""
    period_of: Ints
    """It is -1 if the whole period is left out."""
    unmatched: tuple[Unmatched, ...] = ()
    notes: tuple[str, ...] = ()


def exposure_files(run: Run[RateKeys]) -> list[Path]:
    settings = run.study.content.rates
    return [beside_study(run.study, settings.file)] if settings else []


@once_per_run
def match_exposure(run: Run[RateKeys]) -> Matched | None:
    """The table is read in every run, so no cache can hide a change to it."""
    study, corpus = run.study, run.coded.corpus
    if (settings := study.content.rates) is None:
        return None
    exposure = read_exposure(study, settings, corpus.table)
    rows, reports = exposure.rows, corpus.table.loc[run.roles.accidents.index]
    columns = exposure.report_columns
    cases = pd.DataFrame(
        {"group": group_keys(reports, columns), "name": group_names(reports, columns)}
    )
    with study.source.at("rates", "period"):
        dates = _dates(corpus.dates, exposure.grain, cases.index)
    cases["period"] = "" if dates is None else dates.dt.to_period(GRAINS[exposure.grain or ""])
    # One blank row leaves the sum for its group and period unknown.
    cells = rows.groupby(["group", "period"])["amount"].sum(skipna=False)
    amounts = cells[cells > 0].unstack(fill_value=0)
    notes = [*exposure.notes, *_other_notes(run, exposure, int(cells.isna().sum()))]
    given = amounts.columns
    if dates is not None and len(given):
        with study.source.at("rates", "covered"):
            amounts = amounts[_covered(amounts.sum(), dates, exposure.grain or "", settings)]
        if left := [str(one) for one in given.difference(amounts.columns)]:
            notes.append(
                t(
                    "The exposure of {periods} is left out, as the reports do not seem to cover "
                    "that time in full. If they do, set `covered` under `rates`.",
                    periods=in_words(left, most=4),
                )
                if not settings.covered
                else t(
                    "The exposure of {periods} is outside `covered`.",
                    periods=in_words(left, most=4),
                )
            )
        amounts = amounts[amounts.sum(axis=1) > 0]
    at = pd.MultiIndex.from_frame(cases[["group", "period"]])
    period_of = amounts.columns.get_indexer(pd.Index(cases["period"]))
    periods = cases["period"].astype("str")
    unmatched, lost = [], np.zeros(len(cases), dtype=bool)
    for reason, fails, values in (
        (t("no date"), cases["period"].isna(), None),
        (t("no exposure is given for the period"), ~cases["period"].isin(given), periods),
        (t("the reports do not cover the whole period"), period_of < 0, periods),
        (t("no group is named"), cases["group"].isna(), None),
        (t("the group has no row for the period"), ~at.isin(cells.index), cases["name"]),
        (t("the group's amount is blank or zero"), ~at.isin(cells.index[cells > 0]), cases["name"]),
    ):
        if (own := np.asarray(fails) & ~lost).any():
            lost |= own
            named = () if values is None else tuple(values[own].value_counts().index)
            unmatched.append(Unmatched(reason, tuple(corpus.ids[cases.index[own]]), named))
    if lost.all():
        with study.source.at("rates"):
            raise _no_match(exposure, cases)
    names = pd.concat([cases, rows])[["group", "name"]].groupby("group")["name"].first()
    table = amounts.to_numpy(dtype=float)
    shown = None
    if dates is not None:
        shown, places = _coarser(pd.PeriodIndex(amounts.columns), exposure.grain or "")
        table = table @ (places[:, None] == np.arange(len(shown)))
        period_of = np.append(places, -1)[period_of]
    return Matched(
        amounts=table,
        names=tuple(names[amounts.index]),
        columns=columns,
        periods=shown,
        group_of=np.where(lost, -1, amounts.index.get_indexer(pd.Index(cases["group"]))),
        period_of=period_of,
        unmatched=tuple(unmatched),
        notes=tuple(notes),
    )


def _dates(dates: pd.Series | None, grain: str | None, accidents: pd.Index) -> pd.Series | None:
    if grain is None:
        return None
    if dates is None or dates[accidents].isna().all():
        raise HandrailError(
            "The exposure is by period, and the reports have no dates.",
            "Name their `date` column under `reports`.",
        )
    if grain != "year" and not has_months(dates):
        raise HandrailError(
            msg(
                "The exposure is by {grain}, and only the year of the reports is known.",
                grain=msg(grain),
            ),
            "Give the exposure by year. If the reports have full dates, set `date_order` under "
            "`reports`.",
        )
    return dates[accidents]


def _covered(amounts: pd.Series, dates: pd.Series, grain: str, settings: Rates) -> list[pd.Period]:
    """The periods of exposure in which an accident would have been among the reports."""
    code = GRAINS[grain]
    if settings.covered:
        ends = periods_in(pd.Series(settings.covered, name="covered"), None)[1]
        start, end = ends.min().start_time, ends.max().end_time
        return [one for one in amounts.index if start <= one.start_time and one.end_time <= end]
    counts = dates.dt.to_period(code).value_counts()
    inside = amounts[(amounts.index >= counts.index.min()) & (amounts.index <= counts.index.max())]
    inside = inside.drop(partly_covered(dates, grain), errors="ignore")
    if inside.empty:
        return []
    own = counts.reindex(inside.index, fill_value=0)
    expected = inside * (own / inside)[own > 0].median()
    # A gap in the reports, perhaps with a stray, is no time without accidents.
    missing = (expected >= 2 * MISSED) & (own <= expected / 20)
    if not has_months(dates):
        # Bare years cannot show that the first or last is partial, but a count far too low can.
        for end_period in {counts.index.min(), counts.index.max()}.intersection(inside.index):
            missing[end_period] |= (
                rate_of(own[end_period], 1, 1).interval[1] < expected[end_period] / 2
            )
    return list(inside.index[~missing])


def _coarser(periods: pd.PeriodIndex, grain: str) -> tuple[pd.PeriodIndex, Ints]:
    """The longest periods of which there are enough, and each given period's place among them."""
    for name, code in GRAINS.items():
        places, longer = pd.factorize(periods.asfreq(code), sort=True)
        if name == grain or len(longer) >= ENOUGH_PERIODS[name]:
            break
    return pd.PeriodIndex(longer), places


def _other_notes(run: Run[RateKeys], exposure: ExposureTable, blank: int) -> Iterator[str]:
    if blank:
        yield t(
            "Sums of a group and period that a blank amount leaves out: {count:,}.", count=blank
        )
    if exposure.grain is None:
        yield t(
            "The exposure has no `period`, so it is taken to span the same time as the reports."
        )
    for one in run.coded.corpus.skipped:
        reports = counted(one.count, "report")
        yield t(
            "Not in the study, and so in no rate: {reports} ({reason}).",
            reports=reports,
            reason=one.reason,
        )


def _no_match(exposure: ExposureTable, cases: pd.DataFrame) -> HandrailError:
    def held(rows: pd.DataFrame) -> str:
        pairs = rows["name"].fillna("") + " " + rows["period"].astype("str").fillna("")
        return listed(pairs.str.strip().unique(), most=3)

    return HandrailError(
        msg(
            "No accident has an exposure above zero, in a period that the reports cover in full. "
            "The exposure is for {exposed}, and the reports are of {reported}.",
            exposed=held(exposure.rows),
            reported=held(cases),
        ),
        "Check `amount`, `group`, `period` and `covered` under `rates`.",
    )

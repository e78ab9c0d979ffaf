"""Periods and verdicts in words."""

from handrail.analyses.paths.groups import on_path
from handrail.analyses.trends.results import Stretch, Trend, TrendResults
from handrail.model.language import t
from handrail.report.selections import Selection, during, having
from handrail.stats.trends import Verdict


def period_text(period: str) -> str:
    """From 2017, 2017Q1 or 2017-03."""
    year, mark, part = period[:4], period[4:5], period[5:]
    if mark == "Q":
        return t("Q{quarter} {year}", year=year, quarter=part)
    return t("{year}-{month}", year=year, month=part) if mark else t("{year}", year=year)


def periods_text(start: str, end: str) -> str:
    if start == end:
        return period_text(start)
    if len(start) == 4:
        return t("{first}–{last}", first=start, last=period_text(end))
    return t("{start} to {end}", start=period_text(start), end=period_text(end))


def verdict_text(verdict: Verdict) -> str:
    return {
        Verdict.RISES: t("Rising"),
        Verdict.FALLS: t("Falling"),
        Verdict.SHIFTS: t("Changed, perhaps in one jump, as when reporting changes"),
        Verdict.JUMPS: t("Jumped at one date, as when reporting changes"),
        Verdict.GAP: t("Differs across the gap in the reports, with no clear trend on either side"),
        Verdict.MIX: t("Changed, but so did the mix of accidents that are reported"),
        Verdict.STATED: t("Changed, but so did the share of reports that do not say"),
        Verdict.LENGTH: t("Changed, but so did how much the reports say"),
        Verdict.SEASON: t("Changed, but that may be the time of year"),
        Verdict.GROUPS: t("Changed, but so did the mix of groups"),
        Verdict.SWINGS: t("Differs between years, with no clear trend"),
        Verdict.UNSURE: t("May have changed, but among so many rows that could be chance"),
        Verdict.NONE: t("No clear change"),
    }[verdict]


def followed(row: Trend) -> Selection:
    return on_path(row.name).reports if row.kind == "path" else having(row.name)


def in_stretch(found: TrendResults, row: Trend, stretch: Stretch) -> Selection:
    """The periods are named one by one, since those with too few accidents do not count."""
    periods = (one for one in found.periods if stretch.start <= one <= stretch.end)
    return followed(row) + during(*periods)

"""Rates by period."""

from handrail.analyses.rates.groups import EXPOSED
from handrail.analyses.rates.results import RateResults
from handrail.analyses.rates.wording import per_text
from handrail.analyses.trends.figures import Panel, small_multiples
from handrail.model.language import t
from handrail.report.content import Figure


def rate_figure(found: RateResults) -> Figure | None:
    if len(found.periods) < 2:
        return None
    points = {one.period: (one.rate.rate, one.rate.interval) for one in found.periods}
    axis = t("Accidents {per}", per=per_text(found))
    panel = Panel(axis, found.change.verdict if found.change else None, points, EXPOSED.reports)
    return Figure(
        t("The accident rate over time"),
        t("Lines are exact 95% Poisson intervals."),
        small_multiples([panel], ",~f"),
    )

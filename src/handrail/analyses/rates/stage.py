"""A study's accidents over their exposure: all of them, by factor, and by column."""

from collections.abc import Iterator
from dataclasses import replace

from handrail.analyses.rates.comparing import Kind, compare_rates
from handrail.analyses.rates.matching import match_exposure
from handrail.analyses.rates.results import RateResults
from handrail.analyses.rates.settings import RateKeys
from handrail.analyses.trends.stage import find_trends, followed_states
from handrail.analyses.trends.timeline import timeline_of
from handrail.model.arrays import Flags
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.stats.trends import FALSE_DISCOVERY, Verdict
from handrail.study.run import Run, once_per_run
from handrail.study.tables.columns import as_categories, without_gaps
from handrail.study.tables.lists import each_item


def check_rates(run: Run[RateKeys]) -> None:
    match_exposure(run)
    kinds_of_columns(run)


def find_rates(run: Run[RateKeys]) -> RateResults | None:
    if (settings := run.study.content.rates) is None or (matched := match_exposure(run)) is None:
        return None
    kinds = [*kinds_of_columns(run), *_of_factors(run)]
    return compare_rates(matched, kinds, settings.unit or settings.amount, settings.per)


def _of_factors(run: Run[RateKeys]) -> Iterator[Kind]:
    """The outcome, the events and the causes. A setting would need an exposure of its own."""
    trends = find_trends(run)
    shares = {row.name: row.verdict for row in trends.rows} if trends else {}
    for one in followed_states(run):
        if run.roles.variables[one.variables[0]].kind == "setting":
            continue
        share, doubt = shares.get(one.name, Verdict.NONE), _unknown_moves(run, ~one.among)
        # Deaths are counted surely even where other accidents are not.
        if one.kind != "outcome" and share.is_change and not share.is_trend:
            doubt = share
        elif one.written and not share.is_trend and trends and trends.lengths:
            doubt = Verdict.LENGTH
        yield Kind(one.name, one.marks, doubt=doubt)


@once_per_run
def kinds_of_columns(run: Run[RateKeys]) -> list[Kind]:
    settings, accidents = run.study.content.rates, run.roles.accidents.index
    kinds = []
    for name in dict.fromkeys(settings.by if settings else ()):
        with run.study.source.at("rates", "by"):
            items = each_item(without_gaps(run.coded.corpus.column(name)[accidents])).dropna()
            try:
                values = as_categories(items)
            except HandrailError as error:
                error.remedy = msg("Name a column that puts the accidents into a few classes.")
                raise
        blank = Kind(t("(blank)"), ~accidents.isin(values.index), name)
        doubt = _unknown_moves(run, blank.marks)
        for value in values.cat.categories:
            kinds.append(Kind(value, accidents.isin(values.index[values == value]), name, doubt))
        kinds.append(replace(blank, doubt=Verdict.STATED))
    return kinds


def _unknown_moves(run: Run[RateKeys], unknown: Flags) -> Verdict | None:
    """Fewer blanks in a column would raise the rate of each of its values."""
    if (dates := run.coded.corpus.dates) is None or not unknown.any():
        return None
    course = timeline_of(dates[run.roles.accidents.index]).course(unknown, unknown | True)
    return Verdict.STATED if course and course[0].p_value <= FALSE_DISCOVERY else None

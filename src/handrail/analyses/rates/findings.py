"""What page one may say of the rates."""

from collections.abc import Iterator

from handrail.analyses.rates.figures import rate_figure
from handrail.analyses.rates.groups import EXPOSED, of_group, of_kind
from handrail.analyses.rates.results import GroupRate, RateChange, RateResults, WithRates
from handrail.analyses.rates.wording import figure_text, per_text
from handrail.analyses.trends.wording import period_text, periods_text, verdict_text
from handrail.model.language import t
from handrail.model.wording import counted, sentences
from handrail.report.cells import ratio_text
from handrail.report.content import Headline, Question
from handrail.stats.trends import Verdict

SECTION, BY_KIND, BY_GROUP = "rates", "rates-by-kind", "rates-by-group"
MOST = 3
# Of the accidents: with more than this in no rate, the reader must be told at once.
_FEW_UNMATCHED = 0.05


def rates_headlines(results: WithRates) -> list[Headline]:
    return headlines_of(results.rates) if results.rates else []


def headlines_of(found: RateResults) -> list[Headline]:
    others = sorted([*_of_kinds(found), *_of_groups(found)], key=lambda one: -one.size)
    return [overall_headline(found), *others][:MOST]


def overall_headline(found: RateResults) -> Headline:
    change, whole = found.change, found.overall
    values = {"rate": figure_text(whole.rate), "per": per_text(found)}
    lead = t("There were {rate} accidents {per}.", **values)
    text = t("That is {accidents} in all.", accidents=counted(whole.count, "accident"))
    caution = ""
    if periods := found.periods:
        span = periods_text(periods[0].period, periods[-1].period)
        lead = t("There were {rate} accidents {per} in {span}.", span=span, **values)
        if change is None:
            text = sentences(text, t("The periods or the accidents are too few to show a trend."))
        elif not change.verdict.is_change:
            lead = t(
                "There were {rate} accidents {per} in {span}, with no clear rise or fall.",
                span=span,
                **values,
            )
            text = sentences(text, _ends(change))
        elif change.verdict.is_trend:
            lead, text = _moved(found, t("The accident rate"), change), _counts(change)
        else:
            text = sentences(text, _ends(change))
            caution = t("{verdict}.", verdict=verdict_text(change.verdict))
            if change.verdict is Verdict.JUMPS:
                caution = t(
                    "The rate jumped in {period}. Check whether what must be reported changed "
                    "then.",
                    period=period_text(change.last.start),
                )
    left = sum(len(one.reports) for one in found.unmatched)
    if left > _FEW_UNMATCHED * (left + whole.count):
        unmatched = t(
            "Left out for want of exposure: {accidents}.", accidents=counted(left, "accident")
        )
        caution = sentences(caution, unmatched)
    return Headline(
        question=Question.CHANGING,
        lead=lead,
        text=text,
        size=1.0,
        table=SECTION,
        caution=caution,
        figure=rate_figure(found),
        reports=[("", EXPOSED.reports)],
        opens=True,
    )


def _moved(found: RateResults, subject: str, change: RateChange) -> str:
    return t(
        "{subject} has risen from {first} to {last} {per}."
        if change.verdict is Verdict.RISES
        else "{subject} has fallen from {first} to {last} {per}.",
        subject=subject,
        first=figure_text(change.first.rate.rate),
        last=figure_text(change.last.rate.rate),
        per=per_text(found),
    )


def _ends(change: RateChange) -> str:
    first, last = change.first, change.last
    return t(
        "The rate was {first} in {early} and {last} in {late}.",
        first=figure_text(first.rate.rate),
        early=periods_text(first.start, first.end),
        last=figure_text(last.rate.rate),
        late=periods_text(last.start, last.end),
    )


def _counts(change: RateChange) -> str:
    first, last = change.first, change.last
    return t(
        "That is {first} in {early}, and {last} in {late}.",
        first=counted(first.rate.count, "accident"),
        early=periods_text(first.start, first.end),
        last=counted(last.rate.count, "accident"),
        late=periods_text(last.start, last.end),
    )


def _of_kinds(found: RateResults) -> Iterator[Headline]:
    whole = found.change
    for one in found.kinds:
        # A kind that only moves with all the others is no news.
        if (change := one.change) and change.verdict.is_trend and not _follows(change, whole):
            yield Headline(
                question=Question.CHANGING,
                lead=_moved(found, t("The rate of “{name}”", name=one.name), change),
                text=_counts(change),
                size=one.rate.count / found.overall.count,
                about=frozenset({one.name}),
                table=BY_KIND,
                reports=[("", of_kind(one.column, one.name))],
                caution=t("Check that the rules on what must be reported have stayed the same."),
            )


def _follows(change: RateChange, whole: RateChange | None) -> bool:
    low, high = change.yearly_ratio.interval
    return bool(whole and whole.verdict.is_change and low <= whole.yearly_ratio.value <= high)


def _still_high(group: GroupRate) -> bool:
    """A group that has since mended its ways is not the place to start."""
    if group.lately is None or not group.expected_lately:
        return group.lately is None
    return group.lately / group.expected_lately >= group.rate.count / group.expected / 2


def _of_groups(found: RateResults) -> Iterator[Headline]:
    worst = next((one for one in found.groups if one.stands_out and _still_high(one)), None)
    if worst and worst.ratio and worst.ratio.value > 1 and worst.rate.count < found.overall.count:
        yield Headline(
            question=Question.FIRST,
            lead=t(
                "By “{column}”, “{name}” stands out, with {ratio} times the others' accident rate.",
                column=" / ".join(found.group_columns),
                name=worst.name,
                ratio=ratio_text(worst.ratio.value),
            ),
            text=t(
                "It had {accidents}, where the rate of all groups would give {expected}.",
                accidents=counted(worst.rate.count, "accident"),
                expected=figure_text(worst.expected),
            ),
            size=(worst.rate.count - worst.expected) / found.overall.count,
            table=BY_GROUP,
            reports=[("", of_group(worst.name).reports)],
            caution=t("Groups may differ in their work, and in how fully they report."),
        )

"""What page one may say of the shares over time."""

from collections.abc import Iterator, Mapping, Sequence

from handrail.analyses.trends.figures import share_panels
from handrail.analyses.trends.results import Stretch, Trend, TrendResults, WithTrends
from handrail.analyses.trends.wording import in_stretch, period_text, periods_text
from handrail.model.language import t
from handrail.model.wording import quoted, sentences
from handrail.report.cells import share_text
from handrail.report.content import Figure, Headline, Question
from handrail.report.evidence import quote_evidence
from handrail.report.selections import Openings
from handrail.stats.trends import FEWEST_PERIODS, Verdict
from handrail.study.coding.quote_file import Quote

SECTION, TABLE = "trends", "trends-table"
MOST, QUOTED = 3, 2
# In shares of the accidents: the least change for page one, and the least that parts the years.
LEAST_CHANGE, LEAST_BREAK = 0.02, 0.25


def trends_headlines(results: WithTrends) -> list[Headline]:
    return headlines_of(results.trends, {row.name: row.quotes for row in results.factors})


def headlines_of(
    found: TrendResults | None, quotes: Mapping[str, Sequence[Quote]]
) -> list[Headline]:
    if found is None:
        return [
            _nothing(
                t("The reports have no dates, so nothing can be said of change."),
                t("If the file has a column of dates, name it as `date` under `reports`."),
                table="",
            )
        ]
    if not found.rows:
        return [
            _nothing(
                t("The reports are too few, or span too few years, to show a trend."),
                too_few(found),
            )
        ]
    trends = [_trend(found, row, quotes.get(row.name, ())) for row in _largest(found.rows)]
    return [*_reporting(found), *trends][:MOST] or [_no_trend(found)]


def break_caution(results: WithTrends) -> str:
    """For a finding on the outcome, where the outcome's share jumps with the reporting."""
    for row in results.trends.rows if results.trends else ():
        if row.kind == "outcome" and _is_break(row):
            return t(
                "The reporting changed in {period}, and these figures pool the times before and "
                "after. Trust their direction, not their size.",
                period=period_text(row.last.start),
            )
    return ""


def _is_break(row: Trend) -> bool:
    return row.verdict is Verdict.JUMPS and abs(row.change) >= LEAST_BREAK


def too_few(found: TrendResults) -> str:
    return t(
        "That takes {periods} periods with five accidents each, and a factor found in ten "
        "accidents.",
        periods=FEWEST_PERIODS,
    )


def lengths_text(found: TrendResults) -> str:
    if (lengths := found.lengths) is None:
        return ""
    return t(
        "Reports have grown longer, from a median of {first:,} characters to {last:,}."
        if lengths.last > lengths.first
        else "Reports have grown shorter, from a median of {first:,} characters to {last:,}.",
        first=lengths.first,
        last=lengths.last,
    )


def _largest(rows: Sequence[Trend]) -> Iterator[Trend]:
    """One for each variable, since one state's rise is another's fall."""
    told: set[str] = set()
    for row in rows:
        if (
            row.verdict.is_trend
            and abs(row.change) >= LEAST_CHANGE
            and told.isdisjoint(row.variables)
        ):
            told.update(row.variables)
            yield row


def _counts(first: Stretch, last: Stretch) -> str:
    return t(
        "That is {a:,} of {m:,} accidents in {early}, and {b:,} of {n:,} in {late}.",
        a=first.share.count,
        m=first.share.total,
        early=periods_text(first.start, first.end),
        b=last.share.count,
        n=last.share.total,
        late=periods_text(last.start, last.end),
    )


def _ends(found: TrendResults, row: Trend, *ends: Stretch) -> Openings:
    return [(periods_text(one.start, one.end), in_stretch(found, row, one)) for one in ends]


def _figure(found: TrendResults, row: Trend) -> Figure:
    title = t("“{name}” over time, as a share of accidents", name=row.name)
    return Figure(title, t("Lines are 95% intervals."), share_panels(found, [row]))


def _trend(found: TrendResults, row: Trend, quotes: Sequence[Quote]) -> Headline:
    caution = t("This is a share, not a rate: it also moves when other accidents do.")
    if found.lengths and (found.lengths.last > found.lengths.first) == (row.change > 0):
        caution = sentences(caution, lengths_text(found), t("That may account for part of it."))
    return Headline(
        question=Question.CHANGING,
        lead=t(
            "“{name}” has risen from {first} of the accidents to {last}."
            if row.verdict is Verdict.RISES
            else "“{name}” has fallen from {first} of the accidents to {last}.",
            name=row.name,
            first=share_text(row.first.share),
            last=share_text(row.last.share),
        ),
        text=_counts(row.first, row.last),
        size=abs(row.change),
        about=frozenset({row.name}),
        table=TABLE,
        evidence=[quote_evidence(quotes[:QUOTED])] if quotes else (),
        caution=caution,
        reports=_ends(found, row, row.first, row.last),
        figure=_figure(found, row),
    )


def _reporting(found: TrendResults) -> Iterator[Headline]:
    """Where the outcome's share moves further and faster than work could make it."""
    for row in found.rows:
        if row.kind != "outcome" or row.verdict.is_trend:
            continue
        if _is_break(row):
            ends, lead = (
                (row.first, row.last),
                t(
                    "The reporting seems to have changed in {period}: “{name}” went from {first} "
                    "of the accidents to {last} at once.",
                    period=period_text(row.last.start),
                    name=row.name,
                    first=share_text(row.first.share),
                    last=share_text(row.last.share),
                ),
            )
        elif (
            row.swing
            and row.swing[1].share.interval[0] - row.swing[0].share.interval[1] >= LEAST_BREAK
        ):
            ends, lead = (
                row.swing,
                t(
                    "The years do not seem to be reported alike: “{name}” ranges from {first} of "
                    "a year's accidents to {last}.",
                    name=row.name,
                    first=share_text(row.swing[0].share),
                    last=share_text(row.swing[1].share),
                ),
            )
        else:
            continue
        yield Headline(
            question=Question.CHANGING,
            lead=lead,
            text=sentences(_counts(*ends), t("So the periods cannot be compared as they stand.")),
            size=abs((ends[1].share.share or 0.0) - (ends[0].share.share or 0.0)),
            table=TABLE,
            figure=_figure(found, row),
            reports=_ends(found, row, *ends),
        )
        return


def _no_trend(found: TrendResults) -> Headline:
    span = periods_text(found.periods[0], found.periods[-1])
    if changed := [row for row in found.rows if row.verdict.is_change and not row.verdict.is_trend]:
        moves = (
            t(
                "“{name}” went from {first} to {last}.",
                name=row.name,
                first=share_text(row.first.share),
                last=share_text(row.last.share),
            )
            for row in changed[:2]
        )
        text = sentences(*moves)
        lead = t(
            "Some shares changed in {span}, but a change in reporting could explain that.",
            span=span,
        )
        return _nothing(lead, sentences(text, lengths_text(found)), TABLE)
    if small := [row.name for row in found.rows if row.verdict.is_trend]:
        text = t("The share has changed for {names}.", names=quoted(small, most=2))
        return _nothing(t("No share rises or falls by much in {span}.", span=span), text, TABLE)
    text = t(
        "Shares followed: {count:,}. A slow change can hide among few reports.",
        count=len(found.rows),
    )
    lead = t("No factor's share of the accidents clearly rises or falls in {span}.", span=span)
    return _nothing(lead, text, TABLE)


def _nothing(lead: str, text: str, table: str = SECTION) -> Headline:
    return Headline(
        question=Question.CHANGING, lead=lead, text=text, size=0.0, table=table, claim=False
    )

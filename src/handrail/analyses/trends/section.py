"""What rises or falls."""

from collections.abc import Iterator

from handrail.analyses.trends.figures import share_panels
from handrail.analyses.trends.findings import SECTION, TABLE, lengths_text, too_few
from handrail.analyses.trends.results import Stretch, Trend, TrendResults, WithTrends
from handrail.analyses.trends.wording import (
    followed,
    in_stretch,
    period_text,
    periods_text,
    verdict_text,
)
from handrail.model.language import t
from handrail.model.wording import counted, in_words, sentences
from handrail.report.cells import p_value_text, share_text, signed_points
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import MODELLED
from handrail.stats.trends import Verdict

DRAWN, FEWEST_SHOWN, MOST_SHOWN = 9, 5, 15


def trends_section(results: WithTrends) -> Section:
    blocks = list(_blocks(results.trends)) if results.trends else []
    return Section(SECTION, t("What rises or falls"), blocks)


def trends_methods(results: WithTrends) -> str | None:
    if not (results.trends and results.trends.rows):
        return None
    return t(
        "Each share was regressed on time, and on the best single step, with the period as the "
        "unit: the variance between periods was added to that of sampling (DerSimonian-Laird), "
        "and the slope judged by Student's t (Knapp-Hartung). The false-discovery rate is 5% over "
        "all shares (Benjamini-Hochberg). A change is called a trend only if it outpaces that of "
        "the other factors in the texts, if a line fits better than any step, if it shows on the "
        "two sides of a gap and among the reports that state the matter, and if it keeps half its "
        "size, at p < 0.01, in a logistic regression that holds the outcome, the adjusting "
        "columns, how much each report says and, for parts of years, the season."
    )


def _blocks(found: TrendResults) -> Iterator[Block]:
    if not found.rows:
        yield Paragraph(too_few(found))
        return
    yield Paragraph(sentences(*_notes(found)))
    moved = [row for row in found.rows if row.verdict.is_change or row.swing]
    if moved:
        yield Figure(
            t("Shares of accidents that have changed"),
            t("Lines are 95% intervals. Each panel has its own scale. Only a trend is in colour."),
            share_panels(found, moved[:DRAWN]),
        )
    yield Table(
        t("Shares of accidents, early and late"),
        t(
            "Early and late are the first and last third of the periods, or all before and after a "
            "jump. The verdict rests on every period. "
            "A jump between years that differ greatly is named whatever its q-value."
        ),
        [
            t("Factor or outcome"),
            t("Early share"),
            t("Late share"),
            t("Change in points"),
            t("q-value"),
        ],
        [_row(found, row) for row in found.rows],
        shown=min(max(len(moved), FEWEST_SHOWN), MOST_SHOWN),
        anchor=TABLE,
    )


def _notes(found: TrendResults) -> Iterator[str]:
    yield t(
        "These are shares of the accidents in {span}, not rates: a share can rise because other "
        "accidents became rarer.",
        span=periods_text(found.periods[0], found.periods[-1]),
    )
    yield lengths_text(found)
    for period in found.after_gaps:
        yield t(
            "The reports have a gap between {before} and {after}.",
            before=period_text(found.periods[found.periods.index(period) - 1]),
            after=period_text(period),
        )
    if found.partial:
        yield t(
            "The reports cover only part of {periods}, so the time of year is allowed for.",
            periods=in_words([period_text(one) for one in found.partial]),
        )
    if found.undated:
        yield t("Left out for want of a date: {reports}.", reports=counted(found.undated, "report"))
    if found.in_thin_periods:
        thin = counted(found.in_thin_periods, "report")
        yield t("Left out, in periods with under five accidents: {reports}.", reports=thin)
    if found.too_rare:
        rare = counted(found.too_rare, "factor")
        yield t("Found in too few accidents to follow, or in nearly all: {factors}.", factors=rare)


def _cell(stretch: Stretch) -> Cell:
    share, when = stretch.share, periods_text(stretch.start, stretch.end)
    aside = t("{count:,} of {total:,}, {when}", count=share.count, total=share.total, when=when)
    return Cell(share_text(share), aside)


def _row(found: TrendResults, row: Trend) -> Row:
    note = verdict_text(row.verdict)
    if row.swing and row.verdict is Verdict.SWINGS:
        low, high = row.swing
        note = t(
            "{verdict}: {low} in {low_year}, {high} in {high_year}",
            verdict=note,
            low=share_text(low.share),
            low_year=low.start,
            high=share_text(high.share),
            high_year=high.start,
        )
    numbers = map(Cell, (signed_points(row.change), p_value_text(row.q_value)))
    ends = (_cell(one).opening(in_stretch(found, row, one)) for one in (row.first, row.last))
    return Row([Cell(row.name), *ends, *numbers], note, reports=followed(row) + MODELLED)

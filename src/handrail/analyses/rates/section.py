"""Accident rates."""

from collections.abc import Iterator, Sequence

from handrail.analyses.rates.figures import rate_figure
from handrail.analyses.rates.findings import BY_GROUP, BY_KIND, SECTION, overall_headline
from handrail.analyses.rates.groups import EXPOSED, of_group, of_kind
from handrail.analyses.rates.results import GroupRate, KindRate, RateChange, RateResults, WithRates
from handrail.analyses.rates.wording import figure_text, per_text
from handrail.analyses.trends.wording import period_text, verdict_text
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, sentences
from handrail.report.cells import NONE, count_cell, p_value_text, ratio_cell, span_text
from handrail.report.content import Block, Cell, Paragraph, Points, Row, Section, Table
from handrail.report.selections import Selection, during
from handrail.stats.rates import Rate, rate_of
from handrail.stats.trends import FALSE_DISCOVERY

SHOWN = 12


def rates_section(results: WithRates) -> Section:
    return Section(
        SECTION, t("Accident rates"), list(_blocks(results.rates)) if results.rates else []
    )


def rates_methods(results: WithRates) -> str | None:
    if results.rates is None:
        return None
    return t(
        "A rate is the accidents over the exposure of the same groups and periods, with an exact "
        "Poisson interval. The change per year is from quasi-Poisson regression, and its verdict "
        "from a random-effects regression of the periods on time and on the best single step. A "
        "ratio of two rates has the conditional binomial interval, on counts divided by the "
        "dispersion between periods. Groups are compared within periods and, where ten or more "
        "expect an accident, also against a negative binomial spread between groups. Each table's "
        "q-values are Benjamini and Hochberg's."
    )


def _blocks(found: RateResults) -> Iterator[Block]:
    whole = overall_headline(found)
    exposure = t(
        "The exposure, added up over groups and periods, is {amount} {unit}. The rate's 95% "
        "interval is {interval}.",
        amount=figure_text(found.overall.amount),
        unit=found.unit,
        interval=_rate_cell(found.overall).aside,
    )
    yearly = None
    if found.change:
        cell = _yearly_cell(found.change)
        yearly = t(
            "The change per year is {change} ({interval}).", change=cell.text, interval=cell.aside
        )
    yield Paragraph(sentences(whole.text, exposure, yearly, whole.caution), lead=whole.lead)
    if notes := [*_unmatched(found), *map(Paragraph, map(retold, found.notes))]:
        yield Points(notes)
    if figure := rate_figure(found):
        yield figure
        yield _period_table(found)
    for place, column in enumerate(dict.fromkeys(one.column for one in found.kinds)):
        yield _kind_table(found, column, "" if place else BY_KIND)
    if found.groups:
        yield _group_table(found)


def _unmatched(found: RateResults) -> Iterator[Paragraph]:
    for one in found.unmatched:
        values = in_words(list(one.values), most=5)
        yield Paragraph(
            t("Reports: {reports}.", reports=in_words(list(one.reports), most=5)),
            lead=t(
                "Left out are {accidents}: {reason}.",
                accidents=counted(len(one.reports), "accident"),
                reason=t("{reason} ({values})", reason=retold(one.reason), values=values)
                if values
                else retold(one.reason),
            ),
        )


def _rate_cell(rate: Rate) -> Cell:
    return Cell(figure_text(rate.rate), "–".join(map(figure_text, rate.interval)))


def _rate_cells(name: str, rate: Rate, reports: Selection | None = None) -> list[Cell]:
    return [
        Cell(name),
        count_cell(rate.count).opening(reports),
        Cell(figure_text(rate.amount)),
        _rate_cell(rate),
    ]


def _yearly_cell(change: RateChange) -> Cell:
    ratio = change.yearly_ratio
    value, low, high = (f"{x - 1:+,.1%}".replace("-", "−") for x in (ratio.value, *ratio.interval))
    return Cell(value, span_text(low, high))


def _q_cell(q_value: float | None) -> Cell:
    return Cell(NONE if q_value is None else p_value_text(q_value))


def _caption(found: RateResults, *more: str | None) -> str:
    return sentences(
        t("Rates are {per}. Small figures are 95% intervals.", per=per_text(found)), *more
    )


def _period_table(found: RateResults) -> Table:
    first = period_text(found.periods[0].period)
    strays = any(one.with_unmatched.count > one.rate.count for one in found.periods)
    rows = [
        Row(
            [
                *_rate_cells(
                    period_text(one.period), one.rate, EXPOSED.reports + during(one.period)
                ),
                ratio_cell(one.ratio),
                _q_cell(one.q_value),
                *[
                    Cell(
                        figure_text(one.with_unmatched.rate),
                        counted(one.with_unmatched.count, "accident"),
                    )
                ]
                * strays,
            ]
        )
        for one in found.periods
    ]
    caption = _caption(
        found,
        t("The last column also counts the accidents of groups that have no exposure.")
        if strays
        else None,
        None
        if found.change
        else t("The ratios allow for chance alone, not for swings between periods."),
    )
    columns = [
        t("Period"),
        t("Accidents"),
        found.unit,
        t("Accident rate"),
        t("Ratio to {period}", period=first),
    ]
    columns += [t("q-value"), *[t("With unmatched accidents")] * strays]
    return Table(t("Accident rates by period"), caption, columns, rows)


def _kind_table(found: RateResults, column: str | None, anchor: str) -> Table:
    kinds: Sequence[KindRate] = sorted(
        (one for one in found.kinds if one.column == column),
        key=lambda one: (not (one.change and one.change.verdict.is_trend), -one.rate.count),
    )
    followed = any(one.change for one in kinds)
    rows = [
        Row(
            [
                Cell(one.name),
                count_cell(one.rate.count).opening(of_kind(column, one.name)),
                _rate_cell(one.rate),
                *([_yearly_cell(one.change), _q_cell(one.change.q_value)] if one.change else []),
            ],
            verdict_text(one.change.verdict) if one.change else "",
        )
        for one in kinds
    ]
    return Table(
        t("Accident rates by “{column}”", column=column)
        if column
        else t("Accident rates by event and cause"),
        _caption(
            found,
            t("Each row is over the whole exposure."),
            None
            if column
            else t("A factor counts only where it was found, so its true rate may be higher."),
        ),
        [
            column or t("Factor or outcome"),
            t("Accidents"),
            t("Accident rate"),
            *[t("Change per year"), t("q-value")] * followed,
        ],
        rows,
        shown=SHOWN,
        anchor=anchor,
    )


def _group_table(found: RateResults) -> Table:
    def is_listed(one: GroupRate) -> bool:
        return len(found.groups) <= SHOWN or one.rate.count > 0 or one.expected >= 1

    rows = [
        Row(
            [
                *_rate_cells(one.name, one.rate, of_group(one.name).reports),
                ratio_cell(one.ratio),
                _q_cell(one.q_value),
            ],
            _standing(one),
        )
        for one in filter(is_listed, found.groups)
    ]
    if small := [one.rate.amount for one in found.groups if not is_listed(one)]:
        name = t("Small groups with no accident ({count:,})", count=len(small))
        rows.append(Row(_rate_cells(name, rate_of(0, sum(small), found.per))))
    judged = {
        "spread": t(
            "Groups always differ somewhat. One stands out only if it lies beyond their usual "
            "spread."
        ),
        "periods": t("The ratios allow for each group's swings between periods."),
        None: t("The data are too few to allow for more than chance, so no group is singled out."),
    }[found.groups_judged_by]
    none = sum(not one.rate.count for one in found.groups)
    return Table(
        t("Accident rates by group"),
        _caption(
            found,
            t(
                "Of {groups:,} groups, {none:,} had no accident.",
                groups=len(found.groups),
                none=none,
            )
            if none
            else None,
            judged,
        ),
        [
            " / ".join(found.group_columns),
            t("Accidents"),
            found.unit,
            t("Accident rate"),
            t("Ratio to the others"),
            t("q-value"),
        ],
        rows,
        shown=SHOWN,
        anchor=BY_GROUP,
    )


def _standing(group: GroupRate) -> str:
    high = group.rate.count > group.expected
    if group.stands_out:
        return t("Stands out as high" if high else "Stands out as low")
    if group.q_value is None or group.q_value > FALSE_DISCOVERY:
        return ""
    return t("Higher than the others" if high else "Lower than the others")

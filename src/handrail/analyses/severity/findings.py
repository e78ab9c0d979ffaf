"""What page one may say makes accidents worse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from math import log

from handrail.analyses.severity.figures import state_bars
from handrail.analyses.severity.results import (
    ANCHOR,
    Effect,
    FactorSeverity,
    SeverityTable,
    StateSeverity,
    WithSeverity,
)
from handrail.analyses.severity.wording import (
    compared,
    measure_text,
    median_text,
    reporting_caution,
    severe_in,
    too_few_text,
)
from handrail.model.language import t
from handrail.model.wording import counted, node_label, quoted, sentences
from handrail.report.cells import ratio_text, share_text
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.content import Figure, Headline, Question
from handrail.report.evidence import quote_evidence
from handrail.study.results import OutcomeResult
from handrail.study.variables import state_label

MOST, QUOTES, STATES_DRAWN = 3, 2, 6
# Where adjusting leaves less of the plain log ratio than this, the plain counts overstate it.
GAP_KEPT = 0.6


@dataclass(frozen=True)
class _Gap:
    """A clear difference between a state and its reference."""

    factor: FactorSeverity
    row: StateSeverity
    effect: Effect
    size: float

    @property
    def sides(self) -> tuple[StateSeverity, StateSeverity]:
        """The worse, and the milder."""
        pair = self.row, self.factor.reference
        return pair if self.effect.worse else (pair[1], pair[0])

    @property
    def plain_to_see(self) -> bool:
        """Whether the plain counts, which the headline gives, point the same way."""
        worse, milder = self.sides
        higher = (worse.severe.share or 0) > (milder.severe.share or 0)
        return higher and (worse.mean or 0) >= (milder.mean or 0)


def severity_headlines(results: WithSeverity) -> Iterator[Headline]:
    table, outcome = results.severity_table, results.severity
    if table is None or outcome is None:
        return
    gaps = [gap for factor in table.factors for gap in _gaps(factor)]
    if not gaps:
        yield _nothing(table, outcome)
        return
    gaps = [gap for gap in gaps if gap.plain_to_see]
    gaps = [x for x in gaps if not reporting_caution(x.factor, x.sides[0], outcome)] or gaps
    chosen: dict[str, Headline] = {}
    groups = [list(own) for _, own in groupby(gaps, lambda gap: gap.factor.factor)]
    for gap, alike in sorted(map(_chief, groups), key=lambda pair: -pair[0].size):
        if chosen.keys().isdisjoint(gap.factor.twins):
            chosen[gap.factor.factor] = _headline(gap, alike, table, outcome)
    yield from list(chosen.values())[:MOST]


def _chief(gaps: list[_Gap]) -> tuple[_Gap, list[StateSeverity]]:
    """The largest of a factor's gaps, which then stands for its other worse states too."""
    first, *others = sorted(gaps, key=lambda gap: -gap.size)
    alike = [gap for gap in others if first.effect.worse and gap.effect.worse]
    size = first.size + sum(gap.size for gap in alike)
    return replace(first, size=size), [gap.row for gap in alike]


def _gaps(factor: FactorSeverity) -> Iterator[_Gap]:
    """A cause that seems to protect is no finding. Of two states, either may be the worse."""
    rows = [(row, row.effect) for row in factor.states if row.effect]
    if (trend := factor.trend) and (trend.worse or trend.milder):
        top, last = rows[-1]
        # A trend is told by its ends, so they must differ in its direction.
        if last.ratio is None or (last.ratio.value > 1) == trend.worse:
            yield _Gap(factor, top, trend, min(sum(one.accounts_for for _, one in rows), 1))
            return
    either_way = factor.ordered or (factor.graded and factor.kind != "cause")
    for row, effect in rows:
        if effect.worse or (effect.milder and either_way):
            yield _Gap(factor, row, effect, effect.accounts_for)


def _headline(
    gap: _Gap, alike: list[StateSeverity], table: SeverityTable, outcome: OutcomeResult
) -> Headline:
    factor, (worse, milder) = gap.factor, gap.sides
    first, second = (factor.reference, gap.row) if factor.ordered else (worse, milder)
    text = sentences(
        t(
            "That is {count:,} of {total:,} and {other_count:,} of {other_total:,}.",
            count=first.severe.count,
            total=first.severe.total,
            other_count=second.severe.count,
            other_total=second.severe.total,
        ),
        t(
            "The median {amount} is {first} and {second}.",
            amount=table.amount,
            first=median_text(table, first),
            second=median_text(table, second),
        )
        if table.amount
        else None,
        _adjusted(gap, measure_text(table, outcome)),
        t("Also worse: {names}.", names=quoted((row.name for row in alike), 2)) if alike else None,
    )
    return Headline(
        question=Question.WORSE,
        lead=_lead(gap, first, second, outcome),
        text=text,
        size=gap.size,
        about=frozenset([factor.factor, worse.name]),
        table=ANCHOR,
        evidence=[quote_evidence(worse.quotes[:QUOTES])] if worse.quotes else [],
        caution=_caution(gap, outcome),
        reports=[
            (x.name if factor.graded else "", compared(factor, x, outcome))
            for x in ((first, second) if factor.graded else (gap.row,))
        ],
        figure=_figure(gap, outcome),
    )


def _caution(gap: _Gap, outcome: OutcomeResult) -> str:
    factor, row = gap.factor, gap.row
    own, reference = (x.mean or x.severe.share for x in (row, factor.reference))
    ratio = row.effect and row.effect.ratio
    confounded = (
        ratio and own and reference and abs(log(ratio.value)) < GAP_KEPT * abs(log(own / reference))
    )
    return sentences(
        reporting_caution(factor, gap.sides[0], outcome),
        t("Much of this gap comes from other differences between these accidents.")
        if confounded
        else None,
        t("A worse accident may be searched harder for this fault.")
        if factor.from_texts and factor.kind in ("cause", None)
        else None,
    )


def _end(row: StateSeverity) -> str:
    """A bin in a sentence, where its unit needs no brackets."""
    return re.sub(r" \((\w+)\)$", r" \1", state_label(row.state))


def _lead(gap: _Gap, first: StateSeverity, second: StateSeverity, outcome: OutcomeResult) -> str:
    words = {
        "outcome": outcome.name,
        "first": share_text(first.severe),
        "second": share_text(second.severe),
    }
    if gap.factor.ordered:
        return t(
            "The share that were {outcome} rises with “{name}”, from {first} for {low} to "
            "{second} for {high}."
            if gap.effect.worse
            else "The share that were {outcome} drops with “{name}”, from {first} for {low} to "
            "{second} for {high}.",
            name=gap.factor.factor,
            low=_end(first),
            high=_end(second),
            **words,
        )
    return t(
        "Accidents with “{name}” are more often {outcome}: {first}, against {second} with "
        "“{other}”."
        if gap.factor.graded
        else "Accidents with “{name}” are more often {outcome}: {first}, against {second} of the "
        "others.",
        name=first.name,
        other=second.name,
        **words,
    )


def _adjusted(gap: _Gap, measure: str) -> str | None:
    """The table's own ratio, which may be far less than the plain counts suggest."""
    if not (gap.row.effect and (ratio := gap.row.effect.ratio)):
        return None
    turned = not (gap.effect.worse or gap.factor.ordered)
    return t(
        "Among otherwise similar accidents, the {measure} is {ratio} times as high (the table "
        "gives the inverse)."
        if turned
        else "Among otherwise similar accidents, the {measure} is {ratio} times as high.",
        measure=measure,
        ratio=ratio_text(1 / ratio.value if turned else ratio.value),
    )


def _figure(gap: _Gap, outcome: OutcomeResult) -> Figure:
    factor = gap.factor
    rows = [factor.reference, *factor.states]
    if not factor.ordered:
        rows.sort(key=lambda row: (row not in gap.sides, -row.severe.total))
        rows = sorted(rows[:STATES_DRAWN], key=lambda row: -(row.severe.share or 0))
    return Figure(
        t(
            "Share that were {outcome}, by “{name}”",
            outcome=node_label(outcome.name),
            name=factor.factor,
        ),
        t("Plain counts. Lines are 95% intervals."),
        rows_opening(state_bars(rows, outcome.name), (severe_in(factor, x, outcome) for x in rows)),
    )


def _nothing(table: SeverityTable, outcome: OutcomeResult) -> Headline:
    if lead := too_few_text(outcome):
        text = None
        if not (table.amount or table.grades):
            text = t("Days lost, a cost or a grade of injury would show more, as the outcome.")
    elif not table.factors:
        lead, text = t("No factor is common enough to tell what makes accidents worse."), None
    else:
        lead = t(
            "No factor clearly goes with more {outcome} accidents.",
            outcome=node_label(outcome.name),
        )
        text = t(
            "{count:,} of {total:,} accidents were {outcome}. Compared: {factors}. A small effect, "
            "or that of a rare factor, could be missed.",
            count=outcome.count,
            total=outcome.total,
            outcome=node_label(outcome.name),
            factors=counted(len(table.factors), "factor"),
        )
    return Headline(
        question=Question.WORSE,
        lead=lead,
        text=text or "",
        size=0,
        table=ANCHOR if table.factors else "severity",
        claim=False,
    )

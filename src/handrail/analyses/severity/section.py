"""The section on what makes accidents worse."""

from collections.abc import Iterator

from handrail.analyses.corpus.findings import outcome_definition
from handrail.analyses.severity.figures import forest_plot
from handrail.analyses.severity.results import (
    ANCHOR,
    Effect,
    FactorSeverity,
    SeverityTable,
    StateSeverity,
    WithSeverity,
)
from handrail.analyses.severity.wording import (
    amount_text,
    compared,
    measure_text,
    median_text,
    reporting_caution,
    severe_in,
    too_few_text,
)
from handrail.model.language import t
from handrail.model.wording import in_words, node_label, quoted, sentences
from handrail.report.cells import cells_opening, count_cell, ratio_cell, share_cell, share_text
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.evidence import quote_evidence
from handrail.report.selections import MODELLED, Selection, in_state, knowing, lacking
from handrail.study.results import OutcomeResult
from handrail.study.roles.severity import FEWEST_REPORTS

ROWS_DRAWN, ROWS_SHOWN = 24, 12


def severity_section(results: WithSeverity) -> Section:
    table, outcome = results.severity_table, results.severity
    blocks = list(_blocks(table, outcome)) if table and outcome else []
    return Section("severity", t("What makes accidents worse"), blocks)


def _blocks(table: SeverityTable, outcome: OutcomeResult) -> Iterator[Block]:
    too_few = None if any(one.clear for one in table.factors) else too_few_text(outcome)
    yield Paragraph(
        sentences(
            # Where an amount or a grade was cut, a reader cannot guess what the name means.
            outcome_definition(outcome) if table.amount or table.grades else None,
            too_few,
            _meaning(table, outcome),
            t(
                "It holds among reported accidents, and says nothing of how likely an accident "
                "is. A cause with a ratio under 1 is no protection: survivors can tell what "
                "happened."
            ),
        )
    )
    drawn = _drawn(table)
    if not too_few and any(row.effect for _, row in drawn):
        yield Figure(
            t("Severity ratios"),
            t(
                "Lines are 95% intervals. With so many comparisons some miss 1 by chance, so only "
                "the coloured ones are clear. The table has every factor."
            ),
            rows_opening(
                forest_plot(
                    [(node_label(_with_factor(factor, row)), row) for factor, row in drawn]
                ),
                (compared(factor, row, outcome) + MODELLED for factor, row in drawn),
            ),
        )
    if table.factors:
        yield _table(table, outcome)
    if table.too_rare:
        yield Paragraph(
            t(
                "Not compared, since one side has under {fewest} reports: {names}.",
                fewest=FEWEST_REPORTS,
                names=quoted(table.too_rare),
            )
        )


def _meaning(table: SeverityTable, outcome: OutcomeResult) -> str:
    measure = measure_text(table, outcome)
    if table.grades:
        measure = t("average number of grades above “{grade}”", grade=table.grades[0])
    return sentences(
        t(
            "The severity ratio is the {measure} with a factor, over that without it or in its "
            "reference state, among otherwise similar accidents.",
            measure=measure,
        ),
        t(
            "In averages no accident counts for more than {cap}, so that one huge amount makes no "
            "finding.",
            cap=amount_text(table.cap),
        )
        if table.amount
        else None,
    )


def _drawn(table: SeverityTable) -> list[tuple[FactorSeverity, StateSeverity]]:
    """Whole factors while there is room, and of one with many states those that are clear."""
    drawn: list[tuple[FactorSeverity, StateSeverity]] = []
    for factor in table.factors:
        rows = [(row, row.effect) for row in factor.states if row.effect and row.effect.ratio]
        if not factor.ordered and factor.clear:
            rows = [(row, effect) for row, effect in rows if effect.worse or effect.milder]
        if rows and (not drawn or len(drawn) + len(rows) < ROWS_DRAWN):
            own = [*([factor.reference] if factor.graded else []), *(row for row, _ in rows)]
            drawn += [(factor, row) for row in own]
    return drawn


def _with_factor(factor: FactorSeverity, row: StateSeverity) -> str:
    """The name of a `one_of` dimension's factor does not say which dimension it belongs to."""
    bare = factor.graded and row.name == row.state
    return t("{node}: {state}", node=factor.factor, state=row.name) if bare else row.name


def _table(table: SeverityTable, outcome: OutcomeResult) -> Table:
    name = outcome.name
    columns = [t("Factor"), t("Reports"), t("Share that were {name}", name=node_label(name))]
    if table.amount or table.grades:
        columns += [t("Median"), t("Mean")]
    else:
        columns += [
            t("Share of {name} accidents", name=node_label(name)),
            t("Share of the other accidents"),
        ]
    columns.append(t("Severity ratio"))
    if table.allows_for_length:
        columns.append(t("Not allowing for length"))
    caption = sentences(
        t("Only the ratios are adjusted. Small figures are 95% intervals."),
        t("The ratios allow for {strata}.", strata=in_words([t(one) for one in table.strata]))
        if table.strata
        else None,
        t(
            "A worse accident can get a longer report, which then mentions more. So a ratio is "
            "clear only if it stands both with and without allowing for length."
        )
        if table.allows_for_length
        else None,
        t("A dash means that one side has no outcome, or that nothing is left to compare."),
    )
    rows = [row for factor in table.factors for row in _rows(factor, table, outcome)]
    return Table(t("Severity by factor"), caption, columns, rows, ROWS_SHOWN, ANCHOR)


def _rows(factor: FactorSeverity, table: SeverityTable, outcome: OutcomeResult) -> Iterator[Row]:
    def ratios(effect: Effect | None, reports: Selection) -> list[Cell]:
        cells = [Cell("1"), Cell("1")]
        if effect:
            cells = [ratio_cell(effect.ratio), ratio_cell(effect.ratio_without_length)]
        return cells_opening(reports + MODELLED, *cells[: 1 + table.allows_for_length])

    twins = t(
        "{names} marks nearly the same reports, so their effects cannot be told apart.",
        names=quoted(factor.twins),
    )
    for row in (factor.reference, *factor.states) if factor.graded else factor.states:
        severe = share_cell(row.severe)
        if not factor.graded:
            without = t("{share} without it", share=share_text(factor.reference.severe))
            severe = Cell(severe.text, without)
        known, worse = compared(factor, row, outcome), severe_in(factor, row, outcome)
        milder = in_state(factor.factor, row.state) + lacking(outcome.name)
        plain = [
            share_cell(row.of_severe).opening(worse),
            share_cell(row.of_others).opening(milder),
        ]
        if table.amount or table.grades:
            plain = cells_opening(
                known + MODELLED, Cell(median_text(table, row)), Cell(amount_text(row.mean))
            )
        name = Cell(_with_factor(factor, row), _verdict(row.effect))
        yield Row(
            [
                name,
                count_cell(row.severe.total),
                severe.opening(worse),
                *plain,
                *ratios(row.effect, known),
            ],
            sentences(reporting_caution(factor, row, outcome), twins if factor.twins else None),
            [quote_evidence(row.quotes)] if row.quotes else [],
            known,
        )
    if trend := factor.trend:
        name = Cell(t("{name}: each step up", name=node_label(factor.factor)), _verdict(trend))
        yield Row([name, *[Cell("")] * 4, *ratios(trend, knowing(factor.factor, outcome.name))])


def _verdict(effect: Effect | None) -> str:
    if effect is None:
        return t("reference")
    return t("Clearly worse") if effect.worse else t("Clearly milder") if effect.milder else ""

"""The factors: their ranking, their table and their quotes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handrail.analyses.factor_reports import reports_of, severe_among
from handrail.analyses.factors.findings import best_share
from handrail.analyses.factors.severity_wording import (
    accidents_ranked,
    severity_cells,
    severity_columns,
    severity_note,
)
from handrail.analyses.ruled_out.groups import ruling_out
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, node_label, percent, quoted, sentences
from handrail.report.cells import chance_text, count_cell, interval_text, share_cell
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.charts.shares import share_bars
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.evidence import quote_evidence
from handrail.report.selections import MODELLED
from handrail.stats.shares import Interval
from handrail.study.results import FactorResult, OutcomeResult, StudyResults

FACTORS_DRAWN = 20


def factors_section(results: StudyResults) -> Section:
    return Section("factors", t("Factors"), list(_blocks(results)))


def _blocks(results: StudyResults) -> Iterator[Block]:
    outcome = results.severity
    accidents = accidents_ranked(results)
    predictors = [row for row in results.factors if not row.kept_out]
    # Events and settings have a section of their own.
    causes = [row for row in predictors if row.kind in ("cause", None)]
    if outcome and causes:
        yield Paragraph(
            t(
                "Factors are ranked by how many of the {accidents} they touch. They are not "
                "ranked by how often an accident with the factor is {outcome}: survivors can "
                "say what happened, so a real hazard can look as if it protected.",
                accidents=accidents,
                outcome=node_label(outcome.name),
            )
        )
    ranked = [row for row in predictors if row.count and row.is_cause]
    drawn = ranked[:FACTORS_DRAWN]
    if ranked:
        rest = t("The table has the rarer ones.") if ranked[FACTORS_DRAWN:] else None
        yield Figure(
            t("The factors found most often in {accidents}", accidents=accidents),
            sentences(t("Lines are 95% intervals. One report can have several factors."), rest),
            rows_opening(
                share_bars(
                    [(x.name, x.outcome.share_of_outcomes if x.outcome else x) for x in drawn],
                    t("Share of {accidents} in which it is found", accidents=accidents),
                ),
                (severe_among(reports_of(row), outcome) for row in drawn),
            ),
        )
    table = factor_table(
        t("Every factor, with its quotes"),
        sentences(
            t("Each row has quotes from reports drawn at random. Small figures are 95% intervals."),
            t("“In the top three” is how often it ranks there when the reports are resampled.")
            if _has_chances(predictors)
            else None,
            severity_note(outcome),
        ),
        found := [row for row in causes if row.count or row.graded or best_share(row)],
        outcome,
    )
    yield from [replace(table, anchor="causes")] if found else []
    if never := [row.name for row in causes if row not in found]:
        yield Paragraph(t("Found in no report: {names}.", names=quoted(never, len(never))))
    if bounded := [(row, row.bounds) for row in predictors if row.bounds]:
        yield _bounds_table(bounded)
    if described := [
        row for row in results.factors if row.kept_out and (row.count or not row.one_of)
    ]:
        yield factor_table(
            t("Factors that are described only"),
            t(
                "These are kept out of the ranking, the network and the scenarios, for the "
                "reason under each. What is recorded after the event can follow the outcome, "
                "as a fine follows a death."
            ),
            described,
            None,
        )


def _bounds_table(bounded: Sequence[tuple[FactorResult, Interval]]) -> Table:
    return Table(
        t("Bounds, with silence taken as unknown"),
        t(
            "The true share lies between the two: the first holds if no silent report had"
            " the factor, and the second if all did."
        ),
        [t("Factor"), t("Mentioned"), t("Ruled out"), t("At least"), t("At most")],
        [
            Row(
                [
                    Cell(row.name),
                    count_cell(row.count).opening(reports_of(row)),
                    count_cell(row.ruled_out).opening(ruling_out(row.coded_name).reports),
                    *(Cell(percent(end)) for end in bounds),
                ]
            )
            for row, bounds in bounded
        ],
    )


def _has_chances(factors: Sequence[FactorResult]) -> bool:
    return any(factor.top_three is not None for factor in factors)


def factor_table(
    title: str, caption: str, factors: Sequence[FactorResult], outcome: OutcomeResult | None
) -> Table:
    columns = [t("Factor"), t("Reports"), t("Share of accidents"), *severity_columns(outcome)]
    ranked = _has_chances(factors)
    columns += [t("In the top three")] if ranked else []
    return Table(title, caption, columns, [_row(factor, outcome, ranked) for factor in factors])


def _notes(factor: FactorResult) -> Iterator[str]:
    yield factor.definition
    sources = "; ".join(f"{retold(source.source)} ({source.count:,})" for source in factor.sources)
    yield t("Found by: {sources}.", sources=sources)
    if factor.ruled_out:
        yield t("Ruled out by the text of {reports}.", reports=counted(factor.ruled_out, "report"))
    if fixed := factor.corrected:
        yield t(
            "Corrected by a random check, its share is {share} ({interval}).",
            share=percent(fixed.share),
            interval=interval_text(fixed.interval),
        )
    if factor.bounds:
        yield t(
            "With silence as unknown, its share lies in {interval}.",
            interval=interval_text(factor.bounds),
        )
    if factor.unknown:
        yield t(
            "Unknown in {reports}, which its shares leave out.",
            reports=counted(factor.unknown, "report"),
        )


def _row(factor: FactorResult, outcome: OutcomeResult | None, ranked: bool) -> Row:
    chance = Cell(chance_text(factor.top_three), reports=reports_of(factor) + MODELLED)
    return Row(
        [
            Cell(factor.name, t(factor.kept_out or "")),
            count_cell(factor.count),
            share_cell(factor),
            *severity_cells(outcome, factor.outcome, reports_of(factor)),
            *([chance] if ranked else []),
        ],
        sentences(*_notes(factor)),
        [quote_evidence(factor.quotes)] if factor.quotes else [],
        reports_of(factor),
    )

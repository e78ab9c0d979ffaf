"""The factors: their ranking, their table and their quotes."""

from collections.abc import Iterator, Sequence

from handrail.model.wording import counted, in_words, percent
from handrail.report.cells import (
    interval_text,
    outcome_cells,
    outcome_columns,
    quote_source,
    share_cell,
)
from handrail.report.charts import share_bars
from handrail.report.content import Block, Cell, Evidence, Figure, Paragraph, Row, Section, Table
from handrail.study.results import Results
from handrail.study.results.factors import FactorResult, OutcomeResult

FACTORS_DRAWN = 20


def factors_section(results: Results) -> Section:
    return Section("factors", "Factors", list(_blocks(results)))


def _blocks(results: Results) -> Iterator[Block]:
    outcome = results.severity
    accidents = f"{outcome.name} accidents" if outcome else "accidents"
    predictors = [row for row in results.factors if not row.kept_out]
    if outcome:
        yield Paragraph(
            f"Factors are ranked by how many of the {accidents} they touch. They are not ranked by "
            f"how often an accident with the factor is {outcome.name}: survivors can say what "
            "happened, so a real hazard can look as if it protected."
        )
    ranked = [
        (row.name, row.outcome.share_of_outcomes if row.outcome else row)
        for row in predictors
        if row.count and not row.graded
    ]
    if ranked:
        rest = " The table has the rarer ones." if ranked[FACTORS_DRAWN:] else ""
        yield Figure(
            f"The factors most often mentioned in {accidents}",
            f"Lines are 95% intervals. One report can mention several factors.{rest}",
            share_bars(ranked[:FACTORS_DRAWN], f"Share of {accidents} that mention it"),
        )
    yield _table(
        "Every factor, with its quotes",
        "Open a row for quotes from reports drawn at random. Small figures are 95% intervals. "
        + ratio_note(outcome),
        predictors,
        outcome,
    )
    if bounded := [(row, row.bounds) for row in predictors if row.bounds]:
        yield Table(
            "Bounds, with silence taken as unknown",
            "The true share lies between the two: the first holds if no silent report had the "
            "factor, and the second if all did.",
            ["Factor", "Mentioned", "Ruled out", "At least", "At most"],
            [
                Row(
                    [
                        Cell(row.name),
                        Cell(f"{row.count:,}"),
                        Cell(f"{row.ruled_out:,}"),
                        *(Cell(percent(end)) for end in bounds),
                    ]
                )
                for row, bounds in bounded
            ],
        )
    if described := [row for row in results.factors if row.kept_out]:
        yield _table(
            "Factors that are described only",
            "These are kept out of the ranking, the network and the scenarios, for the reason "
            "under each. What is recorded after the event can follow the outcome, as a fine "
            "follows a death.",
            described,
            None,
        )


def ratio_note(outcome: OutcomeResult | None) -> str:
    if outcome is None:
        return ""
    within = f" of the same {in_words(list(outcome.adjusted_for))}" if outcome.adjusted_for else ""
    return (
        f"The severity ratio is the share that were {outcome.name}, over that share in the other "
        f"accidents{within}. Under 1 does not mean safe."
    )


def _table(
    title: str, caption: str, factors: Sequence[FactorResult], outcome: OutcomeResult | None
) -> Table:
    columns = ["Factor", "Reports", "Share of accidents", *outcome_columns(outcome)]
    return Table(title, caption, columns, [_row(factor, outcome) for factor in factors])


def _row(factor: FactorResult, outcome: OutcomeResult | None) -> Row:
    sources = "; ".join(f"{source.source} ({source.count:,})" for source in factor.sources)
    note = [factor.definition, f"Found by: {sources}."]
    if factor.ruled_out:
        note.append(f"Ruled out by the text of {counted(factor.ruled_out, 'report')}.")
    if fixed := factor.corrected:
        note.append(
            f"Corrected by a random check, its share is {percent(fixed.share)} "
            f"({interval_text(fixed.interval)})."
        )
    if factor.bounds:
        note.append(f"With silence as unknown, its share lies in {interval_text(factor.bounds)}.")
    if factor.unknown:
        note.append(f"Unknown in {counted(factor.unknown, 'report')}, which its shares leave out.")
    quotes = [(quote, f"Report {quote.report}, {quote_source(quote)}") for quote in factor.quotes]
    return Row(
        [
            Cell(factor.name, factor.kept_out or ""),
            Cell(f"{factor.count:,}"),
            share_cell(factor),
            *outcome_cells(outcome, factor.outcome),
        ],
        " ".join(filter(None, note)),
        [Evidence("", quotes)] if quotes else [],
    )

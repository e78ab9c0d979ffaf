"""The scenarios: their map, their table and their example reports."""

from collections.abc import Iterator

from handrail.model.wording import counted, percent
from handrail.report.cells import (
    NONE,
    interval_text,
    outcome_cells,
    outcome_columns,
    quote_source,
    share_cell,
    share_text,
)
from handrail.report.charts import scenario_matrix
from handrail.report.content import Block, Cell, Evidence, Figure, Paragraph, Row, Section, Table
from handrail.report.sections.factors import ratio_note
from handrail.study.results import Results
from handrail.study.results.factors import OutcomeResult
from handrail.study.results.scenarios import ScenarioResult

SCENARIOS_DRAWN = 12
SCENARIOS_LISTED = 127


def scenarios_section(results: Results) -> Section:
    return Section("scenarios", "Scenarios", list(_blocks(results)))


def _blocks(results: Results) -> Iterator[Block]:
    seen = [scenario for scenario in results.scenarios if scenario.count]
    if not seen:
        return
    outcome, outside = results.outcome, results.outside_scenarios
    accidents = f"{outcome.name} accidents" if outcome else "accidents"
    text = (
        f"A scenario is one exact combination of {counted(len(results.scenario_factors), 'factor')}"
        f": those it names are mentioned, and the others are not. Of {len(results.scenarios):,} "
        f"possible, {len(seen):,} occur. None of these factors is mentioned in "
        f"{counted(outside.count, 'report')} ({share_text(outside)}); that is silence, and not a "
        "scenario."
    )
    if unknown := results.reports.used - outside.total:
        text += f" Left out, because one of the factors is unknown: {counted(unknown, 'report')}."
    yield Paragraph(text)
    drawn = [
        (one.factors, one.outcome.share_of_outcomes if one.outcome else one)
        for one in seen[:SCENARIOS_DRAWN]
    ]
    yield Figure(
        f"The scenarios that describe the most {accidents}",
        "Each column is one scenario, and its dots mark its factors. Lines are 95% intervals.",
        scenario_matrix(results.scenario_factors, drawn, f"Share of {accidents}"),
    )
    rest = " results.json has the rarer ones." if seen[SCENARIOS_LISTED:] else ""
    yield Table(
        "The scenarios that occur, with example reports",
        "Open a row for reports drawn at random. Lift is how many times more common the scenario "
        f"is than if its factors were unrelated. {ratio_note(outcome)}{rest}",
        [
            "Scenario",
            "Reports",
            "Share of accidents",
            "By the network",
            "Lift",
            *outcome_columns(outcome),
        ],
        [_row(rank, one, outcome) for rank, one in enumerate(seen[:SCENARIOS_LISTED], 1)],
        shown=SCENARIOS_DRAWN,
    )


def _row(rank: int, scenario: ScenarioResult, outcome: OutcomeResult | None) -> Row:
    return Row(
        [
            Cell(
                f"{rank}. {' + '.join(scenario.factors)}{'' if scenario.factors[1:] else ', alone'}"
            ),
            Cell(f"{scenario.count:,}"),
            share_cell(scenario),
            Cell(percent(scenario.model_share), interval_text(scenario.model_interval)),
            Cell(NONE if scenario.lift is None else f"{scenario.lift:.2f}"),
            *outcome_cells(outcome, scenario.outcome),
        ],
        evidence=[
            Evidence(
                f"Report {example.report}",
                [(quote, f"{quote.factor}, {quote_source(quote)}") for quote in example.quotes],
            )
            for example in scenario.examples
        ],
    )

"""The scenarios: their map, the first few as cards, and their table."""

from collections.abc import Iterator, Sequence

from handrail.model.wording import counted, in_words, percent
from handrail.report.cells import (
    NONE,
    interval_text,
    outcome_cells,
    outcome_columns,
    quote_source,
    ratio_text,
    risk_cells,
    risk_columns,
    risk_note,
    risk_sentence,
    share_cell,
    share_text,
)
from handrail.report.content import (
    Block,
    Card,
    Cards,
    Cell,
    Evidence,
    Figure,
    Paragraph,
    Row,
    Section,
    Table,
)
from handrail.report.scenario_map import BAND_COLUMNS, Column, scenario_map
from handrail.report.sections.factors import ratio_note
from handrail.study.results import Results
from handrail.study.results.scenarios import ScenarioResult

CARDS, EXAMPLES_PER_CARD, ABSENT_NAMED = 5, 2, 11
ROWS_SHOWN, ROWS_LISTED = 12, 127
# A page holds this many rows of dots, over all bands.
MAP_ROWS = 28


def scenarios_section(results: Results) -> Section:
    return Section("scenarios", "Scenarios", list(_blocks(results)))


def _blocks(results: Results) -> Iterator[Block]:
    seen = [scenario for scenario in results.scenarios if scenario.count]
    if not seen:
        return
    yield Paragraph(_introduction(results, seen))
    yield _map(results, seen)
    yield Cards(
        f"The scenarios that describe the most {_accidents(results)}",
        "Example reports are drawn at random. The marked words are why each factor was coded.",
        [_card(results, rank, one) for rank, one in enumerate(seen[:CARDS], 1)],
    )
    listed = results.scenarios if results.scenario_search else seen
    index = ["Scenario index"] if results.scenario_index_alpha else []
    notes = [
        "Open a row for reports drawn at random. Lift is how many times more common the scenario "
        "is than if its factors were unrelated.",
        ratio_note(results.severity),
        risk_note(results),
        _index_note(results),
        "results.json has the rarer ones." if listed[ROWS_LISTED:] else "",
    ]
    yield Table(
        "The scenarios that the search found"
        if results.scenario_search
        else "The scenarios that occur, with example reports",
        " ".join(filter(None, notes)),
        [
            "Scenario",
            "Reports",
            "Share of accidents",
            "By the network",
            "Lift",
            *outcome_columns(results.severity),
            *risk_columns(results),
            *index,
        ],
        [_row(results, rank, one) for rank, one in enumerate(listed[:ROWS_LISTED], 1)],
        shown=ROWS_SHOWN,
    )


def _accidents(results: Results) -> str:
    return f"{results.severity.name} accidents" if results.severity else "accidents"


def _introduction(results: Results, seen: Sequence[ScenarioResult]) -> str:
    outside, factors = results.outside_scenarios, len(results.scenario_factors)
    text = (
        f"A scenario is one exact combination of {counted(factors, 'factor')}: those it names are "
        "mentioned, and the others are not. "
    )
    if top := results.scenario_search:
        covered = percent(sum(one.count for one in seen) / outside.total)
        text += (
            f"They are too many to list, so a search took up to {top} that describe the most "
            f"{_accidents(results)} and the {top} that the network finds most probable. That makes "
            f"{counted(len(results.scenarios), 'scenario')}, with {covered} of the accidents. "
        )
    else:
        text += f"Of {len(results.scenarios):,} possible, {len(seen):,} occur. "
    text += (
        f"None of these factors is mentioned in {counted(outside.count, 'accident report')} "
        f"({share_text(outside)}); that is silence, and not a scenario."
    )
    has_controls = results.outcome and not results.severity
    accidents = results.outcome.count if results.outcome and has_controls else results.reports.used
    if unknown := accidents - outside.total:
        text += f" Left out, because one of the factors is unknown: {counted(unknown, 'report')}."
    return text


def _map(results: Results, seen: Sequence[ScenarioResult]) -> Figure:
    factors, outside = results.scenario_factors, results.outside_scenarios
    room = max(1, MAP_ROWS // len(factors)) * BAND_COLUMNS - 1
    whole = len(results.scenarios) <= room and not results.scenario_search
    drawn = results.scenarios if whole else seen[:room]
    rows = [name for name in factors if any(name in one.factors for one in drawn)]
    columns = [
        Column(one.factors, one.count, one.outcome.share_of_outcomes.count if one.outcome else 0)
        for one in drawn
    ]
    silent = f"No factor mentioned: {counted(outside.count, 'report')}. Coverage, not a scenario"
    legend = ["Accidents", *([f"Of them {results.severity.name}"] if results.severity else [])]
    caption = (
        "Each column is one combination, and its dots mark its factors. Scenarios are ranked by "
        f"the {_accidents(results)} that they describe. The number over a bar counts all its "
        "accidents, and all bars have one scale."
    )
    if whole and len(seen) < len(drawn):
        caption += " Those never seen follow, first the ones that the network finds most probable."
    if rest := len(factors) - len(rows):
        caption += f" Not drawn: {counted(rest, 'factor')} that none of these scenarios has."
    title = (
        f"all {len(drawn) + 1} combinations of {counted(len(factors), 'factor')}"
        if whole
        else f"{counted(len(drawn), 'leading scenario')} of {counted(len(factors), 'factor')}"
    )
    return Figure(
        f"The scenario map: {title}", caption, scenario_map(rows, columns, silent, legend)
    )


def _card(results: Results, rank: int, scenario: ScenarioResult) -> Card:
    absent = [name for name in results.scenario_factors if name not in scenario.factors]
    named = "; ".join(absent) if len(absent) <= ABSENT_NAMED else f"the other {len(absent)} factors"
    return Card(
        f"Scenario {rank}{'' if scenario.factors[1:] else ': one factor alone'}",
        scenario.factors,
        f"Not mentioned, or ruled out: {named}." if absent else "",
        " ".join(filter(None, _sentences(results, scenario))),
        _examples(scenario)[:EXAMPLES_PER_CARD],
    )


def _sentences(results: Results, scenario: ScenarioResult) -> Iterator[str]:
    yield (
        f"It describes {scenario.count:,} of {counted(scenario.total, 'accident')} "
        f"({share_text(scenario)}, 95% interval {interval_text(scenario.interval)})."
    )
    if results.severity and scenario.outcome:
        share = scenario.outcome.share_of_outcomes
        yield (
            f"Of these, {share.count:,} {'was' if share.count == 1 else 'were'} "
            f"{results.severity.name}: {share_text(share)} of all {_accidents(results)}."
        )
    if scenario.lift and scenario.factors[1:]:
        yield f"It is {ratio_text(scenario.lift)} times as common as if its factors were unrelated."
    if scenario.risk:
        yield risk_sentence(scenario.risk)
    if scenario.index:
        yield f"Its scenario index, a smoothed count, is {_index_text(scenario.index)}."


def _index_text(index: float | None) -> str:
    return "" if index is None else f"{index:.4f}"


def _index_note(results: Results) -> str:
    if (alpha := results.scenario_index_alpha) is None:
        return ""
    return (
        f"The scenario index is (n + {alpha:g})/(n + {2 * alpha:g}) for a scenario seen in n "
        "accidents, and blank for one never seen. It is a smoothed count, and does not say how "
        "likely an accident is."
    )


def _examples(scenario: ScenarioResult) -> list[Evidence]:
    return [
        Evidence(
            f"Report {example.report}",
            [(quote, f"{quote.factor}, {quote_source(quote)}") for quote in example.quotes],
        )
        for example in scenario.examples
    ]


def _row(results: Results, rank: int, scenario: ScenarioResult) -> Row:
    alone = "" if scenario.factors[1:] else ", alone"
    return Row(
        [
            Cell(f"{rank}. {' + '.join(scenario.factors)}{alone}"),
            Cell(f"{scenario.count:,}"),
            share_cell(scenario),
            Cell(percent(scenario.model_share), interval_text(scenario.model_interval)),
            Cell(NONE if scenario.lift is None else ratio_text(scenario.lift)),
            *outcome_cells(results.severity, scenario.outcome),
            *risk_cells(results, scenario.risk),
            *([Cell(_index_text(scenario.index))] if results.scenario_index_alpha else []),
        ],
        evidence=_examples(scenario),
    )


def scenario_methods(results: Results) -> str:
    """For the methods section; empty if the study has no scenarios."""
    if not results.scenarios:
        return ""
    factors = results.scenario_factors
    which = f"All {len(results.scenarios):,} with at least one factor were listed"
    if top := results.scenario_search:
        which = (
            f"Up to {top} that describe the most {_accidents(results)} were found by counting, and "
            f"the {top} most probable under the network by exact search, with its other nodes "
            "summed out"
        )
    return (
        f"A scenario is one exact combination of {counted(len(factors), 'factor')} "
        f"({in_words(list(factors), ABSENT_NAMED)}). {which}. They were ranked by the number of "
        f"{_accidents(results)} that they describe. Counted shares have Wilson intervals, and the "
        "network's shares have percentile intervals over the resampled networks. Lift is the "
        "counted share over the product of the factors' own shares, present or absent. "
        f"{_index_note(results)}"
    ).strip()

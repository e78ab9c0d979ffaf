"""The scenarios: their map, the first few as cards, and their table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from handrail.analyses.factors.severity_wording import (
    accidents_ranked,
    severity_cells,
    severity_columns,
    severity_note,
)
from handrail.analyses.risk.wording import risk_cells, risk_columns, risk_note, risk_sentence
from handrail.analyses.scenarios.figures import BAND_COLUMNS, Column, scenario_map
from handrail.analyses.scenarios.findings import TABLE
from handrail.analyses.scenarios.lift import FALSE_DISCOVERY, MOST_TESTED, AdjustedLift
from handrail.analyses.scenarios.results import ScenarioResult, WithScenarios
from handrail.model.language import t
from handrail.model.wording import counted, in_words, node_label, percent, sentences
from handrail.report.cells import (
    NONE,
    cells_opening,
    count_cell,
    interval_text,
    rank_stability_note,
    ratio_text,
    share_cell,
    share_text,
)
from handrail.report.content import Block, Card, Cards, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.evidence import example_evidence
from handrail.report.selections import MODELLED, Selection, having, lacking
from handrail.stats.differences import FEWEST_REPORTS
from handrail.stats.scenarios import RARE_BELOW

CARDS, EXAMPLES_PER_CARD, ABSENT_NAMED = 5, 2, 11
ROWS_SHOWN, ROWS_LISTED = 12, 127
# A page holds this many rows of dots, over all bands.
MAP_ROWS = 28


def scenarios_section(results: WithScenarios) -> Section:
    return Section("scenarios", t("Scenarios"), list(_blocks(_with_labels(results))))


def _with_labels(results: WithScenarios) -> WithScenarios:
    """The scenarios with their factors as a reader should see them."""
    labels = {name: results.label(name) for name in results.scenario_factors}
    scenarios = (
        replace(one, factors=tuple(labels[name] for name in one.factors))
        for one in results.scenarios
    )
    return replace(results, scenario_factors=tuple(labels.values()), scenarios=tuple(scenarios))


def _exactly(results: WithScenarios, factors: Sequence[str]) -> Selection:
    return having(*factors) + lacking(*(x for x in results.scenario_factors if x not in factors))


def _blocks(results: WithScenarios) -> Iterator[Block]:
    seen = [scenario for scenario in results.scenarios if scenario.count]
    if not seen:
        return
    outside = [(t("With none of these factors"), _exactly(results, ()))]
    yield Paragraph(sentences(*_introduction(results, seen)), reports=outside)
    yield _map(results, seen)
    if recurring := [one for one in seen if one.count >= RARE_BELOW]:
        ranked, first = accidents_ranked(results), recurring[0]
        few = (first.outcome.share_of_outcomes if first.outcome else first).count < FEWEST_REPORTS
        yield Cards(
            t("The scenarios that describe the most {accidents}", accidents=ranked),
            sentences(
                t("With so few reports, the order may well be chance.") if few else "",
                t(
                    "Example reports are drawn at random. The marked words are why each factor "
                    "was coded."
                ),
            ),
            [_card(results, rank, one) for rank, one in enumerate(recurring[:CARDS], 1)],
        )
    listed = results.scenarios if results.scenario_search else seen
    index = [t("Scenario index")] if results.scenario_index_alpha else []
    notes = [
        t(
            "Each row has example reports, drawn at random. Counts and shares are crude. Adjusted "
            "lift is the count over what {chance} would explain; only one that is marked is a "
            "finding. It is given for the first {most} scenarios of several factors and at least "
            "{fewest} reports.",
            chance=results.scenario_allowed_for.in_words(t("chance")),
            most=MOST_TESTED,
            fewest=FEWEST_REPORTS,
        ),
        severity_note(results.severity),
        risk_note(results),
        _index_note(results),
        t("results.json has the rarer ones.") if listed[ROWS_LISTED:] else "",
    ]
    yield Table(
        t("The scenarios that the search found")
        if results.scenario_search
        else t("The scenarios that occur, with example reports"),
        sentences(*notes),
        [
            t("Scenario"),
            t("Reports"),
            t("Share of accidents"),
            t("By the network"),
            t("Adjusted lift"),
            *severity_columns(results.severity),
            *risk_columns(results),
            *index,
        ],
        [_row(results, rank, one) for rank, one in enumerate(listed[:ROWS_LISTED], 1)],
        shown=min(ROWS_SHOWN, len(recurring) or ROWS_SHOWN),
        anchor=TABLE,
    )


def _introduction(results: WithScenarios, seen: Sequence[ScenarioResult]) -> Iterator[str]:
    outside, factors = results.outside_scenarios, len(results.scenario_factors)
    yield t(
        "A scenario is one exact combination of {factors}: those it names are mentioned, "
        "and the others are not.",
        factors=counted(factors, "factor"),
    )
    if top := results.scenario_search:
        covered = percent(sum(one.count for one in seen) / outside.total)
        yield t(
            "They are too many to list, so a search took up to {top} that describe the most "
            "{accidents} and the {top} that the network finds most probable. That makes "
            "{scenarios}, with {covered} of the accidents.",
            top=top,
            accidents=accidents_ranked(results),
            scenarios=counted(len(results.scenarios), "scenario"),
            covered=covered,
        )
    else:
        yield t(
            "Of {possible:,} possible, {seen:,} occur.",
            possible=len(results.scenarios),
            seen=len(seen),
        )
    if any(one.count < RARE_BELOW for one in seen):
        yield t("Those of one or two reports are single cases, and come last.")
    yield t(
        "None of these factors is mentioned in {reports} ({share}); that is silence, and "
        "not a scenario.",
        reports=counted(outside.count, "accident report"),
        share=share_text(outside),
    )
    has_controls = results.outcome and not results.severity
    accidents = results.outcome.count if results.outcome and has_controls else results.reports.used
    if unknown := accidents - outside.total:
        yield t(
            "Left out, because one of the factors is unknown: {reports}.",
            reports=counted(unknown, "report"),
        )


def _map(results: WithScenarios, seen: Sequence[ScenarioResult]) -> Figure:
    factors, outside = results.scenario_factors, results.outside_scenarios
    room = max(1, MAP_ROWS // len(factors)) * BAND_COLUMNS - 1
    asked = results.method.settings["scenarios"]["unseen"]
    whole = asked and len(results.scenarios) <= room and not results.scenario_search
    drawn = results.scenarios if whole else seen[:room]
    rows = [name for name in factors if any(name in one.factors for one in drawn)]
    columns = [
        Column(
            one.factors,
            one.count,
            one.outcome.share_of_outcomes.count if one.outcome else 0,
            _exactly(results, one.factors),
        )
        for one in drawn
    ]
    silent = t(
        "No factor mentioned: {reports}. Coverage, not a scenario",
        reports=counted(outside.count, "report"),
    )
    legend = [
        t("Accidents"),
        *(
            [t("Of them {name}", name=node_label(results.severity.name))]
            if results.severity
            else []
        ),
    ]
    caption = t(
        "Each column is one combination, and its dots mark its factors. Scenarios are "
        "ranked by the {accidents} that they describe. The number over a bar counts all its "
        "accidents, and all bars have one scale.",
        accidents=accidents_ranked(results),
    )
    unseen = t("Those never seen follow, first the ones that the network finds most probable.")
    no_room = t("The combinations never seen are too many to draw.")
    rest = len(factors) - len(rows)
    undrawn = t(
        "Not drawn: {factors} that none of these scenarios has.",
        factors=counted(rest, "factor"),
    )
    title = t(
        "all {count} combinations of {factors}" if whole else "{scenarios} of {factors}",
        count=len(drawn) + 1,
        scenarios=counted(len(drawn), "leading scenario"),
        factors=counted(len(factors), "factor"),
    )
    return Figure(
        t("The scenario map: {title}", title=title),
        sentences(
            caption,
            unseen if len(seen) < len(drawn) else "",
            no_room if asked and not whole else "",
            undrawn if rest else "",
        ),
        scenario_map(rows, columns, silent, legend),
    )


def _card(results: WithScenarios, rank: int, scenario: ScenarioResult) -> Card:
    absent = [name for name in results.scenario_factors if name not in scenario.factors]
    named = (
        t("; ").join(absent)
        if len(absent) <= ABSENT_NAMED
        else t("the other {count} factors", count=len(absent))
    )
    return Card(
        t("Scenario {rank}", rank=rank)
        if scenario.factors[1:]
        else t("Scenario {rank}: one factor alone", rank=rank),
        scenario.factors,
        t("Not mentioned, or ruled out: {named}.", named=named) if absent else "",
        sentences(*_sentences(results, scenario)),
        example_evidence(scenario.examples)[:EXAMPLES_PER_CARD],
        [("", _exactly(results, scenario.factors))],
    )


def _sentences(results: WithScenarios, scenario: ScenarioResult) -> Iterator[str]:
    yield t(
        "It describes {count:,} of {accidents} ({share}, 95% interval {interval}).",
        count=scenario.count,
        accidents=counted(scenario.total, "accident"),
        share=share_text(scenario),
        interval=interval_text(scenario.interval),
    )
    if results.severity and scenario.outcome:
        share = scenario.outcome.share_of_outcomes
        yield t(
            "Of these, {count:,} was {name}: {of_all} of all {accidents}."
            if share.count == 1
            else "Of these, {count:,} were {name}: {of_all} of all {accidents}.",
            count=share.count,
            name=node_label(results.severity.name),
            of_all=share_text(share),
            accidents=accidents_ranked(results),
        )
    if lift := scenario.adjusted_lift:
        yield t(
            "It is {ratio} times as common as {chance} would explain."
            if lift.clear
            else "It is not clearly commoner than {chance} would explain.",
            ratio=ratio_text(lift.value),
            chance=results.scenario_allowed_for.in_words(t("chance")),
        )
    if scenario.risk:
        yield risk_sentence(scenario.risk)
    if scenario.index:
        yield t(
            "Its scenario index, a smoothed count, is {index}.", index=_index_text(scenario.index)
        )


def _index_text(index: float | None) -> str:
    return "" if index is None else f"{index:.4f}"


def _index_note(results: WithScenarios) -> str:
    if (alpha := results.scenario_index_alpha) is None:
        return ""
    return t(
        "The scenario index is (n + {alpha:g})/(n + {twice_alpha:g}) for a scenario "
        "seen in n accidents, and blank for one never seen. It is a smoothed count, "
        "and does not say how likely an accident is.",
        alpha=alpha,
        twice_alpha=2 * alpha,
    )


def _lift_cell(lift: AdjustedLift | None) -> Cell:
    if lift is None:
        return Cell(NONE)
    return Cell(ratio_text(lift.value), t("clear excess") if lift.clear else "")


def _row(results: WithScenarios, rank: int, scenario: ScenarioResult) -> Row:
    names = " + ".join(scenario.factors)
    label = names if scenario.factors[1:] else t("{names}, alone", names=names)
    rare, reports = scenario.count < RARE_BELOW, _exactly(results, scenario.factors)
    return Row(
        [
            Cell(f"{rank}. {label}", "" if rare else rank_stability_note(scenario.top_three)),
            *cells_opening(
                reports,
                count_cell(scenario.count),
                share_cell(scenario),
            ),
            Cell(percent(scenario.model_share), interval_text(scenario.model_interval)),
            _lift_cell(scenario.adjusted_lift),
            *severity_cells(results.severity, None if rare else scenario.outcome, reports),
            *risk_cells(results, scenario.risk),
            *([Cell(_index_text(scenario.index))] if results.scenario_index_alpha else []),
        ],
        evidence=example_evidence(scenario.examples),
        reports=reports + MODELLED if scenario.count else None,
    )


def scenario_methods(results: WithScenarios) -> str:
    """For the methods section; empty if the study has no scenarios."""
    if not results.scenarios:
        return ""
    factors = results.scenario_factors
    which = t("All {count:,} with at least one factor were listed", count=len(results.scenarios))
    if top := results.scenario_search:
        which = t(
            "Up to {top} that describe the most {accidents} were found by counting, and the "
            "{top} most probable under the network by exact search, with its other nodes "
            "summed out",
            top=top,
            accidents=accidents_ranked(results),
        )
    return sentences(
        t(
            "A scenario is one exact combination of {factors} ({names}). {which}. They "
            "were ranked by the number of {accidents} that they describe. Counted shares "
            "have Wilson intervals, and the network's shares have percentile intervals "
            "over the resampled networks.",
            factors=counted(len(factors), "factor"),
            names=in_words(list(factors), ABSENT_NAMED),
            which=which,
            accidents=accidents_ranked(results),
        ),
        t(
            "The first {most} scenarios of several factors and at least {fewest} reports were "
            "tested against {chance}. Each factor in turn was predicted by logistic regression in "
            "the reports with the rest of the scenario, and the lowest ratio of observed to "
            "predicted is the adjusted lift. It is clear if each such excess passes a one-sided "
            "test at {rate}, and each factor goes with the others by the test of a rule, at a "
            "false-discovery rate of {rate} over all combinations up to the longest one tested.",
            most=MOST_TESTED,
            fewest=FEWEST_REPORTS,
            chance=results.scenario_allowed_for.in_words(t("chance")),
            rate=f"{FALSE_DISCOVERY:.0%}",
        ),
        _index_note(results),
    )

"""Backward diagnosis and forward reasoning."""

from collections.abc import Iterator

from handrail.analyses.reasoning.figures import bars_figure
from handrail.analyses.reasoning.results import StateBars, WithReasoning
from handrail.analyses.risk.wording import gives_absolute_risk
from handrail.model.language import t
from handrail.model.wording import in_words, node_label, percent, quoted, sentences
from handrail.report.cells import estimate_cell, interval_text, share_cell, share_text
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.charts.shares import shift_dots
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import MODELLED, Selection, in_state
from handrail.stats.diagnosis import Diagnosis, Shift
from handrail.stats.forward import Forward
from handrail.study.variables import state_label

SHIFTS_DRAWN = 8


def diagnosis_section(results: WithReasoning) -> Section:
    blocks = [block for one in results.diagnosis if one.shifts for block in _blocks(results, one)]
    blocks += [_forward(results, one) for one in results.forward]
    blocks += [figure for one in results.state_bars for figure in _state_bars(results, one)]
    return Section("diagnosis", t("Reasoning backward and forward"), blocks)


def _name(results: WithReasoning, node: str, state: str) -> str:
    named = (row.name for row in results.factors if (row.factor, row.state) == (node, state))
    failed = state == results.network.node(node).bad_state == "no"
    return next(
        named,
        t("{node} (failed)", node=node)
        if failed
        else t("{node}: {state}", node=node_label(node), state=state_label(state)),
    )


def _blocks(results: WithReasoning, diagnosis: Diagnosis) -> Iterator[Block]:
    shifts = [(_name(results, shift.factor, shift.state), shift) for shift in diagnosis.shifts]
    never = {row.name for row in results.factors if not row.count}
    shifts = [(name, shift) for name, shift in shifts if name not in never] or shifts
    outcome, before = results.outcome, t("All accidents")
    if not (outcome and diagnosis.given == outcome.name):
        lead = t(
            "If an accident has “{finding}”",
            finding=_name(results, diagnosis.given, diagnosis.state),
        )
        after = t("Accidents with this finding")
    elif results.severity:
        lead, after = (
            t("If an accident was {name}", name=node_label(outcome.name)),
            t("{name} accidents", name=node_label(outcome.name)),
        )
    else:
        lead, after = t("If there was an accident"), t("Accidents")
        before = (
            t("All work")
            if results.design == "cohort" or gives_absolute_risk(results)
            else t("Controls")
        )
    if outcome and outcome.adjusted_for:
        before += t(
            " of the same {adjusted_for}", adjusted_for=in_words(list(outcome.adjusted_for))
        )
    after = after[0].upper() + after[1:]

    def with_finding(shift: Shift) -> Selection:
        given = in_state(diagnosis.given, diagnosis.state)
        return given + in_state(shift.factor, shift.state)

    others = {row.factor for row in results.factors if row.kind in ("setting", "event")}
    causes = [(name, shift) for name, shift in shifts if shift.factor not in others]
    yield Paragraph(_summary((causes or shifts)[0], shifts), lead=t("{lead},", lead=lead))
    moved = [(name, shift) for name, shift in shifts if shift.posterior != shift.baseline]
    if moved:
        moved.sort(key=lambda pair: -abs(pair[1].posterior - pair[1].baseline))
        drawn = sorted(moved[:SHIFTS_DRAWN], key=lambda pair: -pair[1].posterior)
        yield Figure(
            t("{lead}: the factors that shift most", lead=lead),
            t("Shares according to the network. Lines are 95% intervals."),
            rows_opening(
                shift_dots(drawn, before, after),
                (with_finding(shift) + MODELLED for _, shift in drawn),
            ),
        )
    yield Table(
        t("{lead}: every factor", lead=lead),
        t(
            "The last column is a check. Where it differs, the network has smoothed over "
            "a link that was too weak to keep."
        ),
        [
            t("Factor"),
            before,
            t("{after}, by the network", after=after),
            t("{after}, counted", after=after),
        ],
        [
            Row(
                [
                    Cell(name),
                    Cell(
                        percent(shift.baseline),
                        reports=in_state(shift.factor, shift.state) + MODELLED,
                    ),
                    Cell(percent(shift.posterior), interval_text(shift.posterior_interval)),
                    share_cell(shift.counted).opening(with_finding(shift)),
                ],
                reports=with_finding(shift) + MODELLED,
            )
            for name, shift in shifts
        ],
        shown=0,
    )


def _state_bars(results: WithReasoning, found: StateBars) -> Iterator[Figure]:
    if (spec := bars_figure(results, found)) is None:
        return
    outcome, severity = results.outcome, results.severity
    names = [
        node if outcome and (node, state) == (outcome.name, "yes") else _name(results, node, state)
        for node, state in found.given.items()
    ]
    of_work = bool(outcome) and not results.severity and gives_absolute_risk(results)
    controls = results.design == "case-control" and not of_work
    shown = {(bar.node, bar.state): percent(bar.before) for bar in found.bars}
    yield Figure(
        t("The network before and after the evidence {names}", names=quoted(names)),
        sentences(
            t(
                "Shares according to the network, which may differ a little from those counted. "
                "They say what goes with the evidence, and not what causes it."
            ),
            t(
                "As in the table of every factor, the shares before are for the same mix of "
                "{adjusted_for} as the evidence has, so they differ from the plain shares.",
                adjusted_for=in_words(list(found.adjusted_for)),
            )
            if found.adjusted_for
            else "",
            t(
                "“{name}” is {share} when counted; the network's table smooths rare combinations.",
                name=severity.name,
                share=share_text(severity),
            )
            if severity and shown.get((severity.name, "yes")) not in (None, share_text(severity))
            else "",
            t("The shares before are those of the controls.")
            if controls and outcome and outcome.name in found.given
            else "",
        ),
        spec,
    )


def _summary(first: tuple[str, Shift], shifts: list[tuple[str, Shift]]) -> str:
    name, likeliest = first
    text = t(
        "the likeliest factor to find is “{name}” ({posterior}).",
        name=name,
        posterior=percent(likeliest.posterior),
    )
    # The network's interval can exclude a negligible rise, so the counts must show it too.
    rising = [
        name
        for name, shift in shifts
        if shift.change_interval[0] > 0 and shift.counted.interval[0] > shift.baseline
    ]
    if rising:
        return sentences(text, t("It makes {rising} clearly more likely.", rising=quoted(rising)))
    return text


def _forward(results: WithReasoning, forward: Forward) -> Table:
    outcome = results.outcome
    of_work = bool(outcome) and not results.severity and gives_absolute_risk(results)
    whole = t("work") if of_work else t("accidents")
    given = tuple(pair for finding in forward.given.items() for pair in in_state(*finding))
    rows = []
    for one in forward.consequences:
        name = _name(results, one.node, one.state)
        if outcome and one.node == outcome.name:
            name = (
                t("Risk of an accident")
                if of_work
                else t("The accident is {name}", name=node_label(outcome.name))
            )
        reports = in_state(one.node, one.state) + MODELLED
        cells = [estimate_cell(one.before).opening(reports), estimate_cell(one.after)]
        rows.append(Row([Cell(name), *cells], reports=given + reports))
    return Table(
        t(
            "Forward from {names}",
            names=quoted([_name(results, *given) for given in forward.given.items()]),
        ),
        t(
            "Shares of {whole} according to the network, for what lies downstream. They "
            "say what goes with these factors, and not what removing them would change.",
            whole=whole,
        ),
        [t("What follows"), t("In all {whole}", whole=whole), t("In such {whole}", whole=whole)],
        rows,
        shown=8,
    )

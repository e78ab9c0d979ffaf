"""Follow a study's network through time, with its findings and its plans."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from handrail.analyses.time.results import Course, Repair, TimeResults, TransitionResults
from handrail.analyses.time.schedules import Calendar, Change, Changes, States, read_schedule
from handrail.analyses.time.settings import Time, TimeKeys
from handrail.analyses.time.transitions import read_transitions
from handrail.engine.timeline import timeline
from handrail.model.arrays import Floats
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.model.network import Network
from handrail.stats.ranking import top_chances
from handrail.stats.resilience import measure_dip
from handrail.stats.shares import Estimate, resampled_intervals
from handrail.stats.transitions import MOST_LEVELLED, RULES, join_tables
from handrail.study.names import OtherNames, find_name
from handrail.study.network.constraints import network_node
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import outcome_meaning
from handrail.study.roles.emptied import words_in
from handrail.study.run import Run, once_per_run
from handrail.study.settings import Study, beside_study

STAGE = "Following the curves"
FEWEST_SLICES, SLICES_AHEAD = 10, 6
MOST_RESAMPLES = 60
REPAIRS_LISTED = 8


@dataclass(frozen=True, eq=False)
class StudyTimeline:
    results: TimeResults
    dynamic: DynamicNetwork
    files: Sequence[Path]


@dataclass(frozen=True, eq=False)
class ResilienceCurves:
    """Curves of how likely some nodes are to hold, that is, to be out of their bad state."""

    network: Network
    nodes: Sequence[str]
    slices: int
    smooth: bool

    def curves(self, dynamic: DynamicNetwork, seen: States, done: States) -> Floats:
        """(nodes, slices). What a plan sets takes the place of what was found."""
        evidence = {
            number: {
                node: state for node, state in states.items() if node not in done.get(number, ())
            }
            for number, states in seen.items()
        }
        course = timeline(
            dynamic, self.slices, evidence, done, smooth=self.smooth, targets=self.nodes
        )
        nodes = map(self.network.node, self.nodes)
        return np.array(
            [1 - course.array(node.name)[:, node.state_index(node.bad_state)] for node in nodes]
        )

    def named(self, curves: Floats) -> dict[str, tuple[float, ...]]:
        return dict(zip(self.nodes, map(tuple, curves.tolist()), strict=True))


@dataclass(frozen=True, eq=False)
class TimePlan:
    calendar: Calendar
    transitions: TransitionResults
    findings: Changes
    plans: Mapping[str, Changes]
    resilience: ResilienceCurves


def _planned(run: Run[TimeKeys], time: Time, network: Network) -> TimePlan:
    study, roles = run.study, run.roles
    other_names, calendar = roles.other_names, Calendar(study, time)
    transitions = read_transitions(study, time.transitions, network.nodes, other_names)
    findings = read_schedule(
        study, ("time", "findings"), time.findings, calendar, network, other_names
    )
    plans = {
        name: read_schedule(study, ("time", "plans", name), plan, calendar, network, other_names)
        for name, plan in time.plans.items()
    }
    slices = _slice_count(time, [one.changes for one in (findings, *plans.values())])
    with study.source.at("time", "curves"):
        nodes = _curve_nodes(
            time.curves, roles, network, [one.child for one in transitions.carries]
        )
    resilience = ResilienceCurves(network, nodes, slices, time.smooth)
    return TimePlan(calendar, transitions, findings, plans, resilience)


@once_per_run
def check_time(run: Run[TimeKeys]) -> TimePlan | None:
    """Follow the network's outline through the findings and each plan."""
    if (time := run.study.content.time) is None:
        return None
    at = run.study.source.at
    try:
        plan = _planned(run, time, run.outline)
    except HandrailError as fault:
        # The network lacks a factor that is kept out of it, and the study does not.
        roles = run.roles
        for word in words_in(time.model_dump(mode="json")):
            if word in fault.cause and find_name(word, roles.factors, roles.other_names):
                with at(*fault.keys or ["time"]):
                    network_node(word, roles)
        raise
    resilience, seen = plan.resilience, plan.findings.held(plan.resilience.slices)
    with at("time", "transitions"):
        dynamic = join_tables(run.outline, plan.transitions.carries, time.rule)
        resilience.curves(dynamic, {}, {})
    with at("time", "findings"):
        resilience.curves(dynamic, seen, {})
    for name, one in plan.plans.items():
        with at("time", "plans", name):
            resilience.curves(dynamic, seen, one.held(resilience.slices))
    return plan


@once_per_run
def study_timeline(run: Run[TimeKeys]) -> StudyTimeline | None:
    study, roles, learned, progress = run.study, run.roles, run.learned, run.progress
    if (time := study.content.time) is None:
        return None
    progress(STAGE, 0, 1)
    planned = _planned(run, time, network := learned.network)
    transitions, findings, plans = planned.transitions, planned.findings, planned.plans
    resilience, calendar = planned.resilience, planned.calendar
    schedules, slices, nodes = [findings, *plans.values()], resilience.slices, resilience.nodes
    seen = findings.held(slices)
    done: dict[str | None, States] = {None: {}}
    done.update((name, plan.held(slices)) for name, plan in plans.items())

    with study.source.at("time"):
        carried = {end for one in transitions.carries for end in (one.parent, one.child)}
        rules = [rule for rule in RULES if rule != "level" or len(carried) <= MOST_LEVELLED]
        by_rule = {
            rule: join_tables(network, transitions.carries, rule)
            for rule in dict.fromkeys([*rules, time.rule])
        }
        dynamics = [by_rule[time.rule]]
        resampled = learned.resampled[:MOST_RESAMPLES]
        for number, drawn in enumerate(resampled):
            dynamics.append(join_tables(drawn, transitions.carries, time.rule))
            progress(STAGE, number, 2 * len(resampled))
        calm = np.array([resilience.curves(dynamic, {}, {}) for dynamic in dynamics])
        curves = {
            plan: np.array([resilience.curves(dynamic, seen, states) for dynamic in dynamics])
            for plan, states in done.items()
        }
        rule_curves = {rule: resilience.curves(one, seen, {}) for rule, one in by_rule.items()}
        start = max((change.slice for change in findings.changes), default=0) + 1
        repairs = _repairs(resilience, roles, dynamics, seen, start) if start < slices else ()

    result = TimeResults(
        slices=calendar.labels(slices),
        every=time.every,
        rule=time.rule,
        smoothed=time.smooth,
        is_index=outcome_meaning(study) != "risk",
        transitions=transitions,
        findings=findings.changes,
        plans={name: plan.changes for name, plan in plans.items()},
        notes=(*(note for one in schedules for note in one.notes), *_unmoved(dynamics[0])),
        undisturbed=resilience.named(calm[0]),
        by_rule={rule: resilience.named(rows) for rule, rows in rule_curves.items()},
        courses=tuple(
            _course(node, plan, drawn[:, row], curves[None][:, row], calm[:, row])
            for plan, drawn in curves.items()
            for row, node in enumerate(nodes)
        ),
        repairs_from=start if repairs else None,
        repairs=repairs,
        resamples=len(resampled),
    )
    files = [one.file for one in schedules if one.file]
    files += [beside_study(study, str(name)) for name in transitions.files]
    main = dynamics[0]
    return StudyTimeline(
        result, DynamicNetwork(main.first, main.transitions.values(), slices=slices), files
    )


def with_current_findings(
    study: Study,
    time: Time,
    network: Network,
    other_names: OtherNames,
    dynamic: DynamicNetwork,
    before: TimeResults,
) -> TimeResults:
    """A run's curves under the findings as they stand now, without what needs the resamples."""
    calendar = Calendar(study, time)
    findings = read_schedule(
        study, ("time", "findings"), time.findings, calendar, network, other_names
    )
    slices = _slice_count(time, [findings.changes, *before.plans.values()])
    labels = calendar.labels(slices)
    if set(findings.changes) == set(before.findings) and labels == before.slices:
        return before
    resilience = ResilienceCurves(network, list(before.undisturbed), slices, before.smoothed)
    with study.source.at("time", "findings"):
        calm, found = (resilience.curves(dynamic, seen, {}) for seen in ({}, findings.held(slices)))
    return replace(
        before,
        slices=labels,
        every=time.every,
        findings=findings.changes,
        notes=findings.notes,
        undisturbed=resilience.named(calm),
        by_rule={before.rule: resilience.named(found)},
        courses=(),
        repairs_from=None,
        repairs=(),
        resamples=0,
    )


def _slice_count(time: Time, schedules: Sequence[Sequence[Change]]) -> int:
    last = max((change.slice for changes in schedules for change in changes), default=0)
    return time.slices or max(FEWEST_SLICES, last + 1 + SLICES_AHEAD)


def _unmoved(dynamic: DynamicNetwork) -> list[str]:
    return [
        t(
            "“{name}” follows from its parents for certain, so nothing carries over into it.",
            name=name,
        )
        for name, one in dynamic.transitions.items()
        if one.parents and np.isin(np.asarray(one.table), (0, 1)).all()
    ]


def _curve_nodes(
    asked: Sequence[str], roles: Roles, network: Network, carried: Sequence[str]
) -> list[str]:
    nodes = [roles.require(name, network.nodes) for name in asked]
    if not nodes and roles.hierarchy:
        nodes = [roles.hierarchy.top, *roles.hierarchy.middles]
    effects_first = [*(one.name for one in roles.outcomes), *reversed(network.dag.order)]
    nodes = nodes or [name for name in effects_first if name in carried]
    for name in nodes:
        if network.node(name).bad_state is None:
            raise HandrailError(
                msg("{name!r} has no bad state, so it has no curve.", name=name),
                "Choose a yes/no node.",
            )
    return list(dict.fromkeys(nodes))


def _estimate(draws: Sequence[float] | Floats) -> Estimate:
    """From the main network's value, followed by those of the resampled ones."""
    return Estimate(float(draws[0]), resampled_intervals(np.array(draws[1:])[:, None])[0])


def _course(node: str, plan: str | None, curves: Floats, idle: Floats, calm: Floats) -> Course:
    dips = list(map(measure_dip, curves, calm))
    return Course(
        node=node,
        plan=plan,
        curve=tuple(curves[0].tolist()),
        intervals=tuple(resampled_intervals(curves[1:])),
        dip=_estimate([dip.depth for dip in dips]),
        lowest_slice=dips[0].lowest_slice,
        recovery_time=dips[0].recovery_time,
        area=_estimate([dip.area for dip in dips]),
        gain=None if plan is None else _estimate((curves - idle).mean(axis=1)),
    )


def _repairs(
    resilience: ResilienceCurves,
    roles: Roles,
    dynamics: Sequence[DynamicNetwork],
    seen: States,
    start: int,
) -> tuple[Repair, ...]:
    """The factors whose mending, from `start` on, would lift the main curve most."""
    main = replace(resilience, nodes=resilience.nodes[:1], smooth=False)
    idle = [main.curves(dynamic, seen, {})[0, start:] for dynamic in dynamics]
    good = {
        one.name: next(state for state in one.states if state != one.bad_state)
        for one in roles.predictors
        if one.bad_state and one.kind != "event" and one.name not in resilience.nodes
    }

    def gain(name: str, which: int) -> float:
        mended = {number: {name: good[name]} for number in range(start, main.slices)}
        return float((main.curves(dynamics[which], seen, mended)[0, start:] - idle[which]).mean())

    gains = {}
    for name in good:
        with suppress(HandrailError):  # A finding on a gate can rule out mending its input.
            gains[name] = gain(name, 0)
    best = sorted((name for name in gains if gains[name] > 1e-6), key=lambda name: -gains[name])
    best = best[:REPAIRS_LISTED]
    draws = np.array([[gain(name, which) for name in best] for which in range(len(dynamics))])
    return tuple(
        Repair(
            name, seen.get(start, {}).get(name, good[name]) != good[name], _estimate(drawn), chance
        )
        for name, drawn, chance in zip(best, draws.T, top_chances(draws[1:]), strict=True)
    )

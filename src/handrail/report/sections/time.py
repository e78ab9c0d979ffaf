"""Resilience over time: curves, plans, and what to mend first."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from handrail.analysis.shares import Estimate
from handrail.model.wording import counted, in_words, percent
from handrail.report.cells import NONE
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.sections.transitions import transition_blocks
from handrail.report.time_charts import PLAN_COLOURS, plan_curves, resilience_curves
from handrail.study.results import Results
from handrail.study.results.time import Course, TimeFindings
from handrail.study.schedules import Change

NO_PLAN = "Do nothing"
MOST_EVENTS = 20


def time_section(results: Results) -> Section:
    return Section("time", "Over time", list(_blocks(results.time)) if results.time else [])


def _points(change: float) -> str:
    return f"{100 * change:.1f}".replace("-0.0", "0.0").replace("-", "−")


def _points_cell(change: Estimate | None) -> Cell:
    return (
        Cell(_points(change.value), " to ".join(map(_points, change.interval)))
        if change
        else Cell(NONE)
    )


def _when(time: TimeFindings, number: int) -> str:
    label = time.slices[number]
    return f"{time.every} {label}" if label == str(number) else label


def _described(changes: Iterable[Change]) -> str:
    states: dict[str, list[str]] = {}
    for change in changes:
        states.setdefault(change.state or "cleared", []).append(change.node or "everything")
    return "; ".join(f"{state}: {in_words(nodes, most=12)}" for state, nodes in states.items())


def _by_slice(changes: Iterable[Change]) -> dict[int, str]:
    ordered = sorted(changes, key=lambda change: change.slice)
    return {number: _described(group) for number, group in groupby(ordered, lambda one: one.slice)}


def _quantity(time: TimeFindings) -> str:
    return "Index of holding" if time.is_index else "Chance of holding"


def _blocks(time: TimeFindings) -> Iterator[Block]:
    text = "Each curve shows how well a node holds, given the findings"
    text += " of all slices." if time.smoothed else " up to then; after the last, it is a forecast."
    if time.is_index:
        text += (
            " Its level was learned from accident reports, so it is an index for comparing times "
            "and plans, and not the chance that a site holds."
        )
    yield Paragraph(" ".join([text, *time.notes]))
    events = _by_slice(time.findings)
    marks = {number: str(mark) for mark, number in enumerate(events, 1)}
    yield Figure(
        "The curves, with the findings marked",
        f"The blue line follows the {time.rule} rule, and the dashed line is the same with no "
        "findings. The band spans the three rules for joining the experts' tables with the "
        "network's: where it is wide, the choice of rule matters.",
        resilience_curves(time, marks if len(marks) <= MOST_EVENTS else {}, _quantity(time)),
    )
    if events:
        yield Table(
            "The findings",
            "A finding holds until another replaces it, or it is cleared.",
            ["Finding", "From"],
            [
                Row([Cell(f"{marks[at]}. {what}"), Cell(_when(time, at))])
                for at, what in events.items()
            ],
            shown=8,
        )
        yield Table(
            "Dip and recovery",
            "The dip is the largest shortfall from the dashed line. Recovery is the time from then "
            "until a tenth of it is left. Area is that under the curve, over that under the dashed "
            "line. Small figures are 95% intervals.",
            ["Node", "At the start", "Dip, points", "Lowest in", "Recovery", "Area"],
            [
                Row([Cell(one.node), Cell(percent(one.curve[0], 1)), *_measures(time, one)])
                for one in time.courses
                if one.plan is None
            ],
        )
    yield from _plans(time)
    yield from _repairs(time)
    yield from transition_blocks(time.transitions)


def _recovery(time: TimeFindings, course: Course) -> str:
    if course.recovery_time is not None:
        return counted(course.recovery_time, time.every)
    return NONE if course.lowest_slice is None else "not by the end"


def _measures(time: TimeFindings, course: Course) -> list[Cell]:
    return [
        _points_cell(course.dip),
        Cell(NONE if course.lowest_slice is None else _when(time, course.lowest_slice)),
        Cell(_recovery(time, course)),
        Cell(f"{course.area.value:.3f}", "{:.3f}–{:.3f}".format(*course.area.interval)),
    ]


def _main_courses(time: TimeFindings) -> dict[str, Course]:
    main = time.courses[0].node
    return {one.plan or NO_PLAN: one for one in time.courses if one.node == main}


def _plans(time: TimeFindings) -> Iterator[Block]:
    if not time.plans:
        return
    courses = _main_courses(time)
    rest = " The table has the other plans." if len(time.plans) > len(PLAN_COLOURS) else ""
    yield Figure(
        f"“{time.courses[0].node}” under each plan",
        f"A plan sets states from a slice on. Its effect rests on the arcs being causal.{rest}",
        plan_curves(time, courses, _quantity(time)),
    )
    rows = []
    for name, course in courses.items():
        steps = _by_slice(time.plans.get(course.plan or "", ()))
        aside = ". ".join(f"From {_when(time, at)}, {what}" for at, what in steps.items())
        rows.append(Row([Cell(name, aside), _points_cell(course.gain), *_measures(time, course)]))
    yield Table(
        "The plans compared",
        "The gain is the mean rise over all slices, against doing nothing.",
        ["Plan", "Gain, points", "Dip, points", "Lowest in", "Recovery", "Area"],
        rows,
    )


def _repairs(time: TimeFindings) -> Iterator[Block]:
    if time.repairs_from is not None:
        yield Table(
            "What to mend first",
            f"How much “{time.courses[0].node}” would rise, on average from "
            f"{_when(time, time.repairs_from)} on, if this one thing were made to hold.",
            ["Factor", "Gain, points"],
            [
                Row(
                    [Cell(one.node, "found failing" if one.failing else ""), _points_cell(one.gain)]
                )
                for one in time.repairs
            ],
        )


def time_findings(results: Results) -> list[Paragraph]:
    if (time := results.time) is None:
        return []
    main, *others = (one for one in time.courses if one.plan is None)
    index = " These levels are an index, not a chance." if time.is_index else ""
    start, end = (percent(main.curve[at]) for at in (0, -1))
    points = [
        Paragraph(f"It starts at {start} and ends at {end}.{index}", f"“{main.node}” does not dip.")
    ]
    if (lowest := main.lowest_slice) is not None:
        text = (
            f"It goes from {start} to {percent(main.curve[lowest])} in {_when(time, lowest)}, and "
        )
        text += f"recovers in {_recovery(time, main)}." if main.recovery_time else f"ends at {end}."
        if (worst := max(others, key=lambda one: one.dip.value, default=None)) and worst.dip.value:
            fall = _points(worst.dip.value)
            text += f" Of the others, “{worst.node}” falls furthest, by {fall} points."
        points = [
            Paragraph(text + index, f"“{main.node}” dips by {_points(main.dip.value)} points.")
        ]
    gains = {name: one.gain for name, one in _main_courses(time).items() if one.gain}
    if gains:
        best = max(gains, key=lambda name: gains[name].value)
        cell = _points_cell(gains[best])
        points.append(
            Paragraph(
                f"Against doing nothing, it changes “{main.node}” by {cell.text} points on average "
                f"(95% interval {cell.aside}).",
                f"The best plan is “{best}”." if gains[best].value > 0 else "No plan helps.",
            )
        )
    if time.repairs:
        first = time.repairs[0]
        cell = _points_cell(first.gain)
        close = time.repairs[1:] and time.repairs[1].gain.interval[1] > first.gain.value
        points.append(
            Paragraph(
                f"Making it hold would lift “{main.node}” by {cell.text} points ({cell.aside})."
                + (f" “{time.repairs[1].node}” could do as much." if close else ""),
                f"Mend “{first.node}” first.",
            )
        )
    return points


def time_methods(results: Results) -> str:
    if (time := results.time) is None:
        return ""
    return (
        f"The network was repeated over {counted(len(time.slices), time.every)}, and the tables "
        f"across slices joined with its own by the {time.rule} rule. Curves are exact and "
        f"{'smoothed' if time.smoothed else 'filtered'}; findings are evidence, and plans are "
        f"interventions. Their intervals come from {time.resamples} resampled networks, with the "
        "tables across slices held as given."
    )

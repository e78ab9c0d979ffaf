"""Resilience over time: curves, plans, and what to mend first."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from handrail.analyses.time.figures import PLAN_COLOURS, plan_curves, resilience_curves
from handrail.analyses.time.results import Course, TimeResults, WithTime
from handrail.analyses.time.schedules import Change
from handrail.analyses.time.transitions_section import transition_blocks
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, percent, sentences
from handrail.report.cells import NONE, chance_text, number_cell, span_text
from handrail.report.content import (
    Block,
    Cell,
    Figure,
    Headline,
    Paragraph,
    Question,
    Row,
    Section,
    Table,
)
from handrail.stats.shares import Estimate
from handrail.study.variables import state_label

NO_PLAN = "Do nothing"
MOST_EVENTS = 20


def time_section(results: WithTime) -> Section:
    time = results.time
    blocks = [*curve_blocks(time), *course_blocks(time)] if time else []
    return Section("time", t("Over time"), blocks)


def _points(change: float) -> str:
    return f"{100 * change:.1f}".replace("-0.0", "0.0").replace("-", "−")


def _points_cell(change: Estimate | None) -> Cell:
    return (
        Cell(_points(change.value), span_text(*map(_points, change.interval)))
        if change
        else Cell(NONE)
    )


def slice_name(time: TimeResults, number: int) -> str:
    return period_name(time.slices[number], number, time.every)


def period_name(label: str, number: int, every: str) -> str:
    return t("{unit} {number}", unit=t(every), number=label) if label == str(number) else label


def _described(changes: Iterable[Change]) -> str:
    states: dict[str, list[str]] = {}
    for change in changes:
        states.setdefault(state_label(change.state or "cleared"), []).append(
            change.node or t("everything")
        )
    return t("; ").join(
        t("{state}: {nodes}", state=state, nodes=in_words(nodes, most=12))
        for state, nodes in states.items()
    )


def _by_slice(changes: Iterable[Change]) -> dict[int, str]:
    ordered = sorted(changes, key=lambda change: change.slice)
    return {number: _described(group) for number, group in groupby(ordered, lambda one: one.slice)}


def _quantity(time: TimeResults) -> str:
    return t("Index of holding") if time.is_index else t("Chance of holding")


def curve_blocks(time: TimeResults) -> Iterator[Block]:
    """What the curves mean, and their figure. Neither needs the resamples."""
    text = t(
        "Each curve shows how well a node holds, given the findings of all slices."
        if time.smoothed
        else "Each curve shows how well a node holds, given the findings up to then; "
        "after the last, it is a forecast."
    )
    index = t(
        "Its level was learned from accident reports, so it is an index for comparing "
        "times and plans, and not the chance that a site holds."
    )
    yield Paragraph(sentences(text, index if time.is_index else None, *map(retold, time.notes)))
    marks = _marks(time)
    yield Figure(
        t("The curves, with the findings marked"),
        t(
            "The blue line follows the {rule} rule, and the dashed line is the same with "
            "no findings. The band spans the three rules for joining the experts' tables "
            "with the network's: where it is wide, the choice of rule matters."
            if len(time.by_rule) > 1
            else "The blue line follows the {rule} rule, and the dashed line is the same with "
            "no findings.",
            rule=t(time.rule),
        ),
        resilience_curves(time, marks if len(marks) <= MOST_EVENTS else {}, _quantity(time)),
    )


def _marks(time: TimeResults) -> dict[int, str]:
    return {number: str(mark) for mark, number in enumerate(_by_slice(time.findings), 1)}


def curve_table(time: TimeResults) -> Table:
    curves = time.by_rule[time.rule]
    rows = [
        Row([Cell(slice_name(time, at)), *(Cell(percent(value, 1)) for value in values)])
        for at, values in enumerate(zip(*curves.values(), strict=True))
    ]
    return Table(t("The curves in numbers"), _quantity(time), [t("Time"), *curves], rows, 24)


def course_blocks(time: TimeResults) -> Iterator[Block]:
    """The dips, plans and repairs, which need the resamples."""
    events, marks = _by_slice(time.findings), _marks(time)
    if events:
        yield Table(
            t("The findings"),
            t("A finding holds until another replaces it, or it is cleared."),
            [t("Finding"), t("From")],
            [
                Row([Cell(f"{marks[at]}. {what}"), Cell(slice_name(time, at))])
                for at, what in events.items()
            ],
            shown=8,
        )
        yield Table(
            t("Dip and recovery"),
            t(
                "The dip is the largest shortfall from the dashed line. Recovery is the time "
                "from then until a tenth of it is left. Area is that under the curve, over "
                "that under the dashed line. Small figures are 95% intervals."
            ),
            [
                t("Node"),
                t("At the start"),
                t("Dip, points"),
                t("Lowest in"),
                t("Recovery"),
                t("Area"),
            ],
            [
                Row([Cell(one.node), Cell(percent(one.curve[0], 1)), *_dip_cells(time, one)])
                for one in time.courses
                if one.plan is None
            ],
        )
    yield from _plans(time)
    yield from _repairs(time)
    yield from transition_blocks(time.transitions)


def _recovery(time: TimeResults, course: Course) -> str:
    if course.recovery_time is not None:
        return counted(course.recovery_time, time.every)
    return NONE if course.lowest_slice is None else t("not by the end")


def _dip_cells(time: TimeResults, course: Course) -> list[Cell]:
    return [
        _points_cell(course.dip),
        Cell(NONE if course.lowest_slice is None else slice_name(time, course.lowest_slice)),
        Cell(_recovery(time, course)),
        number_cell(course.area.value, 3, "{:.3f}–{:.3f}".format(*course.area.interval)),
    ]


def _main_courses(time: TimeResults) -> dict[str, Course]:
    main = time.courses[0].node
    return {one.plan or t(NO_PLAN): one for one in time.courses if one.node == main}


def _plans(time: TimeResults) -> Iterator[Block]:
    if not time.plans:
        return
    courses = _main_courses(time)
    rest = t("The table has the other plans.") if len(time.plans) > len(PLAN_COLOURS) else ""
    yield Figure(
        t("“{node}” under each plan", node=time.courses[0].node),
        sentences(
            t("A plan sets states from a slice on. Its effect rests on the arcs being causal."),
            rest,
        ),
        plan_curves(time, courses, _quantity(time)),
    )
    rows = []
    for name, course in courses.items():
        steps = _by_slice(time.plans.get(course.plan or "", ()))
        aside = t(". ").join(
            t("From {time}, {what}", time=slice_name(time, at), what=what)
            for at, what in steps.items()
        )
        rows.append(Row([Cell(name, aside), _points_cell(course.gain), *_dip_cells(time, course)]))
    yield Table(
        t("The plans compared"),
        t("The gain is the mean rise over all slices, against doing nothing."),
        [t("Plan"), t("Gain, points"), t("Dip, points"), t("Lowest in"), t("Recovery"), t("Area")],
        rows,
    )


def _repairs(time: TimeResults) -> Iterator[Block]:
    if time.repairs_from is not None:
        yield Table(
            t("What to mend first"),
            t(
                "How much “{node}” would rise, on average from {time} on, if this one thing "
                "were made to hold.",
                node=time.courses[0].node,
                time=slice_name(time, time.repairs_from),
            ),
            [t("Factor"), t("Gain, points"), t("In the top three")],
            [
                Row(
                    [
                        Cell(one.node, t("found failing") if one.failing else ""),
                        _points_cell(one.gain),
                        Cell(chance_text(one.top_three)),
                    ]
                )
                for one in time.repairs
            ],
        )


def time_headlines(results: WithTime) -> list[Headline]:
    if (time := results.time) is None:
        return []
    points = [(Question.CHANGING, _dip_point(time))]
    points += [(Question.FIRST, one) for one in (*_plan_point(time), *_repair_point(time))]
    return [
        Headline(question=question, lead=one.lead, text=one.text, size=1, table="time")
        for question, one in points
    ]


def _dip_point(time: TimeResults) -> Paragraph:
    main, *others = (one for one in time.courses if one.plan is None)
    index = t("These levels are an index, not a chance.") if time.is_index else ""
    start, end = (percent(main.curve[at]) for at in (0, -1))
    if (lowest := main.lowest_slice) is None:
        text = t("It starts at {start} and ends at {end}.", start=start, end=end)
        return Paragraph(sentences(text, index), t("“{node}” does not dip.", node=main.node))
    text = t(
        "It goes from {start} to {low} in {when}, and recovers in {time}."
        if main.recovery_time
        else "It goes from {start} to {low} in {when}, and ends at {end}.",
        start=start,
        low=percent(main.curve[lowest]),
        when=slice_name(time, lowest),
        time=_recovery(time, main),
        end=end,
    )
    furthest = ""
    if (worst := max(others, key=lambda one: one.dip.value, default=None)) and worst.dip.value:
        furthest = t(
            "Of the others, “{node}” falls furthest, by {fall} points.",
            node=worst.node,
            fall=_points(worst.dip.value),
        )
    lead = t("“{node}” dips by {value} points.", node=main.node, value=_points(main.dip.value))
    return Paragraph(sentences(text, furthest, index), lead)


def _plan_point(time: TimeResults) -> Iterator[Paragraph]:
    if not (gains := {name: one.gain for name, one in _main_courses(time).items() if one.gain}):
        return
    best = max(gains, key=lambda name: gains[name].value)
    cell = _points_cell(gains[best])
    text = t(
        "Against doing nothing, it changes “{node}” by {gain} points on average (95% interval "
        "{interval}).",
        node=time.courses[0].node,
        gain=cell.text,
        interval=cell.aside,
    )
    helps = gains[best].value > 0
    yield Paragraph(
        text, t("The best plan is “{best}”.", best=best) if helps else t("No plan helps.")
    )


def _repair_point(time: TimeResults) -> Iterator[Paragraph]:
    if not time.repairs:
        return
    first, *others = time.repairs
    cell = _points_cell(first.gain)
    text = t(
        "Making it hold would lift “{node}” by {gain} points ({interval}).",
        node=time.courses[0].node,
        gain=cell.text,
        interval=cell.aside,
    )
    if others and others[0].gain.interval[1] > first.gain.value:
        text = sentences(text, t("“{node}” could do as much.", node=others[0].node))
    yield Paragraph(text, t("Mend “{node}” first.", node=first.node))


def time_methods(results: WithTime) -> str:
    if (time := results.time) is None:
        return ""
    return t(
        "The network was repeated over {slices}, and the tables across slices joined with its "
        "own by the {rule} rule. Curves are exact and {kind}; findings are evidence, and plans "
        "are interventions. Their intervals come from {resamples} resampled networks, with the "
        "tables across slices held as given.",
        slices=counted(len(time.slices), time.every),
        rule=t(time.rule),
        kind=t("smoothed") if time.smoothed else t("filtered"),
        resamples=time.resamples,
    )

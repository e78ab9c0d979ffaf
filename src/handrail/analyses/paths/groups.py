"""The accidents on each path, in each part of the flow diagram, and silent on each barrier."""

from collections.abc import Iterator

from handrail.analyses.groups import Members, members
from handrail.analyses.levels.groups import at_level
from handrail.analyses.paths.choosing import chosen_paths
from handrail.analyses.paths.flow import flow_columns
from handrail.analyses.paths.marks import study_marks
from handrail.analyses.paths.results import WithPaths
from handrail.analyses.paths.settings import PathKeys
from handrail.analyses.paths.stage import study_barriers
from handrail.report.selections import Group, Selection, having, lacking, not_knowing
from handrail.study.run import Run

OFF_PATHS = Group("On none of these paths")


def on_path(name: str) -> Group:
    return Group("On the path “{name}”", name)


def drawn_under(column: str, name: str | None) -> Group:
    """`column` is Setting, Cause or Event. None is another, or one that is not stated."""
    words = "{term} in the flow diagram: “{name}”" if name else "{term} in the flow diagram: other"
    return Group(words, name or "", term=column)


def drawn_without_cause() -> Group:
    return Group("{term} in the flow diagram: none found", term="Cause")


def silent_on(factor: str) -> Group:
    return Group("Neither shows nor rules out “{name}”", factor)


def with_cause(name: str, *, direct: bool) -> Selection:
    """Where reports say which causes were direct, only those count on a path."""
    return at_level(name, "direct").reports if direct else having(name)


def ending(outcome: str, severe: bool | None) -> Selection:
    return not_knowing(outcome) if severe is None else (having if severe else lacking)(outcome)


def path_groups(run: Run[PathKeys], results: WithPaths) -> Iterator[Members]:
    if results.paths is None:
        return
    marks, paths = study_marks(run), chosen_paths(run)
    dividers = [mark.variable for one in paths for mark in (one.event, one.part) if mark]
    off = marks.accidents.copy()
    for one in paths:
        own = [mark.variable for mark in (one.event, one.part) if mark]
        # An accident that fits several paths is on the commonest, so the others decide too.
        yield members(
            on_path(one.name), one.members, dividers if results.paths.overlapping else own
        )
        off &= ~one.members
    yield members(OFF_PATHS, off, dividers)
    _, settings, causes, has_cause, events, _ = flow_columns(marks, paths, None)
    for column, names, drawn in (
        ("Setting", settings, [one for group in marks.settings for one in group]),
        ("Cause", causes, marks.causes),
        ("Event", events, marks.events),
    ):
        among = marks.accidents & (has_cause if column == "Cause" else True)
        for name in set(names):
            about = [one.variable for one in drawn if name in (None, one.name)]
            yield members(drawn_under(column, name), among & (names == name), about)
    no_cause = marks.accidents & ~has_cause
    yield members(drawn_without_cause(), no_cause, [one.variable for one in marks.causes])
    for cause in study_barriers(run):
        yield members(silent_on(cause.name), ~(cause.found | cause.ruled_out), [cause])

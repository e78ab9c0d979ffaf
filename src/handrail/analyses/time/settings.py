"""The `time` section: slices, findings and plans."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, FiniteFloat

from handrail.formats.setting_marks import Arc, File, Mark, Node, OwnColumn, State
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.study.settings import NetworkKeys

Weight = Annotated[FiniteFloat, Field(ge=0)]


def _by_arc(given: Any) -> Any:
    arcs = [given] if isinstance(given, str) else given
    if isinstance(arcs, list) and all(isinstance(arc, str) for arc in arcs):
        return dict.fromkeys(arcs, ())
    return {arc: pair or () for arc, pair in arcs.items()} if isinstance(arcs, dict) else arcs


class Transitions(YamlSection):
    arcs: Annotated[dict[Arc, Annotated[OneOrMore[str], Mark.SERIES]], BeforeValidator(_by_arc)] = (
        Field(min_length=1)
    )
    """Arcs across slices. Each with two chances or terms, after yes and after no, such as 0.8, 0.3.
    Or leave those to experts."""
    answers: File | None = None
    """Experts' answers. A folder of filled forms, or a survey export."""
    weights: dict[str, Weight] = Field(default_factory=dict)
    """Weights of experts. By name. If empty, all count alike."""
    name_column: OwnColumn | None = None
    """Column of names. The survey's column with the experts' names."""
    scale: dict[str, OneOrMore[FiniteFloat]] = Field(default_factory=dict)
    """Terms of your own. Each with the three or four corners of its fuzzy number."""
    arc_weights: dict[Arc, Weight] = Field(default_factory=dict)
    """Weights of arcs. For the weighted mean, in which the network's own table weighs 1."""


CLEARED = "cleared"
EVERYTHING = "all"
MAX_STUDY_SLICES = 1_000


def _schedule(given: Any) -> Any:
    if isinstance(given, str):
        return {"file": given}
    if not isinstance(given, dict):
        return given
    whole = {
        when: {EVERYTHING: what} if isinstance(what, str) else what for when, what in given.items()
    }
    return {"entries": whole}


class Schedule(YamlSection):
    """States by slice: written in the study file, or the name of a table."""

    file: File | None = None
    """Table of states. A file, in place of states that are set here."""
    entries: dict[str, dict[Node, State]] = Field(default_factory=dict)
    """States by time. For a slice's number or a date, the nodes and their states.

    all: Everything
    cleared: Cleared
    """


Scheduled = Annotated[Schedule, BeforeValidator(_schedule)]


class Time(YamlSection):
    slices: int | None = Field(default=None, ge=2, le=MAX_STUDY_SLICES)
    """Number of slices. They count from 0. If empty: six past the last entry, and at least ten."""
    start: str | None = None
    """First date. The date of slice 0, such as 2026-01-01."""
    every: Literal["day", "week", "month", "quarter", "year"] = "month"
    """Length of a slice. The step from one to the next.

    day: Day
    week: Week
    month: Month
    quarter: Quarter
    year: Year
    """
    transitions: Transitions
    """Transitions. How each slice depends on the one before."""
    rule: Literal["level", "log-odds", "linear"] = "level"
    """Rule for joining tables. How transitions are joined with the network's own tables.

    level: Log-odds, level without findings
    log-odds: Log-odds
    linear: Weighted mean
    """
    findings: Scheduled = Schedule()
    """Findings of inspections. Each holds until another replaces it or it is cleared."""
    plans: dict[str, Scheduled] = Field(default_factory=dict)
    """Plans. For each, the states that it sets from a slice on."""
    curves: OneOrMore[Node] = ()
    """Curves to draw. The main one first. If empty: the hierarchy's nodes."""
    smooth: bool = False
    """Revise earlier slices. Later findings then also change the past."""


class TimeKeys(NetworkKeys):
    time: Time | None = None
    """Timeline. Follows the network through time, with findings and plans."""

"""The `time` section: slices, findings and plans."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, FiniteFloat

from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.study.settings import NetworkKeys

Weight = Annotated[FiniteFloat, Field(ge=0)]


def _by_arc(given: Any) -> Any:
    arcs = [given] if isinstance(given, str) else given
    if isinstance(arcs, list) and all(isinstance(arc, str) for arc in arcs):
        return dict.fromkeys(arcs, ())
    return {arc: pair or () for arc, pair in arcs.items()} if isinstance(arcs, dict) else arcs


class Transitions(YamlSection):
    arcs: Annotated[dict[str, OneOrMore[str]], BeforeValidator(_by_arc)] = Field(min_length=1)
    """Each as `earlier -> later`, with two numbers or terms unless `answers` gives them."""
    answers: str | None = None
    """A folder of filled forms, or a survey export."""
    weights: dict[str, Weight] = Field(default_factory=dict)
    """Each expert's weight, by name. Without it they count alike."""
    name_column: str | None = None
    """The column of a survey export that holds the experts' names."""
    scale: dict[str, OneOrMore[FiniteFloat]] = Field(default_factory=dict)
    """Terms of your own, each with its three or four corners."""
    arc_weights: dict[str, Weight] = Field(default_factory=dict)
    """For the linear rule, where the network's own table has the weight 1."""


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

    file: str | None = None
    entries: dict[str, dict[str, str]] = Field(default_factory=dict)


Scheduled = Annotated[Schedule, BeforeValidator(_schedule)]


class Time(YamlSection):
    slices: int | None = Field(default=None, ge=2, le=MAX_STUDY_SLICES)
    """How many, numbered from 0. Without it, six past the last entry, and at least ten."""
    start: str | None = None
    """The date of slice 0."""
    every: Literal["day", "week", "month", "quarter", "year"] = "month"
    """The length of a slice."""
    transitions: Transitions
    """How each slice depends on the one before."""
    rule: Literal["level", "log-odds", "linear"] = "level"
    """How those tables are joined with the network's own."""
    findings: Scheduled = Schedule()
    """What inspections found. A finding holds until another replaces it or it is cleared."""
    plans: dict[str, Scheduled] = Field(default_factory=dict)
    """For each plan, the states that it sets from a slice on."""
    curves: OneOrMore[str] = ()
    """The nodes to draw, the main one first. Without it, the hierarchy's."""
    smooth: bool = False
    """Whether later findings also revise earlier slices."""


class TimeKeys(NetworkKeys):
    time: Time | None = None
    """Slices, findings and plans."""

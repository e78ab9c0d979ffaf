"""The `transitions` section of `time`."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, FiniteFloat

from handrail.formats.yaml_files import OneOrMore, YamlSection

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

"""The `measures` section: what can be bought, and for how much."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from handrail.analyses.sensitivity.settings import SensitivityKeys
from handrail.analyses.time.settings import TimeKeys
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.model.errors import HandrailError

Objective = Literal["risk", "relative-risk", "top-event", "curve", "accidents", "outcomes"]


def _fraction(given: Any) -> Any:
    if isinstance(given, str) and given.strip().endswith(("%", "％")):
        return float(given.strip()[:-1]) / 100
    return given


Effect = OneOrMore[Annotated[FiniteFloat, BeforeValidator(_fraction)]]


class MeasureOption(YamlSection):
    cost: FiniteFloat = Field(ge=0)
    """In the unit of the budget."""
    removes: dict[str, Effect]
    """For each factor, the share of it that goes: a value, or [lowest, highest]."""


class Measures(YamlSection):
    options: dict[str, MeasureOption]
    """The measures by name."""
    budget: FiniteFloat | None = Field(default=None, ge=0)
    """The most that may be spent. Without it, there is no limit."""
    currency: str = ""
    """The unit of the costs."""
    objective: Objective | None = None
    """What the measures are judged by. Without it, what the design gives."""

    @model_validator(mode="after")
    def _some(self) -> Self:
        if not self.options:
            raise HandrailError("There are no measures.", "List them under `options`.")
        return self


class MeasureKeys(TimeKeys, SensitivityKeys):
    measures: Measures | None = None
    """What could be bought, and the budget."""

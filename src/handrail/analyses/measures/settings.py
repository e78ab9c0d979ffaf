"""The `measures` section: what can be bought, and for how much."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat

from handrail.analyses.factors.settings import FactorKeys
from handrail.analyses.sensitivity.settings import SensitivityKeys
from handrail.analyses.time.settings import TimeKeys
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.model.errors import HandrailError
from handrail.model.language import msg

Objective = Literal["risk", "relative-risk", "top-event", "curve", "accidents", "outcomes"]


def _fraction(given: Any) -> Any:
    if isinstance(given, str) and given.strip().endswith(("%", "％")):
        return float(given.strip()[:-1]) / 100
    return given


Effect = OneOrMore[Annotated[FiniteFloat, BeforeValidator(_fraction)]]


def _ends(given: tuple[float, ...]) -> tuple[float, ...]:
    if len(given) not in (1, 2) or not 0 < given[0] <= given[-1] <= 1:
        raise HandrailError(
            msg("A recall or precision cannot be {given}.", given=list(given)),
            "Give a share above 0 and up to 1, such as 0.8, or a range, such as [0.6, 0.9].",
        )
    return given[0], given[-1]


Accuracy = Annotated[Effect, AfterValidator(_ends)]


class MeasureOption(YamlSection):
    cost: FiniteFloat = Field(ge=0)
    """In the unit of the budget."""
    removes: dict[str, Effect]
    """For each factor, the share of it that goes: a value, or [lowest, highest]."""


class Measures(YamlSection):
    options: dict[str, MeasureOption] = Field(default_factory=dict)
    """The measures by name."""
    budget: FiniteFloat | None = Field(default=None, ge=0)
    """The most that may be spent. Without it, there is no limit."""
    currency: str = ""
    """The unit of the costs."""
    objective: Objective | None = None
    """What the measures are judged by. Without it, what the design gives."""
    # The defaults span the middle 90% of the bundled books' factors: see benchmarks/plans.py.
    recall: Accuracy = (0.4, 1.0)
    """The share of a factor's cases that unchecked codes from texts find: [lowest, highest]."""
    precision: Accuracy = (0.75, 1.0)
    """The share of those codes that are right: [lowest, highest]."""


class MeasureKeys(TimeKeys, SensitivityKeys, FactorKeys):
    measures: Measures | None = None
    """What could be bought, and the budget."""

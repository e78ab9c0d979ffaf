"""The `measures` section: what can be bought, and for how much."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat

from handrail.analyses.factors.settings import FactorKeys
from handrail.analyses.sensitivity.settings import SensitivityKeys
from handrail.analyses.time.settings import TimeKeys
from handrail.formats.setting_marks import Factor, Mark
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.model.errors import HandrailError
from handrail.model.language import msg

Objective = Literal["risk", "relative-risk", "top-event", "curve", "accidents", "outcomes"]


def _fraction(given: Any) -> Any:
    if isinstance(given, str) and given.strip().endswith(("%", "％")):
        return float(given.strip()[:-1]) / 100
    return given


Effect = OneOrMore[Annotated[FiniteFloat, BeforeValidator(_fraction), Mark.SHARE]]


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
    """Cost. In the unit of the budget."""
    removes: dict[Factor, Effect]
    """What it removes. For each factor, the share of it that goes: one share, or the lowest and the
    highest."""


class Measures(YamlSection):
    options: dict[str, MeasureOption] = Field(default_factory=dict)
    """Measures to choose from. Each with its cost and its effect."""
    budget: FiniteFloat | None = Field(default=None, ge=0)
    """Budget. The most that may be spent. If empty, there is no limit."""
    currency: str = ""
    """Currency. The unit of the costs."""
    objective: Objective | None = None
    """Judge measures by. If empty: the best that the design allows.

    risk: The fall in risk
    relative-risk: The share of the risk that goes
    top-event: The fall in the top event
    curve: The rise of the timeline's main curve
    accidents: The past accidents that they touch
    outcomes: The past severe accidents that they touch
    """
    # The defaults span the middle 90% of the bundled books' factors: see benchmarks/plans.py.
    recall: Accuracy = (0.4, 1.0)
    """Recall of unchecked codes. The share of a factor's cases that they find: the lowest and the
    highest."""
    precision: Accuracy = (0.75, 1.0)
    """Precision of unchecked codes. The share of them that are right: the lowest and the highest.
    """


class MeasureKeys(TimeKeys, SensitivityKeys, FactorKeys):
    measures: Measures | None = None
    """Measures and budget. What could be bought, and for how much."""

"""The `scenarios` section."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from handrail.formats.setting_marks import Factor
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.stats.scenarios import INDEX_ALPHA
from handrail.study.settings import NetworkKeys

MAX_TOP = 200


class ScenarioIndex(YamlSection):
    alpha: float = Field(default=INDEX_ALPHA, gt=0, allow_inf_nan=False)
    """Alpha of the index. A scenario seen n times has the index (n + alpha) / (n + 2 alpha)."""
    node: str | None = Field(default=None, min_length=1)
    """Node for the index. The name of a node that holds it in the downloaded model."""


def _switched(given: object) -> object:
    if isinstance(given, bool | str):
        word = str(given).casefold()
        if word in ("true", "yes", "on"):
            return {}
        if word in ("false", "no", "off"):
            return None
    return given


class Scenarios(YamlSection):
    factors: OneOrMore[Factor] = ()
    """Factors to combine. If empty: the commonest.

    all: All factors
    """
    size: int = Field(default=7, ge=1)
    """Number of factors. How many of the commonest are combined."""
    top: int = Field(default=20, ge=1, le=MAX_TOP)
    """Scenarios to find. For each search, where there are too many to list them all."""
    unseen: bool = False
    """Draw unseen combinations. The map then also has those that no report shows."""
    index: Annotated[ScenarioIndex | None, BeforeValidator(_switched)] = None
    """Scenario index. A number for each scenario that rises with its count."""


class ScenarioKeys(NetworkKeys):
    scenarios: Scenarios = Scenarios()
    """Scenarios. The combinations of factors that accidents show."""

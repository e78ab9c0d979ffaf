"""The question whose answer is tested against every number in the network."""

from typing import Annotated

from pydantic import Field, model_validator

from handrail.formats.setting_marks import Mark, Node, State
from handrail.formats.yaml_files import YamlSection
from handrail.study.settings import NetworkKeys


class Sensitivity(YamlSection):
    target: Node | None = None
    """Node to watch. If empty: the outcome, or else the top node.

    none: None: skip this analysis
    """
    state: State | None = None
    """State to watch. If empty: the bad state."""
    given: dict[Node, State] = Field(default_factory=dict)
    """Evidence. Factors whose states are taken as known."""
    change: Annotated[float, Mark.SHARE] = Field(default=0.1, gt=0, le=1)
    """Size of the change. Each entry of a table is moved by this share of itself."""

    @model_validator(mode="before")
    @classmethod
    def _bare_target(cls, given: object) -> object:
        if str(given).lower() in ("true", "false"):
            return {} if str(given).lower() == "true" else {"target": "none"}
        return {"target": given} if isinstance(given, str) else given


class SensitivityKeys(NetworkKeys):
    sensitivity: Annotated[Sensitivity, Mark.ASKED] = Sensitivity()
    """Sensitivity. Which numbers in the network matter most. If off, it is given only where the
    design has a use for it."""

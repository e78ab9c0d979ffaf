"""The `hierarchy` section: the nodes above the factors."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from handrail.formats.setting_marks import Column, Dimension, Factor
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.model.errors import HandrailError
from handrail.study.settings.common import short_for


class Group(YamlSection):
    dimension: OneOrMore[Dimension] = ()
    """Dimensions below it. Their yes-or-no factors are the node's parents."""
    factors: OneOrMore[Factor] = ()
    """Factors below it. Further parents of the node."""
    column: Column | None = None
    """Column in which it was coded. It holds yes and no. Blanks are allowed."""
    fails_at: int | None = Field(default=None, ge=1)
    """Fails at. In place of a column: it fails if at least this many of its parents do."""
    form: Literal["noisy-or", "gate", "table"] | None = None
    """How it follows its parents. If empty: a noisy-OR wherever one can be learned.

    noisy-or: Noisy-OR
    gate: Exact gate
    table: Free table
    """
    bad_state: Literal["yes", "no"] | None = None
    """State that means failure. If empty: that of its parents.

    yes: Yes
    no: No
    """

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.fails_at and (self.column or self.form not in (None, "gate")):
            raise HandrailError(
                "A node that follows the rule `fails_at` takes no `column` and no other `form`.",
                "Keep one of them.",
            )
        return self


class Top(Group):
    name: str
    """Name of the top node. If it is the outcome's name, the outcome is the top node."""


class HierarchySettings(YamlSection):
    top: Annotated[Top, short_for("name")]
    """Top node. It stands above all the middle nodes."""
    groups: dict[str, Annotated[Group, short_for("dimension")]] = Field(default_factory=dict)
    """Middle nodes. Each gathers some factors."""

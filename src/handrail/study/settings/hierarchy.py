"""The `hierarchy` section: the nodes above the factors."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.model.errors import HandrailError
from handrail.study.settings.common import short_for


class Group(YamlSection):
    dimension: OneOrMore[str] = ()
    """Dimensions whose yes/no factors are the node's parents."""
    factors: OneOrMore[str] = ()
    """Further parents, by name or code."""
    column: str | None = None
    """The column of yes and no in which the node was coded. Blanks are allowed."""
    fails_at: int | None = Field(default=None, ge=1)
    """In place of a column: the node fails if at least this many of its parents do."""
    form: Literal["noisy-or", "gate", "table"] | None = None
    """How the node follows its parents. Without it, a noisy-OR wherever one can be learned."""
    bad_state: Literal["yes", "no"] | None = None
    """The state that means failure. Without it, that of its parents."""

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
    """The top node's name. If it is the outcome's, the outcome is the top node."""


class HierarchySettings(YamlSection):
    top: Annotated[Top, short_for("name")]
    """The node above all the groups."""
    groups: dict[str, Annotated[Group, short_for("dimension")]] = Field(default_factory=dict)
    """The middle nodes, by name."""

"""The nodes above the factors, and the test of the network on reports that it has not seen."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from handrail.formats.yaml_files import OneOrMore, Section
from handrail.model.errors import HandrailError
from handrail.study.settings.common import CellTest, short_for


class Group(Section):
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


class HierarchySettings(Section):
    top: Annotated[Top, short_for("name")]
    """The node above all the groups."""
    groups: dict[str, Annotated[Group, short_for("dimension")]] = Field(default_factory=dict)
    """The middle nodes, by name."""


class Holdout(CellTest):
    column: str | None = None
    """The column whose test picks the reports to hold out."""
    share: float | None = Field(default=None, gt=0, lt=1)
    """The share of reports to hold out, at random."""
    file: str | None = None
    """A second file of reports, with the study's columns."""

    @model_validator(mode="before")
    @classmethod
    def _bare_share_or_file(cls, given: object) -> object:
        if not isinstance(given, str | float):
            return given
        return {"file" if any(map(str.isalpha, str(given))) else "share": given}

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        ways = [way for way in (self.column, self.share, self.file) if way]
        if len(ways) != 1 or bool(self.column) != self.tests_anything:
            raise HandrailError(
                "Reports are held out by a `share`, a `file`, or a `column` with a test.",
                "Give one of these, such as `holdout: {column: set, is: test}`.",
            )
        return self


class ValidationSettings(Section):
    target: str | None = None
    """The node to predict, or `none`. Without it, the outcome or else the top node."""
    folds: int = Field(default=10, ge=2)
    """How many parts the reports are split into."""
    threshold: float = Field(default=0.5, gt=0, lt=1)
    """The probability from which a prediction counts as positive."""
    positive: str | None = None
    """The state that counts as positive. Without it, the bad state."""
    holdout: Holdout | None = None
    """Reports to test on, in place of folds."""

"""The section on experts' questionnaires."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from handrail.formats.yaml_files import YamlSection
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.settings.common import Arcs, short_for


class ExpertGroup(YamlSection):
    file: str | None = None
    """A folder of filled forms, or a survey export. Without it, the group's rows of `survey`."""
    invited: int | None = Field(default=None, ge=1)
    """How many were asked. Without it, as many as responded."""
    reliability: float = Field(default=1.0, gt=0, le=1)
    """How far the group is trusted."""


class Candidates(YamlSection):
    source: Literal["co-occurrence", "tiers"] = Field(default="co-occurrence", alias="from")
    """Which pairs of factors are asked about, unless `arcs` lists them."""
    arcs: Arcs = ()
    """The arcs to ask about."""
    at_most: int = Field(default=40, ge=1, le=1000)
    """The most arcs drawn from co-occurrence or the tiers."""


def _candidates(given: object) -> object:
    if isinstance(given, str) and "->" not in given and "→" not in given:
        return {"from": given}
    return {"arcs": given} if isinstance(given, str | list) else given


_Group = Annotated[ExpertGroup, short_for("file"), BeforeValidator(lambda given: given or {})]


class Experts(YamlSection):
    groups: dict[str, _Group] = Field(default_factory=dict)
    """The groups who rated the arcs, by name."""
    survey: str | None = None
    """One export that holds several groups."""
    group_column: str | None = None
    """The column of `survey` that names each respondent's group."""
    candidates: Annotated[Candidates, BeforeValidator(_candidates)] = Candidates()
    """The arcs that the form asks about."""
    belief_above: float = Field(default=0.8, ge=0, lt=1)
    """A kept arc has a greater Bel."""
    plausibility_above: float = Field(default=0.8, ge=0, lt=1)
    """A kept arc has a greater Pl."""
    conflict_below: float = Field(default=0.5, gt=0, le=1)
    """A kept arc has less conflict between any two groups."""

    @model_validator(mode="after")
    def _each_group_has_answers(self) -> Self:
        if (self.survey is None) != (self.group_column is None):
            raise HandrailError(
                "`survey` and `group_column` go together.",
                "Give both or, for an export of one group, name it under `groups`.",
            )
        for name, group in self.groups.items():
            if group.file is None and self.survey is None:
                raise HandrailError(
                    msg("The group {name!r} has no `file`.", name=name),
                    "Name its folder of filled forms or its survey export.",
                )
        return self

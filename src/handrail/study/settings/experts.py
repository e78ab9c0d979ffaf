"""The section on experts' questionnaires."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from handrail.formats.setting_marks import File, OwnColumn
from handrail.formats.yaml_files import YamlSection
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.settings.common import Arcs, short_for


class ExpertGroup(YamlSection):
    file: File | None = None
    """Answers. A folder of filled forms, or a survey export. If empty: this group's rows of the
    shared survey."""
    invited: int | None = Field(default=None, ge=1)
    """Experts invited. If empty: as many as answered."""
    reliability: float = Field(default=1.0, gt=0, le=1)
    """Reliability. How far the group is trusted, above 0 and up to 1."""


class Candidates(YamlSection):
    source: Literal["co-occurrence", "tiers"] = Field(default="co-occurrence", alias="from")
    """Pairs to ask about. Used unless you list the arcs yourself.

    co-occurrence: Factors that often occur together
    tiers: Factors in the order of causes
    """
    arcs: Arcs = ()
    """Arcs to ask about. Your own list."""
    at_most: int = Field(default=40, ge=1, le=1000)
    """Most arcs on the form. For the pairs that handrail chooses."""


def _candidates(given: object) -> object:
    if isinstance(given, str) and "->" not in given and "→" not in given:
        return {"from": given}
    return {"arcs": given} if isinstance(given, str | list) else given


_Group = Annotated[ExpertGroup, short_for("file"), BeforeValidator(lambda given: given or {})]


class Experts(YamlSection):
    groups: dict[str, _Group] = Field(default_factory=dict)
    """Groups of experts. Those who rated the arcs, by name."""
    survey: File | None = None
    """Shared survey. One export that holds several groups."""
    group_column: OwnColumn | None = None
    """Column of groups. The shared survey's column that names each expert's group."""
    candidates: Annotated[Candidates, BeforeValidator(_candidates)] = Candidates()
    """Questions on the form. The arcs that experts are asked about."""
    belief_above: float = Field(default=0.8, ge=0, lt=1)
    """Belief above. A kept arc has a greater belief (Bel), from 0 to 1."""
    plausibility_above: float = Field(default=0.8, ge=0, lt=1)
    """Plausibility above. A kept arc has a greater plausibility (Pl), from 0 to 1."""
    conflict_below: float = Field(default=0.5, gt=0, le=1)
    """Conflict below. A kept arc has less conflict between any two groups, from 0 to 1."""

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

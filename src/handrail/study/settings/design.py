"""What the rows are, and what is known of ordinary work."""

from contextlib import suppress
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from handrail.formats.yaml_files import Document, OneOrMore, YamlSection
from handrail.model.errors import HandrailError
from handrail.study.settings.common import short_for
from handrail.study.settings.factors import Outcome

WITH_CONTROLS = ("case-control", "cohort")


def _proportion(given: object) -> float:
    text = str(given).strip().replace(",", ".").replace("％", "%")
    with suppress(ValueError):
        if 0 < (value := float(text[:-1]) / 100 if text.endswith("%") else float(text)) <= 1:
            return value
    raise HandrailError(
        f"{given!r} is not a share above 0 and at most 1.", "Write 20 in 100 as 0.2 or 20%."
    )


Proportion = Annotated[float, BeforeValidator(_proportion)]
EVERY_FACTOR = "all"


class Exposure(YamlSection):
    shares: dict[str, Proportion] = Field(default_factory=dict)
    """How common each factor is in ordinary work."""
    inspections: int | None = Field(default=None, ge=1)
    """How many observations those shares rest on. Without it they count as exact."""
    file: str | None = None
    """In place of shares: a table with a row per inspection and a yes/no column per factor."""
    recorded_alike: bool = False
    """True if a factor that is there is as sure to be in a report as in an inspection."""
    mention_rate: Annotated[dict[str, Proportion], short_for(EVERY_FACTOR)] = Field(
        default_factory=dict
    )
    """How often a report mentions a factor that was there: one rate, or one for each factor."""

    @model_validator(mode="after")
    def _comparable(self) -> Self:
        if bool(self.shares) == bool(self.file):
            raise HandrailError(
                "`exposure` takes either `shares` or a `file`.", "Give one of them."
            )
        if not (self.recorded_alike or self.mention_rate):
            raise HandrailError(
                "Reports leave out what inspections record, which makes any factor look safer: a "
                "harmless one that is mentioned half the time can show a relative risk of 0.44.",
                "Give a `mention_rate`, or `recorded_alike: true` if both use the same checklist.",
            )
        return self


class DesignSettings(YamlSection):
    """These keys stand at the top level of the study file."""

    design: Literal["accidents-only", "severity", "case-control", "cohort"] = "accidents-only"
    """What the rows are, which settles what may be reported."""
    outcome: Annotated[Outcome, short_for("column")] | None = None
    """What makes an accident severe or, with controls, which rows are accidents."""
    adjust_for: OneOrMore[str] | None = None
    """Columns that every link with the outcome is conditioned on."""
    exposure: Annotated[Exposure, short_for("file")] | None = None
    """How common the factors are in ordinary work, where all rows are accidents."""
    base_rate: Proportion | None = None
    """The share of all sites, shifts or periods that have an accident."""


def check_design(study: Document[DesignSettings]) -> None:
    settings, design = study.content, study.content.design
    faults = [
        (
            design != "accidents-only" and settings.outcome is None,
            "design",
            f"The design `{design}` needs an outcome.",
            "Add one, such as `outcome: {name: fatal, column: injury, is: fatal}`.",
        ),
        (
            design == "accidents-only" and settings.outcome,
            "outcome",
            "The design `accidents-only` has no outcome.",
            "Set `design` to `severity`, `case-control` or `cohort`, or remove `outcome`.",
        ),
        (
            design in WITH_CONTROLS and settings.exposure,
            "exposure",
            f"In the design `{design}`, the rows without an accident show ordinary work.",
            "Remove `exposure`.",
        ),
        (
            settings.base_rate and design != "case-control" and not settings.exposure,
            "base_rate",
            "A base rate serves the design `case-control`, or `exposure`.",
            "Remove it: a cohort shows its own, and accidents alone give no risk even with it.",
        ),
        (settings.base_rate == 1, "base_rate", "The base rate is 100%.", "Write 1 in 100 as 1%."),
    ]
    for wrong, key, cause, remedy in faults:
        if wrong:
            with study.source.at(key):
                raise HandrailError(cause, remedy)

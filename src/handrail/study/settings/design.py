"""What the rows are, and what is known of ordinary work."""

from contextlib import suppress
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from handrail.formats.setting_marks import Factor, File, Mark
from handrail.formats.yaml_files import YamlSection
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.settings.common import short_for

WITH_CONTROLS = ("case-control", "cohort")


def _proportion(given: object) -> float:
    text = str(given).strip().replace(",", ".").replace("％", "%")
    with suppress(ValueError):
        if 0 < (value := float(text[:-1]) / 100 if text.endswith("%") else float(text)) <= 1:
            return value
    raise HandrailError(
        msg("{given!r} is not a share above 0 and at most 1.", given=given),
        "Write 20 in 100 as 0.2 or 20%.",
    )


Proportion = Annotated[float, BeforeValidator(_proportion), Mark.SHARE]
EVERY_FACTOR = "all"


class Exposure(YamlSection):
    shares: dict[Factor, Proportion] = Field(default_factory=dict)
    """Shares of ordinary work. How common each factor is there."""
    inspections: int | None = Field(default=None, ge=1)
    """Number of inspections. How many those shares rest on. If empty, they count as exact."""
    file: File | None = None
    """File of inspections. In place of shares: a row for each inspection, and a column of yes and
    no for each factor."""
    recorded_alike: bool = False
    """Reports and inspections use the same checklist. A factor that is there is as sure to be in
    one as in the other."""
    mention_rate: Annotated[dict[Factor, Proportion], short_for(EVERY_FACTOR)] = Field(
        default_factory=dict
    )
    """Mention rates. How often a report mentions a factor that was there.

    all: All other factors
    """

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

"""The `validation` section: the test of the network on reports that it has not seen."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from handrail.formats.yaml_files import YamlSection
from handrail.model.errors import HandrailError
from handrail.study.settings import NetworkKeys
from handrail.study.settings.common import CellTest, short_for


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


class ValidationSettings(YamlSection):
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


class ValidationKeys(NetworkKeys):
    validation: Annotated[ValidationSettings, short_for("target")] | None = None
    """Cross-validation. Without it, only where there is a target and it costs little."""

"""The `validation` section: the test of the network on reports that it has not seen."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from handrail.formats.setting_marks import Column, File, Mark, Node, State
from handrail.formats.yaml_files import YamlSection
from handrail.model.errors import HandrailError
from handrail.study.settings import NetworkKeys
from handrail.study.settings.common import CellTest, short_for


class Holdout(CellTest):
    column: Column | None = None
    """Column that marks them. The reports that pass a test of this column are held out."""
    share: Annotated[float | None, Mark.SHARE] = Field(default=None, gt=0, lt=1)
    """Share to hold out. They are picked at random."""
    file: File | None = None
    """File to test on. A second file of reports, with the same columns."""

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
    target: Node | None = None
    """Node to predict. If empty: the outcome, or else the top node.

    none: None: skip this analysis
    """
    folds: int = Field(default=10, ge=2)
    """Folds. How many parts the reports are split into."""
    threshold: Annotated[float, Mark.SHARE] = Field(default=0.5, gt=0, lt=1)
    """Threshold of a prediction. From this probability, it counts as positive."""
    positive: State | None = None
    """Positive state. If empty: the bad state."""
    holdout: Holdout | None = None
    """Held-out reports. Test on these, in place of folds."""


class ValidationKeys(NetworkKeys):
    validation: Annotated[ValidationSettings, short_for("target")] | None = None
    """Validation. Tests the network on reports that it has not seen. If off, that is done only
    where it is quick."""

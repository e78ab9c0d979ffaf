"""The network beside other classifiers."""

from typing import Annotated

from pydantic import Field, model_validator

from handrail.formats.setting_marks import Mark
from handrail.formats.yaml_files import YamlSection
from handrail.study.settings import NetworkKeys


class Comparison(YamlSection):
    enabled: bool = True
    """Run the comparison. Untick this to skip it, and keep its settings."""
    folds: int | None = Field(default=None, ge=2, le=1_000)
    """Folds of the comparison. How many parts the reports are split into. If empty: leave-one-out,
    if that is quick."""
    split: Annotated[float, Mark.SHARE] = Field(default=0.2, gt=0, lt=1)
    """Share to test on. For the single split."""

    @model_validator(mode="before")
    @classmethod
    def _bare_switch(cls, given: object) -> object:
        return {"enabled": given} if isinstance(given, str | bool) else given


class ComparisonKeys(NetworkKeys):
    comparison: Comparison | None = None
    """Comparison with other classifiers. Sets the network beside a random forest and others. It
    makes a run slower."""

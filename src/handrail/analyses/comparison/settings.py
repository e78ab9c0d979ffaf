"""The network beside other classifiers."""

from pydantic import Field, model_validator

from handrail.formats.yaml_files import YamlSection
from handrail.study.settings import NetworkKeys


class Comparison(YamlSection):
    enabled: bool = True
    """`comparison: true` and `comparison: false` are short for this."""
    folds: int | None = Field(default=None, ge=2, le=1_000)
    """How many parts the reports are split into. Without it, leave-one-out if that is cheap."""
    split: float = Field(default=0.2, gt=0, lt=1)
    """The share of reports that the single split tests on."""

    @model_validator(mode="before")
    @classmethod
    def _bare_switch(cls, given: object) -> object:
        return {"enabled": given} if isinstance(given, str | bool) else given


class ComparisonKeys(NetworkKeys):
    comparison: Comparison | None = None
    """The network beside other classifiers."""

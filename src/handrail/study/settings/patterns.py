"""The `patterns` section."""

from typing import Annotated, Literal

from pydantic import Field

from handrail.formats.setting_marks import Mark
from handrail.formats.yaml_files import OneOrMore, YamlSection


class Patterns(YamlSection):
    support: Annotated[float, Mark.SHARE] = Field(default=0.05, gt=0, le=1)
    """Least support. The share of accidents that a frequent set or a rule must reach."""
    confidence: Annotated[float, Mark.SHARE] = Field(default=0.3, ge=0, le=1)
    """Least confidence. Of the accidents with a rule's first factors, the share that must have its
    last."""
    false_discovery: Annotated[float, Mark.SHARE] = Field(default=0.05, gt=0, lt=1)
    """False-discovery rate. The rate at which a rule counts as significant."""
    max_size: Annotated[int, Mark.ASKED] = Field(default=3, ge=2)
    """Most factors together. In one set or rule."""
    choose_factors: bool | Literal["rules"] = False
    """Factors for the network. Patterns can choose which factors enter it.

    true: Only those in frequent sets
    false: All factors
    rules: Only those in significant rules
    """
    matrix_of: OneOrMore[str] = ()
    """Reports in the causation matrix. Their ids. Press Enter after each."""

"""The `differences` section."""

from typing import Literal

from pydantic import Field

from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.study.settings import NetworkKeys


class Differences(YamlSection):
    by: str
    """The column that tells the groups apart, or `year`."""
    group: OneOrMore[str] = ()
    """The values of one group. Without it: the last year, or each value of the column in turn."""
    against: OneOrMore[str] = ()
    """The values of the group that it is compared with."""
    before: Literal["previous", "all"] = "previous"
    """What the last year is compared with, where no group is named."""
    false_discovery: float = Field(default=0.05, gt=0, lt=1)
    """The false-discovery rate at which a difference is clear."""


class DifferenceKeys(NetworkKeys):
    differences: Differences | None = None
    """Groups or periods to compare."""

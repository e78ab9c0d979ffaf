"""The `differences` section."""

from typing import Annotated, Literal

from pydantic import Field

from handrail.formats.setting_marks import Column, Mark
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.study.settings import NetworkKeys


class Differences(YamlSection):
    by: Column
    """Column of groups. It tells the groups apart, and may be the year."""
    group: OneOrMore[Annotated[str, Mark.VALUE]] = ()
    """One group. Its values. If empty: the last year, or each value in turn."""
    against: OneOrMore[Annotated[str, Mark.VALUE]] = ()
    """Compared with. The values of the other group."""
    before: Literal["previous", "all"] = "previous"
    """Compare the last year with. Used where no group is named.

    previous: The year before
    all: All earlier years
    """
    false_discovery: Annotated[float, Mark.SHARE] = Field(default=0.05, gt=0, lt=1)
    """False-discovery rate. The rate at which a difference counts as clear."""


class DifferenceKeys(NetworkKeys):
    differences: Differences | None = None
    """Differences between groups. Compares the factors of two groups or periods."""

"""The `panel` section, for a table whose rows are sites and periods."""

from typing import Literal

from pydantic import Field

from handrail.formats.yaml_files import OneOrMore, YamlSection


class Panel(YamlSection):
    site: str
    """The column that names each site."""
    period: OneOrMore[str] = Field(min_length=1, max_length=2)
    """The column of periods, or a column of years and one of quarters or months."""
    every: Literal["day", "week", "month", "quarter", "year"] | None = None
    """The length of a period, where the columns leave it open."""
    static: OneOrMore[str] = ()
    """Factors that never change within a site."""
    hidden_states: int | None = Field(default=None, ge=2, le=12)
    """How many levels the site's hidden state has. Without it, there is none."""
    learn_until: str | None = None
    """The last period to learn from. Later ones are forecast, as a back-test."""

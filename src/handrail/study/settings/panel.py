"""The `panel` section, for a table whose rows are sites and periods."""

from typing import Literal

from pydantic import Field

from handrail.formats.setting_marks import Column, Factor
from handrail.formats.yaml_files import OneOrMore, YamlSection


class Panel(YamlSection):
    site: Column
    """Column of sites. It names each site."""
    period: OneOrMore[Column] = Field(min_length=1, max_length=2)
    """Columns of periods. One column, or a column of years and then one of quarters or months."""
    every: Literal["day", "week", "month", "quarter", "year"] | None = None
    """Length of a period. Needed only where the columns leave it open.

    day: Day
    week: Week
    month: Month
    quarter: Quarter
    year: Year
    """
    static: OneOrMore[Factor] = ()
    """Factors that never change. Within one site."""
    hidden_states: int | None = Field(default=None, ge=2, le=12)
    """Hidden levels. How many levels a site's hidden state has. If empty, it has none."""
    learn_until: str | None = None
    """Last period to learn from. Such as 2012. Later ones are forecast, as a test."""

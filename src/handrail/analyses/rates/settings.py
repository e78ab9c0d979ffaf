"""The `rates` section."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, FiniteFloat

from handrail.formats.setting_marks import Column, File, Mark, OwnColumn, Sheet
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.study.settings import NetworkKeys


def _same_in_both(given: object) -> object:
    names = [given] if isinstance(given, str) else given
    if isinstance(names, list) and all(isinstance(name, str) for name in names):
        return {name: name for name in names}
    return given


class Rates(YamlSection):
    file: File
    """File of exposure. A table of hours, miles or shifts."""
    sheet: Sheet | None = None
    """Sheet of exposure. If the file is a workbook."""
    decimal: Literal[".", ","] | None = None
    """Decimal mark of the amounts. Needed only where they leave it open.

    .: Point, as in 1.5
    ,: Comma, as in 1,5
    """
    amount: OwnColumn
    """Column of amounts. The hours, miles or shifts."""
    unit: str | None = None
    """Name of the unit. What the report calls the amounts. If empty: the column's name."""
    per: FiniteFloat | None = Field(default=None, gt=0)
    """Rates are per. So many units. If empty: a power of ten that suits the rate."""
    period: OwnColumn | None = None
    """Column of periods. The years, quarters, months or dates in that file."""
    group: Annotated[dict[OwnColumn, Column], BeforeValidator(_same_in_both)] = Field(
        default_factory=dict
    )
    """Matching groups. A column of that file, such as the firm, and the reports' column that names
    the same."""
    covered: Annotated[OneOrMore[str], Mark.SERIES] = ()
    """Periods covered. The first and last that the reports cover in full, such as 2015, 2020. If
    empty, their dates tell."""
    by: OneOrMore[Column] = ()
    """Give a rate for each value of. Columns of the reports."""


class RateKeys(NetworkKeys):
    rates: Rates | None = None
    """Accident rates. Accidents for each hour, mile or shift, from a second table."""

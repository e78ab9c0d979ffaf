"""The `reports` and `coding` sections."""

from typing import Annotated, Literal

from pydantic import Field

from handrail.formats.setting_marks import Codes, Column, Factor, File, Mark, Sheet
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.study.settings.common import CellTest, short_for
from handrail.study.settings.language_model import LanguageModelSettings

YEAR = "year"
NO_JOINING = ("none",)


class ReportFile(YamlSection):
    file: File
    """File of reports. A table with a row for each report, or a folder or zip file of documents."""
    sheet: Sheet | None = None
    """Sheet. If empty: the main sheet, with all that have the same headings."""
    header_row: int | None = Field(default=None, ge=0)
    """Header row. The line with the column names, or 0 for none. If empty, handrail finds it."""
    encoding: str | None = None
    """Encoding. Choose one if the letters of a CSV file come out garbled.

    utf-8: UTF-8
    gb18030: Simplified Chinese (GB18030)
    big5: Traditional Chinese (Big5)
    cp1252: Western European (Windows)
    utf-16: UTF-16
    """
    separator: str | None = None
    """Separator. Choose one if the columns of a CSV file are split wrongly.

    ,: Comma
    ;: Semicolon
    tab: Tab
    """
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    """Order of dates. Needed only where the dates leave it open.

    dmy: Day, month, year
    mdy: Month, day, year
    ymd: Year, month, day
    """


class AddedReports(ReportFile):
    columns: dict[str, str] = Field(default_factory=dict)
    """Columns under other names. For a column of the study, what this file calls it."""
    same_id: Literal["keep", "drop"] = "keep"
    """Rows with an earlier id. Their content differs from that of the earlier file's row.

    keep: Keep them
    drop: Leave them out
    """
    same_text: Literal["keep", "drop"] = "keep"
    """Rows with an earlier text. Their id or date differs from that of the earlier file's row.

    keep: Keep them
    drop: Leave them out
    """


class Reports(ReportFile):
    decimal: Literal[".", ","] | None = None
    """Decimal mark. Needed only where the numbers leave it open.

    .: Point, as in 1.5
    ,: Comma, as in 1,5
    """
    missing: OneOrMore[str] = ()
    """Values that mean blank. Such as N/A. Press Enter after each."""
    values: Codes = Field(default_factory=dict)
    """What codes mean. Such as 1 for yes and 2 for no, in all factors' columns that have no codes
    of their own."""
    id: Column | None = None
    """Column of ids. It names each report. If empty, reports go by their line."""
    text: OneOrMore[Column] | None = None
    """Columns of text. These are coded. If empty: the columns that hold prose."""
    sections: OneOrMore[str] = ()
    """Sections to code. Their headings, such as Probable Cause. If empty: all but recommendations.
    """
    join_rows_by: OneOrMore[Column] | None = None
    """Join rows by. Rows that agree in these columns are one accident. If empty: by the id.

    none: Join no rows
    """
    unreadable: Literal["drop", "keep"] = "drop"
    """Texts that cannot be coded. Those in other languages, and bare bulletins among
    investigations.

    drop: Leave them out
    keep: Keep them
    """
    duplicates: Literal["keep", "drop"] = "keep"
    """Repeated reports. Those that repeat an earlier one, or nearly.

    keep: Keep them
    drop: Leave them out
    """
    date: Column | None = None
    """Column of dates. It gives the study its years, for trends."""
    where: dict[Column, Annotated[CellTest, short_for("is")]] = Field(default_factory=dict)
    """Filters. Only the reports that pass all of them are used."""
    added: OneOrMore[Annotated[AddedReports, short_for("file")]] = ()
    """Added files. Further files of reports, such as next year's."""


class ColumnLabels(YamlSection):
    column: Column
    """Column of labels. Its values name factors of the codebook."""
    values: dict[Annotated[str, Mark.VALUE], Factor] = Field(default_factory=dict)
    """Factor for each value. For the values that are not a factor's name.

    none: No factor
    """


class CodingSettings(YamlSection):
    decisions: File = "decisions.jsonl"
    """File of decisions. People's decisions on codes are kept in it.

    none: Use no decisions
    """
    train: bool = True
    """Let the coder learn. From definitions, people's decisions and columns of labels."""
    labels: OneOrMore[Annotated[ColumnLabels, short_for("column")]] = ()
    """Columns of labels. They class some reports already, and the coder learns from them."""
    language_model: LanguageModelSettings | None = None
    """Language model. It codes beside the cues. The reports' texts are sent to it."""

    @property
    def model_codes(self) -> bool:
        return bool(self.language_model and self.language_model.codes)

"""The `reports` and `coding` sections."""

from typing import Annotated, Literal

from pydantic import Field

from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.study.settings.common import CellTest, short_for
from handrail.study.settings.language_model import LanguageModelSettings

YEAR = "year"
NO_JOINING = ("none",)


class AddedReports(YamlSection):
    file: str
    """File of reports. A table with a row for each report, or a folder or zip file of documents."""
    sheet: str | None = None
    """Sheet. If empty: the main sheet, with all that have the same headings."""
    header_row: int | None = Field(default=None, ge=0)
    """Header row. The line with the column names, or 0 for none. If empty, handrail finds it."""
    encoding: str | None = None
    """Encoding. Choose one if the letters of a CSV file come out garbled."""
    separator: str | None = None
    """Separator. Choose one if the columns of a CSV file are split wrongly."""
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    """Order of dates. Needed only where the dates leave it open.

    dmy: Day, month, year
    mdy: Month, day, year
    ymd: Year, month, day
    """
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


class Reports(YamlSection):
    file: str
    """The table of reports or a folder of documents, relative to the study file."""
    sheet: str | None = None
    """The sheet of a workbook."""
    header_row: int | None = Field(default=None, ge=0)
    """The line that holds the column names, if handrail finds the wrong one."""
    encoding: str | None = None
    """The text encoding of a CSV file, if handrail finds the wrong one."""
    separator: str | None = None
    """The separator of a CSV file, if handrail finds the wrong one."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, where the numbers leave it open."""
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    """The order of day, month and year, where the dates leave it open."""
    missing: OneOrMore[str] = ()
    """Cell values that mean blank."""
    values: dict[str, str] = Field(default_factory=dict)
    """What codes mean in the columns of factors that have no `values` of their own."""
    id: str | None = None
    """The column that names each report. Without it, reports go by their line."""
    text: OneOrMore[str] | None = None
    """The columns to code. Without it, the columns that hold prose."""
    sections: OneOrMore[str] = ()
    """Code only the sections with these headings. Without it, all but recommendations."""
    join_rows_by: OneOrMore[str] | None = None
    """Rows that agree in these columns are one accident; `none` joins none. Without it, the id."""
    unreadable: Literal["drop", "keep"] = "drop"
    """Whether texts in other languages, and bare bulletins among investigations, are left out."""
    duplicates: Literal["keep", "drop"] = "keep"
    """Whether a report that repeats an earlier one, or nearly, is left out."""
    date: str | None = None
    """The column of dates. It gives the study a column `year`."""
    where: dict[str, Annotated[CellTest, short_for("is")]] = Field(default_factory=dict)
    """Keep only the reports that pass a test in each of these columns."""
    added: OneOrMore[Annotated[AddedReports, short_for("file")]] = ()
    """Added files. Further files of reports, such as next year's."""


class ColumnLabels(YamlSection):
    column: str
    """The column whose values name factors of the codebook."""
    values: dict[str, str] = Field(default_factory=dict)
    """The factor for each value that is not a factor's name, or `none`."""


class CodingSettings(YamlSection):
    decisions: str = "decisions.jsonl"
    """The file of people's coding decisions, or `none`."""
    train: bool = True
    """Whether the coder learns from definitions, decisions and `labels`."""
    labels: OneOrMore[Annotated[ColumnLabels, short_for("column")]] = ()
    """Columns that already class some of the reports, and that the coder learns from."""
    language_model: LanguageModelSettings | None = None
    """A language model that codes beside the cues."""

    @property
    def model_codes(self) -> bool:
        return bool(self.language_model and self.language_model.codes)

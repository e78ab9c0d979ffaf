"""Which forms of the report a run writes, and how its figures are set."""

from typing import Literal

from pydantic import Field

from handrail.formats.yaml_files import OneOrMore, YamlSection


class Outputs(YamlSection):
    word: bool = True
    """Write report.docx."""
    excel: bool = True
    """Write tables.xlsx."""
    figures: OneOrMore[Literal["svg", "pdf", "png"]] = ("svg", "pdf", "png")
    """The forms of the files in figures/. With `[]`, there are none."""
    figure_width: float | None = Field(default=None, ge=40, le=400)
    """In millimetres. Without it, the least of 90, 140 and 190 that keeps the lettering legible."""
    font: str | None = Field(default=None, pattern=r"^[\w .\-]+$")
    """An installed font for the figures and report.docx, such as Times New Roman."""

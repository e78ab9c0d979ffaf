"""Which forms of the report a run writes, and how its figures are set."""

from typing import Literal

from pydantic import Field

from handrail.formats.yaml_files import OneOrMore, YamlSection


class Outputs(YamlSection):
    word: bool = True
    """Report for Word. The whole report, to edit."""
    excel: bool = True
    """Tables for Excel. Each table of the report on a sheet."""
    figures: OneOrMore[Literal["svg", "pdf", "png"]] = ("svg", "pdf", "png")
    """Files of figures. Each figure is also saved in these forms. With none, a run is quicker.

    svg: SVG
    pdf: PDF
    png: PNG
    """
    figure_width: float | None = Field(default=None, ge=40, le=400)
    """Width of figures. In millimetres. If empty: the least of 90, 140 and 190 that can be read."""
    font: str | None = Field(default=None, pattern=r"^[\w .\-]+$")
    """Font. An installed font for the figures and the Word report, such as Times New Roman."""

"""A report as one HTML file that needs no script and no network."""

import json
from itertools import count

import vl_convert
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from handrail.model.wording import visible
from handrail.report.content import Report, Spec


def figure_svg(spec: Spec) -> str:
    lite = "vega-lite" in spec["$schema"]
    convert = vl_convert.vegalite_to_svg if lite else vl_convert.vega_to_svg
    return convert(json.dumps(spec), allowed_base_urls=[])


def render_html(report: Report) -> str:
    pages = Environment(
        loader=PackageLoader("handrail.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = pages.get_template("report.html").render(
        report=report,
        kind=lambda block: type(block).__name__,
        svg=lambda spec: Markup(figure_svg(spec)),
        next_figure=count(1).__next__,
        next_table=count(1).__next__,
    )
    return visible(page)

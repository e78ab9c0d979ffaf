"""A report as one HTML file that needs no script and no network."""

from collections.abc import Iterable, Sequence
from itertools import count

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from handrail.model.language import language, t
from handrail.model.wording import visible
from handrail.report.content import Report, Section
from handrail.report.figure_files import Drawing, draw


def render_html(report: Report, drawings: Sequence[Drawing] | None = None) -> str:
    svgs = (one.svg for one in (draw(report) if drawings is None else drawings))
    return _render("report.html", report.sections, svgs, report=report)


def render_sections(sections: Sequence[Section], svgs: Iterable[str]) -> str:
    """A part of a page, without styles. `svgs` are the sections' figures, in order."""
    return _render("sections.html", sections, svgs)


def _render(template: str, sections: Sequence[Section], svgs: Iterable[str], **more: object) -> str:
    pages = Environment(
        loader=PackageLoader("handrail.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = pages.get_template(template).render(
        **more,
        sections=sections,
        kind=lambda block: type(block).__name__,
        t=t,
        language="zh-CN" if language() == "zh" else language(),
        next_svg=map(Markup, svgs).__next__,
        next_figure=count(1).__next__,
        next_table=count(1).__next__,
    )
    return visible(page)

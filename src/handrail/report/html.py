"""A report as one HTML file that needs no script and no network."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count

from jinja2 import Environment, PackageLoader, StrictUndefined

from handrail.model.language import language, t
from handrail.model.wording import visible
from handrail.report.content import Figure, Report, Section, Table
from handrail.report.figure_files import Drawing, draw
from handrail.report.formulas import mathml
from handrail.report.selections import Link, one_report


def _anchor(name: str) -> str:
    return f"#{name}"


def render_html(report: Report, drawings: Sequence[Drawing] | None = None) -> str:
    drawings = draw(report) if drawings is None else drawings
    return _render("report.html", report.sections, drawings, report=report, places=report.places())


def render_sections(
    sections: Sequence[Section],
    drawings: Iterable[Drawing],
    link: Link | None = None,
    whole: Report | None = None,
    address: Callable[[str], str] = _anchor,
) -> str:
    """A part of a page, without styles. `drawings` are the sections' figures, in order.

    With `link`, numbers open their reports. With the `whole` report, tables and figures have their
    numbers in it, and findings link to the `address` of their table's anchor.
    """
    more: dict[str, object] = {"link": link, "address": address, "places": {}}
    if whole:
        earlier = whole.before(sections[0])
        more["places"] = whole.places()
        more["next_figure"] = count(len(earlier.every(Figure)) + 1).__next__
        more["next_table"] = count(len(earlier.every(Table)) + 1).__next__
    return _render("sections.html", sections, drawings, **more)


@cache
def pages_of(package: str) -> Environment:
    """The templates of a package. They escape all text."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _render(
    template: str, sections: Sequence[Section], drawings: Iterable[Drawing], **more: object
) -> str:

    usual = {
        "link": None,
        "address": _anchor,
        "next_figure": count(1).__next__,
        "next_table": count(1).__next__,
    }
    page = (
        pages_of("handrail.report")
        .get_template(template)
        .render(
            usual | more,
            one_report=one_report,
            sections=sections,
            kind=lambda block: type(block).__name__,
            t=t,
            mathml=mathml,
            gap="" if language() == "zh" else " ",
            language="zh-CN" if language() == "zh" else language(),
            next_drawing=iter(drawings).__next__,
        )
    )
    return visible(page)

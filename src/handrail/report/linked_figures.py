"""A figure as SVG in which each mark that has a selection is a link to its reports."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from lxml import etree

from handrail.model.wording import visible
from handrail.report.content import Spec
from handrail.report.figure_files import figure_svg
from handrail.report.selections import OPENS, Link, Selection

_SVG = "{http://www.w3.org/2000/svg}"
# Vega writes a mark's description into its SVG element, and nothing else of its datum.
_PREFIX = "opens "
_DESCRIPTION = f"isValid(datum.{OPENS}) ? '{_PREFIX}' + datum.{OPENS} : null"
_CLICKABLE_WIDTH = "12"


def linked_svg(spec: Spec, link: Link) -> str:
    """The Tab key stops once at each selection."""
    selections: dict[Selection, int] = {}
    described = _described(spec, selections)
    if not selections:
        return figure_svg(spec)
    described["config"] = {**described["config"], "aria": True}
    root = etree.fromstring(figure_svg(described))
    links, seen = [link(one) for one in selections], set()
    for mark in list(root.iter()):
        label = mark.get("aria-label", "")
        for name in ("aria-label", "aria-roledescription", "aria-hidden", "role"):
            mark.attrib.pop(name, None)
        if label.startswith(_PREFIX) and label.removeprefix(_PREFIX).isdigit():
            _wrap(mark, links[int(label.removeprefix(_PREFIX))], first=label not in seen)
            seen.add(label)
    return etree.tostring(root, encoding="unicode")


def _described(part: Any, selections: dict[Selection, int]) -> Any:
    """A copy in which each selection is a number, and each mark is described by its datum's."""
    if isinstance(part, list | tuple):
        return [_described(one, selections) for one in part]
    if not isinstance(part, Mapping):
        return part
    copied = {key: _described(one, selections) for key, one in part.items() if key != OPENS}
    if OPENS in part:
        copied[OPENS] = selections.setdefault(tuple(map(tuple, part[OPENS])), len(selections))
    if isinstance(part.get("mark"), Mapping):
        copied["mark"]["description"] = {"expr": _DESCRIPTION}
    if "encode" in part and "from" in part:
        copied["encode"]["enter"]["description"] = {"signal": _DESCRIPTION}
    return copied


def _wrap(mark: Any, attributes: Mapping[str, str], *, first: bool) -> None:
    link = etree.Element(f"{_SVG}a", {name: visible(one) for name, one in attributes.items()})
    title = link.attrib.pop("title")
    link.attrib.update(
        {"aria-label": title} if first else {"tabindex": "-1", "aria-hidden": "true"}
    )
    mark.addprevious(link)
    etree.SubElement(link, f"{_SVG}title").text = title
    link.append(mark)
    if mark.tag == f"{_SVG}path" and mark.get("stroke") and mark.get("fill", "none") == "none":
        # An arrow is too thin to be hit with a mouse.
        wide = deepcopy(mark)
        wide.attrib.pop("stroke-dasharray", None)
        wide.attrib.update({"stroke": "transparent", "stroke-width": _CLICKABLE_WIDTH})
        link.append(wide)

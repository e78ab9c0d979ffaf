"""Writing GeNIe's .xdsl files."""

import json
import re
from math import ceil, isfinite

import numpy as np
from lxml import etree

from handrail.formats.identifiers import identifiers, network_identifiers
from handrail.formats.safe_xml import NOT_XML
from handrail.formats.xdsl_extras import BAD_STATE_PROPERTY, FINDING_PROPERTY, LIST_PROPERTIES
from handrail.formats.xdsl_plates import DEFAULT_SLICES, as_plate
from handrail.model.chains import NoisyChain
from handrail.model.dynamic import DynamicNetwork
from handrail.model.graph import Dag, repeated
from handrail.model.language import t
from handrail.model.layout import layout
from handrail.model.network import Network, Node, Utility
from handrail.model.wording import is_wide
from handrail.version import __version__

_MARGIN = 30

UNUSED_BY_GENIE = "GeNIe does not use what {name!r} keeps as {properties}."


def render(model: Network | DynamicNetwork) -> tuple[bytes, list[str]]:
    """The file's content, and a sentence for each thing that had to change."""
    notes: list[str] = []
    if isinstance(model, DynamicNetwork):
        model = as_plate(model, notes)
    net = model.first if isinstance(model, DynamicNetwork) else model

    def text(value: str) -> str:
        if NOT_XML.search(value):
            notes.append(
                t("Control characters in {text!r} are written as spaces.", text=value[:60])
            )
        return NOT_XML.sub(" ", value).replace("\r\n", "\n").replace("\n", "\\n")

    ids, state_ids = network_identifiers(net, notes)
    drawn: list[Node | Utility] = [*map(net.node, net.dag.order), *net.utilities]
    titles = _titles(drawn, notes)
    sizes = {name: _box(title) for name, title in titles.items()}
    centres = {node.name: node.position for node in drawn if node.position}
    if len(centres) < len(sizes):
        if centres:
            notes.append(t("Some nodes have no position, so the whole network is laid out afresh."))
        arcs = [(parent, each.name) for each in net.utilities for parent in each.parents]
        drawing = layout(Dag(ids, [*net.arcs, *arcs]), sizes)
        centres = {name: (x + _MARGIN, y + _MARGIN) for name, (x, y) in drawing.positions.items()}

    title = model.name or "Network"
    root = etree.Element("smile", version="1.0", id=identifiers([title], "N")[title])
    root.set("numsamples", "10000")
    nodes = etree.SubElement(root, "nodes")
    genie = etree.SubElement(etree.SubElement(root, "extensions"), "genie", version="1.0")
    genie.attrib.update({"app": f"handrail {__version__}", "name": text(title)})
    if net.comment:
        etree.SubElement(genie, "comment").text = text(net.comment)
    for node in drawn:
        name = node.name
        if isinstance(node, Utility):
            kind, numbers = "utility", {"utilities": np.ravel(node.values).tolist()}
        else:
            kind, numbers = _definition(net, name, notes)
        element = etree.SubElement(nodes, kind, id=ids[name])
        if node.parents:
            etree.SubElement(element, "parents").text = " ".join(ids[p] for p in node.parents)
        for tag, values in numbers.items():
            if values:
                etree.SubElement(element, tag).text = " ".join(map(repr, values))
        if isinstance(node, Node):
            _add_states(element, node, state_ids[name], net.findings.get(name), notes)

        shape = etree.SubElement(genie, "node", id=ids[name])
        etree.SubElement(shape, "name").text = text(titles[name])
        etree.SubElement(shape, "interior", color="e5f6f7")
        etree.SubElement(shape, "outline", color="000080")
        etree.SubElement(shape, "font", color="000000", name="Arial", size="8")
        (x, y), (width, height) = centres[name], sizes[name]
        left, top = round(x - width / 2), round(y - height / 2)
        edges = left, top, round(2 * x) - left, round(2 * y) - top
        etree.SubElement(shape, "position").text = " ".join(map(str, edges))
        if node.comment:
            etree.SubElement(shape, "comment").text = text(node.comment)
    if isinstance(model, DynamicNetwork):
        _add_plate(root, model, ids)
    etree.indent(root, "\t")
    declaration = b'<?xml version="1.0" encoding="UTF-8"?>\n'
    return declaration + etree.tostring(root, encoding="utf-8"), notes


def _add_states(
    element: etree._Element, node: Node, ids: dict[str, str], finding: str | None, notes: list[str]
) -> None:
    """The states and intervals go first. User properties take what GeNIe has no field for."""
    element[:0] = [etree.Element("state", id=state) for state in ids.values()]
    lists = {key: getattr(node, field) for key, field in LIST_PROPERTIES.items()}
    if node.bounds and all(map(isfinite, node.bounds)) and node.bounds[0] < node.bounds[-1]:
        element.insert(len(ids), intervals := etree.Element("intervals"))
        intervals.text = " ".join(map(repr, lists.pop("handrail_bounds")))
    stored = {key: json.dumps(values) for key, values in lists.items() if values}
    if finding is not None:
        stored[FINDING_PROPERTY] = ids[finding]
    if stored:
        notes.append(t(UNUSED_BY_GENIE, name=node.name, properties=t(" and ").join(stored)))
    if node.bad_state is not None:
        stored[BAD_STATE_PROPERTY] = ids[node.bad_state]
    for key, value in stored.items():
        etree.SubElement(element, "property", id=key).text = value


def _add_plate(root: etree._Element, model: DynamicNetwork, ids: dict[str, str]) -> None:
    static = {ids[name] for name in model.static}
    for element in root.iterfind("nodes/*"):
        if element.get("id") not in static:
            element.set("dynamic", "plate")
    plate = etree.Element("dynamic", numslices=str(model.slices or DEFAULT_SLICES))
    root.insert(1, plate)
    for name, later in model.transitions.items():
        cpt = etree.SubElement(plate, "cpt", id=ids[name], order="1")
        etree.SubElement(cpt, "parents").text = " ".join(ids[each] for each in later.previous)
        numbers = np.ravel(later.table).tolist()
        etree.SubElement(cpt, "probabilities").text = " ".join(map(repr, numbers))
    genie = root.findall("extensions/genie")[0]
    shapes = [shape for shape in genie.iterfind("node") if shape.get("id") not in static]
    if boxes := [list(map(int, shape.findtext("position", "").split())) for shape in shapes]:
        low, high = np.min(boxes, axis=0)[:2] - _MARGIN, np.max(boxes, axis=0)[2:] + _MARGIN
        frame = etree.Element("plate", leftwidth="120", rightwidth="120")
        frame.text = f"{low[0] - 120} {low[1]} {high[0] + 120} {high[1]}"
        genie.insert(len(genie.findall("comment")), frame)


def _definition(net: Network, name: str, notes: list[str]) -> tuple[str, dict[str, list[float]]]:
    """A node's tag, and the numbers under each tag within it."""
    if net.node(name).decision:
        return "decision", {}
    chain = net.chain(name)
    # GeNIe takes the last state of a noisy node, and each parent's last row, to be "off".
    if isinstance(chain, NoisyChain) and chain.off == len(net.states(name)) - 1:
        owners, rows = [], []
        for effect in chain.effects(chain.parameters):
            order = np.argsort(~effect[:, :-1].any(axis=1), kind="stable")
            owners += order.tolist()
            rows += effect[order].ravel().tolist()
        return "noisymax", {"strengths": owners, "parameters": rows + chain.parameters[-1].tolist()}
    if chain:
        notes.append(t("Node {name!r} is written as a full table.", name=name))
    return "cpt", {"probabilities": net.table(name).ravel().tolist()}


def _titles(drawn: list[Node | Utility], notes: list[str]) -> dict[str, str]:
    """Distinct titles: pyAgrum names nodes by them, and refuses a file that repeats one."""
    titles = {node.name: node.title or node.name for node in drawn}
    shared = set(repeated(titles.values()))
    for name, title in titles.items():
        if title in shared and title != name:
            titles[name] = f"{title} ({name})"
            notes.append(
                t(
                    "Node {name!r} shares its title, which becomes {title!r}.",
                    name=name,
                    title=titles[name],
                )
            )
    return titles


def _box(label: str) -> tuple[int, int]:
    """The size in pixels of an ellipse around a label that wraps in 8-point Arial."""

    def length(text: str) -> int:
        return sum(12 if is_wide(letter) else 7 for letter in text)

    longest_word = max(map(length, re.findall(r"[!-~]+", label)), default=0)
    line = max(min(length(label), 112), longest_word, 42)
    lines = 1 if length(label) <= line else ceil(1.2 * length(label) / line)
    return 2 * ceil(0.65 * line + 6), 18 * lines + 22

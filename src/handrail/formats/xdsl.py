"""Reading GeNIe's .xdsl files."""

from itertools import accumulate, pairwise
from math import isfinite, prod
from typing import Any

import numpy as np
from lxml.etree import _Element as Element
from numpy.typing import NDArray

from handrail.formats.node_lines import at_named_node
from handrail.formats.safe_xml import parse_xml
from handrail.formats.xdsl_extras import (
    FINDING_PROPERTY,
    RESAVE,
    left_out,
    numbers,
    own_fields,
    utility_weights,
)
from handrail.model.dynamic import DynamicNetwork, Transition
from handrail.model.errors import HandrailError, listed, located, on_line
from handrail.model.gates import NoisyMax
from handrail.model.language import msg
from handrail.model.network import MAX_EXPANDED_ENTRIES, Network, Node, Utility

_SUBMODEL_GAP = 120
_TABLES = ("cpt", "deterministic", "noisymax", "decision")
_UTILITIES = ("utility", "mau")


def parse(content: bytes) -> Network | DynamicNetwork:
    root = parse_xml(content)
    if root.tag != "smile":
        raise HandrailError("This XML file is not a GeNIe network.", RESAVE, place=on_line(1))
    elements = root.findall("nodes/*")
    _refuse_unsupported([*elements, *root.findall("dynamic/*")])
    with at_named_node({element.get("id", ""): element.sourceline or 1 for element in elements}):
        return _with_plate(root, elements, _network(root, elements))


def _network(root: Element, elements: list[Element]) -> Network:
    genie = next(root.iterfind("extensions/genie"), root.makeelement("genie"))
    drawn = {shape.get("id"): shape for shape in genie.iter("node")}
    positions = _positions(genie)
    sizes = {element.get("id", ""): len(element.findall("state")) for element in elements}
    notes = left_out(root)
    weights = utility_weights([each for each in elements if each.tag in _UTILITIES], notes)
    nodes, utilities = [], []
    for element in elements:
        with located(place=on_line(element.sourceline)):
            if not (name := element.get("id", "")):
                raise HandrailError("A node has no id.", RESAVE)
            parents = element.findtext("parents", "").split()
            if unknown := [parent for parent in parents if parent not in sizes]:
                raise HandrailError(
                    msg(
                        "{name!r} has the unknown parent {unknown}.",
                        name=name,
                        unknown=listed(unknown),
                    ),
                    RESAVE,
                )
            shape = drawn.get(name)
            title = _text(shape, "name")
            about: dict[str, Any] = {
                "parents": parents,
                "title": "" if title == name else title,
                "comment": _text(shape, "comment"),
                "position": positions.get(name),
            }
            if element.tag == "utility":
                values = numbers(element, "utilities") * weights.get(name, 1.0)
                utilities.append(Utility(name, values=values, **about))
            elif element.tag != "mau":
                nodes.append(_node(name, element, sizes, about))
    if "agrum" in genie.get("app", "").lower() and any(len(node.parents) > 1 for node in nodes):
        raise HandrailError(
            "pyAgrum wrote this file, and it can order the rows of .xdsl tables differently "
            "from GeNIe, which would give wrong probabilities.",
            "Save the network from pyAgrum as .bif instead.",
        )
    stored = root.iterfind(f"nodes/*/property[@id='{FINDING_PROPERTY}']")
    return Network(
        nodes,
        genie.get("name") or root.get("id", ""),
        utilities=utilities,
        findings={next(each.iterancestors()).get("id", ""): each.text or "" for each in stored},
        comment=_text(genie, "comment"),
        notes=notes,
    )


def _text(shape: Element | None, tag: str) -> str:
    return "" if shape is None else shape.findtext(tag, "").replace("\\n", "\n")


def _with_plate(root: Element, elements: list[Element], net: Network) -> Network | DynamicNetwork:
    static = [element.get("id", "") for element in elements if not element.get("dynamic")]
    later = [_transition(element, net) for element in root.findall("dynamic/*")]
    if len(static) == len(elements) and not later:
        return net
    plate = root.find("dynamic")
    slices = None if plate is None else plate.get("numslices")
    if slices is not None and not (slices.isdecimal() and len(slices) < 20):
        raise HandrailError(
            msg("The number of slices is {slices!r}, not a whole number.", slices=slices), RESAVE
        )
    return DynamicNetwork(net, later, static, None if slices is None else int(slices))


def _transition(element: Element, first: Network) -> Transition:
    """<parents> lists only the lagged parents. In the table, same-slice parents come first."""
    with located(place=on_line(element.sourceline)):
        node = first.node(element.get("id", ""))
        table = _full_table(element, list(node.states))
        return Transition(node.name, table, node.parents, element.findtext("parents", "").split())


def _refuse_unsupported(elements: list[Element]) -> None:
    kinds: dict[str, list[Element]] = {}
    for element in elements:
        if (role := element.get("dynamic") or "plate") != "plate":
            kinds.setdefault(msg("{kind} nodes", kind=role), []).append(element)
        elif (order := element.get("order", "1")) != "1":
            kinds.setdefault(msg("arcs of order {order} into the nodes", order=order), []).append(
                element
            )
        elif (
            element.tag not in ("cpt", "deterministic")
            and next(element.iterancestors()).tag == "dynamic"
        ):
            kinds.setdefault(
                msg("arcs across slices into the {kind} nodes", kind=element.tag), []
            ).append(element)
        elif element.tag == "equation":
            kinds.setdefault(msg("continuous equation nodes"), []).append(element)
        elif element.tag not in _TABLES and element.tag not in _UTILITIES:
            kinds.setdefault(msg("{kind} nodes", kind=element.tag), []).append(element)
    if kinds:
        names = msg("; ").join(
            (
                msg(
                    "{kind} {names}",
                    kind=kind,
                    names=listed(dict.fromkeys((element.get("id") for element in found))),
                )
                for kind, found in kinds.items()
            )
        )
        raise HandrailError(
            msg("handrail cannot read the {names}.", names=names),
            "In a copy, use GeNIe to change them to general chance nodes (discretize equations "
            "first), or to unroll time.",
            place=on_line(next(iter(kinds.values()))[0].sourceline),
        )


def _node(name: str, element: Element, sizes: dict[str, int], about: dict[str, Any]) -> Node:
    states = [state.get("id", "") for state in element.iterchildren("state")]
    fields = own_fields(element)
    if ends := element.findtext("intervals", "").split():
        fields["bounds"] = tuple(numbers(element, "intervals").tolist())
        states = states if any(states) else [f"{low} to {high}" for low, high in pairwise(ends)]
    if not (states and all(states)):
        raise HandrailError(
            msg("A state of {name!r} has no id.", name=name), "Name the states in GeNIe."
        )
    table: NDArray[np.float64] | NoisyMax
    if element.tag == "noisymax":
        table = _noisy_max(element, states, [sizes[parent] for parent in about["parents"]])
    elif element.tag == "decision":
        size = len(states) * prod(sizes[parent] for parent in about["parents"])
        if size > MAX_EXPANDED_ENTRIES:
            raise HandrailError(
                msg("The decision {name!r} has too many parents.", name=name),
                "Remove some arcs into it.",
            )
        table = np.full(size, 1 / len(states))
    else:
        table = _full_table(element, states)
    return Node(name, states, table, decision=element.tag == "decision", **about, **fields)


def _full_table(element: Element, states: list[str]) -> NDArray[np.float64]:
    """Of a <cpt> or <deterministic> node."""
    if element.tag == "cpt":
        return numbers(element, "probabilities")
    results = element.findtext("resultingstates", "").split()
    if unknown := sorted(set(results) - set(states)):
        raise HandrailError(
            msg(
                "Node {name!r} has no state {unknown}.",
                name=element.get("id"),
                unknown=listed(unknown),
            ),
            RESAVE,
        )
    return np.array([result == state for result in results for state in states], dtype=np.float64)


def _noisy_max(element: Element, states: list[str], counts: list[int]) -> NoisyMax:
    """<strengths> says, parent by parent, which state owns each row of <parameters>."""
    owners, values = numbers(element, "strengths"), numbers(element, "parameters")
    spans = list(pairwise(accumulate(counts, initial=0)))
    if (
        not all(counts)
        or len(owners) != sum(counts)
        or len(values) != (len(owners) + 1) * len(states)
        or any(sorted(owners[low:high]) != list(range(high - low)) for low, high in spans)
    ):
        raise HandrailError(
            msg(
                "The noisy-MAX node {name!r} does not fit its parents and states.",
                name=element.get("id"),
            ),
            RESAVE,
        )
    rows = np.reshape(values, (-1, len(states)))
    try:
        return NoisyMax([rows[low + np.argsort(owners[low:high])] for low, high in spans], rows[-1])
    except HandrailError as error:
        raise HandrailError(
            msg("Node {name!r}: {cause}", name=element.get("id"), cause=error.cause), error.remedy
        ) from None


def _positions(genie: Element) -> dict[str, tuple[float, float]]:
    """Node centres. Each submodel has a canvas of its own, which goes below those before it."""
    positions: dict[str, tuple[float, float]] = {}
    bottom = None
    for canvas in (genie, *genie.iter("submodel")):
        centres = {}
        for shape in canvas.iterfind("node"):
            box = numbers(shape, "position").tolist()
            if len(box) == 4 and isfinite(sum(box)):
                centres[shape.get("id", "")] = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        if centres:
            heights = [y for _, y in centres.values()]
            shift = 0.0 if bottom is None else bottom + _SUBMODEL_GAP - min(heights)
            positions |= {name: (x, y + shift) for name, (x, y) in centres.items()}
            bottom = max(heights) + shift
    return positions

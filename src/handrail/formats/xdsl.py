"""Reading GeNIe's .xdsl files."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from math import isfinite

import numpy as np
from lxml.etree import _Element as Element
from numpy.typing import NDArray

from handrail.formats.safe_xml import parse_xml
from handrail.model.dynamic import DynamicNetwork, Transition
from handrail.model.errors import HandrailError, listed, located
from handrail.model.gates import NoisyMax
from handrail.model.network import Network, Node

BAD_STATE_PROPERTY = "handrail_bad_state"
_RESAVE = "Open the file in GeNIe and save it again."
_SUBMODEL_GAP = 120


def parse(content: bytes) -> Network | DynamicNetwork:
    root = parse_xml(content)
    if root.tag != "smile":
        raise HandrailError("This XML file is not a GeNIe network.", _RESAVE, place="line 1")
    elements = root.findall("nodes/*")
    _refuse_unsupported([*elements, *root.findall("dynamic/*")])
    genie = root.find("extensions/genie")
    drawn = {} if genie is None else {shape.get("id"): shape for shape in genie.iter("node")}
    positions = {} if genie is None else _positions(genie)
    sizes = {element.get("id", ""): len(element.findall("state")) for element in elements}
    nodes = []
    for element in elements:
        with located(place=f"line {element.sourceline}"):
            name = element.get("id", "")
            nodes.append(_node(name, element, sizes, drawn.get(name), positions.get(name)))
    if "agrum" in ("" if genie is None else genie.get("app", "")).lower() and any(
        len(node.parents) > 1 for node in nodes
    ):
        raise HandrailError(
            "pyAgrum wrote this file, and it can order the rows of .xdsl tables differently "
            "from GeNIe, which would give wrong probabilities.",
            "Save the network from pyAgrum as .bif instead.",
        )
    net = Network(nodes, ("" if genie is None else genie.get("name")) or root.get("id", ""))
    static = [element.get("id", "") for element in elements if not element.get("dynamic")]
    later = [_transition(element, net) for element in root.findall("dynamic/*")]
    if len(static) == len(nodes) and not later:
        return net
    plate = root.find("dynamic")
    slices = None if plate is None else plate.get("numslices")
    if slices is not None and not (slices.isdecimal() and len(slices) < 20):
        raise HandrailError(f"The number of slices is {slices!r}, not a whole number.", _RESAVE)
    return DynamicNetwork(net, later, static, None if slices is None else int(slices))


def _transition(element: Element, first: Network) -> Transition:
    """<parents> has the lagged parents alone. The table runs over the ordinary ones first."""
    with located(place=f"line {element.sourceline}"):
        node = first.node(element.get("id", ""))
        read = _chance_table if element.tag == "cpt" else _deterministic_table
        table = read(element, list(node.states), {})
        return Transition(node.name, table, node.parents, element.findtext("parents", "").split())


def _refuse_unsupported(elements: list[Element]) -> None:
    kinds: dict[str, list[Element]] = {}
    for element in elements:
        if (role := element.get("dynamic") or "plate") != "plate":
            kinds.setdefault(role, []).append(element)
        elif (order := element.get("order", "1")) != "1":
            kinds.setdefault(f"arcs of order {order} into the", []).append(element)
        elif element.tag == "noisymax" and next(element.iterancestors()).tag == "dynamic":
            kinds.setdefault("arcs across slices into the noisy-MAX", []).append(element)
        elif element.tag not in _TABLES:
            kinds.setdefault(str(element.tag), []).append(element)
    if kinds:
        names = "; ".join(
            f"{kind} nodes {listed(dict.fromkeys(element.get('id') for element in found))}"
            for kind, found in kinds.items()
        )
        raise HandrailError(
            f"handrail cannot read the {names}.",
            "In a copy, use GeNIe to change them to general chance nodes, or to unroll time.",
            place=f"line {next(iter(kinds.values()))[0].sourceline}",
        )


def _node(
    name: str,
    element: Element,
    sizes: dict[str, int],
    shape: Element | None,
    position: tuple[float, float] | None,
) -> Node:
    if not name:
        raise HandrailError("A node has no id.", _RESAVE)
    states = [state.get("id", "") for state in element.iterfind("state")]
    title = "" if shape is None else shape.findtext("name", "")
    comment = "" if shape is None else shape.findtext("comment", "").replace("\\n", "\n")
    if bounds := element.findtext("intervals", "").split():
        spans = [f"{low} to {high}" for low, high in pairwise(bounds)]
        states = states if any(states) else spans
        comment = f"{comment}\nState intervals: {', '.join(spans)}".strip()
    if not all(states):
        raise HandrailError(f"A state of {name!r} has no id.", "Name the states in GeNIe.")
    return Node(
        name,
        states,
        _TABLES[str(element.tag)](element, states, sizes),
        element.findtext("parents", "").split(),
        title="" if title == name else title.replace("\\n", "\n"),
        comment=comment,
        position=position,
        bad_state=element.findtext(f"property[@id='{BAD_STATE_PROPERTY}']"),
    )


def _numbers(element: Element, tag: str) -> list[float]:
    try:
        return list(map(float, element.findtext(tag, "").split()))
    except ValueError:
        raise HandrailError(
            f"The {tag} of {element.get('id')!r} must be numbers.",
            _RESAVE,
            place=f"line {element.sourceline}",
        ) from None


def _chance_table(
    element: Element, states: list[str], sizes: dict[str, int]
) -> NDArray[np.float64]:
    return np.array(_numbers(element, "probabilities"))


def _deterministic_table(
    element: Element, states: list[str], sizes: dict[str, int]
) -> NDArray[np.float64]:
    results = element.findtext("resultingstates", "").split()
    if unknown := sorted(set(results) - set(states)):
        raise HandrailError(f"Node {element.get('id')!r} has no state {listed(unknown)}.", _RESAVE)
    return np.array([result == state for result in results for state in states], dtype=np.float64)


def _noisy_max(element: Element, states: list[str], sizes: dict[str, int]) -> NoisyMax:
    """<strengths> says, parent by parent, which state owns each row of <parameters>."""
    counts = [sizes.get(parent, 0) for parent in element.findtext("parents", "").split()]
    owners, numbers = _numbers(element, "strengths"), _numbers(element, "parameters")
    spans = list(pairwise(accumulate(counts, initial=0)))
    if (
        not (states and all(counts))
        or len(owners) != sum(counts)
        or len(numbers) != (len(owners) + 1) * len(states)
        or any(sorted(owners[low:high]) != list(range(high - low)) for low, high in spans)
    ):
        raise HandrailError(
            f"The noisy-MAX node {element.get('id')!r} does not fit its parents and states.",
            _RESAVE,
        )
    rows = np.reshape(numbers, (-1, len(states)))
    try:
        return NoisyMax([rows[low + np.argsort(owners[low:high])] for low, high in spans], rows[-1])
    except HandrailError as error:
        raise HandrailError(f"Node {element.get('id')!r}: {error.cause}", error.remedy) from None


_Reader = Callable[[Element, list[str], dict[str, int]], NDArray[np.float64] | NoisyMax]
_TABLES: dict[str, _Reader] = {
    "noisymax": _noisy_max,
    "cpt": _chance_table,
    "deterministic": _deterministic_table,
}


def _positions(genie: Element) -> dict[str, tuple[float, float]]:
    """Node centres. Each submodel has a canvas of its own, which goes below those before it."""
    positions: dict[str, tuple[float, float]] = {}
    bottom = None
    for canvas in (genie, *genie.iter("submodel")):
        centres = {}
        for shape in canvas.iterfind("node"):
            box = _numbers(shape, "position")
            if len(box) == 4 and isfinite(sum(box)):
                centres[shape.get("id", "")] = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        if centres:
            heights = [y for _, y in centres.values()]
            shift = 0.0 if bottom is None else bottom + _SUBMODEL_GAP - min(heights)
            positions |= {name: (x, y + shift) for name, (x, y) in centres.items()}
            bottom = max(heights) + shift
    return positions

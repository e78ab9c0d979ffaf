"""Reading Hugin's NET language."""

import re
from collections.abc import Sequence
from math import inf

from handrail.formats.braced_text import BracedBlock, read_blocks, text_of
from handrail.formats.parsed_nodes import (
    ParsedNode,
    ParsedNodes,
    fault,
    floats,
    number_names,
    point,
)
from handrail.model.errors import listed
from handrail.model.language import msg, t
from handrail.model.network import Network

_NODE = re.compile(r"(?:(discrete|continuous)\s+)?(node|decision|utility|function)\s+(\S+)")
_POTENTIAL = re.compile(r"potential\s*\(\s*([^\s|()]++)\s*+(?:\|([^|()]*))?\)")
# UnBBayes keeps a node's description in a comment.
_DESCRIPTION = re.compile(r'^([ \t]*+)%descricao ("[^"\\\n]*")[ \t]*$', re.M)
# Written for an open lower bound, as pyAgrum cannot read Hugin's "-infinity".
LOWEST = -1e308

Position = tuple[float, float] | None


def parse(content: bytes) -> Network:
    text = text_of(content)
    if "%descricao" in text:
        text = _DESCRIPTION.sub(r"\1descricao = \2;", text)
    nodes = ParsedNodes()
    net, potentials = BracedBlock("net", 1), []
    for block in read_blocks(text, r"%[^\n]*"):
        if block.heading.split()[:1] == ["class"]:
            raise fault(
                block.line,
                msg("{heading!r} is an object-oriented class.", heading=block.heading),
                "In Hugin, make a plain network from it and save that as a .net file.",
            )
        if block.blocks:
            raise fault(block.line, msg("{heading!r} is not closed.", heading=block.heading[:60]))
        if block.heading == "net":
            net = block
        elif found := _POTENTIAL.fullmatch(block.heading):
            potentials.append((found[1], (found[2] or "").split(), block))
        else:
            nodes.add(_parse_node(block))
    for name, parents, block in potentials:
        nodes.set_table(name, parents, data := block.words("data"), block.line, called="policy")
        if not data and nodes[name].kind != "decision" and block.words("model_data"):
            raise fault(
                block.line,
                msg("Node {name!r} has expressions and no table.", name=name),
                "In Hugin, turn the expressions into a table and save again.",
            )
    for key, what in (
        ("experience", "experience counts"),
        ("fading", "fading factors"),
        ("model_data", "expressions behind the tables"),
    ):
        if names := [name for name, _, block in potentials if key in block.fields]:
            nodes.notes.append(
                t("The {what} of {names} are not kept.", what=t(what), names=listed(names))
            )
    positions = flipped([node.position for node in nodes.values()])
    for node, position in zip(nodes.values(), positions, strict=True):
        node.position = position
    return nodes.to_network(net.text("name") or net.text("label"), net.text("HR_Desc"))


def flipped(positions: Sequence[Position]) -> list[Position]:
    """Mirror the positions vertically, as Hugin's y runs upwards. Doing it twice restores them."""
    heights = [position[1] for position in positions if position] or [0]
    extent = min(heights) + max(heights)
    return [(position[0], extent - position[1]) if position else None for position in positions]


def _parse_node(block: BracedBlock) -> ParsedNode:
    line = block.line
    if not (found := _NODE.fullmatch(block.heading)):
        raise fault(
            line,
            msg(
                "{heading!r} does not start a node or one node's potential.",
                heading=block.heading[:60],
            ),
        )
    name = found[3]
    if found[1] == "continuous" or found[2] == "function":
        raise fault(
            line,
            msg(
                "Node {name!r} is a function node."
                if found[2] == "function"
                else "Node {name!r} is a continuous node.",
                name=name,
            ),
            "In Hugin, replace it by an interval node with a table, and save again.",
        )
    node = ParsedNode(
        name,
        line,
        "nature" if found[2] == "node" else found[2],
        [state.strip() for state in block.words("states")],
        block.text("label"),
        block.text("HR_Desc") or block.text("descricao").replace("#", "\n"),
        point(block.words("position"), name, line),
    )
    subtype, names = block.text("subtype"), []
    if subtype in ("number", "interval") and "state_values" in block.fields:
        values = floats(block.words("state_values"), name, line)
        values = [-inf if value == LOWEST else value for value in values]
        node.details["bounds" if subtype == "interval" else "state_values"] = values
        names = number_names(values, intervals=subtype == "interval")
    elif subtype == "boolean":
        names = ["false", "true"]
    if not any(node.states) and names:
        node.states = names
    node.states = [state or f"state{index}" for index, state in enumerate(node.states)]
    return node

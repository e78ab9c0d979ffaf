"""Reading Netica's text format."""

import re
from itertools import pairwise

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
from handrail.model.network import MAX_EXPANDED_ENTRIES, Network

_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_NODE = re.compile(r"(define\s+)?(?:node|param)\s+(\w+)\s*(?:\(([\w\s,]*)\))?")
_BLANKS = {"@imposs", "@undef", "*"}
_MAX_UNNAMED_STATES = 10_000
_NOT_KEPT = {
    "equation": "The equations of {names} are not kept. The tables saved with them are used.",
    "numcases": "The experience counts of {names} are not kept.",
    "statecomments": "The comments on the states of {names} are not kept.",
    "likelihood": "The likelihood findings saved for {names} are not applied.",
}


def parse(content: bytes) -> Network:
    nets = read_blocks(text_of(content), _COMMENT)
    if len(nets) != 1 or nets[0].heading.split()[:1] != ["bnet"]:
        raise fault(nets[-1].line if nets else 1, "The file does not hold one Netica network.")
    (net,) = nets
    nodes = ParsedNodes()
    findings, kept, notes = {}, [], nodes.notes
    for name, block in _nodes(net):
        kind = block.text("kind").lower() or "nature"
        if kind in ("constant", "assume"):
            said = filter(None, map(block.text, ("title", "comment", "value")))
            notes.append(
                t(
                    "The constant or note {name!r} is not a node: {said!r}.",
                    name=name,
                    said="; ".join(said),
                )
            )
        elif kind != "disconnected":  # its child reports the missing parent
            nodes.add(node := _parse_node(name, kind, block))
            _read_table(node, block, notes)
            kept.append((name, block))
            if finding := block.words("evidence") or block.words("value"):
                if len(finding) == 1 and node.states:
                    findings[name] = node.states[_state(node, finding[0])]
                else:
                    notes.append(
                        t("The finding saved for {name!r} is not a state: not applied.", name=name)
                    )
    for key, sentence in _NOT_KEPT.items():
        if names := [name for name, block in kept if key in block.fields]:
            notes.append(t(sentence, names=listed(names)))
    name = net.text("title") or net.heading[4:].strip()
    return nodes.to_network(name, net.text("comment"), findings)


def _nodes(net: BracedBlock) -> list[tuple[str, BracedBlock]]:
    """The nodes, each with the fields that it inherits from `define node` classes."""
    nodes, classes = [], dict[str, BracedBlock]()
    for block in net.blocks:
        if not (found := _NODE.fullmatch(block.heading)):
            if block.heading.startswith(("node", "param")) or "kind" in block.fields:
                raise fault(
                    block.line,
                    msg("{heading!r} does not start a node.", heading=block.heading[:60]),
                )
            continue
        for base in (found[3] or "").replace(",", " ").split()[::-1]:
            if base not in classes:
                raise fault(
                    block.line,
                    msg("Node {name!r} is of an unknown class {base!r}.", name=found[2], base=base),
                )
            block.fields = classes[base].fields | block.fields
        if found[1]:
            classes[found[2]] = block
        else:
            nodes.append((found[2], block))
    return nodes


def _parse_node(name: str, kind: str, block: BracedBlock) -> ParsedNode:
    line = block.line
    if kind not in ("nature", "decision", "utility"):
        raise fault(
            line, msg("Node {name!r} is of the unknown kind {kind!r}.", name=name, kind=kind)
        )
    if any(floats(block.words("delays"), name, line)):
        raise fault(
            line,
            msg("Node {name!r} has a time-delay link.", name=name),
            "Expand time in Netica and save that.",
        )
    centre = next((part.words("center") for part in block.blocks if "center" in part.fields), [])
    shown = block.text("title"), block.text("comment"), point(centre, name, line)
    node = ParsedNode(name, line, kind, (), *shown, parents=block.words("parents"))
    if kind == "utility":
        return node
    continuous = block.text("discrete").upper() == "FALSE"
    levels, titles = floats(block.words("levels"), name, line), block.words("statetitles")
    if levels:
        node.details["bounds" if continuous else "state_values"] = levels
    if titles:
        node.details["state_titles"] = titles
    usable = titles if all(titles) and len(set(titles)) == len(titles) else []
    node.states = block.words("states") or usable or number_names(levels, intervals=continuous)
    if not node.states and continuous:
        raise fault(
            line,
            msg("Node {name!r} is continuous and has no intervals.", name=name),
            "Discretize it in Netica, make its table and save again.",
        )
    if not node.states:
        count = len(titles) or _index(block.text("numstates"), _MAX_UNNAMED_STATES) or 0
        node.states = [f"state{index}" for index in range(count)]
    return node


def _read_table(node: ParsedNode, block: BracedBlock, notes: list[str]) -> None:
    name, size = node.name, len(node.states)
    probs, results = block.words("probs"), block.words("functable")
    words = probs or results
    if node.kind == "decision":
        if words:
            notes.append(t("The policy saved for the decision {name!r} is not kept.", name=name))
        return
    if not words:
        if block.text("equation"):
            raise fault(
                node.line,
                msg("Node {name!r} has an equation and no table.", name=name),
                "In Netica choose Table > Equation to Table, and save again.",
            )
        return
    blanks = not _BLANKS.isdisjoint(words)
    if blanks:
        sentence = (
            "Impossible or undefined rows in the table of {name!r} are 0."
            if node.kind == "utility"
            else "Impossible or undefined rows in the table of {name!r} are uniform."
        )
        notes.append(t(sentence, name=name))
    if node.kind == "utility":
        node.table = floats(("0" if word in _BLANKS else word for word in words), name, node.line)
    elif not size:
        return
    elif probs:
        if blanks:
            words = [repr(1 / size) if word in _BLANKS else word for word in words]
        node.table = floats(words, name, node.line)
    elif len(words) * size > 4 * MAX_EXPANDED_ENTRIES:
        raise fault(
            node.line,
            msg("The function table of {name!r} is too large.", name=name),
            "Split the node.",
        )
    else:
        rows = {word: [1 / size] * size for word in _BLANKS}
        for word in dict.fromkeys(words):
            if word not in rows:
                rows[word] = [0.0] * size
                rows[word][_state(node, word)] = 1.0
        node.table = [entry for word in words for entry in rows[word]]


def _index(word: str, limit: int) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 and int(word) < limit else None


def _state(node: ParsedNode, word: str) -> int:
    """The state meant by a name, by `#index`, or by a real value."""
    if word[:1] == "#" and (index := _index(word[1:], len(node.states))) is not None:
        return index
    if word in node.states:
        return node.states.index(word)
    if re.fullmatch(r"[-+]?(?:(?:\d++\.?\d*+|\.\d+)(?:[eE][-+]?\d+)?|INFINITY)", word):
        value = float(word)
        spans = [sorted(pair) for pair in pairwise(node.details.get("bounds", ()))]
        for fits in (
            [value == level for level in node.details.get("state_values", ())],
            [low <= value < high for low, high in spans],
            [value == high for _, high in spans],
        ):
            if True in fits[: len(node.states)]:
                return fits.index(True)
    raise fault(node.line, msg("Node {name!r} has no state {word!r}.", name=node.name, word=word))

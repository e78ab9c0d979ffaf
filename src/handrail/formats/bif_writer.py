"""Writing the Bayesian Interchange Format, in the plain form that other readers accept."""

from itertools import product

from handrail.formats.identifiers import identifiers, network_identifiers
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, listed
from handrail.model.network import Network

_NOT_HELD = {
    "title": "titles",
    "comment": "comments",
    "position": "positions",
    "bad_state": "bad states",
    "bounds": "state intervals",
    "state_values": "state values",
    "state_titles": "state titles",
}


def render(net: Network | DynamicNetwork) -> tuple[bytes, list[str]]:
    """The file's content, and a sentence for each thing that had to change."""
    if isinstance(net, DynamicNetwork):
        raise HandrailError(
            "BIF cannot hold a dynamic network's arcs across slices.",
            "Write an .xdsl file, or write net.unrolled(slices).",
        )
    notes = [
        f"The {words} of the nodes are not written to BIF."
        for field, words in _NOT_HELD.items()
        if any(getattr(node, field) for node in net)
    ]
    notes += [f"Decision {name!r} becomes a chance node with even odds." for name in net.decisions]
    notes += [f"Utility {each.name!r} is not written to BIF." for each in net.utilities]
    if net.findings:
        notes.append(f"The findings on {listed(net.findings)} are not written to BIF.")
    if net.comment:
        notes.append("The network's comment is not written to BIF.")
    notes += [f"Node {name!r} is written as a full table." for name in net.nodes if net.chain(name)]
    ids, states = network_identifiers(net, notes, plain=True)
    (title,) = identifiers([net.name or "Network"], "N", plain=True).values()
    if net.name and title != net.name:
        notes.append(f"Network {net.name!r} has the id {title!r}.")
    lines = [f"network {title} {{", "}"]
    for name in net.nodes:
        kind = f"  type discrete [ {len(states[name])} ] {{ {', '.join(states[name].values())} }};"
        lines += [f"variable {ids[name]} {{", kind, "}"]
    for node in net:
        given = " | " + ", ".join(ids[parent] for parent in node.parents) if node.parents else ""
        lines.append(f"probability ( {ids[node.name]}{given} ) {{")
        rows = net.table(node.name).reshape(-1, len(node.states)).tolist()
        keys = product(*(states[parent].values() for parent in node.parents))
        for key, row in zip(keys, rows, strict=True):
            label = f"({', '.join(key)})" if key else "table"
            lines.append(f"  {label} {', '.join(map(repr, row))};")
        lines.append("}")
    return "\n".join([*lines, ""]).encode(), notes

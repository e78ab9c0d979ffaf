"""Writing the Bayesian Interchange Format, in the plain form that other readers accept."""

from itertools import product

from handrail.formats.identifiers import identifiers, network_identifiers
from handrail.formats.node_export import NODE_PARTS
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, listed
from handrail.model.language import t
from handrail.model.network import Network


def render(net: Network | DynamicNetwork) -> tuple[bytes, list[str]]:
    """The file's content, and a sentence for each thing that had to change."""
    if isinstance(net, DynamicNetwork):
        raise HandrailError(
            "BIF cannot hold a dynamic network's arcs across slices.",
            "Write an .xdsl file, or write net.unrolled(slices).",
        )
    notes = [
        t("The {words} of the nodes are not written to BIF.", words=t(words))
        for field, words in NODE_PARTS.items()
        if any(getattr(node, field) for node in net)
    ]
    notes += [
        t("Decision {name!r} becomes a chance node with even odds.", name=name)
        for name in net.decisions
    ]
    notes += [
        t("Utility {name!r} is not written to BIF.", name=each.name) for each in net.utilities
    ]
    if net.findings:
        notes.append(
            t("The findings on {names} are not written to BIF.", names=listed(net.findings))
        )
    if net.comment:
        notes.append(t("The network's comment is not written to BIF."))
    notes += [
        t("Node {name!r} is written as a full table.", name=name)
        for name in net.nodes
        if net.chain(name)
    ]
    ids, states = network_identifiers(net, notes, plain=True)
    (title,) = identifiers([net.name or "Network"], "N", plain=True).values()
    if net.name and title != net.name:
        notes.append(t("Network {name!r} has the id {title!r}.", name=net.name, title=title))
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

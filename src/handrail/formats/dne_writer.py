"""Writing Netica's text format."""

from collections.abc import Iterable, Sequence

from handrail.formats.braced_text import quote
from handrail.formats.identifiers import identifiers, node_id_notes, state_id_notes
from handrail.formats.node_export import nested, number, static_network, whole_pixels
from handrail.model.dynamic import DynamicNetwork
from handrail.model.language import t
from handrail.model.network import Network, Node, Utility

_LONGEST_NAME = 30


def render(net: Network | DynamicNetwork) -> tuple[bytes, list[str]]:
    """The file's content, and a sentence for each thing that had to change."""
    net, notes = static_network(net, "Netica", ["bad_state"])
    items: list[Node | Utility] = [*net, *net.utilities]
    ids = _ids([item.name for item in items], "N")
    notes += node_id_notes(ids)
    (name,) = _ids([net.name or "Network"], "N").values()
    lines = ["// ~->[DNET-1]->~", "", f"bnet {name} {{"]
    lines += [f"title = {quote(net.name)};"] if net.name not in ("", name) else []
    lines += [f"comment = {quote(net.comment)};"] if net.comment else []
    lines += ["visual V1 {", "\tdefdispform = BELIEFBARS;", "\tnodelabeling = TITLE;", "\t};"]
    positions = whole_pixels([item.position for item in items], notes)
    for item, position in zip(items, positions, strict=True):
        parents = _list(ids[parent] for parent in item.parents)
        if isinstance(item, Utility):
            fields = {"kind": "UTILITY", "discrete": "FALSE", "chance": "DETERMIN"}
            fields |= {"parents": parents, "functable": nested(item.values, ",")}
        else:
            fields = _fields(net, item, parents, notes)
        if title := item.title or (item.name if ids[item.name] != item.name else ""):
            fields["title"] = quote(title)
        if item.comment:
            fields["comment"] = quote(item.comment)
        lines += ["", f"node {ids[item.name]} {{"]
        lines += [f"\t{key} = {value};" for key, value in fields.items()]
        if position:
            lines += ["\tvisual V1 {", f"\t\tcenter = {_list(map(number, position))};", "\t\t};"]
        lines.append("\t};")
    return "\n".join([*lines, "};", ""]).encode(), notes


def _fields(net: Network, node: Node, parents: str, notes: list[str]) -> dict[str, str]:
    states = _ids(node.states, "s")
    changed = state_id_notes(node.name, states)
    notes += changed
    fields = {
        "kind": "DECISION" if node.decision else "NATURE",
        "discrete": "FALSE" if node.bounds else "TRUE",
        "states": _list(states.values()),
    }
    if titles := node.state_titles or (node.states if changed else ()):
        fields["statetitles"] = _list(map(quote, titles))
    if levels := node.bounds or node.state_values:
        fields["levels"] = _list(map(number, levels)).replace("inf", "INFINITY")
    if node.bounds and node.state_values:
        notes.append(t("The state values of {name!r} give way to its intervals.", name=node.name))
    fields["parents"] = parents
    if not node.decision:
        fields |= {"chance": "CHANCE", "probs": nested(net.table(node.name), ",")}
    if node.name in net.findings:
        fields["evidence"] = states[net.findings[node.name]]
    return fields


def _list(items: Iterable[str]) -> str:
    return f"({', '.join(items)})"


def _ids(names: Sequence[str], prefix: str) -> dict[str, str]:
    ids = identifiers(names, prefix, plain=True)
    taken, copy = {new.casefold() for new in ids.values()}, 0
    for name, long in ids.items():
        while len(ids[name]) > _LONGEST_NAME:
            copy += 1
            short = f"{long[: _LONGEST_NAME - 1 - len(str(copy))]}_{copy}"
            if short.casefold() not in taken:
                ids[name] = short
    return ids

"""Writing Hugin's NET language."""

from itertools import pairwise

from handrail.formats.braced_text import quote
from handrail.formats.hugin import LOWEST, flipped
from handrail.formats.identifiers import identifiers, node_id_notes
from handrail.formats.node_export import nested, number, static_network, whole_pixels
from handrail.model.dynamic import DynamicNetwork
from handrail.model.language import t
from handrail.model.network import Network, Node, Utility

_KEYWORDS = (
    *("net", "node", "potential", "decision", "utility", "function", "discrete", "continuous"),
    *("class", "instance", "temporal", "data", "states", "label", "position", "experience"),
)


def render(net: Network | DynamicNetwork) -> tuple[bytes, list[str]]:
    """The file's content, and a sentence for each thing that had to change."""
    net, notes = static_network(net, "Hugin", ["bad_state", "state_titles", "findings"])
    items: list[Node | Utility] = [*net, *net.utilities]
    safe = {item.name: item.name + "\0" * (item.name in _KEYWORDS) for item in items}
    found = identifiers([*_KEYWORDS, *safe.values()], "N", plain=True)
    ids = {name: found[key] for name, key in safe.items()}
    notes += node_id_notes(ids)
    lines = _block(
        "net", {"node_size": "(80 40)", **_texts(notes, name=net.name, HR_Desc=net.comment)}
    )
    potentials = []
    positions = flipped(whole_pixels([item.position for item in items], notes))
    for item, position in zip(items, positions, strict=True):
        name = ids[item.name]
        fields = _texts(
            notes,
            label=item.title or (item.name if name != item.name else ""),
            HR_Desc=item.comment,
        )
        if position:
            fields["position"] = f"({number(position[0])} {number(position[1])})"
        if isinstance(item, Utility):
            kind, data = "utility", {"data": nested(item.values, "")}
        else:
            fields |= _states(item, notes)
            kind = "decision" if item.decision else "node"
            data = {} if item.decision else {"data": nested(net.table(item.name), "")}
        lines += _block(f"{kind} {name}", fields)
        given = " | " + " ".join(ids[parent] for parent in item.parents) if item.parents else ""
        potentials += _block(f"potential ({name}{given})", data)
    return "\n".join([*lines, *potentials]).encode(), notes


def _states(node: Node, notes: list[str]) -> dict[str, str]:
    states = list(node.states)
    if not all(state and state == state.strip() and '"' not in state for state in states):
        states = list(identifiers(states, "s").values())
        notes.append(
            t(
                "The states of {name!r} are written as {states}.",
                name=node.name,
                states=", ".join(states),
            )
        )
    fields = {"states": f"({' '.join(map(quote, states))})"}
    for subtype, values, words in (
        ("interval", node.bounds, "state intervals"),
        ("number", node.state_values, "state values"),
    ):
        if not values:
            continue
        if "subtype" in fields or any(low >= high for low, high in pairwise(values)):
            notes.append(
                t(
                    "The {words} of {name!r} are not written: Hugin holds one rising list.",
                    words=t(words),
                    name=node.name,
                )
            )
        else:
            spelled = " ".join(number(max(value, LOWEST)) for value in values).replace(
                "inf", "infinity"
            )
            fields |= {"subtype": subtype, "state_values": f"({spelled})"}
    return fields


def _texts(notes: list[str], **texts: str) -> dict[str, str]:
    """Quoted fields. Double quotes become single ones, as pyAgrum cannot read escaped quotes."""
    notes += [
        t("The double quotes in {text!r} are written as single quotes.", text=text[:40])
        for text in texts.values()
        if '"' in text
    ]
    return {key: quote(text.replace('"', "'")) for key, text in texts.items() if text}


def _block(heading: str, fields: dict[str, str]) -> list[str]:
    return [heading, "{", *(f"\t{key} = {value};" for key, value in fields.items()), "}", ""]

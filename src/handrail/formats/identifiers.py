"""Ids for formats that cannot hold every name."""

import re
from collections.abc import Mapping, Sequence

from handrail.model.language import t
from handrail.model.network import Network

_SIGNS = {"<=": "at_most_", ">=": "at_least_", "<": "under_", ">": "over_", "+": "_plus"}
_KEYWORDS = {
    "network",
    "variable",
    "probability",
    "property",
    "type",
    "discrete",
    "table",
    "default",
}


def identifiers(names: Sequence[str], prefix: str, *, plain: bool = False) -> dict[str, str]:
    """Distinct ids: a letter of any alphabet, then letters, digits and underscores.

    Names that are valid already keep their spelling. `plain` allows ASCII alone, and no word
    of the BIF grammar.
    """
    flags, reserved = (re.ASCII, _KEYWORDS) if plain else (re.UNICODE, set())
    ids = {name: name for name in names if re.fullmatch(r"[^\W\d_]\w*", name, flags)}
    ids = {name: name for name in ids if name not in reserved}
    taken = {name.casefold() for name in (*ids, *reserved)}
    for name in names:
        if name in ids:
            continue
        stem = re.sub(r"[<>]=?(?=\s*\d)|(?<=\d)\+", lambda sign: _SIGNS[sign[0]], name)
        stem = re.sub(r"[\W_]+", "_", re.sub(r"^-(?=\d)", "minus_", stem), flags=flags).strip("_")
        stem = stem if stem[:1].isalpha() else prefix + stem
        new, copy = stem, 1
        while new.casefold() in taken:
            copy += 1
            new = f"{stem}_{copy}"
        ids[name] = new
        taken.add(new.casefold())
    return {name: ids[name] for name in names}


def network_identifiers(
    net: Network, notes: list[str], *, plain: bool = False
) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """The id of each node, utility and state. Every substitute is added to the notes."""
    ids = identifiers([*net.nodes, *(each.name for each in net.utilities)], "N", plain=plain)
    states = {node.name: identifiers(node.states, "s", plain=plain) for node in net}
    for name in ids:
        notes += node_id_notes({name: ids[name]}) + state_id_notes(name, states.get(name, {}))
    return ids, states


def node_id_notes(ids: Mapping[str, str]) -> list[str]:
    return [
        t("Node {name!r} has the id {new!r}.", name=name, new=new)
        for name, new in ids.items()
        if new != name
    ]


def state_id_notes(node: str, ids: Mapping[str, str]) -> list[str]:
    changed = ((state, new) for state, new in ids.items() if new != state)
    return [
        t("State {state!r} of {node!r} has the id {new!r}.", state=state, node=node, new=new)
        for state, new in changed
    ]

"""What the Netica, Hugin and XMLBIF writers share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.model.network import Network

NODE_PARTS = {
    "title": "titles",
    "comment": "comments",
    "position": "positions",
    "bad_state": "bad states",
    "bounds": "state intervals",
    "state_values": "state values",
    "state_titles": "state titles",
}
"""The fields of a node that a format may not hold, in words."""


def static_network(
    net: Network | DynamicNetwork, target: str, not_held: Sequence[str]
) -> tuple[Network, list[str]]:
    """The network, with notes on its gates and on the fields that the target cannot hold."""
    if isinstance(net, DynamicNetwork):
        raise HandrailError(
            msg(
                "handrail cannot write a dynamic network's arcs across slices to {target}.",
                target=target,
            ),
            "Write an .xdsl file, or write net.unrolled(slices).",
        )
    notes = [
        t("Node {name!r} is written as a full table.", name=name)
        for name in net.nodes
        if net.chain(name)
    ]
    for field in not_held:
        if field == "findings":
            names = list(net.findings)
        else:
            names = [node.name for node in net if getattr(node, field)]
        if names:
            words = t(NODE_PARTS.get(field, field))
            notes.append(
                t(
                    "The {words} of {names} are not written to {target}.",
                    words=words,
                    names=listed(names),
                    target=target,
                )
            )
    return net, notes


def number(value: float) -> str:
    """The shortest spelling that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")


def nested(table: ArrayLike, separator: str) -> str:
    """A table with a pair of brackets for each axis, and a line for each row."""
    values = np.atleast_1d(table)
    parts, gap = list(map(repr, values.ravel().tolist())), " "
    for size in reversed(values.shape):
        groups = (parts[at : at + size] for at in range(0, len(parts), size))
        parts, gap = [f"({(separator + gap).join(group)})" for group in groups], "\n\t\t"
    return parts[0]


def whole_pixels(
    positions: Sequence[tuple[float, float] | None], notes: list[str]
) -> list[tuple[float, float] | None]:
    rounded: list[tuple[float, float] | None] = [
        (round(at[0]), round(at[1])) if at else None for at in positions
    ]
    if rounded != list(positions):
        notes.append(t("Positions are rounded to whole pixels."))
    return rounded

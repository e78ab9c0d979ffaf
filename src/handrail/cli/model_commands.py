"""Commands that work on a network file."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from handrail.cli.terminal import say, say_json
from handrail.model.errors import HandrailError, located
from handrail.model.wording import percent

if TYPE_CHECKING:
    from handrail.model.network import Network


def query(
    model: Path,
    /,
    *,
    evidence: list[str] | None = None,
    do: list[str] | None = None,
    target: list[str] | None = None,
    json: bool = False,
) -> None:
    """Print each node's probabilities, given what was observed or done.

    Args:
        model: A network file.
        evidence: NODE=STATE that was observed. Repeat it for several.
        do: NODE=STATE set by an intervention. Repeat it for several.
        target: A node to print. By default all.
        json: Print the probabilities as JSON.
    """
    from handrail.engine.queries import posterior
    from handrail.formats.networks import read_network

    net = read_network(model)
    with located(model):
        seen, done = _assignments(net, evidence or ()), _assignments(net, do or ())
        targets = [_node(net, name) for name in target] if target else None
        beliefs = posterior(net, seen, targets, do=done)
    if json:
        say_json({"posterior": {node: dict(states) for node, states in beliefs.items()}})
        return
    for node, states in beliefs.items():
        title = net.node(node).title
        mark = " [observed]" if node in seen else " [set]" if node in done else ""
        say(f"{node}{f' ({title})' if title and title != node else ''}{mark}")
        for state, probability in states.items():
            say(f"  {percent(probability, digits=2):>9}  {state}")


def _node(net: Network, name: str) -> str:
    """The node with this id or, failing that, the only one with this title or code."""
    if name in net.nodes:
        return name
    titled = [node.name for node in net if f"{node.title} ".startswith(f"{name} ")]
    return titled[0] if len(titled) == 1 else net.node(name).name


def _assignments(net: Network, pairs: Iterable[str]) -> dict[str, str]:
    states: dict[str, str] = {}
    for pair in pairs:
        name, equals, state = (part.strip() for part in pair.partition("="))
        if not equals:
            raise HandrailError(f"{pair!r} names no state.", "Write it as NODE=STATE.")
        node = _node(net, name)
        if states.setdefault(node, state) != state:
            raise HandrailError(f"{node!r} is given two states.", "Keep one of them.")
    return states

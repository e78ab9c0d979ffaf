"""Commands that work on a network file."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from handrail.cli.terminal import say, say_json
from handrail.compiled import short_job
from handrail.model.errors import HandrailError, located
from handrail.model.wording import percent

if TYPE_CHECKING:
    from handrail.model.network import Network

FEW_SAMPLES = 100
_MEANINGS = {
    "likelihood": "a likelihood, weighed against what the network expects",
    "fixed": "a fixed distribution (Jeffrey's rule)",
}


def query(
    model: Path,
    /,
    *,
    evidence: list[str] | None = None,
    do: list[str] | None = None,
    likelihood: list[str] | None = None,
    fixed: list[str] | None = None,
    target: list[str] | None = None,
    samples: int | None = None,
    seed: int = 0,
    json: bool = False,
) -> None:
    """Print each node's probabilities, given what was observed or done.

    Args:
        model: A network file.
        evidence: NODE=STATE that was observed. Repeat it for several.
        do: NODE=STATE set by an intervention. Repeat it for several.
        likelihood: NODE=yes:0.8,no:0.2, the chance of an unsure report in each state.
        fixed: NODE=yes:0.8,no:0.2, the distribution that the node must end up with.
        target: A node to print. By default all.
        samples: Estimate from this many samples, where an exact answer needs too much memory.
        seed: The seed of those samples.
        json: Print the probabilities as JSON.
    """
    from handrail.engine.answers import Estimate
    from handrail.engine.queries import posterior
    from handrail.formats.networks import read_network

    net = read_network(model)
    with located(model), short_job():
        seen, done = _assignments(net, evidence or ()), _assignments(net, do or ())
        targets = [_node(net, name) for name in target] if target else None
        unsure, held = _vectors(net, likelihood or ()), _vectors(net, fixed or ())
        beliefs = posterior(net, seen, targets, done, unsure, held, samples=samples, seed=seed)
    estimate = beliefs if isinstance(beliefs, Estimate) else None
    kinds = beliefs.evidence
    if json:
        answer: dict[str, object] = {"posterior": dict(beliefs), "evidence": kinds}
        if estimate is not None:
            answer["standard_error"] = dict(estimate.standard_error)
            answer["effective_samples"] = estimate.effective_samples
        say_json(answer)
        return
    if estimate is not None:
        worth = estimate.effective_samples
        say(f"Estimated from {samples:,} samples, worth {worth:,.0f} of equal weight.")
        if worth < FEW_SAMPLES:
            say("That is too few to trust, even for the standard errors (SE). Take more samples.")
    for node, kind in kinds.items():
        if kind in _MEANINGS:
            say(f"Evidence on {node}: {_MEANINGS[kind]}.")
    for node, states in beliefs.items():
        title = net.node(node).title
        mark = f" [{kinds[node]}]" if node in kinds else ""
        say(f"{node}{f' ({title})' if title and title != node else ''}{mark}")
        for state, probability in states.items():
            error = 0.0 if estimate is None else estimate.standard_error[node][state]
            spread = f"  (SE {percent(error, digits=2)})" if error else ""
            say(f"  {percent(probability, digits=2):>9}  {state}{spread}")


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


def _vectors(net: Network, pairs: Iterable[str]) -> dict[str, list[float] | dict[str, float]]:
    """NODE=yes:0.8,no:0.2, or NODE=0.8,0.2 in the order of the states."""
    vectors: dict[str, list[float] | dict[str, float]] = {}
    for node, text in _assignments(net, pairs).items():
        named = re.findall(r"\s*(.+?)\s*[:\uff1a]([^:\uff1a,\uff0c]+)(?:[,\uff0c]|$)|(.+)", text)
        try:
            if named and named[0][0]:
                vectors[node] = {state: float(number) for state, number, _ in named}
                if len(vectors[node]) < len(named):
                    raise ValueError(text)
            else:
                vectors[node] = [float(number) for number in re.split("[,\uff0c]", text)]
        except ValueError:
            example = ",".join(f"{state}:NUMBER" for state in net.states(node))
            raise HandrailError(
                f"{text!r} does not give one number for each state of {node!r}.",
                f"Write {node}={example}, with decimal points.",
            ) from None
    return vectors

"""The risk that is left in each kind of model when shares of its factors are removed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from handrail.analysis.best_sets import Floats, Sets, every_set
from handrail.engine.draws import posterior_draws
from handrail.engine.evidence import Evidence
from handrail.engine.quantify import quantify
from handrail.engine.queries import posterior
from handrail.model.chains import HAPPENS
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.fault_tree import FaultTree
from handrail.model.gates import Gate, NoisyOr
from handrail.model.network import Network, Node

BLOCK = 2**12


@dataclass(frozen=True)
class Model:
    """`risks` takes (rows, factors), the share of each factor that stays.

    `of_every_set`, where there is such a short cut, takes (measures, factors) of the same.
    """

    risks: Callable[[Floats], Floats]
    of_every_set: Callable[[Floats], Floats] | None = None

    def under(self, stays: Floats, sets: Sets) -> Floats:
        """Measures act independently, so the shares that they leave multiply."""
        blocks = (sets[at : at + BLOCK] for at in range(0, len(sets), BLOCK))
        return np.concatenate([self.risks(_products(block, stays)) for block in blocks])


def _products(chosen: Sets, shares: Floats) -> Floats:
    """For each row of `chosen`, the product of those rows of `shares`."""
    rows, gone = chosen.astype(float), shares == 0
    products: Floats = np.exp(rows @ np.log(np.where(gone, 1, shares))) * (rows @ gone == 0)
    return products


def bad_state_of(node: Node) -> str:
    if node.bad_state is not None:
        return str(node.bad_state)
    plain = [state for state in node.states if state.casefold() in HAPPENS]
    if len(plain) != 1 or len(node.states) != 2:
        raise HandrailError(
            f"It is not clear which of {listed(node.states)} is the bad state of {node.name!r}.",
            "Give the node a `bad_state`.",
        )
    return plain[0]


def tree_model(tree: FaultTree, factors: Sequence[str]) -> Model:
    events = list(tree.probabilities)
    for name in factors:
        if name not in events:
            raise HandrailError(f"The tree has no basic event {name!r}.", suggest(name, events))
    columns = [events.index(name) for name in factors]
    solved, chances = quantify(tree), np.array(list(tree.probabilities.values()))

    def risks(stays: Floats) -> Floats:
        rows = np.tile(chances, (len(stays), 1))
        rows[:, columns] *= stays
        return solved.probability_with(rows)

    return Model(risks)


def touch_model(patterns: Sets, counts: Floats) -> Model:
    """The share of accidents in which no factor is removed. `patterns` is (kinds, factors)."""
    shares = counts / max(counts.sum(), 1)

    def of_every_set(stays: Floats) -> Floats:
        missed = _products(patterns, stays.T).T
        low, high = (_products(every_set(len(half)), half) for half in np.array_split(missed, 2))
        return np.ravel(1 - shares.sum() + (high * shares) @ low.T)

    return Model(lambda stays: 1 - shares @ (1 - _products(patterns, stays.T)), of_every_set)


def network_model(net: Network, factors: Sequence[str], target: str, state: str) -> Model:
    return _mean_chance(net, [[name] for name in factors], [([target], {})], state)


def dynamic_model(
    dynamic: DynamicNetwork,
    factors: Sequence[str],
    target: str,
    state: str,
    slices: range,
    evidence: Mapping[int, Evidence],
) -> Model:
    """The mean over `slices`, in which the measures act. Each slice knows the evidence up to it."""

    def named(name: str, at: int) -> str:
        return name if dynamic.first.node(name).name in dynamic.static else f"{name}@{at}"

    if slices.start and (fixed := [name for name in factors if name in dynamic.static]):
        raise HandrailError(
            f"{listed(fixed)} is static, so it cannot change from a slice on.", "Start in slice 0."
        )
    questions: dict[int, list[str]] = {}
    for at in slices:
        last = max((when for when in evidence if when <= at), default=-1)
        questions.setdefault(last, []).append(named(target, at))

    def known(last: int) -> Evidence:
        early = (when for when in evidence if when <= last)
        return {named(name, when): one for when in early for name, one in evidence[when].items()}

    copies = [list(dict.fromkeys(named(name, at) for at in slices)) for name in factors]
    asked = [(targets, known(last)) for last, targets in questions.items()]
    return _mean_chance(dynamic.unrolled(slices.stop), copies, asked, state)


def _mean_chance(
    net: Network,
    copies: Sequence[Sequence[str]],
    questions: Sequence[tuple[Sequence[str], Evidence]],
    state: str,
) -> Model:
    """Each factor's nodes are split in two: as it would be, and as the measures leave it.

    Only the second has children, so nothing flows back to the factor's causes. Evidence is about
    the first.
    """
    moves = {name: _move(net, name) for names in copies for name in names}
    before = {name: f"{name} (before the measures)" for name in moves}
    nodes = [node for node in net if node.name not in moves]
    for name, move in moves.items():
        node = net.node(name)
        table = node.table
        if isinstance(table, Gate | NoisyOr):
            on = {before[name] if key == name else key: one for key, one in dict(table.on).items()}
            table = replace(table, on=on)
        nodes.append(replace(node, name=before[name], table=table))
        nodes.append(replace(node, parents=[before[name]], table=np.eye(len(move)) + move / 2))
    split = Network(nodes)
    column = net.node(questions[0][0][0]).state_index(state)

    def risks(stays: Floats) -> Floats:
        tables = {
            name: np.eye(len(moves[name])) + (1 - share)[:, None, None] * moves[name]
            for names, share in zip(copies, stays.T, strict=True)
            for name in names
        }
        chances = []
        for targets, evidence in questions:
            seen = {before.get(name, name): one for name, one in evidence.items()}
            found = posterior_draws(split, tables, seen, targets)
            chances += [found[name][:, column] for name in targets]
        mean: Floats = np.mean(chances, axis=0)
        return mean

    return Model(risks)


def _move(net: Network, name: str) -> Floats:
    """What full removal adds to the identity: the bad state goes to the others, by their shares."""
    node = net.node(name)
    size, bad = len(node.states), node.state_index(bad_state_of(node))
    others = (np.arange(size) != bad).astype(float)
    if size > 2:
        found = posterior(net, targets=name)[name]
        shares = others * [found[state] for state in node.states]
        others = shares if shares.any() else others
    move = np.zeros((size, size))
    if others.any():
        move[bad] = others / others.sum()
        move[bad, bad] = -1
    return move

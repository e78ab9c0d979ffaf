"""The residual risk in each kind of model, after measures remove shares of its factors."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from handrail.engine.draws import posterior_draws
from handrail.engine.evidence import Evidence
from handrail.engine.quantify import quantify
from handrail.engine.queries import posterior
from handrail.engine.timeline import timeline
from handrail.engine.timeline_draws import DrawnFilter
from handrail.model.arrays import Floats
from handrail.model.chains import HAPPENS
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.fault_tree import FaultTree
from handrail.model.gates import Gate, NoisyOr
from handrail.model.language import msg
from handrail.model.network import Network, Node
from handrail.stats.best_sets import Sets, every_set

BLOCK = 2**12
MOST_INTERPOLATED = 14


@dataclass(frozen=True)
class RiskModel:
    """The risk as a function of the share of each factor that remains.

    `risks` maps shares of shape (rows, factors) to a risk per row. `of_every_set` is an optional
    faster way to the risks of all sets of measures, from shares of shape (measures, factors).
    """

    risks: Callable[[Floats], Floats]
    of_every_set: Callable[[Floats], Floats] | None = None

    def under(self, remaining: Floats, sets: Sets) -> Floats:
        """The risk under each set. Measures act independently, so the remaining shares multiply."""
        blocks = (sets[at : at + BLOCK] for at in range(0, len(sets), BLOCK))
        return np.concatenate([self.risks(_products(block, remaining)) for block in blocks])


def _products(chosen: Sets, shares: Floats) -> Floats:
    """For each row of `chosen`, the product of those rows of `shares`."""
    rows, gone = chosen.astype(float), shares == 0
    products: Floats = np.exp(rows @ np.log(np.where(gone, 1, shares))) * (rows @ gone == 0)
    return products


def _interpolated(risks: Callable[[Floats], Floats], factors: int) -> Callable[[Floats], Floats]:
    """`risks` by multilinear interpolation, which is exact as it is linear in each share.

    That needs the risk at each corner, where all shares are 0 or 1. The corners are computed only
    once more rows have been asked for than there are corners.
    """
    if factors > MOST_INTERPOLATED:
        return risks
    half, asked = factors // 2, 0

    @cache
    def corners() -> Floats:
        return RiskModel(risks).under(1 - np.eye(factors), ~every_set(factors)).reshape(-1, 2**half)

    def either_way(remaining: Floats) -> Floats:
        nonlocal asked
        asked += len(remaining)
        if asked < 2**factors:
            return risks(remaining)
        low, high = _corner_weights(remaining[:, :half]), _corner_weights(remaining[:, half:])
        return np.asarray(((high @ corners()) * low).sum(axis=1))

    return either_way


def _corner_weights(remaining: Floats) -> Floats:
    """(rows, corners), in the order of `every_set`."""
    weights = np.ones((len(remaining), 1))
    for share in remaining.T[:, :, None]:
        weights = np.hstack([weights * (1 - share), weights * share])
    return weights


def bad_state_of(node: Node) -> str:
    if node.bad_state is not None:
        return str(node.bad_state)
    plain = [state for state in node.states if state.casefold() in HAPPENS]
    if len(plain) != 1 or len(node.states) != 2:
        raise HandrailError(
            msg(
                "It is not clear which of {states} is the bad state of {name!r}.",
                states=listed(node.states),
                name=node.name,
            ),
            "Give the node a `bad_state`.",
        )
    return plain[0]


def tree_model(tree: FaultTree, factors: Sequence[str]) -> RiskModel:
    events = list(tree.probabilities)
    for name in factors:
        if name not in events:
            raise HandrailError(
                msg("The tree has no basic event {name!r}.", name=name), suggest(name, events)
            )
    columns = [events.index(name) for name in factors]
    solved, chances = quantify(tree), np.array(list(tree.probabilities.values()))

    def risks(remaining: Floats) -> Floats:
        rows = np.tile(chances, (len(remaining), 1))
        rows[:, columns] *= remaining
        return solved.probability_with(rows)

    return RiskModel(_interpolated(risks, len(factors)))


def accident_share_model(patterns: Sets, counts: Floats) -> RiskModel:
    """The share of accidents that still happen, if removing any of its factors prevents one.

    `patterns` has a row for each combination of factors, and `counts` its number of accidents.
    """
    shares = counts / max(counts.sum(), 1)

    def of_every_set(remaining: Floats) -> Floats:
        missed = _products(patterns, remaining.T).T
        low, high = (_products(every_set(len(half)), half) for half in np.array_split(missed, 2))
        return np.ravel(1 - shares.sum() + (high * shares) @ low.T)

    return RiskModel(lambda rows: 1 - shares @ (1 - _products(patterns, rows.T)), of_every_set)


def miscoded_share_model(
    patterns: Sets, counts: Floats, if_coded: Floats, if_not: Floats
) -> RiskModel:
    """`accident_share_model`, where an accident has each factor with a chance given its code."""
    if (if_coded == 1).all() and not if_not.any():
        return accident_share_model(patterns, counts)
    by_code = accident_share_model(np.hstack([patterns, ~patterns]), counts)
    chances = np.append(if_coded, if_not)

    def risks(remaining: Floats) -> Floats:
        return by_code.risks(1 - chances * np.tile(1 - remaining, 2))

    return RiskModel(_interpolated(risks, len(if_coded)))


def scaled_model(model: RiskModel, ratios: Floats) -> RiskModel:
    """The model in which removing each factor does its ratio times as much."""
    if (ratios == 1).all():
        return model

    def risks(remaining: Floats) -> Floats:
        removed = ratios * (1 - remaining)
        # No more than all of a factor can go, so the rest of the way is a straight line.
        beyond = removed.max(axis=1).clip(min=1)
        found = model.risks(np.vstack([np.ones(len(ratios)), 1 - removed / beyond[:, None]]))
        return np.asarray((found[0] - beyond * (found[0] - found[1:])).clip(0, None))

    return RiskModel(risks)


def network_model(net: Network, factors: Sequence[str], target: str, state: str) -> RiskModel:
    column = net.node(target).state_index(state)
    graded = [name for name in factors if len(net.states(name)) > 2]
    found = posterior(net, targets=graded) if graded else {}
    shares = {name: np.array([found[name][s] for s in net.states(name)]) for name in graded}
    moves = [_removal_matrix(net.node(name), shares.get(name)) for name in factors]
    # Inference skips a table's zeros, so the placeholder removes half, to keep every entry in use.
    split = _split(net, {n: np.eye(len(m)) + m / 2 for n, m in zip(factors, moves, strict=True)})

    def risks(remaining: Floats) -> Floats:
        tables = _intervention_tables(factors, moves, remaining)
        return posterior_draws(split, tables, targets=target)[target][:, column]

    return RiskModel(_interpolated(risks, len(factors)))


def dynamic_model(
    dynamic: DynamicNetwork,
    factors: Sequence[str],
    target: str,
    state: str,
    slices: range,
    evidence: Mapping[int, Evidence],
) -> RiskModel:
    """The mean risk over `slices`, in which the measures act, by filtering.

    Evidence about a factor is about the factor as it would be without the measures.
    """
    first = dynamic.first
    if slices.start and (fixed := [name for name in factors if name in dynamic.static]):
        raise HandrailError(
            msg("{fixed} is static, so it cannot change from a slice on.", fixed=listed(fixed)),
            "Start in slice 0.",
        )
    column = first.node(target).state_index(state)
    before = {name: _before(name) for name in factors}
    split = DynamicNetwork(
        _split(first, {name: np.eye(len(first.states(name))) for name in factors}),
        [replace(one, name=before.get(name, name)) for name, one in dynamic.transitions.items()],
        [*dynamic.static, *(before[name] for name in dynamic.static if name in before)],
    )
    seen = {
        at: {before.get(name, name): one for name, one in states.items()}
        for at, states in evidence.items()
    }
    follow = DrawnFilter(split, target, slices.stop, seen)
    graded = [name for name in factors if len(first.states(name)) > 2]
    course = timeline(dynamic, slices.stop, targets=graded) if graded else None
    moves = []
    for at in slices:
        shares = {name: course.array(name)[at] for name in graded} if course else {}
        moves.append([_removal_matrix(first.node(name), shares.get(name)) for name in factors])

    def risks(remaining: Floats) -> Floats:
        idle: list[dict[str, Floats]] = [{}] * slices.start
        tables = [*idle, *(_intervention_tables(factors, some, remaining) for some in moves)]
        mean: Floats = follow.under(tables, len(remaining))[slices.start :, :, column].mean(axis=0)
        return mean

    return RiskModel(risks)


def _before(name: str) -> str:
    return f"{name} (before the measures)"


def _split(net: Network, factors: Mapping[str, Floats]) -> Network:
    """Split each factor into a node before the measures and, with the given table, one after.

    The factor's children hang on the second, so an intervention leaves its causes unchanged.
    """
    nodes = [node for node in net if node.name not in factors]
    for name in factors:
        node = net.node(name)
        table = node.table
        if isinstance(table, Gate | NoisyOr):
            on = {_before(name) if key == name else key: one for key, one in dict(table.on).items()}
            table = replace(table, on=on)
        nodes.append(replace(node, name=_before(name), table=table))
        nodes.append(replace(node, parents=[_before(name)], table=factors[name]))
    return Network(nodes)


def _intervention_tables(
    factors: Sequence[str], moves: Sequence[Floats], remaining: Floats
) -> dict[str, Floats]:
    """For each factor, P(state after | state before) for each row of remaining shares."""
    return {
        name: np.eye(len(move)) + (1 - share)[:, None, None] * move
        for name, move, share in zip(factors, moves, remaining.T, strict=True)
    }


def _removal_matrix(node: Node, shares: Floats | None) -> Floats:
    """What full removal adds to the identity matrix.

    The bad state's probability goes to the other states, in proportion to `shares`.
    """
    size, bad = len(node.states), node.state_index(bad_state_of(node))
    others = (np.arange(size) != bad).astype(float)
    if shares is not None and (others * shares).any():
        others = others * shares
    move = np.zeros((size, size))
    if others.any():
        move[bad] = others / others.sum()
        move[bad, bad] = -1
    return move

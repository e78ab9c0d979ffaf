"""Build a dynamic network from a static one and transition probabilities for single arcs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from handrail.engine.draws import joint_under
from handrail.engine.queries import joint, posterior
from handrail.model.arrays import Floats
from handrail.model.dynamic import DynamicNetwork, Transition
from handrail.model.errors import HandrailError, check_choice
from handrail.model.language import msg
from handrail.model.network import Network, Node

RULES = ("level", "log-odds", "linear")
# Entries are kept this far from 0 and 1, since infinite log odds cannot be summed.
LEAST_PROBABILITY = 1e-6
HORIZON = 2**14
MOST_LEVELLED = 10
LEVEL_TOLERANCE = 2e-5


@dataclass(frozen=True)
class Carry:
    """An arc from one time slice to the next, with its two transition probabilities.

    `join_tables` combines such arcs with a static network. Both nodes have the states yes and no.

    Parameters
    ----------
    parent
        The node in the earlier slice.
    child
        The node in the later slice. It may be the same as `parent`.
    after_yes
        P(child is "yes" | parent was "yes" in the slice before).
    after_no
        P(child is "yes" | parent was "no" in the slice before).
    weight
        The arc's weight under the rule "linear", 0 or more. The child's own table has the
        weight 1. The other rules ignore it.

    Examples
    --------
    >>> import handrail as hr
    >>> carry = hr.Carry("unguarded", "unguarded", after_yes=0.6, after_no=0.1)
    >>> net = hr.Network([hr.Node("unguarded", ["yes", "no"], [0.2, 0.8])])
    >>> hr.join_tables(net, [carry]).transitions["unguarded"].table.tolist()
    [[0.6, 0.4], [0.1, 0.9]]
    """

    parent: str
    child: str
    after_yes: float
    after_no: float
    weight: float = 1.0

    def __post_init__(self) -> None:
        if not (0 <= self.after_yes <= 1 and 0 <= self.after_no <= 1 and 0 <= self.weight < np.inf):
            raise HandrailError(
                msg(
                    "The arc {parent} -> {child} has the chances {after_yes} and {after_no}, "
                    "and the weight {weight}.",
                    parent=self.parent,
                    child=self.child,
                    after_yes=self.after_yes,
                    after_no=self.after_no,
                    weight=self.weight,
                ),
                "Give chances from 0 to 1, and a weight of 0 or more.",
            )


def join_tables(static: Network, carries: Sequence[Carry], rule: str = "level") -> DynamicNetwork:
    """Build a dynamic network from a static one and arcs from each slice to the next.

    A child with no parents in its slice and one carry takes that carry's table. For any other
    child, a rule combines its own entry p = P(yes | parents) with each carry's entry c:

    - "log-odds": logit P(yes) = logit(p) + sum of (logit(c) - logit(mean of c in slice 0)).
    - "level": the same plus a constant for each node, chosen so that without evidence the node's
      long-run probability equals that in slice 0. At most 10 nodes may be linked across slices.
    - "linear": P(yes) is the weighted mean of p and the entries c.

    Under the first two rules, an own entry of 0 or 1 stays as it is.

    Parameters
    ----------
    static
        The network of slice 0. It also gives the later tables of nodes with no carry.
    carries
        The arcs across slices, at most one for each parent and child.
    rule
        "level", "log-odds" or "linear".

    Returns
    -------
    DynamicNetwork
        `static` as its first slice, with a transition for each child of a carry.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("unguarded", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("fall", ["yes", "no"], [[0.3, 0.7], [0.05, 0.95]], ["unguarded"]),
    ... ])
    >>> dynamic = hr.join_tables(net, [hr.Carry("unguarded", "unguarded", 0.6, 0.1)])
    >>> course = hr.timeline(dynamic, 3, {0: {"unguarded": "yes"}})
    >>> course.array("fall")[:, 0].round(2).tolist()
    [0.3, 0.2, 0.15]
    """
    check_choice("rule", rule, RULES)
    into: dict[str, list[Carry]] = {}
    for carry in carries:
        for name in (carry.parent, carry.child):
            if sorted(static.states(name)) != ["no", "yes"]:
                raise HandrailError(
                    msg("{name!r} has other states than yes and no.", name=name),
                    "Give it no such transition.",
                )
        if any(other.parent == carry.parent for other in into.get(carry.child, ())):
            raise HandrailError(
                msg(
                    "The arc {parent} -> {child} is given twice.",
                    parent=carry.parent,
                    child=carry.child,
                ),
                "Keep one.",
            )
        into.setdefault(carry.child, []).append(carry)
    beliefs = posterior(static)
    start = {name: beliefs[name].get("yes", 0.0) for name in static.nodes}
    joined = [name for name in into if static.parents(name) or into[name][1:]]
    chances = {
        name: _joined(static, into[name], rule, start)
        if name in joined
        else _entries(static, into[name][0])
        for name in into
    }

    # A deterministic node has infinite log odds, which no constant can shift.
    joined = [name for name in joined if not np.isin(chances[name], (0, 1)).all()]

    def shifted(shifts: Floats) -> list[Transition]:
        moved = dict(chances)
        for name, shift in zip(joined, shifts, strict=True):
            moved[name] = expit(logit(chances[name]) + shift) if shift else chances[name]
        return [_transition(static, into[name], moved[name]) for name in into]

    shifts = np.zeros(len(joined))
    if rule != "level" or not joined:
        return DynamicNetwork(static, shifted(shifts))
    # Broyden's method: the nodes feed each other, so their constants are solved together.
    settle = _steady_state(static, shifted(shifts), joined)
    wanted = np.array([start[name] for name in joined])
    inverse, step, last = 0.8 * np.eye(len(joined)), None, np.zeros(len(joined))
    for _ in range(200):
        settled = settle(shifted(shifts))
        if np.abs(settled - wanted).max() < LEVEL_TOLERANCE:
            return DynamicNetwork(static, shifted(shifts))
        gap = _log_odds(settled) - _log_odds(wanted)
        if step is not None and (scale := step @ inverse @ (gap - last)):
            inverse += np.outer(step - inverse @ (gap - last), step @ inverse) / scale
        step, last = np.clip(-inverse @ gap, -1, 1), gap
        shifts = shifts + step
    raise HandrailError(
        "No constants keep the curves level: the transitions leave almost nothing to chance.",
        "Move their entries away from 0 and 1, or use the rule `log-odds`.",
    )


def _steady_state(
    static: Network, transitions: Sequence[Transition], targets: Sequence[str]
) -> Callable[[Sequence[Transition]], Floats]:
    """A function from such transitions to each target's P(yes) in the long run.

    The nodes that feed the next slice form a Markov chain, whose matrix is one joint query.
    """
    feeding = list(dict.fromkeys(parent for one in transitions for parent in one.previous))
    followed = list(dict.fromkeys([*feeding, *targets]))
    if len(followed) > MOST_LEVELLED:
        raise HandrailError(
            msg(
                "{count} nodes have arcs across slices, and the rule `level` takes "
                "{most_levelled}.",
                count=len(followed),
                most_levelled=MOST_LEVELLED,
            ),
            "Remove some of those arcs, or use the rule `log-odds`.",
        )
    before = {name: f"{name}\0before" for name in feeding}
    changed = {
        one.name: replace(
            static.node(one.name),
            parents=[*one.parents, *(before[parent] for parent in one.previous)],
            table=np.full(np.shape(one.table), 0.5),
        )
        for one in transitions
    }
    roots = [Node(before[name], static.states(name), [0.5, 0.5]) for name in feeding]
    step = Network([*roots, *(changed.get(node.name, node) for node in static)])
    first, size = joint(static, feeding).ravel(), 2 ** len(feeding)

    def settle(transitions: Sequence[Transition]) -> Floats:
        tables = {one.name: np.asarray(one.table) for one in transitions}
        after = size * joint_under(step, [*before.values(), *followed], tables).reshape(size, -1)
        matrix = after.reshape(size, size, -1).sum(axis=2)
        settled = (first @ np.linalg.matrix_power(matrix, HORIZON) @ after).reshape(
            [2] * len(followed)
        )
        yes = {name: static.node(name).state_index("yes") for name in targets}
        return np.array([settled.take(yes[name], followed.index(name)).sum() for name in targets])

    return settle


def _log_odds(chances: Floats) -> Floats:
    return logit(np.clip(chances, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY))


def _entries(static: Network, carry: Carry) -> Floats:
    after = {"yes": carry.after_yes, "no": carry.after_no}
    return np.array([after[state] for state in static.states(carry.parent)])


def _joined(
    static: Network, carries: Sequence[Carry], rule: str, start: Mapping[str, float]
) -> Floats:
    """P(yes), with an axis for each parent in the slice and then for each carry."""
    name = carries[0].child
    own = static.table(name)[..., static.node(name).state_index("yes")]
    total = own if rule == "linear" else logit(own)
    for carry in carries:
        entries, before = _entries(static, carry), start[carry.parent]
        mean = np.array(before * carry.after_yes + (1 - before) * carry.after_no)
        part = carry.weight * entries if rule == "linear" else _log_odds(entries) - _log_odds(mean)
        total = np.add.outer(total, part)
    return total / (1 + sum(one.weight for one in carries)) if rule == "linear" else expit(total)


def _transition(static: Network, carries: Sequence[Carry], yes: Floats) -> Transition:
    name = carries[0].child
    table = np.stack([yes if state == "yes" else 1 - yes for state in static.states(name)], axis=-1)
    return Transition(name, table, static.parents(name), [carry.parent for carry in carries])

"""Gates and noisy nodes as chains of small tables, one link for each parent.

Link 0 is P(h0). Link i is P(hi | h(i-1), parent i), with axes in that order: h(i-1), the parent,
hi. The last h is the node itself, and the others are hidden.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from handrail.model.arrays import Flags, Floats
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.gates import Compact, Gate, NoisyMax, NoisyOr
from handrail.model.language import msg

HAPPENS = frozenset({"yes", "y", "true", "1", "present", "是", "有", "发生"})
MAX_NOISY_STATES = 200


class NodeLike(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def states(self) -> Sequence[str]: ...
    @property
    def bad_state(self) -> str | None: ...
    def state_index(self, state: object) -> int: ...


@dataclass(frozen=True, eq=False)
class LogicChain:
    """Each hidden variable counts the events so far. There are no parameters."""

    tables: tuple[Floats, ...]
    parameters: Floats

    def links(self, parameters: Floats) -> list[Floats]:
        draws = parameters.shape[:-2]
        return [np.broadcast_to(table, (*draws, *table.shape)) for table in self.tables]

    def pull_back(self, slopes: Floats) -> Floats:
        return self.parameters


@dataclass(frozen=True, eq=False)
class NoisyChain:
    """Each hidden variable is the strongest state brought about so far.

    `parameters` is (rows, states), with the leak last. `picks` has for each parent the row of
    each of its states, or -1 for no effect. `stronger[a, b, c]` is 1 if c is the stronger of a
    and b. `off` is the state in which nothing happened.
    """

    parameters: Floats
    picks: tuple[NDArray[np.intp], ...]
    stronger: Floats
    off: int

    def effects(self, parameters: Floats) -> list[Floats]:
        """For each parent, (..., its states, the node's states)."""
        rows = parameters.copy()
        rows[..., -1, :] = np.arange(rows.shape[-1]) == self.off
        return [rows[..., pick, :] for pick in self.picks]

    def links(self, parameters: Floats) -> list[Floats]:
        """The links for `parameters`, which may have leading axes of draws."""
        effects = (effect[..., np.newaxis, :, :] for effect in self.effects(parameters))
        return [parameters[..., -1, :], *(effect @ self.stronger for effect in effects)]

    def pull_back(self, slopes: Floats) -> Floats:
        """Derivatives by the parameters, from those by the links' entries laid end to end."""
        size = at = len(self.stronger)
        found = np.empty_like(self.parameters)
        for pick in self.picks:
            link = slopes[at : at + size * len(pick) * size].reshape(size, len(pick), size)
            found[pick] = np.einsum("hxz,hyz->xy", link, self.stronger)
            at += link.size
        found[-1] = slopes[:size]
        return found


Chain = LogicChain | NoisyChain


def chain_for(given: Compact, node: NodeLike, parents: Sequence[NodeLike]) -> Chain:
    """Check a distribution against its node and parents, and lay it out."""
    sizes = [len(parent.states) for parent in parents]
    if isinstance(given, NoisyMax):
        return _noisy_max(given, node, sizes)
    if len(node.states) != 2:
        raise HandrailError(
            msg(
                "Node {name!r} has {count} states, but a gate or noisy-OR has two.",
                name=node.name,
                count=len(node.states),
            ),
            "Give it two states, or use a noisy-MAX or a full table.",
        )
    on = dict(given.on)
    names = [node.name, *(parent.name for parent in parents)]
    if unknown := [name for name in on if name not in names]:
        raise HandrailError(
            msg(
                "{unknown!r} is neither {name!r} nor a parent of it.",
                unknown=unknown[0],
                name=node.name,
            ),
            suggest(unknown[0], names),
        )
    own = _event_state(node, on)
    events = [np.arange(len(parent.states)) == _event_state(parent, on) for parent in parents]
    if isinstance(given, NoisyOr):
        return _noisy_or(given, node.name, own, events)
    return _logic(given, node.name, own, events)


def _event_state(node: NodeLike, on: Mapping[str, object]) -> int:
    if node.name in on:
        return node.state_index(on[node.name])
    plain = {state for state in node.states if state.casefold() in HAPPENS and len(node.states) < 3}
    if node.bad_state is not None:
        plain.add(str(node.bad_state))
    if len(plain) != 1:
        raise HandrailError(
            msg(
                "It is not clear in which of {states} the event {name!r} happens.",
                states=listed(node.states),
                name=node.name,
            ),
            msg(
                "Tell the gate, as in on={{{name!r}: {state!r}}}.",
                name=node.name,
                state=node.states[0],
            ),
        )
    return node.state_index(plain.pop())


def _logic(gate: Gate, name: str, own: int, events: list[Flags]) -> LogicChain:
    n = len(events)
    k = n if gate.kind == "and" else gate.k or 1
    if not 1 <= k <= n or (gate.kind == "not" and n > 1):
        need = msg("exactly 1") if gate.kind == "not" else msg("at least {count}", count=max(k, 1))
        raise HandrailError(
            msg(
                "The {kind!r} gate {name!r} has {n} parents, but needs {need}.",
                kind=gate.kind,
                name=name,
                n=n,
                need=need,
            ),
            "Change the parents or the gate.",
        )
    tables, counts = [np.ones(1)], np.arange(1)
    for done, event in enumerate(events, 1):
        # Counts of k or more share one state, and so do those that can no longer reach k.
        low, high = max(0, k - 1 - (n - done)), min(done, k)
        sums = counts[:, np.newaxis] + event
        counts = np.arange(low, high + 1)
        sums = sums % 2 if gate.kind == "xor" else sums.clip(low, high)
        tables.append((sums[..., np.newaxis] == counts).astype(np.float64))
    if (own == 0) != (gate.kind == "not"):  # the last count is (too few, enough)
        tables[-1] = tables[-1][..., ::-1]
    return LogicChain(tuple(tables), np.empty((0, 2)))


def _noisy_or(given: NoisyOr, name: str, own: int, events: list[Flags]) -> NoisyChain:
    if len(given.strengths) != len(events):
        raise HandrailError(
            msg(
                "Node {name!r} has {parents} parents and {strengths} strengths.",
                name=name,
                parents=len(events),
                strengths=len(given.strengths),
            ),
            "Give one strength for each parent.",
        )
    chances = np.array([*given.strengths, given.leak])[:, np.newaxis]
    rows = np.where(np.arange(2) == own, chances, 1 - chances)
    picks = [np.where(event, row, -1) for row, event in enumerate(events)]
    return _noisy(rows, picks, 1 - own)


def _noisy_max(given: NoisyMax, node: NodeLike, sizes: list[int]) -> NoisyChain:
    size = len(node.states)
    if size > MAX_NOISY_STATES:
        raise HandrailError(
            msg(
                "The noisy-MAX {name!r} has {size:,} states; the limit is {max_noisy_states}.",
                name=node.name,
                size=size,
                max_noisy_states=MAX_NOISY_STATES,
            ),
            "Merge some of them.",
        )
    if [len(effect) for effect in given.effects] != sizes or len(given.leak) != size:
        raise HandrailError(
            msg("The noisy-MAX of {name!r} does not fit its parents and states.", name=node.name),
            msg(
                "Give effects of shapes {shapes} and a leak of {size}.",
                shapes=[(rows, size) for rows in sizes],
                size=size,
            ),
        )
    picks = np.split(np.arange(sum(sizes)), np.cumsum(sizes, dtype=np.intp))[:-1]
    return _noisy(np.vstack([*given.effects, given.leak]), picks, size - 1)


def _noisy(rows: Floats, picks: list[NDArray[np.intp]], off: int) -> NoisyChain:
    states = np.arange(rows.shape[1])
    winner = (np.minimum if off else np.maximum).outer(states, states)
    rows.flags.writeable = False
    return NoisyChain(rows, tuple(picks), np.eye(len(states))[winner], off)

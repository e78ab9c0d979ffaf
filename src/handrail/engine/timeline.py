"""Filtering, smoothing and forecasting in a dynamic network."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from numbers import Integral
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from handrail.engine.budget import check_budget
from handrail.engine.evidence import Evidence, impossible, state_numbers, target_numbers
from handrail.engine.kernel import Floats
from handrail.engine.packing import Packed
from handrail.engine.pruning import Nodes
from handrail.engine.slices import NO_CUTS, Numbering, Slice, within_budget
from handrail.engine.sweeps import Flags
from handrail.model.dynamic import DynamicNetwork, checked_slices
from handrail.model.errors import HandrailError, located, suggest

if TYPE_CHECKING:
    import pandas as pd

BySlice = Mapping[int, Evidence]

# Up to this many states in the interface, one pair of plans serves every question.
SMALL_INTERFACE = 256
PLANS_KEPT = 8


class Timeline:
    """Each target's distribution in each slice. Iterating gives the targets' names.

    `log_likelihood` is ln P(all evidence | interventions).
    """

    def __init__(
        self, dynamic: DynamicNetwork, arrays: dict[str, Floats], log_likelihood: float, slices: int
    ) -> None:
        self._dynamic, self._arrays = dynamic, arrays
        self.log_likelihood = log_likelihood
        self.slices = slices

    def array(self, node: str) -> Floats:
        """(slices, states), read-only."""
        if node not in self._arrays:
            raise HandrailError(f"The timeline has no node {node!r}.", suggest(node, self._arrays))
        return self._arrays[node]

    def __getitem__(self, node: str) -> pd.DataFrame:
        import pandas as pd

        slices = pd.RangeIndex(self.slices, name="slice")
        return pd.DataFrame(self.array(node), slices, list(self._dynamic.states(node)), copy=True)

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __repr__(self) -> str:
        return f"<Timeline: {len(self._arrays)} nodes, {self.slices} slices>"


def timeline(
    dynamic: DynamicNetwork,
    slices: int | None = None,
    evidence: BySlice | None = None,
    do: BySlice | None = None,
    *,
    smooth: bool = False,
    targets: str | Iterable[str] | None = None,
) -> Timeline:
    """P(node in slice t | evidence up to t, do), or with `smooth` given all the evidence.

    `evidence` and `do` are {slice: {node: state}}, with slices numbered from 0. `slices` defaults
    to the network's own number. Evidence in later slices than those asked for still counts.
    """
    if not isinstance(dynamic, DynamicNetwork):
        raise HandrailError(
            "A timeline needs a dynamic network.", "Use posterior for a network without slices."
        )
    slices = checked_slices(dynamic.slices if slices is None else slices)
    evidence, do = _by_slice(evidence), _by_slice(do)
    rows = checked_slices(max(slices, *(at + 1 for at in (0, *evidence, *do))))
    if (cached := _plans.get(dynamic)) is None:
        cached = _plans[dynamic] = Numbering(dynamic, Packed(dynamic.first)), {}
    numbering, plans = cached
    packed = numbering.packed
    names = packed.index if targets is None else target_numbers(dynamic.first, packed, targets)
    with within_budget():
        check_budget(rows * (5 * len(numbering.sizes) + 8 * sum(numbering.sizes)))
        codes, cuts = encoded_slices(dynamic, numbering, rows, evidence, do)
        nodes = frozenset(packed.index.values())
        if numbering.size(numbering.interface(nodes)) > SMALL_INTERFACE:
            given = np.flatnonzero(codes.max(axis=0) >= 0).tolist()
            nodes &= numbering.ancestors([*names.values(), *given])
        interface = numbering.interface(nodes)
        forward = numbering.messages(rows if smooth else 2, interface)
        if (pair := plans.get(nodes)) is None:
            if len(plans) >= PLANS_KEPT:
                plans.clear()
            first, later = (Slice(numbering, nodes, way, interface) for way in (None, interface))
            pair = plans[nodes] = first, later
    columns = pair[0].columns(names.values())
    answers = np.empty((rows, len(columns)))
    times = np.arange(rows, dtype=np.int64)
    blocks = np.column_stack([times, np.ones_like(times), times - 1])
    parts = list(zip(pair, (blocks[:1], blocks[1:]), strict=True))
    for part, some in parts:
        wanted = () if smooth else names.values()
        part.run(some, codes, forward, wanted=wanted, columns=columns, answers=answers, cuts=cuts)
    if not (possible := answers[:, 0] > -inf).all():
        at = int(possible.argmin())
        raise impossible(evidence.get(at), do.get(at), place=f"slice {at}")
    log_likelihood = min(0.0, float(answers[:, 0].sum())) if evidence else 0.0
    if smooth:
        backward = numbering.messages(rows, interface)
        for part, some in reversed(parts):
            part.run(
                some[::-1],
                codes,
                forward,
                backward,
                wanted=names.values(),
                columns=columns,
                answers=answers,
                cuts=cuts,
            )
    answers.flags.writeable = False
    arrays, start = {}, 1
    for name, node in names.items():
        arrays[name] = answers[:slices, start : (start := start + packed.sizes[node])]
    return Timeline(dynamic, arrays, log_likelihood, slices)


_plans: WeakKeyDictionary[DynamicNetwork, tuple[Numbering, dict[Nodes, tuple[Slice, Slice]]]] = (
    WeakKeyDictionary()
)


def _by_slice(given: BySlice | None) -> BySlice:
    if given is None:
        return {}
    for at in given if isinstance(given, Mapping) else [str(given)]:
        if not isinstance(at, int | Integral) or int(at) < 0:
            raise HandrailError(
                f"{at!r} is not the number of a slice.",
                "Write {5: {'node': 'state'}}. Slices are numbered from 0.",
            )
    return given


def encoded_slices(
    dynamic: DynamicNetwork, numbering: Numbering, rows: int, evidence: BySlice, do: BySlice
) -> tuple[NDArray[np.int32], Flags]:
    """The state seen or set for each slice and variable, and which were set."""
    net, packed = dynamic.first, numbering.packed
    codes = np.full((rows, len(numbering.sizes)), -1, dtype=np.int32)
    cuts = np.zeros((rows, len(net.nodes)), dtype=np.bool_) if do else NO_CUTS
    for at, states in evidence.items():
        try:
            for node, state in state_numbers(net, packed, states).items():
                codes[at, node] = state
        except HandrailError:
            with located(place=f"slice {at}"):
                raise
    for at, states in sorted(do.items()):
        with located(place=f"slice {at}"):
            for node, state in state_numbers(net, packed, states).items():
                if codes[at, node] not in (-1, state):
                    raise impossible(evidence[at], states)
                if (
                    node in numbering.static
                    and at
                    and not (cuts[0, node] and codes[0, node] == state)
                ):
                    raise HandrailError(
                        f"{net.nodes[node]!r} is static, so it cannot change from a slice on.",
                        "Set it in slice 0, which sets it for every slice.",
                    )
                codes[at, node], cuts[at, node] = state, True
    return codes, cuts

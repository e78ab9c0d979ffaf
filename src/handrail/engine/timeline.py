"""Filtering, smoothing and forecasting in a dynamic network."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from handrail.engine.budget import check_budget
from handrail.engine.evidence import impossible, target_numbers
from handrail.engine.slice_evidence import BySlice, checked_by_slice, encoded_slices
from handrail.engine.slices import SlicePlan, slice_variables, within_budget
from handrail.model.arrays import Floats
from handrail.model.dynamic import DynamicNetwork, checked_slices
from handrail.model.errors import HandrailError, suggest
from handrail.model.language import msg

if TYPE_CHECKING:
    import pandas as pd

# Up to this many states in the interface, one pair of plans serves every question.
SMALL_INTERFACE = 256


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
            raise HandrailError(
                msg("The timeline has no node {node!r}.", node=node), suggest(node, self._arrays)
            )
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
    """Compute each node's distribution in each slice: filtering, forecasting or smoothing.

    Parameters
    ----------
    dynamic
        The dynamic network.
    slices
        How many slices to answer for. By default the network's own number.
    evidence
        The observed states, as {slice: {node: state}}, with slices numbered from 0. Evidence beyond
        `slices` still counts in smoothing and in the log-likelihood.
    do
        The states that are set by intervention, in the same form. Each holds for its own slice
        only. A static node is set in slice 0, for all slices.
    smooth
        If False, slice t is given the evidence up to t. If True, it is given all the evidence.
    targets
        The node or nodes to ask about. By default all.

    Returns
    -------
    Timeline
        `result[node]` is a DataFrame of slices by states, and `result.array(node)` the same as an
        array. `log_likelihood` is ln P(all evidence | interventions).

    Examples
    --------
    >>> import handrail as hr
    >>> first = hr.Network([hr.Node("tired", ["yes", "no"], [0.2, 0.8])])
    >>> later = hr.Transition("tired", [[0.7, 0.3], [0.1, 0.9]], previous=["tired"])
    >>> dynamic = hr.DynamicNetwork(first, [later])
    >>> hr.timeline(dynamic, 3, {0: {"tired": "yes"}})["tired"]["yes"].round(2).tolist()
    [1.0, 0.7, 0.52]
    """
    if not isinstance(dynamic, DynamicNetwork):
        raise HandrailError(
            "A timeline needs a dynamic network.", "Use posterior for a network without slices."
        )
    slices = checked_slices(dynamic.slices if slices is None else slices)
    evidence, do = checked_by_slice(evidence), checked_by_slice(do)
    rows = checked_slices(max(slices, *(at + 1 for at in (0, *evidence, *do))))
    variables = slice_variables(dynamic)
    flat = variables.flat
    names = target_numbers(dynamic.first, flat, targets)
    with within_budget():
        check_budget(rows * (5 * len(variables.sizes) + 8 * sum(variables.sizes)))
    codes, intervened = encoded_slices(dynamic, variables, rows, evidence, do)
    nodes = frozenset(flat.index.values())
    if variables.size(variables.interface(nodes)) > SMALL_INTERFACE:
        nodes &= variables.needed(names.values(), codes)
    forward, pair = variables.prepare(nodes, rows if smooth else 2)
    columns = pair[0].columns(names.values())
    answers = np.empty((rows, len(columns)))
    times = np.arange(rows, dtype=np.int64)
    blocks = np.column_stack([times, np.ones_like(times), times - 1])
    run = partial(SlicePlan.run, columns=columns, answers=answers, intervened=intervened)
    parts = list(zip(pair, (blocks[:1], blocks[1:]), strict=True))
    for part, some in parts:
        run(part, some, codes, forward, wanted=() if smooth else names.values())
    if not (possible := answers[:, 0] > -inf).all():
        at = int(possible.argmin())
        raise impossible(evidence.get(at), do.get(at), place=msg("slice {at}", at=at))
    log_likelihood = min(0.0, float(answers[:, 0].sum())) if evidence else 0.0
    if smooth:
        backward = variables.messages(rows, variables.interface(nodes))
        for part, some in reversed(parts):
            run(part, some[::-1], codes, forward, backward, wanted=names.values())
    answers.flags.writeable = False
    arrays, start = {}, 1
    for name, node in names.items():
        arrays[name] = answers[:slices, start : (start := start + flat.sizes[node])]
    return Timeline(dynamic, arrays, log_likelihood, slices)

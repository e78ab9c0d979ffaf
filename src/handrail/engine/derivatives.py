"""How a posterior moves with every parameter, from two reverse passes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import inf
from numbers import Integral
from weakref import WeakKeyDictionary

import numpy as np

from handrail.compiled import kernel
from handrail.engine.answers import UnknownName
from handrail.engine.draws import run_draws
from handrail.engine.evidence import EncodedEvidence, Evidence, Likelihoods, encode, impossible
from handrail.engine.flat_network import FlatNetwork
from handrail.engine.passes import run_plan
from handrail.engine.planner import planner_for
from handrail.engine.pruning import Nodes
from handrail.engine.table_layout import TableLayout
from handrail.model.arrays import Floats, Ints
from handrail.model.errors import HandrailError, suggest
from handrail.model.language import msg
from handrail.model.network import Network

Entry = int | tuple[int, ...]
# If a change leaves a smaller share of P(evidence), the closed form is too imprecise to use.
LEAST_EVIDENCE_SHARE = 1e-6


class ByNode(Mapping[str, Floats]):
    """node -> an array shaped like its parameters."""

    def __init__(self, layout: TableLayout, values: Floats) -> None:
        self._layout, self._values = layout, values

    def __getitem__(self, name: str) -> Floats:
        if name not in self._layout.spans:
            raise UnknownName(
                msg("There is no node {name!r}.", name=name), suggest(name, self._layout.spans)
            )
        return self._layout.table(self._values, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._layout.spans)

    def __len__(self) -> int:
        return len(self._layout.spans)


@dataclass(frozen=True, eq=False)
class Derivatives:
    """A posterior `probability` and its derivatives, shaped like `net.parameters(name)`.

    `raw` moves one entry alone, in the ratio of two sums of products of all the tables.
    `proportional` scales the rest of the entry's row so that it still sums to 1; if the rest is
    all 0, it shares equally.
    """

    probability: float
    raw: Mapping[str, Floats] = field(repr=False)
    proportional: Mapping[str, Floats] = field(repr=False)
    _log_evidence: Mapping[str, Floats] = field(repr=False)  # proportional, of ln P(evidence)
    _question: tuple[Network, EncodedEvidence, int, int] = field(repr=False)

    def at(self, name: str, entry: Entry, value: float) -> float:
        """Compute the exact posterior with one entry changed, and its row scaled in proportion.

        Both P(target, evidence) and P(evidence) are linear in the change d, so the posterior is p +
        p' d / (1 + d * (ln P(evidence))').

        Parameters
        ----------
        name
            The name of a node.
        entry
            The position of the entry in `net.parameters(name)`, counted from 0 on each axis.
        value
            The entry's new probability.

        Returns
        -------
        float
            The posterior or, if the change makes the evidence impossible, its limit.
        """
        if not 0 <= value <= 1:
            raise HandrailError(
                msg("{value!r} is not a probability.", value=value), "Give a number from 0 to 1."
            )
        move = value - self._value(name, entry)
        left = 1 + move * self._log_evidence[name][entry]
        if left >= LEAST_EVIDENCE_SHARE:
            moved = self.probability + self.proportional[name][entry] * move / left
            return min(1.0, max(0.0, float(moved)))
        net, given, node, place = self._question
        table = with_entry(net.parameters(name), entry, value)
        out = run_draws(net, {name: table[np.newaxis]}, frozenset({node}), given)[0]
        return self.probability if out[0] == -inf else float(out[1 + place])

    def range(self, name: str, entry: Entry, change: float = 0.1) -> tuple[float, float]:
        """Compute how far the posterior moves as one entry moves up and down.

        Parameters
        ----------
        name
            The name of a node.
        entry
            The position of the entry in `net.parameters(name)`, counted from 0 on each axis.
        change
            The move each way, as a share of the entry. The entry stays within 0 and 1.

        Returns
        -------
        tuple
            The least and the greatest posterior.
        """
        if not 0 <= change < inf:
            raise HandrailError(
                msg("The change is {change!r}.", change=change),
                "Give a share, such as 0.1 for 10%.",
            )
        value = self._value(name, entry)
        low = self.at(name, entry, max(0.0, value * (1 - change)))
        high = self.at(name, entry, min(1.0, value * (1 + change)))
        return min(low, high), max(low, high)

    def _value(self, name: str, entry: Entry) -> float:
        table = self._question[0].parameters(name)
        place = np.atleast_1d(entry)
        fits = place.dtype.kind == "i" and place.shape == (table.ndim,)
        if not (
            fits
            and isinstance(entry, tuple | Integral)
            and ((place >= 0) & (place < table.shape)).all()
        ):
            raise HandrailError(
                msg("Node {name!r} has no entry {entry!r}.", name=name, entry=entry),
                msg(
                    "Give a position, counted from 0, on each axis of the shape {shape}.",
                    shape=table.shape,
                ),
            )
        return float(table[entry])


def with_entry(table: Floats, entry: Entry, value: float) -> Floats:
    """A copy with one entry set to `value`, and the rest of its row scaled in proportion."""
    *where, state = np.atleast_1d(entry).tolist()
    moved = table.copy()
    row = moved[tuple(where)]
    row[state] = 0
    if not row.any():
        row[:] = 1
        row[state] = 0
    row *= (1 - value) / row.sum()
    row[state] = value
    return moved


_parameters: WeakKeyDictionary[Network, tuple[TableLayout, Floats]] = WeakKeyDictionary()


def derivatives(
    net: Network,
    target: str,
    state: object,
    evidence: Evidence | None = None,
    do: Evidence | None = None,
    likelihood: Likelihoods | None = None,
) -> Derivatives:
    """Compute the derivatives of p = P(target = state | evidence) by every parameter.

    p' = p * ((ln P(state, evidence))' - (ln P(evidence))').

    Parameters
    ----------
    net
        The Bayesian network.
    target
        The node to ask about.
    state
        Its state whose probability is p.
    evidence
        The observed states, as {node: state}.
    do
        The states that are set by intervention, as {node: state}. The arcs into these nodes are
        cut.
    likelihood
        Virtual evidence: for a node, P(what was seen | state) for each of its states, as a list in
        their order or as {state: number}. Only the ratios matter.

    Returns
    -------
    Derivatives
        `probability` is p. `raw[node]` and `proportional[node]` are arrays shaped like
        `net.parameters(node)`: `raw` moves one entry alone, and `proportional` scales the rest of
        its row so that it still sums to 1. The methods `at` and `range` give p after such a change.

    Examples
    --------
    >>> import handrail as hr
    >>> net = hr.Network([
    ...     hr.Node("rain", ["yes", "no"], [0.2, 0.8]),
    ...     hr.Node("slip", ["yes", "no"], [[0.9, 0.1], [0.3, 0.7]], parents=["rain"]),
    ... ])
    >>> found = hr.derivatives(net, "slip", "yes")
    >>> found.proportional["rain"].round(2).tolist()
    [0.6, -0.6]
    >>> round(found.at("rain", 0, 0.5), 2)
    0.6
    """
    planner = planner_for(net)
    flat = planner.flat
    code, node = net.node(target).state_index(state), flat.index[target]
    place = flat.first_state[node] + code
    given = encode(net, flat, evidence, do, likelihood)
    plan = planner.plan(given.query(planner.everything)._replace(weighted=given.weighted | {node}))
    slopes = np.zeros((2, flat.tables.size))
    out = run_plan(flat, plan, given.codes, given.weights, gradient=slopes[:1])
    if out[0, 0] == -inf:
        raise impossible(evidence, do, likelihood)
    p = float(out[0, 1 + place])
    codes, weights, factor = given.codes.copy(), given.weights, 0.0
    if node not in given.known:
        if p:
            codes[0, node], factor = code, p
        else:
            # ln 0 has no derivative. Doubling the state's likelihood gives P(evidence) +
            # P(state, evidence), from whose derivative that of P(evidence) is subtracted.
            weights, factor = (flat.no_weights if weights is None else weights).copy(), 1.0
            weights[place] *= 2
        run_plan(flat, plan, codes, weights, gradient=slopes[1:])
    if flat.links:
        slopes = np.array([_by_parameter(net, flat, given.intervened, row) for row in slopes])
    if net not in _parameters:
        tables = {name: net.parameters(name) for name in net.nodes}
        layout = TableLayout({name: table.shape for name, table in tables.items()})
        _parameters[net] = layout, layout.joined(tables) if flat.links else flat.tables[0]
    layout, values = _parameters[net]
    arrays = _combine(slopes, factor, values, layout.row_bounds)
    raw, proportional, of_evidence = (ByNode(layout, array) for array in arrays)
    return Derivatives(p, raw, proportional, of_evidence, (net, given, node, place))


def _by_parameter(net: Network, flat: FlatNetwork, intervened: Nodes, slopes: Floats) -> Floats:
    parts = []
    for name, node in flat.index.items():
        part = slopes[flat.entries(node)]
        if chain := net.chain(name):
            links = np.concatenate([slopes[flat.entries(link)] for link in flat.links[node]])
            part = chain.pull_back(links).ravel() * (node not in intervened)
        parts.append(part)
    return np.concatenate(parts)


@kernel
def _combine(
    slopes: Floats, factor: float, values: Floats, row_bounds: Ints
) -> tuple[Floats, Floats, Floats]:
    """The posterior's raw and proportional derivatives, and ln P(evidence)'s proportional ones."""
    count = len(values)
    raw, proportional, of_evidence = np.empty(count), np.empty(count), np.empty(count)
    for i in range(count):
        raw[i] = factor * (slopes[1, i] - slopes[0, i])
    for row in range(len(row_bounds) - 1):
        first, end = row_bounds[row], row_bounds[row + 1]
        for i in range(first, end):
            # The other entries are summed, since 1 - entry loses precision for an entry near 1.
            rest = mean = base = 0.0
            for even in range(2):
                for j in range(first, end):
                    if j != i:
                        share = 1.0 if even else values[j]
                        rest += share
                        mean += share * raw[j]
                        base += share * slopes[0, j]
                if rest:
                    break
            proportional[i] = raw[i] - mean / rest if rest else 0.0
            of_evidence[i] = slopes[0, i] - base / rest if rest else 0.0
    return raw, proportional, of_evidence

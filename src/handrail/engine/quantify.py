"""Exact probability, minimal cut sets and importance of a fault tree."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice
from math import prod
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from handrail.engine.diagrams import chances, families
from handrail.engine.diagrams.building import Module, split_diagrams, whole_diagram
from handrail.engine.diagrams.fussell_vesely import cut_set_shares, cut_set_unions
from handrail.engine.diagrams.machine import LEAST, MINIMAL, PRIMES
from handrail.engine.diagrams.node_table import check_memory, transformed
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, listed, refusing
from handrail.model.fault_tree import FaultTree
from handrail.model.language import msg

if TYPE_CHECKING:
    import pandas as pd

BLOCK_VALUES = 2**21  # edges times draws in one pass
BYTES_PER_LISTED_SET = 4000  # including the alternatives that wait in the heap


def quantify(tree: FaultTree) -> Quantification:
    """Analyse a fault tree exactly, with binary decision diagrams.

    Parameters
    ----------
    tree
        The fault tree. Its basic events are taken as independent.

    Returns
    -------
    Quantification
        Its results are computed when first asked for: `probability`, `complement`,
        `gate_probabilities`, `cut_set_count`, `cut_sets_by_order` and `importance`, and the methods
        `cut_sets`, `prime_implicants` and `probability_with`.

    Examples
    --------
    >>> import handrail as hr
    >>> gate = hr.TreeGate("fall", "and", ("slip", "no harness"))
    >>> tree = hr.FaultTree("fall", [gate], {"slip": 0.5, "no harness": 0.2})
    >>> found = hr.quantify(tree)
    >>> found.probability, found.cut_set_count
    (0.1, 1)
    """
    return Quantification(tree)


class Quantification:
    """Basic events are independent. Cut sets leave out negated events."""

    def __init__(self, tree: FaultTree) -> None:
        self.tree = tree

    @cached_property
    def probability(self) -> float:
        """The exact probability of the top event."""
        return float(self._chances[0][1, 0])

    @cached_property
    def complement(self) -> float:
        """1 - probability, to full precision even when the top event is nearly certain."""
        return float(self._chances[0][0, 0])

    def probability_with(self, draws: ArrayLike) -> Floats:
        """Compute the top event's probability for other probabilities of the basic events.

        Parameters
        ----------
        draws
            An array of shape (draws, basic events), in the order of `tree.probabilities`.

        Returns
        -------
        ndarray
            The top event's probability for each row.
        """
        events = len(self.tree.probabilities)
        remedy = msg(
            "Give rows of {events:,} numbers from 0 to 1, one for each basic event.", events=events
        )
        with refusing((TypeError, ValueError), "The draws are not a table of numbers.", remedy):
            rows = np.asarray(draws, float)
        if rows.ndim != 2 or rows.shape[1] != events:
            raise HandrailError(msg("The draws have the shape {shape}.", shape=rows.shape), remedy)
        if not ((rows >= 0) & (rows <= 1)).all():
            raise HandrailError("A draw is not a probability.", remedy)
        widest = events + max(len(module.diagram.nodes) for module in self._modules)
        block = max(1, BLOCK_VALUES // (2 * widest))
        tops = np.empty(len(rows))
        for at in range(0, len(rows), block):
            tops[at : at + block] = chances.all_chances(self._modules, rows[at : at + block])[0][1]
        return tops

    @cached_property
    def gate_probabilities(self) -> dict[str, float]:
        """The exact probability of every gate."""
        events = chances.event_chances(self._rates)
        whole = whole_diagram(self.tree, list(reversed(list(self.tree.gates))))
        values = chances.edge_values(whole.diagram, chances.by_level(whole, events))
        tops = values[whole.diagram.roots[::-1], 0].tolist()
        return dict(zip(self.tree.gates, tops, strict=True))

    @cached_property
    def cut_set_count(self) -> int:
        """How many minimal cut sets there are. None is listed to find out."""
        return families.set_count(self._families)

    @cached_property
    def cut_sets_by_order(self) -> dict[int, int]:
        """The number of minimal cut sets of each size that occurs, smallest first."""
        return families.counts_by_size(self._families, self.cut_set_count)

    def cut_sets(self, limit: int = 100) -> pd.DataFrame:
        """List the most probable minimal cut sets.

        If an event has no probability, the smallest sets come first instead.

        Parameters
        ----------
        limit
            The most sets to list.

        Returns
        -------
        DataFrame
            A row for each set, with `events` (a tuple), `order` and `probability`.
        """
        leaves = dict(enumerate(self.tree.probabilities.items(), 1))
        return self._listing(self._families, leaves, limit)

    def prime_implicants(self, limit: int = 100) -> pd.DataFrame:
        """List the most probable prime implicants.

        Parameters
        ----------
        limit
            The most sets to list.

        Returns
        -------
        DataFrame
            As from `cut_sets`, with the events that must not occur written as "not A".
        """
        leaves = {}
        for node, (name, p) in enumerate(self.tree.probabilities.items(), 1):
            leaves[2 * node], leaves[2 * node + 1] = (name, p), (f"not {name}", 1 - p)
        return self._listing([self._primes], leaves, limit)

    @cached_property
    def importance(self) -> pd.DataFrame:
        """A row for each basic event, by falling criticality. With P = P(top) and p = P(event):

        birnbaum         P(top | event) - P(top | no event)
        raw              P(top | event) / P
        rrw              P / P(top | no event)
        criticality      birnbaum * p / P
        fussell_vesely   P(a cut set with the event occurs) / P(any cut set occurs)
        posterior        P(event | top)

        All are exact, but where fussell_vesely_exact is false, fussell_vesely is an upper bound
        (or NaN, in a very large tree with negation). A ratio of 0 to 0 is NaN.
        """
        import pandas as pd

        p, top = self._rates[0], self.probability
        nodes = range(1, len(p) + 1)
        given = chances.top_given(self._modules, self._chances)
        absent, present, birnbaum = (
            np.array([given.get(node, (top, top, 0.0)) for node in nodes]).reshape(-1, 3).T
        )
        unions = self._modules if self._coherent else cut_set_unions(self._families)
        shares = (
            cut_set_shares(unions, self._families, self._rates)
            if unions
            else [(np.nan, False)] * len(p)
        )
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            columns = {
                "probability": p,
                "birnbaum": birnbaum,
                "raw": present / top,
                "rrw": top / absent,
                "criticality": birnbaum * p / top,
                "fussell_vesely": [share for share, _ in shares],
                "posterior": np.minimum(present * p / top, 1.0),
                "fussell_vesely_exact": [exact for _, exact in shares],
            }
        table = pd.DataFrame(columns, pd.Index(list(self.tree.probabilities), name="event"))
        return table.sort_values("criticality", ascending=False, kind="stable")

    @cached_property
    def _rates(self) -> Floats:
        if self.tree.unrated:
            raise HandrailError(
                msg(
                    "The fault tree gives no probability for {unrated}.",
                    unrated=listed(self.tree.unrated),
                ),
                "Give each basic event one. Cut sets can be found without.",
            )
        return np.array([list(self.tree.probabilities.values())], float)

    @cached_property
    def _modules(self) -> list[Module]:
        return split_diagrams(self.tree)

    @cached_property
    def _chances(self) -> chances.Chances:
        rates = self._rates
        return chances.all_chances(self._modules, rates)

    @property
    def _coherent(self) -> bool:
        return not any(gate.kind in ("not", "xor") for gate in self.tree.gates.values())

    @cached_property
    def _families(self) -> list[Module]:
        operation = MINIMAL if self._coherent else LEAST
        return [m._replace(diagram=transformed(m.diagram, operation)) for m in self._modules]

    @cached_property
    def _primes(self) -> Module:
        _, leaves, diagram = whole_diagram(self.tree, [self.tree.top])
        literals = [2 * leaf + negated for leaf in leaves for negated in (0, 1)]
        return Module(0, literals, transformed(diagram._replace(levels=len(literals)), PRIMES))

    def _listing(
        self, sets: Sequence[Module], leaves: Mapping[int, tuple[str, float]], limit: int
    ) -> pd.DataFrame:
        import pandas as pd

        if not isinstance(limit, Integral) or limit < 0:
            raise HandrailError(
                msg("The limit is {limit!r}, which is not a number of sets.", limit=limit),
                "Give a whole number, such as 100.",
            )
        wanted = min(limit, families.set_count(sets))
        try:
            check_memory(wanted * BYTES_PER_LISTED_SET)
        except HandrailError:
            raise HandrailError(
                msg("{wanted:,} sets are too many to list in memory.", wanted=wanted),
                "Give a smaller limit.",
            ) from None
        ranks = {leaf: 0.5 if self.tree.unrated else p for leaf, (_, p) in leaves.items()}
        rows = [
            (
                tuple(leaves[i][0] for i in one),
                len(one),
                prod((leaves[i][1] for i in one), start=1.0),
            )
            for one in islice(families.likeliest_sets(sets, ranks), wanted)
        ]
        if not self.tree.unrated:
            rows.sort(key=lambda row: (-row[2], row[1], row[0]))
        return pd.DataFrame(rows, columns=["events", "order", "probability"])

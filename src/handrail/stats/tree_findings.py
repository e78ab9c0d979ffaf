"""What the quantification of a fault tree found, as plain values that JSON can hold."""

from dataclasses import dataclass
from math import isinf, isnan
from typing import Any, Literal

from handrail.engine.quantify import quantify
from handrail.model.fault_tree import FaultTree

ImportanceValue = float | Literal["infinity"] | None
"""None where the measure is undefined, as a ratio is when the top event is impossible."""


@dataclass(frozen=True)
class CutSet:
    events: tuple[str, ...]
    probability: float | None


@dataclass(frozen=True)
class Importance:
    """With P the top's probability, and P1 and P0 the same with the event sure and impossible."""

    event: str
    probability: float
    birnbaum: ImportanceValue
    """P1 - P0."""
    raw: ImportanceValue
    """Risk achievement worth, P1 / P."""
    rrw: ImportanceValue
    """Risk reduction worth, P / P0."""
    criticality: ImportanceValue
    """(P - P0) / P."""
    fussell_vesely: ImportanceValue
    """P(a minimal cut set with the event happens) / P(any happens)."""
    posterior: ImportanceValue
    """P(event | top)."""
    fussell_vesely_exact: bool
    """If false, `fussell_vesely` is an upper bound."""


@dataclass(frozen=True, kw_only=True)
class TreeFindings:
    name: str
    top: str
    probability: float | None
    """None if some events have no probability. They are in `unrated`."""
    gates: int
    events: int
    negations: bool
    """Whether there are NOT or XOR gates. Cut sets then leave out what must not happen."""
    cut_set_count: int
    cut_sets_by_order: tuple[tuple[int, int], ...]
    """Each number of events, with the number of cut sets that have so many."""
    cut_sets: tuple[CutSet, ...]
    importance: tuple[Importance, ...]
    """By falling criticality."""
    unrated: tuple[str, ...]
    labels: dict[str, str]
    notes: tuple[str, ...]


def describe_tree(tree: FaultTree, cut_sets: int = 20) -> TreeFindings:
    """A fault tree's top event probability, minimal cut sets and importance measures.

    The result holds only plain values, so `dataclasses.asdict` makes it ready for JSON.

    Parameters
    ----------
    tree
        The fault tree. If some events have no probability, only cut sets are given.
    cut_sets
        How many minimal cut sets to list: the most probable or, if some events have no
        probability, the shortest.

    Returns
    -------
    TreeFindings
        The exact `probability` of the top event, the `cut_set_count`, the listed `cut_sets`,
        and each event's `importance` (Birnbaum, RAW, RRW, criticality, Fussell-Vesely and
        posterior), by falling criticality.

    Examples
    --------
    >>> import handrail as hr
    >>> gate = hr.TreeGate("fall", "and", ("slip", "no harness"))
    >>> tree = hr.FaultTree("fall", [gate], {"slip": 0.1, "no harness": 0.3})
    >>> found = hr.describe_tree(tree)
    >>> round(found.probability, 3), sorted(found.cut_sets[0].events)
    (0.03, ['no harness', 'slip'])
    """
    rated = not tree.unrated
    found = quantify(tree)
    listed = found.cut_sets(cut_sets)
    ranked = []
    if rated:
        columns = ["birnbaum", "raw", "rrw", "criticality", "fussell_vesely", "posterior"]
        for event, row in found.importance.to_dict("index").items():
            measures: dict[str, Any] = {name: _measure(row[name]) for name in columns}
            exact = bool(row["fussell_vesely_exact"])
            ranked.append(
                Importance(str(event), row["probability"], **measures, fussell_vesely_exact=exact)
            )
    return TreeFindings(
        name=tree.name,
        top=tree.top,
        probability=float(found.probability) if rated else None,
        gates=len(tree.gates),
        events=len(tree.probabilities),
        negations=any(gate.kind in ("not", "xor") for gate in tree.gates.values()),
        cut_set_count=int(found.cut_set_count),
        cut_sets_by_order=tuple((int(k), int(n)) for k, n in found.cut_sets_by_order.items()),
        cut_sets=tuple(
            CutSet(tuple(events), float(chance) if rated else None)
            for events, chance in zip(listed["events"], listed["probability"], strict=True)
        ),
        importance=tuple(ranked),
        unrated=tree.unrated,
        labels=dict(tree.labels),
        notes=tree.notes,
    )


def _measure(value: float) -> ImportanceValue:
    return None if isnan(value) else "infinity" if isinf(value) else float(value)

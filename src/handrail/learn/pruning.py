"""Removing the arcs that an indirect path explains."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial

import pandas as pd
from numpy.typing import ArrayLike

from handrail.learn.constraints import check_number, checked_arcs
from handrail.learn.information import NATS_PER_UNIT, Dependence, dependence
from handrail.learn.training_data import TrainingData, encode
from handrail.model.errors import HandrailError, check_choice
from handrail.model.graph import Arc, Dag
from handrail.model.language import msg
from handrail.model.names import one_or_more

RULES = ("g-test", "paper")
THRESHOLD = 0.02
SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class ArcTest(Dependence):
    parent: str
    child: str
    removed: bool


@dataclass(frozen=True)
class Pruned:
    """`tests` has the removed arcs in the order of removal, then the kept ones' last tests."""

    dag: Dag
    tests: tuple[ArcTest, ...]

    @property
    def removed(self) -> tuple[Arc, ...]:
        return tuple((test.parent, test.child) for test in self.tests if test.removed)


@dataclass(frozen=True)
class Pruner:
    """Checked options of `prune`. Tests of arcs into a node also hold its `strata` fixed."""

    rule: str
    threshold: float
    significance: float
    unit: str
    keep: Collection[Arc]
    given: Mapping[Arc, tuple[str, ...]]
    strata: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __call__(self, dag: Dag, cases: TrainingData) -> Pruned:
        measure = cache(partial(dependence, cases, unit=self.unit))
        removed: list[ArcTest] = []
        latest: dict[Arc, Dependence] = {}
        while True:
            found = {arc: measure(arc, given) for arc, given in self._conditions(dag).items()}
            latest |= found
            failing = [(one.information, arc) for arc, one in found.items() if self._fails(one)]
            if not failing:
                break
            weakest = min(failing)[1]
            removed.append(_test(weakest, latest.pop(weakest), removed=True))
            dag = Dag(dag.nodes, (arc for arc in dag.arcs if arc != weakest))
        kept = (_test(*pair, removed=False) for pair in latest.items())
        return Pruned(dag, (*removed, *sorted(kept, key=lambda test: test.information)))

    def _fails(self, found: Dependence) -> bool:
        if found.p_value is None or found.information >= self.threshold:
            return False
        return self.rule == "paper" or found.p_value > self.significance

    def _conditions(self, dag: Dag) -> dict[Arc, tuple[str, ...]]:
        """The arcs to test, each with the nodes to hold fixed."""
        lineage: dict[str, set[str]] = {}
        for node in dag.order:
            lineage[node] = {node}.union(*(lineage[parent] for parent in dag.parents(node)))
        conditions = {}
        for arc in dag.arcs:
            parent, child = arc
            others = sorted(set(dag.parents(child)) - {parent})
            linked = [other for other in others if not lineage[other].isdisjoint(lineage[parent])]
            if arc not in self.keep and (linked or arc in self.given):
                held = [*self.given.get(arc, linked), *self.strata.get(child, ())]
                conditions[arc] = tuple(dict.fromkeys(held))
        return conditions


def _test(arc: Arc, found: Dependence, removed: bool) -> ArcTest:
    return ArcTest(**vars(found), parent=arc[0], child=arc[1], removed=removed)


def prune(
    dag: Dag,
    frame: pd.DataFrame,
    rule: str = "g-test",
    *,
    threshold: float = THRESHOLD,
    significance: float = SIGNIFICANCE,
    unit: str = "bits",
    keep: Iterable[Arc] = (),
    given: Mapping[Arc, Sequence[str]] | None = None,
    weights: ArrayLike | None = None,
) -> Pruned:
    """Remove the arcs that an indirect path explains, by tests of conditional independence.

    An arc X → Y is tested by I(X; Y | Z), where Z is the other parents of Y that a directed path or
    a common cause links to X. An arc with no such parents is tested only if `given` names it. The
    weakest failing arc goes first, and then Z is found again. An arc that the cases cannot test
    stays.

    Parameters
    ----------
    dag
        The graph to prune.
    frame
        The training data: a row for each case and a column for each node. NaN, None and empty text
        are blank.
    rule
        With "paper", an arc fails if its information is below `threshold`. With "g-test", its
        p-value must also be above `significance`.
    threshold
        The conditional mutual information, in `unit`, at which an arc always stays.
    significance
        The level of the G-test.
    unit
        "bits" or "nats".
    keep
        The arcs that must stay, as (parent, child) pairs.
    given
        Z for chosen arcs, as {(parent, child): nodes}.
    weights
        How many cases each row stands for: a number of 0 or more for each row. By default 1.

    Returns
    -------
    Pruned
        The remaining `dag`, the `removed` arcs, and the `tests`. Each test has `parent`, `child`,
        `given`, `information`, `g`, `degrees`, `p_value`, `cases` and `removed`.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "rain": [1, 1, 1, 1, 0, 0, 0, 0],
    ...     "wet": [1, 1, 1, 0, 1, 0, 0, 0],
    ...     "slip": [1, 1, 0, 0, 1, 1, 0, 0],
    ... })
    >>> arcs = [("rain", "wet"), ("wet", "slip"), ("rain", "slip")]
    >>> dag = hr.Dag(frame.columns, arcs)
    >>> hr.prune(dag, frame, weights=[40, 41, 9, 9, 9, 2, 40, 41]).removed
    (('rain', 'slip'),)
    """
    check_choice("rule", rule, RULES)
    check_choice("unit", unit, NATS_PER_UNIT)
    check_number(msg("The threshold"), threshold, "Give a number such as 0.02.")
    check_number(msg("The significance"), significance, "Give a share such as 0.05.", below=1)
    cases = encode(frame, dag, weights).merged()
    conditions = {}
    for arc, held in (given or {}).items():
        (arc,) = checked_arcs([arc], "tested", cases.index)
        if arc not in dag.arcs:
            raise HandrailError(
                msg("There is no arc {parent} -> {child}.", parent=arc[0], child=arc[1]),
                "Take it out of `given`.",
            )
        conditions[arc] = checked_condition(arc, one_or_more(held), dag.nodes)
    kept = set(checked_arcs(keep, "kept", cases.index))
    return Pruner(rule, threshold, significance, unit, kept, conditions)(dag, cases)


def checked_condition(arc: Arc, held: Sequence[str], nodes: Collection[str]) -> tuple[str, ...]:
    for name in held:
        check_choice("node", name, nodes)
        if name in arc:
            raise HandrailError(
                msg(
                    "The arc {parent} -> {child} cannot be tested given its own end {name!r}.",
                    parent=arc[0],
                    child=arc[1],
                    name=name,
                ),
                "Name only the nodes of the indirect path.",
            )
    return tuple(held)

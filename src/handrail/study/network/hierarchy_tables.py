"""Add the hierarchy to a network of factors, and learn its conditional probability tables.

No arc runs down from the hierarchy, so the factors' arcs and tables are learned without it.
"""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from handrail.engine.batches import marginals
from handrail.learn.noisy_or import Family, learn_noisy_ors
from handrail.learn.parameters import estimate, fit
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats
from handrail.model.cases import BLANK
from handrail.model.gates import Gate, NoisyOr
from handrail.model.language import t
from handrail.model.network import Network, Node
from handrail.study.roles.assigning import Roles
from handrail.study.roles.hierarchy import Hierarchy, Level
from handrail.study.settings.network import Tables

UNCODED = "(blank)"
STARTS = 8
GAIN = 1e-7
AS_LIKELY = 2.0  # starts whose log-likelihoods are this close count as equally good
DISAGREES_FROM = 0.05


def coded_node_columns(roles: Roles) -> dict[str, pd.Series]:
    """The coded nodes, which are resampled with the factors but get no arcs in the search.

    A blank is a state here, so that it does not slow the search down to structural EM.
    """
    return {
        name: level.variable.values.cat.add_categories(UNCODED).fillna(UNCODED)
        for name, level in roles.levels.items()
        if level.source == "coded" and level.variable is not roles.outcome
    }


def with_hierarchy(network: Network, cases: TrainingData, roles: Roles, tables: Tables) -> Network:
    """`network` and `cases` have the `coded_node_columns`."""
    if (hierarchy := roles.hierarchy) is None:
        return network
    levels = hierarchy.levels
    below = [node for node in network if node.name not in levels]
    failures = {one.name: one.failure for one in [*roles.nodes, *roles.upper]}
    coded = [name for name, level in levels.items() if level.source == "coded"]
    seen = {name: np.array([1, 0, np.nan])[cases.codes[cases.index[name]]] for name in coded}
    given = {
        name: np.full(len(cases.weights), level.chance)
        for name, level in levels.items()
        if level.chance is not None
    }
    learned = learn_noisy_ors(
        [
            Family(name, level.parents, level.fails_at, level.kind)
            for name, level in levels.items()
            if level.parents
        ],
        _failure_chances(Network(below), cases, hierarchy, failures) | given,
        seen,
        cases.weights,
    )
    above = []
    for name, level in levels.items():
        on = {one: failures[one] for one in (name, *level.parents)}
        rule: Gate | NoisyOr | Floats
        if name in learned:
            rule = NoisyOr(learned[name][:-1].tolist(), learned[name][-1], on)
        elif level.chance is not None:
            rule = np.array([level.chance, 1 - level.chance])
        else:
            rule = Gate(level.kind or "atleast", level.fails_at, on)
        title = network.node(name).title if name in network.nodes else ""
        states, comment = level.variable.states, _comment(level)
        above.append(Node(name, states, rule, level.parents, title, comment, bad_state=on[name]))
    whole = Network([*below, *above], network.name)
    free = [name for name, level in levels.items() if level.form == "table"]
    if not free:
        return whole
    opened = (replace(n, table=whole.table(n.name)) if n.name in free else n for n in whole)
    start = Network(opened, network.name)
    return fit(
        start,
        _frame(cases, whole),
        weights=cases.weights,
        fixed=[name for name in whole.nodes if name not in free],
        # Starting from the noisy-OR keeps a hidden node's first state as its failure state.
        start=start,
        tolerance=GAIN,
        **tables.model_dump(),
    )


def unidentified_tables(
    network: Network, cases: TrainingData, roles: Roles, seed: int
) -> dict[str, float]:
    """The nodes with full tables on which equally good starts of EM disagree, and by how much.

    The gap is the mean absolute difference in P(node fails | report), for the two starts that
    differ most. Label switching of a hidden node does not count. The prior is nearly 0, since a
    stronger one would make the starts agree where the data do not.
    """
    levels = roles.levels
    free = [name for name, level in levels.items() if level.form == "table"]
    unknown = [name for name in free if levels[name].variable.values.hasnans]
    if not unknown:
        return {}
    frame, rng = _frame(cases, network), np.random.default_rng(seed)

    def drawn(node: Node) -> Node:
        rows = network.table(node.name).shape[:-1]
        return replace(node, table=rng.dirichlet([1, 1], rows))

    starts = [Network(drawn(n) if n.name in free else n for n in network) for _ in range(STARTS)]
    fixed = [name for name in network.nodes if name not in free]
    fits = [
        estimate(one, frame, 1e-3, weights=cases.weights, fixed=fixed, start=one, tolerance=GAIN)
        for one in [network, *starts]
    ]
    # The first fit is the study's own. Every start that is about as good, or better, counts.
    least = fits[0].log_likelihood[-1] - AS_LIKELY
    posteriors = [marginals(one.network, frame) for one in fits if one.log_likelihood[-1] >= least]

    def gap(first: Floats, second: Floats) -> float:
        return float(min(np.average(abs(first[:, :1] - second), axis=0, weights=cases.weights)))

    gaps = {
        name: max((gap(a[name], b[name]) for a, b in combinations(posteriors, 2)), default=0.0)
        for name in unknown
    }
    return {name: size for name, size in gaps.items() if size >= DISAGREES_FROM}


def _comment(level: Level) -> str:
    if level.source == "coded":
        return t("Coded in the column {column!r}.", column=level.column)
    if level.source == "given":
        return t("Its chance is given in the fault tree.")
    return t("Derived from its parents by a rule.") if level.source == "derived" else t("Hidden.")


def _frame(cases: TrainingData, network: Network) -> pd.DataFrame:
    return pd.DataFrame(
        {
            name: pd.Categorical.from_codes(codes, pd.Index(states)).set_categories(
                network.states(name)
            )
            for (name, states), codes in zip(cases.states.items(), cases.codes, strict=True)
            if name in network.nodes
        }
    )


def _failure_chances(
    factors: Network, cases: TrainingData, hierarchy: Hierarchy, failures: dict[str, str]
) -> dict[str, Floats]:
    """P(failed) of each factor in each report. A blank is inferred from the other factors."""
    names = [parent for parent, _ in hierarchy.arcs if parent not in hierarchy.levels]
    blanks = cases.incomplete.intersection(names)
    beliefs = marginals(factors, _frame(cases, factors)) if blanks else {}
    chances = {}
    for name in names:
        codes, bad = cases.codes[cases.index[name]], factors.states(name).index(failures[name])
        guess = beliefs[name][:, bad] if blanks else 0.0
        chances[name] = np.where(codes == BLANK, guess, codes == bad)
    return chances

"""Learning conditional probability tables: by counting, or by EM where data are missing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypedDict, Unpack

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.engine.traversal import reachable
from handrail.learn.constraints import check_number, check_whole_number
from handrail.learn.em import MAX_ITERATIONS, TOLERANCE, run_em
from handrail.learn.expectation import Expectation, families_of
from handrail.learn.fallback import FALLBACKS, with_geometric_means
from handrail.learn.priors import aligned_table, check_smoothing, pseudo_counts
from handrail.learn.training_data import TrainingData, encode
from handrail.model.arrays import Floats
from handrail.model.cases import BLANK
from handrail.model.errors import HandrailError, check_choice, listed, suggest
from handrail.model.gates import Compact
from handrail.model.graph import Dag
from handrail.model.language import msg
from handrail.model.names import one_or_more
from handrail.model.network import Network, Node
from handrail.model.progress import StepCounter

STARTS = 10
RESAMPLE_GAIN = 1e-4  # in the log-likelihood of all cases: far below the sampling error


@dataclass(frozen=True, eq=False)
class ParameterEstimate:
    """The result of EM. The traces have a value for the start and one for each iteration.

    `objective` is the log-likelihood of the observed cells plus the sum of pseudo-count *
    ln(entry), and never falls. `starts` has the outcome of every start, this one included.
    """

    network: Network
    log_likelihood: tuple[float, ...]
    objective: tuple[float, ...]
    converged: bool
    starts: tuple["ParameterEstimate", ...] = ()


class FitOptions(TypedDict, total=False):
    """As in `estimate`."""

    smoothing: str
    fallback: str
    weights: ArrayLike | None
    prior_network: Network | None
    hidden: Mapping[str, Sequence[str]] | None
    fixed: Iterable[str]
    start: Network | None
    starts: int
    seed: int
    max_iterations: int
    tolerance: float
    accelerate: bool
    progress: StepCounter | None


def fit(
    dag_or_network: Dag | Network,
    frame: pd.DataFrame,
    prior: float = 1.0,
    **options: Unpack[FitOptions],
) -> Network:
    """Learn the conditional probability tables of a graph.

    This is `estimate`, but it returns the network alone, and raises a HandrailError if EM does not
    converge.

    Parameters
    ----------
    dag_or_network
        The graph whose tables are learned. A Network also sets the states, and keeps its nodes'
        other properties and its gates and noisy nodes. Its nodes without a column are hidden.
    frame
        The training data: a row for each case and a column for each node. NaN, None and empty text
        are blank.
    prior
        The weight of the prior, in cases. See `smoothing`. With 0, tables are plain frequencies,
        and a row without data is uniform.
    **options
        The options of `estimate` that follow.
    smoothing
        The pseudo-count of state k, for a node with r states, q rows and n observed cells of which
        n_k are in state k. "marginal" gives prior * (n_k + 1/r) / (n + 1), "laplace" gives prior,
        and "bdeu" gives prior / (q * r).
    fallback
        How to fill a row whose combination of parents' states no case shows. "smoothing" leaves it
        to the prior. "geometric-mean" takes the geometric mean over the parents of P(node | that
        parent's state), scaled to sum to 1.
    weights
        How many cases each row stands for: a number of 0 or more for each row. By default 1.
    prior_network
        A network whose tables are the prior, worth `prior` cases in each row. Nodes that it lacks
        use `smoothing`.
    hidden
        For a Dag, the nodes that have no column, as {node: its states}.
    fixed
        The nodes of a Network that keep their tables.
    start
        A network whose tables are the only start of EM.
    starts
        How many starts EM makes if a node is hidden. The best is kept.
    seed
        The seed of the random numbers. The same seed gives the same result.
    max_iterations
        The most iterations of EM from each start.
    tolerance
        EM stops when an iteration gains at most this much for each case.
    accelerate
        Whether to extrapolate EM's steps (SQUAREM) wherever that raises the objective.
    progress
        Called with the iterations done and the most that there can be.

    Returns
    -------
    Network
        The graph with its learned tables.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "rain": ["yes"] * 20 + ["no"] * 20,
    ...     "slip": ["yes"] * 18 + ["no"] * 17 + ["yes"] * 5,
    ... })
    >>> dag = hr.Dag(["rain", "slip"], [("rain", "slip")])
    >>> net = hr.fit(dag, frame, prior=0)
    >>> net.states("slip"), net.table("slip").tolist()
    (('no', 'yes'), [[0.75, 0.25], [0.1, 0.9]])
    """
    outcome = estimate(dag_or_network, frame, prior, **options)
    _check_converged(outcome.converged, len(outcome.objective) - 1)
    return outcome.network


def estimate(
    dag_or_network: Dag | Network,
    frame: pd.DataFrame,
    prior: float = 1.0,
    *,
    smoothing: str = "marginal",
    fallback: str = "smoothing",
    weights: ArrayLike | None = None,
    prior_network: Network | None = None,
    hidden: Mapping[str, Sequence[str]] | None = None,
    fixed: Iterable[str] = (),
    start: Network | None = None,
    starts: int = STARTS,
    seed: int = 0,
    max_iterations: int = MAX_ITERATIONS,
    tolerance: float = TOLERANCE,
    accelerate: bool = True,
    progress: StepCounter | None = None,
) -> ParameterEstimate:
    """Learn the conditional probability tables of a graph, and report the course of EM.

    An entry is (expected count + pseudo-count) / (the sum of these over its row). Blank cells and
    hidden nodes are handled by expectation-maximisation (EM).

    Parameters
    ----------
    dag_or_network
        The graph whose tables are learned. A Network also sets the states, and keeps its nodes'
        other properties and its gates and noisy nodes. Its nodes without a column are hidden.
    frame
        The training data: a row for each case and a column for each node. NaN, None and empty text
        are blank.
    prior
        The weight of the prior, in cases. See `smoothing`. With 0, tables are plain frequencies,
        and a row without data is uniform.
    smoothing
        The pseudo-count of state k, for a node with r states, q rows and n observed cells of which
        n_k are in state k. "marginal" gives prior * (n_k + 1/r) / (n + 1), "laplace" gives prior,
        and "bdeu" gives prior / (q * r).
    fallback
        How to fill a row whose combination of parents' states no case shows. "smoothing" leaves it
        to the prior. "geometric-mean" takes the geometric mean over the parents of P(node | that
        parent's state), scaled to sum to 1.
    weights
        How many cases each row stands for: a number of 0 or more for each row. By default 1.
    prior_network
        A network whose tables are the prior, worth `prior` cases in each row. Nodes that it lacks
        use `smoothing`.
    hidden
        For a Dag, the nodes that have no column, as {node: its states}.
    fixed
        The nodes of a Network that keep their tables.
    start
        A network whose tables are the only start of EM.
    starts
        How many starts EM makes if a node is hidden. The best is kept.
    seed
        The seed of the random numbers. The same seed gives the same result.
    max_iterations
        The most iterations of EM from each start.
    tolerance
        EM stops when an iteration gains at most this much for each case.
    accelerate
        Whether to extrapolate EM's steps (SQUAREM) wherever that raises the objective.
    progress
        Called with the iterations done and the most that there can be.

    Returns
    -------
    ParameterEstimate
        The `network` of the best start, and whether it `converged`. `log_likelihood` and
        `objective` have a value for the start and one for each iteration. `starts` has the same for
        every start.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "rain": ["yes"] * 20 + ["no"] * 20,
    ...     "slip": ["yes"] * 18 + ["no"] * 17 + ["yes"] * 5,
    ... })
    >>> dag = hr.Dag(["rain", "slip"], [("rain", "slip")])
    >>> frame.loc[:4, "rain"] = None
    >>> found = hr.estimate(dag, frame)
    >>> found.converged, round(found.log_likelihood[-1], 1)
    (True, -44.1)
    """
    model = dag_or_network
    check_smoothing(prior, smoothing)
    check_choice("fallback", fallback, FALLBACKS)
    check_whole_number("starts", starts, least=1)
    check_whole_number("seed", seed)
    check_whole_number("max_iterations", max_iterations, least=1)
    check_number("tolerance", tolerance, "Give a small number, such as 1e-9.", zero=True)
    dag, hidden = _dag_of(model), hidden or {}
    known = {node.name: node.states for node in prior_network or start or ()}
    for name, states in hidden.items():
        if name not in dag.nodes:
            raise HandrailError(
                msg("The hidden {name!r} is not a node.", name=name), suggest(name, dag.nodes)
            )
        if isinstance(states, str) or not isinstance(states, Iterable):
            raise HandrailError(
                msg("The states of {name!r} are {states!r}.", name=name, states=states),
                "Give a list, such as ['low', 'high'].",
            )
        known[name] = Node(name, states, ()).states
    if prior_network is not None and set(prior_network.nodes).isdisjoint(dag.nodes):
        raise HandrailError(
            "The prior network has none of the nodes being fitted.",
            msg("Name its nodes after them: {nodes}.", nodes=listed(dag.nodes)),
        )
    cases = encode(frame, model, weights, known, hidden)
    if cases.incomplete:
        cases = cases.merged()
    unseen = {name for name in cases.incomplete if cases.codes[cases.index[name]].max() == BLANK}
    kept = _kept_nodes(model, fixed, unseen)
    cases.check_table_sizes(dag, skipped=kept)
    expect = Expectation(cases, families_of(dag), kept)
    layout = expect.layout
    pseudo = prior * pseudo_counts(cases, expect, smoothing, prior_network)

    if start is not None:
        given = {node: aligned_table(start, one, cases) for node, one in layout.families.items()}
        points = [layout.joined(given)]
    elif cases.incomplete:
        guide = model if isinstance(model, Network) else prior_network
        points = list(_starts(expect, cases, unseen, guide, starts, seed))
    else:
        points = [layout.normalised(expect.available + pseudo)]

    def report(number: int, iteration: int) -> None:
        if progress:
            progress(number * max_iterations + iteration, len(points) * max_iterations)

    outcomes = []
    for number, tables in enumerate(points):
        end, trace, converged = run_em(
            expect, pseudo, tables, tolerance, max_iterations, accelerate, partial(report, number)
        )
        loglik, objective = zip(*trace, strict=True)
        network = _network(model, cases, layout.split(end.tables))
        if fallback == "geometric-mean":
            skipped = {*kept, *(prior_network.nodes if prior_network else ())}
            network = with_geometric_means(network, cases, prior, smoothing, skipped)
        outcomes.append(ParameterEstimate(network, loglik, objective, converged))
    # Among equals the first wins, so that hidden states keep the meaning that they were given.
    good = max(one.objective[-1] for one in outcomes) - 1e-7 * expect.total
    best = min(outcomes, key=lambda one: (one.objective[-1] < good, not one.converged))
    return replace(best, starts=tuple(outcomes))


def family_counts(
    dag_or_network: Dag | Network, frame: pd.DataFrame, *, weights: ArrayLike | None = None
) -> dict[str, Floats]:
    """Count the cases behind each entry of the tables that `fit` learns.

    A case counts for a table if it shows the node and all its parents.

    Parameters
    ----------
    dag_or_network
        The graph. A Network also sets the order of the states.
    frame
        The training data: a row for each case and a column for each node. NaN, None and empty text
        are blank.
    weights
        How many cases each row stands for: a number of 0 or more for each row. By default 1.

    Returns
    -------
    dict
        For each node, an array in the shape of its table. A row that sums to 0 has no data.

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.learn.parameters import family_counts
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "rain": ["yes"] * 20 + ["no"] * 20,
    ...     "slip": ["yes"] * 18 + ["no"] * 17 + ["yes"] * 5,
    ... })
    >>> dag = hr.Dag(["rain", "slip"], [("rain", "slip")])
    >>> family_counts(dag, frame)["slip"].tolist()
    [[15.0, 5.0], [2.0, 18.0]]
    """
    return encode(frame, dag_or_network, weights).counts(_dag_of(dag_or_network))


def fit_cases(
    dag: Dag, cases: TrainingData, prior: float, smoothing: str, fallback: str = "smoothing"
) -> Network:
    """As `fit`, for a resample: one start, and no more precision than a resample has."""
    cases.check_table_sizes(dag)
    expect = Expectation(cases, families_of(dag), {})
    layout, counts = expect.layout, expect.available
    pseudo = pseudo_counts(cases, expect, smoothing)
    tables = layout.normalised(counts + (pseudo if expect.parts else prior * pseudo))
    if expect.parts:
        end, trace, converged = run_em(expect, prior * pseudo, tables, RESAMPLE_GAIN / expect.total)
        _check_converged(converged, len(trace) - 1)
        tables = end.tables
    network = _network(dag, cases, layout.split(tables))
    if fallback == "geometric-mean":
        return with_geometric_means(network, cases, prior, smoothing)
    return network


def _check_converged(converged: bool, iterations: int) -> None:
    if not converged:
        raise HandrailError(
            msg(
                "EM had not settled after {iterations:,} iterations, so the tables are not final.",
                iterations=iterations,
            ),
            "Raise max_iterations or the prior, or use fewer hidden states. `estimate` returns "
            "the unfinished tables with their trace.",
        )


def _kept_nodes(model: Dag | Network, fixed: Iterable[str], unseen: set[str]) -> dict[str, Node]:
    """The fixed nodes, the gates, and hidden nodes with nothing observed below them."""
    names = list(one_or_more(fixed))
    if isinstance(model, Dag):
        if names:
            raise HandrailError(
                msg("A graph has no tables to keep for {names}.", names=listed(names)),
                "Give a Network.",
            )
        return {}
    informed = reachable(set(model.nodes) - unseen, model.parents)
    names += [n.name for n in model if n.name not in informed or isinstance(n.table, Compact)]
    return {name: model.node(name) for name in names}


def _starts(
    expect: Expectation,
    cases: TrainingData,
    unseen: set[str],
    guide: Network | None,
    starts: int,
    seed: int,
) -> Iterator[Floats]:
    """The starting tables of EM: smoothed frequencies, or random where a family has a hidden node.

    The first start takes the latter from `guide`.
    """
    layout = expect.layout
    shares = layout.normalised(expect.available + pseudo_counts(cases, expect))
    open_nodes = [node for node, family in layout.families.items() if unseen.intersection(family)]
    for number in range(starts if open_nodes else 1):
        rng, tables = np.random.default_rng([seed, number]), shares.copy()
        for node in open_nodes:
            span = layout.spans[node]
            if number == 0 and guide is not None and node in guide.nodes:
                # EM could never raise an entry of 0.
                tables[span] = aligned_table(guide, layout.families[node], cases).ravel() + 1e-3
            else:
                tables[span] = rng.exponential(size=span.stop - span.start)
        yield layout.normalised(tables)


def _network(model: Dag | Network, cases: TrainingData, tables: Mapping[str, Floats]) -> Network:
    if isinstance(model, Network):
        nodes = (n.with_table(tables[n.name]) if n.name in tables else n for n in model)
        return Network(nodes, model.name)
    return Network(
        Node(name, cases.states[name], tables[name], model.parents(name)) for name in model.nodes
    )


def _dag_of(model: Dag | Network) -> Dag:
    return model.dag if isinstance(model, Network) else model

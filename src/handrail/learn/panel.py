"""Dynamic networks learned from panels: tables with a row for each site and period."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.engine.sequences import Sequences
from handrail.learn.constraints import check_whole_number, checked_arcs
from handrail.learn.panel_rows import Slices, lay_out
from handrail.learn.panel_tables import PanelExpectation, fitted, with_tables
from handrail.learn.periods import read_periods
from handrail.learn.priors import check_smoothing
from handrail.learn.structure import learn_structure
from handrail.learn.training_data import encode
from handrail.model.arrays import Floats
from handrail.model.dynamic import DynamicNetwork, Transition
from handrail.model.errors import HandrailError, check_choice, listed, suggest
from handrail.model.graph import Arc
from handrail.model.language import msg
from handrail.model.names import one_or_more
from handrail.model.network import Network, Node
from handrail.model.progress import StepCounter

HIDDEN = "hidden state"
STARTS = 5
MAX_PARENTS = 3
States = Mapping[str, tuple[str, ...]]


def previous(name: str) -> str:
    """What a node of the slice before is called in an arc."""
    return f"previous {name}"


def learn_dynamic(
    frame: pd.DataFrame,
    site: str,
    period: str | Sequence[str],
    *,
    every: str | None = None,
    static: Sequence[str] = (),
    hidden_states: int | None = None,
    risk: tuple[str, str] | None = None,
    score: str = "bic",
    require: Iterable[Arc] = (),
    forbid: Iterable[Arc] = (),
    tiers: Iterable[Sequence[str]] = (),
    max_parents: int = MAX_PARENTS,
    prior: float = 1.0,
    starts: int = STARTS,
    seed: int = 0,
    progress: StepCounter | None = None,
) -> DynamicNetwork:
    """Learn a dynamic network's arcs, within and across slices, and its tables from a panel.

    Arcs are searched for on pairs of consecutive periods.

    Parameters
    ----------
    frame
        The panel: a row for each site and period. Every other column is a node.
    site
        The column that names each row's site.
    period
        The column of periods, which holds whole numbers, dates, or texts such as 2013Q1 and
        2013-01. Or two columns: the years, and their quarters or months.
    every
        The length of a period: "day", "week", "month", "quarter" or "year". By default it is read
        from the periods. Whole numbers need none.
    static
        The columns that never change within a site.
    hidden_states
        If given, the number of levels, 2 or more, of an added node "hidden state". It is a parent
        of itself in the next slice and of all nodes that change. It is learned alone, drawn once
        for each slice so that further arcs can be searched for, and learned again with them.
    risk
        A node and a state. The hidden levels are ordered by its rising probability. By default it
        is the last state of the last column that changes.
    score
        "bic", "aic", "bdeu" or "k2". See `structure_score`.
    require
        The arcs that the graph must have, as (parent, child) pairs. "previous X" is X in the slice
        before.
    forbid
        The arcs that it must not have, in the same form.
    tiers
        Lists of nodes, earliest first. Within a slice, no arc runs from a later tier to an earlier
        one.
    max_parents
        The most parents that a node may have, in both slices together.
    prior
        The pseudo-cases in each row of a table, shared out as the node's states are overall.
    starts
        How many starts EM makes if a node is hidden. The best is kept.
    seed
        The seed of the random numbers. The same seed gives the same result.
    progress
        Called with the iterations of EM done, and a guess at their total.

    Returns
    -------
    DynamicNetwork
        The learned network.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "site": "A", "week": range(40), "tired": ["yes"] * 20 + ["no"] * 20,
    ... })
    >>> hr.learn_dynamic(frame, "site", "week").lagged_arcs
    (('tired', 'tired'),)
    """
    _check(prior, starts, seed)
    static = one_or_more(static)
    slices = _slices(frame, site, period, every, static)
    states = slices.cases.states
    changing = [name for name in states if name not in static]
    if not (changing and len(slices.followers)):
        raise HandrailError(
            "No site has changing values in two periods in a row.",
            "Check the columns of sites and periods, and the length of a period (`every`).",
        )
    if taken := set(states) & {HIDDEN, *map(previous, [HIDDEN, *states])}:
        raise HandrailError(
            msg("The name {taken} is reserved.", taken=listed(sorted(taken))), "Rename that column."
        )
    target, bad = risk or (changing[-1], states[changing[-1]][-1])
    if target not in changing:
        raise HandrailError(
            msg("No changing column is named {target!r}.", target=target), suggest(target, changing)
        )
    bad_index = Node(target, states[target], ()).state_index(bad)

    rng, complete, chain = np.random.default_rng(seed), slices, []
    if hidden_states is not None:
        check_whole_number("hidden_states", hidden_states, 2)
        states = {HIDDEN: tuple(f"level {n + 1}" for n in range(hidden_states)), **states}
        chain = [(previous(HIDDEN), HIDDEN), *((HIDDEN, name) for name in changing)]
        alone = fitted(_outline(states, chain, static), slices, prior, starts, rng, progress)
        complete = _with_drawn_states(alone, slices, rng)

    pairs = _pairs(complete, states, static)
    index = {str(name): at for at, name in enumerate(pairs.columns)}
    given = [name for name in index if name not in states or name in static]
    ruled_out = [(parent, child) for child in given for parent in index if parent != child]
    if chain:
        ruled_out += [(name, HIDDEN) for name in changing]
        ruled_out += [(previous(HIDDEN), name) for name in changing]
    arcs = learn_structure(
        pairs,
        score,
        [*chain, *checked_arcs(require, "required", index)],
        [*ruled_out, *forbid],
        tiers,
        max_parents,
        seed,
    ).arcs
    outline = _outline(states, arcs, static)
    if not chain:
        return fitted(outline, slices, prior, starts, rng, progress)
    drawn, expect = (PanelExpectation(outline, rows, prior) for rows in (complete, slices))
    start = drawn.layout.normalised(drawn(drawn.shares)[0] + drawn.shares)
    dynamic = expect.network(expect.run_em(start, progress=progress).tables)
    by_level = hidden_counts(dynamic, slices)[target]
    risks = by_level[:, bad_index] / np.maximum(by_level.sum(axis=1), 1e-300)
    return _reordered(dynamic, np.argsort(risks, kind="stable"))


def fit_dynamic(
    dynamic: DynamicNetwork,
    frame: pd.DataFrame,
    site: str,
    period: str | Sequence[str],
    *,
    every: str | None = None,
    prior: float = 1.0,
    starts: int = STARTS,
    seed: int = 0,
    progress: StepCounter | None = None,
) -> DynamicNetwork:
    """Learn the tables of a dynamic network from a panel, keeping its arcs.

    Parameters
    ----------
    dynamic
        The network that gives the nodes, states and arcs. A node without a column is hidden.
    frame
        The panel: a row for each site and period, and a column for each observed node.
    site
        The column that names each row's site.
    period
        The column of periods, which holds whole numbers, dates, or texts such as 2013Q1 and
        2013-01. Or two columns: the years, and their quarters or months.
    every
        The length of a period: "day", "week", "month", "quarter" or "year". By default it is read
        from the periods. Whole numbers need none.
    prior
        The pseudo-cases in each row of a table, shared out as the node's states are overall.
    starts
        How many starts EM makes if a node is hidden. The best is kept.
    seed
        The seed of the random numbers. The same seed gives the same result.
    progress
        Called with the iterations of EM done, and a guess at their total.

    Returns
    -------
    DynamicNetwork
        The same arcs, with a full learned table at every node.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> frame = pd.DataFrame({
    ...     "site": "A", "week": range(40), "tired": ["yes"] * 20 + ["no"] * 20,
    ... })
    >>> first = hr.Network([hr.Node("tired", ["yes", "no"], [0.2, 0.8])])
    >>> later = hr.Transition("tired", [[0.7, 0.3], [0.1, 0.9]], previous=["tired"])
    >>> dynamic = hr.DynamicNetwork(first, [later])
    >>> fitted = hr.fit_dynamic(dynamic, frame, "site", "week", prior=0)
    >>> fitted.transitions["tired"].table.round(2).tolist()
    [[0.95, 0.05], [0.0, 1.0]]
    """
    _check(prior, starts, seed)
    slices = _slices(frame, site, period, every, dynamic.static, dynamic.first)
    return fitted(dynamic, slices, prior, starts, np.random.default_rng(seed), progress)


def hidden_counts(dynamic: DynamicNetwork, slices: Slices) -> dict[str, Floats]:
    """For each child of the hidden state, its expected counts as (levels, own states).

    The hidden state's own entry counts moves from level to level.
    """

    def by_level(counts: Floats, axis: int) -> Floats:
        turned = np.moveaxis(counts, axis, -2)
        summed: Floats = turned.reshape(-1, *turned.shape[-2:]).sum(axis=0)
        return summed

    sequences = Sequences(dynamic, slices.codes(dynamic.nodes), slices.starts)
    _, first, later = sequences.expected_counts()
    own = dynamic.transitions[HIDDEN]
    found = {HIDDEN: by_level(later[HIDDEN], len(own.parents) + own.previous.index(HIDDEN))}
    for name in dynamic.nodes:
        if HIDDEN in (parents := dynamic.later_parents(name)):
            axis = parents.index(HIDDEN)
            found[name] = by_level(first[name], axis) + by_level(later[name], axis)
    return found


def _check(prior: float, starts: int, seed: int) -> None:
    check_smoothing(prior, "marginal")
    check_whole_number("starts", starts, 1)
    check_whole_number("seed", seed)


def _slices(
    frame: pd.DataFrame,
    site: str,
    period: str | Sequence[str],
    every: str | None,
    static: Sequence[str],
    network: Network | None = None,
) -> Slices:
    """The panel's slices, of the nodes that have a column, in the frame's order."""
    frame = frame.rename(columns=str)
    keys = [site, *one_or_more(period)]
    for name in (*keys, *(() if network else static)):
        check_choice("column", name, frame.columns)
    values = frame.drop(columns=keys)
    cases = encode(values, network)
    names = [name for name in values.columns if name in cases.index]
    periods = read_periods([frame[name] for name in keys[1:]], every)
    fixed = [name for name in static if name in names]
    return lay_out(cases.columns(names), frame[site], periods, fixed)


def _pairs(slices: Slices, states: States, static: Sequence[str]) -> pd.DataFrame:
    """A row for each two consecutive periods of a site."""
    columns = {}
    for (name, own), codes in zip(states.items(), slices.codes(list(states)).T, strict=True):
        columns[name] = pd.Categorical.from_codes(codes[slices.followers], pd.Index(own))
        if name not in static:
            before = codes[slices.followers - 1]
            columns[previous(name)] = pd.Categorical.from_codes(before, pd.Index(own))
    return pd.DataFrame(columns)


def _outline(states: States, arcs: Sequence[Arc], static: Sequence[str]) -> DynamicNetwork:
    """The network with these arcs and uniform tables."""

    def uniform(*family: str) -> Floats:
        return np.full([len(states[name]) for name in family], 1 / len(states[family[-1]]))

    nodes, transitions = [], []
    for name, own in states.items():
        parents = [other for other in states if (other, name) in arcs]
        nodes.append(Node(name, own, uniform(*parents, name), parents))
        if before := [other for other in states if (previous(other), name) in arcs]:
            transitions.append(Transition(name, uniform(*parents, *before, name), parents, before))
    return DynamicNetwork(Network(nodes), transitions, static)


def _with_drawn_states(alone: DynamicNetwork, slices: Slices, rng: np.random.Generator) -> Slices:
    """A column of hidden states drawn from their posterior, last slice first.

    In `alone` the hidden state is the only parent of anything.
    """
    cases = slices.cases
    chances = Sequences(alone, slices.codes(alone.nodes), slices.starts).forecasts(HIDDEN)
    for name, codes in zip(cases.states, cases.codes, strict=True):
        if name not in alone.static:
            chances[codes >= 0] *= alone.first.table(name).T[codes[codes >= 0]]
            chances /= chances.sum(axis=1, keepdims=True)
    moves = np.asarray(alone.transitions[HIDDEN].table)
    drawn = np.empty(len(chances), dtype=np.int16)
    for back in range(slices.lengths.max()):
        rows = (slices.starts + slices.lengths - 1 - back)[slices.lengths > back]
        bounds = (chances[rows] * (moves.T[drawn[rows + 1]] if back else 1)).cumsum(axis=1)
        drawn[rows] = (bounds < rng.random((len(rows), 1)) * bounds[:, -1:]).sum(axis=1)
    states = {**cases.states, HIDDEN: alone.states(HIDDEN)}
    codes = np.vstack([cases.codes, drawn])
    return replace(slices, cases=replace(cases, states=states, codes=codes))


def _reordered(dynamic: DynamicNetwork, order: np.ndarray) -> DynamicNetwork:
    def turned(table: Floats, *family: str) -> Floats:
        for axis, name in enumerate(family):
            table = table.take(order, axis) if name == HIDDEN else table
        return table

    net = dynamic.first
    first = {name: turned(net.table(name), *net.parents(name), name) for name in net.nodes}
    later = {
        name: turned(np.asarray(one.table), *one.parents, *one.previous, name)
        for name, one in dynamic.transitions.items()
    }
    return with_tables(dynamic, first, later)

"""The tables of a dynamic network, by EM over many sequences."""

from dataclasses import replace

import numpy as np

from handrail.engine.sequences import Counts, Sequences
from handrail.learn.em import EmState, run_em
from handrail.learn.expectation import FamilyLayout
from handrail.learn.panel_rows import Slices
from handrail.learn.priors import smoothed_marginal
from handrail.model.arrays import Floats
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.model.progress import StepCounter

GAIN = 0.01  # of the log-likelihood in one step, at which EM stops in a small panel
GAIN_PER_SLICE = 3e-6  # the same in a large one
MOST_STEPS = 2_000
TRIAL_SLICES, TRIAL_STEPS = 30_000, 40  # what each of several starts is tried on


class PanelExpectation:
    """The E step. A node without a transition has one table, which all slices inform."""

    def __init__(self, dynamic: DynamicNetwork, slices: Slices, prior: float) -> None:
        self.dynamic, self.total = dynamic, float(len(slices.places))
        self.sequences = Sequences(dynamic, slices.codes(dynamic.nodes), slices.starts)
        families = {f"0{node.name}": (*node.parents, node.name) for node in dynamic.first}
        for name, later in dynamic.transitions.items():
            families[f"1{name}"] = (*later.parents, *later.previous, name)
        states = {name: dynamic.states(name) for name in dynamic.nodes}
        self.layout = FamilyLayout(states, families)
        shares = {}
        for name, own in states.items():
            seen = slices.cases.tally([name]) if name in slices.cases.index else np.zeros(len(own))
            shares[name] = smoothed_marginal(seen)
        self.shares = self.layout.joined({key: shares[key[1:]] for key in families})
        self.pseudo = prior * self.shares

    def split(self, vector: Floats) -> tuple[Counts, Counts]:
        tables = self.layout.split(vector).items()
        first, later = ({k[1:]: t for k, t in tables if k[0] == kind} for kind in "01")
        return first, later

    def __call__(self, tables: Floats) -> tuple[Floats, float]:
        loglik, first, later = self.sequences.expected_counts(*self.split(tables))
        counts = {f"1{name}": later[name] for name in self.dynamic.transitions}
        for name, own in first.items():
            counts[f"0{name}"] = own if name in self.dynamic.transitions else own + later[name]
        return self.layout.joined(counts), loglik

    def run_em(
        self, start: Floats, most: int | None = None, progress: StepCounter | None = None
    ) -> EmState:
        """The end of EM, which must converge unless it is held to `most` steps."""
        found = run_em(
            self,
            self.pseudo,
            start,
            max(GAIN / self.total, GAIN_PER_SLICE),
            most or MOST_STEPS,
            progress=lambda done: progress(done, done + TRIAL_STEPS) if progress else None,
        )
        if not (most or found.converged):
            raise HandrailError(
                msg(
                    "The tables had not settled after {most_steps:,} steps.", most_steps=MOST_STEPS
                ),
                "Use fewer hidden states.",
            )
        return found.end

    def network(self, tables: Floats) -> DynamicNetwork:
        return with_tables(self.dynamic, *self.split(tables))


def with_tables(dynamic: DynamicNetwork, first: Counts, later: Counts) -> DynamicNetwork:
    nodes = (node.with_table(first[node.name]) for node in dynamic.first)
    transitions = (replace(one, table=later[name]) for name, one in dynamic.transitions.items())
    return DynamicNetwork(Network(nodes), transitions, dynamic.static, dynamic.slices, dynamic.name)


def fitted(
    dynamic: DynamicNetwork,
    slices: Slices,
    prior: float,
    starts: int,
    rng: np.random.Generator,
    progress: StepCounter | None = None,
) -> DynamicNetwork:
    """With hidden nodes, EM runs briefly from random starts, and continues from the best."""
    expect = PanelExpectation(dynamic, slices, prior)
    start = expect.shares
    if hidden := set(dynamic.nodes) - set(slices.cases.index):
        trial = PanelExpectation(dynamic, slices.sample(TRIAL_SLICES, rng), prior)
        ends = [trial.run_em(_random(trial, hidden, rng), TRIAL_STEPS) for _ in range(starts)]
        start = max(ends, key=lambda end: end.objective).tables
        # An entry of 0 could never grow, and other sites may need it.
        start = 0.999 * start + 0.001 * expect.shares
    return expect.network(expect.run_em(start, progress=progress).tables)


def _random(expect: PanelExpectation, hidden: set[str], rng: np.random.Generator) -> Floats:
    """Random tables near each node's marginal, in which hidden states tend to persist."""
    start = expect.shares * rng.lognormal(size=expect.layout.size)
    for name, table in expect.split(start)[1].items():
        later = expect.dynamic.transitions[name]
        if name in hidden and name in later.previous:
            axis = len(later.parents) + later.previous.index(name)
            np.moveaxis(table, axis, -2)[...] += 4 * np.eye(table.shape[-1])
    return expect.layout.normalised(start)

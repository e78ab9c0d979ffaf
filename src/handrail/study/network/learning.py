"""Learn a study's network, structure and parameters, within its constraints."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from handrail.engine.queries import posterior
from handrail.learn.bootstrap import bootstrap
from handrail.learn.logistic import with_logistic_node
from handrail.learn.parameters import fit, fit_cases
from handrail.learn.pruning import Pruned
from handrail.learn.reweighting import weighted_up
from handrail.learn.structure import search_problem
from handrail.learn.training_data import TrainingData, encode
from handrail.model.arrays import Flags
from handrail.model.graph import Arc, Dag
from handrail.model.network import Network
from handrail.model.progress import StepCounter
from handrail.study.experts.results import ExpertResults
from handrail.study.network.arc_support import ArcSources, describe_arcs, unseen_rows
from handrail.study.network.arc_tests import ArcTests, arc_tests
from handrail.study.network.constraints import ArcConstraints, build_constraints, pruner_for
from handrail.study.network.expert_arcs import combine_expert_ratings
from handrail.study.network.hierarchy_tables import (
    coded_node_columns,
    unidentified_tables,
    with_hierarchy,
)
from handrail.study.network.results import LeftOutArc, NetworkResults, PruningResult
from handrail.study.network.stated_arcs import CYCLE, Limits, turned_as_stated, with_stated_arcs
from handrail.study.network.width import MOST_CELLS, WIDEST, as_chains, too_dense
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import adjusted_for_design
from handrail.study.roles.hierarchy import outcome_on_top
from handrail.study.settings import Study
from handrail.study.storage.stage_cache import NO_JOURNAL, Journal


@dataclass(frozen=True, eq=False)
class Learned:
    network: Network
    resampled: Sequence[Network]
    results: NetworkResults
    stated: Mapping[Arc, int]
    """How many reports state each link between two variables."""
    unidentified: Mapping[str, float] = field(default_factory=dict)
    """The nodes whose tables differ between random starts of EM, and by how much."""

    @property
    def empty_rows(self) -> dict[str, tuple[int, int]]:
        """For each node with rows that no report fills, how many of how many."""
        return {one.node: (len(one.combinations), one.rows) for one in self.results.unseen_rows}


class Learner:
    """The steps from training data to a network, repeated on bootstrap resamples and folds."""

    tests: ArcTests
    """On the reports that `learn` was given."""

    def __init__(
        self, study: Study, roles: Roles, experts: ExpertResults | None, stated: Mapping[Arc, int]
    ) -> None:
        settings = study.content
        self.study, self.roles = study, roles
        self.variables = {variable.name: variable for variable in roles.nodes}
        carried = coded_node_columns(roles)
        self.frame = pd.DataFrame({one.name: one.values for one in roles.nodes} | carried)
        names = [*self.variables, *carried]
        states = {name: len(self.frame[name].cat.categories) for name in names}
        self.limits = Limits(states, settings.structure.max_parents)
        constraints = build_constraints(study, roles, experts)
        if settings.structure.stated_links and settings.searches:
            constraints = with_stated_arcs(constraints, roles, self.limits, stated)
        self.constraints = constraints
        self.given = {*constraints.imposed, *constraints.accepted}
        self.believed = constraints.beliefs.keys() & constraints.accepted
        self.linked = [arc for arc, origin in constraints.imposed.items() if origin == "links"]
        self.unfit_links: list[LeftOutArc] = []
        self.too_dense: list[Arc] = []
        self.pruner = pruner_for(study, roles, constraints)
        self.candidates = _outcome_candidates(study, roles, constraints)
        modelled = [(name, end.name) for name in self.candidates or () for end in roles.outcomes]
        imposed, beliefs = constraints.imposed, constraints.beliefs
        self.beliefs = {arc[0]: beliefs[arc] for arc in modelled if arc in beliefs}
        closed = [*modelled, *product(carried, names), *product(names, carried)]
        if not settings.searches:
            closed = list(product(names, names))
        self.free_search: dict[str, Any] = {
            "score": settings.structure.score,
            "require": [arc for arc in imposed if arc not in self.linked],
            "forbid": [*constraints.forbidden, *(arc for arc in closed if arc not in imposed)],
            "tiers": constraints.tiers,
            "max_parents": settings.structure.max_parents,
            "beliefs": beliefs,
        }
        self.search: dict[str, Any] = self.free_search | {
            "forbid": [*self.free_search["forbid"], *(arc[::-1] for arc in self.linked)]
        }

    def learn(self, rows: Flags | None = None) -> tuple[Network, TrainingData, Pruned | None]:
        """The network without its hierarchy, from these reports or all."""
        settings = self.study.content
        frame = self.frame if rows is None else self.frame[rows]
        with self.study.source.at("structure", "require"):
            each = encode(frame)
            self.tests = arc_tests(self.roles, each, rows, self.given)
            cases = each.merged()
            dag, pruned = self._structure(frame, cases)
            fitted = fit(dag, frame, **settings.tables.model_dump())
        network = self.finish(fitted, cases)
        self.too_dense += [arc for arc in dag.arcs if arc not in network.arcs]
        return network, cases, pruned

    def allowed(self, cases: TrainingData) -> set[Arc]:
        """The arcs that the data may give. The experts' arcs have their own grounds."""
        return self.tests.allowed(cases) | self.believed

    def _searched(self, frame: pd.DataFrame, cases: TrainingData, search: dict[str, Any]) -> Dag:
        problem = search_problem(frame, **search).within(self.allowed(cases))
        return problem.dag(problem.solve(np.random.default_rng(self.study.content.seed)))

    def _narrowed(self, dag: Dag, sizes: Mapping[str, int], most_cells: int) -> Dag:
        """Without the weakest learned arcs among factors, if inference would be slow with them."""
        margins = self.tests.among_factors.margins
        learned = {
            arc: margins[pair]
            for arc in dag.arcs
            for pair in (arc, arc[::-1])
            if pair in margins and arc not in self.given
        }
        above = as_chains(self.roles.hierarchy.arcs if self.roles.hierarchy else ())
        kept = [*(arc for arc in dag.arcs if arc not in learned), *above]
        gone = set(too_dense(kept, sorted(learned, key=learned.__getitem__), sizes, most_cells))
        return Dag(dag.nodes, (arc for arc in dag.arcs if arc not in gone)) if gone else dag

    def _structure(self, frame: pd.DataFrame, cases: TrainingData) -> tuple[Dag, Pruned | None]:
        """Search, prune, and add the stated links. Resamples then add the same ones.

        Required from the start, their larger tables would cost the search arcs that are plain in
        the data. So only a link that would close a cycle is required, in a further search.
        """
        while True:
            found = self._searched(frame, cases, self.search)
            dag = self._narrowed(found, {}, 2**WIDEST)
            self.too_dense = [arc for arc in found.arcs if arc not in dag.arcs]
            pruned = self.pruner(dag, cases) if self.pruner else None
            dag, self.unfit_links = self.limits.added(pruned.dag if pruned else dag, self.linked)
            cyclic = [(one.parent, one.child) for one in self.unfit_links if one.reason == CYCLE]
            if not cyclic:
                self.linked = [arc for arc in self.linked if arc in dag.arcs]
                return turned_as_stated(dag, self.constraints)[0], pruned
            self.search["require"] = [*self.search["require"], *cyclic]

    def revise(self, dag: Dag, cases: TrainingData) -> Dag:
        dag = self._narrowed(dag, {}, 2**WIDEST)
        dag = self.pruner(dag, cases).dag if self.pruner else dag
        dag, _ = self.limits.added(dag, self.linked, check_width=False)
        return turned_as_stated(dag, self.constraints)[0]

    def without_links(self, cases: TrainingData) -> Dag | None:
        """What the search finds by itself, where stated links gave arcs."""
        return self._searched(self.frame, cases, self.free_search) if self.linked else None

    def outline(self) -> Network:
        """The network with only the arcs that the study demands. It refuses what `learn` would."""
        demanded = (arc for arc, origin in self.constraints.imposed.items() if origin != "experts")
        with self.study.source.at("structure", "require"):
            cases = search_problem(self.frame, **self.search).cases
            dag = Dag(self.frame.columns, demanded)
            fitted = fit(dag, self.frame, **self.study.content.tables.model_dump())
            posterior(network := self._described(fitted))
        with self.study.source.at("hierarchy" if self.study.content.hierarchy else "fault_tree"):
            posterior(whole := self.extend(network, cases))
        return whole

    def _described(self, fitted: Network) -> Network:
        described = (
            replace(node, comment=one.definition, bad_state=one.bad_state)
            if (one := self.variables.get(node.name))
            else node
            for node in fitted
        )
        return Network(described, name=self.study.content.title or "")

    def finish(self, fitted: Network, cases: TrainingData) -> Network:
        network = self._described(fitted)
        if self.candidates is not None:
            outcome = self.roles.outcomes[0].name
            allowed = {*self.tests.of_outcome.passed(cases), *self.believed}
            network = with_logistic_node(
                network,
                cases,
                name=outcome,
                candidates=[one for one in self.candidates if (one, outcome) in allowed],
                max_parents=self.study.content.structure.max_parents,
                beliefs=self.beliefs,
            )
        # Checked last, since the outcome's table joins its parents.
        narrow = self._narrowed(network.dag, self.limits.states, MOST_CELLS)
        if gone := set(network.arcs).difference(narrow.arcs):
            fewer = Dag(fitted.nodes, (arc for arc in fitted.arcs if arc not in gone))
            tables = self.study.content.tables.model_dump()
            return self.finish(fit_cases(fewer, cases, **tables), cases)
        return adjusted_for_design(network, cases, self.study, self.roles)

    def extend(self, network: Network, cases: TrainingData) -> Network:
        return with_hierarchy(network, self.weighted(cases), self.roles, self.study.content.tables)

    def weighted(self, cases: TrainingData) -> TrainingData:
        settings, roles = self.study.content, self.roles
        if roles.hierarchy and settings.design == "case-control" and settings.base_rate:
            return weighted_up(cases, roles.outcomes[0].name, settings.base_rate)
        return cases


def outline_network(study: Study, roles: Roles) -> Network:
    return Learner(study, roles, combine_expert_ratings(study, roles), {}).outline()


def learn_network(
    study: Study,
    roles: Roles,
    stated: Mapping[Arc, int],
    progress: StepCounter,
    journal: Journal = NO_JOURNAL,
) -> Learned:
    """Learn the structure, prune it and fit the tables; then repeat on each bootstrap resample."""
    settings, tables = study.content, study.content.tables
    experts = combine_expert_ratings(study, roles)
    learner = Learner(study, roles.values_only(), experts, stated)
    constraints, pruner, candidates = learner.constraints, learner.pruner, learner.candidates
    network, cases, pruned = learner.learn()
    resampled = bootstrap(
        learner.frame,
        settings.resamples,
        settings.seed,
        progress=progress,
        allowed=learner.allowed,
        revise=learner.revise,
        finish=learner.finish,
        extend=learner.extend,
        resumed=journal.resumed,
        **tables.model_dump(),
        **learner.search,
    )
    pruning = None
    if pruner and pruned:
        # Drop the tests that the logistic model overruled by adding or removing an arc.
        tests = (t for t in pruned.tests if t.removed != ((t.parent, t.child) in network.arcs))
        pruning = PruningResult(
            pruner.rule, pruner.threshold, pruner.significance, pruner.unit, tuple(tests)
        )
    by_model = [outcome.name for outcome in roles.outcomes if candidates is not None]
    sources = ArcSources(constraints, experts, stated, learner.tests, learner.without_links(cases))
    results = NetworkResults(
        structure_method=settings.method,
        outcome_model=None if candidates is None else "selected" if candidates else "smoothed",
        experts=experts,
        arcs=describe_arcs(study, roles, sources, network.dag, cases, resampled.strength, pruning),
        left_out_arcs=constraints.left_out,
        left_out_links=(*constraints.left_out_links, *learner.unfit_links),
        too_dense=tuple(learner.too_dense),
        pruning=pruning,
        unseen_rows=unseen_rows(network, cases, tables.fallback, by_model),
    )
    whole = learner.extend(network, cases)
    unidentified = unidentified_tables(whole, learner.weighted(cases), roles, settings.seed)
    return Learned(whole, resampled.networks, results, stated, unidentified)


def _outcome_candidates(
    study: Study, roles: Roles, constraints: ArcConstraints
) -> list[str] | None:
    """The factors that a logistic model may add to the outcome's parents. None for no model."""
    settings, outcome = study.content, roles.outcome
    if outcome is None or outcome_on_top(study):
        return None
    if settings.searches:
        # A parent with many states would leave a counted table no room for any other.
        many_states = roles.adjusters or any(one.members for one in roles.predictors)
        if not many_states and settings.design == "severity":
            return None
    elif settings.method == "given" or any(
        arc[1] == outcome.name and origin != "adjustment"
        for arc, origin in constraints.imposed.items()
    ):
        return [] if roles.adjusters else None
    return [one.name for one in roles.predictors if constraints.allows((one.name, outcome.name))]

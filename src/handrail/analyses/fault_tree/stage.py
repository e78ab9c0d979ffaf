"""Fill the study's fault tree from its accidents, and set what was observed beside each gate."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from handrail.analyses.fault_tree.results import GateShare, StudyTree
from handrail.engine.quantify import quantify
from handrail.engine.queries import posterior
from handrail.model.errors import DataError, listed
from handrail.model.fault_tree import FaultTree
from handrail.model.language import msg
from handrail.stats.ranking import resampled_sums, top_chances
from handrail.stats.shares import Estimate, Interval, resampled_intervals, share_of
from handrail.stats.tree_findings import TreeFindings, describe_tree
from handrail.stats.tree_network import tree_to_network
from handrail.study.roles.hierarchy import counting_rule, gate_values
from handrail.study.roles.tree_source import SourcedTree, source_tree, tree_form
from handrail.study.run import Run, once_per_run
from handrail.study.settings import NetworkKeys, Study
from handrail.study.variables import Variable

Shares = dict[str, float]


class FilledTree(NamedTuple):
    sourced: SourcedTree
    marks: pd.DataFrame
    tree: FaultTree
    """With each factor's share of the accidents."""
    calculated: list[float]
    findings: TreeFindings


@once_per_run
def filled_tree(run: Run[NetworkKeys]) -> FilledTree | None:
    study, roles, settings = run.study, run.roles, run.study.content
    if settings.fault_tree is None:
        return None
    sourced = source_tree(study, roles.factors, roles.described_only)
    marks = pd.DataFrame({name: one.failed for name, one in sourced.factors.items()})
    marks = marks.loc[roles.accidents.index]
    with study.source.at("fault_tree"):
        if blank := [name for name in marks if not marks[name].count()]:
            raise DataError(
                msg("No accident has a value for {blank}.", blank=listed(blank)),
                "Remove that from the tree.",
            )
        tree = sourced.tree.with_probabilities(
            dict(zip(sourced.factors, marks.mean(), strict=True))
        )
        return FilledTree(sourced, marks, tree, _calculated(tree, {}), describe_tree(tree))


@once_per_run
def study_tree(run: Run[NetworkKeys]) -> StudyTree | None:
    if (filled := filled_tree(run)) is None:
        return None
    study, (sourced, marks, tree, values, findings) = run.study, filled
    resampled = resampled_shares(study, marks)
    calculated = map(Estimate, values, _intervals(tree, marks, resampled, study.content.seed))
    observed = _observed(tree, marks, sourced.given)
    gates = [
        GateShare(name, estimate, share_of(observed[name].sum(), observed[name].count()))
        for name, estimate in zip(tree.gates, calculated, strict=True)
    ]
    return StudyTree(
        origin=sourced.origin,
        network=tree_form(study),
        shares={name: share_of(marks[name].sum(), marks[name].count()) for name in sourced.factors},
        given=sourced.given,
        gates=(gates[-1], *gates[:-1]),
        findings=findings,
        top_three=_top_chances(tree, resampled),
        tree=tree,
        files=sourced.files,
    )


def _intervals(
    tree: FaultTree, marks: pd.DataFrame, plain: list[Shares], seed: int
) -> list[Interval]:
    """A factor that never varies would pass for certain in every resample. So each interval also
    covers that from resamples in which such factors have a share drawn from Jeffreys' posterior.
    """
    rng = np.random.default_rng([seed, 1])
    counts = {
        str(name): (marks[name].sum() + 0.5, (marks[name] == 0).sum() + 0.5)
        for name in marks
        if marks[name].nunique() == 1
    }
    kinds = [plain]
    if counts:
        kinds.append([one | {name: rng.beta(*n) for name, n in counts.items()} for one in plain])
    ends = [resampled_intervals(np.array([_calculated(tree, one) for one in k])) for k in kinds]
    return [(float(np.min(pairs)), float(np.max(pairs))) for pairs in zip(*ends, strict=True)]


def _top_chances(tree: FaultTree, resampled: list[Shares]) -> dict[str, float]:
    trees = map(tree.with_probabilities, resampled)
    draws = pd.DataFrame([quantify(one).importance["criticality"] for one in trees])
    # Rounding keeps events that are equal by the logic tied.
    return dict(zip(map(str, draws), top_chances(draws.fillna(0).round(12)), strict=True))


def resampled_shares(study: Study, marks: pd.DataFrame) -> list[Shares]:
    """The shares in each resample of whole reports, without a factor that is blank throughout."""
    both = np.hstack([marks.to_numpy() == 1, marks.notna().to_numpy()])
    found, known = np.hsplit(resampled_sums(both, study.content.resamples, study.content.seed), 2)
    return [
        {
            name: count / total
            for name, count, total in zip(marks.columns, *one, strict=True)
            if total
        }
        for one in zip(found.tolist(), known.tolist(), strict=True)
    ]


def _calculated(tree: FaultTree, shares: Shares) -> list[float]:
    beliefs = posterior(tree_to_network(tree.with_probabilities(shares)))
    return [beliefs[name]["yes"] for name in tree.gates]


def values_by_accident(
    run: Run[NetworkKeys], tree: FaultTree
) -> tuple[dict[str, pd.Series], dict[str, set[Variable]]]:
    """The value of each factor and gate in each accident, and the factors under each."""
    sourced = source_tree(run.study, run.roles.factors, run.roles.described_only)
    under = {name: {one} for name, one in sourced.factors.items()}
    for name, gate in tree.gates.items():
        under[name] = set().union(*(under.get(one, ()) for one in gate.inputs))
    marks = pd.DataFrame({name: one.failed for name, one in sourced.factors.items()})
    return _observed(tree, marks.loc[run.roles.accidents.index], sourced.given), under


def _observed(
    tree: FaultTree, marks: pd.DataFrame, given: dict[str, float]
) -> dict[str, pd.Series]:
    """Each gate's value by report. It is blank if any input is, or OR gates would be biased up."""
    values = {str(name): marks[name] for name in marks}
    for name, chance in given.items():
        values[name] = pd.Series(chance if chance in (0, 1) else np.nan, marks.index)
    for name, gate in tree.gates.items():
        inputs = [values[one] for one in gate.inputs]
        complete = pd.concat(inputs, axis=1).notna().all(axis=1)
        values[name] = gate_values(inputs, *counting_rule(gate)).where(complete)
    return values

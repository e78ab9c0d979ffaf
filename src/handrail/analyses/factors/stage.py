"""Count each factor, with its links to the outcome and its quotes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.analyses.factors.settings import FactorKeys
from handrail.analyses.severity.stage import severity_table
from handrail.formats.yaml_files import Document
from handrail.stats.checked_sample import CheckedSample
from handrail.stats.correction import CorrectedShare, corrected_share
from handrail.stats.ranking import TOP, resampled_sums, top_chances
from handrail.stats.severity import outcome_links
from handrail.stats.shares import share_of
from handrail.study.coding.quotes import QuoteSampler
from handrail.study.coding.stage import Coded
from handrail.study.results import FactorResult, SourceCount
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import scenario_risks
from handrail.study.run import Run, once_per_run
from handrail.study.variables import NOT_STATED, Variable


@once_per_run
def factor_rows(run: Run[FactorKeys]) -> tuple[FactorResult, ...]:
    corrected = corrected_shares(run.coded, run.roles.accidents.index)
    accidents = run.roles.cases.index.isin(run.roles.accidents.index)
    retold = {x.name: run.event_words.alone_show(x)[accidents].sum() for x in run.roles.causes}
    rows = tuple(
        replace(row, same_words=int(retold.get(row.state if row.one_of else row.factor, 0)))
        for row in describe_factors(run.study, run.roles, run.sampler, corrected)
    )
    if (table := severity_table(run)) is None:
        return rows
    # A factor has one severity ratio, which is that of the severity table.
    ratios = {
        (one.factor, row.state): row.effect.ratio
        for one in table.factors
        for row in one.states
        if row.effect
    }
    return tuple(
        replace(row, outcome=row.outcome and replace(row.outcome, severity_ratio=ratio))
        for row in rows
        for ratio in [ratios.get((row.factor, row.state))]
    )


def describe_factors(
    study: Document[FactorKeys],
    roles: Roles,
    sampler: QuoteSampler,
    corrected: Mapping[str, CorrectedShare],
) -> tuple[FactorResult, ...]:
    chances = _top_chances(roles, study.content.resamples, study.content.seed)
    rows = [
        row
        for factor in roles.factors.values()
        for row in _rows(study, factor, roles, sampler, corrected, chances)
    ]
    return tuple(
        sorted(
            rows,
            key=lambda row: (
                row.kept_out is not None,
                not row.is_cause,
                row.graded and not row.is_cause,
                # The states of a graded factor stay together and in their own order.
                *((0, 0) if row.graded and not row.is_cause else _rank(row)),
            ),
        )
    )


def _rank(row: FactorResult) -> tuple[float, float]:
    return -row.outcome.share_of_outcomes.count if row.outcome else 0, -(row.share or 0)


def _top_chances(roles: Roles, resamples: int, seed: int) -> dict[str, float]:
    """Causes rank by the accidents that they touch: the severe ones, if there is an outcome."""
    counts = roles.severity.found if roles.severity else True
    touched = {
        one.name: marks
        for one in roles.causes
        if (marks := (one.found & counts)[roles.accidents.index]).any()
    }
    if len(touched) <= TOP:
        return {}
    draws = resampled_sums(np.column_stack(list(touched.values())), resamples, seed)
    return dict(zip(touched, top_chances(draws), strict=True))


def _rows(
    study: Document[FactorKeys],
    factor: Variable,
    roles: Roles,
    sampler: QuoteSampler,
    corrected: Mapping[str, CorrectedShare],
    chances: Mapping[str, float],
) -> Iterable[FactorResult]:
    kept_out = roles.kept_out(factor)
    links = None
    if roles.severity and not kept_out:
        links = outcome_links(roles.cases, [factor.name], roles.severity.name)
    risks = None if kept_out else scenario_risks(study, roles, [factor.name])
    values = roles.accidents[factor.name]
    known = values.count()
    for position, state in enumerate(factor.states if factor.graded else factor.shown_states):
        if factor.members and state == NOT_STATED:
            continue
        coded, count = factor.member(state), int((values == state).sum())
        from_text = not coded.graded and any(one.column is None for one in coded.readings)
        bounded = from_text and study.content.unmentioned == "unknown" and len(values)
        ruled_out = int((coded.ruled_out & ~coded.found)[values.index].sum())
        yield FactorResult(
            **vars(share_of(count, known)),
            name=factor.label(state),
            factor=factor.name,
            state=state,
            graded=factor.graded,
            one_of=bool(factor.members),
            kind=coded.kind,
            dimension=factor.dimension,
            definition=coded.definition,
            ruled_out=ruled_out,
            unknown=int(len(values) - known),
            sources=tuple(
                SourceCount(x.description, int(x.matches.passed[values.index].sum()), x.basis)
                for x in coded.readings
            ),
            corrected=corrected.get(coded.name),
            kept_out=kept_out,
            top_three=chances.get(coded.name),
            outcome=links[position] if links else None,
            risk=risks[position] if risks else None,
            bounds=(count / len(values), 1 - ruled_out / len(values)) if bounded else None,
            quotes=sampler.of_state(
                coded, coded.states[0] if factor.members else state, values.index
            ),
        )


SMALLEST_SAMPLE = 20


def checked_samples(coded: Coded, among: pd.Index) -> dict[str, CheckedSample]:
    """For each factor that people have decided, its random sample, however small."""
    samples = {}
    for name in coded.decided.final["factor"].unique():
        known = coded.factors[name].values.notna().to_numpy() & coded.machine.index.isin(among)
        checked = coded.decided.of_factor(name).set_index("report")["present"]
        order = coded.finder.random_order
        sample = coded.decided.sample(name, order[known[order]])
        machine = coded.machine[name].to_numpy()
        samples[name] = CheckedSample(
            int(machine[known].sum()), int(known.sum()), machine[sample], checked[sample].to_numpy()
        )
    return samples


def corrected_shares(coded: Coded, among: pd.Index) -> dict[str, CorrectedShare]:
    samples = checked_samples(coded, among).items()
    return {name: corrected_share(*x) for name, x in samples if len(x.coded) >= SMALLEST_SAMPLE}

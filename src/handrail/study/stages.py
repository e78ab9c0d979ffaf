"""The chain of stages from a study file to its results."""

import hashlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from handrail.analysis.counts import combinations
from handrail.analysis.diagnosis import Diagnosis, diagnose
from handrail.analysis.scenarios import scenario_table
from handrail.analysis.shares import Share, share_of
from handrail.model.errors import HandrailError
from handrail.study.audit import audit
from handrail.study.coding import Progress, code_study
from handrail.study.coding_quality import corrected_shares, describe_coding
from handrail.study.describing import count_reports, coverage, describe_factors, describe_outcome
from handrail.study.network import Learned, learn_network, network_node
from handrail.study.quotes import QuoteSampler, quote_table
from handrail.study.results import Method, Results, ScenarioResult
from handrail.study.roles import Roles, assign_roles
from handrail.study.settings import Study
from handrail.version import __version__

DEFAULT_DIAGNOSES = 3


def analyse(study: Study, progress: Progress) -> Results:
    settings = study.content
    coded = code_study(study, progress)
    corpus, book = coded.corpus, coded.book
    roles = assign_roles(study, corpus, coded.factors, coded.outcome)
    scenario_factors = _scenario_factors(study, roles)
    findings = _findings_to_diagnose(study, roles)

    progress("Learning the network", 0, 1)
    # Resamples fill the cores already; further threads in each small matrix product only contend.
    with threadpool_limits(1):
        learned = learn_network(study, roles, partial(progress, "Learning the network"))

    progress("Working out scenarios", 0, 1)
    quotes = quote_table([*roles.factors.values(), *roles.outcomes], corpus.ids)
    sampler = QuoteSampler(quotes, corpus.ids, settings.seed)
    dimensions = coverage(roles, book)
    factors = describe_factors(roles, sampler, corrected_shares(coded))
    coding = describe_coding(coded)
    return Results(
        title=settings.title or f"Accidents in {corpus.file.name}",
        note=settings.note,
        design=settings.design,
        reports=count_reports(corpus),
        outcome=describe_outcome(roles, corpus, sampler),
        coding=coding,
        coverage=dimensions,
        nothing_mentioned=_share_with_none(roles, (one.name for one in roles.predictors)),
        factors=factors,
        arcs=learned.arcs,
        diagnosis=tuple(_diagnosis(finding, roles, learned) for finding in findings),
        scenario_factors=tuple(scenario_factors),
        outside_scenarios=_share_with_none(roles, scenario_factors),
        scenarios=tuple(_scenarios(scenario_factors, roles, learned, sampler)),
        audit=audit(coded, coding, roles, dimensions, factors, learned),
        method=Method(
            version=__version__,
            codebook=book.name if book else None,
            codebook_description=book.description if book else "",
            text_columns=corpus.text_columns,
            inputs={file.name: _digest(file) for file in (corpus.file, *coded.files)},
            settings=settings.model_dump(mode="json", by_alias=True),
        ),
        network=learned.network,
        table=roles.cases.set_axis(corpus.ids.rename("report")),
        quotes=quotes,
    )


def _digest(path: Path) -> str:
    """Of a file, or of the names and digests of a folder's files."""
    if path.is_dir():
        listing = (f"{file.name}\0{_digest(file)}\n" for file in sorted(path.iterdir()))
        return hashlib.sha256("".join(listing).encode(errors="surrogateescape")).hexdigest()
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _commonest(roles: Roles) -> list[str]:
    """The yes/no predictors that vary, commonest first."""
    varying = [one for one in roles.predictors if not one.graded and one.values.nunique() > 1]
    return [factor.name for factor in sorted(varying, key=lambda factor: -factor.found.sum())]


def _scenario_factors(study: Study, roles: Roles) -> list[str]:
    settings = study.content.scenarios
    with study.source.at("scenarios", "factors"):
        chosen = list(dict.fromkeys(network_node(name, roles) for name in settings.factors))
        for name in chosen:
            if name not in roles.factors or roles.factors[name].graded:
                raise HandrailError(
                    f"Scenarios combine factors that are found or not, and {name!r} is not one.",
                    "Remove it, or make a factor of it with `is` or `at_least`.",
                )
    return chosen or _commonest(roles)[: settings.size]


def _findings_to_diagnose(study: Study, roles: Roles) -> list[tuple[str, str]]:
    names = [outcome.name for outcome in roles.outcomes] or _commonest(roles)[:DEFAULT_DIAGNOSES]
    nodes = {node.name: node for node in roles.nodes}
    with study.source.at("diagnosis"):
        names = [network_node(name, roles) for name in study.content.diagnosis] or names
    return [(name, state) for name in dict.fromkeys(names) for state in nodes[name].shown_states]


def _diagnosis(finding: tuple[str, str], roles: Roles, learned: Learned) -> Diagnosis:
    targets = [(factor.name, state) for factor in roles.predictors for state in factor.shown_states]
    adjust_for = [name for name in roles.adjust_for if name != finding[0]]
    return diagnose(roles.cases, finding, targets, learned.network, learned.resampled, adjust_for)


def _share_with_none(roles: Roles, names: Iterable[str]) -> Share:
    """Of the reports in which these yes/no factors are all known, those that have none."""
    cases = roles.cases[[name for name in names if not roles.factors[name].graded]].dropna()
    found = sum((cases[name].cat.codes == 0).to_numpy(dtype=int) for name in cases)
    return share_of(len(cases) - np.count_nonzero(found), len(cases))


def _scenarios(
    factors: list[str], roles: Roles, learned: Learned, sampler: QuoteSampler
) -> Iterable[ScenarioResult]:
    if not factors:
        return
    outcome = roles.outcome.name if roles.outcome else None
    rows, _ = combinations(roles.cases, factors)
    for scenario in scenario_table(
        roles.cases, factors, learned.network, learned.resampled, outcome, roles.adjust_for
    ):
        absent = [name not in scenario.factors for name in factors]
        among = rows == np.ravel_multi_index(np.array(absent, dtype=int), [2] * len(factors))
        yield ScenarioResult(
            **vars(scenario), examples=sampler.of_scenario(among, scenario.factors)
        )

"""The chain of stages from a study file to its results."""

import hashlib
from functools import partial
from pathlib import Path

from threadpoolctl import threadpool_limits

from handrail.analysis.diagnosis import Diagnosis, diagnose
from handrail.study.audit import audit
from handrail.study.coding import Progress, code_study
from handrail.study.coding_quality import corrected_shares, describe_coding
from handrail.study.describing import (
    count_reports,
    coverage,
    describe_factors,
    describe_outcome,
    share_with_none,
)
from handrail.study.network import Learned, learn_network, network_node
from handrail.study.quotes import QuoteSampler, quote_table
from handrail.study.results import Method, Results
from handrail.study.roles import Roles, assign_roles
from handrail.study.scenarios import choose_factors, study_scenarios
from handrail.study.settings import Study
from handrail.version import __version__

DEFAULT_DIAGNOSES = 3


def analyse(study: Study, progress: Progress) -> Results:
    settings = study.content
    coded = code_study(study, progress)
    corpus, book = coded.corpus, coded.book
    roles = assign_roles(study, corpus, coded.factors, coded.outcome)
    scenario_factors = choose_factors(study, roles)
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
        nothing_mentioned=share_with_none(roles, (one.name for one in roles.predictors)),
        factors=factors,
        **vars(learned.findings),
        diagnosis=tuple(_diagnosis(finding, roles, learned) for finding in findings),
        **vars(study_scenarios(study, scenario_factors, roles, learned, sampler)),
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


def _findings_to_diagnose(study: Study, roles: Roles) -> list[tuple[str, str]]:
    names = [outcome.name for outcome in roles.outcomes] or roles.commonest[:DEFAULT_DIAGNOSES]
    nodes = {node.name: node for node in roles.nodes}
    with study.source.at("diagnosis"):
        names = [network_node(name, roles) for name in study.content.diagnosis] or names
    return [(name, state) for name in dict.fromkeys(names) for state in nodes[name].shown_states]


def _diagnosis(finding: tuple[str, str], roles: Roles, learned: Learned) -> Diagnosis:
    targets = [(factor.name, state) for factor in roles.predictors for state in factor.shown_states]
    adjust_for = [name for name in roles.adjust_for if name != finding[0]]
    return diagnose(roles.cases, finding, targets, learned.network, learned.resampled, adjust_for)

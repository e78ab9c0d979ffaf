"""The chain of stages from a study file to its results."""

import hashlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from handrail.analysis.counts import combinations
from handrail.analysis.diagnosis import Diagnosis, diagnose
from handrail.analysis.scenarios import scenario_table
from handrail.analysis.shares import Share, share_of
from handrail.formats.codebooks import bundled_codebooks, codebook_path, read_codebook
from handrail.model.errors import HandrailError
from handrail.study.audit import audit
from handrail.study.corpus import read_corpus
from handrail.study.describing import count_reports, coverage, describe_factors, describe_outcome
from handrail.study.network import Learned, learn_network, network_node
from handrail.study.quotes import QuoteSampler, quote_table
from handrail.study.results import Method, Results, ScenarioResult
from handrail.study.roles import Roles, assign_roles
from handrail.study.settings import Study
from handrail.study.templates import DEFAULT_TEMPLATE, TEMPLATES
from handrail.study.variables import Variable, coded_factors, read_outcome, with_column_factors
from handrail.text.coder import code
from handrail.version import __version__

DEFAULT_DIAGNOSES = 3

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""


def analyse(study: Study, progress: Progress) -> Results:
    settings = study.content
    progress("Reading the reports", 0, 1)
    book_file = _codebook_file(study)
    book = read_codebook(book_file) if book_file else None
    corpus = read_corpus(study, needs_text=book is not None)
    outcome = read_outcome(study, corpus)

    coded: dict[str, Variable] = {}
    if book:
        progress("Coding the texts", 0, 1)
        coding = code(book, corpus.texts, progress=partial(progress, "Coding the texts"))
        coded = coded_factors(corpus, book, coding)
    roles = assign_roles(study, corpus, with_column_factors(study, corpus, coded), outcome)
    scenario_factors = _scenario_factors(study, roles)
    findings = _findings_to_diagnose(study, roles)

    progress("Learning the network", 0, 1)
    learned = learn_network(study, roles, partial(progress, "Learning the network"))

    progress("Working out scenarios", 0, 1)
    quotes = quote_table([*roles.factors.values(), *roles.outcomes], corpus.ids)
    sampler = QuoteSampler(quotes, corpus.ids, settings.seed)
    dimensions = coverage(roles, book)
    factors = describe_factors(roles, sampler)
    return Results(
        title=settings.title or f"Accidents in {corpus.file.name}",
        note=settings.note,
        design=settings.design,
        reports=count_reports(corpus),
        outcome=describe_outcome(roles, corpus, sampler),
        coverage=dimensions,
        nothing_mentioned=_share_with_none(roles, (one.name for one in roles.predictors)),
        factors=factors,
        arcs=learned.arcs,
        diagnosis=tuple(_diagnosis(finding, roles, learned) for finding in findings),
        scenario_factors=tuple(scenario_factors),
        outside_scenarios=_share_with_none(roles, scenario_factors),
        scenarios=tuple(_scenarios(scenario_factors, roles, learned, sampler)),
        audit=audit(corpus, roles, dimensions, factors, learned),
        method=Method(
            version=__version__,
            codebook=book.name if book else None,
            codebook_description=book.description if book else "",
            text_columns=corpus.text_columns,
            inputs={file.name: _digest(file) for file in (corpus.file, book_file) if file},
            settings=settings.model_dump(mode="json", by_alias=True),
        ),
        network=learned.network,
        table=roles.cases.set_axis(corpus.ids.rename("report")),
        quotes=quotes,
    )


def _codebook_file(study: Study) -> Path | None:
    name = study.content.codebook or (
        "none" if study.content.factors else TEMPLATES[DEFAULT_TEMPLATE].codebook
    )
    if name == "none":
        return None
    beside = study.source.path.parent / name.replace("\\", "/")
    with study.source.at("codebook"):
        is_file = beside.suffix or (name not in bundled_codebooks() and beside.is_file())
        return codebook_path(beside if is_file else name)


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _commonest(roles: Roles) -> list[str]:
    """The yes/no predictors that vary, commonest first."""
    varying = [one for one in roles.predictors if one.readings and one.values.nunique() > 1]
    return [factor.name for factor in sorted(varying, key=lambda factor: -factor.found.sum())]


def _scenario_factors(study: Study, roles: Roles) -> list[str]:
    settings = study.content.scenarios
    with study.source.at("scenarios", "factors"):
        chosen = list(dict.fromkeys(network_node(name, roles) for name in settings.factors))
        for name in chosen:
            if name not in roles.factors or not roles.factors[name].readings:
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
    cases = roles.cases[[name for name in names if roles.factors[name].readings]].dropna()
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

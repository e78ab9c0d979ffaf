"""The chain of stages from a study file to its results."""

from threadpoolctl import threadpool_limits

from handrail.study.audit import audit
from handrail.study.cache import Stages
from handrail.study.coding import Progress
from handrail.study.coding_quality import corrected_shares, describe_coding
from handrail.study.comparison import compare
from handrail.study.describing import (
    count_reports,
    coverage,
    describe_factors,
    describe_outcome,
    share_with_none,
)
from handrail.study.differences import find_differences
from handrail.study.exposure import ordinary_work
from handrail.study.fault_tree import study_tree
from handrail.study.fitting import AFTER_CHECKS, coded_reports, learned_network
from handrail.study.hierarchy_findings import describe_hierarchy
from handrail.study.measures import plan_measures, worth_inspecting
from handrail.study.patterns import find_patterns
from handrail.study.quotes import QuoteSampler, quote_table
from handrail.study.reasoning import backward, forward, questions
from handrail.study.results import Method, Results
from handrail.study.results.comparison import ComparisonFindings
from handrail.study.results.hierarchy import CrossValidation
from handrail.study.roles import assign_roles
from handrail.study.scenarios import choose_factors, exported_network, study_scenarios
from handrail.study.sensitivity import study_sensitivity
from handrail.study.settings import Study, beside_study
from handrail.study.timeline import follow
from handrail.study.validation import cross_validate, plan_validation
from handrail.version import __version__


def analyse(study: Study, progress: Progress) -> Results:
    settings = study.content
    stages = Stages(study)
    coded = coded_reports(study, stages, progress)
    corpus, book = coded.corpus, coded.book
    roles = assign_roles(study, corpus, coded.factors, coded.outcome)
    scenario_factors = choose_factors(study, roles)
    asked = questions(study, roles)
    trial = plan_validation(study, coded, roles)
    work = ordinary_work(study, roles)
    with study.source.at("profile"):
        reports = count_reports(corpus, settings.profile, work.notes if work else ())

    learned = learned_network(study, stages, coded, roles, progress)

    def check() -> tuple[CrossValidation | None, ComparisonFindings | None]:
        with threadpool_limits(1):
            return (
                cross_validate(study, trial, coded, roles, learned, progress) if trial else None,
                compare(study, coded, roles, learned, progress),
            )

    validation, comparison = (
        check() if coded.by_model else stages.run("checks", check, ignoring=AFTER_CHECKS)
    )
    tree = study_tree(study, roles, learned)
    followed = follow(study, roles, learned, progress)

    progress("Working out scenarios", 0, 1)
    quotes = quote_table([*roles.factors.values(), *roles.outcomes], corpus.ids)
    sampler = QuoteSampler(quotes, corpus.ids, settings.seed)
    dimensions = coverage(roles, book)
    factors = describe_factors(
        study, roles, sampler, corrected_shares(coded, roles.accidents.index)
    )
    coding = describe_coding(coded)
    scenarios = study_scenarios(study, scenario_factors, roles, learned, sampler)
    files = [corpus.file, *coded.files, *([work.file] if work and work.file else [])]
    files += followed.files if followed else []
    files += tree.files if tree else []
    holdout = settings.validation.holdout if settings.validation else None
    files += [beside_study(study, holdout.file)] if holdout and holdout.file else []
    inputs = {file.name: file for file in files}
    if experts := learned.findings.experts:
        inputs |= {name: beside_study(study, name) for name in experts.files}
    if roles.delphi:
        inputs |= {str(name): beside_study(study, str(name)) for name in roles.delphi.files}
    return Results(
        title=settings.title or f"Accidents in {corpus.file.name}",
        note=settings.note,
        design=settings.design,
        reports=reports,
        outcome=describe_outcome(roles, corpus, sampler),
        delphi=roles.delphi,
        coding=coding,
        coverage=dimensions,
        nothing_mentioned=share_with_none(roles, (one.name for one in roles.predictors)),
        factors=factors,
        **vars(learned.findings),
        diagnosis=tuple(backward(study, asked, roles, learned)),
        forward=tuple(forward(study, asked, roles, learned)),
        **vars(scenarios),
        hierarchy=describe_hierarchy(study, roles, learned),
        validation=validation,
        patterns=find_patterns(study, roles, coded, sampler),
        differences=find_differences(study, roles, corpus),
        measures=plan_measures(study, roles, learned, followed, tree),
        inspection=worth_inspecting(study, roles, learned),
        fault_tree=tree,
        sensitivity=study_sensitivity(study, roles, learned),
        comparison=comparison,
        time=followed.findings if followed else None,
        dynamic=followed.dynamic if followed else None,
        audit=audit(study, coded, coding, roles, dimensions, factors, learned, validation),
        method=Method(
            version=__version__,
            codebook=book.name if book else None,
            codebook_description=book.description if book else "",
            text_columns=corpus.text_columns,
            inputs={name: stages.digest(file) for name, file in inputs.items()},
            settings=settings.model_dump(mode="json", by_alias=True),
        ),
        network=learned.network,
        exported=exported_network(study, learned.network, scenarios),
        table=roles.cases.set_axis(corpus.ids.rename("report")),
        quotes=quotes,
    )

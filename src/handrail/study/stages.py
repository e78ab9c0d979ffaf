"""The chain of stages from a study file to its results."""

from functools import partial

from threadpoolctl import threadpool_limits

from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.study.analyses.describing import (
    count_reports,
    coverage,
    describe_factors,
    describe_outcome,
    share_with_none,
)
from handrail.study.analyses.differences import find_differences
from handrail.study.analyses.fault_tree import study_tree
from handrail.study.analyses.hierarchy import describe_hierarchy
from handrail.study.analyses.measures import plan_measures
from handrail.study.analyses.patterns import find_patterns
from handrail.study.analyses.reasoning import backward, forward, questions
from handrail.study.analyses.scenario_index import exported_network
from handrail.study.analyses.scenarios import choose_factors, study_scenarios
from handrail.study.analyses.sensitivity import study_sensitivity, worth_inspecting
from handrail.study.analyses.timeline import follow
from handrail.study.audit import audit
from handrail.study.checking.cue_trials import keep_trial_reports
from handrail.study.coding.quality import corrected_shares, describe_coding
from handrail.study.coding.quotes import QuoteSampler, quote_rows
from handrail.study.exposure import ordinary_work
from handrail.study.fitting import AFTER_CHECKS, AFTER_CODING, coded_reports, learned_network
from handrail.study.masking import held_out_rows, masked
from handrail.study.results import Method, Results
from handrail.study.results.quote_file import QuoteFile
from handrail.study.roles import assign_roles
from handrail.study.settings import Study, beside_study
from handrail.study.storage.cache import StageCache
from handrail.study.validation.comparison import compare
from handrail.study.validation.folds import Folds
from handrail.study.validation.prediction import cross_validate, plan_validation
from handrail.version import __version__


def analyse(study: Study, progress: Progress) -> Results:
    settings = study.content
    stages = StageCache(study)
    coded = coded_reports(study, stages, progress)
    corpus, book = coded.corpus, coded.book
    if book:
        keep_trial_reports(stages, corpus)
    roles = assign_roles(study, corpus, coded.factors, coded.outcome)
    scenario_factors = choose_factors(study, roles)
    asked = questions(study, roles)
    validation_plan = plan_validation(study, stages, coded, roles)
    work = ordinary_work(study, roles)
    with study.source.at("profile"):
        reports = count_reports(corpus, settings.profile, work.notes if work else ())

    stages = stages.off_if(coded.by_model)
    coding = stages.run("quality", partial(describe_coding, coded, progress), ignoring=AFTER_CODING)
    learned = learned_network(study, stages, coded, roles, progress)

    journal = partial(stages.journal, ignoring=AFTER_CHECKS)
    folds = Folds(study, coded, roles, learned, progress, journal)
    with threadpool_limits(1):
        validation = stages.run(
            "validation",
            lambda: cross_validate(validation_plan, folds) if validation_plan else None,
            ignoring=AFTER_CHECKS,
        )
        comparison = stages.run("comparison", partial(compare, folds), ignoring=AFTER_CHECKS)
    tree = study_tree(study, roles, learned)
    followed = follow(study, roles, learned, progress)

    progress("Working out scenarios", 0, 1)
    sampler = QuoteSampler(corpus.ids, settings.seed)
    dimensions = coverage(roles, book)
    factors = describe_factors(
        study, roles, sampler, corrected_shares(coded, roles.accidents.index)
    )
    scenarios = study_scenarios(study, scenario_factors, roles, learned, sampler)
    sensitivity = study_sensitivity(study, roles, learned)
    files = [corpus.file, *coded.files, *([work.file] if work and work.file else [])]
    files += followed.files if followed else []
    files += tree.files if tree else []
    holdout = settings.validation.holdout if settings.validation else None
    files += [beside_study(study, holdout.file)] if holdout and holdout.file else []
    inputs = {file.name: file for file in files}
    if experts := learned.results.experts:
        inputs |= {name: beside_study(study, name) for name in experts.files}
    if roles.delphi:
        inputs |= {str(name): beside_study(study, str(name)) for name in roles.delphi.files}
    results = Results(
        title=settings.title or t("Accidents in {name}", name=corpus.file.name),
        note=settings.note,
        design=settings.design,
        reports=reports,
        outcome=describe_outcome(roles, corpus, sampler),
        delphi=roles.delphi,
        coding=coding,
        coverage=dimensions,
        nothing_mentioned=share_with_none(roles, (one.name for one in roles.predictors)),
        factors=factors,
        **vars(learned.results),
        diagnosis=tuple(backward(study, asked, roles, learned)),
        forward=tuple(forward(study, asked, roles, learned)),
        **vars(scenarios),
        hierarchy=describe_hierarchy(study, roles, learned),
        validation=validation,
        patterns=find_patterns(study, roles, coded, sampler),
        differences=find_differences(study, roles, corpus),
        measures=plan_measures(study, roles, learned, followed, tree),
        inspection=worth_inspecting(study, roles, learned, sensitivity) if sensitivity else None,
        fault_tree=tree,
        sensitivity=sensitivity,
        comparison=comparison,
        time=followed.results if followed else None,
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
        other_names=roles.other_names,
        quote_file=QuoteFile(quote_rows([*roles.factors.values(), *roles.outcomes], corpus.ids)),
    )
    phrases = coding.concept_reports if coding else None
    return masked(study, results, corpus, held_out_rows(study, corpus), phrases)

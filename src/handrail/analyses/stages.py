"""From a study file to its results: each analysis in turn."""

from collections.abc import Callable
from typing import Any

from handrail.analyses.kept_runs import KeptRun, keep_run
from handrail.analyses.leaving_out import Attempts
from handrail.analyses.listing import ANALYSES
from handrail.analyses.results import Results
from handrail.analyses.study_file import settings_record
from handrail.formats.yaml_files import Document
from handrail.model.progress import Progress
from handrail.study.coding.quotes import quote_file
from handrail.study.coding.trial_reports import keep_trial_reports
from handrail.study.privacy.masking import check_masking, masked
from handrail.study.results import Method
from handrail.study.run import Run
from handrail.study.settings import OutputKeys, beside_study

CHECKS: tuple[Callable[[Run[Any]], object], ...] = (
    *(analysis.check for analysis in ANALYSES),
    lambda run: check_masking(run.study, run.coded.corpus),
)


def analyse(study: Document[OutputKeys], progress: Progress) -> Results:
    run = Run(study, progress)
    corpus = run.coded.corpus
    if run.coded.book:
        keep_trial_reports(run.cache, corpus)
    attempts = Attempts(run)
    attempts.finish(_check)
    found = attempts.finish(_fields, is_checked=True)
    run = attempts.run
    results = Results(**found, **_shared_fields(run))
    others = [reports for analysis in ANALYSES for reports in analysis.other_reports(run)]
    phrases = results.coding.concept_reports if results.coding else {}
    groups = [group for analysis in ANALYSES for group in analysis.groups(run, results)]
    results = masked(study, results, corpus, others, phrases).with_findings()
    keep_run(KeptRun(run.study, corpus, run.roles, groups, others, phrases), results)
    return results


def _check(run: Run[OutputKeys]) -> None:
    for check in CHECKS:
        check(run)


def _fields(run: Run[OutputKeys]) -> dict[str, Any]:
    return {name: field for one in ANALYSES for name, field in one.stage(run).items()}


def _shared_fields(run: Run[OutputKeys]) -> dict[str, Any]:
    settings, corpus, roles = run.study.content, run.coded.corpus, run.roles
    dimensions = run.coded.book.dimensions if run.coded.book else ()
    coded = [one for factor in roles.factors.values() for one in factor.as_coded]
    return {
        "title": settings.title or corpus.title,
        "note": settings.note,
        "design": settings.design,
        "method": _method(run),
        "table": roles.cases.set_axis(corpus.ids.rename("report")),
        "other_names": roles.other_names,
        "dimension_titles": {one.name: one.title for one in dimensions},
        "adjusters": tuple(roles.adjust_for),
        "quote_file": quote_file([*coded, *roles.outcomes], corpus.ids, run.attribution),
    }


def _method(run: Run[OutputKeys]) -> Method:
    inputs = {file.name: file for analysis in ANALYSES for file in analysis.inputs(run)}
    # Experts' answers go by their paths, since forms in several folders may share a name.
    for answers in (run.learned.results.experts, run.roles.delphi):
        if answers:
            inputs |= {name: beside_study(run.study, name) for name in answers.files}
    book = run.coded.book
    return Method(
        codebook=book.name if book else None,
        codebook_description=book.description if book else "",
        text_columns=run.coded.corpus.text_columns,
        inputs={name: run.cache.digest(file) for name, file in inputs.items()},
        settings=settings_record(run.study),
    )

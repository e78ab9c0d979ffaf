"""Apply a study to new reports, or to a checklist of a site's conditions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from handrail.analyses.scenarios.settings import ScenarioKeys
from handrail.analyses.scenarios.stage import choose_factors, ranked_scenarios
from handrail.analyses.study_file import read_study
from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column, read_one_sheet
from handrail.formats.yaml_files import Document
from handrail.model.errors import FilePath, HandrailError, located
from handrail.model.language import speaking, t
from handrail.model.progress import Progress, no_progress
from handrail.scoring.checklist import read_checklist, write_checklist
from handrail.scoring.estimates import (
    FittedStudy,
    estimates,
    likely_unmentioned,
    scenarios,
    validate,
)
from handrail.scoring.results import Found, Scored, Scores, Similar
from handrail.stats.counts import factor_states
from handrail.study.coding.rules import NOT_STATED
from handrail.study.coding.stage import Coded
from handrail.study.new_reports.recoding import code_new
from handrail.study.new_reports.records import Records
from handrail.study.privacy.masking import masked
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.reports.corpus import read_reports
from handrail.study.roles.assigning import Roles
from handrail.study.run import Run
from handrail.study.settings import Keys, NetworkKeys
from handrail.study.storage.cache import StageCache
from handrail.text.similarity import index_terms, most_similar

SIMILAR_SHOWN = 3
OPENING = 200


def score(
    study_path: FilePath,
    new_reports: FilePath,
    *,
    text: str | Sequence[str] = (),
    id: str | None = None,
    columns: Mapping[str, str] | None = None,
    sheet: str | None = None,
    threshold: float = 0.5,
    progress: Progress = no_progress,
) -> Scores:
    """Score a table of reports, documents or a checklist. The model is rebuilt from the study.

    `columns` maps a column of the study to its name in the new file. `threshold` is the
    probability from which the validation counts a report as foretold to have the outcome.
    """
    if not 0 <= threshold <= 1:
        raise HandrailError(f"The threshold {threshold:g} is outside 0 to 1.", "Write 30% as 0.3.")
    study = read_study(study_path)
    text = [text] if isinstance(text, str) else text
    with speaking(study.content.language):
        return _score(study, Path(new_reports), text, id, columns, sheet, threshold, progress)


def _score(
    study: Document[Any],
    file: Path,
    text: Sequence[str],
    id: str | None,
    columns: Mapping[str, str] | None,
    sheet: str | None,
    threshold: float,
    progress: Progress,
) -> Scores:
    reading = partial(progress, "Reading the new reports")
    named = text or study.content.reports.text
    table = read_reports(file, reading, named, sheet=sheet, missing=study.content.reports.missing)
    with located(file):
        if table.empty:
            raise HandrailError("There is nothing to score.", "Give a row for each report.")
        for name, other in (columns or {}).items():
            table[name] = table[find_column(table, other)]
    run = _run_of(study, progress)
    stages, coded, roles = run.cache, run.coded, run.roles
    with located(file):
        sites = None
        if not (text or is_documents(file, named)):
            # Joined, the checklists of several sheets would pass for one site's.
            one = table
            if "sheets" in table.attrs and not columns:
                one = read_one_sheet(file, study.content.reports.missing)
            sites = read_checklist(study, coded, roles, one, id)
            table = table if sites is None else one
        records = sites or code_new(study, stages, coded, roles, file, table, text, id, progress)
    model = _fitted(run)
    progress("Scoring", 0, 1)
    reports = _scored(model, stages, coded, records)
    found = [report.estimate for report in reports]
    scores = Scores(
        study=study.content.title or t("Accidents in {name}", name=coded.corpus.file.name),
        source=file.name,
        checklist=sites is not None,
        outcome=roles.outcome.name if roles.outcome else None,
        quantity=next((one.quantity for one in found if one), None),
        past_accidents=len(roles.accidents),
        scenario_factors=tuple(model.scenario_factors),
        adjusted_for=tuple(roles.adjust_for),
        notes=tuple(dict.fromkeys(records.notes)),
        validation=validate(model, records, found, threshold),
        reports=reports,
        language=study.content.language,
    )
    corpus = records.corpus
    new = ShownReports.of(corpus) if corpus else ShownReports.of_table(table, records.ids)
    return masked(study, scores, coded.corpus, [new])


def blank_checklist(study_path: FilePath, path: FilePath, progress: Progress = no_progress) -> None:
    """Write a new Excel checklist of the study's factors, to fill in and score."""
    path = Path(path)
    if path.suffix.lower() != ".xlsx":
        raise HandrailError("A checklist is an Excel file.", "End its name in .xlsx.", file=path)
    if path.exists():
        raise HandrailError("This file may hold your answers.", "Choose a new name.", file=path)
    study = read_study(study_path)
    write_checklist(path, _run_of(study, progress).roles)


def _run_of(study: Document[Keys], progress: Progress) -> Run[Keys]:
    return Run(study, lambda stage, *steps: progress(f"{stage} (study)", *steps))


def _fitted(run: Run[ScenarioKeys]) -> FittedStudy:
    def rank_scenarios() -> dict[frozenset[str], int]:
        return {frozenset(one.factors): rank for rank, one in enumerate(ranked_scenarios(run), 1)}

    factors, learned = choose_factors(run), run.learned
    ranks = run.cache_after_coding.run("ranks", rank_scenarios, ScenarioKeys)
    return FittedStudy(run.study, run.roles, learned, factors, ranks)


def _scored(
    model: FittedStudy, stages: StageCache, coded: Coded, records: Records
) -> tuple[Scored, ...]:
    roles, cases = model.roles, records.cases
    quotes = defaultdict(list)
    for quote in records.quotes:
        quotes[quote.report, quote.factor].append(quote)
    factors = [(one, one.states, roles.kept_out(one)) for one in roles.factors.values()]
    codes = factor_states(cases, list(roles.factors)).tolist()
    outcomes = [-1] * len(cases)
    if roles.outcome and roles.outcome.name in cases:
        outcomes = cases[roles.outcome.name].cat.codes.tolist()
    strata = {name: cases[name].tolist() for name in roles.adjust_for}
    matches, found = scenarios(model, cases), estimates(model, cases)
    likely, similar = (
        likely_unmentioned(model, records.stated),
        _similar(stages, roles, coded, records),
    )
    return tuple(
        Scored(
            report=name,
            opening=_opening(records.texts[row]),
            factors=tuple(
                Found(
                    one.name, states[code] if one.graded else None, why, (*quotes[name, one.name],)
                )
                for (one, states, why), code in zip(factors, codes[row], strict=True)
                if (code >= 0 and states[code] != NOT_STATED if one.graded else code == 0)
            ),
            unknown=tuple(
                factor for factor, code in zip(roles.factors, codes[row], strict=True) if code < 0
            ),
            scenario=matches[row],
            estimate=None if records.outside_filter[row] else found[row],
            adjusted_for={one: own[row] for one, own in strata.items() if pd.notna(own[row])},
            likely_unmentioned=() if records.outside_filter[row] else likely[row],
            similar=similar[row],
            outcome=None if outcomes[row] < 0 else outcomes[row] == 0,
            in_study_as=records.in_study_as[row],
            outside_filter=records.outside_filter[row],
        )
        for row, name in enumerate(records.ids)
    )


def _similar(
    stages: StageCache, roles: Roles, coded: Coded, records: Records
) -> list[tuple[Similar, ...]]:
    past = roles.accidents
    ids, texts = (one[past.index].tolist() for one in (coded.corpus.ids, coded.corpus.texts))
    marks = [(one, s) for one in roles.predictors for s in one.shown_states if s != NOT_STATED]
    labels = [factor.label(state) for factor, state in marks]
    new, old = (
        np.array([cases[one.name] == state for one, state in marks], bool).reshape(-1, len(cases)).T
        for cases in (records.cases, past)
    )
    terms = stages.run("terms", partial(index_terms, texts), NetworkKeys)
    nearest, scores = most_similar(records.texts, terms, new, old, SIMILAR_SHOWN + 1)
    return [
        tuple(
            Similar(
                ids[at],
                round(alike, 3),
                tuple(labels[mark] for mark in (new[row] & old[at]).nonzero()[0]),
                _opening(texts[at]),
            )
            for at, alike in zip(nearest[row].tolist(), scores[row].tolist(), strict=True)
            if alike > 0 and ids[at] != itself
        )[:SIMILAR_SHOWN]
        for row, itself in enumerate(records.in_study_as)
    ]


def _opening(text: str) -> str:
    words = " ".join(text.split())
    if len(words) <= OPENING:
        return words
    # At the end of a word, if one is near: Chinese has no spaces.
    end = words.rfind(" ", OPENING - 30, OPENING + 1)
    return f"{words[: end if end > 0 else OPENING]}…"

"""Apply a study to new reports, or to a checklist of a site's conditions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column
from handrail.model.errors import FilePath, HandrailError, located
from handrail.model.language import speaking, t
from handrail.study.cache import Stages
from handrail.study.coding import Coded, Progress
from handrail.study.corpus import read_reports
from handrail.study.factors import NOT_STATED
from handrail.study.fitting import coded_reports, learned_network
from handrail.study.masking import masked, new_values
from handrail.study.quotes import QuoteSampler, quote_table
from handrail.study.results.factors import Quote
from handrail.study.roles import Roles, assign_roles
from handrail.study.scenarios import choose_factors, study_scenarios
from handrail.study.scoring.checklist import read_checklist, write_checklist
from handrail.study.scoring.estimates import (
    Model,
    estimates,
    likely_unmentioned,
    scenarios,
    state_codes,
    validate,
)
from handrail.study.scoring.recoding import Records, code_new
from handrail.study.scoring.results import Found, Scored, Scores, Similar
from handrail.study.settings import Study, read_study
from handrail.text.similarity import most_similar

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
    progress: Progress = lambda stage, done, total: None,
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
    study: Study,
    file: Path,
    text: Sequence[str],
    id: str | None,
    columns: Mapping[str, str] | None,
    sheet: str | None,
    threshold: float,
    progress: Progress,
) -> Scores:
    reading = partial(progress, "Reading the new reports")
    table = read_reports(file, reading, sheet=sheet, missing=study.content.reports.missing)
    with located(file):
        if table.empty:
            raise HandrailError("There is nothing to score.", "Give a row for each report.")
        for name, other in (columns or {}).items():
            table[name] = table[find_column(table, other)]
    coded, roles = _coded(study, progress)
    with located(file):
        sites = None
        if not (text or is_documents(file)):
            sites = read_checklist(study, coded, roles, table, id)
        records = sites or code_new(study, coded, roles, file, table, text, id, progress)
    model = _model(study, coded, roles, progress)
    progress("Scoring", 0, 1)
    reports = _scored(model, coded, records)
    found = [report.estimate for report in reports]
    scores = Scores(
        study=study.content.title or t("Accidents in {name}", name=coded.corpus.file.name),
        source=file.name,
        checklist=sites is not None,
        outcome=roles.outcome.name if roles.outcome else None,
        quantity=next((one.quantity for one in found if one), None),
        past_accidents=len(roles.accidents),
        scenario_factors=tuple(model.scenario_factors),
        notes=tuple(dict.fromkeys(records.notes)),
        validation=validate(model, records, found, threshold),
        reports=reports,
        language=study.content.language,
    )
    return masked(study, scores, new_values(study, table, records.ids))


def blank_checklist(
    study_path: FilePath, path: FilePath, progress: Progress = lambda stage, done, total: None
) -> None:
    """Write a new Excel checklist of the study's factors, to fill in and score."""
    path = Path(path)
    if path.suffix.lower() != ".xlsx":
        raise HandrailError("A checklist is an Excel file.", "End its name in .xlsx.", file=path)
    if path.exists():
        raise HandrailError("This file may hold your answers.", "Choose a new name.", file=path)
    write_checklist(path, _coded(read_study(study_path), progress)[1])


def _coded(study: Study, progress: Progress) -> tuple[Coded, Roles]:
    coded = coded_reports(
        study, Stages(study), lambda stage, *steps: progress(f"{stage} (study)", *steps)
    )
    return coded, assign_roles(study, coded.corpus, coded.factors, coded.outcome)


def _model(study: Study, coded: Coded, roles: Roles, progress: Progress) -> Model:
    factors, ids = choose_factors(study, roles), coded.corpus.ids
    learned = learned_network(study, Stages(study), coded, roles, progress)
    sampler = QuoteSampler(quote_table(roles.factors.values(), ids), ids, study.content.seed)
    ranked = study_scenarios(study, factors, roles, learned, sampler).scenarios
    ranks = {frozenset(one.factors): rank for rank, one in enumerate(ranked, 1)}
    return Model(study, roles, learned, factors, ranks)


def _scored(model: Model, coded: Coded, records: Records) -> tuple[Scored, ...]:
    roles, cases = model.roles, records.cases
    quotes = defaultdict(list)
    for fields in records.quotes.to_numpy().tolist():
        quotes[fields[0], fields[1]].append(Quote(*fields))
    factors = [(one, one.states, roles.kept_out(one)) for one in roles.factors.values()]
    codes = state_codes(cases, list(roles.factors)).tolist()
    outcomes = [-1] * len(cases)
    if roles.outcome and roles.outcome.name in cases:
        outcomes = cases[roles.outcome.name].cat.codes.tolist()
    matches, found = scenarios(model, cases), estimates(model, cases)
    likely, similar = likely_unmentioned(model, records.stated), _similar(roles, coded, records)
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
            likely_unmentioned=likely[row],
            similar=similar[row],
            outcome=None if outcomes[row] < 0 else outcomes[row] == 0,
            in_study_as=records.in_study_as[row],
            outside_filter=records.outside_filter[row],
        )
        for row, name in enumerate(records.ids)
    )


def _similar(roles: Roles, coded: Coded, records: Records) -> list[tuple[Similar, ...]]:
    past = roles.accidents
    ids, texts = (one[past.index].tolist() for one in (coded.corpus.ids, coded.corpus.texts))
    marks = [(one, s) for one in roles.predictors for s in one.shown_states if s != NOT_STATED]
    labels = [factor.label(state) for factor, state in marks]
    new, old = (
        pd.DataFrame([cases[one.name] == state for one, state in marks]).to_numpy(dtype=bool).T
        for cases in (records.cases, past)
    )
    nearest, scores = most_similar(records.texts, texts, new, old, SIMILAR_SHOWN + 1)
    openings = list(map(_opening, texts))
    return [
        tuple(
            Similar(
                ids[at],
                round(alike, 3),
                tuple(labels[mark] for mark in (new[row] & old[at]).nonzero()[0]),
                openings[at],
            )
            for at, alike in zip(nearest[row].tolist(), scores[row].tolist(), strict=True)
            if alike > 0 and ids[at] != itself
        )[:SIMILAR_SHOWN]
        for row, itself in enumerate(records.in_study_as)
    ]


def _opening(text: str) -> str:
    words = " ".join(text.split())
    return words if len(words) <= OPENING else f"{words[:OPENING]}…"

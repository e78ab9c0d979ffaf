"""Apply a study to new reports, or to a checklist of a site's conditions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from handrail.analyses.scenarios.settings import ScenarioKeys
from handrail.analyses.scenarios.stage import choose_factors
from handrail.analyses.study_file import read_study
from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column, read_one_sheet
from handrail.model.errors import FilePath, HandrailError, located
from handrail.model.language import msg, speaking
from handrail.model.progress import Progress, no_progress
from handrail.scoring.checklist import read_checklist, write_checklist
from handrail.scoring.estimates import estimates, likely_unmentioned, scenario_matches, validate
from handrail.scoring.results import FoundFactor, ScenarioMatch, ScoredReport, Scores, SimilarReport
from handrail.stats.counts import factor_states
from handrail.study.new_reports.coding import code_new_reports
from handrail.study.new_reports.records import NewRecords
from handrail.study.privacy.masking import masked
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.reports.corpus import read_reports
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys
from handrail.study.variables import NOT_STATED
from handrail.text.similarity import index_terms, most_similar

SIMILAR_SHOWN = 3
OPENING = 200
NEW_TO_STUDY = "in no report of the study"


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
    """Apply a study to new reports, or to a checklist of a site's conditions.

    The reports are coded as the study's own were. The network is learned from the study, or taken
    from its cache.

    Parameters
    ----------
    study_path
        The study's folder or its study.yaml.
    new_reports
        A table of reports, a document, a folder or zip file of documents, or a filled checklist.
    text
        The column or columns of text in the new file. By default those that the study codes or,
        failing that, those that hold prose.
    id
        The column that names each report or site. By default the study's, or else a guess.
    columns
        For columns that the new file names differently: the study's name to the new name.
    sheet
        The sheet to read, if the file is a workbook.
    threshold
        If the new reports record the outcome, the validation counts it as predicted from this
        probability upward. From 0 to 1.
    progress
        Called with the name of a stage, its steps done and its steps in all.

    Returns
    -------
    Scores
        `reports` has an entry for each report or site, with its `factors` and their quotes, its
        `scenario`, its `estimate` with a 95% interval, and the `similar` past accidents. `quantity`
        says what the estimates are. `validation` compares them with the recorded outcomes, if there
        are any. `notes` says where the file differs from the study's. `to_dict()` gives plain data.

    Examples
    --------
    In this study, 60% of the shifts on a wet floor had an injury, and 20% of the others.

    >>> import handrail as hr
    >>> from pathlib import Path
    >>> shifts = "yes,yes\\n" * 60 + "yes,no\\n" * 40 + "no,yes\\n" * 20 + "no,no\\n" * 80
    >>> _ = Path("shifts.csv").write_text("wet,hurt\\n" + shifts)
    >>> _ = Path("study.yaml").write_text(
    ...     "{reports: shifts.csv, factors: {Wet floor: wet}, design: cohort, outcome: hurt}"
    ... )
    >>> _ = Path("today.csv").write_text("site,wet\\nNorth,yes\\nSouth,no\\n")
    >>> scores = hr.score("study.yaml", "today.csv", id="site")
    >>> scores.quantity
    'absolute_risk'
    >>> [(one.report, round(one.estimate.value, 1)) for one in scores.reports]
    [('North', 0.6), ('South', 0.2)]
    """
    if not 0 <= threshold <= 1:
        raise HandrailError(
            msg("The threshold {threshold:g} is outside 0 to 1.", threshold=threshold),
            "Write 30% as 0.3.",
        )
    run = _run_of(study_path, progress)
    text = [text] if isinstance(text, str) else text
    with speaking(run.study.content.language):
        records, shown = _read(run, Path(new_reports), text, id, columns, sheet, progress)
        matches = scenario_matches(run, records.cases)
        progress("Scoring", 0, 1)
        reports, roles = _scored(run, records, matches), run.roles
        found, past = [report.estimate for report in reports], run.coded.corpus
        scores = Scores(
            study=run.study.content.title or past.title,
            source=Path(new_reports).name,
            checklist=records.corpus is None,
            outcome=roles.outcome.name if roles.outcome else None,
            quantity=next((one.quantity for one in found if one), None),
            past_accidents=len(roles.accidents),
            scenario_factors=tuple(choose_factors(run)),
            adjusted_for=tuple(roles.adjust_for),
            notes=tuple(dict.fromkeys(records.notes)),
            validation=validate(run, records, found, threshold),
            reports=reports,
            language=run.study.content.language,
        )
        return masked(run.study, scores, past, [shown])


def _read(
    run: Run[ScenarioKeys],
    file: Path,
    text: Sequence[str],
    id: str | None,
    columns: Mapping[str, str] | None,
    sheet: str | None,
    progress: Progress,
) -> tuple[NewRecords, ShownReports]:
    """The file's reports or sites, and its cells for masking."""
    settings, reading = run.study.content.reports, partial(progress, "Reading the new reports")
    named = text or settings.text
    table = read_reports(file, reading, named, sheet=sheet, missing=settings.missing)
    with located(file):
        if table.empty:
            raise HandrailError("There is nothing to score.", "Give a row for each report.")
        for name, other in (columns or {}).items():
            table[name] = table[find_column(table, other)]
    # The study is coded outside `located`, so that its errors are not blamed on the new file.
    _ = run.roles
    # Only reading and coding happen twice, so later stages need no label.
    run.progress = progress
    with located(file):
        if not (text or is_documents(file, named)):
            # If the sheets were joined, several checklists would be read as one site's.
            is_joined = "sheets" in table.attrs and not columns
            sheet_table = read_one_sheet(file, settings.missing) if is_joined else table
            if sites := read_checklist(run, sheet_table, id):
                return sites, ShownReports.of_table(sheet_table, sites.ids)
        records = code_new_reports(run, file, table, text, id, progress)
    assert records.corpus is not None
    return records, ShownReports.of(records.corpus)


def blank_checklist(study_path: FilePath, path: FilePath, progress: Progress = no_progress) -> None:
    """Write an Excel checklist of the study's factors, to fill in and pass to `score`.

    Parameters
    ----------
    study_path
        The study's folder or its study.yaml.
    path
        The .xlsx file to write. It must not exist yet, since it might hold someone's answers.
    progress
        Called with the name of a stage, its steps done and its steps in all.

    Returns
    -------
    None
        The file has the columns Factor, Answer and Meaning, and a row for each factor that the
        estimates use.

    Examples
    --------
    >>> import handrail as hr
    >>> from pathlib import Path
    >>> _ = Path("falls.csv").write_text("wet,dark\\n" + "yes,no\\nno,yes\\nyes,yes\\n" * 10)
    >>> _ = Path("study.yaml").write_text(
    ...     "{reports: falls.csv, factors: {Wet floor: wet, Poor light: dark}}"
    ... )
    >>> hr.blank_checklist("study.yaml", "site.xlsx")
    >>> hr.read_table("site.xlsx")["Factor"].tolist()
    ['Wet floor', 'Poor light']
    """
    path = Path(path)
    if path.suffix.lower() != ".xlsx":
        raise HandrailError("A checklist is an Excel file.", "End its name in .xlsx.", file=path)
    if path.exists():
        raise HandrailError("This file may hold your answers.", "Choose a new name.", file=path)
    write_checklist(path, _run_of(study_path, progress).roles)


def _run_of(study_path: FilePath, progress: Progress) -> Run[Any]:
    """The study's stages are labelled, to tell them from the same stages on the new reports."""
    return Run(
        read_study(study_path),
        lambda stage, *steps: progress(msg("{stage} (study)", stage=msg(stage)), *steps),
    )


def _scored(
    run: Run[ScenarioKeys], records: NewRecords, matches: Sequence[ScenarioMatch | None]
) -> tuple[ScoredReport, ...]:
    roles, cases = run.roles, records.cases
    quotes = defaultdict(list)
    for quote in records.quotes:
        quotes[quote.report, quote.factor].append(quote)
    factors = [(one, one.states, roles.kept_out(one)) for one in roles.factors.values()]
    codes = factor_states(cases, list(roles.factors)).tolist()
    outcomes = [-1] * len(cases)
    if roles.outcome and roles.outcome.name in cases:
        outcomes = cases[roles.outcome.name].cat.codes.tolist()
    strata = {name: cases[name].tolist() for name in roles.adjust_for}
    found, likely = estimates(run, cases), likely_unmentioned(run, records.stated)
    similar = _similar(run, records)

    def found_in(report: str, row: int) -> Iterator[FoundFactor]:
        for (one, states, kept_out), code in zip(factors, codes[row], strict=True):
            if new := records.unseen.get((row, one.name)):
                yield FoundFactor(one.name, new, NEW_TO_STUDY, tuple(quotes[report, one.name]))
            elif (code >= 0 and states[code] != NOT_STATED) if one.graded else code == 0:
                state = states[code] if one.graded else None
                yield FoundFactor(one.name, state, kept_out, tuple(quotes[report, one.name]))

    return tuple(
        ScoredReport(
            report=name,
            opening=_opening(records.texts[row]),
            factors=tuple(found_in(name, row)),
            unknown=tuple(
                factor
                for factor, code in zip(roles.factors, codes[row], strict=True)
                if code < 0 and (row, factor) not in records.unseen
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


def _similar(run: Run[ScenarioKeys], records: NewRecords) -> list[tuple[SimilarReport, ...]]:
    roles, corpus, past = run.roles, run.coded.corpus, run.roles.accidents
    ids, texts = (one[past.index].tolist() for one in (corpus.ids, corpus.texts))
    marks = [(one, s) for one in roles.predictors for s in one.shown_states if s != NOT_STATED]
    labels = [factor.label(state) for factor, state in marks]
    new, old = (
        np.array([cases[one.name] == state for one, state in marks], bool).reshape(-1, len(cases)).T
        for cases in (records.cases, past)
    )
    terms = run.cache.run("terms", partial(index_terms, texts), NetworkKeys)
    nearest, scores = most_similar(records.texts, terms, new, old, SIMILAR_SHOWN + 1)
    return [
        tuple(
            SimilarReport(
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

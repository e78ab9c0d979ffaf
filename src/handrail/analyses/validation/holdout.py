"""The reports that are set aside to test on: by a column, as a share, or in a second file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from handrail.analyses.validation.settings import Holdout, ValidationKeys
from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import t
from handrail.model.progress import no_progress
from handrail.model.wording import counted, percent
from handrail.stats.folds import stratified_holdout
from handrail.study.coding.stage import Coded
from handrail.study.new_reports.recoding import code_new
from handrail.study.new_reports.records import column_in
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.reports.corpus import read_reports
from handrail.study.roles.assigning import Roles, Rows
from handrail.study.run import Run
from handrail.study.settings import Study, beside_study
from handrail.study.storage.cache import StageCache
from handrail.study.tables.cell_tests import apply_test, describe_test
from handrail.study.tables.columns import yes_no_answers
from handrail.study.variables import Variable


@dataclass(frozen=True, eq=False)
class SetAside:
    description: str
    rows: Rows
    """The study's own reports that are not learned from."""
    truth: pd.Series
    """The target in each report that is tested, indexed as its cases are."""
    ids: Sequence[str]
    cases: pd.DataFrame | None = None
    """Those of a second file."""
    notes: Sequence[str] = ()


def set_aside(
    study: Study,
    stages: StageCache,
    asked: Holdout,
    coded: Coded,
    roles: Roles,
    target: Variable,
    positive: str,
) -> SetAside:
    known = target.values.notna().to_numpy()
    if asked.file:
        aside = _second_file(study, stages, asked.file, coded, roles, target)
    else:
        if asked.column:
            cells = coded.corpus.column(asked.column)
            rows = apply_test(asked, cells, study.content.reports.decimal).hits
            test = describe_test(t("column {repr}", repr=repr(asked.column)), asked)
            words = t("those where {test}", test=test)
        else:
            assert asked.share is not None
            classes = target.values.cat.codes.to_numpy()
            rows = stratified_holdout(classes, asked.share, study.content.seed) & known
            words = t(
                "a random {share} of those in each state of the target", share=percent(asked.share)
            )
        ids = coded.corpus.ids
        notes = _untested(t("the target is unknown"), ids[rows & ~known].tolist())
        aside = SetAside(
            words, rows, target.values[rows & known], [*ids[rows & known]], None, notes
        )
    for part, values in (("held-out", aside.truth), ("other", target.values[known & ~aside.rows])):
        if not 0 < (hits := int((values == positive).sum())) < len(values):
            raise HandrailError(
                f"{target.name!r} is {positive!r} in {hits:,} of the {len(values):,} {part} "
                "reports, and a validation needs both kinds on both sides. "
                + " ".join(aside.notes),
                "Hold out some reports with that state and some without, and keep some of each.",
            )
    return aside


def _untested(reason: str, ids: Sequence[str]) -> list[str]:
    return (
        [
            t(
                "{reports} not tested ({reason}): {listed}.",
                reports=counted(len(ids), "report"),
                reason=reason,
                listed=listed(ids),
            )
        ]
        if ids
        else []
    )


def _second_file(
    study: Study, stages: StageCache, name: str, coded: Coded, roles: Roles, target: Variable
) -> SetAside:
    file, settings = beside_study(study, name), study.content
    table = read_reports(file, columns=settings.reports.text, missing=settings.reports.missing)
    level = roles.levels.get(target.name)
    with located(file):
        if settings.outcome and target is roles.outcome:
            find_column(table, settings.outcome.column)
        new = code_new(study, stages, coded, roles, file, table, (), None, no_progress)
        if level and level.column and target is not roles.outcome:
            cells = table.loc[new.cases.index, find_column(table, level.column)]
            truth = yes_no_answers(cells).map({True: "yes", False: "no"})
        else:
            truth = new.cases[target.name]
    if lacking := [
        source.column
        for sources in settings.factors.values()
        for source in sources
        if source.column and not column_in(table, source.column)
    ]:
        raise HandrailError(
            f"There is no column {listed(lacking)}.", "Name the columns as in the study.", file=file
        )
    ids, notes, kept = np.array(new.ids), list(new.notes), np.ones(len(new.ids), dtype=bool)
    for reason, flags in (
        (t("also in the study"), np.array([one is not None for one in new.in_study_as])),
        (t("outside the study's filter"), np.array(new.outside_filter)),
        (t("the target is unknown"), truth.isna().to_numpy()),
    ):
        notes += _untested(reason, ids[kept & flags].tolist())
        kept &= ~flags
    none = np.zeros(len(roles.cases), dtype=bool)
    return SetAside(
        t("those in {name}", name=file.name),
        none,
        truth[kept],
        ids[kept].tolist(),
        new.cases,
        notes,
    )


def holdout_files(run: Run[ValidationKeys]) -> list[Path]:
    settings = run.study.content.validation
    name = settings and settings.holdout and settings.holdout.file
    return [beside_study(run.study, name)] if name else []


def held_out_rows(run: Run[ValidationKeys]) -> Iterator[ShownReports]:
    """The reports of a second file, whose ids and cells a validation may show."""
    settings = run.study.content.reports
    for file in holdout_files(run):
        documents = is_documents(file, settings.text)
        table = read_reports(file, columns=settings.text, missing=settings.missing)
        yield ShownReports.of_table(table, table["file"].tolist() if documents else [], documents)

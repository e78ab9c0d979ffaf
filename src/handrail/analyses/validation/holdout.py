"""The reports that are held out for testing: by a column, as a share, or in a second file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from handrail.analyses.validation.settings import Holdout, ValidationKeys
from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column
from handrail.model.arrays import Flags
from handrail.model.errors import DataError, HandrailError, joined, listed, located
from handrail.model.language import msg, t
from handrail.model.wording import counted, percent
from handrail.stats.folds import stratified_holdout
from handrail.study.new_reports.coding import code_new_reports
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.reports.corpus import column_in, read_reports
from handrail.study.run import Run, once_per_run
from handrail.study.settings import beside_study
from handrail.study.tables.cell_tests import apply_test, describe_test
from handrail.study.tables.columns import yes_no_answers
from handrail.study.variables import Variable


@dataclass(frozen=True, eq=False)
class HoldoutSplit:
    description: str
    rows: Flags
    """The study's own reports that are not learned from."""
    truth: pd.Series
    """The target in each report that is tested, indexed as its cases are."""
    ids: Sequence[str]
    cases: pd.DataFrame | None = None
    """The held-out reports in the study's variables, if they come from a second file."""
    notes: Sequence[str] = ()


def split_holdout(
    run: Run[ValidationKeys], asked: Holdout, target: Variable, positive: str
) -> HoldoutSplit:
    study, corpus = run.study, run.coded.corpus
    known = target.values.notna().to_numpy()
    if asked.file:
        split = _second_file(run, asked.file, target)
    else:
        if asked.column:
            cells = corpus.column(asked.column)
            rows = apply_test(asked, cells, study.content.reports.decimal).hits
            test = describe_test(t("column {repr}", repr=listed([asked.column])), asked)
            words = t("those where {test}", test=test)
        else:
            assert asked.share is not None
            classes = target.values.cat.codes.to_numpy()
            rows = stratified_holdout(classes, asked.share, study.content.seed) & known
            words = t(
                "a random {share} of those in each state of the target", share=percent(asked.share)
            )
        ids, tested = corpus.ids, rows & known
        notes = _untested(t("the target is unknown"), ids[rows & ~known].tolist())
        split = HoldoutSplit(words, rows, target.values[tested], [*ids[tested]], None, notes)
    others = target.values[known & ~split.rows]
    for part, values in ((msg("held-out reports"), split.truth), (msg("other reports"), others)):
        if not 0 < (hits := int((values == positive).sum())) < len(values):
            raise DataError(
                joined(
                    msg(
                        "{name!r} is {positive!r} in {hits:,} of the {count:,} {part}, and a "
                        "validation needs both kinds on both sides.",
                        name=target.name,
                        positive=positive,
                        hits=hits,
                        count=len(values),
                        part=part,
                    ),
                    *split.notes,
                ),
                "Hold out some reports with that state and some without, and keep some of each.",
            )
    return split


def _untested(reason: str, ids: Sequence[str]) -> list[str]:
    names = {"reports": counted(len(ids), "report"), "reason": reason, "listed": listed(ids)}
    return [t("{reports} not tested ({reason}): {listed}.", **names)] if ids else []


def _second_file(run: Run[ValidationKeys], name: str, target: Variable) -> HoldoutSplit:
    file, settings, roles = beside_study(run.study, name), run.study.content, run.roles
    table, level = _holdout_table(run), roles.levels.get(target.name)
    with located(file):
        if settings.outcome and target is roles.outcome:
            find_column(table, settings.outcome.column)
        new = code_new_reports(run, file, table)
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
            msg("There is no column {lacking}.", lacking=listed(lacking)),
            "Name the columns as in the study.",
            file=file,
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
    words = t("those in {name}", name=file.name)
    return HoldoutSplit(words, none, truth[kept], ids[kept].tolist(), new.cases, notes)


def holdout_files(run: Run[ValidationKeys]) -> list[Path]:
    settings = run.study.content.validation
    name = settings and settings.holdout and settings.holdout.file
    return [beside_study(run.study, name)] if name else []


@once_per_run
def _holdout_table(run: Run[ValidationKeys]) -> pd.DataFrame:
    (file,), settings = holdout_files(run), run.study.content.reports
    return read_reports(file, columns=settings.text, missing=settings.missing)


def held_out_rows(run: Run[ValidationKeys]) -> Iterator[ShownReports]:
    """The reports of a second file, whose ids and cells a validation may show."""
    for file in holdout_files(run):
        table, documents = _holdout_table(run), is_documents(file, run.study.content.reports.text)
        yield ShownReports.of_table(table, table["file"].tolist() if documents else [], documents)

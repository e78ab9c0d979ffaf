"""New reports, coded with a study's own coders and encoder."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import starmap
from pathlib import Path

import numpy as np
import pandas as pd

from handrail.formats.documents import is_documents
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.model.progress import Progress, no_progress
from handrail.model.wording import counted
from handrail.study.coding.attribution import Attribution
from handrail.study.coding.one_of import joined_rivals, one_each
from handrail.study.coding.quote_file import Quote
from handrail.study.coding.quotes import quote_rows
from handrail.study.coding.rules import Rule
from handrail.study.coding.stage import Coded
from handrail.study.coding.text_factors import code_texts
from handrail.study.names import folded
from handrail.study.new_reports.overlap import names_in_study
from handrail.study.new_reports.records import NewRecords
from handrail.study.reports.corpus import Corpus, build_corpus, column_in
from handrail.study.reports.readable import without_unreadable
from handrail.study.reports.report_columns import columns_to_join_by
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys, Study
from handrail.study.settings.reports import Reports
from handrail.study.tables.cell_tests import apply_test, describe_test
from handrail.study.tables.guessing import guess_date, guess_id, guess_text
from handrail.study.variables import NOT_STATED, Variable


def code_new_reports(
    run: Run[NetworkKeys],
    file: Path,
    table: pd.DataFrame,
    text: Sequence[str] = (),
    id: str | None = None,
    progress: Progress = no_progress,
) -> NewRecords:
    """`text` and `id` name the new file's columns. Without them, the study's are looked for."""
    study, coded = run.study, run.coded
    notes: list[str] = []
    corpus = _corpus(study, coded, file, table, text, id, notes)
    found: Mapping[str, Variable] = {}
    if coded.book:
        found, _ = code_texts(study, corpus, coded.book, coded.coder or coded.book, progress)
    year_from_dates = study.content.adjust_for is None
    adjusters = [one for one in run.roles.adjusters if not one.members]
    encoded = coded.encoder.transform(corpus, found, adjusters, year_from_dates)
    placed = {
        name: replace(one, dimension=coded.factors[name].dimension)
        for name, one in encoded.factors.items()
    }
    factors = joined_rivals(one_each(placed, coded.book), coded.book, run.roles.variables)
    rules = coded.encoder.factors
    unseen = {
        (int(row), name): one.name
        for name, whole in factors.items()
        for one in whole.members
        if one.name not in whole.states
        for row in np.flatnonzero(one.found)
    }
    encoded.unseen += [(name, [unseen[at] for at in unseen if at[1] == name]) for name in factors]
    values = {name: one.values for name, one in factors.items()} | encoded.strata
    stated = {name: _stated(one, rules.get(name, ())) for name, one in factors.items()}
    if encoded.outcome:
        values[encoded.outcome.name] = encoded.outcome.values
    notes += [
        t(
            "The study has no {name} of {unique}. It counts as unknown in {reports}, so "
            "estimates average over the study's values.",
            name=listed([name]),
            unique=listed(dict.fromkeys(cells), most=5),
            reports=counted(len(cells), "report"),
        )
        for name, cells in encoded.unseen
        if cells
    ]
    outside = _outside_filter(study.content.reports, corpus, notes)
    for column, names in encoded.missing.items():
        remedy = t(' If it has another name, add --column "{column}=THAT NAME".', column=column)
        notes.append(
            t(
                "There is no column {column}, which leaves {names} unknown unless found "
                "elsewhere.{value}",
                column=listed([column]),
                names=listed(names),
                value="" if is_documents(file, corpus.text_columns) else remedy,
            )
        )
    cases = pd.DataFrame(values)
    if cases[list(factors)].isna().to_numpy().all():
        raise HandrailError(
            msg(
                "The columns {columns} say nothing of the study's factors.",
                columns=listed(table.columns),
            ),
            "Name the columns as in the study, use --column, or start from --blank-checklist.",
        )
    attribution = Attribution(corpus, factors.values())
    return NewRecords(
        corpus.ids.tolist(),
        corpus.texts.tolist(),
        cases,
        pd.DataFrame(stated | encoded.strata),
        names_in_study(run.cache, coded.corpus, corpus, notes),
        outside,
        list(starmap(Quote, quote_rows(factors.values(), corpus.ids, attribution))),
        notes,
        corpus,
        unseen,
    )


def _corpus(
    study: Study,
    coded: Coded,
    file: Path,
    table: pd.DataFrame,
    text: Sequence[str],
    id: str | None,
    notes: list[str],
) -> Corpus:
    settings, wanted = study.content.reports, coded.corpus.text_columns
    needs_text = bool(coded.book) or study.content.reads_quantities
    date = column_in(table, settings.date)
    if not is_documents(file, text or settings.text):
        if not text:
            text = [column for name in wanted if (column := column_in(table, name))]
            if needs_text and not text:
                with suppress(HandrailError):
                    text = guess_text(table)
                if not text:
                    raise HandrailError(
                        msg(
                            "None of the columns {columns} looks like the text of reports or "
                            "names a factor of the study.",
                            columns=listed(table.columns),
                        ),
                        "Name the text with --text, or start from --blank-checklist.",
                    )
            if text and [folded(name) for name in text] != [folded(name) for name in wanted]:
                names = {"text": listed(text), "wanted": listed(wanted)}
                notes.append(t("The text was read from {text}, for {wanted}.", **names))
        id = id or column_in(table, settings.id)
        if not id and (id := guess_id(table)):
            notes.append(t("Reports are named by the column {id}.", id=listed([id])))
        if settings.date and not date and (date := guess_date(table)):
            names = {"date": repr(date), "wanted": repr(settings.date)}
            notes.append(t("The year was read from {date}, for {wanted}.", **names))
    # Every new report is coded, also one that is a duplicate or outside the study's filter.
    changes = {"text": tuple(text), "id": id, "date": date, "duplicates": "keep"}
    settings = settings.model_copy(update={**changes, "where": {}})
    join_by = columns_to_join_by(study)
    if join_by and not all(column_in(table, name) for name in join_by):
        join_by = () if study.content.panel else None
    corpus = build_corpus(file, table, settings, join_by, needs_text)
    if coded.book:
        corpus = without_unreadable(study, corpus, coded.book, bulletins=False)
    notes += corpus.notes
    notes += [
        t(
            "{reports} not scored ({reason}): {examples}.",
            reports=counted(one.count, "report"),
            reason=one.reason,
            examples=listed(one.examples),
        )
        for one in corpus.skipped
    ]
    return corpus


def _outside_filter(settings: Reports, corpus: Corpus, notes: list[str]) -> list[bool]:
    outside = np.zeros(len(corpus.ids), dtype=bool)
    for name, test in settings.where.items():
        condition = describe_test(t("column {name}", name=listed([name])), test)
        kept = t("The study covers only reports where {condition}.", condition=condition)
        if not column_in(corpus.table, name):
            notes.append(
                t(
                    "{kept} The file has no such column, so all were scored: the numbers hold "
                    "only for those of the study's kind.",
                    kept=kept,
                )
            )
        elif (failed := ~apply_test(test, corpus.column(name), settings.decimal).hits).any():
            outside |= failed
            notes.append(
                t(
                    "{kept} Outside it: {reports}, coded and marked, but given no estimate.",
                    kept=kept,
                    reports=counted(int(failed.sum()), "report"),
                )
            )
    return list(map(bool, outside))


def _stated(factor: Variable, rules: Sequence[Rule]) -> pd.Series:
    """The values, with a no kept only where the text denies the factor or a cell says no."""
    if factor.graded:
        return factor.values.mask(factor.values == NOT_STATED)
    by_cells = all(reading.basis == "column" for reading in factor.readings) and not any(
        rule.source.has or rule.source.has_item for rule in rules
    )
    denied = ~factor.found & factor.ruled_out
    return factor.values.where(factor.found | by_cells).mask(denied, factor.states[1])

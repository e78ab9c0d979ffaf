"""New reports, coded with a study's own coders, tests, bins and states."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import starmap
from pathlib import Path

import pandas as pd

from handrail.formats.documents import is_documents
from handrail.formats.yaml_files import Document, Source
from handrail.model.errors import HandrailError, listed
from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.model.wording import counted
from handrail.study.coding.factors import factor_sources, outcome_rule
from handrail.study.coding.quote_file import Quote
from handrail.study.coding.quotes import quote_rows
from handrail.study.coding.rules import NOT_STATED, Rule
from handrail.study.coding.stage import Coded, code_texts
from handrail.study.names import folded
from handrail.study.new_reports.column_reader import ColumnReader
from handrail.study.new_reports.records import Records, column_in
from handrail.study.new_reports.repeats import names_in_study
from handrail.study.reports.corpus import Corpus, corpus_of
from handrail.study.reports.layout import columns_to_join_by
from handrail.study.reports.readable import without_unreadable
from handrail.study.roles.assigning import Roles
from handrail.study.settings import Study
from handrail.study.settings.reports import NO_JOINING
from handrail.study.storage.cache import StageCache
from handrail.study.tables.guessing import guess_date, guess_id, guess_text
from handrail.study.variables import Variable


def code_new(
    study: Study,
    stages: StageCache,
    coded: Coded,
    roles: Roles,
    file: Path,
    table: pd.DataFrame,
    text: Sequence[str],
    id: str | None,
    progress: Progress,
) -> Records:
    notes: list[str] = []
    corpus = _corpus(study, coded, file, table, text, id, notes)
    found: Mapping[str, Variable] = {}
    if coded.book:
        found, _ = code_texts(study, corpus, coded.book, coded.coder or coded.book, progress)
    rules = {name: one.rules for name, one in factor_sources(study, coded.corpus, found)}
    reader = ColumnReader(study, corpus, notes)
    variables = {
        name: reader.factor(name, rules.get(name, ()), found.get(name)) for name in coded.factors
    }
    quotes = list(starmap(Quote, quote_rows(variables.values(), corpus.ids)))
    values = {name: variable.values for name, variable in variables.items()}
    stated = {name: _stated(one, rules.get(name, ())) for name, one in variables.items()}
    for adjuster in roles.adjusters:
        name = adjuster.name
        states = values[name].astype(adjuster.values.dtype) if name in values else None
        values[name] = stated[name] = reader.adjuster(adjuster) if states is None else states
    if roles.outcome and (outcome := study.content.outcome):
        rule = outcome_rule(study, coded.corpus, outcome)
        values[roles.outcome.name] = reader.outcome(roles.outcome, outcome, rule)
    outside = reader.outside_filter()
    for column, names in reader.lacking.items():
        remedy = t(' If it has another name, add --column "{column}=THAT NAME".', column=column)
        notes.append(
            t(
                "There is no column {column}, which leaves {names} unknown unless found "
                "elsewhere.{value}",
                column=repr(column),
                names=listed(names),
                value="" if is_documents(file, corpus.text_columns) else remedy,
            )
        )
    cases = pd.DataFrame(values)
    if cases[list(variables)].isna().to_numpy().all():
        raise HandrailError(
            f"The columns {listed(table.columns)} say nothing of the study's factors.",
            "Name the columns as in the study, use --column, or start from --blank-checklist.",
        )
    return Records(
        corpus.ids.tolist(),
        corpus.texts.tolist(),
        cases,
        pd.DataFrame(stated),
        names_in_study(stages, coded.corpus, corpus, notes),
        outside,
        quotes,
        notes,
        corpus,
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
                        f"None of the columns {listed(table.columns)} looks like the text of "
                        "reports or names a factor of the study.",
                        "Name the text with --text, or start from --blank-checklist.",
                    )
            if text and [folded(name) for name in text] != [folded(name) for name in wanted]:
                notes.append(
                    t(
                        "The text was read from {text}, for {wanted}.",
                        text=listed(text),
                        wanted=listed(wanted),
                    )
                )
        id = id or column_in(table, settings.id)
        if not id and (id := guess_id(table)):
            notes.append(t("Reports are named by the column {id}.", id=repr(id)))
        if settings.date and not date and (date := guess_date(table)):
            notes.append(
                t(
                    "The year was read from {date}, for {wanted}.",
                    date=repr(date),
                    wanted=repr(settings.date),
                )
            )
    changes: dict[str, object] = {
        "text": tuple(text),
        "id": id,
        "date": date,
        "where": {},
        "join_rows_by": _join_rows_by(study, table),
        "duplicates": "keep",
    }
    content = study.content.model_copy(
        update={"reports": settings.model_copy(update=changes), "design": "accidents-only"}
    )
    corpus = corpus_of(Document(content, Source(file, {})), file, table, needs_text)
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


def _join_rows_by(study: Study, table: pd.DataFrame) -> tuple[str, ...] | None:
    """As in the study, if the new file has its columns."""
    columns = columns_to_join_by(study)
    if columns and not all(column_in(table, name) for name in columns):
        return None
    return NO_JOINING if columns == () else columns


def _stated(factor: Variable, rules: Sequence[Rule]) -> pd.Series:
    """A no is stated where the text rules the factor out, or whole cells alone decide it."""
    if factor.graded:
        return factor.values.mask(factor.values == NOT_STATED)
    by_cells = all(reading.basis == "column" for reading in factor.readings) and not any(
        rule.source.has or rule.source.has_item for rule in rules
    )
    denied = ~factor.found & factor.ruled_out
    return factor.values.where(factor.found | by_cells).mask(denied, factor.states[1])

"""New reports, coded with a study's own coders, tests, bins and states."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from handrail.formats.cells import parse_numbers
from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column
from handrail.formats.yaml_files import Document, Source
from handrail.model.errors import HandrailError, listed
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.study.cell_tests import Matches, apply_test, describe_test, folded, whole_cells
from handrail.study.coding import Coded, Progress, code_texts
from handrail.study.columns import binned_by_cuts, spelt_out, yes_or_no
from handrail.study.corpus import Corpus, corpus_of
from handrail.study.decisions import ReportFinder
from handrail.study.factors import (
    BLANK_STRATUM,
    NOT_STATED,
    stated_numbers,
    values_of,
    with_column_factors,
)
from handrail.study.guessing import guess_date, guess_id, guess_text
from handrail.study.quotes import quote_table
from handrail.study.roles import Roles
from handrail.study.settings import Study
from handrail.study.settings.common import CellTest
from handrail.study.settings.factors import FactorSource
from handrail.study.settings.reports import YEAR
from handrail.study.variables import Reading, Variable, find_name, found_by_any
from handrail.text.duplicates import find_duplicates


@dataclass(frozen=True, eq=False)
class Records:
    """New reports or sites. Every field but the last two has an entry for each."""

    ids: Sequence[str]
    texts: Sequence[str]
    cases: pd.DataFrame
    """The study's variables, in the study's states."""
    stated: pd.DataFrame
    """As `cases`, but blank where a value stands only for silence."""
    in_study_as: Sequence[str | None]
    outside_filter: Sequence[bool]
    quotes: pd.DataFrame
    notes: Sequence[str]


def column_in(table: pd.DataFrame, name: str | None) -> str | None:
    with suppress(HandrailError):
        return find_column(table, name) if name else None
    return None


def code_new(
    study: Study,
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
    given = study.content.factors
    # The study's own table settles which columns the shared map of values is for.
    sources = {
        find_name(key, found) or key: [
            one.model_copy(update={"values": values_of(study, coded.corpus, one)})
            for one in given[key]
        ]
        for key in given
    }
    reader = _Reader(study, corpus, notes)
    variables = {
        name: reader.factor(past, sources.get(name, ()), found.get(name))
        for name, past in coded.factors.items()
    }
    quotes = quote_table(variables.values(), corpus.ids)
    values = {name: variable.values for name, variable in variables.items()}
    stated = {name: _stated(one, sources.get(name, ())) for name, one in variables.items()}
    for adjuster in roles.adjusters:
        name = adjuster.name
        states = values[name].astype(adjuster.values.dtype) if name in values else None
        values[name] = stated[name] = reader.adjuster(adjuster) if states is None else states
    if roles.outcome and study.content.outcome:
        outcome = study.content.outcome
        reading = reader.reading(roles.outcome.name, outcome.column, outcome)
        known = reading.cells.notna()
        values[roles.outcome.name] = found_by_any([reading], roles.outcome.states).where(known)
    outside = reader.outside_filter()
    for column, names in reader.lacking.items():
        remedy = t(' If it has another name, add --column "{column}=THAT NAME".', column=column)
        notes.append(
            t(
                "There is no column {column}, which leaves {names} unknown unless found "
                "elsewhere.{value}",
                column=repr(column),
                names=listed(names),
                value="" if is_documents(file) else remedy,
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
        _in_study(coded, corpus, notes),
        outside,
        quotes,
        notes,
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
    quantities = any(one.quantity for many in study.content.factors.values() for one in many)
    needs_text = bool(coded.book or quantities)
    date = column_in(table, settings.date)
    if not is_documents(file):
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
        "duplicates": "keep",
    }
    content = study.content.model_copy(
        update={"reports": settings.model_copy(update=changes), "design": "accidents-only"}
    )
    corpus = corpus_of(Document(content, Source(file, {})), file, table, needs_text)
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


class _Reader:
    """Reads the new file's columns, and notes what it lacks and what the study never saw."""

    def __init__(self, study: Study, corpus: Corpus, notes: list[str]) -> None:
        self.study, self.corpus, self.notes = study, corpus, notes
        self.decimal = study.content.reports.decimal
        self.lacking: dict[str, list[str]] = {}

    def cells(self, name: str, column: str) -> pd.Series:
        if column_in(self.corpus.table, column):
            return self.corpus.column(column)
        self.lacking.setdefault(column, []).append(name)
        return pd.Series(None, self.corpus.table.index, dtype="str", name=column)

    def unseen(self, name: str, cells: pd.Series) -> None:
        if len(cells):
            self.notes.append(
                t(
                    "The study has no {name} of {unique}. It counts as unknown in {reports}, so "
                    "estimates average over the study's values.",
                    name=repr(name),
                    unique=listed(cells.unique(), most=5),
                    reports=counted(len(cells), "report"),
                )
            )

    def spelt_out(self, name: str, cells: pd.Series, source: FactorSource) -> pd.Series:
        if not source.values:
            return cells
        spelt, unlisted = spelt_out(cells, source.values)
        self.unseen(name, unlisted)
        return spelt

    def looked_up(self, name: str, cells: pd.Series, known: Mapping[str, str]) -> pd.Series:
        values = cells.map({cell: known.get(folded(cell)) for cell in cells.dropna().unique()})
        self.unseen(name, cells[values.isna()].dropna())
        return values

    def reading(self, name: str, column: str, test: CellTest, inverted: bool = False) -> Reading:
        cells = self.cells(name, column)
        if isinstance(test, FactorSource):
            cells = self.spelt_out(name, cells, test)
        if test.tests_anything and column not in self.lacking:
            matches = apply_test(test, cells, self.decimal)
        else:
            passed = cells.map(yes_or_no, na_action="ignore").astype("boolean")
            self.unseen(name, cells[passed.isna()].dropna())
            passed = ~passed if inverted else passed
            matches = Matches(passed, whole_cells(cells, passed))
        return Reading("column", str(cells.name), "", cells, matches)

    def factor(
        self, past: Variable, sources: Sequence[FactorSource], coded: Variable | None
    ) -> Variable:
        sources = [source for source in sources if source.column or source.quantity]
        if past.graded:
            return self.graded(past, sources[0])
        if quantities := tuple(source for source in sources if source.quantity):
            content = self.study.content.model_copy(update={"factors": {past.name: quantities}})
            study, so_far = (
                replace(self.study, content=content),
                {past.name: coded} if coded else {},
            )
            coded = with_column_factors(study, self.corpus, so_far)[past.name]
        readings = (
            *(coded.readings if coded else ()),
            *(
                self.reading(past.name, one.column, one, past.inverted)
                for one in sources
                if one.column
            ),
        )
        values = found_by_any(readings, past.states)
        if any(source.column in self.lacking for source in sources):
            values = values.where(values == past.states[0])
        return replace(
            past,
            values=values,
            readings=readings,
            ruled_out=coded.ruled_out if coded else False,
        )

    def graded(self, past: Variable, source: FactorSource) -> Variable:
        if kind := source.quantity:
            cells = self.corpus.texts
            numbers, spans, _ = stated_numbers(cells, source)
            values = self.binned(past, source, numbers).mask(numbers.isna(), NOT_STATED)
        else:
            cells = self.spelt_out(past.name, self.cells(past.name, source.column or ""), source)
            if source.bins:
                values = self.binned(past, source, parse_numbers(cells, self.decimal))
            else:
                values = self.states(past, cells)
            spans = whole_cells(cells, values.notna())
        basis = "quantity" if kind else "column"
        reading = Reading(basis, source.column, "", cells, Matches(values.notna(), spans))
        return replace(past, values=values, readings=(reading,), ruled_out=False)

    def binned(self, past: Variable, source: FactorSource, numbers: pd.Series) -> pd.Series:
        if source.edges:
            outside = numbers.notna() & ~numbers.between(source.edges[0], source.edges[-1])
            self.unseen(past.name, numbers[outside])
            numbers = numbers.mask(outside)
        # Each bin but the first is named from its lower boundary.
        cuts = [float(state.split()[0]) for state in past.states[1:] if state != NOT_STATED]
        codes = binned_by_cuts(numbers, cuts or [np.inf]).cat.codes.to_numpy()
        return pd.Series(pd.Categorical.from_codes(codes, pd.Index(past.states)), numbers.index)

    def states(self, past: Variable, cells: pd.Series) -> pd.Series:
        known = {folded(state): state for state in past.states}
        return self.looked_up(past.name, cells, known).astype(past.values.dtype)

    def adjuster(self, past: Variable) -> pd.Series:
        years = self.corpus.years
        if past.name == YEAR and self.study.content.adjust_for is None and years is not None:
            cells = years
        else:
            cells = self.cells(past.name, past.name)
        return self.states(
            past, cells if past.name in self.lacking else cells.fillna(BLANK_STRATUM)
        )

    def outside_filter(self) -> list[bool]:
        outside = np.zeros(len(self.corpus.ids), dtype=bool)
        for name, test in self.study.content.reports.where.items():
            condition = describe_test(t("column {name}", name=repr(name)), test)
            kept = t("The study covers only reports where {condition}.", condition=condition)
            if not column_in(self.corpus.table, name):
                self.notes.append(
                    t(
                        "{kept} The file has no such column, so all were scored: the numbers hold "
                        "only for those of the study's kind.",
                        kept=kept,
                    )
                )
                continue
            passed = apply_test(test, self.corpus.column(name), self.decimal).passed
            if (failed := ~passed.fillna(False).to_numpy(dtype=bool)).any():
                self.notes.append(
                    t(
                        "{kept} Outside it: {reports}, coded and marked, but given no estimate.",
                        kept=kept,
                        reports=counted(int(failed.sum()), "report"),
                    )
                )
            outside |= failed
        return list(map(bool, outside))


def _stated(factor: Variable, sources: Sequence[FactorSource]) -> pd.Series:
    """A no is stated where the text rules the factor out, or whole cells alone decide it."""
    if factor.graded:
        return factor.values.mask(factor.values == NOT_STATED)
    by_cells = all(reading.basis == "column" for reading in factor.readings) and not any(
        source.has or source.has_item for source in sources
    )
    denied = ~factor.found & factor.ruled_out
    return factor.values.where(factor.found | by_cells).mask(denied, factor.states[1])


def _in_study(coded: Coded, corpus: Corpus, notes: list[str]) -> list[str | None]:
    """The name that each report has in the study, if it is there."""
    past = coded.corpus
    names = past.ids.tolist()
    if past.text_columns and corpus.text_columns:
        copies = find_duplicates([*past.full_texts, *corpus.full_texts])
        originals = dict(zip(copies["report"], copies["original"], strict=True))
        finder, found = ReportFinder(corpus), []
        for row, text in enumerate(corpus.full_texts):
            first = len(names) + row
            while first >= len(names) and first in originals:
                first = originals[first]
            same = coded.finder.find(finder.key(row)) if text.strip() else []
            first = same[0] if same else first
            found.append(names[first] if first < len(names) else None)
        return found
    # Ids alone prove nothing, since a new export may number its rows afresh.
    shared = [name for name in past.table.columns if column_in(corpus.table, name)]
    if past.given_ids.isna().all():
        notes.append(
            t(
                "The study has no texts or ids, so a row is taken for one of its own only if "
                "the whole file repeats the study's. Make sure that the rows are new."
            )
        )
    old, new = (
        list(zip(one.ids, *(one.column(name).fillna("") for name in shared), strict=True))
        for one in (past, corpus)
    )
    known = set(old) if past.given_ids.notna().any() or new[: len(old)] == old else set()
    return [row[0] if row in known else None for row in new]

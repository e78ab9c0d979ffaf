"""What a study must not show, and what stands in its place.

A passage of a report loses that report's people under any part of their names. A label, such as a
state, an id or a sentence of handrail's, loses only what is surely a person, and stays distinct.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from secrets import token_bytes
from typing import NamedTuple

import pandas as pd

from handrail.formats.documents import is_documents
from handrail.formats.plain_text import read_text
from handrail.formats.saving import save
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import t
from handrail.study.corpus import Corpus, read_study_table
from handrail.study.names import folded
from handrail.study.settings import Study, asks_for_masking, beside_study, work_folder
from handrail.study.settings.masking import Masking
from handrail.study.tables.columns import looks_blank
from handrail.study.tables.persons import Personal, names_of, personal_kind
from handrail.text.masking import Masker, Span, spliced
from handrail.text.persons.details import PATTERNS, bare, numbers_among, places_of
from handrail.text.persons.mentions import People, Place, Reach, names_in
from handrail.text.persons.shapes import HAN, Sign, may_be_name

KEY_FILE = "masking-1.key"
_SAMPLE_ROWS = 200
_REMEMBERED = 2**14
# A number with fewer characters, in another report or in a label, is most likely something else.
_SHORTEST_OWN, _SHORTEST_ELSEWHERE = 4, 6
_MOST_NAMESAKES = 20
_NAME_IN_ID = re.compile(rf"[A-Z][a-z]{{2,}}|[A-Z]{{4,}}|[{HAN}]{{2,}}")
_MAY_INTRODUCE = re.compile(r"(?i)\bm(?:rs?|s)\b|\d.{0,9}old\b|\baged? \d|某|岁|[(（，,][男女]")
# Where a sentence or a label sets a cell's value apart.
_SET_APART = re.compile(r"(?=(?:^|: |：)(.+?)(?: \(.*\))?$|'([^']+)'|\"([^\"]+)\"|“([^”]+)”)")


@dataclass(frozen=True, eq=False)
class Rows:
    """Reports that results may show. `ids` names each row of `table`."""

    table: pd.DataFrame
    ids: Sequence[str]
    text_columns: tuple[str, ...] = ()
    documents: bool = False
    as_read: pd.DataFrame | None = None
    """With the rows that were left out, whose people the other rows' texts may name."""

    @classmethod
    def of(cls, corpus: Corpus, as_read: pd.DataFrame | None = None) -> "Rows":
        ids = corpus.ids.tolist()
        documents = is_documents(corpus.file, corpus.text_columns)
        return cls(corpus.table, ids, corpus.text_columns, documents, as_read)

    @cached_property
    def personal(self) -> dict[str, Personal]:
        others = (name for name in self.table.columns if name not in self.text_columns)
        table = self.table if self.as_read is None else self.as_read
        kinds = {name: personal_kind(table[name]) for name in others if name in table}
        return {name: kind for name, kind in kinds.items() if kind}

    @cached_property
    def positions(self) -> dict[str, int]:
        """A checklist whose sites are its columns has no row for any."""
        return {report: row for row, report in enumerate(self.ids[: len(self.table)])}

    @cached_property
    def cells(self) -> list[tuple[Personal | None, Sequence[object]]]:
        """The person columns with their kinds, and the columns of prose with None."""
        sample = self.table.iloc[:: len(self.table) // _SAMPLE_ROWS + 1]
        wanted = [
            name
            for name in self.table.columns
            if name in self.personal or name in self.text_columns or _is_worded(sample[name])
        ]
        return [(self.personal.get(name), self.table[name].tolist()) for name in wanted]

    def values(self, column: str) -> list[str]:
        tables = [self.table] if self.as_read is None else [self.table, self.as_read]
        cells = (cell for one in tables if column in one for cell in one[column].dropna().unique())
        return [cell.strip() for cell in cells]


def _is_worded(cells: pd.Series) -> bool:
    """Whether a column holds sentences, as a title or a witness's statement does."""
    lengths = [len(re.findall(rf" (?<![,;] )|[{HAN}]{{2}}", str(cell))) for cell in cells.dropna()]
    return sum(lengths) >= 4 * len(lengths) > 0


class _Own(NamedTuple):
    people: People
    values: tuple[str, ...]


_NOBODY = _Own(People(), ())


class Secrets:
    def __init__(
        self,
        study: Study,
        settings: Masking,
        corpus: Corpus,
        new: list[Rows],
        phrases: Mapping[str, str],
    ) -> None:
        self._phrases = phrases
        own = Rows.of(corpus)
        if corpus.skipped and (own.personal or settings.columns):
            own = Rows.of(corpus, read_study_table(study)[1])
        self._rows = [own, *new]
        wanted = {
            "e-mail": settings.emails,
            "id number": settings.id_numbers,
            "phone": settings.phones,
        }
        self._shown_kinds = [PATTERNS[kind] for kind in wanted if not wanted[kind]]
        listed = [name.strip() for name in _listed_names(study, settings)]
        secrets = dict.fromkeys(_listed_values(study, settings, self._rows), "hidden value")
        secrets |= dict.fromkeys(listed, "masked name")
        self._has_lists = bool(secrets)

        # Only a column that the study reads can give its values to a label.
        shown = study.content.model_dump(exclude={"masking": True, "reports": {"id", "date"}})
        read = set(map(folded, _words_in(shown)))
        names, shown_names = [], [name for name in listed if may_be_name(name)]
        self._numbers: set[str] = set()
        self._values: dict[str, str] = {}
        for rows in self._rows:
            for column, kind in rows.personal.items():
                values = [one for one in rows.values(column) if self._is_secret(one)]
                people = [name for one in values for name in names_of(one)] * (kind == "name")
                names += people
                if kind in ("number", "contact"):
                    self._numbers |= {n for n in map(bare, values) if len(n) >= _SHORTEST_ELSEWHERE}
                if folded(column) in read or _gives_ids(rows, column):
                    values = [one for one in values if kind != "name" or names_of(one)]
                    self._values |= {folded(one): one for one in [*people, *values]}
                    shown_names += people
        self._everyone, self._shown_people = People([*names, *shown_names]), People(shown_names)

        self._plain_ids = {
            report
            for rows in self._rows
            if not any(_gives_ids(rows, column) for column in rows.personal)
            for report in rows.ids
        }
        patterns = [kind for kind in wanted if wanted[kind]]
        self._masker = Masker(secrets, patterns, _key(study, corpus), self._plain_ids)
        self._owns: dict[str, _Own] = {}
        self._person = f"[{t('person')}]"
        self._renamed = dict(self._ids_with_names(corpus))
        self._label = lru_cache(_REMEMBERED)(self._masked_label)
        self._cell_spans = lru_cache(_REMEMBERED)(self._spans_in_cell)

    def label(self, text: str) -> str:
        if text in self._plain_ids and not self._has_lists and text not in self._renamed:
            return text
        return self._label(text)

    def passage(
        self, report: str, column: str | None, text: str, start: int, end: int
    ) -> tuple[str, int, int]:
        """A passage of a report's text or cell, and where text[start:end] now is."""
        spans = self._spans_anywhere(text) if column is None else self._cell_spans(text)
        people, values = self._own(report)
        if people:
            spans = [*spans, *self._as_persons(people.places(text, "own report"))]
        if values:
            spans = [*spans, *self._hidden(text, places_of(values, text))]
        if column is not None and any(column in rows.personal for rows in self._rows):
            spans = [*self._set_apart(text), *spans]
        return spliced(text, spans, start, end) if spans else (text, start, end)

    def _spans_anywhere(self, text: str) -> list[Span]:
        spans = self._masker.spans(text)
        if self._everyone:
            spans += self._as_persons(self._everyone.places(text, "other reports"))
        if self._numbers:
            spans += self._hidden(text, numbers_among(self._numbers, text))
        return spans

    def _spans_in_cell(self, text: str) -> list[Span]:
        named = People(names_in(text, Sign.ROLE)).places(text, "own report")
        return [*self._spans_anywhere(text), *self._as_persons(named)]

    def _as_persons(self, places: Iterable[Place]) -> list[Span]:
        return [Span(*place, self._person) for place in places]

    def _hidden(self, text: str, places: Iterable[Place]) -> list[Span]:
        pseudonym = self._masker.pseudonym
        return [Span(*at, pseudonym("hidden value", text[at[0] : at[1]])) for at in places]

    def _is_secret(self, value: str) -> bool:
        return not looks_blank(value) and not any(p.fullmatch(value) for p in self._shown_kinds)

    def _own(self, report: str) -> _Own:
        """A report is searched when it is first quoted."""
        if (own := self._owns.get(report)) is None:
            names: list[str] = []
            values: list[str] = []
            for rows in self._rows:
                row = rows.positions.get(report)
                for kind, cells in () if row is None else rows.cells:
                    if not isinstance(cell := cells[row or 0], str):
                        continue
                    if kind is None or kind == "name":
                        names += names_of(cell) if kind else names_in(cell)
                    elif self._is_secret(cell):
                        values += [*cell.split("｜"), *cell.split(",")[:1]]
            kept = {one for one in map(bare, values) if len(one) >= _SHORTEST_OWN}
            kept = {one for one in kept if re.search(rf"[\d{HAN}]", one)}
            own = _Own(People(names), tuple(sorted(kept))) if names or kept else _NOBODY
            self._owns[report] = own
        return own

    def _masked_label(self, text: str) -> str:
        if text in self._renamed:
            return self._renamed[text]
        if text in self._phrases:
            return self.passage(self._phrases[text], None, text, 0, 0)[0]
        spans = self._masker.spans(text)
        spans += [
            Span(at, at + len(name), shown)
            for name, shown in (self._renamed.items() if len(text) > 30 else ())
            if (at := text.find(name)) >= 0
        ]
        if text not in self._plain_ids:
            spans += self._set_apart(text)
            places = [*self._everyone.places(text, "full names")]
            places += self._shown_people.places(text, "other reports")
            places += numbers_among(self._numbers, text) if self._values else ()
            if _MAY_INTRODUCE.search(text):
                places += People(names_in(text, Sign.CERTAIN)).places(text, "own report")
            spans += self._hidden(text, places)
        return spliced(text, spans)[0]

    def _set_apart(self, text: str) -> Iterator[Span]:
        for found in _SET_APART.finditer(text) if self._values else ():
            if value := self._values.get(folded(found[found.lastindex or 0])):
                shown = self._masker.pseudonym("hidden value", value)
                yield Span(*found.span(found.lastindex or 0), shown)

    def _ids_with_names(self, corpus: Corpus) -> Iterator[tuple[str, str]]:
        """Such as the file "Kowalski 2021.pdf", each with what is shown for it."""
        left_out = [report for one in corpus.skipped for report in one.examples]
        named: list[str] = []
        for report in [*(one for rows in self._rows for one in _worded_ids(rows)), *left_out]:
            spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|[_\-]", " ", report)
            own = names_in(spaced.title() if spaced.isascii() else spaced)
            searches: list[tuple[People, Reach]] = [
                (self._own(report).people, "file name"),
                (People(own), "file name"),
                (self._everyone, "other reports"),
            ]
            if report in left_out:
                searches.append((People(named), "other reports"))
            if places := [at for people, reach in searches for at in people.places(report, reach)]:
                named += [report[start:end] for start, end in places]
                spans = [*self._masker.spans(report), *self._hidden(report, places)]
                yield report, spliced(report, spans)[0]


def _words_in(settings: object) -> Iterator[str]:
    if isinstance(settings, str):
        yield settings
    elif isinstance(settings, Mapping):
        yield from _words_in(list(settings.values()))
    elif isinstance(settings, list | tuple):
        for part in settings:
            yield from _words_in(part)


def _gives_ids(rows: Rows, column: str) -> bool:
    cells = rows.table[column].head(_SAMPLE_ROWS).tolist()
    pairs = [pair for pair in zip(cells, rows.ids, strict=False) if isinstance(pair[0], str)]
    return bool(pairs) and all(report.startswith(cell.strip()) for cell, report in pairs)


def _worded_ids(rows: Rows) -> list[str]:
    """The ids that may hold a name. A word that many ids share, such as "Case", is none."""
    if rows.documents:
        return list(rows.ids)
    counts = Counter(_NAME_IN_ID.findall("\n".join(rows.ids)))
    rare = {word for word, count in counts.items() if count <= _MOST_NAMESAKES}
    return (
        [one for one in rows.ids if not rare.isdisjoint(_NAME_IN_ID.findall(one))] if rare else []
    )


def _listed_names(study: Study, settings: Masking) -> list[str]:
    names = list(settings.names)
    if settings.names_file:
        file = beside_study(study, settings.names_file)
        if file.suffix.lower() != ".txt":
            raise HandrailError(
                "The file of names must be plain text.",
                "Save it as .txt, a name a line.",
                file=file,
            )
        names += read_text(file).splitlines()
    return [part for name in names for part in (name, *re.split("[、，；;\t]", name))]


def _listed_values(study: Study, settings: Masking, tables: list[Rows]) -> Iterator[str]:
    """What the listed columns hold. New reports' ids count if the study's ids do."""
    own, *new = tables
    with study.source.at("masking", "columns"):
        columns = [find_column(own.table, name) for name in settings.columns]
    wanted = set(map(folded, columns))
    for rows in tables:
        for column in rows.table.columns:
            if folded(column) in wanted:
                yield from (part.strip() for one in rows.values(column) for part in one.split("｜"))
    if folded(study.content.reports.id or "file") in wanted:
        yield from (report for rows in new for report in rows.ids)


def _key(study: Study, corpus: Corpus) -> bytes:
    """A study that asks for masking keeps a random key, if it can write one.

    Otherwise the key is a digest of reports, which no reader has, so that the same inputs give the
    same outputs.
    """
    if asks_for_masking(study):
        file = study.source.path.parent / ".handrail" / KEY_FILE
        with suppress(HandrailError), using_file(file):
            if not file.exists():
                save(work_folder(study.source.path) / KEY_FILE, token_bytes(32))
            return file.read_bytes()
    sample = corpus.table.iloc[:: len(corpus.table) // _SAMPLE_ROWS + 1]
    return hashlib.sha256(ascii(sample.to_numpy().tolist()).encode()).digest()

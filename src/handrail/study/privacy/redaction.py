"""Finding personal data in what a study shows, and replacing it.

In a passage, any part of a name of that report's people is masked. In a label, such as a state, an
id or a generated sentence, only sure matches are masked, by pseudonyms that keep labels distinct.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat
from secrets import token_bytes
from typing import NamedTuple

import pandas as pd

from handrail.formats.plain_text import read_text
from handrail.formats.saving import save
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import t
from handrail.parallel.pools import parallel_map_python
from handrail.study.names import folded
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.reports.corpus import Corpus, read_study_table
from handrail.study.settings import WORK_FOLDER, Study, asks_for_masking, beside_study, work_folder
from handrail.study.settings.masking import Masking
from handrail.study.tables.columns import looks_blank
from handrail.study.tables.lists import ROW_JOINT
from handrail.study.tables.persons import names_of
from handrail.text.masking import CUT, Masker, Replacement, spliced
from handrail.text.persons.details import PATTERNS, bare, details_in, numbers_among, places_of
from handrail.text.persons.mentions import People, Place, may_mention, names_in
from handrail.text.persons.shapes import HAN, NameCue, may_be_name

KEY_FILE = "masking-1.key"
_ROWS_IN_KEY = 200
_CACHE_SIZE = 2**14
# Shorter personal numbers are not searched for, as they would match unrelated numbers.
_SHORTEST_OWN, _SHORTEST_ELSEWHERE = 4, 6
_SHORTEST_SENTENCE = 30
_DIGIT_OR_CHINESE = re.compile(rf"[\d{HAN}]")
_MAY_INTRODUCE = re.compile(r"(?i)\bm(?:rs?|s)\b|\d.{0,9}old\b|\baged? \d|某|岁|[(（，,][男女]")
# A cell's value within a label: the whole label, the part after a colon, or a quotation.
_SET_APART = re.compile(r"(?=(?:^|: |：)(.+?)(?: \(.*\))?$|'([^']+)'|\"([^\"]+)\"|“([^”]+)”)")


class _ReportPersons(NamedTuple):
    """The people of one report, and the bare values of their numbers, dates and addresses."""

    people: People
    values: tuple[str, ...]


_NOBODY = _ReportPersons(People(), ())


class Redactor:
    """Masks the passages and labels of one study. `new` and `phrases` are as in `masked`."""

    def __init__(
        self,
        study: Study,
        settings: Masking,
        corpus: Corpus,
        new: list[ShownReports],
        phrases: Mapping[str, str],
    ) -> None:
        self._shown, self._phrases = [ShownReports.of(corpus), *new], phrases
        wanted = {
            "e-mail": settings.emails,
            "id number": settings.id_numbers,
            "phone": settings.phones,
        }
        self._unwanted = [PATTERNS[kind] for kind in wanted if not wanted[kind]]
        names = [name.strip() for name in _listed_names(study, settings)]
        listed = dict.fromkeys(_listed_values(study, settings, corpus, new), "hidden value")
        listed |= dict.fromkeys(names, "masked name")
        self._has_lists = bool(listed)
        self._plain_ids = {
            one for each in self._shown if not each.id_is_personal for one in each.ids
        }
        patterns = [kind for kind in wanted if wanted[kind]]
        self._masker = Masker(listed, patterns, _key(study, corpus), self._plain_ids)
        self._person = f"[{t('person')}]"
        self._read_person_columns(study, list(filter(may_be_name, names)))
        self._persons: dict[str, _ReportPersons] = {}
        self._renamed = dict(self._ids_with_names(corpus))
        self._label = lru_cache(_CACHE_SIZE)(self._masked_label)
        # The two sides of a link follow each other, with one passage.
        self._text_spans = lru_cache(1)(self._spans_anywhere)
        self._cell_spans = lru_cache(_CACHE_SIZE)(self._spans_in_cell)

    def _read_person_columns(self, study: Study, listed: list[str]) -> None:
        """Collect the names and numbers in personal columns.

        A bare value such as "Wood" is masked in labels only if the study uses its column.
        """
        settings = study.content.model_dump(exclude={"masking": True, "reports": {"id", "date"}})
        read = set(map(folded, _words_in(settings)))
        everyone, in_labels = [*listed], [*listed]
        self._columns = {column for shown in self._shown for column in shown.personal}
        self._numbers: set[str] = set()
        self._values: dict[str, str] = {}
        for shown in self._shown:
            for column, kind in shown.personal.items():
                values = list(filter(self._is_personal_value, _values(shown.persons[column])))
                names = []
                if kind == "name":
                    named = {one: people for one in values if (people := names_of(one))}
                    values, names = list(named), [one for each in named.values() for one in each]
                elif kind != "birth":
                    self._numbers |= {n for n in map(bare, values) if len(n) >= _SHORTEST_ELSEWHERE}
                everyone += names
                if folded(column) in read or shown.gives_ids(column):
                    self._values |= {folded(one): one for one in [*names, *values]}
                    in_labels += names
        self._everyone, self._in_labels = People(everyone), People(in_labels)

    def _is_personal_value(self, value: str) -> bool:
        return not looks_blank(value) and not any(one.fullmatch(value) for one in self._unwanted)

    def passage(
        self, report: str, column: str | None, text: str, start: int, end: int
    ) -> tuple[str, int, int]:
        """The masked passage of a report's text or cell, and the new offsets of `start`, `end`."""
        spans = self.spans(report, column, text)
        return spliced(text, spans, start, end) if spans else (text, start, end)

    def spans(self, report: str, column: str | None, text: str) -> list[Replacement]:
        """What must be replaced in a passage of a report's text or cell."""
        spans = [*self._set_apart(text)] if column in self._columns else []
        spans += self._text_spans(text) if column is None else self._cell_spans(text)
        if self._persons.get(report) is not _NOBODY and (self._columns or may_mention(text)):
            people, values = self._persons_of(report)
            spans += self._as_persons(people.places(text, "own report"))
            spans += self._hidden(text, places_of(values, text)) if values else ()
        return spans

    def unchanged(self, passages: Iterable[list[str]], count: int) -> Iterator[bool]:
        """Whether each passage of a text is sure to need no masking, in `count` parallel blocks."""
        if self._has_lists or self._columns:
            return repeat(False)
        return chain.from_iterable(parallel_map_python(_impersonal, passages, count))

    def _spans_anywhere(self, text: str) -> list[Replacement]:
        spans = self._masker.spans(text)
        if self._everyone:
            spans += self._as_persons(self._everyone.places(text, "other reports"))
        if self._numbers:
            spans += self._hidden(text, numbers_among(self._numbers, text))
        return spans

    def _spans_in_cell(self, text: str) -> list[Replacement]:
        named = People(names_in(text, NameCue.ROLE)).places(text, "own report")
        return self._spans_anywhere(text) + self._as_persons(named)

    def _persons_of(self, report: str) -> _ReportPersons:
        """A report's people and personal values, found when it is first quoted and then cached."""
        if report not in self._persons:
            names: list[str] = []
            values: list[str] = []
            for kind, cell in (one for shown in self._shown for one in shown.cells_of(report)):
                if kind is None or kind == "name":
                    names += names_of(cell) if kind else names_in(cell)
                elif self._is_personal_value(cell):
                    values += [*cell.split(ROW_JOINT), cell.partition(",")[0]]
            kept = (one for one in set(map(bare, values)) if len(one) >= _SHORTEST_OWN)
            values = sorted(filter(_DIGIT_OR_CHINESE.search, kept))
            own = _ReportPersons(People(names), tuple(values)) if names or values else _NOBODY
            self._persons[report] = own
        return self._persons[report]

    def label(self, text: str) -> str:
        if text in self._renamed:
            return self._renamed[text]
        if text in self._plain_ids:
            return self._masker.mask(text) if self._has_lists else text
        return self._label(text)

    def _masked_label(self, text: str) -> str:
        if text in self._phrases:
            return self.passage(self._phrases[text], None, text, 0, 0)[0]
        spans = [*self._masker.spans(text), *self._set_apart(text)]
        for report, shown in self._renamed.items() if len(text) >= _SHORTEST_SENTENCE else ():
            if report in text:
                spans += [
                    Replacement(*at.span(), shown) for at in re.finditer(re.escape(report), text)
                ]
        places = self._everyone.places(text, "full names")
        places += self._in_labels.places(text, "other reports")
        places += numbers_among(self._numbers, text) if self._values else ()
        if _MAY_INTRODUCE.search(text):
            places += People(names_in(text, NameCue.CERTAIN)).places(text, "own report")
        return spliced(text, spans + self._hidden(text, places))[0]

    def _set_apart(self, text: str) -> Iterator[Replacement]:
        for found in _SET_APART.finditer(text) if self._values else ():
            group = found.lastindex or 0
            if value := self._values.get(folded(found[group])):
                yield Replacement(*found.span(group), self._masker.pseudonym("hidden value", value))

    def _ids_with_names(self, corpus: Corpus) -> Iterator[tuple[str, str]]:
        """Each id that holds a name, such as "Kowalski 2021.pdf", with its masked form."""
        found: list[str] = []

        def renamed(report: str, others: People) -> Iterator[tuple[str, str]]:
            spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|[_\-]", " ", report).title()
            places = self._persons_of(report).people.places(report, "file name")
            places += People(names_in(spaced)).places(report, "file name")
            places += self._everyone.places(report, "other reports")
            places += others.places(report, "file name")
            if places:
                found.extend(report[start:end] for start, end in places)
                spans = self._masker.spans(report) + self._hidden(report, places)
                yield report, spliced(report, spans)[0]

        for report in (one for shown in self._shown for one in shown.worded_ids()):
            yield from renamed(report, _NOBODY.people)
        # Skipped reports have no text here, so their ids are searched for the names found above.
        in_other_ids = People(found)
        for report in (one for skipped in corpus.skipped for one in skipped.examples):
            yield from renamed(report, in_other_ids)

    def _as_persons(self, places: Iterable[Place]) -> list[Replacement]:
        return [Replacement(*place, self._person) for place in places]

    def _hidden(self, text: str, places: Iterable[Place]) -> list[Replacement]:
        pseudonym = self._masker.pseudonym
        return [
            Replacement(start, end, pseudonym("hidden value", text[start:end]))
            for start, end in places
        ]


def _impersonal(passages: list[str]) -> list[bool]:
    return [
        not (CUT in text or may_mention(text) or any(details_in(text, PATTERNS)))
        for text in passages
    ]


def _values(cells: pd.Series) -> list[str]:
    return [one.strip() for cell in cells.dropna().unique() for one in cell.split(ROW_JOINT)]


def _words_in(settings: object) -> Iterator[str]:
    if isinstance(settings, str):
        yield settings
    elif isinstance(settings, Mapping):
        yield from _words_in(list(settings.values()))
    elif isinstance(settings, list | tuple):
        for part in settings:
            yield from _words_in(part)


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


def _listed_values(
    study: Study, settings: Masking, corpus: Corpus, new: list[ShownReports]
) -> Iterator[str]:
    """What the listed columns hold. New reports' ids count if the study's ids do."""
    with study.source.at("masking", "columns"):
        wanted = {folded(find_column(corpus.table, name)) for name in settings.columns}
    tables = [corpus.table, *(shown.table for shown in new)]
    if wanted and corpus.skipped:
        # A person from a skipped report may be named in another report's text.
        tables.append(read_study_table(study)[1])
    for table in tables:
        for column in table.columns:
            yield from _values(table[column]) if folded(column) in wanted else ()
    if folded(study.content.reports.id or "file") in wanted:
        yield from (report for shown in new for report in shown.ids)


def _key(study: Study, corpus: Corpus) -> bytes:
    """The key of the pseudonyms. It is random and stored, if the study asks for masking.

    Otherwise, or if it cannot be stored, it is a digest of whole rows. Readers lack those, and the
    same inputs then give the same outputs.
    """
    if asks_for_masking(study):
        file = study.source.path.parent / WORK_FOLDER / KEY_FILE
        with suppress(HandrailError), using_file(file):
            if not file.exists():
                save(work_folder(study.source.path) / KEY_FILE, token_bytes(32))
            return file.read_bytes()
    rows = corpus.table.iloc[:: len(corpus.table) // _ROWS_IN_KEY + 1]
    return hashlib.sha256(ascii(rows.to_numpy().tolist()).encode()).digest()

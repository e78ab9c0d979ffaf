"""What a draft's settings make of the reports, by the study's own readers."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from handrail.analyses.study_file import Settings
from handrail.authoring.first_rows import FirstRows, first_rows
from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.slips import check_filled
from handrail.formats.yaml_files import Document, Source, validated
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.model.progress import no_progress
from handrail.model.retelling import retold
from handrail.panel.reading import read_rows
from handrail.study.coding.books import codebook_files, study_book
from handrail.study.coding.encoder import Encoder
from handrail.study.coding.stage import reports_in_use
from handrail.study.reports.corpus import Corpus, read_corpus, read_study_table
from handrail.study.storage.last_run import stamp
from handrail.study.storage.stage_cache import named_paths
from handrail.study.storage.text_cache import TextCache
from handrail.study.variables import Variable, state_label

T = TypeVar("T")
Memory = dict[Hashable, tuple[Hashable, Any]]
"""For each kind of result: what the last one depended on, and that result or its error."""
_OF_THE_FILE = ("file", "sheet", "header_row", "encoding", "separator", "missing")


@dataclass(frozen=True)
class Kept:
    kept: int
    read: int
    notes: list[str]


@dataclass(frozen=True)
class Counts:
    name: str
    description: str
    states: list[tuple[str, int]]
    """Then the reports in which it is not known, if there are any."""


class Previews:
    """Each depends on as few settings as it can, so that a fault elsewhere does not hide it."""

    def __init__(self, draft: Draft, memory: Memory) -> None:
        self.draft, self._memory = draft, memory
        self._written: dict[str, Any] = {}

    def written(self, key: str) -> Any:
        if key not in self._written:
            check_filled(self.draft.root[key])
            self._written[key] = self.draft.root[key].written()
        return self._written[key]

    def study(self, *keys: str, **instead: Any) -> Document[Any]:
        """A study with these of the draft's settings alone."""
        given = {"reports": "none", **{key: self.written(key) for key in keys}, **instead}
        dropped = {self.draft.file.with_name(x): at for x, at in self.draft.dropped.items()}
        return validated(given, Settings, Source(self.draft.file, {}, dropped))

    def remembered(self, kind: Hashable, inputs: Hashable, work: Callable[[], T]) -> T:
        known = self._memory.get(kind)
        if not known or known[0] != (inputs, language()):
            try:
                known = (inputs, language()), work()
            except HandrailError as error:
                known = (inputs, language()), error
            self._memory[kind] = known
        if isinstance(known[1], HandrailError):
            raise known[1].with_traceback(None)
        result: T = known[1]
        return result

    def book(self) -> Codebook | None:
        factors = {"any": "any"} if self.draft.root["factors"].is_given else None
        study = self.study("language", "codebook", factors=factors)
        inputs = study.content.language, tuple(map(stamped, codebook_files(study)))
        return self.remembered("book", inputs, lambda: study_book(study))

    def table(self) -> pd.DataFrame:
        """All the file's rows."""
        reports = self.draft.root["reports"]
        # Only the column of text tells a table in a .txt file from one report.
        keys = (*_OF_THE_FILE, *["text"] * reports["file"].typed.lower().endswith(".txt"))
        if "added" in (reports.plain() or {}):  # Their rows are matched by id, date and text.
            keys = tuple(key for key in reports.setting.fields if key != "where")
        for key in keys:
            check_filled(reports[key])
        study = self.study(reports={key: reports[key].written() for key in keys})
        inputs = repr(study.content.reports), tuple(map(stamped, named_paths(study)))
        return self.remembered("table", inputs, lambda: read_study_table(study)[1])

    def corpus(self, *, filtered: bool = True) -> Corpus:
        """The reports that a run would use."""
        return self.remembered(("corpus", filtered), *self._reading(filtered))

    def _reading(self, filtered: bool) -> tuple[Hashable, Callable[[], Corpus]]:
        root, parts = self.draft.root, self.draft.root["reports"].parts
        parts = [one for one in parts if filtered or one.key != "where"]
        for part in parts:
            check_filled(part)
        # Of the factors, it matters only whether there are any, and whether one needs the texts.
        sources = [source for row in root["factors"].parts for source in row.parts]
        stated = any(one["quantity"].is_given for one in sources)
        factors = {"any": {"quantity": "age", "cuts": "1"} if stated else "any"}
        study = self.study(
            *("design", "codebook", "coding"),
            reports={one.key: one.written() for one in parts},
            factors=factors if root["factors"].is_given else None,
            panel=None if root["panel"].is_off else {"site": "any", "period": "any"},
        )

        def read() -> Corpus:
            if study.content.panel:
                corpus = read_corpus(study, needs_text=False)
            else:
                corpus = reports_in_use(study, study_book(study), no_progress)[0]
            # A preview must not displace what the runs have cached.
            return replace(corpus, cache=TextCache(corpus.texts, None))

        return (repr(study.content), tuple(map(stamped, named_paths(study)))), read

    def kept(self) -> Kept:
        corpus = self.corpus()
        left_out = [
            t("{count:,} left out: {reason}.", count=one.count, reason=retold(one.reason))
            for one in corpus.skipped
        ]
        return Kept(len(corpus.table), corpus.read, [*left_out, *corpus.notes])

    def first_rows(self) -> FirstRows:
        """Of the reports that are kept or, while the settings have a fault, of the file."""
        table, reports = self.table(), self.draft.root["reports"]
        first = [reports["id"].typed, reports["date"].typed]
        with suppress(HandrailError):
            table, first = self.corpus().table, [*first, *self.corpus().text_columns]
        first += [row.key for row in reports["where"].parts]
        names = [x for x in dict.fromkeys([*first, *table.columns]) if x in table]
        return first_rows(table[names])

    def outcome(self) -> list[Counts]:
        study, corpus = self.study("reports", "language", "outcome"), self.corpus()

        def count() -> list[Counts]:
            return [_counts(found)] if (found := Encoder().fit_outcome(study, corpus)) else []

        return self.remembered("outcome", (corpus, repr(study.content)), count)

    def factor(self, position: int) -> dict[str, Variable]:
        """What an entry's columns give, before the texts and people's decisions add to it."""
        row = self.draft.root["factors"].parts[position]
        check_filled(row)
        if not any(one["column"].is_given or one["quantity"].is_given for one in row.parts):
            return {}
        # A panel's bins are fitted on the periods that it learns from.
        binned = any(one["quantiles"].is_given or one["equal_bins"].is_given for one in row.parts)
        more = ("panel", "outcome") if binned and not self.draft.root["panel"].is_off else ()
        study = self.study("reports", "language", *more, factors={row.key: row.written()})
        corpus = self.corpus()

        def fit() -> dict[str, Variable]:
            if not more:
                return Encoder().fit_factors(study, corpus, {})
            rows = read_rows(study, study.content.panel)
            return {name: one for name, one in rows.variables.items() if one is not rows.outcome}

        return self.remembered(("factor", position), (corpus, repr(study.content)), fit)

    def factor_counts(self, position: int) -> list[Counts]:
        return list(map(_counts, self.factor(position).values()))


def stamped(file: Path) -> Hashable:
    return file, stamp(file)


def _counts(variable: Variable) -> Counts:
    counts = variable.values.value_counts(sort=False)
    states = [(state_label(str(state)), int(count)) for state, count in counts.items()]
    if unknown := int(variable.values.isna().sum()):
        states.append((t("not known"), unknown))
    how = t("; ").join(reading.description for reading in variable.readings)
    return Counts(variable.name, how, states)

"""Where each quote stands: its section, its level of cause, and whose fault it names."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd

from handrail.study.reports.corpus import Corpus
from handrail.study.storage.text_cache import TextCache
from handrail.study.tables.accident_rows import COLUMN_JOINT
from handrail.study.variables import Reading, Variable
from handrail.text.actors import (
    ACTORS,
    MOST_AFTER,
    MOST_BEFORE,
    Setting,
    actor_named,
    find_subjects,
)
from handrail.text.levels import find_parts, level_named

Spans = dict[str, np.ndarray]
"""Columns by name. A DataFrame takes too long to make for each quote that is drawn."""


class Attribution:
    """The section, level and actor of the quotes of some variables. Only a cause has an actor."""

    def __init__(self, corpus: Corpus, variables: Iterable[Variable]) -> None:
        self._texts = corpus.full_texts.to_numpy()
        self._folder = corpus.cache.folder
        found = list(self._parts_by_column(corpus))
        parts = {name: np.concatenate([one[name] for one in found]) for name in found[0]}
        order = np.argsort(_keys(parts), kind="stable")
        self._parts = {name: column[order] for name, column in parts.items()}
        self._keys = _keys(self._parts)
        self._actors = self._find_actors(
            [
                reading
                for variable in variables
                for one in variable.as_coded
                for reading in one.readings
                if one.is_cause and not one.graded and reading.column is None
            ]
        )

    def of_reading(self, reading: Reading, rows: list[int] | slice = slice(None)) -> Spans:
        """The reading's spans, each with its section, level and actor."""
        spans = _columns(reading.matches.spans, rows)
        if reading.column is not None:
            return _placed(spans, None, level_named(reading.column), None)
        parts, actors = self._parts_at(spans), self._actors.get(reading)
        # A person's code without a quote stands nowhere.
        marked = (spans["end"] > 0) | ("sentence_start" in spans)
        said = parts["section"], parts["level"], None if actors is None else actors[rows]
        return _placed(spans, *(np.where(marked, np.asarray(one), np.array(None)) for one in said))

    def of_denials(self, denials: pd.DataFrame) -> Spans:
        """What is ruled out is no cause, so it has a section only."""
        spans = _columns(denials)
        return _placed(spans, self._parts_at(spans)["section"], None, None)

    def _parts_at(self, spans: Spans) -> Spans:
        rows = self._keys.searchsorted(_keys(spans), side="right") - 1
        return {name: column[rows] for name, column in self._parts.items()}

    def _parts_by_column(self, corpus: Corpus) -> Iterator[Spans]:
        """Each text column is read alone, so that no section runs on into the next."""
        columns, starts = corpus.text_columns, np.zeros(len(corpus.table), np.int64)
        for number, name in enumerate(columns or [""]):
            cells = corpus.table[name].fillna("") if len(columns) > 1 else corpus.full_texts
            ends, level = starts + cells.str.len().to_numpy(), level_named(name)
            label = name if len(columns) > 1 else None
            whole = {"report": np.arange(len(cells)), "start": starts, "opening": starts}
            yield _placed(whole | {"end": ends}, label, level, None)
            found = TextCache(cells, self._folder).scan(f"parts-{number}", partial(find_parts))
            parts = _columns(found)
            for bound in ("start", "opening", "end"):
                parts[bound] = parts[bound] + starts[parts["report"]]
            sections = [_section(label, one) for one in parts["section"]]
            levels = [level or one if one in (None, "stated") else one for one in parts["level"]]
            yield _placed(parts, sections, levels, parts["actor"])
            starts = ends + len(COLUMN_JOINT)

    def _find_actors(self, readings: Sequence[Reading]) -> dict[Reading, np.ndarray]:
        if not readings:
            return {}
        spans = {reading: reading.matches.spans for reading in readings}
        every = pd.concat([one[["report", "start", "end"]] for one in spans.values()])
        settings = pd.Series(
            [one.packed() for one in self._settings(_columns(every))], dtype=object
        )
        found = TextCache(settings, self._folder).scan("actors", partial(find_subjects))
        actors, reports = np.full(len(every), None, object), every["report"].to_numpy()
        known = dict(zip(ACTORS, ACTORS, strict=True))
        for place, subject in zip(found["report"], found["subject"], strict=True):
            actors[place] = known.get(subject) or actor_named(subject, self._texts[reports[place]])
        ends = np.cumsum([len(one) for one in spans.values()])
        return dict(zip(spans, np.split(actors, ends[:-1]), strict=True))

    def _settings(self, spans: Spans) -> Iterator[Setting]:
        parts = self._parts_at(spans)
        columns = [spans["report"], spans["start"], spans["end"], parts["opening"], parts["end"]]
        for report, start, end, first, last, above in zip(*columns, parts["actor"], strict=True):
            text = self._texts[report]
            before = text[max(first, start - MOST_BEFORE) : start]
            yield Setting(
                before, text[start:end], text[end : min(last, end + MOST_AFTER)], above or ""
            )


def _section(column: str | None, heading: str | None) -> str | None:
    return f"{column}: {heading}" if column and heading and heading != column else column or heading


def _columns(table: pd.DataFrame, rows: list[int] | slice | np.ndarray = slice(None)) -> Spans:
    return {str(name): column.to_numpy()[rows] for name, column in table.items()}


def _keys(spans: Spans) -> np.ndarray:
    return np.asarray(spans["report"].astype(np.int64) << 32 | spans["start"].astype(np.int64))


def _placed(spans: Spans, *columns: object) -> Spans:
    """With a section, a level and an actor, each for all spans or for each."""
    filled = (np.full(len(spans["report"]), one, object) for one in columns)
    return spans | dict(zip(("section", "level", "actor"), filled, strict=True))

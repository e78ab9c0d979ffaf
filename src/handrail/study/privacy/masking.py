"""Mask results before they are shown. Every field is visited, so no section can be missed."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from handrail.formats.yaml_files import Document
from handrail.model.language import speaking
from handrail.study.coding.quote_file import Quote, QuoteFile, QuoteRow
from handrail.study.privacy.redaction import Redactor
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.reports.corpus import Corpus
from handrail.study.results import Method
from handrail.study.settings import OutputKeys
from handrail.study.variables import YES_NO

T = TypeVar("T")
# Fields that hold handrail's own keywords, which a name such as "Cue" must not change.
_KEYWORDS = {"design", "basis", "origin", "status", "quantity", "form", "kind", "version", "code"}
_KEYWORDS |= {"level", "actor"}
_PASSAGES = {"opening", "quote", "passage"}
_PASSAGES_AT_ONCE = 20_000


def masked(
    study: Document[OutputKeys],
    results: T,
    corpus: Corpus,
    new: Iterable[ShownReports] = (),
    phrases: Mapping[str, str] | None = None,
) -> T:
    """A copy of any results with the study's personal data masked.

    `new` are further reports shown there, and `phrases` gives the report that each was taken from.
    """
    settings = study.content.masking
    if settings is False:
        return results
    with speaking(study.content.language):
        redactor = Redactor(study, settings, corpus, list(new), phrases or {})
        return cast(T, _ResultMasker(redactor, settings.quotes, type(study.content)).of(results))


def check_masking(study: Document[OutputKeys], corpus: Corpus) -> None:
    """Refuse a column or a file of names that is not there."""
    settings = study.content.masking
    if settings and (settings.columns or settings.names_file):
        with study.source.at("masking"):
            masked(study, None, corpus)


@cache
def _setting_keys(keys: type[OutputKeys]) -> frozenset[str]:
    schema = keys.model_json_schema()
    sections = (schema, *schema["$defs"].values())
    return frozenset(key for section in sections for key in section.get("properties", ()))


class _ResultMasker:
    def __init__(self, redactor: Redactor, quotes: bool, keys: type[OutputKeys]) -> None:
        self._redactor, self._quotes, self._keys = redactor, quotes, keys
        self._name = cache(self.of)

    def of(self, value: Any) -> Any:
        if value is None or isinstance(value, int | float | Enum):
            return value
        if isinstance(value, str):
            return self._label(value)
        if isinstance(value, Path):
            return Path(self.of(str(value)))
        if isinstance(value, Mapping):
            return {self.of(key): self.of(item) for key, item in value.items()}
        if isinstance(value, tuple | list | set | frozenset):
            items = [self.of(one) for one in value if self._quotes or not isinstance(one, Quote)]
            return getattr(value, "_make", type(value))(items)
        if isinstance(value, pd.DataFrame | pd.Series | pd.Index):
            return self._pandas(value)
        if isinstance(value, np.ndarray) and value.dtype.kind in "OU":
            return np.frompyfunc(self.of, 1, 1)(value)
        if isinstance(value, Quote):
            return Quote(*self._quote(vars(value).values()))
        if isinstance(value, QuoteFile):
            return QuoteFile(self._rows(value), QuoteFile(self._rows(value.denials)))
        if isinstance(value, Method):
            bare = self._object(replace(value, settings={}))
            return replace(bare, settings=self._settings(value.settings))
        return self._object(value) if type(value).__module__.startswith("handrail.") else value

    def _label(self, text: str) -> str:
        return text if text in YES_NO else self._redactor.label(text)

    def _object(self, value: Any) -> Any:
        twin = copy(value)
        declared = [part.name for part in fields(value)] if is_dataclass(value) else []
        slots = getattr(value, "__slots__", ())
        for name in dict.fromkeys([*getattr(value, "__dict__", declared), *slots]):
            part = getattr(value, name, None)
            if not isinstance(part, str):
                part = self.of(part)
            elif name in _PASSAGES:
                report = getattr(value, "report", "")
                part = self._redactor.passage(report, None, part, 0, 0)[0] if self._quotes else ""
            elif name not in _KEYWORDS:
                part = self.of(part)
            object.__setattr__(twin, name, part)
        return twin

    def _settings(self, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return self.of(value)
        return {
            key if key in _setting_keys(self._keys) else self.of(key): self._settings(item)
            for key, item in value.items()
        }

    def _rows(self, quotes: QuoteFile) -> Iterable[QuoteRow]:
        if not self._quotes:
            return ()
        passages = (passage for _, _, _, column, passage, *_ in quotes if column is None)
        blocks = iter(lambda: list(islice(passages, _PASSAGES_AT_ONCE)), [])
        unchanged = self._redactor.unchanged(blocks, len(quotes) // _PASSAGES_AT_ONCE + 1)
        return (self._quote(row, row[3] is None and next(unchanged)) for row in quotes)

    def _quote(self, row: Iterable[Any], unchanged: bool = False) -> QuoteRow:
        report, factor, basis, column, passage, start, end, section, level, actor = row
        if not unchanged:
            passage, start, end = self._redactor.passage(report, column, passage, start, end)
        if section:
            section = self._redactor.passage(report, None, section, 0, 0)[0]
        source = self._label(report), self._name(factor), basis, self._name(column)
        return *source, passage, start, end, section, level, actor

    def _pandas(self, value: Any) -> Any:
        if isinstance(value, pd.Index):
            if value.dtype.kind != "O":
                return value
            return value.map(self.of).set_names(self.of(list(value.names)))
        if isinstance(value, pd.Series):
            if isinstance(value.dtype, pd.CategoricalDtype):
                value = value.cat.rename_categories(self.of)
            elif value.dtype.kind == "O":
                value = value.map(self.of, na_action="ignore")
            return value.set_axis(self.of(value.index)).rename(self.of(value.name))
        bare = value.reset_index(drop=True)
        columns = {at: self.of(cells) for at, (_, cells) in enumerate(bare.items())}
        frame = pd.DataFrame(columns, index=bare.index).set_axis(self.of(value.index))
        return frame.set_axis(self.of(value.columns), axis=1)

"""Mask results before they are shown. The walk is generic, so that it misses no section."""

import re
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from functools import cache
from itertools import starmap
from pathlib import Path
from secrets import token_bytes
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from handrail.formats.plain_text import read_text
from handrail.formats.saving import save
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import speaking
from handrail.study.corpus import read_study_table
from handrail.study.results import Method
from handrail.study.results.factors import Quote
from handrail.study.results.quote_file import QuoteFile, QuoteRow
from handrail.study.settings import Settings, Study, beside_study, work_folder
from handrail.study.settings.masking import Masking
from handrail.study.variables import YES_NO
from handrail.text.masking import Masker

T = TypeVar("T")
KEY_FILE = "masking-1.key"
# Fields that hold handrail's own keywords, which a name such as "Cue" must not change.
_KEYWORDS = {"design", "basis", "origin", "status", "quantity", "form", "kind", "version", "code"}
_PASSAGES = {"opening", "quote", "passage"}


def masked(study: Study, results: T, more: Iterable[str] = ()) -> T:
    """A copy of any results without the study's secrets. `more` are further values to hide."""
    settings = study.content.masking
    if settings is None:
        return results
    secrets = dict.fromkeys(map(str.strip, [*_values(study, settings), *more]), "hidden value")
    secrets |= dict.fromkeys(map(str.strip, _names(study, settings)), "masked name")
    wanted = {"e-mail": settings.emails, "id number": settings.id_numbers, "phone": settings.phones}
    masker = Masker(secrets, [kind for kind in wanted if wanted[kind]], _key(study))
    with speaking(study.content.language):
        return cast(T, _Walk(masker, settings.quotes).of(results))


def new_values(study: Study, table: pd.DataFrame, ids: Iterable[str]) -> list[str]:
    """What another table holds in the masked columns. Its ids count if the study's ids do."""
    settings = study.content.masking
    columns = {name.casefold().strip() for name in settings.columns} if settings else set()
    cells = [table[name].dropna() for name in table.columns if name.casefold().strip() in columns]
    hides_ids = (study.content.reports.id or "file").casefold().strip() in columns
    return [*(cell for column in cells for cell in column), *(ids if hides_ids else ())]


def _names(study: Study, settings: Masking) -> list[str]:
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


def _values(study: Study, settings: Masking) -> list[str]:
    """Of all rows: one that is left out may be named in another's text."""
    if not settings.columns:
        return []
    table = read_study_table(study)[1]
    with study.source.at("masking", "columns"):
        columns = [find_column(table, name) for name in settings.columns]
    return [cell for name in columns for cell in table[name].dropna().unique()]


def _key(study: Study) -> bytes:
    file = work_folder(study.source.path) / KEY_FILE
    with using_file(file):
        if not file.exists():
            save(file, token_bytes(32))
        return file.read_bytes()


@cache
def _setting_keys() -> frozenset[str]:
    schema = Settings.model_json_schema()
    sections = (schema, *schema["$defs"].values())
    return frozenset(key for section in sections for key in section.get("properties", ()))


class _Walk:
    def __init__(self, masker: Masker, quotes: bool) -> None:
        self._masker, self._quotes = masker, quotes

    def of(self, value: Any) -> Any:
        if isinstance(value, Enum):
            return value
        if isinstance(value, str):
            return value if value in YES_NO else self._masker.mask(value)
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
            return Quote(*self._quote(*vars(value).values()))
        if isinstance(value, QuoteFile):
            return QuoteFile(starmap(self._quote, value if self._quotes else ()))
        if isinstance(value, Method):
            bare = self._object(replace(value, settings={}))
            return replace(bare, settings=self._settings(value.settings))
        return self._object(value) if type(value).__module__.startswith("handrail.") else value

    def _object(self, value: Any) -> Any:
        twin = copy(value)
        declared = [part.name for part in fields(value)] if is_dataclass(value) else []
        slots = getattr(value, "__slots__", ())
        for name in dict.fromkeys([*getattr(value, "__dict__", declared), *slots]):
            part = getattr(value, name, None)
            if not isinstance(part, str):
                part = self.of(part)
            elif name in _PASSAGES and not self._quotes:
                part = ""
            elif name not in _KEYWORDS:
                part = self.of(part)
            object.__setattr__(twin, name, part)
        return twin

    def _settings(self, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return self.of(value)
        return {
            key if key in _setting_keys() else self.of(key): self._settings(item)
            for key, item in value.items()
        }

    def _quote(self, *row: Any) -> QuoteRow:
        report, factor, basis, column, passage, start, end = row
        marked = self._masker.mask_marked(passage, start, end)
        return self.of(report), self.of(factor), basis, self.of(column), *marked

    def _pandas(self, value: Any) -> Any:
        if isinstance(value, pd.Index):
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

"""All the quotes of a study, kept on disk, as they may be many millions."""

import pickle
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import islice
from tempfile import SpooledTemporaryFile, gettempdir

import pandas as pd

from handrail.model.errors import using_file


@dataclass(frozen=True)
class Quote:
    report: str
    """The report's id."""
    factor: str
    basis: str
    """What gave the code: cue, inferred, language model, quantity, column or decision."""
    column: str | None
    """None for the report's text."""
    passage: str
    start: int
    end: int
    """passage[start:end] holds the words that gave the code. A hint marks none."""


QuoteRow = tuple[str, str, str, str | None, str, int, int]
"""The fields of Quote."""

_COLUMNS = [part.name for part in fields(Quote)]
_ROWS_AT_ONCE, _BYTES_IN_MEMORY = 500, 2**23


class QuoteFile:
    """Quotes in a temporary file, which is deleted with this object."""

    def __init__(self, rows: Iterable[QuoteRow]) -> None:
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts, self._count, rest = [], 0, iter(rows)
        with using_file(gettempdir()):
            while part := list(islice(rest, _ROWS_AT_ONCE)):
                self._starts.append(self._file.tell())
                pickle.dump(part, self._file)
                self._count += len(part)
            self._file.flush()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[QuoteRow]:
        for start in self._starts:
            self._file.seek(start)
            yield from pickle.load(self._file)

    def __reduce__(self) -> tuple[type["QuoteFile"], tuple[list[QuoteRow]]]:
        return QuoteFile, (list(self),)

    def with_words(self) -> Iterator[tuple[str, str, str, str, str, str]]:
        """As files show them: report, factor, basis, column, marked words and passage."""
        for report, factor, basis, column, passage, start, end in self:
            yield report, factor, basis, column or "", passage[start:end], passage

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(list(self), columns=_COLUMNS, dtype=object)

"""All the quotes of a study, kept on disk, as they may be many millions."""

import pickle
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from itertools import islice
from tempfile import SpooledTemporaryFile, gettempdir
from threading import Lock

import pandas as pd

from handrail.model.errors import using_file


@dataclass(frozen=True)
class Quote:
    report: str
    """The report's id."""
    factor: str
    basis: str
    """What gave the code: a `Reading`'s basis, such as cue, inferred, column or decision.

    It is RULED_OUT where the words say that the factor was absent.
    """
    column: str | None
    """None for the report's text."""
    passage: str
    start: int
    end: int
    """passage[start:end] holds the words that gave the code. A hint marks none."""
    section: str | None = None
    """Its heading, after the name of its column if the text has several."""
    level: str | None = None
    """The report's word for it: a direct, contributing, indirect, root or merely stated cause."""
    actor: str | None = None
    """Whose fault it names: crew, supervisor, firm, parent or contractor, or regulator."""


QuoteRow = tuple[str, str, str, str | None, str, int, int, str | None, str | None, str | None]
"""The fields of Quote."""

RULED_OUT = "ruled out"

_COLUMNS = [part.name for part in fields(Quote)]
_ROWS_AT_ONCE, _BYTES_IN_MEMORY = 500, 2**23
# A file has one position, and the workbench reads from several threads.
_ONE_READER = Lock()


class QuoteFile:
    """Quotes in a temporary file, which is deleted with this object.

    Those that rule a factor out are kept apart in `denials`, so that nothing counts them as codes.
    """

    def __init__(self, rows: Iterable[QuoteRow], denials: "QuoteFile | None" = None) -> None:
        self._denials = denials
        self._file = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts, self._count, rest = [], 0, iter(rows)
        with using_file(gettempdir()):
            while part := list(islice(rest, _ROWS_AT_ONCE)):
                self._starts.append(self._file.tell())
                pickle.dump(part, self._file)
                self._count += len(part)
            self._file.flush()

    @property
    def denials(self) -> "QuoteFile":
        return self._denials or QuoteFile(())

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[QuoteRow]:
        for start in self._starts:
            with _ONE_READER:
                self._file.seek(start)
                part = pickle.load(self._file)
            yield from part

    def __reduce__(self) -> tuple[type["QuoteFile"], tuple[object, ...]]:
        return QuoteFile, (list(self), self._denials)

    def with_words(self) -> Iterator[tuple[str, ...]]:
        """As files show them: the fields of Quote, with the marked words for their offsets."""
        for report, factor, basis, column, passage, start, end, section, level, actor in self:
            quote = report, factor, basis, column or "", passage[start:end], passage
            yield *quote, section or "", level or "", actor or ""

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(list(self), columns=_COLUMNS, dtype=object)

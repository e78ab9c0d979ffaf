"""The error for every fault of the user's input, and help with wording it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

FilePath = str | PathLike[str]


class HandrailError(ValueError):
    """A fault in the input. It names the file, the place, the cause and the remedy."""

    def __init__(
        self, cause: str, remedy: str = "", *, file: FilePath | None = None, place: str = ""
    ) -> None:
        super().__init__(cause, remedy)
        self.cause = cause
        self.remedy = remedy
        self.file = file
        self.place = place

    def __str__(self) -> str:
        where = ", ".join(str(part) for part in (self.file, self.place) if part)
        what = f"{self.cause} {self.remedy}".strip()
        return f"{where}: {what}" if where else what


@contextmanager
def located(file: FilePath | None = None, place: str = "") -> Iterator[None]:
    """Give a file and a place to errors raised inside that have no file yet."""
    try:
        yield
    except HandrailError as error:
        if error.file is None:
            error.file = file
            error.place = error.place or place
        raise


@contextmanager
def using_file(file: FilePath) -> Iterator[None]:
    """Locate errors in a file, and turn the system's refusals to use it into HandrailError."""
    try:
        with located(file):
            yield
    except OSError as error:
        raise HandrailError(
            f"{error.strerror or error}.",
            "Check the path, that no other program holds it open, and that the disk has room.",
            file=file,
        ) from error


def listed(names: Iterable[object], most: int = 12) -> str:
    """Quote names for a message: 'a', 'b' and 3 more."""
    quoted = [repr(str(name)) for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def suggest(name: object, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, if one is near, and the choices."""
    from rapidfuzz import fuzz, process  # only failures pay for this import

    choices = list(choices)
    near = process.extractOne(
        str(name), choices, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=70
    )
    guess = f"Did you mean {near[0]!r}? " if near else ""
    return f"{guess}Choose from {listed(choices)}." if choices else ""

"""The error for every fault of the user's input, and help with wording it."""

import errno
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

from handrail.model.language import msg

FilePath = str | PathLike[str]

_MAKE_ROOM = "The disk is full. Make room on it, and try again."
CLOSE_IT = "If it is open in Excel or another program, close it and try again."
_REMEDIES: dict[int | None, str] = {
    errno.ENOSPC: _MAKE_ROOM,
    errno.EDQUOT: _MAKE_ROOM,
    errno.EFBIG: "The disk takes no file of this size. Use another disk.",
    errno.EROFS: "Work in a folder that you may write to.",
    errno.ENOENT: "Check the path.",
    **dict.fromkeys([errno.EACCES, errno.EPERM], f"{CLOSE_IT} If not, check its permissions."),
}


class HandrailError(ValueError):
    """A fault in the input. Its message names the file, the place, the cause and the remedy.

    Parameters
    ----------
    cause
        A sentence on what is wrong.
    remedy
        A sentence on how to put it right.
    file
        The file that has the fault, if there is one.
    place
        Where the fault is, such as "line 3".

    Examples
    --------
    >>> import handrail as hr
    >>> print(hr.HandrailError("The cell is blank.", "Fill it.", file="a.csv", place="line 3"))
    a.csv, line 3: The cell is blank. Fill it.
    """

    def __init__(
        self, cause: str, remedy: str = "", *, file: FilePath | None = None, place: str = ""
    ) -> None:
        super().__init__(cause, remedy)
        # A sentence with no fields needs no `msg` where it is written.
        self.cause, self.remedy = msg(cause), msg(remedy)
        self.file = file
        self.place = place
        self.keys: tuple[str | int, ...] = ()
        """The setting at fault, if the file is YAML."""

    def __str__(self) -> str:
        where = ", ".join(str(part) for part in (self.file, self.place) if part)
        what = f"{self.cause} {self.remedy}".strip()
        return f"{where}: {what}" if where else what


@contextmanager
def located(
    file: FilePath | None = None, place: str = "", keys: tuple[str | int, ...] = ()
) -> Iterator[None]:
    """Give a file and a place to errors raised inside that have no file yet."""
    try:
        yield
    except HandrailError as error:
        if error.file is None:
            error.file = file
            error.place, error.keys = error.place or place, error.keys or keys
        raise


@contextmanager
def using_file(file: FilePath) -> Iterator[None]:
    """Locate errors in a file, and turn the system's refusals to use it into HandrailError."""
    with located(file), explaining_refusals(file):
        yield


@contextmanager
def explaining_refusals(file: FilePath | None = None) -> Iterator[None]:
    """Turn the system's refusals into HandrailError, by default about the file that it names."""
    try:
        yield
    except OSError as error:
        raise HandrailError(
            f"{error.strerror or error}.",
            _REMEDIES.get(error.errno, "Check the path, and that its disk can be reached."),
            file=file or error.filename,
        ) from error
    except UnicodeEncodeError as error:
        signs = error.object[error.start : error.end]
        raise HandrailError(
            msg(
                "A name has signs that cannot be written in this system's encoding: {signs!r}.",
                signs=signs,
            ),
            "Rename the file, or set the environment variable PYTHONUTF8 to 1.",
            file=file,
        ) from error


@contextmanager
def refusing(errors: tuple[type[Exception], ...], cause: str, remedy: str) -> Iterator[None]:
    """Turn these errors, such as a library's on a damaged file, into a HandrailError."""
    try:
        yield
    except HandrailError:
        raise
    except errors:
        raise HandrailError(cause, remedy) from None


def listed(names: Iterable[object], most: int = 12) -> str:
    """Quote names for a message: 'a', 'b' and 3 more."""
    quoted = [repr(str(name)) for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def check_choice(kind: str, name: str, choices: Collection[str]) -> None:
    if name not in choices:
        raise HandrailError(
            msg("There is no {kind} {name!r}.", kind=kind, name=name), suggest(name, choices)
        )


def suggest(name: object, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, if one is near, and the choices."""
    from rapidfuzz import fuzz, process  # only failures pay for this import

    choices = list(choices)
    near = process.extractOne(
        str(name), choices, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=70
    )
    guess = f"Did you mean {near[0]!r}? " if near else ""
    if not {"，", "、"}.isdisjoint(str(name)):
        guess += "To give several, separate them with an English comma. "
    return f"{guess}Choose from {listed(choices)}." if choices else ""

"""The error for every fault of the user's input, and help with wording it."""

import errno
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from os import PathLike

from handrail.model.language import Phrase, language, msg, speaking, t, users_language
from handrail.model.wording import sentences

FilePath = str | PathLike[str]

_MAKE_ROOM = "The disk is full. Make room on it, and try again."
CLOSE_IT = "If it is open in Excel or another program, close it and try again."
_REMEDIES: dict[int | None, str] = {
    errno.ENOSPC: _MAKE_ROOM,
    errno.EDQUOT: _MAKE_ROOM,
    errno.EFBIG: "The disk takes no file of this size. Use another disk.",
    errno.EROFS: "Work in a folder that you may write to.",
    errno.ENOENT: "Check the path.",
    **dict.fromkeys(
        [errno.EACCES, errno.EPERM],
        "If it is open in Excel or another program, close it and try again. If not, check its "
        "permissions.",
    ),
}
# The system words its refusals in English, and differently from one system to the next.
_REFUSALS: dict[int | None, str] = {
    **dict.fromkeys([errno.ENOSPC, errno.EDQUOT], "No space left on device"),
    **dict.fromkeys([errno.EACCES, errno.EPERM], "Permission denied"),
    errno.EFBIG: "File too large",
    errno.EROFS: "Read-only file system",
    errno.ENOENT: "No such file or directory",
    errno.EEXIST: "File exists",
    errno.EISDIR: "Is a directory",
    errno.ENOTDIR: "Not a directory",
    errno.ENAMETOOLONG: "File name too long",
    errno.EADDRINUSE: "Address already in use",
    errno.EADDRNOTAVAIL: "Cannot assign requested address",
    errno.ECONNREFUSED: "Connection refused",
    errno.ETIMEDOUT: "Connection timed out",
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
        self._language = users_language()
        self.keys: tuple[str | int, ...] = ()
        """The setting at fault, if the file is YAML."""

    def __str__(self) -> str:
        with speaking(self._language):
            where = t(", ").join(str(part) for part in (self.file, self.place) if part)
            what = sentences(self.cause, self.remedy).strip()
            return t("{where}: {what}", where=where, what=what) if where else what


class DataError(HandrailError):
    """A setting that is well written, and that the reports as they are coded cannot serve."""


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
            msg("{refusal}.", refusal=system_words(error, error.strerror)),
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


def library_words(theirs: str, ours: str) -> str:
    """A library's own text, which is English. Other languages get our sentence for it."""
    return msg(Phrase(lambda: theirs if language() == "en" else t(ours)))


def system_words(error: BaseException, text: str | None = None) -> str:
    """What the system refused, from an OSError or from a library's error that one caused."""
    inner: BaseException | None = error
    while inner and not getattr(inner, "errno", None):
        inner = inner.__cause__ or inner.__context__
    number = getattr(inner, "errno", None)
    name = errno.errorcode.get(number or 0, number) or type(error).__name__
    ours = _REFUSALS.get(number) or msg("System error {name}", name=name)
    return library_words(text or str(error), ours)


def on_line(number: object) -> str:
    return msg("line {number}", number=number)


def joined(*parts: str) -> str:
    """The sentences of a message that are not empty, one after the other."""
    return msg(Phrase(lambda: sentences(*map(t, parts))))


def listed(names: Iterable[object], most: int = 12, *, quoting: bool = True) -> str:
    """Quote names for a message: 'a', 'b' and 3 more."""
    texts = [str(name) for name in names]

    def word() -> str:
        shown = [t("{name!r}", name=text) if quoting else text for text in texts[:most]]
        first = ("、" if language() == "zh" else ", ").join(shown)
        if len(texts) <= most:
            return first
        return t("{names} and {count:,} more", names=first, count=len(texts) - most)

    return Phrase(word)


def check_choice(kind: str, name: str, choices: Collection[str]) -> None:
    """A catalogue holds the whole sentence, as in "There is no column {name!r}."."""
    if name not in choices:
        sentence = f"There is no {kind} {{name!r}}."
        raise HandrailError(msg(sentence, name=name), suggest(name, choices))


def suggest(name: object, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, if one is near, and the choices."""
    from rapidfuzz import fuzz, process  # only failures pay for this import

    choices = list(choices)
    near = process.extractOne(
        str(name), choices, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=70
    )
    if not choices:
        return ""
    has_wide_comma = not {"，", "、"}.isdisjoint(str(name))
    return joined(
        msg("Did you mean {name!r}?", name=near[0]) if near else "",
        "To give several, separate them with an English comma." if has_wide_comma else "",
        msg("Choose from {choices}.", choices=listed(choices)),
    )

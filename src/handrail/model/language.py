"""The languages of reports and of messages. English sentences are the catalogues' keys."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import Any, Self, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

LANGUAGES = ("en", "zh")
_PACKAGE = Path(__file__).parents[1]
_language: ContextVar[str] = ContextVar("language", default="en")
_audience: ContextVar[tuple[str, bool]] = ContextVar("audience", default=("en", False))
_on_screen: ContextVar[bool] = ContextVar("on_screen", default=False)
_HAN = "[\u4e00-\u9fff]"
_ACCIDENT = "事故"
_NEEDS_SPACE = re.compile(f"{_HAN}[0-9A-Za-z]|[0-9A-Za-z%]{_HAN}")
_NEEDS_NONE = re.compile(f"{_HAN} {_HAN}|{_HAN} “|” {_HAN}")


class Phrase(str):
    """Words that are worded again in the language of each sentence that they become part of.

    So "line 3" or a list of names fits both a message and a report in another language.
    """

    word: Callable[[], str]

    def __new__(cls, word: Callable[[], str]) -> Self:
        phrase = super().__new__(cls, word())
        phrase.word = word
        return phrase

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def language() -> str:
    return _language.get()


def on_screen() -> bool:
    """Whether words are for a page of the workbench, and not for a file, even one made there."""
    return _on_screen.get()


@contextmanager
def speaking(code: str, *, on_screen: bool = False) -> Iterator[None]:
    token, shown = _language.set(code), _on_screen.set(on_screen)
    try:
        yield
    finally:
        _language.reset(token)
        _on_screen.reset(shown)


@contextmanager
def addressing(code: str, *, in_browser: bool = False) -> Iterator[None]:
    """Word errors, warnings and notes in the user's language. A report keeps that of its study.

    Parameters
    ----------
    code
        "en" for English, which is the default, or "zh" for Chinese.
    in_browser
        Whether messages name the workbench's controls, in place of options and keys.

    Returns
    -------
    A context manager. The language holds inside its `with` block, in this thread or task.

    Examples
    --------
    >>> import handrail as hr
    >>> with hr.addressing("zh"):
    ...     try:
    ...         hr.Dag(["rain", "rain"], [])
    ...     except hr.HandrailError as error:
    ...         print(error)
    有两个节点都名为“rain”。请重命名其中一个。
    """
    if code not in LANGUAGES:
        raise ValueError(f"handrail speaks {' and '.join(LANGUAGES)}, not {code!r}.")
    token = _audience.set((code, in_browser))
    try:
        with speaking(code, on_screen=in_browser):
            yield
    finally:
        _audience.reset(token)


def users_language() -> str:
    return _audience.get()[0]


def keeping_languages(work: Callable[[Item], Result]) -> Callable[[Item], Result]:
    """The work, to be done in another thread or process in the languages of this one."""
    return partial(_in_languages, _audience.get(), language(), work)


def _in_languages(
    audience: tuple[str, bool], code: str, work: Callable[[Item], Result], item: Item
) -> Result:
    with addressing(audience[0], in_browser=audience[1]), speaking(code):
        return work(item)


def catalogue_files(code: str) -> list[Path]:
    """Each folder keeps its own wording, in a file named for the language."""
    return [] if code == "en" else sorted(_PACKAGE.rglob(f"{code}.toml"))


@cache
def catalogue(code: str) -> dict[str, str]:
    parts = (tomllib.loads(file.read_text("utf-8")) for file in catalogue_files(code))
    return {english: other for part in parts for english, other in part.items()}


def in_every_language(english: str) -> list[str]:
    """For reading back a heading that handrail wrote."""
    return [catalogue(code).get(english, english) for code in LANGUAGES]


def t(english: str, /, **values: object) -> str:
    """The sentence in the present language, with its {fields} filled. Users' words go in fields."""
    if isinstance(english, Phrase):
        return str(english.word())
    if on_screen():
        english = catalogue("browser").get(english, english)
    sentence = catalogue(language()).get(english, english)
    if not values:
        return sentence
    values = {name: t(one) if isinstance(one, Phrase) else one for name, one in values.items()}
    if language() != "zh":
        return sentence.format(**values)
    pieces: list[str] = []
    for words, name, form, conversion in Formatter().parse(sentence):
        # An outcome named 较大事故 must not make "{outcome}事故" stutter.
        if pieces and pieces[-1].endswith(_ACCIDENT):
            words = words.removeprefix(_ACCIDENT)
        value = values[name] if name else ""
        if conversion:
            value = f"“{value}”" if isinstance(value, str) else repr(value)
        pieces += [words, format(value, form or "")]
    return chinese_joined(pieces)


def msg(english: str, /, **values: object) -> str:
    """As `t`, for errors and notices, which are in the user's language and not the report's.

    In the browser, the catalogue `browser` rewords those that name an option or a line of YAML.
    """
    code, in_browser = _audience.get()
    if in_browser:
        english = catalogue("browser").get(english, english)
    with speaking(code):
        return Phrase(partial(t, english, **values))


def chinese_joined(pieces: Iterable[str]) -> str:
    """Where pieces meet, a space parts Chinese from digits and letters, but not from Chinese."""
    text = ""
    for piece in pieces:
        if _NEEDS_SPACE.fullmatch(text[-1:] + piece[:1]):
            text += " "
        elif _NEEDS_NONE.fullmatch(text[-2:] + piece[:1]):
            text = text[:-1]
        elif _NEEDS_NONE.fullmatch(text[-1:] + piece[:2]):
            piece = piece[1:]
        text += piece
    return text

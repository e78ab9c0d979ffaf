"""The languages of reports and of messages. English sentences are the catalogues' keys."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from string import Formatter

_PACKAGE = Path(__file__).parents[1]
_language: ContextVar[str] = ContextVar("language", default="en")
_audience: ContextVar[tuple[str, bool]] = ContextVar("audience", default=("en", False))
_HAN = "[\u4e00-\u9fff]"
_NEEDS_SPACE = re.compile(f"{_HAN}[0-9A-Za-z]|[0-9A-Za-z%]{_HAN}")
_NEEDS_NONE = re.compile(f"{_HAN} {_HAN}")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@contextmanager
def addressing(code: str, *, in_browser: bool = False) -> Iterator[None]:
    """Speak the user's language. Messages keep it while a study's report is written in another."""
    token = _audience.set((code, in_browser))
    try:
        with speaking(code):
            yield
    finally:
        _audience.reset(token)


def catalogue_files(code: str) -> list[Path]:
    """Each folder keeps its own wording, in a file named for the language."""
    return [] if code == "en" else sorted(_PACKAGE.rglob(f"{code}.toml"))


@cache
def catalogue(code: str) -> dict[str, str]:
    parts = (tomllib.loads(file.read_text("utf-8")) for file in catalogue_files(code))
    return {english: other for part in parts for english, other in part.items()}


def t(english: str, /, **values: object) -> str:
    """The sentence in the present language, with its {fields} filled. Users' words go in fields."""
    sentence = catalogue(language()).get(english, english)
    if not values:
        return sentence
    if language() != "zh":
        return sentence.format(**values)
    pieces = []
    for words, name, form, conversion in Formatter().parse(sentence):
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
        return t(english, **values)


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

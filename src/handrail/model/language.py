"""The language of reports. English sentences are the keys of the other languages' catalogues."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_language: ContextVar[str] = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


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
    return sentence.format(**values) if values else sentence

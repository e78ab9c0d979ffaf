"""Matching a name that the user typed to a known name, in any case, width or language."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from types import MappingProxyType

from handrail.model.errors import HandrailError, suggest
from handrail.model.language import msg

_CODE = re.compile(r"[A-Z]+\d+(?= |$)")

OtherNames = Mapping[str, str]
"""For factors' names, their names in the codebook's other language."""
ONE_LANGUAGE: OtherNames = MappingProxyType({})


class Aliases(dict[str, str]):
    """Other names, and with them the names that each had before it was renamed or merged."""

    def __init__(
        self, other_names: OtherNames, former: Mapping[str, tuple[str, ...]] | None = None
    ) -> None:
        super().__init__(other_names)
        self.former = dict(former or {})


def former_names(name: str, other_names: OtherNames) -> tuple[str, ...]:
    return other_names.former.get(name, ()) if isinstance(other_names, Aliases) else ()


_CHINESE_NAMES = {"fatal": "死亡", "Height of the fall": "坠落高度"}
"""The names that `handrail new` and the demos write in an English study file."""
ENGLISH_NAMES = {chinese: english for english, chinese in _CHINESE_NAMES.items()}


def in_language(name: str, language: str) -> str:
    """A name that handrail wrote follows the study's language, as a codebook's names do."""
    return _CHINESE_NAMES.get(name, name) if language == "zh" else name


def caseless(text: str) -> str:
    """The text without its differences of letter case and width."""
    return unicodedata.normalize("NFKC", text).casefold()


def folded(text: str) -> str:
    """The text without its differences of letter case, width and spacing."""
    return " ".join(caseless(text).split())


def find_name(
    name: str, names: Iterable[str], other_names: OtherNames = ONE_LANGUAGE
) -> str | None:
    """The one of `names` that is meant: the same in any case or language, or by its code.

    With `Aliases`, a former name or its code serves too.
    """
    names = list(names)
    olds = [(one, old) for one in names for old in former_names(one, other_names)]
    for meant in (
        [one for one in names if one == name],
        [one for one in names if folded(one) == folded(name)],
        [one for one in names if one in other_names and folded(other_names[one]) == folded(name)],
        list({one for one, old in olds if folded(old) == folded(name)}),
        [one for one in names if _has_code(one, name)],
        list({one for one, old in olds if _has_code(old, name)}),
    ):
        if len(meant) == 1:
            return meant[0]
    return None


def as_asked(name: str, names: Iterable[str], other_names: OtherNames) -> str | None:
    """As `find_name`, but a former name stays, so that the parts of a merged factor stay apart."""
    if (meant := find_name(name, names, other_names)) is None:
        return None
    if find_name(name, [meant], dict(other_names)):
        return meant
    return find_name(name, former_names(meant, other_names)) or name


def _has_code(name: str, code: str) -> bool:
    if re.fullmatch("[A-Z]", code):
        return name.startswith(f"{code} ")
    return code_of(name) == code.strip().upper()


def require_name(name: str, names: Iterable[str], other_names: OtherNames = ONE_LANGUAGE) -> str:
    names = list(names)
    if (meant := find_name(name, names, other_names)) is None:
        raise HandrailError(
            msg("The study has no factor {name!r}.", name=name), suggest(name, names)
        )
    return meant


def code_of(name: str) -> str | None:
    return code[0] if (code := _CODE.match(name)) else None


def plain(name: str) -> str:
    """A factor's name without its code, such as D2."""
    return name.removeprefix(code_of(name) or "").strip() or name

"""The language in which a command speaks."""

import locale
import os
import re
import sys
from contextlib import suppress
from inspect import BoundArguments
from pathlib import Path

from handrail.model.language import LANGUAGES

VARIABLE = "HANDRAIL_LANGUAGE"
# The whole study file is not read, since it may be the broken thing that an error is about.
_STATED = re.compile(rb"""(?m)^(?:\xef\xbb\xbf)?language *(?::|\xef\xbc\x9a) *["']?(\w+)""")
_STUDY_PARAMETERS = ("study", "source", "path")


def command_language(call: BoundArguments | None = None) -> str:
    """By the variable, else by --language or the study that is worked on, else by the system."""
    asked = [os.environ.get(VARIABLE, "")]
    if call:
        asked += [call.arguments.get("language", ""), _study_language(call)]
    codes = (name[:2].lower() for name in [*asked, _system_locale()])
    return next((code for code in codes if code in LANGUAGES), "en")


def _study_language(call: BoundArguments) -> str:
    """Only a language that the study states counts: English is also the default of every study."""
    for name in call.signature.parameters.keys() & _STUDY_PARAMETERS:
        path = Path(call.arguments.get(name, "."))
        with suppress(OSError, ValueError):
            file = path / "study.yaml" if path.is_dir() else path
            is_study = file.suffix.lower() in (".yaml", ".yml") and file.is_file()
            if is_study and (stated := _STATED.search(file.read_bytes())):
                return stated[1].decode()
    return ""


def _system_locale() -> str:
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    return _windows_locale() if sys.platform == "win32" else ""


def _windows_locale() -> str:
    import ctypes

    language_id = ctypes.windll.kernel32.GetUserDefaultUILanguage()  # type: ignore[attr-defined, unused-ignore]
    return locale.windows_locale.get(language_id, "")

"""Names for new files and folders, which every system can hold and none confuses."""

import re
import unicodedata
from collections.abc import Container
from itertools import chain, count
from pathlib import Path

from handrail.model.errors import HandrailError
from handrail.model.language import msg

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\ud800-\udfff]')
_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³]|conin\$|conout\$) *(?:\..*)?")
# File systems allow 255 bytes, and a name may yet get a number.
_MOST_BYTES = 200


def name_key(name: str) -> str:
    """Equal for the names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", name).casefold()


def names_in(folder: Path) -> set[str]:
    return {name_key(one.name) for one in folder.glob("*")}


def free_name(path: Path, taken: Container[str] | None = None) -> Path:
    """The first of name.ext, name-2.ext and so on that is not there, or whose key is not taken."""
    taken = names_in(path.parent) if taken is None else taken
    stem, dot, ending = re.split(r"(?<=.)(\.)(?=\w+(?:\.gz)?$)|$", path.name, maxsplit=1)
    numbered = (path.with_name(f"{stem}-{number}{dot or ''}{ending}") for number in count(2))
    return next(name for name in chain([path], numbered) if name_key(name.name) not in taken)


def safe_name(name: str) -> str:
    """A name from outside as that of one visible file or folder."""
    name = _FORBIDDEN.sub("_", name).strip(" .").removeprefix("~$")
    ending = Path(name).suffix[:12]
    if len(name.encode()) > _MOST_BYTES:
        name = name.encode()[: _MOST_BYTES - 50].decode(errors="ignore").rstrip(" .") + ending
    return f"_{name}" if not name or _DEVICE.fullmatch(name) else name


def new_folder(home: Path, name: str, but: Path | None = None) -> Path:
    """The folder for a name that the user typed. Only the folder `but` may have it already."""
    if not (name := name.strip()):
        raise HandrailError(msg("The study has no name."), msg("Type one."))
    if safe_name(name) != name:
        raise HandrailError(
            msg("“{name}” cannot be the name of a folder.", name=name),
            msg(
                'Keep it short, without < > : " / \\ | ? * or a full stop at either end. '
                "Windows keeps names such as CON and NUL for itself."
            ),
        )
    for other in home.iterdir():
        if other != but and name_key(other.name) == name_key(name):
            raise HandrailError(
                msg("“{name}” exists already.", name=other.name), msg("Choose another name.")
            )
    return home / name

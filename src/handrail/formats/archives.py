"""The files in a zip archive, each unpacked only while it is read."""

import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from lzma import LZMAError
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile, ZipInfo

from handrail.formats.grids import check_unpacked_size
from handrail.model.errors import HandrailError, refusing

_HAS_PASSWORD, _NAME_IS_UTF_8 = 0x1, 0x800
_DAMAGE = (BadZipFile, zlib.error, LZMAError, EOFError, UnicodeError, NotImplementedError)
_UNPACK_IT = "Unpack it, and give the folder."


def open_archive(path: Path) -> ZipFile:
    with refusing(_DAMAGE, "The zip file is damaged.", "Download or copy it again."):
        return ZipFile(path)


def members(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """The files, each with its name decoded as on the computer that packed it."""
    named = [(_name(member).replace("\\", "/"), member) for member in archive.infolist()]
    return [(name, member) for name, member in named if not name.endswith("/")]


def _name(member: ZipInfo) -> str:
    """The standard says code page 437, but macOS writes UTF-8 and Chinese Windows writes GBK."""
    if not member.flag_bits & _NAME_IS_UTF_8:
        stored = member.orig_filename.encode("cp437")
        with suppress(UnicodeError):
            return stored.decode()
        if re.search(rb"[\xb0-\xf7][\xa1-\xfe]", stored):
            with suppress(UnicodeError):
                return stored.decode("gbk")
    return member.filename


@contextmanager
def unpacked(archive: ZipFile, member: ZipInfo) -> Iterator[Path]:
    """A temporary copy. It has a fixed name, as a member's own could point out of the folder."""
    if member.flag_bits & _HAS_PASSWORD:
        raise HandrailError("The zip file has a password.", _UNPACK_IT)
    check_unpacked_size(member.file_size)
    with TemporaryDirectory(prefix="handrail-") as folder:
        path = Path(folder, "report")
        cause = "The zip file is damaged, or is packed in a way that handrail cannot undo."
        with (
            refusing(_DAMAGE, cause, _UNPACK_IT),
            archive.open(member) as packed,
            path.open("wb") as file,
        ):
            shutil.copyfileobj(packed, file)
        yield path

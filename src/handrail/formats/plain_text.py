"""Text files in whatever encoding they were saved."""

import re
from pathlib import Path

import chardet

from handrail.model.errors import FilePath, HandrailError, using_file

# Unicode and the Windows code pages in wide use. Rarer candidates win on short files by chance.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252"),
)
_SAMPLE_BYTES = 100_000
_ASCII = re.compile(rb"[\x01-\x7f]*")


def read_text(path: FilePath) -> str:
    """The file's text, with its line ends as they are and without a byte-order mark."""
    with using_file(path):
        return decode(Path(path).read_bytes())[0]


def decode(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text of some bytes, and the encoding it was read in."""
    if encoding is None:
        # ASCII says nothing of the encoding, so the sample starts near the first other byte.
        plain = _ASCII.match(content)
        start = max(0, plain.end() - 30) if plain else 0
        sample = content[start : start + 2 * _SAMPLE_BYTES]
        found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "utf-8"
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except LookupError:
        raise HandrailError(
            f"{encoding!r} is not a text encoding.", "Try utf-8, gb18030 or cp1252."
        ) from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise HandrailError(
            f"This is not {encoding} text: the file is damaged, mixes encodings or is not text.",
            "Open it in the program that made it and save it again as UTF-8.",
            place=f"line {line}",
        ) from None

"""Text files in whatever encoding they were saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import BinaryIO

import chardet

from handrail.model.errors import FilePath, HandrailError, on_line, refusing, using_file
from handrail.model.language import msg

# Unicode and the Windows code pages in wide use. Rarer candidates win on short files by chance.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251", "cp1252"),
)
# Below this, the detector is only guessing: it takes 是 and 否 for Cyrillic.
_LEAST_CONFIDENCE = 0.001
_NAME_IT = "Save it again as UTF-8. For a table, `encoding` can name its own, such as gb18030."
BLOCK = 2**20


def read_text(path: FilePath) -> str:
    """The file's text, with its line ends as they are and without a byte-order mark."""
    with using_file(path):
        return decode(Path(path).read_bytes())


def decode(content: bytes) -> str:
    """The text of some bytes, in the encoding that is detected."""
    with decoding(BytesIO(content)) as text:
        return text.read().removeprefix("\ufeff")


@contextmanager
def decoding(stream: BinaryIO, encoding: str | None = None) -> Iterator[TextIOWrapper]:
    """The stream from its start, as text with its line ends as they are."""
    encoding = encoding or _encoding_of(stream)
    stream.seek(0)
    remedy = "Try utf-8, gb18030 or cp1252."
    with refusing(
        (LookupError,), msg("{encoding!r} is not a text encoding.", encoding=encoding), remedy
    ):
        text = TextIOWrapper(stream, encoding, newline="")
    try:
        yield text
    except UnicodeError as error:
        ahead = len(error.object) - error.start if isinstance(error, UnicodeDecodeError) else 0
        raise HandrailError(
            msg(
                "This is not {encoding} text: the file is damaged, mixes encodings or is not text.",
                encoding=encoding,
            ),
            _NAME_IT,
            place=on_line(_line_at(stream, stream.tell() - ahead)),
        ) from None


def _encoding_of(stream: BinaryIO) -> str:
    detector = chardet.UniversalDetector(include_encodings=_ENCODINGS)
    stream.seek(0)
    for line in iter(partial(stream.readline, BLOCK), b""):
        # The detector stops after 200 kB, and must not spend them on lines of plain ASCII.
        if not line.isascii() or 0 in line:
            detector.feed(line)
            if detector.done:
                break
    found = detector.close()
    if found["encoding"] not in (None, "Windows-1252") and found["confidence"] < _LEAST_CONFIDENCE:
        raise HandrailError(
            "The file is not UTF-8, and has too few words to tell its encoding by.", _NAME_IT
        )
    return found["encoding"] or "utf-8"


def _line_at(stream: BinaryIO, position: int) -> int:
    stream.seek(0)
    blocks = (stream.read(min(BLOCK, position - at)) for at in range(0, position, BLOCK))
    return 1 + sum(block.count(b"\n") for block in blocks)

"""Text files in whatever encoding they were saved."""

from pathlib import Path

import chardet

from handrail.model.errors import FilePath, using_file


def read_text(path: FilePath) -> str:
    """The file's text, with its line ends as they are and without a byte-order mark."""
    with using_file(path):
        content = Path(path).read_bytes()
    return content.decode(chardet.detect(content)["encoding"] or "utf-8")

"""A document's text as handrail's first release read it.

Decisions of that release know their report only by the digest of this text, so it must not change.
"""

from contextlib import suppress
from pathlib import Path

from handrail.formats.documents import read_documents
from handrail.model.errors import HandrailError


def first_reading(path: Path) -> str:
    """Empty if there is no such file."""
    with suppress(HandrailError):
        return str(read_documents(path)["text"].iloc[0])
    return ""

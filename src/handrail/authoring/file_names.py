"""Names for new files and folders."""

from itertools import chain, count
from pathlib import Path


def free_name(path: Path) -> Path:
    """The first of name.ext, name-2.ext, name-3.ext and so on that does not exist."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in chain([path], numbered) if not name.exists())

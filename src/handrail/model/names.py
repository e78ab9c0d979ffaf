"""Lists of names, as callers give them."""

from collections.abc import Iterable


def one_or_more(names: Iterable[str]) -> tuple[str, ...]:
    """The names as a tuple. A single string counts as one name."""
    return (names,) if isinstance(names, str) else tuple(names)


def squeezed(name: str) -> str:
    """The name without spaces or letter case, to find a mistyped name of a column."""
    return "".join(name.split()).casefold()

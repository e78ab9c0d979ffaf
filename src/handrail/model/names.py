"""Lists of names, as callers give them."""

from collections.abc import Iterable


def one_or_more(names: Iterable[str]) -> tuple[str, ...]:
    """A lone text is one name, and not its letters."""
    return (names,) if isinstance(names, str) else tuple(names)


def squeezed(name: str) -> str:
    """Without spaces or letter case, the usual slips in the name of a column."""
    return "".join(name.split()).casefold()

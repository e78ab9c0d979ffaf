"""Cutting a text where its marks begin and end, so that marks which overlap can be shown."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar

Mark = TypeVar("Mark", bound=Sequence[Any])


def stretches(marks: Sequence[Mark], start: int, end: int) -> Iterator[tuple[slice, list[Mark]]]:
    """Each stretch from start to end, with the marks on it. A mark opens with its start and end."""
    cuts = {start, end, *(at for mark in marks for at in mark[:2] if start < at < end)}
    for first, last in pairwise(sorted(cuts)):
        yield slice(first, last), [mark for mark in marks if mark[0] <= first < mark[1]]

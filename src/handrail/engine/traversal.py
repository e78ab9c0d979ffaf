"""Breadth-first traversal of a graph."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], onward: Callable[[T], Iterable[T]]) -> set[T]:
    """The starts, and all that steps of `onward` lead to from them."""
    return set(breadth_first(starts, onward))


def breadth_first(starts: Iterable[T], onward: Callable[[T], Iterable[T]]) -> Iterator[T]:
    """As `reachable`, one at a time and nearest first."""
    found = set(starts)
    queue = list(found)
    for node in queue:
        yield node
        for other in onward(node):
            if other not in found:
                found.add(other)
                queue.append(other)

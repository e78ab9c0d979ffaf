"""Rows run in parallel, in chunks that do not depend on the number of cores."""

from collections.abc import Callable, Iterator
from math import ceil
from threading import current_thread, main_thread
from typing import TypeVar

from handrail.engine.budget import memory_budget
from handrail.parallel.pools import cores, thread_map

CHUNK_COST = 2e7  # rough nanoseconds; a smaller chunk is not worth a thread
MOST_CHUNKS = 128

R = TypeVar("R")


def chunks(rows: int, cost: float, lanes: int = 1) -> list[range]:
    """Split the rows into ranges that step by `lanes`. `cost` is that of one row."""
    size = lanes * ceil(max(CHUNK_COST / cost, rows / MOST_CHUNKS) / lanes)
    return [range(row, min(row + size, rows), lanes) for row in range(0, rows, size)]


def map_chunks(work: Callable[[range], R], parts: list[range], room: float) -> Iterator[R]:
    """The results in order. Each running part takes `room` bytes of the memory budget.

    Off the main thread the parts run one by one, since the caller is already working in parallel.
    """
    threads = 1
    if len(parts) > 1 and current_thread() is main_thread():
        threads = min(cores(), len(parts), int(memory_budget() // room))
    return thread_map(work, parts, max(threads, 1))

"""Rows spread over the cores, in chunks that do not depend on the number of cores."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil
from threading import current_thread, main_thread
from typing import TypeVar

from handrail.engine.budget import memory_budget

CHUNK_COST = 2e7  # rough nanoseconds; less does not pay for a thread
MOST_CHUNKS = 128

R = TypeVar("R")


def chunks(rows: int, cost: float, lanes: int = 1) -> list[range]:
    """The first rows of blocks of `lanes`, in chunks. `cost` is that of one row."""
    size = lanes * ceil(max(CHUNK_COST / cost, rows / MOST_CHUNKS) / lanes)
    return [range(row, min(row + size, rows), lanes) for row in range(0, rows, size)]


def over_cores(work: Callable[[range], R], parts: list[range], room: float) -> Iterator[R]:
    """The results in order. Each running part takes `room` bytes of the memory budget.

    Off the main thread the parts run in turn, since the caller already spreads its own work.
    """
    threads = 1
    if len(parts) > 1 and current_thread() is main_thread():
        import joblib

        threads = min(joblib.cpu_count(), len(parts), int(memory_budget() // room))
    if threads <= 1:
        yield from map(work, parts)
        return
    pool = ThreadPoolExecutor(threads)
    waiting: deque[Future[R]] = deque()
    try:
        for part in parts:
            if len(waiting) == 2 * threads:
                yield waiting.popleft().result()
            waiting.append(pool.submit(work, part))
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)

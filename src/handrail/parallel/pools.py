"""The workers that take the parts: this machine's, unless a cluster is in use."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from itertools import islice
from threading import Thread
from time import thread_time
from typing import Any, Protocol, TypeVar

from handrail.model.errors import HandrailError

Item = TypeVar("Item")
Result = TypeVar("Result")
MapFunction = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

# A process takes two seconds to start and 250 MB to keep.
MOST_PROCESSES, _SECONDS_WORTH_PROCESSES = 8, 8.0
_backend: ContextVar[MapFunction | None] = ContextVar("elsewhere", default=None)


class Pending(Protocol):
    def result(self) -> Any: ...
    def cancel(self) -> object: ...


def parallel_map(work: Callable[[Item], Result], parts: Iterable[Item]) -> Iterator[Result]:
    """For work that mostly runs without the GIL. On a cluster, work and parts are pickled."""
    return (_backend.get() or thread_map)(work, parts)


def parallel_map_python(
    work: Callable[[Item], Result], parts: Iterable[Item], count: int
) -> Iterator[Result]:
    """For `count` like parts of work that holds the GIL. A long job goes to other processes."""
    if backend := _backend.get():
        yield from backend(work, parts)
        return
    parts, seconds = iter(parts), 0.0
    # The first part may have kernels to compile, so the second tells the pace.
    for part in islice(parts, 2):
        start = thread_time()
        result = work(part)
        seconds = thread_time() - start
        yield result
    if count <= 2:
        return
    is_long = seconds * (count - 2) > _SECONDS_WORTH_PROCESSES
    yield from (process_map if is_long and cores() > 1 else thread_map)(work, parts)


@contextmanager
def using_backend(backend: MapFunction) -> Iterator[None]:
    token = _backend.set(backend)
    try:
        yield
    finally:
        _backend.reset(token)


def cores() -> int:
    import loky  # a short job is spared this import

    return int(loky.cpu_count())


def thread_map(
    work: Callable[[Item], Result], parts: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    threads = threads or cores()
    if threads == 1:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from ordered_results(
            lambda part: pool.submit(copy_context().run, work, part), parts, lambda: threads
        )


def process_map(work: Callable[[Item], Result], parts: Iterable[Item]) -> Iterator[Result]:
    """Unlike the standard library's, loky's processes do not run the user's script again."""
    import loky

    processes = min(cores(), MOST_PROCESSES)
    with loky.ProcessPoolExecutor(
        processes, initializer=_end_with, initargs=(os.getpid(),)
    ) as pool:
        try:
            yield from ordered_results(
                lambda part: pool.submit(work, part), parts, lambda: processes
            )
        except loky.BrokenProcessPool as error:
            raise HandrailError(
                "One of handrail's processes was ended, most likely for lack of memory.",
                "Close other programs and run again: what had finished is kept.",
            ) from error


def _end_with(owner: int) -> None:
    """If the run is killed, its processes would wait forever to hand in their results."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(owner).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the run's to answer
    Thread(target=watch, daemon=True).start()


def ordered_results(
    submit: Callable[[Item], Pending], parts: Iterable[Item], workers: Callable[[], int]
) -> Iterator[Any]:
    """Parts are drawn only a few ahead of the results, so they can be large and many."""
    waiting: deque[Pending] = deque()
    try:
        for part in parts:
            waiting.append(submit(part))
            while len(waiting) >= 2 * workers():
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for pending in waiting:
            pending.cancel()

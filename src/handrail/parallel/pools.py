"""Parallel maps on this machine's threads and processes, or on a backend such as a cluster."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from functools import partial
from itertools import islice
from threading import Thread
from time import thread_time
from typing import Any, Protocol, TypeVar

from handrail.model.errors import HandrailError
from handrail.model.language import keeping_languages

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
    """Map work that mostly releases the GIL, on threads. For a cluster it is pickled."""
    return (_backend.get() or thread_map)(keeping_languages(work), parts)


def parallel_map_python(
    work: Callable[[Item], Result], parts: Iterable[Item], count: int
) -> Iterator[Result]:
    """Map work that holds the GIL over `count` similar parts. A long job uses processes."""
    work = keeping_languages(work)
    if backend := _backend.get():
        yield from backend(work, parts)
        return
    parts, seconds = iter(parts), 0.0
    # The first part may have kernels to compile, so the second one's time is used.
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
    import loky  # imported late, since a short job never needs it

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
        processes, initializer=_exit_with_parent, initargs=(os.getpid(),)
    ) as pool:
        try:
            yield from ordered_results(partial(pool.submit, work), parts, lambda: processes)
        except loky.BrokenProcessPool as error:
            raise HandrailError(
                "One of handrail's processes was ended, most likely for lack of memory.",
                "Close other programs and run again: what had finished is kept.",
            ) from error


def _exit_with_parent(owner: int) -> None:
    """Exit when the parent process does. A worker would otherwise wait for it forever."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(owner).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent process handles Ctrl+C
    Thread(target=watch, daemon=True).start()


def ordered_results(
    submit: Callable[[Item], Pending], parts: Iterable[Item], workers: Callable[[], int]
) -> Iterator[Any]:
    """Yield results in order. Only a few parts are submitted ahead, which bounds the memory."""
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

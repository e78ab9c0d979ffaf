"""A Dask cluster as the backend of parallel maps. Each task carries all the data it needs."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import Any

from handrail.model.errors import HandrailError, joined, system_words
from handrail.model.language import msg
from handrail.parallel.pools import ordered_results, using_backend
from handrail.version import __version__, library_versions

CONNECT_SECONDS, SECONDS_WITHOUT_WORKERS = 10, 120
_SAME_INSTALL = "Install the same handrail and libraries on the scheduler and on every worker."
_RUN_AGAIN = "Run the study again: what had finished is kept."


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Within this, parallel maps run on the workers of the scheduler at this address."""
    if find_spec("distributed") is None:
        raise HandrailError(
            "A cluster needs Dask, which is not installed.",
            'In the folder of handrail itself, run: pip install ".[cluster]"',
        )
    import distributed

    connect: Any = distributed.Client  # it has no annotations

    # Without an address, Dask would start a cluster of its own.
    if not address.strip():
        raise HandrailError("The cluster's address is blank.", "Give it as tcp://HOST:8786.")
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise HandrailError(
            msg(
                "No Dask scheduler answers at {address} ({error}).",
                address=address,
                error=system_words(error),
            ),
            "Give the address that `dask scheduler` printed, such as tcp://HOST:8786.",
        ) from error
    with _without_dask_log(), client:
        cluster = _Cluster(client, address)
        cluster.check()
        with using_backend(cluster.parallel_map):
            yield


@contextmanager
def _without_dask_log() -> Iterator[None]:
    """Dask logs tracebacks for faults that it recovers from, or that handrail explains."""
    logs = map(logging.getLogger, ("distributed", "distributed.client"))
    levels = {log: log.level for log in logs}
    for log in levels:
        log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads = 0

    def check(self) -> None:
        with self._explaining():
            self._count_threads()
            if not self._threads:
                raise HandrailError(
                    msg("The cluster at {address} has no workers.", address=self._address),
                    msg("Start some: dask worker {address}", address=self._address),
                )
            # A function of the standard library, since handrail may be missing there.
            for run in (self._client.run_on_scheduler, self._client.run):
                run(metadata.version, "handrail")
            self._client.run(_check_install, _install())

    def parallel_map(self, work: Callable[[Any], Any], parts: Iterable[Any]) -> Iterator[Any]:
        import cloudpickle

        install = _install()
        # As a task, the work survives any worker's death; scattered data would not.
        with self._explaining():
            shipped = self._client.submit(_unpack, cloudpickle.dumps(work), install, pure=False)

        def submit(part: object) -> _Task:
            with self._explaining():
                task = self._client.submit(
                    _work_on, shipped, pickle.dumps(part), install, pure=False
                )
            return _Task(task, self)

        return ordered_results(submit, parts, lambda: max(self._threads, 1))

    def result_of(self, future: Any) -> Any:
        staffed = monotonic()
        with self._explaining():
            while not future.done():
                try:
                    future.exception(timeout=1)
                except TimeoutError:
                    self._count_threads()
                staffed = monotonic() if self._threads else staffed
                if monotonic() - staffed > SECONDS_WITHOUT_WORKERS:
                    raise HandrailError(
                        msg(
                            "The cluster at {address} has had no workers for {seconds} seconds.",
                            address=self._address,
                            seconds=SECONDS_WITHOUT_WORKERS,
                        ),
                        joined(msg("Start some."), msg(_RUN_AGAIN)),
                    )
            return future.result()

    def _count_threads(self) -> None:
        self._threads = sum(self._client.nthreads().values())

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        try:
            yield
        except metadata.PackageNotFoundError as error:
            raise HandrailError(
                msg(
                    "handrail is not installed on all of the cluster at {address}.",
                    address=self._address,
                ),
                _SAME_INSTALL,
            ) from error
        except KilledWorker as error:
            raise HandrailError(
                msg(
                    "One part of the work ended several workers of {address} in turn.",
                    address=self._address,
                ),
                msg(
                    "Give them more memory (dask worker --memory-limit). {run_again}",
                    run_again=msg(_RUN_AGAIN),
                ),
            ) from error
        except (OSError, CancelledError, ClosedClientError) as error:
            raise HandrailError(
                msg("The connection to the cluster at {address} was lost.", address=self._address),
                _RUN_AGAIN,
            ) from error


@dataclass(frozen=True)
class _Task:
    future: Any
    cluster: _Cluster

    def result(self) -> Any:
        return self.cluster.result_of(self.future)

    def cancel(self) -> None:
        self.future.release()


def _unpack(work: bytes, install: dict[str, str]) -> Any:
    _check_install(install)
    return pickle.loads(work)


def _work_on(work: Callable[[Any], Any], part: bytes, install: dict[str, str]) -> Any:
    return work(_unpack(part, install))


def _check_install(expected: dict[str, str]) -> None:
    """Refuse other versions, which could give other numbers. Workers can join at any time."""
    for name, version in _install().items():
        if version != expected.get(name):
            raise HandrailError(
                msg(
                    "A worker has {name} {version}, and this machine has {expected}.",
                    name=name,
                    version=version,
                    expected=expected.get(name),
                ),
                _SAME_INSTALL,
            )


@cache
def _install() -> dict[str, str]:
    sources = sorted(file.read_text("utf-8") for file in Path(__file__).parents[1].rglob("*.py"))
    return {
        "handrail": f"{__version__} ({sha256(''.join(sources).encode()).hexdigest()[:8]})",
        **library_versions(),
        "Python": library_versions()["Python"].rpartition(".")[0],
    }

"""What the workbench has open, and its runs."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from handrail import running
from handrail.analyses.study_file import read_study
from handrail.authoring.changes.history import Entry
from handrail.authoring.changes.trial import pointing, study_fault
from handrail.formats.networks import read_network
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.model.network import Network
from handrail.running import FinishedStudy
from handrail.study.settings import STUDY_ENDINGS, Study, study_file
from handrail.study.storage.file_swap import recover
from handrail.study.storage.last_run import (
    Inputs,
    Stamp,
    last_run,
    masking_mark,
    stamp,
    study_inputs,
)

T = TypeVar("T")
Saved = TypeVar("Saved", bound=Entry | None)
Stamps = tuple[tuple[Path, Stamp], ...]


class _CancelledError(Exception):
    pass


class _Job:
    """A run or an examination. Each is cancelled by itself, so one cannot revive another."""

    def __init__(self) -> None:
        self.progress: tuple[str, int, int] = ("Starting", 0, 1)
        self.cancelled = False

    def report(self, stage: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _CancelledError
        self.progress = stage, done, total


def _stamps(files: Iterable[Path]) -> Stamps:
    return tuple((file, stamp(file)) for file in files)


def _readable(study_file: Path) -> Study | None:
    with suppress(HandrailError):
        return read_study(study_file)
    return None


class Workspace:
    """One study or model at a time. `home` is the only folder in which others are opened."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise HandrailError("There is no such study or model.", "Check the path.", file=path)
        self.home = (path if path.is_dir() else path.parent).resolve()
        self.path = self.home
        self.results: FinishedStudy | None = None
        self.failure: HandrailError | None = None
        """Why the study does not run, as its last run or examination found."""
        self.openings = self.runs = 0
        self._marked_stale = False
        self._inputs = Inputs(())
        self._masking: str | None = None
        self._examined: tuple[Inputs, str] | None = None
        self._run: _Job | None = None
        self._examination: _Job | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        self._cache: dict[str, tuple[Hashable, asyncio.Future[Any] | Future[Any]]] = {}
        recover(study_file(path).parent)
        if study_file(path).exists():
            self.open(study_file(path))

    @property
    def is_open(self) -> bool:
        return self.path != self.home

    @property
    def is_study(self) -> bool:
        return self.is_open and self.path.suffix.lower() in STUDY_ENDINGS

    @property
    def stale(self) -> bool:
        """Whether the results are older than an edit, made here or in another program."""
        return self.results is not None and (self._marked_stale or self._inputs.changed())

    @property
    def progress(self) -> tuple[str, int, int] | None:
        """The stage of this study's run, its steps done and its steps in all."""
        return self._run.progress if self._run else None

    def open(self, file: Path) -> None:
        """A study opens on its last results, even if it is broken. Another's run is cancelled."""
        file, model = file.resolve(), Future[Network | DynamicNetwork]()
        version, kept = (None, _stamps([file])), None
        # A faulty model is refused before anything changes.
        if file.suffix.lower() not in STUDY_ENDINGS:
            model.set_result(read_network(file))
        else:
            recover(file.parent)
            kept = last_run(file, _readable(file))
        self._stop_jobs()
        self.path, self.results, self.failure, self._marked_stale = file, None, None, False
        self._run = self._examined = None
        if kept:
            self.results, self._inputs, self._masking = kept.results, kept.inputs, kept.masking
        self._cache = {"model": (version, model)} if model.done() else {}
        self.openings += 1

    async def model(self) -> Network | DynamicNetwork:
        """The network in the open model file, cached until the file changes."""
        return await self.cached("model", [self.path], partial(read_network, self.path))

    def changed(self) -> None:
        self._marked_stale = True

    def cancel(self) -> None:
        if self._run:
            self._run.cancelled, self._run.progress = True, ("Stopping", 0, 1)

    def _stop_jobs(self) -> None:
        self.cancel()
        if self._examination:
            self._examination.cancelled, self._examined = True, None

    async def changing(self, work: Callable[[], Saved], *, run: bool) -> Saved:
        """Do `work` on the study's files. A run reads them throughout, so it starts again."""
        again, opening = bool(self._run and not self._run.cancelled), self.openings
        self._stop_jobs()
        try:
            async with self._one_at_a_time:
                done = await asyncio.to_thread(work)
            if isinstance(done, Entry) and opening == self.openings:
                self.failure, again = None, (again or run) and not done.fault
                self._examined = None if done.fault else (self._definition(), language())
            return done
        finally:
            if opening == self.openings:
                if again:
                    self.start_run()
                self.examine()

    def examine(self) -> None:
        """Find out, without a run, whether files that have changed leave the study broken."""
        if not self.is_study:
            return
        if self.results and masking_mark(self.path) not in (None, self._masking):
            self.results = None  # They may show what the study now hides.
        inputs, spoken = self._examined or (None, "")
        is_known = inputs and not inputs.changed()
        if self._run or (is_known and not (self.failure and spoken != language())):
            return
        self._examined = self._definition(), language()
        if self.results and not self._inputs.changed():
            self.failure = self.failure if is_known else None
        else:
            # Known before its task begins, so that a run that is asked for at once can cancel it.
            job = self._examination = _Job()
            self._start(self._examine(job, self.path, keeps_failure=bool(is_known)))

    def _definition(self) -> Inputs:
        if study := _readable(self.path):
            return study_inputs(study, decisions=False)
        return Inputs([self.path])

    async def _examine(self, job: _Job, path: Path, *, keeps_failure: bool) -> None:
        async with self._one_at_a_time:
            with suppress(_CancelledError):
                job.report(*job.progress)
                fault = await asyncio.to_thread(study_fault, path, job.report)
                if not job.cancelled and path == self.path and (fault or not keeps_failure):
                    self.failure = fault
        if self._examination is job:
            self._examination = None

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def start_run(self) -> None:
        """Run the open study as soon as all other work has ended, unless that is in hand."""
        if self._run is None or self._run.cancelled:
            self._start(self._finish(self._queued(), self.path))

    async def run(self) -> None:
        """Run the study afresh. A fault in the input is kept in `failure`."""
        await self._finish(self._queued(), self.path)

    def _queued(self) -> _Job:
        self._stop_jobs()
        self._run = _Job()
        return self._run

    async def _finish(self, job: _Job, path: Path) -> None:
        try:
            async with self._one_at_a_time:
                job.report(*job.progress)
                self.failure, self._marked_stale = None, False
                self._examined = self._definition(), language()
                inputs, masking = study_inputs(read_study(path)), masking_mark(path)
                results = await asyncio.to_thread(running.run, path, job.report)
            if path == self.path:
                self.results, self._inputs, self._masking = results, inputs, masking
                self.runs += 1
        except _CancelledError:
            pass
        except Exception as error:
            if not isinstance(error, HandrailError):
                logging.getLogger("handrail").exception(t("The run failed."))
                error = HandrailError(t("That failed. The terminal shows the details."))
            if self._run is job:
                study = _readable(path)
                self.failure = pointing(error, study) if study else error
        finally:
            if self._run is job:
                self._run = None
                if not job.cancelled:
                    self.examine()  # A file may have been changed meanwhile.

    async def cached(
        self, key: str, files: Iterable[Path], build: Callable[[], T], version: Hashable = None
    ) -> T:
        """The result of `build`, run in a thread and cached until a file or `version` changes."""
        stamps = version, _stamps(files)
        if key not in self._cache or self._cache[key][0] != stamps:
            self._cache[key] = stamps, asyncio.ensure_future(asyncio.to_thread(build))
        try:
            value: T = await asyncio.shield(asyncio.wrap_future(self._cache[key][1]))
        except Exception:
            self._cache.pop(key, None)
            raise
        return value

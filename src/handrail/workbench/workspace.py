"""What the workbench has open, and its runs."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from handrail import running
from handrail.analyses.study_file import read_study
from handrail.formats.networks import read_network
from handrail.formats.saving import save
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.network import Network
from handrail.running import FinishedStudy
from handrail.study.settings import STUDY_ENDINGS, beside_study, study_file

T = TypeVar("T")
Stamps = tuple[tuple[Path, tuple[int, int] | None], ...]


class _CancelledError(Exception):
    pass


def _stamps(files: Iterable[Path]) -> Stamps:
    return tuple(
        (file, (file.stat().st_mtime_ns, file.stat().st_size) if file.exists() else None)
        for file in files
    )


class Workspace:
    """One study or model at a time. `home` is the only folder in which others are opened."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise HandrailError("There is no such study or model.", "Check the path.", file=path)
        self.home = (path if path.is_dir() else path.parent).resolve()
        self.path = self.home
        self.results: FinishedStudy | None = None
        self.failure: HandrailError | None = None
        self.progress: tuple[str, int, int] | None = None
        """The stage of the run under way, its steps done and its steps in all."""
        self.openings = self.runs = 0
        self._edits = self._edits_run = 0
        self._inputs: Stamps = ()
        self._cancelled = False
        self._task: asyncio.Task[None] | None = None
        self._running = asyncio.Lock()
        self._cache: dict[str, tuple[Hashable, asyncio.Future[Any] | Future[Any]]] = {}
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
        now = _stamps(file for file, _ in self._inputs)
        return self.results is not None and (self._edits != self._edits_run or now != self._inputs)

    def require_idle(self) -> None:
        if self.progress:
            raise HandrailError(t("A run is under way."), t("Wait for it to end, or cancel it."))

    def open(self, file: Path) -> None:
        stamp, model = (None, _stamps([file.resolve()])), Future[Network | DynamicNetwork]()
        if file.suffix.lower() not in STUDY_ENDINGS:
            model.set_result(read_network(file))  # a faulty file is refused before anything changes
        self.cancel()
        self._task = None
        self.path, self.results, self.failure, self._inputs = file.resolve(), None, None, ()
        self._cache = {"model": (stamp, model)} if model.done() else {}
        self.openings += 1

    def open_dropped(self, name: str, content: bytes) -> None:
        """Keep a model file in `home`, if it can be opened and replaces nothing."""
        if (file := self.home / Path(name).name).exists():
            raise HandrailError(t("“{name}” exists already.", name=file.name), t("Rename it."))
        save(file, content)
        try:
            self.open(file)
        except HandrailError:
            file.unlink()
            raise

    async def model(self) -> Network | DynamicNetwork:
        """The network in the open model file, cached until the file changes."""
        return await self.cached("model", [self.path], partial(read_network, self.path))

    def changed(self) -> None:
        self._edits += 1

    def cancel(self) -> None:
        self._cancelled = True

    async def changing(self, work: Callable[[], T], *, run: bool) -> T:
        """Do `work` on the study's files. A run reads them throughout, so it starts again."""
        interrupted = self.progress is not None
        self.cancel()
        try:
            async with self._running:
                done = await asyncio.to_thread(work)
                if done:
                    self.changed()
                    self.failure, interrupted = None, interrupted or run
                return done
        finally:
            if interrupted:
                self.start_run()

    def start_run(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self.run())

    async def run(self) -> None:
        """Run the study, after any run under way. A fault in the input is kept in `failure`."""
        async with self._running:
            self.progress, self.failure, self._cancelled = ("Starting", 0, 1), None, False
            edits, opening = self._edits, self.openings
            try:
                inputs = _stamps(self._input_files())
                results = await asyncio.to_thread(running.run, self.path, self._report)
                if opening == self.openings:
                    self.results, self._inputs, self._edits_run = results, inputs, edits
                    self.runs += 1
            except HandrailError as error:
                self.failure = error if opening == self.openings else None
            except _CancelledError:
                pass
            finally:
                self.progress = None

    def _input_files(self) -> list[Path]:
        study = read_study(self.path)
        beside = [file for file in self.path.parent.iterdir() if file.is_file()]
        reports = beside_study(study, study.content.reports.file)
        return [reports, *(file for file in beside if not file.name.startswith((".", "~$")))]

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._cancelled:
            raise _CancelledError
        self.progress = stage, done, total

    async def cached(
        self, key: str, files: Iterable[Path], build: Callable[[], T], version: Hashable = None
    ) -> T:
        """The result of `build`, run in a thread and cached until a file or `version` changes."""
        stamp = version, _stamps(files)
        if key not in self._cache or self._cache[key][0] != stamp:
            self._cache[key] = stamp, asyncio.ensure_future(asyncio.to_thread(build))
        try:
            value: T = await asyncio.shield(asyncio.wrap_future(self._cache[key][1]))
        except Exception:
            self._cache.pop(key, None)
            raise
        return value

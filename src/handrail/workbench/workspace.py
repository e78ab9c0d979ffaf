"""What the workbench has open, and what each browser tab has seen of it."""

import asyncio
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from handrail import running
from handrail.analyses.study_file import read_study
from handrail.formats.networks import read_network
from handrail.formats.saving import save
from handrail.formats.yaml_edits import edit_yaml
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import HandrailError, using_file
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


def _content(path: Path) -> bytes | None:
    with using_file(path):
        return path.read_bytes() if path.exists() else None


class Workspace:
    """One study or model at a time. `home` is the only folder in which others are opened."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise HandrailError("There is no such study or model.", "Check the path.", file=path)
        self.home = (path if path.is_dir() else path.parent).resolve()
        self.path = self.home
        self.results: FinishedStudy | None = None
        self.failure: str | None = None
        self.progress: tuple[str, int, int] | None = None
        """The stage of the run under way, its steps done and its steps in all."""
        self.openings = self.runs = 0
        self._edits = self._edits_run = 0
        self._inputs: Stamps = ()
        self._cancelled = False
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
        self.require_idle()
        stamp, model = (None, _stamps([file.resolve()])), Future[Network | DynamicNetwork]()
        if file.suffix.lower() not in STUDY_ENDINGS:
            model.set_result(read_network(file))  # a faulty file is refused before anything changes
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

    async def run(self) -> None:
        """Run the study, after any run under way. A fault in the input is kept in `failure`."""
        async with self._running:
            self.progress, self.failure, self._cancelled = ("Starting", 0, 1), None, False
            edits = self._edits
            try:
                inputs = _stamps(self._input_files())
                self.results = await asyncio.to_thread(running.run, self.path, self._report)
                self._inputs, self._edits_run = inputs, edits
                self.runs += 1
            except HandrailError as error:
                self.failure = str(error)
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


class Tab:
    """A page in the browser. It writes a file only if that is still as the page saw it."""

    def __init__(self, workspace: Workspace, query: Mapping[str, str]) -> None:
        self.workspace, self.query = workspace, query
        self.opening = workspace.openings
        self._seen: dict[Path, bytes | None] = {}
        self._before: list[tuple[Path, bytes | None]] = []
        if workspace.is_open:
            self.watch(workspace.path)

    def watch(self, path: Path) -> None:
        self._seen[path.resolve()] = _content(path)

    @contextmanager
    def saving(self, path: Path) -> Iterator[None]:
        path, before = path.resolve(), _content(path)
        if self.opening != self.workspace.openings or self._seen.get(path) != before:
            raise HandrailError(
                t("Not saved: {name} was changed in another tab or program.", name=path.name),
                t("Reload this page, and make the change again."),
            )
        yield
        self.watch(path)
        self._before.append((path, before))
        self.workspace.changed()

    def edit(
        self, path: Path, change: Callable[[Any], object], check: Callable[[Path], object]
    ) -> None:
        with self.saving(path):
            edit_yaml(path, change, check)

    def edit_study(self, change: Callable[[Any], object]) -> None:
        self.edit(self.workspace.path, change, read_study)

    def undo(self) -> bool:
        """Put back the file that this tab changed last. False if it has changed none."""
        if not self._before:
            return False
        path, content = self._before[-1]
        with self.saving(path), using_file(path):
            if content is None:
                path.unlink()
            else:
                save(path, content)
        del self._before[-2:]
        return True

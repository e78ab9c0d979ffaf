"""The open study: its runs, its last results, its faults and its history."""

import asyncio
import shutil
import threading
from functools import partial
from io import BytesIO
from unittest.mock import Mock

import pytest
from studies import write_study, yes_no

from handrail import running
from handrail.authoring.changes.applying import apply_change, go_back, undo_change
from handrail.authoring.starting.pending_study import PendingStudy
from handrail.formats.networks import read_network
from handrail.model.errors import HandrailError
from handrail.workbench.workspace import Workspace

COLUMNS = {"rush": yes_no(n % 2 for n in range(30)), "wet": yes_no(n % 3 for n in range(30))}
STUDY = "factors: {rush: rush, wet: wet}\noutputs: {word: false, excel: false, figures: []}\n"


def seed(number):
    return lambda change: change.settings.update(seed=number)


def study_in(folder):
    return write_study(folder, COLUMNS, STUDY) / "study.yaml"


async def settled(workspace):
    while others := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(others)
    return workspace


def reopened(file):
    """As after a restart, once a page has been shown."""

    async def opening():
        (workspace := Workspace(file)).examine()
        return await settled(workspace)

    return asyncio.run(opening())


def test_a_study_opens_on_its_last_results_also_when_it_is_broken(tmp_path):
    file = study_in(tmp_path / "study")
    shares, ran = [one.share for one in running.run(file).factors], file.read_text()
    assert not reopened(file).stale
    apply_change(file, "Seed", seed(1))
    assert reopened(file).stale
    undo_change(file)
    assert not reopened(file).stale
    faults = {"diagnosis: ice": ("diagnosis", 0), "rates: 1": ("rates",), "a: [": ()}
    for fault, keys in faults.items():
        file.write_text(ran + fault)
        broken = reopened(file)
        assert [one.share for one in broken.results.factors] == shares
        assert (broken.stale, broken.failure.keys) == (True, keys)
    shutil.rmtree(file.with_name(".history"))
    go_back(file)
    assert (file.read_text(), reopened(file).failure) == (ran, None)

    file.with_name("reports.csv").rename(file.with_name("other.csv"))
    assert (reopened(file).failure.keys[0], bool(reopened(file).results)) == ("reports", True)
    file.write_text(ran.replace("reports.csv", "other.csv"))
    assert reopened(file).results is None
    file.write_text(ran + "masking: {names: [rush]}")
    assert reopened(file).results is None
    file.write_text(ran)
    assert reopened(shutil.copytree(file.parent, tmp_path / "copy")).results is None


def test_a_study_opened_during_a_run_gets_its_own_run_and_results(tmp_path, monkeypatch):
    first, second = study_in(tmp_path / "first"), study_in(tmp_path / "second")
    begun, opened = threading.Event(), threading.Event()

    def run(path, progress):
        begun.set()
        opened.wait()
        return path.parent.name

    monkeypatch.setattr(running, "run", Mock(wraps=run))

    async def switching():
        (workspace := Workspace(first)).start_run()
        await asyncio.to_thread(begun.wait)
        workspace.open(second)
        assert workspace.progress is None
        workspace.start_run()
        workspace.start_run()
        opened.set()
        return await settled(workspace)

    workspace = asyncio.run(switching())
    assert (workspace.results, workspace.progress, running.run.call_count) == ("second", None, 2)


def test_a_change_that_mends_one_fault_shows_the_next(tmp_path):
    file = study_in(tmp_path)
    file.write_text(f"{file.read_text()}seed: -1\ndiagnosis: ice")

    async def mending():
        workspace = Workspace(file)
        await workspace.changing(partial(apply_change, file, "Seed", seed(1)), run=True)
        return await settled(workspace)

    assert asyncio.run(mending()).failure.keys == ("diagnosis", 0)


def test_neither_a_tab_nor_an_editor_is_overwritten(tmp_path):
    file = study_in(tmp_path)
    first, second = ({file: file.read_bytes()} for _ in range(2))
    apply_change(file, "Seed", seed(1), seen=first)
    with pytest.raises(HandrailError, match="another tab or program"):
        apply_change(file, "Seed", seed(2), seen=second)
    file.write_text(edited := file.read_text().replace("seed: 1", "seed: 3"))
    with pytest.raises(HandrailError, match="another program"):
        undo_change(file)
    assert file.read_text() == edited


def test_a_cancelled_run_leaves_no_results(tmp_path):
    workspace = Workspace(study_in(tmp_path))

    async def start_and_cancel():
        task = asyncio.create_task(workspace.run())
        await asyncio.sleep(0)
        workspace.cancel()
        await task

    asyncio.run(start_and_cancel())
    assert (workspace.results, workspace.failure, workspace.progress) == (None, None, None)
    assert not (tmp_path / "out").exists()


def test_a_dropped_model_that_cannot_be_read_is_not_kept(tmp_path):
    (pending := PendingStudy()).dropped.add("broken.bif", BytesIO(b"variable {"))
    with pytest.raises(HandrailError, match=r"^broken\.bif, line 1"):
        pending.keep_model(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_dropped_model_is_read_once_and_again_when_it_changes(tmp_path, monkeypatch):
    model = "network a {{}} variable {0} {{ type discrete [2] {{y, n}}; }} "
    model += "probability ({0}) {{ table 0.5, 0.5; }}"
    reader = Mock(wraps=read_network)
    monkeypatch.setattr("handrail.workbench.workspace.read_network", reader)
    workspace = Workspace(tmp_path)
    (pending := PendingStudy()).dropped.add("site.bif", BytesIO(model.format("rain").encode()))
    workspace.open(pending.keep_model(tmp_path))
    assert (asyncio.run(workspace.model()).nodes, reader.call_count) == (("rain",), 1)
    (tmp_path / "site.bif").write_text(model.format("sleet"))
    assert asyncio.run(workspace.model()).nodes == ("sleet",)


def test_a_cached_value_is_built_again_for_a_new_version(tmp_path):
    workspace, build = Workspace(tmp_path), Mock(side_effect=["first", "second"])

    async def values():
        return [await workspace.cached("key", [], build, version) for version in (0, 0, 1, 1)]

    assert asyncio.run(values()) == ["first", "first", "second", "second"]


def test_a_first_run_does_not_wait_behind_the_examination_of_its_page(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "run", Mock(return_value="results"))
    monkeypatch.setattr("handrail.workbench.workspace.study_fault", examined := Mock())

    async def opening():
        (workspace := Workspace(study_in(tmp_path))).examine()
        workspace.start_run()
        return await settled(workspace)

    assert (asyncio.run(opening()).results, examined.call_count) == ("results", 0)

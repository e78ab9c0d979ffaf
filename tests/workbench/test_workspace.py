"""Edits keep comments, never overwrite another's, and can be undone."""

import asyncio
from unittest.mock import Mock

import pytest

from handrail.analyses.study_file import read_study
from handrail.formats.networks import read_network
from handrail.model.errors import HandrailError
from handrail.workbench.workspace import Tab, Workspace


def seed(number):
    return lambda study: study.update(seed=number)


def test_an_edit_keeps_every_other_line(small_study):
    file = small_study / "study.yaml"
    with file.open("a", encoding="utf-8") as study:
        study.write("profile: [no, 01, 1.10, '是']  # 我的注释\n")
    before = file.read_text("utf-8")
    tab = Tab(Workspace(small_study), {})
    tab.edit(file, seed(7), read_study)
    assert file.read_text("utf-8") == before + "seed: 7\n"
    assert tab.undo()
    assert file.read_text("utf-8") == before
    assert not tab.undo()


def test_a_faulty_edit_changes_nothing(small_study):
    file = small_study / "study.yaml"
    before = file.read_bytes(), set(small_study.iterdir())
    with pytest.raises(HandrailError, match="Nothing was saved"):
        Tab(Workspace(small_study), {}).edit(file, seed(-1), read_study)
    assert (file.read_bytes(), set(small_study.iterdir())) == before


def test_neither_a_tab_nor_an_editor_is_overwritten(small_study):
    file, workspace = small_study / "study.yaml", Workspace(small_study)
    first, second = Tab(workspace, {}), Tab(workspace, {})
    first.edit(file, seed(1), read_study)
    with pytest.raises(HandrailError, match="another tab or program"):
        second.edit(file, seed(2), read_study)
    file.write_text(file.read_text("utf-8").replace("seed: 1", "seed: 3"), "utf-8")
    with pytest.raises(HandrailError, match="another tab or program"):
        first.undo()
    assert read_study(file).content.seed == 3


def test_a_cancelled_run_leaves_no_results(small_study):
    workspace = Workspace(small_study)

    async def start_and_cancel():
        running = asyncio.create_task(workspace.run())
        await asyncio.sleep(0)
        workspace.cancel()
        await running

    asyncio.run(start_and_cancel())
    assert (workspace.results, workspace.failure, workspace.progress) == (None, None, None)
    assert not (small_study / "out").exists()


def test_a_dropped_model_that_cannot_be_read_is_not_kept(tmp_path):
    with pytest.raises(HandrailError, match="line 1"):
        Workspace(tmp_path).open_dropped("broken.bif", b"variable {")
    assert not list(tmp_path.iterdir())


def test_a_dropped_model_is_read_once_and_again_when_it_changes(tmp_path, monkeypatch):
    model = "network a {{}} variable {0} {{ type discrete [2] {{y, n}}; }} "
    model += "probability ({0}) {{ table 0.5, 0.5; }}"
    reader = Mock(wraps=read_network)
    monkeypatch.setattr("handrail.workbench.workspace.read_network", reader)
    workspace = Workspace(tmp_path)
    workspace.open_dropped("site.bif", model.format("rain").encode())
    assert (asyncio.run(workspace.model()).nodes, reader.call_count) == (("rain",), 1)
    (tmp_path / "site.bif").write_text(model.format("sleet"))
    assert asyncio.run(workspace.model()).nodes == ("sleet",)


def test_a_cached_value_is_built_again_for_a_new_version(tmp_path):
    workspace, build = Workspace(tmp_path), Mock(side_effect=["first", "second"])

    async def values():
        return [await workspace.cached("key", [], build, version) for version in (0, 0, 1, 1)]

    assert asyncio.run(values()) == ["first", "first", "second", "second"]

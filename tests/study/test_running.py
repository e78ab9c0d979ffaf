import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from filelock import FileLock
from studies import CARELESS, HARNESS, write_study

import handrail as hr
from handrail import running
from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture
def finished(tmp_path):
    """A study that has run, and whose reports have changed since."""
    hr.run(write_study(tmp_path, {"narrative": [HARNESS, CARELESS, CARELESS]}))
    return write_study(tmp_path, {"narrative": [HARNESS, CARELESS]})


@pytest.mark.parametrize("fault", [KeyboardInterrupt, OSError(28, "No space left on device")])
def test_a_run_that_stops_while_writing_leaves_the_last_results(finished, monkeypatch, fault):
    before = contents(finished / "out")

    def write_half(results, folder, figure_cache):
        (folder / "results.json").write_text("{")
        raise fault

    monkeypatch.setattr(running, "write_outputs", write_half)
    with pytest.raises((KeyboardInterrupt, hr.HandrailError)):
        hr.run(finished)
    assert contents(finished / "out") == before


def test_a_killed_run_leaves_the_last_results_and_blocks_no_later_run(finished):
    before = contents(finished / "out")
    kill = "lambda stage, *_: stage.startswith('Writing') and os._exit(9)"
    program = f"import os, sys, handrail; handrail.run(sys.argv[1], {kill})"
    assert subprocess.run([sys.executable, "-c", program, finished]).returncode == 9
    assert contents(finished / "out") == before
    assert hr.run(finished).reports.used == 2


def test_a_new_run_replaces_its_own_files_and_keeps_the_users(finished):
    (finished / "out/mine").mkdir()
    (finished / "out/mine/report.html").write_text("edited")
    hr.run(finished)
    assert json.loads((finished / "out/results.json").read_bytes())["reports"]["used"] == 2
    assert (finished / "out/mine/report.html").read_text() == "edited"


def test_a_second_run_of_one_study_is_refused(finished):
    with (
        FileLock(finished / ".handrail/out.lock"),
        pytest.raises(hr.HandrailError, match="Another"),
    ):
        hr.run(finished)


def test_what_an_earlier_run_wrote_does_not_outlive_it(finished):
    assert (finished / "out/report.docx").exists()
    with (finished / "study.yaml").open("a") as file:
        file.write("\noutputs: {word: false}")
    hr.run(finished)
    assert not (finished / "out/report.docx").exists()


def test_a_study_does_not_wait_for_one_in_another_thread(tmp_path):
    both_learning = Barrier(2, timeout=120)

    def run(name):
        met = []

        def progress(stage, *_):
            if stage == "Learning the network" and not met:
                met.append(both_learning.wait())

        folder = write_study(tmp_path / name, {"a": ["yes", "no"] * 5}, "factors: {a: a}")
        analyse(read_study(folder), progress)
        return met[0]

    with ThreadPoolExecutor(2) as threads:
        assert set(threads.map(run, "ab")) == {0, 1}

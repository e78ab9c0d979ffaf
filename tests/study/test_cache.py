"""A changed input never gives a stale result, and an unrelated change repeats no work."""

import pickle
from pathlib import Path

import pytest
from studies import CARELESS, HARNESS, NOTHING, write_study

from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.formats.decision_log import add_decisions
from handrail.model.decisions import Decision
from handrail.study.decisions.report_finder import report_key
from handrail.study.storage import disk_cache

BOOK = "dimensions: {a: A}\nfactors: {slip: {dimension: a, hazards: [slip]}}"
TEXTS = [CARELESS, HARNESS, NOTHING, "He slipped twice."]
CODING, LEARNING = "Coding the texts", "Learning the network"


def run(folder):
    stages = set()
    results = analyse(read_study(folder), lambda stage, *_: stages.add(stage))
    return results, stages & {CODING, LEARNING}


def append(file, text):
    with file.open("a", encoding="utf-8") as stream:
        stream.write(text)


@pytest.fixture
def folder(tmp_path):
    write_study(tmp_path, {"id": range(4), "narrative": TEXTS}, "codebook: book.yaml\n", "id: id")
    (tmp_path / "book.yaml").write_text(BOOK)
    assert run(tmp_path)[1] == {CODING, LEARNING}
    return tmp_path


def decide(folder):
    key = report_key("2", NOTHING)
    decision = Decision(report=key, factor="slip", present=True, by="coder A", at="2025-01-01")
    add_decisions(folder / "decisions.jsonl", [decision], folder / "lock")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda folder: None, set()),
        (lambda folder: append(folder / "study.yaml", "note: new\nscenarios: {size: 1}"), set()),
        (lambda folder: append(folder / "study.yaml", "tables: {prior: 5}"), {LEARNING}),
        (lambda folder: append(folder / "study.yaml", "seed: 1"), {LEARNING}),
        (lambda folder: append(folder / "reports.csv", f"9,{CARELESS}\n"), {CODING, LEARNING}),
        (
            lambda folder: (folder / "book.yaml").write_text(BOOK.replace("[slip", "[fell")),
            {CODING, LEARNING},
        ),
        (decide, {CODING, LEARNING}),
    ],
)
def test_a_change_reruns_just_what_it_touches_and_gives_what_a_fresh_run_gives(
    folder, change, expected
):
    change(folder)
    results, stages = run(folder)
    assert stages == expected
    for file in folder.glob(".handrail/*.stage"):
        file.unlink()
    assert results.to_json() == run(folder)[0].to_json()


def test_another_version_uses_nothing_stored(folder, monkeypatch):
    monkeypatch.setattr(disk_cache, "__version__", "99")
    assert run(folder)[1] == {CODING, LEARNING}


def test_a_new_document_in_the_folder_is_read(tmp_path):
    (tmp_path / "reports").mkdir()
    (tmp_path / "study.yaml").write_text("reports: reports\nresamples: 20")
    for count in (1, 2):
        (tmp_path / f"reports/{count}.txt").write_text(TEXTS[count])
        assert run(tmp_path)[0].reports.used == count


def test_a_stage_that_this_user_did_not_store_is_not_loaded(folder):
    file = folder / ".handrail/coding.stage"
    file.write_bytes(file.read_bytes()[:32] + pickle.dumps("from someone else"))
    assert run(folder)[1] == {CODING}


def test_stages_are_reused_from_another_working_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)
    append(folder / "reports.csv", f"9,{CARELESS}\n")
    inside, _ = run(Path())
    monkeypatch.chdir(folder.parent)
    outside, stages = run(Path(folder.name))
    assert (outside.to_json(), stages) == (inside.to_json(), set())

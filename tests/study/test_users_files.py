"""R6: no run or command destroys its input, or a file that the user has edited."""

import os
import shutil

import pytest
from faults.trials import contents
from studies import CARELESS, HARNESS, write_study

import handrail as hr
from handrail.cli import main

SETTINGS = "codebook: falls\noutputs: {word: false, excel: false, figures: []}\n"
REPORTS = {"narrative": [HARNESS, CARELESS, CARELESS]}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = write_study(tmp_path_factory.mktemp("study"), REPORTS, SETTINGS)
    hr.run(folder)
    return write_study(folder, {"narrative": [HARNESS, CARELESS]}, SETTINGS)


@pytest.fixture
def study(original, tmp_path):
    """It has run, and its reports have changed since."""
    return shutil.copytree(original, tmp_path / "study")


def kept(study):
    return {file.name: file.read_text("utf-8") for file in (study / "out").rglob("*-kept*")}


def as_format_1(out):
    """The record as a list of names, and the times of a run that took two seconds."""
    names = sorted(set(contents(out)) - {".written"}, key=lambda name: name != "results.json")
    (out / ".written").write_text("".join(f"{name}\n" for name in names))
    for at, name in enumerate([*names, ".written"]):
        os.utime(out / name, (1e9, 1e9 + 2 * at / len(names)))


@pytest.mark.parametrize("record", ["digests", "names", "none"])
def test_a_study_that_reads_a_result_is_refused(study, record):
    (study / "out/factors.csv").write_text("report,narrative\n1,He slipped.\n2,He fell.\n")
    (study / "study.yaml").write_text(f"reports: out/factors.csv\n{SETTINGS}")
    if record == "names":
        as_format_1(study / "out")
    elif record == "none":
        (study / "out/.written").unlink()
    before = contents(study)
    with pytest.raises(hr.HandrailError, match=r"factors\.csv: The study reads this"):
        hr.run(study)
    assert contents(study) == before


@pytest.mark.parametrize(
    "settings",
    [
        "reports: out",
        "reports: out/../out/quotes.csv",
        "reports: out/Factors.csv",
        "reports: link.csv",
        "reports: linked/factors.csv",
        "reports: documents",
        "reports: reports.csv\ncodebook: out/quotes.csv",
        "reports: reports.csv\ncoding: {decisions: out/results.json}",
        "reports: reports.csv\nmasking: {names_file: out/quotes.csv}",
        "reports: reports.csv\nfault_tree: {file: out/results.json}",
        "reports: reports.csv\nexperts: {groups: {all: out}}",
    ],
)
def test_any_input_among_the_results_is_refused(study, settings):
    (study / "out/Factors.csv").write_text("narrative\nHe slipped.\n")
    (study / "link.csv").symlink_to(study / "out/factors.csv")
    (study / "linked").symlink_to(study / "out")
    (study / "documents").mkdir()
    (study / "documents/one.txt").symlink_to(study / "out/quotes.csv")
    (study / "study.yaml").write_text(settings)
    with pytest.raises(hr.HandrailError, match="The study reads this"):
        hr.run(study)


def test_an_input_of_the_users_own_may_lie_in_out(study):
    (study / "reports.csv").rename(study / "out/mine.csv")
    (study / "study.yaml").write_text(f"reports: out/mine.csv\n{SETTINGS}")
    assert [hr.run(study).reports.used for _ in range(2)] == [2, 2]
    assert not kept(study)


def test_an_edited_result_is_kept_run_after_run(study, caplog):
    for edit in ("first", "second"):
        (study / "out/factors.csv").write_text(edit)
        hr.run(study)
    assert "kept as out/factors-kept-2.csv" in caplog.text
    hr.run(study)
    assert kept(study) == {"factors-kept.csv": "first", "factors-kept-2.csv": "second"}
    assert len((study / "out/factors.csv").read_text("utf-8").splitlines()) == 3


def test_an_edited_figure_outlives_the_others(study):
    (study / "study.yaml").write_text("reports: reports.csv\noutputs: {figures: [svg]}")
    hr.run(study)
    figure, *others = (study / "out/figures").iterdir()
    figure.write_text("mine")
    (study / "study.yaml").write_text(f"reports: reports.csv\n{SETTINGS}")
    hr.run(study)
    assert others
    assert contents(study / "out/figures") == {f"{figure.stem}-kept.svg": b"mine"}


@pytest.mark.parametrize("name", ["factors.csv", "results.json"])
@pytest.mark.parametrize("time", [1e9 + 3, 1e9 - 5000])
def test_after_a_run_of_format_1_the_times_tell_what_was_edited(study, name, time):
    as_format_1(study / "out")
    (study / "out" / name).write_text("mine")
    os.utime(study / "out" / name, (time, time))
    hr.run(study)
    assert kept(study) == {name.replace(".", "-kept."): "mine"}


@pytest.mark.parametrize("lost", ["times", "record"])
def test_with_no_evidence_whatever_differs_is_kept(study, lost):
    as_format_1(study / "out")
    (study / "out/factors.csv").write_text("mine")
    for file in (study / "out").iterdir():
        os.utime(file, (1e9, 1e9))
    if lost == "record":
        (study / "out/.written").unlink()
    hr.run(study)
    assert kept(study)["factors-kept.csv"] == "mine"


@pytest.mark.parametrize(
    "command",
    [
        "learn cases.csv --out net.bif",
        "tree tree.yaml --out tree.svg",
        "convert made.bif net.xdsl",
        "score . reports.csv --out scores.csv",
    ],
)
def test_a_command_replaces_its_own_file_and_keeps_an_edited_one(study, monkeypatch, command):
    monkeypatch.chdir(study)

    def write(share):
        (study / "cases.csv").write_text("a,b\n" + "x,x\n" * share + "y,y\n" * 9)
        (study / "tree.yaml").write_text(
            f"top: T\ngates: {{T: {{or: [a, b]}}}}\nevents: {{a: 0.{share}, b: 0.1}}"
        )
        main(["learn", "cases.csv", "--out", "made.bif"])
        main(command.split())

    target = study / command.split()[-1]
    write(1)
    write(2)
    assert not list(study.glob("*-kept*"))
    target.write_bytes(edited := target.read_bytes() + b"\nmy remark")
    write(3)
    assert [file.read_bytes() for file in study.glob("*-kept*")] == [edited]
    assert b"my remark" not in target.read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "learn reports.csv --out link.bif",
        "score . reports.csv --out reports.csv",
        "score . --blank-checklist filled.xlsx",
        "code --check filled.xlsx",
        "code --propose study.yaml",
        "code --out reports.csv",
        "code --out codes.csv --quotes codes.csv",
        "form --out filled.xlsx",
        "new . --from reports.csv",
        "demo --to .",
    ],
)
def test_a_command_writes_over_no_input_and_no_filled_sheet(study, monkeypatch, command):
    monkeypatch.chdir(study)
    (study / "link.bif").symlink_to("reports.csv")
    (study / "filled.xlsx").write_text("answers")
    before = contents(study)
    with pytest.raises(SystemExit, match="2"):
        main(command.split())
    assert contents(study) == before

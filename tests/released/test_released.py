"""Studies and decisions that commit c85e3ae wrote run whole. See make.py for how they were made."""

import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from released.inputs import HEADER, STUDIES, stories, write_pdf_form, write_word_form
from studies import analysed, findings

from handrail.analyses.study_file import read_study
from handrail.cli import main
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study

HERE = Path(__file__).parent


def opened(name, tmp_path):
    folder = shutil.copytree(HERE / name, tmp_path / name)
    STUDIES[name](folder)
    return folder


def assert_whole(folder, sample=22):
    results = analysed(folder)
    expected = pd.read_csv(folder / "codes.csv", dtype=str, index_col="report")
    # Where there was a row for each piece of a report, a yes to any is a yes.
    expected = expected.groupby("report").max()
    assert results.table.loc[expected.index, expected.columns].astype(str).equals(expected)
    assert (results.coding.decisions, results.coding.unmatched_decisions) == (expected.size, 0)
    if sample:
        assert {row.corrected and row.corrected.checked for row in results.factors} == {sample}


@pytest.mark.parametrize("name", STUDIES)
def test_every_decision_applies_and_the_sample_stays_random(tmp_path, name):
    folder = opened(name, tmp_path)
    before = (folder / "decisions.jsonl").read_bytes()
    assert_whole(folder, sample=0 if name == "rows" else 22)
    assert (folder / "decisions.jsonl").read_bytes() == before


@pytest.mark.parametrize("name", ["english", "chinese", "word"])
def test_the_study_runs_to_its_report(tmp_path, name):
    folder = opened(name, tmp_path)
    with (folder / "study.yaml").open("a") as file:
        file.write("\nresamples: 20\noutputs: {word: false, figures: []}\n")
    main(["run", str(folder)])
    report = (folder / "out/report.html").read_text("utf-8")
    assert pd.read_csv(folder / "codes.csv").columns[1] in report
    assert "Not applied" not in report


@pytest.mark.parametrize("columns", ["Description, Root cause", "Root cause, Description"])
def test_r5_decisions_survive_a_further_column(tmp_path, columns):
    file = opened("english", tmp_path) / "study.yaml"
    file.write_text(file.read_text("utf-8").replace("[Description]", f"[{columns}]"), "utf-8")
    assert_whole(file.parent)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("plain", lambda path, story: path.write_text(HEADER + story)),
        ("word", write_word_form),
        ("pdf", write_pdf_form),
    ],
)
def test_r5_no_decision_moves_to_other_documents_of_the_same_names(tmp_path, name, write):
    folder = opened(name, tmp_path)
    for file, story in zip((folder / "reports").iterdir(), stories(30, seed=1), strict=True):
        write(file, story)
    results = analysed(folder)
    assert results.coding.decisions == 0
    assert "66 coding decisions" in findings(results)["unmatched-decisions"].message


@pytest.mark.parametrize("hidden_too", [True, False])
def test_r7_a_sheet_is_imported_only_if_it_was_sorted_whole(tmp_path, capsys, hidden_too):
    folder = opened("english", tmp_path)
    book = openpyxl.load_workbook(sheet := folder / "filled.xlsx")
    for _, *cells in list(book["Codes"].columns)[: None if hidden_too else -1]:
        for cell, value in zip(cells, [cell.value for cell in cells][::-1], strict=True):
            cell.value = value
    book.save(sheet)
    if hidden_too:
        main(["code", str(folder), "--import", str(sheet)])
    else:
        with pytest.raises(SystemExit):
            main(["code", str(folder), "--import", str(sheet)])
        assert "sorted without some of its columns" in capsys.readouterr().err
    decided = code_study(read_study(folder), no_progress).decided
    assert decided.final["report"].nunique() == 22 + 6 * hidden_too

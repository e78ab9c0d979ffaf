"""Decisions and sheets from when E1 stood for slips too. make_slips.py says how they were made."""

import json
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from book_editing import edit
from released.inputs import had_e1, slips
from studies import E1, findings

import handrail as hr
from handrail.analyses.factors.stage import corrected_shares
from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.checking.sheets import export_sheet, import_sheet
from handrail.authoring.codebook import factor_edits as edits
from handrail.authoring.codebook.deleting import delete_factor
from handrail.authoring.codebook.merging import merge
from handrail.formats.check_sheet import CHECKER, REPORT, WHY
from handrail.formats.codebooks import codebook_path, read_codebook
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study
from handrail.text.agreement import agreement

E4 = "E4 Slip or loss of balance"


@pytest.fixture(params=["en", "zh"])
def folder(request, tmp_path):
    folder = shutil.copytree(Path(__file__).parent / f"slips_{request.param}", tmp_path / "study")
    slips(folder, request.param)
    return folder


def coded_now(folder):
    return code_study(read_study(folder), no_progress)


def named(coded, *codes):
    return [next(name for name in coded.factors if name.startswith(code)) for code in codes]


def old_votes(folder):
    lines = map(json.loads, (folder / "decisions.jsonl").read_text("utf-8").splitlines())
    rows = [
        (int(one["report"]["id"]), "E1", one["by"], one["present"])
        for one in lines
        if one["factor"].startswith("E1") and one["format"] == 1
    ]
    return pd.DataFrame(rows, columns=["report", "factor", "coder", "present"])


def old_yeses(folder):
    return set(old_votes(folder).query("present")["report"])


def verdicts(coded, name):
    return coded.decided.of_factor(name).set_index("report")["present"].to_dict()


def own_book(folder, *change):
    file, study = folder / "book.yaml", folder / "study.yaml"
    shutil.copy(codebook_path("falls"), file)
    study.write_text(study.read_text().replace("codebook: falls", "codebook: book.yaml"))
    edit(folder, *change)


def test_an_old_yes_is_a_slip_and_an_old_no_is_neither(folder):
    coded = coded_now(folder)
    careless, slip = named(coded, "E1", "E4")
    # Of two coders, the later one wins.
    old = old_votes(folder).groupby("report")["present"].last().to_dict()
    assert verdicts(coded, slip) == old
    assert verdicts(coded, careless) == {report: False for report in old if not old[report]}
    assert set(coded.decided.to_recheck["report"]) == old_yeses(folder)
    assert not coded.decided.unmatched
    # The trained coder has not learned that slips are careless.
    assert set(np.flatnonzero(coded.factors[careless].found) % 6) == {1}


def test_the_report_counts_them_and_claims_no_corrected_share(folder):
    before = (folder / "decisions.jsonl").read_bytes()
    with (folder / "study.yaml").open("a") as file:
        file.write("outputs: {word: false, excel: false, figures: []}\n")
    results = hr.run(folder)
    assert "recheck-split" in (folder / "out/report.html").read_text("utf-8")
    assert f" {len(old_yeses(folder))} " in findings(results)["recheck-split"].message
    assert [row.factor[:2] for row in results.factors if row.corrected] == ["E2"]
    compared = [row for row in results.coding.agreement.factors if row.reports]
    assert sorted(row.factor[:2] for row in compared) == ["E1", "E2"]
    (old,) = [row for row in compared if row.factor.startswith("E1")]
    assert old.kappa == agreement(old_votes(folder)).overall.kappa < 1
    assert (folder / "decisions.jsonl").read_bytes() == before


def test_they_come_first_on_a_sheet_until_they_are_rechecked(folder):
    before, queue = (folder / "decisions.jsonl").read_bytes(), old_yeses(folder)
    coded, sheet = coded_now(folder), folder / "again.xlsx"
    careless, slip = named(coded, "E1", "E4")
    export_sheet(coded, sheet, "random", len(queue) + 2, blind=False)
    book = openpyxl.load_workbook(sheet)
    header, *rows = book["Codes"].rows
    for place, row in enumerate(rows):
        cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
        report = int(cells[REPORT].value)
        assert (report in queue) == (place < len(queue)) == (slip in (cells[WHY].value or ""))
        cells[CHECKER].value = "coder A"
        cells[careless].value = "yes" if report % 6 == 1 else "no"
        cells[slip].value = "yes" if report % 6 in (0, 2) else "no"
    book.save(sheet)
    import_sheet(read_study(folder), coded, sheet, None)

    coded = coded_now(folder)
    assert coded.decided.to_recheck.empty
    assert verdicts(coded, careless) == {one: one % 6 == 1 for one in verdicts(coded, slip)}
    assert all(said == (one % 6 in (0, 2)) for one, said in verdicts(coded, slip).items())
    shares = corrected_shares(coded, coded.machine.index)
    assert shares[careless].checked == shares[slip].checked == 30
    assert set(coded.decided.upheld(slip)["quote"]) & {"boot gave", "鞋底一溜"}
    after = (folder / "decisions.jsonl").read_bytes()
    assert after.startswith(before)
    assert {json.loads(line)["format"] for line in after[len(before) :].splitlines()} == {2}


def test_an_old_sheet_means_the_old_factor_and_undoes_no_recheck(folder):
    study, sheet = read_study(folder), folder / "filled.xlsx"
    earlier, table = old_yeses(folder), pd.read_excel(sheet, engine="openpyxl")
    assert import_sheet(study, coded_now(folder), sheet, None)
    added = set(table[REPORT][table["Text"].map(had_e1)])
    assert set(coded_now(folder).decided.to_recheck["report"]) == earlier | added

    coding = ManualCoding(study)
    careless, slip = named(coding.coded, "E1", "E4")
    said = {careless: CoderDecision(True), slip: CoderDecision(False)}
    coding.record(coding.report(row := min(added), "coder A"), said)
    assert import_sheet(study, coded := coded_now(folder), sheet, None) == []
    assert (verdicts(coded, careless)[row], verdicts(coded, slip)[row]) == (True, False)


def test_the_code_page_asks_again_and_an_undo_restores_the_doubt(folder):
    coding, queue = ManualCoding(read_study(folder)), old_yeses(folder)
    (slip,) = named(coding.coded, "E4")
    assert set(coding.random_queue()[: len(queue)]) == queue
    row = next(row for row in queue if row % 6 == 2)
    report = coding.report(row, "coder A")
    assert slip in report.why_again
    assert report.codes[slip].own.present is None
    votes = report.confirming()
    assert not coding.record(report, votes).why_again
    assert coding.is_checked(row)
    coding.take_back(report, votes)
    assert coding.report(row, "coder A").why_again == report.why_again
    assert row in coding.random_queue()[: len(queue)]


@pytest.mark.parametrize(
    ("change", "heir"),
    [
        ((edits.rename, E1, "Inattention"), "E4"),
        ((edits.rename, E4, "Lost footing"), "Lost"),
        ((merge, E1, read_codebook("falls").factors[-3].name, "M"), "E4"),
        ((delete_factor, E1), "E4"),
    ],
    ids=["renamed", "heir renamed", "merged", "deleted"],
)
def test_the_old_meaning_follows_an_edited_codebook(folder, change, heir):
    own_book(folder, *change)
    coded, old = coded_now(folder), old_votes(folder).groupby("report")["present"].last()
    (slip,) = named(coded, heir)
    assert verdicts(coded, slip) == old.to_dict()
    assert set(coded.decided.final.query("present")["factor"]) <= {slip}
    assert not coded.decided.unmatched


def test_a_decision_under_a_new_name_leaves_the_old_yes_to_the_slip(folder):
    own_book(folder, edits.rename, E1, "Inattention")
    coding, row = ManualCoding(read_study(folder)), max(old_yeses(folder) & set(range(2, 72, 6)))
    coding.record(coding.report(row, "coder A"), {"Inattention": CoderDecision(False)})
    coded = coded_now(folder)
    votes = coded.decided.upheld(*named(coded, "E4"))
    assert "coder A" in votes["coder"][votes["report"] == row].tolist()


def test_parts_that_are_merged_again_need_no_recheck(folder):
    own_book(folder, edits.set_kind, E4, "cause")
    edit(folder, merge, E1, E4, "Either")
    coded = coded_now(folder)
    assert verdicts(coded, "Either") == dict(old_votes(folder).groupby("report")["present"].last())
    assert coded.decided.to_recheck.empty


def test_a_book_without_the_key_keeps_its_meaning(folder):
    own_book(folder, lambda one: one.yaml(folder / "book.yaml")["factors"][E4].pop("split_from"))
    coded = coded_now(folder)
    careless, slip = named(coded, "E1", "E4")
    assert verdicts(coded, careless) == dict(old_votes(folder).groupby("report")["present"].last())
    assert not verdicts(coded, slip)
    assert coded.decided.to_recheck.empty

"""The logic under the Code and Codebook pages, checked against a fresh coding of the study."""

import random
from dataclasses import replace

import book_editing
import pytest
from openpyxl import load_workbook
from studies import write_study

from handrail.analyses.factors.stage import corrected_shares
from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.checking.sheets import export_sheet, import_sheet, pick_reports
from handrail.authoring.codebook import cue_trials
from handrail.authoring.codebook import factor_edits as edits
from handrail.authoring.codebook.merging import merge
from handrail.formats.check_sheet import CHECKER
from handrail.formats.codebooks import read_codebook
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding import trial_reports
from handrail.study.coding.stage import code_study

BOOK = """\
dimensions: {site: Site, people: People}
factors:
  Ice:  # seen in winter
    dimension: site
    hazards: ice
  Mud: {dimension: site, hazards: [mud]}
  Haste: {dimension: people, hazards: [hurry]}
zh:
  factors:
    Ice: {name: 结冰}
"""
TEXTS = ["He slid on ice.", "He slid on mud.", "He was in a hurry.", "He slid on oil."]


@pytest.fixture(params=["en", "zh"])
def study(tmp_path, request):
    rows = "".join(f"r{n},{TEXTS[n % 4]} It was day {n}.\n" for n in range(40))
    (tmp_path / "reports.csv").write_text(f"id,text\n{rows}")
    (tmp_path / "book.yaml").write_text(BOOK, "utf-8")
    (tmp_path / "study.yaml").write_text(
        "reports: {file: reports.csv, id: id, text: text}\ncodebook: book.yaml\n"
        f"coding: {{train: false}}\nlanguage: {request.param}\n"
    )
    return read_study(tmp_path)


def recoded(study):
    return code_study(study, lambda *step: None)


def edit(study, change, *arguments):
    book_editing.edit(study.source.path.parent, change, *arguments)
    return study.source.path.with_name("book.yaml")


def test_manual_coding_agrees_with_a_fresh_coding_after_any_votes(study):
    coding, chance = ManualCoding(study), random.Random(1)
    for _ in range(25):
        sheet = coding.report(chance.randrange(3), chance.choice("abc"))
        votes = {
            chance.choice(list(coding.factors)): CoderDecision(chance.choice([True, False, None]))
        }
        coding.record(sheet, votes)
    for name, factor in recoded(study).factors.items():
        assert coding.with_any([name]) == factor.found.to_numpy().nonzero()[0].tolist()


def test_random_checks_give_the_corrected_shares_of_the_check_sheet(study, tmp_path):
    coding = ManualCoding(study)
    rows = coding.random_queue()[:22]
    assert rows == pick_reports(coding.coded, "random", 22)
    for row in rows:
        sheet = coding.report(row, "a")
        coding.record(sheet, sheet.confirming())
    by_hand = recoded(study)
    assert coding.random_queue() == pick_reports(by_hand, "random", 40)

    (tmp_path / "decisions.jsonl").unlink()
    export_sheet(coding.coded, tmp_path / "check.xlsx", "random", 22, blind=False)
    book = load_workbook(tmp_path / "check.xlsx")
    column = next(cell.column for cell in book.active[1] if cell.value == CHECKER)
    for line in range(2, 24):
        book.active.cell(line, column, "a")
    book.save(tmp_path / "check.xlsx")
    import_sheet(study, coding.coded, tmp_path / "check.xlsx", None)
    shares = corrected_shares(by_hand, by_hand.machine.index)
    assert len(shares) == 3
    assert shares == corrected_shares(recoded(study), by_hand.machine.index)


def test_a_vote_on_an_outdated_report_is_refused(study):
    first, second = ManualCoding(study), ManualCoding(study)
    outdated, sheet = second.report(0, "a"), first.report(0, "a")
    first.record(sheet, {"Mud": CoderDecision(True)})
    with pytest.raises(HandrailError, match="coded elsewhere"):
        second.record(outdated, {"Mud": CoderDecision(False)})
    second.record(second.report(0, "a"), {"Mud": CoderDecision(False)})
    # Another coder's work on the same report is no obstacle.
    first.record(replace(outdated, by="b"), {"Mud": CoderDecision(True)})
    with pytest.raises(HandrailError, match="whose"):
        first.record(replace(sheet, by=" "), {"Mud": CoderDecision(True)})


def test_decisions_follow_two_renamings_and_a_merge(study):
    coding = ManualCoding(study)
    ice = next(iter(coding.factors))
    for row in (2, 3):
        coding.record(
            coding.report(row, "a"), {ice: CoderDecision(True), "Mud": CoderDecision(False)}
        )
    file = edit(study, edits.rename, "Ice", "Frost")
    coding = ManualCoding(study)
    coding.record(coding.report(2, "a"), {"Frost": CoderDecision(False)})
    edit(study, edits.rename, read_codebook(file).factors[0].name, "Rime")
    assert recoded(study).factors["Rime"].found.tolist()[:4] == [True, False, False, True]
    edit(study, merge, read_codebook(file).factors[0].name, "Mud", "Slippery")
    coded = recoded(study)
    assert coded.factors["Slippery"].found.tolist()[:4] == [True, True, False, True]
    assert not coded.decided.unmatched
    assert "# seen in winter" in file.read_text("utf-8")
    with pytest.raises(HandrailError, match="is, or was"):
        edit(study, edits.rename, "Haste", "mud")


def test_a_tried_cue_counts_its_matches_and_what_it_changes(study):
    coded, reports = recoded(study), trial_reports.trial_reports(study)
    trial = cue_trials.try_cue(coded.book, "Mud", ("hazards", "oil/mud"), reports)
    assert (len(trial.rows), trial.changed, trial.examples[0].words) == (20, 10, "oil")
    trial = cue_trials.try_cue(coded.book, "Mud", ("ignore", "on mud"), reports)
    assert (len(trial.rows), trial.changed) == (10, 10)


def test_a_merge_turns_no_unchecked_code_into_a_no(study):
    coding = ManualCoding(study)
    coding.record(coding.report(1, "a"), {"Haste": CoderDecision(False)})
    edit(study, merge, "Mud", "Haste", "Both")
    assert recoded(study).factors["Both"].found.iloc[1]
    with pytest.raises(HandrailError, match="codebook has changed"):
        coding.record(coding.report(1, "a"), {"Mud": CoderDecision(False)})


def test_a_no_on_a_sheet_outlasts_a_yes_under_a_former_name(study, tmp_path):
    coding = ManualCoding(study)
    row = next(row for row in coding.random_queue() if row % 4 == 1)
    coding.record(coding.report(row, "a"), {"Mud": CoderDecision(True)})
    edit(study, edits.rename, "Mud", "Mire")
    export_sheet(recoded(study), tmp_path / "check.xlsx", "random", 40, blind=True)
    book = load_workbook(tmp_path / "check.xlsx")
    column = next(cell.column for cell in book.active[1] if cell.value == CHECKER)
    for line in range(2, 42):
        book.active.cell(line, column, "a")
    book.save(tmp_path / "check.xlsx")
    import_sheet(study, recoded(study), tmp_path / "check.xlsx", None)
    edit(study, edits.rename, "Mire", "Sludge")
    assert not recoded(study).factors["Sludge"].found.any()


def test_a_run_leaves_the_sample_so_that_the_table_is_not_read_again(tmp_path, monkeypatch):
    monkeypatch.setattr(trial_reports, "MOST_TRIED", 5)
    columns = {"id": range(30), "narrative": [f"Worker {n} slipped on ice." for n in range(30)]}
    study = read_study(
        write_study(tmp_path, columns, "codebook: falls\n", "id: id, text: narrative")
    )
    from_table = trial_reports.trial_reports(study)
    (tmp_path / ".handrail/trials.stage").unlink()
    analyse(study, no_progress)
    monkeypatch.setattr(trial_reports, "read_corpus", None)
    assert trial_reports.trial_reports(study).texts.equals(from_table.texts)


def test_cues_are_tried_on_a_sample_that_follows_the_reports(tmp_path, monkeypatch):
    monkeypatch.setattr(trial_reports, "MOST_TRIED", 5)
    for count in (4, 30):
        columns = {"id": range(count), "narrative": [f"Report {n}." for n in range(count)]}
        tried = trial_reports.trial_reports(
            read_study(write_study(tmp_path, columns, reports="id: id, text: narrative"))
        )
        assert (len(tried.ids), tried.out_of) == (min(count, 5), count)
        assert tried.texts.tolist() == [f"Report {id}." for id in tried.ids]

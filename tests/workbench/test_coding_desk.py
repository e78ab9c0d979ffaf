"""The logic under the Code and Codebook pages, checked against a fresh coding of the study."""

import random
from dataclasses import replace

import pytest
from openpyxl import load_workbook
from studies import write_study

from handrail.analyses.factors.stage import corrected_shares
from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.authoring.checking import codebook_edits as edits
from handrail.authoring.checking import cue_trials
from handrail.authoring.checking.desk import Desk, Vote
from handrail.authoring.checking.sheets import export_sheet, import_sheet, pick_reports
from handrail.formats.check_sheet import CHECKER
from handrail.formats.codebooks import read_codebook
from handrail.formats.yaml_edits import edit_yaml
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
    file = study.source.path.with_name("book.yaml")
    book = read_codebook(file)
    edit_yaml(file, lambda content: change(content, study, book, *arguments), read_codebook)
    return file


def test_the_desk_agrees_with_a_fresh_coding_after_any_votes(study):
    desk, chance = Desk(study), random.Random(1)
    for _ in range(25):
        sheet = desk.sheet(chance.randrange(3), chance.choice("abc"))
        votes = {chance.choice(list(desk.factors)): Vote(chance.choice([True, False, None]))}
        desk.record(sheet, votes)
    for name, factor in recoded(study).factors.items():
        assert desk.with_factor(name) == factor.found.to_numpy().nonzero()[0].tolist()


def test_random_checks_give_the_corrected_shares_of_the_check_sheet(study, tmp_path):
    desk = Desk(study)
    rows = desk.random_queue()[:22]
    assert rows == pick_reports(desk.coded, "random", 22)
    for row in rows:
        sheet = desk.sheet(row, "a")
        desk.record(sheet, sheet.confirming())
    by_desk = recoded(study)
    assert desk.random_queue() == pick_reports(by_desk, "random", 40)

    (tmp_path / "decisions.jsonl").unlink()
    export_sheet(desk.coded, tmp_path / "check.xlsx", "random", 22, blind=False)
    book = load_workbook(tmp_path / "check.xlsx")
    column = next(cell.column for cell in book.active[1] if cell.value == CHECKER)
    for line in range(2, 24):
        book.active.cell(line, column, "a")
    book.save(tmp_path / "check.xlsx")
    import_sheet(study, desk.coded, tmp_path / "check.xlsx", None)
    shares = corrected_shares(by_desk, by_desk.machine.index)
    assert len(shares) == 3
    assert shares == corrected_shares(recoded(study), by_desk.machine.index)


def test_a_vote_on_an_outdated_sheet_is_refused(study):
    first, second = Desk(study), Desk(study)
    outdated, sheet = second.sheet(0, "a"), first.sheet(0, "a")
    first.record(sheet, {"Mud": Vote(True)})
    with pytest.raises(HandrailError, match="coded elsewhere"):
        second.record(outdated, {"Mud": Vote(False)})
    second.record(second.sheet(0, "a"), {"Mud": Vote(False)})
    with pytest.raises(HandrailError, match="coded elsewhere"):
        first.take_back(sheet, {"Mud": Vote(True)})
    with pytest.raises(HandrailError, match="whose"):
        first.record(replace(sheet, by=" "), {"Mud": Vote(True)})


def test_decisions_follow_two_renamings_and_a_merge(study):
    desk = Desk(study)
    ice = next(iter(desk.factors))
    for row in (2, 3):
        desk.record(desk.sheet(row, "a"), {ice: Vote(True), "Mud": Vote(False)})
    file = edit(study, edits.rename, "Ice", "Frost")
    desk = Desk(study)
    desk.record(desk.sheet(2, "a"), {"Frost": Vote(False)})
    edit(study, edits.rename, read_codebook(file).factors[0].name, "Rime")
    assert recoded(study).factors["Rime"].found.tolist()[:4] == [True, False, False, True]
    edit(study, edits.merge, read_codebook(file).factors[0].name, "Mud", "Slippery")
    coded = recoded(study)
    assert coded.factors["Slippery"].found.tolist()[:4] == [True, True, False, True]
    assert not coded.decided.unmatched
    assert "# seen in winter" in file.read_text("utf-8")
    with pytest.raises(HandrailError, match="is, or was"):
        edit(study, edits.rename, "Haste", "mud")


def test_a_tried_cue_counts_its_matches_and_what_it_changes(study):
    coded = recoded(study)
    trial = cue_trials.try_cue(coded.book, "Mud", "hazards", "oil/mud", coded.corpus.texts)
    assert (trial.reports, trial.changed, trial.matches[0].words) == (20, 10, "oil")
    trial = cue_trials.try_cue(coded.book, "Mud", "ignore", "on mud", coded.corpus.texts)
    assert (trial.reports, trial.changed) == (10, 10)


def test_a_merge_turns_no_unchecked_code_into_a_no(study):
    desk = Desk(study)
    desk.record(desk.sheet(1, "a"), {"Haste": Vote(False)})
    edit(study, edits.merge, "Mud", "Haste", "Both")
    assert recoded(study).factors["Both"].found.iloc[1]
    with pytest.raises(HandrailError, match="codebook has changed"):
        desk.record(desk.sheet(1, "a"), {"Mud": Vote(False)})


def test_a_no_on_a_sheet_outlasts_a_yes_under_a_former_name(study, tmp_path):
    desk = Desk(study)
    row = next(row for row in desk.random_queue() if row % 4 == 1)
    desk.record(desk.sheet(row, "a"), {"Mud": Vote(True)})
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

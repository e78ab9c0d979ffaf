"""People's decisions in a dimension whose factors exclude each other."""

import random
from collections import Counter

import openpyxl
import pytest
from studies import write_study

from handrail.analyses.coding.stage import describe_coding
from handrail.analyses.study_file import read_study
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.checking.sheets import export_sheet, import_sheet
from handrail.formats.check_sheet import CHECKER, FOUND, REPORT
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study

BOOK = """
dimensions: {event: What happened, site: Site}
one_of: [event]
factors:
  Fall: {dimension: event, kind: event, hazards: [fell], priority: 1}
  Blow: {dimension: event, kind: event, hazards: [was hit]}
  "Burn: by heat": {dimension: event, kind: event, hazards: [scalded]}
  Ice: {dimension: site, hazards: [icy]}
"""
TITLE, EVENTS = "What happened", ["Fall", "Blow", "Burn: by heat"]
TEXTS = [
    "A plank fell and he was hit.",
    "He fell on the icy ramp.",
    "Steam reached his arm.",
    "The yard was not icy when he was scalded.",
]


def make(folder, texts=TEXTS):
    settings = "codebook: book.yaml\ncoding: {train: false}"
    columns = {"id": range(len(texts)), "narrative": texts}
    write_study(folder, columns, settings, reports="id: id, text: narrative")
    (folder / "book.yaml").write_text(BOOK)
    return read_study(folder)


@pytest.fixture
def study(tmp_path):
    return make(tmp_path)


def events(study):
    factors = code_study(study, no_progress).factors
    rows = range(len(factors["Fall"].found))
    return [[name for name in EVENTS if factors[name].found.iloc[row]] for row in rows]


def sheet_of(study):
    path, coded = study.source.path.with_name("sheet.xlsx"), code_study(study, no_progress)
    export_sheet(coded, path, "random", 100, blind=False)
    book = openpyxl.load_workbook(path)
    header, *rows = book["Codes"].rows
    rows = [{name.value: cell for name, cell in zip(header, row, strict=True)} for row in rows]

    def imported(by=None):
        book.save(path)
        return import_sheet(study, code_study(study, no_progress), path, by)

    return book, {int(row[REPORT].value): row for row in rows}, imported


def test_the_sheet_has_one_column_whose_list_offers_each_factor(study):
    book, rows, _ = sheet_of(study)
    assert not set(EVENTS) & set(rows[0])
    assert [rows[n][TITLE].value for n in range(4)] == ["Fall", "Fall", "not stated", EVENTS[2]]
    assert rows[0][FOUND].value == "Fall: fell"
    lists = book["Codes"].data_validations.dataValidation
    (area,) = [one.formula1 for one in lists if rows[0][TITLE].coordinate in one.sqref]
    guide, cells = area.split("!")
    offered = [cell.value for (cell,) in book[guide.strip("'")][cells.replace("$", "")]]
    assert offered == [*EVENTS, "not stated"]


def test_a_choice_is_stored_as_decisions_on_its_factors(study):
    _, rows, imported = sheet_of(study)
    rows[0][TITLE].value = "blow"
    rows[2][TITLE].value = "Burn: by heat：steam reached"
    rows[3][TITLE].value = "未说明"
    assert len(imported("Ann")) == 9
    assert events(study) == [["Blow"], ["Fall"], [EVENTS[2]], []]
    factors = code_study(study, no_progress).factors
    for name, report, words in (("Blow", 0, "was hit"), (EVENTS[2], 2, "Steam reached")):
        ((row, start, end),) = factors[name].readings[-1].matches.spans.to_numpy()
        assert (row, TEXTS[row][start:end]) == (report, words)
    assert imported("Ann") == []


@pytest.mark.parametrize("cell", ["yes", "Flood", "Blow: words from nowhere"])
def test_a_faulty_choice_imports_nothing(study, cell):
    _, rows, imported = sheet_of(study)
    rows[1][CHECKER].value, rows[0][TITLE].value = "Ann", cell
    with pytest.raises(HandrailError, match=r"row \d: Under .*Nothing was imported"):
        imported("Ann")
    assert not study.source.path.with_name("decisions.jsonl").exists()


def test_a_column_of_choices_that_was_sorted_alone_is_refused(tmp_path):
    _, rows, imported = sheet_of(make(tmp_path, [f"{TEXTS[n % 4]} Day {n}." for n in range(40)]))
    cells = [row[TITLE] for row in rows.values()]
    for cell, value in zip(cells, sorted(cell.value for cell in cells), strict=True):
        cell.value = value
    with pytest.raises(HandrailError, match="sorted without some of its columns"):
        imported("Ann")


def say(coding, row, by, name, present=True):
    return coding.record(coding.report(row, by), {name: CoderDecision(present)})


def test_a_later_yes_replaces_the_earlier_for_good(study):
    coding = ManualCoding(study)
    say(coding, 1, "Ann", "Blow")
    assert events(study)[1] == ["Blow"]
    say(coding, 1, "ann", EVENTS[2])
    assert events(study)[1] == [EVENTS[2]]
    say(coding, 1, "Ann", EVENTS[2], False)
    assert "Blow" not in events(study)[1]


def test_two_choices_are_one_disagreement(study):
    coding = ManualCoding(study)
    say(coding, 0, "Ann", "Fall")
    say(coding, 0, "Bo", "Blow")
    assert events(study)[0] == ["Blow"]
    (one,) = describe_coding(code_study(study, no_progress), no_progress).agreement.disagreements
    assert (one.factor, one.yes, one.no, one.instead) == ("Fall", ("Ann",), ("Bo",), ("Blow",))


@pytest.mark.parametrize("seed", range(4))
def test_the_commonest_choice_wins_or_else_the_latest(study, seed):
    chance, coding = random.Random(seed), ManualCoding(study)
    question, choices = coding.questions[0], {}
    for _ in range(25):
        by, name = chance.choice("ABCD"), chance.choice([*EVENTS, None])
        report = coding.report(1, by)
        lone = name and chance.random() < 0.5
        coding.record(report, report.accepting(name) if lone else report.choosing(question, name))
        choices.pop(by, None)
        choices[by] = name
        counts = Counter(choices.values())
        winner = [one for one in choices.values() if counts[one] == max(counts.values())][-1]
        assert [one for one in EVENTS if 1 in coding.with_any([one])] == [winner] * bool(winner)
    assert events(study)[1] == [winner] * bool(winner)


def test_a_choice_can_be_undone_and_the_page_has_the_other_words(study):
    coding = ManualCoding(study)
    report = coding.report(0, "Ann")
    assert [TEXTS[0][slice(*span)] for span in report.codes["Blow"].passed_over] == ["was hit"]
    after = coding.record(report, report.choosing(coding.questions[0], "Blow"))
    assert after.codes["Blow"].quotes == report.codes["Blow"].passed_over
    coding.undo("Ann")
    assert coding.report(0, "Ann").codes == report.codes
    ((start, end),) = coding.report(3, "Ann").codes["Ice"].denials
    assert "not icy" in TEXTS[3][start:end]


def test_the_code_held_against_a_check_is_one_event_even_with_a_column(tmp_path):
    columns = {"text": [f"He fell. Day {n}." for n in range(6)], "hit": ["yes", "no"] * 3}
    write_study(tmp_path, columns, "codebook: book.yaml\nfactors: {Blow: hit}", "text: text")
    (tmp_path / "book.yaml").write_text(BOOK)
    coding = ManualCoding(study := read_study(tmp_path))
    for row in range(4):
        say(coding, row, "Ann", "Fall")
    machine = code_study(study, no_progress).machine
    assert machine[EVENTS].to_numpy().tolist() == [[False, True, False], [True, False, False]] * 3


def test_a_factor_added_later_is_asked_with_its_dimension(tmp_path):
    study = make(tmp_path)
    book = BOOK.replace("site: Site", "site: Site, work: Work")
    later = (
        "  Rush: {dimension: work, hazards: [rushed]}\n  Mud: {dimension: site, hazards: [mud]}\n"
    )
    (tmp_path / "book.yaml").write_text(book + later)
    assert [one.title for one in ManualCoding(study).questions] == [TITLE, "Ice", "Mud", "Rush"]

"""Surveys and forms as tools export them and people tidy them."""

import csv

import openpyxl
import pytest
from studies import write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.forms import write_filled_questionnaire
from handrail.formats.form_answers import read_answers
from handrail.formats.forms import Scale
from handrail.study.experts.arc_questions import RATING, ArcReader, arc_form
from handrail.study.experts.delphi import screen

NAMES = ["B1 Poor training", "D1 No harness", "E1 Haste"]
ARCS = [(NAMES[0], NAMES[1]), (NAMES[1], NAMES[2]), (NAMES[0], NAMES[2])]
HEADER = ["Name", *arc_form(ARCS, {}, "en").questions.values()]
ROWS = [["first", 8, 3, 5], ["second", 7, 2, 9]]
ANSWERS = [dict(zip(ARCS, row[1:], strict=True)) for row in ROWS]


def saved(path, rows):
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return path
    book = openpyxl.Workbook()
    book.active.title = "Factors"
    for name in NAMES * 9:
        book.active.append([name, "What the factor means, at some length."])
    sheet = book.create_sheet("Answers")
    for row in rows:
        sheet.append(row)
    book.save(path)
    return path


def answers(path):
    return [one.answers for one in read_answers(path, RATING, ArcReader(NAMES, {}).arc).responses]


LAYOUTS = {
    "title": [["Survey of site crews"], [], HEADER, *ROWS],
    "title with a question": [["Does B1 lead to D1?"], HEADER, *ROWS],
    "details": [["Exported:", "2024-05-01"], ["Responses", 2], HEADER, *ROWS],
    "ids above and below": [["Q1", "Q2", "Q3", "Q4"], HEADER, ['{"ImportId":"x"}'] * 4, *ROWS],
    "means": [HEADER, *ROWS, [], ["Average", 7.5, 2.5, 7], ["标准差", 0.7, 0.7, 2.8]],
    "remarks": [[*HEADER, f"Why? {HEADER[1]}"], *([*row, "I saw it"] for row in ROWS)],
    "suggestions": [[*HEADER, "Suggest"], *([*row, "E1 -> D1"] for row in ROWS)],
    "a column each": [
        ["Ratings"],
        *zip(["No.", 1, 2, 3], HEADER, *ROWS, ["Mean", 7.5, 2.5, 7], strict=True),
    ],
}


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_answers(tmp_path, layout, ending):
    assert answers(saved(tmp_path / f"survey.{ending}", LAYOUTS[layout])) == ANSWERS


def test_one_question_with_suggestions_beside_it(tmp_path):
    rows = [["Survey"], ["B1 -> D1", "Suggest"], *([n, "E1 -> D1"] for n in (8, 7, 6))]
    assert answers(saved(tmp_path / "s.csv", rows)) == [{ARCS[0]: n} for n in (8, 7, 6)]


def test_a_form_is_read_from_the_sheet_that_was_filled(tmp_path):
    write_filled_questionnaire(tmp_path / "form.xlsx", dict.fromkeys(ARCS, ""))
    book = openpyxl.load_workbook(tmp_path / "form.xlsx")
    copy = book.copy_worksheet(book.active)
    last = next(row[0].row for row in copy.iter_rows() if row[0].value == HEADER[-1])
    copy.cell(last - 1, 2, 6)
    copy.merge_cells(f"B{last - 1}:B{last}")
    book.save(tmp_path / "form.xlsx")
    assert answers(tmp_path / "form.xlsx") == [dict.fromkeys(ARCS[1:], 6)]


@pytest.mark.parametrize(
    "text",
    ["4.", "4E0", "4 out of 5", "四分", "比较重要（4分）", "Important (4)", "4、重要", "4分。"],
)
def test_ratings_as_people_type_them(text):
    assert Scale(1, 5).read(text) == 4


@pytest.mark.parametrize(
    "header",
    ["How important is each? [{}]", "Rate each - {}", "1、请打分—{}", "Q3 {}", "「{}」有多重要？"],
)
def test_a_grid_of_questions_under_a_title(tmp_path, header):
    write_study(tmp_path, {"id": [1]}, "delphi: {rounds: round.csv}")
    rows = [["Round “one”"], [header.format(name) for name in NAMES], [5, 4, 1], [4, 4, 2]]
    saved(tmp_path / "round.csv", rows)
    [found] = screen(read_study(tmp_path), NAMES, {}).rounds
    assert {one.name: one.mean for one in found.indicators} == dict(
        zip(NAMES, [4.5, 4, 1.5], strict=True)
    )

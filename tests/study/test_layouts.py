"""R2 and R8: a table gives the same study however its keeper laid it out."""

import random

import openpyxl
import pandas as pd
import pytest
from studies import CARELESS, D1, HARNESS, NOTHING, analysed, factor, write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.starting.from_table import start_study
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.scoring.stages import score
from handrail.study.coding.stage import code_study


def story(n):
    return (
        f"A roofer was laying sheets on house {n} near the eaves that morning. "
        f"{[HARNESS, CARELESS, NOTHING][n % 3]} His crew called for help at once."
    )


def started(folder, rows, template="falls", **options):
    folder.mkdir(exist_ok=True)
    pd.DataFrame(rows).to_csv(folder / "t.csv", index=False)
    return start_study(folder, folder / "t.csv", template, **options)


def coded(folder):
    return code_study(read_study(folder), no_progress)


def counts(folder):
    """For each factor: the reports that have it, of those where it is known."""
    factors = coded(folder).factors
    return {name: (int(one.found.sum()), int(one.values.count())) for name, one in factors.items()}


def spread(*runs):
    cells = [value for value, count in runs for _ in range(count)]
    random.Random(len(cells)).shuffle(cells)
    return cells


PEOPLE = {
    "Injured person": [f"{a}, {b}" for a in ("Novak", "Reyes", "Okafor") for b in ("Jan", "Maria")],
    "Date of birth": [f"19{60 + n}-03-15" for n in range(6)],
    "Date reported": ["2024-01-20"] * 6,
    "Accident date": [f"2023-05-{13 + n}" for n in range(6)],
    "Social Security Number": [f"078-05-112{n}" for n in range(6)],
    "Case number": [f"C{n}" for n in range(6)],
    "Narrative": [story(n) for n in range(6)],
}


def test_a_person_is_never_the_id_or_the_date(tmp_path):
    reports = read_study(started(tmp_path, PEOPLE).file).content.reports
    assert (reports.id, reports.date) == ("Case number", "Accident date")
    alone = {name: PEOPLE[name] for name in ("Injured person", "Date of birth", "Narrative")}
    reports = read_study(started(tmp_path / "alone", alone).file).content.reports
    assert (reports.id, reports.date) == (None, None)
    with pytest.raises(HandrailError, match="about a person"):
        started(tmp_path / "told", PEOPLE, id_column="Social Security Number")


def test_a_study_that_names_persons_columns_runs_on_the_accidents(tmp_path):
    write_study(tmp_path, PEOPLE, reports="id: Social Security Number, date: Date of birth")
    corpus = coded(tmp_path).corpus
    assert (corpus.ids.tolist(), set(corpus.years)) == (PEOPLE["Case number"], {"2023"})
    assert any("'Date of birth' is about a person" in note for note in corpus.notes)


@pytest.mark.parametrize("tick", ["1", "x", "✓", "√", "Yes", "1.00E+00"])
@pytest.mark.parametrize("strays", [0, 1])
def test_a_blank_beside_ticks_is_a_no(tmp_path, tick, strays):
    ticks = spread((tick, 66), ("0", strays), (None, 134 - strays))
    new = started(tmp_path, {"id": range(200), "a": ticks, "b": [0, 1] * 100}, None)
    assert "A blank counts as no in 'a', which hold only ticks." in new.guesses
    assert counts(tmp_path)["a"] == (66, 200)
    write_study(tmp_path, {"id": range(200), "a": ticks}, "factors: {a: a}")
    assert counts(tmp_path)["a"] == (66, 200)


def test_a_blank_among_answers_stays_unknown_and_a_doubtful_one_is_asked_about(tmp_path):
    answers = {"id": range(200), "a": spread(("1", 66), ("0", 60), (None, 74))}
    assert counts(write_study(tmp_path, answers, "factors: {a: a}"))["a"] == (66, 126)
    doubtful = {"id": range(200), "a": spread(("1", 66), ("0", 6), (None, 128))}
    with pytest.raises(HandrailError, match=r"Does a blank mean no.*`blank: no`"):
        counts(write_study(tmp_path, doubtful, "factors: {a: a}"))
    with pytest.raises(HandrailError, match="--blank"):
        started(tmp_path / "asked", doubtful, None)
    for blank, known in (("no", 200), ("unknown", 72)):
        started(tmp_path / blank, doubtful, None, blank=blank)
        assert counts(tmp_path / blank)["a"] == (66, known)


def test_odd_cells_in_a_coded_table(tmp_path):
    columns = {
        "id": range(12),
        "error": ["1", "0", "0", "#N/A"] * 3,
        "exponent": ["1.00E+00", "0.00E+00", "0,00E+00"] * 4,
        "marks": ["√", "×", "×", "#DIV/0!"] * 3,
        "typo": ["1", "0", "0", "l"] * 3,
    }
    new = started(tmp_path, columns, None)
    assert counts(tmp_path) == {"error": (3, 9), "exponent": (4, 12), "marks": (3, 9)}
    assert "Not taken, as they hold other answers beside yes and no: 'typo'." in new.guesses
    settings = """
        factors:
          a: {column: error, is: 1}
          b: {column: exponent, is: 1}
          c: {column: error, at_least: 1}
    """
    assert counts(write_study(tmp_path, columns, settings)) == {
        "a": (3, 9),
        "b": (4, 12),
        "c": (3, 9),
    }


def pieces(text, words=7):
    words_of = text.split()
    return [" ".join(words_of[at : at + words]) for at in range(0, len(words_of), words)]


@pytest.mark.parametrize("layout", ["id on each row", "id once", "numbered and shuffled"])
def test_a_text_over_several_rows_is_one_report(tmp_path, layout):
    rows = [
        {"Report no": 100 + n, "Line": line, "Year": 2020 + n % 2, "Text": piece}
        for n in range(60)
        for line, piece in enumerate(pieces(story(n)), 1)
    ]
    if layout == "numbered and shuffled":
        random.Random(0).shuffle(rows)
    else:
        once = layout == "id once"
        rows = [{"Text": row["Text"]} if once and row["Line"] > 1 else row for row in rows]
        rows = [{name: str(row[name]) for name in row if name != "Line"} for row in rows]
    assert started(tmp_path, rows).guesses[0] == "Read 60 reports from t.csv."
    assert sorted(coded(tmp_path).corpus.texts) == sorted(map(story, range(60)))


@pytest.mark.parametrize("id_name", ["Accident ID", "id", None])
def test_a_row_for_each_victim_is_one_accident_fatal_if_any_died(tmp_path, id_name):
    rows = [
        {
            **({id_name: n} if id_name else {}),
            "Date": f"2021-03-{n % 28 + 1:02}",
            "Age": 20 + 5 * victim,
            "Injury": "Fatal" if victim == 2 else "Non-fatal",
            "Narrative": story(n),
        }
        for n in range(100)
        for victim in range([1, 2, 3, 1][n % 4])
    ]
    started(tmp_path, rows)
    with (tmp_path / "study.yaml").open("a", encoding="utf-8") as study:
        study.write("factors: {older: {column: Age, at_least: 25}}\nresamples: 20\n")
    results = analysed(tmp_path)
    assert (results.reports.read, results.reports.used, results.outcome.count) == (100, 100, 25)
    assert (factor(results, D1).count, factor(results, "older").count) == (34, 50)


def test_coded_rows_of_one_accident_show_a_factor_if_any_does(tmp_path):
    rows = [
        {"Case no": n, "a": int(victim == 1 and n < 4), "b": n % 2}
        for n in range(10)
        for victim in range(2)
    ]
    started(tmp_path, rows, None)
    assert counts(tmp_path) == {"a": (4, 10), "b": (5, 10)}


@pytest.mark.parametrize(
    ("columns", "reports"),
    [
        ({"id": [*range(10), *range(10)]}, "id: id"),
        ({"id": [n // 2 for n in range(20)], "d": [2020, 2021] * 10}, "id: id, date: d"),
        ({"Mine no": [n // 5 for n in range(20)]}, "id: Mine no"),
        ({"id": [*range(19), 18]}, "id: id"),
        ({"id": [n // 2 for n in range(20)]}, "id: id, join_rows_by: none"),
    ],
)
def test_other_accidents_under_one_id_stay_apart(tmp_path, columns, reports):
    write_study(tmp_path, {**columns, "text": [*map(story, range(20))]}, reports=reports)
    assert coded(tmp_path).corpus.texts.tolist() == [*map(story, range(20))]


LISTS = ["Fatigue; Workload", "workload", "Workload;Noise, dust", "Fatigue", "None", "N/A", None]


@pytest.mark.parametrize("separator", [";", "、", "\n", " | "])
def test_a_list_in_each_cell_gives_a_factor_for_each_item(tmp_path, separator):
    cells = [cell and cell.replace(";", separator) for cell in LISTS]
    write_study(tmp_path, {"n": range(7), "human": cells}, "factors: {Why: human}")
    expected = {"Why: Workload": (3, 5), "Why: Fatigue": (2, 5), "Why: Noise, dust": (1, 5)}
    assert counts(tmp_path) == expected
    assert {one.dimension for one in coded(tmp_path).factors.values()} == {"Why"}


def test_lists_are_scored_by_item_and_can_be_kept_whole(tmp_path):
    write_study(tmp_path, {"n": range(28), "human": LISTS * 4}, "factors: {Why: human}")
    pd.DataFrame({"n": [1], "human": ["Noise, dust; Fatigue"]}).to_csv(tmp_path / "new.csv")
    (report,) = score(tmp_path, tmp_path / "new.csv").reports
    assert {one.factor for one in report.factors} == {"Why: Fatigue", "Why: Noise, dust"}
    write_study(tmp_path, {"n": range(7), "h": LISTS}, "factors: {Why: {column: h, values: {}}}")
    assert len(coded(tmp_path).factors["Why"].states) == 6


def test_a_comma_inside_a_category_makes_no_list(tmp_path):
    kinds = ["Struck by, other", "Caught in, other", "Fall", "Strip, quarry, open pit"]
    write_study(tmp_path, {"n": range(4), "kind": kinds}, "factors: {kind: kind}")
    assert sorted(coded(tmp_path).factors["kind"].states) == sorted(kinds)


def test_the_human_factors_of_the_aviation_reports(tmp_path, shared):
    file = (shared / "data/asrs_export.csv").as_posix()
    (tmp_path / "study.yaml").write_text(f"reports: {file}\nfactors: {{h: Person 1 Human Factors}}")
    assert counts(tmp_path)["h: Communication Breakdown"] == (54, 164)


@pytest.mark.parametrize(
    ("heading", "cause"), [("Root cause", "No harness"), ("直接原因", "未系安全带")]
)
def test_a_short_column_of_causes_is_coded_too(tmp_path, heading, cause):
    rows = {
        "Description": [story(3 * n + 2) for n in range(20)],
        heading: [cause, "Fatigue", None, "Weather"] * 5,
        "Cause code": ["A1", "B2"] * 10,
        "Corrective action": ["Buy harnesses"] * 20,
    }
    assert read_study(started(tmp_path, rows).file).content.reports.text == ("Description", heading)
    assert counts(tmp_path)[D1] == (5, 20)


def test_a_stray_word_among_dates_leaves_one_year_unknown(tmp_path):
    dates = [f"202{n % 2} 年8 月16 日0 时45 分" for n in range(40)] + ["unknown", "last spring"]
    started(tmp_path, {"时间": dates, "text": [*map(story, range(42))]})
    corpus = coded(tmp_path).corpus
    assert corpus.years.value_counts().to_dict() == {"2020": 20, "2021": 20}
    assert any("no date in 2 reports" in note for note in corpus.notes)


def test_a_sheet_for_each_year_with_merged_cells_and_numbers_that_start_anew(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for year in (2021, 2022):
        sheet = book.create_sheet(str(year))
        sheet.append(["No.", "Severity", "Narrative"])
        for n in range(10):
            sheet.append([n + 1, {0: "Fatal", 2: "Injury"}.get(n), story(year * 10 + n)])
        sheet.merge_cells("B2:B3")
        sheet.merge_cells("B4:B11")
    book.save(tmp_path / "t.xlsx")
    start_study(tmp_path, tmp_path / "t.xlsx", "falls")
    study = coded(tmp_path)
    assert (study.outcome.found.sum(), study.outcome.values.count()) == (4, 20)
    assert study.corpus.years.value_counts().to_dict() == {"2021": 10, "2022": 10}
    assert study.corpus.ids.iloc[-1] == "10 (sheet '2022', line 11)"


def test_a_column_that_one_year_lacks_is_unknown_there_though_it_holds_ticks(tmp_path):
    ticks = {"n": range(10, 20), "a": [0, 1] * 5, "b": [0, 0, 1, 1, 1] * 2, "c": [1, 0] * 5}
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame(ticks).to_excel(book, sheet_name="2021", index=False)
        later = pd.DataFrame(ticks).assign(n=range(30, 40), new=["x", None] * 5)
        later.to_excel(book, sheet_name="2022", index=False)
    start_study(tmp_path, tmp_path / "t.xlsx")
    assert counts(tmp_path)["new"] == (5, 10)


@pytest.mark.parametrize("dash", ["-", "/", "—"])
def test_a_dash_beside_ticks_is_a_no_and_among_answers_unknown(tmp_path, dash):
    rows = {
        "Ticked": spread(("Y", 20), (dash, 40)),
        "Answered": spread(("Y", 20), ("N", 30), (dash, 10)),
        "Two hands": spread(("x", 15), ("yes", 5), (None, 40)),
        "Crossed": spread(("√", 20), ("×", 30), (None, 10)),
    }
    started(tmp_path, rows, None)
    assert list(counts(tmp_path).values()) == [(20, 60), (20, 50), (20, 60), (20, 50)]


def test_a_column_of_lists_with_blanks_is_taken_from_a_coded_table(tmp_path):
    lists = ["Fatigue; Haste", "Haste", "Fatigue; Glare", None] * 15
    started(tmp_path, {"Rain": [0, 1] * 30, "Human": lists}, None)
    assert counts(tmp_path)["Human: Haste"] == (30, 45)


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_a_register_with_two_header_levels_and_further_victims_on_bare_rows(tmp_path, ending):
    rows = [
        ["事故台账", *[None] * 7],
        ["填报单位：某建设公司", None, None, "填报人：某某", *[None] * 4],
        ["序号", "事故时间", "伤亡人员", None, "伤亡情况", None, None, "事故经过"],
        [None, None, "姓名", "性别", "死亡", "重伤", "轻伤", None],
    ]
    for n in range(20):
        rows.append([n + 1, f"2021-03-{n + 1:02}", "王建国", "男", None, 1, None, story(n)])
        if n % 5 == 0:
            rows.append([None, None, "李秀英", "女", 1, None, None, None])
    table, file = pd.DataFrame(rows), tmp_path / f"t.{ending}"
    (table.to_csv if ending == "csv" else table.to_excel)(file, header=False, index=False)
    start_study(tmp_path, file, "falls")
    result = coded(tmp_path)
    assert (len(result.corpus.ids), result.corpus.skipped) == (20, ())
    assert (result.outcome.found.sum(), result.outcome.values.count()) == (4, 20)


@pytest.mark.parametrize("shared_id", ["TBD", "无", "2.02E+11"])
def test_a_stand_in_for_an_id_joins_nothing(tmp_path, shared_id):
    ids = [f"C{n}" if n < 20 else shared_id for n in range(30)]
    started(tmp_path, {"Case no": ids, "Narrative": [story(n) for n in range(30)]})
    assert len(coded(tmp_path).corpus.ids) == 30


def test_a_log_with_a_case_number_for_each_victim(tmp_path):
    accidents = [n for n in range(30) for _ in range(1 + n % 2)]
    rows = {
        "Case no": range(len(accidents)),
        "Date": [f"2021-03-{n + 1:02}" for n in accidents],
        "Employee name": (PEOPLE["Injured person"] * 8)[: len(accidents)],
        "Narrative": [story(n) for n in accidents],
    }
    started(tmp_path, rows)
    assert len(coded(tmp_path).corpus.ids) == 30


@pytest.mark.parametrize("heading", ["Report", "Claim No", "ev_id", "Key"])
def test_texts_cut_at_a_fixed_width_are_whole_though_the_study_names_no_id(tmp_path, heading):
    texts = [f"On day {n}{' early' * (n % 7)}{'!' * (n % 5)}, {story(n)}" for n in range(30)]
    pieces = [(n, x[at : at + 40]) for n, x in enumerate(texts) for at in range(0, len(x), 40)]
    ids, cells = zip(*pieces, strict=True)
    write_study(tmp_path, {heading: ids, "Narrative": cells})
    assert coded(tmp_path).corpus.texts.tolist() == texts


@pytest.mark.parametrize("other", ["DOH", "Start date", "Last inspection date"])
@pytest.mark.parametrize("heading", ["DOI", "Date of injury"])
def test_the_day_of_the_accident_comes_before_other_dates(tmp_path, other, heading):
    rows = {other: ["2001-02-03"] * 6, heading: PEOPLE["Accident date"]}
    new = started(tmp_path, rows | {"Narrative": PEOPLE["Narrative"]})
    assert read_study(new.file).content.reports.date == heading


def test_r9_a_translation_keeps_a_report_and_stand_ins_in_every_column_do_not(tmp_path):
    spanish = "El trabajador cayó del techo mientras colocaba tejas y no llevaba arnés. " * 8
    rows = {"Original": [spanish] * 9 + ["See attached"], "English": [*map(story, range(9)), "N/A"]}
    started(tmp_path, rows, text=["Original", "English"])
    assert [(x.reason, x.count) for x in coded(tmp_path).corpus.skipped] == [("no text", 1)]


def test_a_cross_that_means_no_does_so_where_no_tick_stands_beside_it(tmp_path):
    rows = {"a": ["√", "×"] * 30, "b": ["√", "×", "×"] * 20, "never": ["×", None] * 30}
    started(tmp_path, rows, None)
    assert counts(tmp_path) == {"a": (30, 60), "b": (20, 60)}
    pd.DataFrame({"a": ["×", "×"], "b": ["√", "×"]}).to_csv(tmp_path / "new.csv", index=False)
    scored = score(tmp_path, tmp_path / "new.csv").reports
    assert [[found.factor for found in one.factors] for one in scored] == [["b"], []]


@pytest.mark.parametrize(("more", "reports"), [({"Site": "North"}, 30), ({}, 50)])
def test_rows_numbered_in_advance_are_no_accidents_unless_ticks_are_all(tmp_path, more, reports):
    rows = [
        {"No": n, "a": "x" if n % 2 else None, "b": "x" if n % 3 else None}
        | {name: f"{value} {n % 2}" for name, value in more.items()}
        for n in range(30)
    ]
    started(tmp_path, rows + [{"No": n} for n in range(30, 50)], None)
    assert counts(tmp_path) == {"a": (15, reports), "b": (20, reports)}


def test_a_last_row_of_sums_without_a_label_is_no_accident(tmp_path):
    ids = [*map(str, range(30)), None]
    started(
        tmp_path, {"No": ids, "a": [1, 0] * 15 + [15], "b": ["x", None, None] * 10 + [10]}, None
    )
    assert counts(tmp_path) == {"a": (15, 30), "b": (10, 30)}


@pytest.mark.parametrize("label", [None, "Total deaths"])
def test_a_row_of_sums_is_no_further_victim(tmp_path, label):
    rows = [{"No": str(n), "Deaths": int(n < 6), "Narrative": story(n)} for n in range(30)]
    started(tmp_path, [*rows, {"Deaths": 6, "Remark": label}])
    assert coded(tmp_path).outcome.found.sum() == 6


def test_the_note_on_a_footer_does_not_say_who_signed_it(tmp_path):
    rows = [{"No": n, "Site": "North", "Narrative": story(n)} for n in range(6)]
    started(tmp_path, [*rows, {"No": "Prepared by: Ysolde Zelnick"}])
    assert coded(tmp_path).corpus.notes == ("Line 8 ('Prepared by') is a footer and was skipped.",)

import csv
import pickle
from io import BytesIO
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from made_documents import pdf_of, printed
from studies import analysed, write_study

import handrail as hr
from handrail.model.language import speaking
from handrail.report.content import Figure, Table
from handrail.report.workbook import render_workbook
from handrail.text import actors

BOOK = """
format: 1
name: small
dimensions: {faults: Faults, events: Events}
factors:
  Untrained: {dimension: faults, definition: x, hazards: [not train, 培训不到位]}
  No harness: {dimension: faults, definition: x, safeguards: [wear ... harness], hazards: [未系带]}
  Slow: {dimension: faults, definition: x, hazards: [not attained]}
  Fell: {dimension: events, definition: x, kind: event, hazards: [fell, 坠落]}
"""
BLAMING = (
    "Summary\nHe fell.\nDirect cause\nThe roofer was not wearing a harness.\n"
    "Root causes\nThe employer did not train him. The employer did not train the others.\n"
    "The foreman did not train him."
)
UNLEVELLED = "He fell. The employer did not train him."
DENYING = "He was wearing a harness. He fell."


def study(folder, columns, settings="", reports="text: text"):
    write_study(folder, columns, f"codebook: book.yaml\n{settings}", reports)
    (folder / "book.yaml").write_text(BOOK, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    texts = [BLAMING] * 6 + [UNLEVELLED] * 3 + [DENYING] * 2
    return study(tmp_path_factory.mktemp("levels"), {"text": texts})


@pytest.fixture(scope="module")
def results(folder):
    return analysed(folder)


def places(quotes):
    return set(quotes[["factor", "section", "level", "actor"]].itertuples(index=False, name=None))


def test_each_quote_has_its_place_and_only_a_cause_has_an_actor(results):
    assert places(results.quotes) == {
        ("Fell", "Summary", None, None),
        ("Fell", None, None, None),
        ("No harness", "Direct cause", "direct", "crew"),
        ("Untrained", "Root causes", "root", "firm"),
        ("Untrained", "Root causes", "root", "supervisor"),
        ("Untrained", None, None, "firm"),
    }


def test_reports_are_counted_and_not_quotes(results):
    untrained, harness = results.levels.causes
    assert (untrained.name, untrained.count, harness.count) == ("Untrained", 9, 6)
    assert {one.actor: one.count for one in untrained.by_actor} == {"firm": 9, "supervisor": 6}
    assert {one.level: one.count for one in untrained.by_level} == {"root": 6}
    assert (untrained.no_level, untrained.no_actor) == (3, 0)
    by_pandas = results.quotes.groupby(["level", "actor"])["report"].nunique().to_dict()
    assert {(x.level, x.actor): x.count for x in results.levels.any_cause.by_both} == by_pandas
    assert all(one.quotes[0].actor == one.actor for one in untrained.by_actor)


def test_the_map_runs_from_the_regulator_down_to_the_crew(results):
    (section,) = [one for one in results.report().sections if one.anchor == "levels"]
    (figure,) = [one for one in section.blocks if isinstance(one, Figure)]
    boxes = sorted(figure.spec["data"][0]["values"], key=lambda box: (box["y"], box["x"]))
    assert [(" ".join(box["label"]), box["aside"]) for box in boxes] == [
        ("Regulator", "never named"),
        ("Parent or contractor", "never named"),
        *[("Firm", "9 reports"), ("Untrained", "9 reports")],
        *[("Supervisor", "6 reports"), ("Untrained", "6 reports")],
        *[("Crew", "6 reports"), ("No harness", "6 reports")],
    ]
    by_level = next(one for one in section.blocks if isinstance(one, Table))
    assert by_level.columns[2:] == ["Direct cause", "Root cause", "Only mentioned"]
    assert [cell.text for cell in by_level.rows[1].cells] == ["Untrained", "9", "0", "6", "3"]


def test_it_stays_away_where_reports_tell_only_what_the_worker_did(tmp_path):
    texts = ["He was not wearing a harness."] * 30 + [BLAMING] * 5 + [DENYING]
    results = analysed(study(tmp_path, {"text": texts}))
    assert results.levels is None
    assert "levels" not in [section.anchor for section in results.report().sections]


def test_a_column_gives_its_name_and_level_and_no_section_runs_into_the_next(tmp_path):
    columns = {
        "经过": ["事故原因：工人坠落。", None] * 3,
        "直接原因": ["工人未系带。"] * 6,
        "间接原因": ["1.县煤炭局培训不到位。\n2.班长未系带，是事故的直接原因。"] * 6,
    }
    results = analysed(study(tmp_path, columns, "language: zh", "text: [经过, 直接原因, 间接原因]"))
    assert places(results.quotes) == {
        ("Fell", "经过: 事故原因", "stated", None),
        ("No harness", "直接原因", "direct", "crew"),
        ("No harness", "间接原因", "direct", "supervisor"),
        ("Untrained", "间接原因", "indirect", "regulator"),
    }
    with speaking("zh"):
        assert "原因层级与责任主体" in [section.heading for section in results.report().sections]


def test_a_chosen_section_keeps_its_heading(tmp_path):
    columns = {"text": [BLAMING, "Root causes\nIce."]}
    results = analysed(study(tmp_path, columns, reports="text: text, sections: [Root causes]"))
    assert set(results.quotes["level"]) == {"root"}


def test_a_second_run_reads_no_clause_again(folder, results, monkeypatch):
    monkeypatch.setattr(actors, "_subject", None)
    monkeypatch.setattr("handrail.text.levels.parts_of", None)
    assert analysed(folder).quotes.equals(results.quotes)


def test_a_denial_is_never_counted_as_a_finding(results, tmp_path):
    results.write_files(tmp_path)
    with (tmp_path / "quotes.csv").open(encoding="utf-8-sig", newline="") as file:
        denials = [row for row in csv.DictReader(file) if row["basis"] == "ruled out"]
    assert [(row["factor"], row["rules_out"]) for row in denials] == [("", "No harness")] * 2
    assert "harness" in denials[0]["words"]
    in_table = (results.table == "yes").sum()
    for quotes in (pd.read_csv(tmp_path / "quotes.csv"), results.quotes):
        counts = quotes.groupby("factor")["report"].nunique()
        assert counts.to_dict() == in_table[in_table > 0].to_dict()
    assert list(results.ruled_out_quotes["factor"]) == ["No harness"] * 2
    assert len(pickle.loads(pickle.dumps(results.quote_file)).denials) == 2


def test_denials_have_their_own_table_and_sheet(results):
    (row,) = results.ruled_out
    assert (row.factor, row.count, len(row.quotes)) == ("No harness", 2, 2)
    (section,) = [one for one in results.report().sections if one.anchor == "ruled-out"]
    assert "Rules the factor out" in section.blocks[0].rows[0].evidence[0].quotes[0][1]
    book = openpyxl.load_workbook(BytesIO(render_workbook(results.report(), results.quote_file)))
    assert [row[1] for row in list(book["Ruled out"].values)[3:]] == ["No harness"] * 2
    assert book["Quotes"].max_row - 3 == len(results.quotes)


def test_a_denial_is_dropped_where_a_column_finds_the_factor(tmp_path):
    columns = {"text": [DENYING] * 2 + [BLAMING], "cited": ["harness", "none", "none"]}
    settings = "factors: {No harness: {column: cited, has: harness}}"
    results = analysed(study(tmp_path, columns, settings))
    assert len(results.ruled_out_quotes) == results.ruled_out[0].count == 1


@pytest.mark.parametrize("quotes", ["true", "false"])
def test_denials_and_headings_are_masked(tmp_path, quotes):
    texts = ["Ana Okonjo Statement\nAna Okonjo was wearing a harness. She fell.", BLAMING] * 5
    masking = f"masking: {{names: [Ana Okonjo], quotes: {quotes}}}"
    results = analysed(study(tmp_path, {"text": texts}, masking))
    results.write_files(tmp_path)
    written = (tmp_path / "quotes.csv").read_text(encoding="utf-8") + results.to_json()
    assert "Okonjo" not in written
    assert ("was wearing" in written) == ("Statement" in written) == (quotes == "true")


def test_the_findings_table_of_an_ntsb_report(tmp_path):
    page = printed(
        "Probable Cause and Findings",
        "The pilot flew too slowly.",
        "Findings",
        {50: "Aircraft", 200: "Airspeed - Not attained/maintained"},
        {50: "Personnel issues", 200: "Aircraft control - Pilot"},
        "Factual Information",
        "He fell.",
        "The NTSB does not assign fault, and does not train pilots.",
    )
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports/one.pdf").write_bytes(pdf_of([page]))
    (tmp_path / "reports/two.txt").write_text("Findings\nAircraft were parked - he fell.")
    documents = hr.read_documents(tmp_path / "reports")
    assert "\nAircraft: Airspeed - Not attained/maintained\nPersonnel" in documents["text"][1]
    assert documents["findings"][1] == "Aircraft: Airspeed; Personnel issues: Aircraft control"
    assert pd.isna(documents["findings"][2])
    (tmp_path / "book.yaml").write_text(BOOK, encoding="utf-8")
    (tmp_path / "study.yaml").write_text("reports: reports\ncodebook: book.yaml\nresamples: 20")
    causes = [one for one in places(analysed(tmp_path).quotes) if one[0] != "Fell"]
    assert causes == [("Slow", "Findings", "stated", None)]


def example(name, folder, shared):
    study = (Path(__file__).parents[2] / "examples" / name / "study.yaml").read_text("utf-8")
    study = study.replace("../../../shared", shared.as_posix())
    (folder / "study.yaml").write_text(study + "resamples: 20\n", encoding="utf-8")
    return analysed(folder)


def test_the_chinese_roof_cases_blame_regulators_for_indirect_causes(tmp_path, shared):
    every = example("zh-roof-cases", tmp_path, shared).levels.any_cause
    counts = {(one.actor, one.level): one.count for one in every.by_both}
    assert counts["regulator", "indirect"] > 5 * counts.get(("regulator", "direct"), 0)
    assert counts["crew", "direct"] > counts.get(("firm", "direct"), 0)


def test_no_corrective_action_of_the_msha_reports_is_coded(tmp_path, shared):
    quotes = example("msha-fatal-reports", tmp_path, shared).quotes
    assert not quotes["passage"].str.match(r"\s*Corrective Action").any()
    assert not quotes["section"].str.match("(?i)corrective|general information").any()
    assert quotes["actor"][quotes["level"] == "root"].mode()[0] == "firm"

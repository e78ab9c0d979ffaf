"""R2: with no `masking` key, no file of out/ says who anyone is. All people are invented."""

import json
import re
import shutil

import pandas as pd
import pytest
from outputs import found_in
from studies import D1, analysed, write_study

from handrail.cli.code_command import code
from handrail.cli.score_command import score
from handrail.model.errors import HandrailError
from handrail.running import run
from handrail.text.persons.vocabulary import ORDINARY_WORDS

PEOPLE = [("Jan", "Kowalski"), ("Ysolde", "Brannoch"), ("Quorvath", "Zelnick")]
SECRETS = [
    *(
        "kowalski",
        "ysolde",
        "brannoch",
        "quorvath",
        "zelnick",
        "okonjo",
        "vasht",
        "李建国",
        "王某某",
    ),
    *("219-09-", "555-01", "1971-03", "3/4/1971", "elm row", "mailhost", "e2043"),
]
EVENTS = ["lost his balance", "was not wearing a harness"]


def columns(count=60):
    rows = []
    for row in range(count):
        given, surname = PEOPLE[row % 3]
        mention = [f"{given} {surname}", f"{given[0]}. {surname}", surname.upper(), given][row % 4]
        text = (
            f"Idris Okonjo, a 48-year-old foreman, led crew {row}. 班长王某某和死者李建国在场。 "
            f"{mention} (badge E2043{row}, DOB 3/4/1971) of 4 Elm Row {EVENTS[row % 2]} on a "
            f"gantry, said Okonjo on 415-555-01{row:02} and to pv@mailhost.example, with 李建国."
        )
        rows.append(
            {
                "Injured person": f"{surname}, {given}",
                "Date of birth": "1971-03-04",
                "Social Security Number": f"219-09-{1000 + row}",
                "Home address": "4 Elm Row, Vexmoor",
                "Supervisor": ["Pell Vasht", "Tavish Wood"][row // 2 % 2],
                "Case number": f"201-300-{4000 + row}",
                "Material": ["Wood", "Steel"][row % 2],
                "Narrative": text,
            }
        )
    return pd.DataFrame(rows)


SETTINGS = """\
codebook: falls
profile: [Injured person, Date of birth, Home address, Material]
factors:
  Boss: Supervisor
  Stuff: Material
  Own crew: {column: Supervisor, is: Pell Vasht}
differences: {by: Supervisor}
"""
REPORTS = "id: Case number, text: Narrative"


def test_no_output_of_run_code_or_score_names_anyone(tmp_path, capsys):
    study = write_study(tmp_path, columns(), SETTINGS, REPORTS)
    results = run(study)
    out = tmp_path / "out"
    code(study, out=out / "codes.csv", quotes=out / "coded.csv", json=True)
    new = columns(3).replace({"Kowalski": "Xandrel", "201-": "202-"}, regex=True)
    new.to_csv(tmp_path / "new.csv", index=False)
    score(study, tmp_path / "new.csv", out=out / "scores.html", json=True)
    (out / "terminal.txt").write_text("".join(capsys.readouterr()), encoding="utf-8")
    assert found_in(out, [*SECRETS, "xandrel", "tavish"]) == []
    assert found_in(out, ["gantry"])
    assert list(results.table.index) == list(columns()["Case number"])
    assert set(results.network.states("Stuff")) == {"Steel", "Wood"}
    assert len(set(results.network.states("Boss"))) == 2


@pytest.mark.parametrize("off", ["false", "none", "Off"])
def test_one_setting_turns_masking_off_and_no_number_changes(tmp_path, off):
    hidden = analysed(tmp_path / "on", columns(), "codebook: falls", REPORTS)
    shown = analysed(tmp_path / "off", columns(), f"codebook: falls\nmasking: {off}", REPORTS)
    assert shown.quotes["passage"].str.contains("Okonjo on 415-555-0101").any()
    assert json.loads(shown.to_json())["method"]["settings"]["masking"] is False
    assert hidden.table.equals(shown.table)
    assert [one.count for one in hidden.factors] == [one.count for one in shown.factors]
    marked = [{q.passage[q.start : q.end] for q in r.quotes.itertuples()} for r in (hidden, shown)]
    assert marked[0] == marked[1]


def test_a_masking_key_adds_to_the_default(tmp_path):
    settings = "codebook: falls\nmasking: {names: [Gantry Ltd, Crewco Inc.], phones: false}"
    table = columns().replace({"on a gantry": "at Crewco"}, regex=True)
    shown = analysed(tmp_path, table, settings, REPORTS).to_json()
    assert [word for word in ("Crewco", "Okonjo", "Zelnick", "555-01") if word in shown] == [
        "555-01"
    ]


def test_a_slip_in_the_setting_is_refused(tmp_path):
    with pytest.raises(HandrailError, match="names"):
        analysed(tmp_path, columns(), "codebook: falls\nmasking: {nmes: [A]}", REPORTS)


def test_the_same_inputs_give_the_same_pseudonyms(tmp_path):
    first, second = (analysed(tmp_path / name, columns(), SETTINGS, REPORTS) for name in "ab")
    assert first.to_json() == second.to_json()
    assert "[hidden value " in first.to_json()


def test_workers_named_like_words_change_nothing_else(tmp_path):
    names = ["Fall, Idris", "Wood, Tavish", "Young, Pell", "Hall", "Price", "高", "安全", "Zelnick"]
    text = (
        "Fall protection was not used by the young worker {row}. Wood planks in the hall broke and "
        "he lost his balance. 高处作业未系安全带。"
    )
    table = {
        "Employee name": names * 5,
        "Kind": ["Fall", "Wood", "高", "安全"] * 10,
        "text": [text.format(row=row) for row in range(40)],
    }
    settings = "codebook: falls\nfactors: {Price: Kind}\n"
    hidden = analysed(tmp_path / "on", table, settings, "text: text")
    shown = analysed(tmp_path / "off", table, f"{settings}masking: false", "text: text")
    assert hidden.quotes.equals(shown.quotes)
    on, off = (json.loads(one.to_json()) for one in (hidden, shown))
    on["method"]["settings"]["masking"] = False
    assert on == off


def test_people_of_rows_left_out_and_of_uncoded_text_are_hidden(tmp_path):
    table = {
        "Victim": ["Zelnick, Quorvath", *["Brannoch, Ysolde"] * 19],
        "Year": ["2019", *["2020"] * 19],
        "Title": [f"Fall number {row} is seen by Mr. Okonjo" for row in range(20)],
        "text": [f"Like Zelnick and Okonjo, no. {n} was not wearing a harness." for n in range(20)],
    }
    reports = "text: text, where: {Year: {is: '2020'}}"
    results = analysed(tmp_path, table, "codebook: falls", reports)
    passages = results.quotes["passage"][results.quotes["factor"] == D1]
    assert len(passages) == 19
    assert not passages.str.contains("Zelnick|Okonjo").any()


def test_phrases_taken_from_the_reports_lose_their_people(tmp_path, capsys):
    texts = [f"Roofer {row} was not wearing a harness." for row in range(20)]
    texts += [f"Mr. Zelnick was on roof {row}. ZELNICK slipped." for row in range(8)]
    results = analysed(tmp_path, {"text": texts})
    assert results.coding.concept_saturation.new_concepts == ("[person] slipped",)
    code(tmp_path / "reports.csv", propose=tmp_path / "draft.yaml", json=True)
    code(tmp_path, json=True)
    printed = capsys.readouterr().out
    assert "slipped" in printed
    assert "zelnick" not in printed.lower()


def test_names_of_files_lose_their_people(tmp_path):
    texts = {
        "Zelnick_2021": "Mr. Zelnick was not wearing a harness.",
        "zelnick copy": "Mr. Zelnick was not wearing a harness.",
        "peter_vasht": "He lost his balance.",
        "李建国坠落事故": "死者李建国未系安全带。",
        "Roof fall 7": "He slipped and fell.",
        "Susan Okonjo": "",
    }
    (tmp_path / "reports").mkdir()
    for name, text in texts.items():
        (tmp_path / "reports" / f"{name}.txt").write_text(text, encoding="utf-8")
    (tmp_path / "study.yaml").write_text("resamples: 20\nreports: reports\ncodebook: falls\n")
    ids = run(tmp_path).table.index
    assert found_in(tmp_path / "out", SECRETS) == []
    assert ids.is_unique
    assert "Roof fall 7.txt" in ids


@pytest.mark.parametrize("masking", ["", "masking:\n"])
def test_a_bare_table_and_a_study_that_cannot_keep_a_key_are_masked(tmp_path, masking):
    study = write_study(tmp_path / "study", columns(), f"codebook: falls\n{masking}", REPORTS)
    (study / ".handrail").write_text("a file, so nothing can be kept under this name")
    (loose := tmp_path / "loose").mkdir()
    shutil.copy(study / "reports.csv", loose)
    (out := tmp_path / "out").mkdir()
    code(study, quotes=out / "study.csv")
    code(loose / "reports.csv", codebook="falls", quotes=out / "loose.csv")
    assert found_in(out, SECRETS) == []
    assert len(found_in(out, ["gantry"])) == 2
    assert [file.name for file in loose.iterdir()] == ["reports.csv"]


def test_victims_of_real_investigations_are_in_no_result(shared, tmp_path):
    """The surnames are those before "a 48-year-old" that are no ordinary word."""
    table = pd.read_csv(shared / "data" / "msha_fatal_reports.csv")
    surnames = set(table["report"].str.extract(r"([A-Z][a-z]+), an? \d\d.year.old")[0].dropna())
    surnames = {name for name in surnames if name.lower() not in ORDINARY_WORDS}

    def left(settings):
        results = analysed(tmp_path, table, f"codebook: two-four\n{settings}", "text: report")
        shown = results.to_json() + " ".join(results.quotes["passage"])
        return {name for name in surnames if re.search(rf"\b{name}\b", shown)}

    assert len(left("masking: false")) > 5
    assert left("") == set()

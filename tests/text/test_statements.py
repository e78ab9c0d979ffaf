from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from handrail import code, read_codebook
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.text.open_coding.reading import find_faults
from handrail.text.quantities import find_quantity

FALLS = read_codebook("falls")


def shown(texts):
    return code(FALLS, texts).table.rename(columns=lambda name: name[:2])


def book_of(**cues):
    return Codebook("t", (Dimension("d"),), (Factor("f", "d", **cues),))


def test_r3_r4_forms_and_non_facts_under_a_bundled_book():
    lines = Path(__file__).with_name("falls_statements.txt").read_text(encoding="utf-8")
    rows = [line.split(" ", 2) for line in lines.splitlines()[1:]]
    table = shown([text for _, _, text in rows])
    assert [row for at, row in enumerate(rows) if table[row[0]][at] != int(row[1])] == []


def test_r4_no_absent_case_is_coded_present(shared):
    cases = pd.read_csv(shared / "cases" / "sentences.csv")
    cases = cases[(cases["present"] == 0) | (cases["kind"] != "other words")]
    table = shown(cases["text"])
    assert [
        row.text for row in cases.itertuples() if table[row.factor][row.Index] != row.present
    ] == []


def test_r3_a_whole_form_gives_only_what_its_answers_say():
    form = """INCIDENT RECORD
Name: A. Worker   Shift: day
Lanyard attached: No
Guardrail in place: Yes
Slippery surface:
Defective equipment: ☐ Yes ☒ No
☐ Lack of training  ☐ Scaffold collapsed  ☒ Lost balance
Injuries: none"""
    coding = code(FALLS, [form])
    quotes = [(row.factor[:2], form[row.start : row.end]) for row in coding.quotes.itertuples()]
    assert quotes == [("D1", "Lanyard attached: No"), ("E4", "☒ Lost balance")]
    assert [name[:2] for name in coding.ruled_out if coding.ruled_out[name][0]] == ["C3", "D2"]


def test_r3_an_answer_never_comes_from_the_next_report():
    coding = code(book_of(hazards="scaffold collapse"), ["The scaffold collapsed", "No"])
    assert coding.table.f.tolist() == [True, False]


def test_r3_a_topic_that_is_only_printed_on_the_form_does_not_count():
    texts = ["☐ Ladder ☒ Stairs", "Ladder: ____", "☒ Ladder ☐ Stairs", "Ladder secured: No"]
    assert code(book_of(mentions="ladder"), texts).table.f.tolist() == [False, False, True, True]


def test_r3_open_coding_reads_answers_too():
    found = find_faults(["Defective ladder: No", "☐ Defective ladder", "A defective ladder."])
    assert found["report"].tolist() == [2]


@pytest.mark.parametrize(
    ("text", "kind", "value", "words"),
    [
        ("Fall height: 6 m", "fall height", 6, "6 m"),
        ("Height of fall (m): 4.5\nAge: 30", "fall height", 4.5, "4.5"),
        ("| Distance fallen | about 10 ft |", "fall height", 3.048, "10 ft"),
        ("Fall height (ft)\t20", "fall height", 6.096, "20"),
        ("Fall height:\n3 metres", "fall height", 3, "3 metres"),
        ("坠落高度（米）：8", "fall height", 8, "8"),
        ("He fell <b>5</b>&nbsp;m to the ground.", "fall height", 5, "5</b>&nbsp;m"),
        ("Witness age: 61\nAge\t34\nSex\tM", "age", 34, "Age\t34"),
        ("Age (years): 52", "age", 52, "52"),
        ("年龄：41 工龄：3年", "age", 41, "41"),
        ("年龄：41 工龄：3年", "service", 3, "3年"),
        ("Length of service (months): 18", "service", 1.5, "18"),
    ],
)
def test_r3_quantities_in_fields(text, kind, value, words):
    found = find_quantity([text], kind).iloc[0]
    assert found["value"] == pytest.approx(value)
    assert text[int(found["start"]) : int(found["end"])] == words


@pytest.mark.parametrize(
    "text", ["Fall height: 6", "Fall height: N/A", "Maximum fall height (m): 2"]
)
def test_r3_a_height_needs_its_unit_and_a_fall(text):
    assert find_quantity([text], "fall height").empty


def test_r4_a_fault_of_the_response_holds_after_the_accident():
    book = book_of(hazards="瞒报", safeguards="first aid")
    texts = ["After the accident, no first aid was given.", "事故发生后，该矿瞒报。"]
    assert code(book, texts).table.f.all()


def test_r4_quotes_in_html_keep_their_offsets():
    text = "<p>Rain.</p><p>He was <b>not</b> wearing a&nbsp;harness.</p>"
    quote = code(FALLS, [text]).quotes.iloc[0]
    assert text[quote.start : quote.end] == "not</b> wearing a&nbsp;harness"


WORDS = (
    "Harness worn slipped No Yes N/A if had would after the accident not a factor 0 <b> <td> (x)"
)
PIECES = [*WORDS.split(), *":?|\t\n☐☒()[]_-.,;是否无未系安全带：。不得"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), max_size=4))
def test_any_text_is_coded_alike_alone_or_with_others(texts):
    book = book_of(hazards="slip", safeguards="harness/安全带")
    together = code(book, texts).quotes
    for report, text in enumerate(texts):
        alone = code(book, [text]).quotes
        spans = together.loc[together["report"] == report, ["start", "end"]]
        assert spans.to_numpy().tolist() == alone[["start", "end"]].to_numpy().tolist()
        assert ((alone["start"] < alone["end"]) & (alone["end"] <= len(text))).all()

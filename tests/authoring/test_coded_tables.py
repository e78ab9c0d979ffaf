import pandas as pd
import pytest
from studies import analysed

from handrail.analyses.study_file import read_study
from handrail.authoring.starting.coded_tables import parse_values
from handrail.authoring.starting.from_table import start_study
from handrail.model.errors import HandrailError
from handrail.study.coding.encoder import Encoder
from handrail.study.reports.corpus import read_corpus

CODES = "1=yes,2=no,3=unknown"


def saved(folder, **columns):
    """A table of 12 accidents, in which each column repeats the cells given."""
    cells = {name: (list(given) * 12)[:12] for name, given in columns.items()}
    pd.DataFrame({"id": range(100, 112), **cells}).to_csv(folder / "t.csv", index=False)
    return folder / "t.csv"


def counts(folder):
    study = read_study(folder)
    factors = Encoder().fit_factors(study, read_corpus(study, needs_text=False), {})
    return {name: one.values.value_counts().to_dict() for name, one in factors.items()}


@pytest.mark.parametrize("words", ["yes no", "Y N", "1 0", "1.0 0.0", "TRUE FALSE", "是 否"])
def test_columns_of_yes_and_no_become_factors(tmp_path, words):
    yes, no = words.split()
    start_study(tmp_path, saved(tmp_path, a=[yes, no, no], b=[yes, no], region="NSEW"))
    assert counts(tmp_path) == {"a": {"yes": 4, "no": 8}, "b": {"yes": 6, "no": 6}}


def test_numbered_answers_are_asked_about_and_then_read(tmp_path):
    file = saved(tmp_path, a="1223", b="12.", c="100", sex="12", never="2")
    with pytest.raises(HandrailError, match=f'--values "{CODES}"'):
        start_study(tmp_path, file)
    said = " ".join(start_study(tmp_path, file, values=CODES).guesses)
    assert "'a', 'b', 'c'. A column may only look like" in said
    assert "'sex'" in said
    assert counts(tmp_path) == {
        "a": {"yes": 3, "no": 6},
        "b": {"yes": 4, "no": 4},
        "c": {"yes": 4, "no": 8},
    }


def test_codes_may_have_a_decimal_point_and_mixed_columns_are_named(tmp_path):
    file = saved(tmp_path, a=["1.0", "2.0", "2.0", "3.0"], b=["yes", "no", "partly"])
    said = start_study(tmp_path, file, values=CODES).guesses
    assert "Not taken, as they hold other answers beside yes and no: 'b'." in said
    assert counts(tmp_path) == {"a": {"yes": 3, "no": 6}}


def test_suggested_lines_work_when_switched_on(tmp_path):
    file = saved(tmp_path, a="12", sex="112", age=range(20, 32), tick=["x", "", ""])
    study = start_study(tmp_path, file, values=CODES).file
    text = study.read_text(encoding="utf-8")
    for name in ("sex", "age", "tick"):
        text = text.replace(f"# {name}:", f"{name}:")
    study.write_text(text.replace("a: a", "No harness: a"), encoding="utf-8")
    found = counts(tmp_path)
    assert found["No harness"] == {"yes": 6, "no": 6}
    assert found["sex"] == {"1": 8, "2": 4}
    assert found["tick"] == {"yes": 4, "no": 8}
    assert list(found["age"].values()) == [4, 4, 4]


def test_the_shared_map_is_for_columns_that_hold_its_codes(tmp_path):
    saved(tmp_path, a="122", word="AB", wide="1234")
    head = "reports: {file: t.csv, values: {1: yes, 2: no, 3: unknown}}\nfactors:\n"
    (tmp_path / "study.yaml").write_text(
        head + "  w: word\n  x: {column: a, is: no}\n  y: {column: wide, is: 4}"
    )
    assert counts(tmp_path) == {
        "w": {"A": 6, "B": 6},
        "x": {"yes": 8, "no": 4},
        "y": {"yes": 3, "no": 9},
    }
    (tmp_path / "study.yaml").write_text(head + "  y: wide")
    with pytest.raises(HandrailError, match="also holds '4'"):
        counts(tmp_path)


def test_not_applicable_leaves_a_column_yes_or_no_and_is_noted(tmp_path):
    new = start_study(tmp_path, saved(tmp_path, a=["Yes", "No", "N/A"], b="YN"))
    assert any("missing: [N/A]" in guess for guess in new.guesses)
    assert counts(tmp_path)["a"] == {"yes": 4, "no": 4}
    study = read_study(tmp_path)
    factor = Encoder().fit_factors(study, read_corpus(study, needs_text=False), {})["a"]
    assert not factor.graded
    assert "`missing`" in factor.readings[0].description


@pytest.mark.parametrize("given", ["1=yes", "1=yes,2=maybe,3=no", "1=yes,1=no", "yes,no"])
def test_unclear_values_are_refused(given):
    with pytest.raises(HandrailError, match="--values"):
        parse_values(given)


def test_a_panel_is_named_as_one(tmp_path):
    file = saved(tmp_path, mine="AAAABBBBCCCC", year=range(2001, 2005), days=[0, 14, 31])
    with pytest.raises(HandrailError, match=r"panel: \{site: mine, period: \[year\]\}"):
        start_study(tmp_path, file)


def test_the_face_table_runs_with_the_one_option(tmp_path, shared):
    file = shared / "data/face_construction.csv"
    with pytest.raises(HandrailError, match=CODES):
        start_study(tmp_path, file)
    study = start_study(tmp_path, file, values=CODES).file
    study.write_text(study.read_text(encoding="utf-8") + "resamples: 20\n", encoding="utf-8")
    found = counts(tmp_path)
    assert found["fall"] == {"yes": 325, "no": 443}
    assert found["PFAS_Rec"] == {"yes": 212, "no": 114}
    assert "GENDER" not in found
    assert analysed(tmp_path).reports.used == 768

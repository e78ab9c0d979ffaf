import re

import pandas as pd
import pytest
from studies import CARELESS, HARNESS, NOTHING, analysed

from handrail.analyses.study_file import read_study
from handrail.authoring.starting.from_table import start_study
from handrail.model.errors import HandrailError

STORY = "A roofer was laying sheets near the eaves of a two-storey house that morning."


def table(rows=40):
    return pd.DataFrame(
        {
            "Title": [
                f"Worker {'hurt' if n % 3 else 'killed'} in accident {n}" for n in range(rows)
            ],
            "Case No.": [f"{n:03}" for n in range(rows)],
            "When": [f"{n % 28 + 1}/02/2021" for n in range(rows)],
            "tags: #all": [f"roof, {'fall' if n % 4 else 'fire'}, ladder" for n in range(rows)],
            "What [happened]": [
                f"{STORY} {[HARNESS, CARELESS, NOTHING][n % 5 % 3]}" for n in range(rows)
            ],
            "digest": STORY.lower().replace(" the", ""),
            "Corrective action": [f"{STORY} {STORY} {n}" for n in range(rows)],
        }
    )


@pytest.fixture
def started(tmp_path):
    source = tmp_path / "事故 data #1.csv"
    table().to_csv(source, index=False)
    return start_study(tmp_path / "my study", source, "falls")


def test_it_finds_the_columns_and_the_study_runs_unedited(started):
    reports = read_study(started.file).content.reports
    assert (reports.text, reports.id, reports.date) == (("What [happened]",), "Case No.", "When")
    assert analysed(started.file.parent).reports.used == 40


def test_the_suggested_lines_run_when_switched_on(started):
    text = started.file.read_text(encoding="utf-8")
    text = re.sub(r"(?m)^( *)# (?=where|design|outcome|factors|  my)", r"\1", text)
    started.file.write_text(text, encoding="utf-8")
    results = analysed(started.file.parent)
    assert (results.reports.used, results.outcome.count) == (30, 10)


def test_it_never_overwrites_a_study(started, tmp_path):
    before = started.file.read_bytes()
    with pytest.raises(HandrailError, match="already"):
        start_study(started.file.parent, tmp_path / "other.csv")
    assert started.file.read_bytes() == before


def test_a_table_without_prose_names_the_option_and_leaves_no_folder(tmp_path):
    (tmp_path / "numbers.csv").write_text("a,b\n1,2\n3,4\n")
    with pytest.raises(HandrailError, match="--text"):
        start_study(tmp_path / "study", tmp_path / "numbers.csv")
    assert not (tmp_path / "study").exists()


def test_the_osha_reports_run_unedited(tmp_path, shared):
    start_study(tmp_path, shared / "data/osha_construction.csv", "falls")
    results = analysed(tmp_path)
    assert (results.reports.used, results.method.text_columns) == (9995, ("narrative",))

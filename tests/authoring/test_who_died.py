"""R1: `new` reads who died from a column's values, and no test matches their opposite."""

import pandas as pd
import pytest
from studies import HARNESS, NOTHING, SLIP, analysed, write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.starting.from_table import start_study
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study
from handrail.study.tables.deaths import heads_deaths, says_death


def started(folder, options=None, **columns):
    """Sixty reports. Each column is given as its values with their counts."""
    cells = {
        name: [value for value, count in counts.items() for _ in range(count)]
        for name, counts in columns.items()
    }
    texts = [
        f"On job {n} a roofer was at work. {[HARNESS, SLIP, NOTHING][n % 3]}" for n in range(60)
    ]
    pd.DataFrame({"Narrative": texts, **cells}).to_csv(folder / "t.csv", index=False)
    return start_study(folder, folder / "t.csv", "falls", **options or {})


def outcome_counts(folder):
    outcome = code_study(read_study(folder), no_progress).outcome
    return outcome and (int(outcome.found.sum()), int(outcome.values.count()))


@pytest.mark.parametrize(
    "cell",
    [
        "Fatal",
        "FATALITY",
        "K - Fatal injury",
        "1 - Fatal",
        "Non-employee fatality",
        "Fatal - no witnesses",
        "Deceased",
        "2 killed, 0 injured",
        "0 injured 1 killed",
        "Fatalities: 2",
        "Injured: 0, Killed: 1",
        "Died in hospital",
        "死亡",
        "1人死亡",
        "死亡10人",
        "1人死亡0人受伤",
        "重伤0人死亡1人",
        "一死两伤",
        "1死0伤",
        "亡人事故",
        "工亡",
        "２人遇难",
        "抢救无效死亡",
        "非生产性死亡",
    ],
)
def test_cells_that_tell_of_a_death(cell):
    assert says_death(cell) is True


@pytest.mark.parametrize(
    "cell",
    [
        "Non-fatal",
        "Nonfatal",
        "NON FATAL INJURY",
        "non_fatal",
        "Not fatal",
        "No fatalities",
        "No injuries or deaths",
        "Near-fatal",
        "Potentially fatal",
        "Injury (non-fatal)",
        "Fatal: No",
        "Fatal - no",
        "Fatalities (0)",
        "0 deaths, 2 injured",
        "2 injured 0 killed",
        "Deaths: 0, Injured: 3",
        "Nobody was killed",
        "Fatality-free",
        "Did not result in death",
        "死亡0人",
        "0人死亡",
        "无人死亡",
        "未造成人员死亡",
        "重伤1人死亡0人",
        "0死3伤",
        "零死亡",
        "非死亡事故",
        "死亡：无",
        "死亡人数0",
        "没有死亡",
        "受伤2人，死亡 0 人",
    ],
)
def test_cells_that_deny_one(cell):
    assert says_death(cell) is False


def test_headings_that_ask_who_died():
    asking = ["Fatal", "Fatal?", "is_fatal", "No. of deaths", "NumKilled", "死亡人数", "是否死亡"]
    other = ["Non-fatal injuries", "Age at death", "Cause of death", "Fatality rate", "死亡原因"]
    assert [name for name in [*asking, *other] if heads_deaths(name)] == asking


@pytest.mark.parametrize(
    ("name", "counts", "known"),
    [
        ("Severity", {"Fatal": 7, "fatal ": 2, "Non-fatal": 31, "Near miss": 20}, 60),
        ("Type", {"Fatality": 9, "Lost time injury": 41, "No injury": 5, "Unknown": 5}, 55),
        ("伤亡情况", {"1人死亡": 6, "死亡2人": 3, "死亡0人": 30, "无人死亡": 21}, 60),
        ("Fatal", {"Yes": 9, "No": 48, "N/A": 1, None: 2}, 57),
        ("Fatal?", {"x": 9, None: 51}, 60),
        ("是否死亡", {"是": 9, "否": 51}, 60),
        ("Mortality", {"1": 9, "0": 51}, 60),
        ("Fatal (1=yes, 0=no)", {"1": 9, "0": 51}, 60),
        ("Survived", {"N": 9, "Y": 51}, 60),
        ("Deaths", {"1": 5, "2": 3, "11": 1, "0": 51}, 60),
        ("Deaths", {"1": 5, "2": 4, None: 51}, 60),
        ("死亡人数", {"1 人": 5, "3人。": 4, "0 人": 49, "未提供": 2}, 58),
        ("Number killed", {"one": 5, "2": 4, "none": 51}, 60),
        ("Outcome", {"Fatal": 9, None: 51}, 60),
    ],
)
def test_a_plain_column_switches_the_outcome_on(tmp_path, name, counts, known):
    new = started(tmp_path, **{name: counts})
    assert not new.questions
    assert read_study(tmp_path).content.design == "severity"
    assert outcome_counts(tmp_path) == (9, known)


def test_each_value_is_printed_with_its_count_and_the_study_runs(tmp_path):
    new = started(tmp_path, Severity={"Fatal": 9, "Non-fatal": 31, "Near miss": 20})
    assert "Fatal: 'Fatal' (9)." in new.guesses
    assert "Not fatal: 'Non-fatal' (31), 'Near miss' (20)." in new.guesses
    assert "is: [Fatal]" in new.file.read_text("utf-8")
    assert analysed(tmp_path).outcome.count == 9


def test_a_single_death_still_runs(tmp_path):
    started(tmp_path, Severity={"Fatal": 1, "Injury": 59})
    assert analysed(tmp_path).outcome.count == 1


def test_a_column_that_says_so_outright_beats_titles_and_what_might_have_been(tmp_path):
    titles = {f"Worker {'killed' if n < 20 else 'hurt'} on job {n}": 1 for n in range(60)}
    worst = {"Potential severity": {"Fatal": 40, "Minor injury": 20}}
    started(tmp_path, Title=titles, **worst, Fatal={"Yes": 9, "No": 51})
    assert outcome_counts(tmp_path) == (9, 60)


@pytest.mark.parametrize(
    ("columns", "named"),
    [
        ({"Fatal": {"1": 9, "2": 51}}, "counts of deaths, or codes"),
        ({"Fatal (0=yes, 1=no)": {"0": 9, "1": 51}}, "counts of deaths, or codes"),
        ({"Deaths": {"0": 40, "1": 15, "99": 5}}, "counts of deaths, or codes"),
        ({"Severity": {"1": 20, "2": 20, "3": 20}}, "'1', '2', '3'"),
        ({"Severity": {"Serious or fatal": 9, "Minor": 51}}, "'Serious or fatal'"),
        ({"Severity": {"Fatal": 8, "Fatl": 1, "Minor": 51}}, "'Fatl'"),
        ({"Fatal": {"Yes": 20, "No": 3, None: 37}}, "Does a blank mean no"),
        ({"Fatal": {"Y": 9, "N": 51}, "Degree": {"Injury": 51, "Fatal": 9}}, "disagree"),
        ({"Title": {f"Man {'dies' if n < 9 else 'hurt'}, job {n}": 1 for n in range(60)}}, "in 9 "),
    ],
)
def test_an_unclear_column_is_asked_about(tmp_path, columns, named):
    (question,) = started(tmp_path, **columns).questions
    assert named in question
    assert outcome_counts(tmp_path) is None


def test_codes_that_were_explained_are_read(tmp_path):
    started(tmp_path, {"values": "1=yes,2=no,3=unknown"}, Fatal={"1": 9, "2": 47, "3": 4})
    assert outcome_counts(tmp_path) == (9, 56)


def test_there_is_nothing_to_compare_where_all_died(tmp_path):
    new = started(tmp_path, Deaths={"1": 50, "2": 10})
    assert "Outcome: none, as every report is fatal by 'Deaths'." in new.guesses
    assert outcome_counts(tmp_path) is None


@pytest.mark.parametrize(
    ("word", "values"),
    [
        ("fatal", ["Fatal", "Non-fatal"]),
        ("死亡", ["1人死亡", "死亡0人"]),
        ("死亡", ["1人死亡", "无人死亡"]),
        ("injury", ["Minor injury", "No injury"]),
    ],
)
@pytest.mark.parametrize(
    "setting",
    [
        "design: severity\noutcome: {column: how, has: %s}",
        "factors: {bad: {column: how, has: %s}}",
    ],
)
def test_has_is_refused_where_it_would_match_a_denial(tmp_path, word, values, setting):
    write_study(tmp_path, {"text": [SLIP] * 4, "how": values * 2}, setting % word)
    with pytest.raises(HandrailError, match=f"would also match '{values[1]}'.*`is`.*'{values[0]}'"):
        outcome_counts(tmp_path)


def test_has_may_ask_for_the_denial_itself(tmp_path):
    columns = {"text": [SLIP] * 3, "how": ["Fatal", "Non-fatal", "Non-fatal"]}
    write_study(tmp_path, columns, "design: severity\noutcome: {column: how, has: non-fatal}")
    assert outcome_counts(tmp_path) == (2, 3)


def test_in_free_text_a_denied_death_is_no_match(tmp_path):
    titles = [f"{['Fatal', 'Non-fatal', 'Near fatal'][n % 3]} fall on job {n}" for n in range(150)]
    settings = "design: severity\noutcome: {column: title, has: fatal}"
    write_study(tmp_path, {"text": [SLIP] * 150, "title": titles}, settings, "text: text")
    assert outcome_counts(tmp_path) == (50, 150)


def test_a_new_word_for_death_is_not_counted_as_survival(tmp_path):
    columns = {"text": [SLIP] * 3, "how": ["Fatal", "Injury", "Fatality"]}
    write_study(
        tmp_path, columns, "design: severity\noutcome: {name: fatal, column: how, is: Fatal}"
    )
    with pytest.raises(HandrailError, match="also holds 'Fatality'"):
        outcome_counts(tmp_path)


@pytest.mark.parametrize(
    ("heading", "dead", "alive"),
    [
        ("傷亡情況", "1人罹難", "無人死亡"),
        ("Severity", "Fatal", "Other than fatal"),
        ("Outcome", "Passed away", "Recovered"),
        ("Deaths", "1", "-"),
        ("死亡（人）", "2", "/"),
        ("死亡人数（含失踪）", "1", "0"),
        ("Total Fatal Injuries", "1", "0"),
        ("Death (G)", "X", None),
        ("Fatal", "1 - Yes", "2 - No"),
        ("Fatal", "Yes (in hospital)", "No"),
    ],
)
def test_further_ways_to_say_who_died(tmp_path, heading, dead, alive):
    started(tmp_path, **{heading: {dead: 12, alive: 45, "Pending": 3}})
    assert outcome_counts(tmp_path) == (12, 57)


@pytest.mark.parametrize(
    "columns",
    [
        {"Killed/Injured": {"1/0": 12, "0/1": 48}},
        {"Fatal (1=yes, 2=no)": {"1": 12, "2": 48}},
        {"Employee deaths": {"1": 12, "0": 48}, "Contractor deaths": {"0": 50, "1": 10}},
    ],
)
def test_a_column_that_tells_only_part_is_asked_about(tmp_path, columns):
    assert started(tmp_path, **columns).questions
    assert outcome_counts(tmp_path) is None


def test_a_total_of_deaths_comes_before_its_parts(tmp_path):
    started(tmp_path, **{"Employee deaths": {1: 12, 0: 48}, "Total deaths": {1: 20, 0: 40}})
    assert outcome_counts(tmp_path) == (20, 60)


def test_an_accident_with_a_victim_of_unknown_fate_is_not_counted_as_mild(tmp_path):
    hurt = ["Minor", "Unknown", "Fatal", "Unknown", "Minor", "Minor"]
    columns = {"id": [1, 1, 2, 2, 3, 3], "text": [SLIP] * 2 + [HARNESS] * 2 + [NOTHING] * 2}
    settings = "design: severity\noutcome: {name: fatal, column: hurt, is: Fatal}"
    write_study(tmp_path, {**columns, "hurt": hurt}, settings, "id: id")
    assert outcome_counts(tmp_path) == (1, 2)


def test_rows_that_may_be_no_accidents_are_pointed_out(tmp_path):
    columns = {"Roof accident": {"yes": 35, "no": 25}, "Fatal accident": {"no": 40, "yes": 20}}
    (question,) = started(tmp_path, **columns).questions
    assert "'Roof accident' says no in 25" in question

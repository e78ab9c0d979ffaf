"""Filters, comparisons, a report's own view and exports, against counts made by hand."""

import io
import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.stats import fisher_exact
from studies import D1, E4, HARNESS, NOTHING, SLIP, TIED_OFF, analysed, yes_no

import handrail
from handrail.exploring.alike import Likeness
from handrail.exploring.comparing import Comparison
from handrail.exploring.explorer import open_explorer
from handrail.exploring.exporting import as_csv, as_workbook
from handrail.exploring.filtering import select, typed_words
from handrail.exploring.listing import entries
from handrail.exploring.reading import chain_of, view_report
from handrail.exploring.shares import factor_bars
from handrail.model.errors import HandrailError
from handrail.model.language import catalogue
from handrail.report.selections import (
    MODELLED,
    during,
    having,
    in_column,
    lacking,
    not_knowing,
    on_arc,
)

ROWS = np.arange(60)
TEXTS = [f"{[HARNESS, SLIP, NOTHING][row % 3]} Job {row}." for row in ROWS]
TEXTS[2] = "=Mr. Kowalski climbed two LADDERS by the gantry. Kowalski fell. 顶\n板冒落。"
TEXTS[5] = f"{TIED_OFF} He hurt his bladder at the gantry on Kowalski Street."
TEXTS[57] = "He was not wearing a harness, causing him to slip."
TEXTS[0] = f"{HARNESS} {SLIP}"
COLUMNS = {
    "id": [f"R{row}" for row in ROWS],
    "text": TEXTS,
    "date": [f"{2020 + row // 20}-03-15" if row else None for row in ROWS],
    "shift": np.where(ROWS < 30, "day=1", "night"),
    "rain": [None if row % 10 == 9 else "yes" if row < 28 else "no" for row in ROWS],
    "wind": yes_no(ROWS % 2),
    "Employer": np.where(ROWS % 2, "Acme Roofing", "Zenith Steel"),
    "Witness": np.where(ROWS % 2, "Maria Lopez", "Peter Novak"),
}
STUDY = """
codebook: falls
factors: {Rain: rain, Wind: wind, Night: {column: shift, is: night}}
adjust_for: []
"""


def explored(folder, masking="{columns: [Employer]}", **changes):
    keys = "id: id, text: text, date: date, duplicates: keep"
    results = analysed(folder, COLUMNS | changes, f"{STUDY}masking: {masking}", reports=keys)
    return open_explorer(folder / "study.yaml", results)


@pytest.fixture(scope="module")
def explorer(tmp_path_factory):
    return explored(tmp_path_factory.mktemp("study"))


@pytest.fixture(scope="module")
def next_run(explorer):
    """The same study again, with a text changed and with no quotes."""
    texts = [text.replace("bladder at the gantry", "arm") for text in TEXTS]
    return explored(explorer.run.study.source.path.parent, "{quotes: false}", text=texts)


def rows(explorer, selection):
    selected = select(explorer, selection)
    assert not selected.faults
    return selected.rows.tolist()


def marked(pieces):
    return [one.text for one in pieces if one.marks]


def test_an_unknown_cell_is_neither_yes_nor_no(explorer):
    blank = [9, 19, 29, 39, 49, 59]
    assert rows(explorer, not_knowing("Rain")) == blank
    assert rows(explorer, lacking("Rain")) == [row for row in range(28, 60) if row not in blank]
    selected = select(explorer, having("Rain"))
    assert np.flatnonzero(selected.undecided).tolist() == blank
    assert Comparison(selected).counts == [26, 28]
    bars = {x.label: x for one in factor_bars(select(explorer, having("Wind"))) for x in one.bars}
    rain = bars["Rain"]
    assert (rain.inside.count, rain.inside.total, rain.overall.total) == (12, 24, 54)
    assert rain.change == pytest.approx(12 / 24 - 26 / 54)
    assert bars["Wind"].change is None


def test_filters_narrow_each_other_and_values_of_one_column_are_alternatives(explorer):
    assert rows(explorer, (("to", "2020"),)) == list(range(1, 20))
    assert rows(explorer, during("2021") + in_column("shift", "day=1")) == list(range(20, 30))
    assert len(rows(explorer, in_column("Shift", "day=1", "NIGHT"))) == 60
    assert rows(explorer, (*having("D1", "Wind=yes"), ("from", "2022"))) == [45, 51, 57]


@pytest.mark.parametrize(
    "wrong",
    [having("Snow"), in_column("shift", "dusk"), in_column("Witness", "Maria Lopez"), during("x")],
)
def test_a_condition_that_cannot_be_met_is_a_fault_and_no_count(explorer, wrong):
    selected = select(explorer, having("Rain") + wrong)
    assert [fault.pairs for fault in selected.faults] == [wrong]


@pytest.mark.parametrize(
    ("typed", "found", "words"),
    [
        ("ladder", [2], ["LADDERS"]),
        ("顶板", [2], ["顶板"]),
        ('gantry "tied off"', [5], ["tied off", "gantry"]),
        ('"ｊｏｂ 1"', [1], ["Job 1"]),
        ("(.*", [], []),
    ],
)
def test_words_are_found_and_marked(explorer, typed, found, words):
    selected = select(explorer, typed_words(typed))
    assert selected.rows.tolist() == found
    assert [word for one in entries(selected, 1) for word in marked(one.excerpt)] == words


def test_nothing_masked_is_found_shown_or_exported(explorer):
    assert rows(explorer, typed_words("kowal")) == [5]  # There it is a street.
    assert rows(explorer, typed_words("person")) == []
    selected = select(explorer, typed_words("climbed"))
    book = openpyxl.load_workbook(io.BytesIO(as_workbook(selected)))
    shown = [
        repr(list(entries(selected, 1))),
        repr([(one.text, one.cells) for one in [view_report(selected, "R2")]]),
        repr(Likeness(explorer).most_like(2)),
        repr([column.values for column in explorer.columns]),
        as_csv(selected).decode(),
        repr([list(sheet.values) for sheet in book]),
    ]
    assert not re.search("(?i)kowalski|zenith|acme|novak", "".join(shown))
    assert "[person] fell" in shown[0]
    assert "[hidden value" in shown[4]


def test_without_quotes_no_passage_is_shown_or_searched(next_run):
    explorer = next_run
    selected = select(explorer, ())
    assert select(explorer, typed_words("gantry")).faults
    assert view_report(selected, "R2").text == []
    assert b"gantry" not in as_csv(selected)
    assert [one.words for one in Likeness(explorer).most_like(57)] == [[]] * 5


def test_an_export_holds_the_selection_with_blanks_and_no_formula(explorer):
    selected = select(explorer, (("to", "2020"),))
    table = pd.read_csv(io.BytesIO(as_csv(selected)), index_col="Report")
    assert table.index.tolist() == [f"R{row}" for row in range(1, 20)]
    assert table.index[table["Rain"].isna()].tolist() == ["R9", "R19"]
    assert table.loc["R2", "The report's text"].startswith("'=")
    sheet = openpyxl.load_workbook(io.BytesIO(as_workbook(selected)))["In the selection"]
    assert (sheet.max_row, sheet["C5"].data_type, sheet["C5"].value[0]) == (22, "s", "=")


def test_an_arc_puts_first_the_reports_that_state_it(explorer):
    selected = select(explorer, on_arc(D1, E4))
    assert [(x.report, x.states_link) for x in entries(selected, 1)] == [
        ("R57", True),
        ("R0", False),
    ]
    chain = chain_of(explorer, 57)
    assert [(chain.steps[a].factors, chain.steps[b].factors) for a, b in chain.arrows] == [
        ((D1,), (E4,))
    ]


def test_a_report_shows_its_codes_what_it_rules_out_and_its_like(explorer):
    everything = select(explorer, ())
    view = view_report(everything, "R5")
    assert "".join(one.text for one in view.text) == TEXTS[5]
    assert (view.ruled_out, view.neighbours) == ([D1], ("R4", "R6"))
    assert view_report(everything, "R9").unknown == ["Rain"]
    nearest = Likeness(explorer).most_like(2)
    assert "gantry" in next(one.words for one in nearest if one.report == "R5")
    assert "R2" not in [one.report for one in nearest]


def test_a_comparison_tests_only_what_the_filters_leave_open(explorer):
    tested = Comparison(select(explorer, in_column("shift", "night"))).tested()
    found = {one.name: one for one in tested.differences}
    assert [(one.name, one.clear) for one in tested.fixed] == [("Night", False)]
    assert [name for name, one in found.items() if one.clear] == ["Rain"]
    assert found["Rain"].p_value >= fisher_exact([[0, 27], [26, 1]]).pvalue * 0.999
    assert (found["Wind"].in_group.count, found["Wind"].in_others.total) == (15, 30)
    # Whoever searches for a factor's own words finds the factor.
    by_word = Comparison(select(explorer, typed_words("harness"))).tested()
    assert [one.name for one in by_word.fixed] == [D1]
    assert D1 not in [one.name for one in by_word.differences]


def test_no_report_stands_on_both_sides(explorer):
    night, wind = (select(explorer, having(name)) for name in ("Night", "Wind"))
    both = select(explorer, having("Night", "Wind"))
    crossing, nested = Comparison(night, wind), Comparison(night, both)
    assert (crossing.shared, crossing.inner, crossing.counts) == (15, None, [15, 15])
    assert (nested.shared, nested.inner, nested.counts) == (15, "B", [15, 15])
    assert not (nested.sides[0] & nested.sides[1]).any()
    assert not Comparison(night, night).possible
    assert not Comparison(select(explorer, ())).possible


def test_results_are_explored_with_the_reports_of_their_own_run(explorer, next_run):
    file = next_run.run.study.source.path
    assert rows(open_explorer(file, explorer.results), typed_words("gantry")) == [2, 5]
    for kept in (file.parent / ".handrail/runs").iterdir():
        kept.write_bytes(b"damaged")
    with pytest.raises(HandrailError, match="Press Run"):
        open_explorer(file, explorer.results)


def test_a_calculated_number_on_what_no_report_shows_opens_all_reports(tmp_path):
    columns = {"a": yes_no(ROWS % 2), "b": yes_no(ROWS % 3), "top": yes_no(ROWS % 6)}
    study = """
        factors: {A: a, B: b}
        hierarchy: {top: {name: Top, column: top}, groups: {Hidden: {factors: [A, B]}}}
    """
    explorer = open_explorer(tmp_path / "study.yaml", analysed(tmp_path, columns, study))
    assert rows(explorer, having("Hidden")) == []
    assert len(rows(explorer, having("Hidden") + MODELLED)) == 60


def test_the_templates_are_translated():
    templates = Path(handrail.__file__).parent.rglob("templates/*.html")
    keys = {key for one in templates for key in re.findall(r'\bt\("(.+?)"', one.read_text("utf-8"))}
    assert keys - set(catalogue("zh")) == set()

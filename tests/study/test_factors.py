import numpy as np
import pytest
from studies import CARELESS, D1, HARNESS, NOTHING, TIED_OFF, analysed, factor, findings

from handrail.model.errors import HandrailError


def test_shares_count_mentions_and_coverage_counts_what_is_ruled_out_too(tmp_path):
    results = analysed(tmp_path, {"narrative": [HARNESS] * 30 + [TIED_OFF] * 3 + [NOTHING] * 67})
    row = factor(results, D1)
    assert (row.count, row.ruled_out, row.share) == (30, 3, 0.3)
    in_texts = {one.dimension: one.in_texts.count for one in results.coverage}
    assert (in_texts["protection"], in_texts["management"]) == (33, 0)
    assert "management" in findings(results)["source-silent"].subjects
    assert "protection" not in findings(results)["source-silent"].subjects
    assert results.nothing_mentioned.count == 70
    assert all(scenario.factors for scenario in results.scenarios)


def test_a_factor_is_present_if_any_source_says_so(tmp_path):
    results = analysed(
        tmp_path,
        {
            "id": ["a", "b", "c", "d"],
            "narrative": [HARNESS, TIED_OFF, NOTHING, NOTHING],
            "tags": ["roof", "Roof,  NO PPE ", "no ppe worn", None],
        },
        "codebook: falls\nfactors: {D1: {column: tags, has_item: no ppe}}",
        reports="id: id, text: narrative",
    )
    assert results.table[D1].to_dict() == {"a": "yes", "b": "yes", "c": "no", "d": "no"}
    row = factor(results, D1)
    assert row.ruled_out == 0
    marked = {quote.report: quote.passage[quote.start : quote.end] for quote in row.quotes}
    assert marked == {"a": "not wearing a harness", "b": "NO PPE"}


def test_a_blank_is_unknown_for_a_value_but_holds_no_word(tmp_path):
    results = analysed(
        tmp_path,
        {"n": list("abcd"), "shift": ["Night", "night ", "day", None]},
        """
        factors:
          night: {column: shift, is: NIGHT}
          night named: {column: shift, has: night}
          shift: shift
        """,
    )
    assert (factor(results, "night").total, factor(results, "night").unknown) == (3, 1)
    assert factor(results, "night named").share == 0.5
    assert factor(results, "shift: Night").count == 2


def test_labels_stay_as_typed_from_settings_to_network_d2(tmp_path):
    labels = ["no", "yes", "on", "01", "1", "True"]
    results = analysed(
        tmp_path,
        {"label": labels, "other": list("abcdef")},
        "factors: {label: label, padded: {column: label, is: 01}, no: {column: label, is: no}}",
    )
    assert sorted(results.network.states("label")) == sorted(labels)
    assert factor(results, "padded").count == factor(results, "no").count == 1


def test_bins_are_closed_on_the_left_d4(tmp_path):
    columns = {"n": list("abcde"), "height": ["0", "9.9", "10", "20", None]}
    settings = """
        factors:
          by edges: {column: height, edges: [0, 10, 20]}
          by cuts: {column: height, cuts: [10, 20]}
        """
    table = analysed(tmp_path, columns, settings).table
    assert table["by edges"].cat.codes.tolist() == [0, 0, 1, 1, -1]
    assert table["by cuts"].tolist()[:4] == ["under 10"] * 2 + ["10 to under 20", "20 or more"]
    columns["height"][3] = "25"
    with pytest.raises(HandrailError, match=r"reports.csv, line 5: .*'25'"):
        analysed(tmp_path, columns, settings)


def test_every_report_read_is_used_or_accounted_for(tmp_path):
    results = analysed(
        tmp_path,
        {
            "id": ["1", "2", "3", "4", "4"],
            "date": ["2020-01-05", "2021-03-04", "2021-05-06", "2021-07-08", "2022-01-01"],
            "narrative": [CARELESS, None, HARNESS, CARELESS, CARELESS.upper()],
        },
        reports="id: id, date: date, text: narrative, where: {year: {at_least: 2021}}",
    )
    reports = results.reports
    assert (reports.read, reports.used, reports.by_year) == (5, 3, {"2021": 2, "2022": 1})
    assert [(one.count, one.examples) for one in reports.skipped] == [(1, ("1",)), (1, ("2",))]
    assert findings(results)["duplicates"].subjects == ("4 (line 6)",)


def test_the_order_of_rows_changes_no_finding(tmp_path):
    rng = np.random.default_rng(0)
    texts = np.array(
        [
            f"{rng.choice([HARNESS, NOTHING])} {rng.choice([CARELESS, NOTHING])} {n}"
            for n in range(80)
        ]
    )
    first, second = (
        analysed(tmp_path, {"id": order, "narrative": texts[order]}, reports="id: id")
        for order in (np.arange(80), rng.permutation(80))
    )
    for part in ("factors", "scenarios", "arcs", "diagnosis"):
        assert getattr(first, part) == getattr(second, part)

"""Codes out to Excel, and decisions back."""

import json

import numpy as np
import openpyxl
import pytest
from studies import NOTHING, analysed, factor, findings, write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.sheets import export_sheet, import_sheet
from handrail.cli import main
from handrail.formats.check_sheet import CHECKER, TEXT
from handrail.model.errors import HandrailError
from handrail.study.coding.stage import code_study

BOOK = """
name: site
dimensions: {site: Site}
factors:
  S1 Ice: {dimension: site, hazards: [icy]}
  S2 Wind: {dimension: site, hazards: [gust]}
"""
TEXTS = [
    "The roof was icy.",
    "Frost covered the deck.",
    "=A gust blew <b>.",
    "An icy drink spilled.",
]


def make(folder, texts=TEXTS, ids=None, book=BOOK, train="false"):
    columns = {"id": ids or range(len(texts)), "narrative": texts}
    settings = f"codebook: book.yaml\ncoding: {{train: {train}}}"
    write_study(folder, columns, settings, reports="id: id, text: narrative")
    (folder / "book.yaml").write_text(book)
    return folder


def check(folder, fill, pick="random", count=1000, by=None):
    """Write a sheet, set the cells that fill(text) gives for each row, and import it."""
    study, path = read_study(folder), folder / "sheet.xlsx"
    coded = code_study(study, lambda *_: None)
    export_sheet(coded, path, pick, count, blind=False)
    book = openpyxl.load_workbook(path)
    header, *rows = book["Codes"].rows
    for row in rows:
        cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
        assert cells[TEXT].data_type == "s"
        for name, value in fill(cells[TEXT].value).items():
            cells[name].value = value
    book.save(path)
    return import_sheet(study, coded, path, by)


def mend(text):
    cells = {TEXTS[1]: {"S1 Ice": "frost covered"}, TEXTS[3]: {"S1 Ice": "否"}}
    return {CHECKER: "coder A", **cells.get(text, {})}


def icy(folder, name="S1 Ice"):
    table = analysed(folder).table
    return sorted(table.index[table[name] == "yes"])


def test_decisions_beat_the_machine_and_say_who_and_when(tmp_path):
    assert len(check(make(tmp_path), mend)) == 8
    results = analysed(tmp_path)
    quotes = factor(results, "S1 Ice").quotes
    assert [(q.report, q.basis, q.passage[q.start : q.end]) for q in quotes] == [
        ("0", "cue", "icy"),
        ("1", "decision", "Frost covered"),
    ]
    assert (results.coding.added, results.coding.removed) == (1, 1)
    assert "unchecked-coder" not in findings(results)
    stored = json.loads((tmp_path / "decisions.jsonl").read_text().splitlines()[0])
    assert (stored["format"], stored["by"]) == (2, "coder A")
    assert np.datetime64(stored["at"][:19]) > np.datetime64("2020-01-01")


def test_a_second_import_adds_nothing(tmp_path, capsys):
    check(make(tmp_path), mend)
    before = (tmp_path / "decisions.jsonl").read_bytes()
    main(["code", str(tmp_path), "--import", str(tmp_path / "sheet.xlsx")])
    assert "Stored 0 new decisions" in capsys.readouterr().out
    assert (tmp_path / "decisions.jsonl").read_bytes() == before


def test_decisions_follow_reordered_renumbered_and_corrected_reports(tmp_path):
    check(make(tmp_path), mend)
    assert icy(make(tmp_path, TEXTS[::-1])) == ["2", "3"]
    assert icy(make(tmp_path, [TEXTS[0], "Frost covered the decks.", *TEXTS[2:]])) == ["0", "1"]
    assert icy(make(tmp_path, [TEXTS[0], NOTHING, *TEXTS[2:]])) == ["0"]
    assert "unmatched-decisions" in findings(analysed(tmp_path))


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("S1 Ice: {", "S1 Frozen surface: {", "S1 Frozen surface"),
        ("S1 Ice: {", "S9 Ice: {", "S9 Ice"),
        ("S1 Ice: {", "Cold: {formerly: S1 Ice, ", "Cold"),
        ("[icy]", "[drink]", "S1 Ice"),
    ],
)
def test_decisions_follow_an_edited_codebook(tmp_path, old, new, name):
    check(make(tmp_path), mend)
    assert icy(make(tmp_path, book=BOOK.replace(old, new)), name) == ["0", "1"]


def test_a_yes_to_either_merged_factor_is_a_yes(tmp_path):
    check(make(tmp_path), mend)
    merged = BOOK.split("  S1")[0] + "  Weather: {dimension: site, formerly: [S1 Ice, S2 Wind]}"
    assert icy(make(tmp_path, book=merged), "Weather") == ["0", "1", "2"]


def test_the_same_code_in_another_codebook_takes_no_decision(tmp_path):
    check(make(tmp_path), mend)
    other = BOOK.replace("name: site", "name: other").replace("S1 Ice", "S1 Drinks")
    assert icy(make(tmp_path, book=other.replace("icy", "drink")), "S1 Drinks") == ["3"]
    assert findings(analysed(tmp_path))["unmatched-decisions"].subjects == ("S1 Ice",)


def test_in_an_unsigned_row_only_changed_cells_count(tmp_path):
    def change(text):
        return {"S1 Ice": "no"} if text == TEXTS[3] else {}

    with pytest.raises(HandrailError, match="whose"):
        check(make(tmp_path), change)
    (decision,) = check(tmp_path, change, by="coder B")
    assert (decision.report.id, decision.present, decision.by) == ("3", False, "coder B")


def test_a_faulty_cell_is_named_and_nothing_is_stored(tmp_path):
    with pytest.raises(HandrailError, match=r"sheet.xlsx, row \d: .*'S2 Wind', 'maybe'"):
        check(
            make(tmp_path),
            lambda text: mend(text) | ({"S2 Wind": "maybe"} if "drink" in text else {}),
        )
    assert not (tmp_path / "decisions.jsonl").exists()


def test_a_second_coder_gives_agreement_and_the_disagreements(tmp_path):
    check(make(tmp_path), mend)
    check(
        tmp_path,
        lambda text: {CHECKER: "coder B", "S1 Ice": "yes" if "roof" in text else "no"},
        "again",
    )
    agreement = analysed(tmp_path).coding.agreement
    (ice,) = [one for one in agreement.factors if one.factor == "S1 Ice"]
    assert (ice.agreement, ice.kappa) == pytest.approx((0.75, 0.5))
    assert {(one.report, one.factor) for one in agreement.disagreements} == {
        ("1", "S1 Ice"),
        ("2", "S2 Wind"),
    }


def many():
    """A tenth say icy, and another fifth say frost, which the cues miss."""
    kinds = [TEXTS[0], TEXTS[1], TEXTS[1], *[NOTHING] * 7]
    return [f"{kinds[n % 10]} Case {n}." for n in range(600)]


def truthful(text):
    return {CHECKER: "coder A", "S1 Ice": "yes" if "icy" in text or "Frost" in text else "no"}


def test_a_random_check_corrects_the_share_and_a_chosen_one_does_not(tmp_path):
    check(make(tmp_path, many()), truthful, "useful", 40)
    assert factor(analysed(tmp_path), "S1 Ice").corrected is None
    check(tmp_path, truthful, "random", 150)
    row = factor(analysed(tmp_path), "S1 Ice")
    low, high = row.corrected.interval
    assert row.share < low < 0.3 < high


def test_the_coder_learns_from_checks_and_marks_what_it_infers(tmp_path):
    check(make(tmp_path, many(), train="true"), truthful, "random", 150)
    results = analysed(tmp_path)
    row = factor(results, "S1 Ice")
    assert row.share == pytest.approx(0.3, abs=0.01)
    hints = [quote for quote in row.quotes if quote.basis == "inferred"]
    assert hints
    assert all(hint.start == hint.end and "Frost" in hint.passage for hint in hints)

"""R7: a check sheet that was sorted without some of its columns is refused."""

import json
from datetime import datetime

import openpyxl
import pytest
from studies import write_study

from handrail.analyses.study_file import read_study
from handrail.authoring.checking.sheets import export_sheet, import_sheet
from handrail.formats.check_sheet import CHECKER, FOUND, KEY, REPORT, TEXT
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.coding.stage import code_study

BOOK = "dimensions: {site: Site}\nfactors: {Ice: {dimension: site, hazards: icy}}"
HEADER = "Incident report form. Send the completed form to the safety office by Friday. " * 3
TEXTS = [f"{HEADER}On day {n} the deck was {'dry' if n % 3 else 'icy'}." for n in range(24)]


def imported(folder, change, ids=range(24), labelled=True, reports="id: id, text: narrative"):
    """Sign every row, and import the sheet after `change` has had its columns."""
    columns = {"id": ids, "narrative": TEXTS[: len(ids)]}
    study = read_study(write_study(folder, columns, "codebook: book.yaml", reports))
    (folder / "book.yaml").write_text(BOOK)
    coded, path = code_study(study, no_progress), folder / "sheet.xlsx"
    export_sheet(coded, path, "random", 50, blind=False)
    book = openpyxl.load_workbook(path)
    cells = {head.value: rest for head, *rest in book["Codes"].columns}
    values = {name: [cell.value for cell in column] for name, column in cells.items()}
    values[CHECKER] = ["coder A"] * len(ids)
    if not labelled:
        values[KEY] = [json.dumps({**json.loads(key), "label": ""}) for key in values[KEY]]
    change(values)
    for name, column in cells.items():
        for cell, value in zip(column, values[name], strict=True):
            cell.value = value
    book.save(path)
    return import_sheet(study, coded, path, None)


def sorting(moves):
    def sort(values):
        order = sorted(range(24), key=values["Ice"].__getitem__)
        for name in filter(moves, values):
            values[name] = [values[name][row] for row in order]

    return sort


@pytest.mark.parametrize("reports", ["id: id, text: narrative", "text: narrative"])
@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize(
    "moves",
    [
        lambda name: name != KEY,
        lambda name: name == TEXT,
        lambda name: name not in (REPORT, TEXT),
        lambda name: name not in (REPORT, TEXT, KEY),
        lambda name: name == FOUND,
        lambda name: name == "Ice",
    ],
)
def test_a_sheet_sorted_in_part_is_refused(tmp_path, moves, labelled, reports):
    with pytest.raises(HandrailError, match=r"sheet.xlsx, .*sorted without some of its columns"):
        imported(tmp_path, sorting(moves), labelled=labelled, reports=reports)
    assert not (tmp_path / "decisions.jsonl").exists()


@pytest.mark.parametrize("labelled", [True, False])
def test_ids_sorted_alone_are_refused(tmp_path, labelled):
    with pytest.raises(HandrailError, match="shows report"):
        imported(tmp_path, sorting(lambda name: name == REPORT), labelled=labelled)


def test_a_sheet_sorted_whole_changes_no_code(tmp_path):
    stored = imported(tmp_path, sorting(lambda name: True))
    assert sorted(int(one.report.id) for one in stored if one.present) == list(range(0, 24, 3))


@pytest.mark.parametrize("labelled", [True, False])
def test_retyped_ids_and_a_mended_text_are_no_fault(tmp_path, labelled):
    retyped = {
        "007": 7,
        "1-2": datetime(2024, 1, 2),
        "123456789012345678": 1.23456789012346e17,
        "987654321098765432": "9.87654E+17",
        "12E3": 12000,
        "2.10": 2.1,
    }

    def retype(values):
        values[REPORT] = [retyped.get(label, label) for label in values[REPORT]]
        values[TEXT][0] += " See also the photograph."

    ids = [*retyped, "7", "2.1", "twice", "twice", ""]
    assert len(imported(tmp_path, retype, ids, labelled)) == len(ids)

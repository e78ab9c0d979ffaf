import pytest

from handrail.formats import check_sheet
from handrail.model.decisions import ReportKey
from handrail.model.errors import HandrailError


def test_a_sheet_of_a_newer_format_is_refused(tmp_path, monkeypatch):
    key = ReportKey(id="1", digest="d", opening="He fell")
    rows = [check_sheet.SheetRow(key, "falls", "1", "He fell.", frozenset({"Slip"}), [])]
    check_sheet.write_check_sheet(tmp_path / "now.xlsx", rows, {"Slip": ""})
    with monkeypatch.context() as later:
        later.setattr(check_sheet, "FORMAT", check_sheet.FORMAT + 1)
        check_sheet.write_check_sheet(tmp_path / "later.xlsx", rows, {"Slip": ""})
    assert check_sheet.read_check_sheet(tmp_path / "now.xlsx")[0].cells == {"Slip": "yes"}
    with pytest.raises(HandrailError, match="newer handrail"):
        check_sheet.read_check_sheet(tmp_path / "later.xlsx")

"""R8: merged cells, hidden rows and a sheet for each year."""

import random
from zipfile import ZipFile

import pytest
import xlsxwriter
import xlwt

from handrail.formats.cells import parse_dates
from handrail.formats.several_sheets import line_place
from handrail.formats.tables import read_one_sheet, read_table
from handrail.model.errors import HandrailError


def xlsx(path, sheets, merges=(), hidden_row=None, hidden_column=None):
    """Each merge is its top, left, bottom and right, from 0."""
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for merge in merges:
                sheet.merge_range(*merge, "")
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
            if hidden_row is not None:
                sheet.set_row(hidden_row, options={"hidden": True})
                sheet.set_column(hidden_column, hidden_column, options={"hidden": True})
    return path


def xls(path, sheets, merges=(), hidden_row=None, hidden_column=None):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        for top, left, bottom, right in merges:
            sheet.merge(top, bottom, left, right)
        for index, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell != "":
                    sheet.write(index, column, cell)
        if hidden_row is not None:
            sheet.row(hidden_row).hidden = sheet.col(hidden_column).hidden = True
    book.save(path)
    return path


def ods(path, sheets, merges=(), hidden_row=None, hidden_column=None):
    spans = {
        (top, left): f' table:number-rows-spanned="{bottom - top + 1}"'
        f' table:number-columns-spanned="{right - left + 1}"'
        for top, left, bottom, right in merges
    }
    hide, body = ' table:visibility="collapse"', ""
    for name, rows in sheets.items():
        body += f'<table:table table:name="{name}">'
        for column in range(max(map(len, rows))):
            body += f"<table:table-column{hide * (column == hidden_column)}/>"
        for index, row in enumerate(rows):
            body += f"<table:table-row{hide * (index == hidden_row)}>"
            for column, cell in enumerate(row):
                body += (
                    f'<table:table-cell office:value-type="string"{spans.get((index, column), "")}>'
                )
                body += f"<text:p>{cell}</text:p></table:table-cell>"
            body += "</table:table-row>"
        body += "</table:table>"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{body}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


@pytest.fixture(params=[xlsx, xls, ods])
def saved(request, tmp_path):
    path = tmp_path / f"t.{request.param.__name__}"
    return lambda rows, *how: read_table(request.param(path, {"data": rows}, *how))


@pytest.fixture
def book(tmp_path):
    return lambda sheets: xlsx(tmp_path / "t.xlsx", sheets)


def cells(table):
    return table.fillna("").to_numpy().tolist()


def test_a_cell_merged_down_fills_its_rows_and_one_merged_across_does_not(saved):
    rows = [
        ["Year", "Harness", "Guardrail", "Text"],
        [2021, "yes", "no", "He fell."],
        ["", "", "yes", "She slid."],
        ["", "yes", "", "It broke."],
        [2022, "", "no", "It tipped."],
    ]
    assert cells(saved(rows, [(1, 0, 3, 0), (1, 1, 2, 1), (3, 1, 3, 2)])) == [
        ["2021", "yes", "no", "He fell."],
        ["2021", "yes", "yes", "She slid."],
        ["2021", "yes", "", "It broke."],
        ["2022", "", "no", "It tipped."],
    ]


def test_merged_titles_headers_and_subheadings_are_no_records(saved):
    rows = [
        ["Falls on our sites", "", "", "", "", ""],
        ["", "", "", "", "", ""],
        ["No.", "Killed", "", "Injured", "", "Text"],
        ["", "Staff", "Others", "Staff", "Visitors", ""],
        ["First quarter", "", "", "", "", ""],
        [1, 0, 1, 2, 0, "He fell."],
        [2, 1, 0, 0, 3, "She slid."],
    ]
    merges = [(0, 0, 1, 5), (2, 0, 3, 0), (2, 1, 2, 2), (2, 3, 2, 4), (2, 5, 3, 5), (4, 0, 4, 5)]
    table = saved(rows, merges)
    assert list(table) == ["No.", "Killed Staff", "Others", "Injured Staff", "Visitors", "Text"]
    assert table.index.tolist() == [6, 7]
    assert any("merged across" in note and "line 5" in note for note in table.attrs["notes"])


def test_hidden_rows_and_columns_are_read_with_a_note(saved):
    rows = [["id", "site", "text"], [1, "A", "He fell."], [2, "B", "She slid."]]
    table = saved(rows, (), 2, 1)
    assert table["site"].tolist() == ["A", "B"]
    assert [note.split(": ")[1] for note in table.attrs["notes"]] == ["line 3.", "'B'."]
    assert saved(rows).attrs["notes"] == ()


HEADER = ["No.", "Date", "Severity", "Narrative"]


def year(number, count):
    return [
        [n, f"{number}-03-{n:02}", "Minor" if n % 3 else "Fatal", f"Fell at site {number}-{n}."]
        for n in range(1, count + 1)
    ]


def test_a_sheet_for_each_year_is_one_table(book):
    path = book(
        {
            "Cover": [["Accident register"], ["Kept by the safety office"]],
            "Summary": [["Severity", "Count"], *([f"Class {n}", n] for n in range(12))],
            "2020": [HEADER, *year(2020, 2)],
            "2021": [
                ["In 2021"],
                [n.upper() for n in HEADER[::-1]],
                *(r[::-1] for r in year(2021, 20)),
            ],
            "2022": [[*HEADER, "Site"], *([*row, "North"] for row in year(2022, 9))],
            "2023": [HEADER],
            "Actions": [[*HEADER[:3], "Action"], [1, "2021-03-01", "Minor", "Rails were put up."]],
        }
    )
    table = read_table(path)
    assert list(table) == [*HEADER, "Site", "sheet"]
    expected = year(2020, 2) + year(2021, 20) + year(2022, 9)
    assert cells(table[HEADER]) == [list(map(str, row)) for row in expected]
    assert table["sheet"].tolist() == ["2020"] * 2 + ["2021"] * 20 + ["2022"] * 9
    assert (table.dtypes == "str").all()
    assert table.index.is_unique
    assert line_place(table, table.index[2]) == "sheet '2021', line 3"
    notes = " ".join(table.attrs["notes"])
    assert "not read: 'Cover', 'Summary', '2023', 'Actions'" in notes
    assert "Sheet '2020': It has no column 'Site'" in notes
    assert read_table(path, header_row=1).equals(table)
    assert read_table(path, sheet="2022").shape == (9, 5)
    first = read_one_sheet(path)
    assert first.equals(read_table(path, sheet="2020"))
    assert first.attrs["notes"][0] == "Sheet '2020' was read, and not '2021', '2022'."


def test_a_fault_names_its_sheet_and_line(book):
    later = [HEADER, *year(2022, 3), [4, "soon", "Minor", "Fell from a cart."]]
    table = read_table(book({"2021": [HEADER, *year(2021, 5)], "2022": later}))
    with pytest.raises(HandrailError, match="sheet '2022', line 5, column 'Date'"):
        parse_dates(table["Date"])


def test_copies_and_extracts_double_no_row(book):
    rows = year(2021, 12) + year(2022, 9)
    fatal = [[n, *row[1:]] for n, row in enumerate((r for r in rows if r[2] == "Fatal"), 1)]
    sheets = {
        "Fatal": [HEADER, *fatal],
        "All": [HEADER, *rows],
        "Tidied": [HEADER, *([*row[:2], row[2].lower(), row[3]] for row in rows)],
        "2022": [HEADER, *year(2022, 9)],
    }
    table = read_table(book(sheets))
    assert table.equals(read_table(book(sheets), sheet="All"))
    assert "'Fatal' repeats 7 of its 7 rows from 'All'" in " ".join(table.attrs["notes"])
    assert len(read_table(book(sheets | {"2022": [HEADER, *year(2022, 11)]}))) == 23


def test_coded_rows_that_are_equal_by_chance_are_no_copies(book):
    draw = random.Random(0)
    first, second = ([draw.choices([0, 1], k=3) for _ in range(count)] for count in (60, 20))
    sheets = {"2021": [list("ABC"), *first], "2022": [list("ABC"), *second]}
    assert len(read_table(book(sheets))) == 80
    extract = [list("ABC"), *(row for row in first if row[0])]
    assert len(read_table(book(sheets | {"A only": extract, "Copy": sheets["2022"]}))) == 80


def test_the_shared_workbook_with_merged_cells(shared):
    table = read_table(shared / "cases" / "merged_cells.xlsx")
    assert ((table["Severity"] == "Fatal").sum(), len(table), table["Year"].nunique()) == (4, 20, 2)

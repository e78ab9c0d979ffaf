import gzip
from zipfile import ZipFile

import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

from handrail.formats.tables import read_table
from handrail.formats.yaml_files import YamlSection, read_yaml
from handrail.model.errors import HandrailError


def cells(path):
    return read_table(path).fillna("").to_dict("list")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_lines_give_cells_as_text(tmp_path, encoding):
    lines = (
        '{"id": "007", "n": 1.0, "ok": true, "tags": ["a", "b"], "site": {"name": "东区"}}\r\n\r\n'
        '{"id": 12345678901234567890, "n": 1.10, "ok": null}\r\n'
    )
    file = tmp_path / "t.jsonl.gz"
    file.write_bytes(gzip.compress(lines.encode(encoding)))
    assert cells(file) == {
        "id": ["007", "12345678901234567890"],
        "n": ["1", "1.10"],
        "ok": ["TRUE", ""],
        "tags": ["a; b", ""],
        "site.name": ["东区", ""],
    }
    assert read_table(file).index.tolist() == [1, 3]


@pytest.mark.parametrize("line", ['{"a": ', "[1]", '{"a": 1, "a": 2}', '{"a": "\\ud800"}'])
def test_a_bad_json_line_is_named(tmp_path, line):
    (tmp_path / "t.jsonl").write_text('{"a": 1}\n' + line)
    with pytest.raises(HandrailError, match="line 2"):
        read_table(tmp_path / "t.jsonl")


def test_parquet_gives_cells_as_text(tmp_path):
    file = tmp_path / "t.parquet"
    columns = {
        "id": Array(["007", "东区"], DataType.string()),
        "n": Array([1.0, None], DataType.float64()),
        "ok": Array([True, False], DataType.bool()),
    }
    write_parquet(Table.from_pydict(columns), file)
    assert cells(file) == {"id": ["007", "东区"], "n": ["1", ""], "ok": ["TRUE", "FALSE"]}
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(HandrailError, match="damaged"):
        read_table(file)


def test_ods_gives_cells_as_text(tmp_path):
    def text(words):
        inner = f"<text:p>{words}</text:p>"
        return f'<table:table-cell office:value-type="string">{inner}</table:table-cell>'

    rows = [
        text("id") + text("n") + text("day"),
        text("007")
        + '<table:table-cell office:value-type="float" office:value="1"/>'
        + '<table:table-cell office:value-type="date" office:date-value="2023-12-05"/>',
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with ZipFile(tmp_path / "t.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="A">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert cells(tmp_path / "t.ods") == {"id": ["007"], "n": ["1"], "day": ["2023-12-05"]}


def test_xls_gives_cells_as_text(tmp_path):
    xlwt = pytest.importorskip("xlwt")
    book = xlwt.Workbook()
    sheet = book.add_sheet("A")
    for line, row in enumerate([["id", "n", "ok"], ["007", 1, True], ["东区", 2.5, False]]):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell)
    book.save(tmp_path / "t.xls")
    assert cells(tmp_path / "t.xls") == {
        "id": ["007", "东区"],
        "n": ["1", "2.5"],
        "ok": ["TRUE", "FALSE"],
    }


@pytest.mark.parametrize(
    "above",
    [
        "Exported by,Safety office\n",
        "Source,Register\nPeriod,2020,2021,final,checked\n\n",
        "Source,Register,Unit,North,Status,final\n",
        "Register\nRows,8\n",
    ],
)
def test_metadata_of_other_widths_above_the_header_is_skipped(tmp_path, above):
    rows = "".join(f"{n},{'YN'[n % 2]},{'YN'[n % 3 > 0]}\n" for n in range(8))
    (tmp_path / "t.csv").write_text(f"{above}id,a,b\n{rows}")
    table = read_table(tmp_path / "t.csv")
    assert (list(table), len(table)) == (["id", "a", "b"], 8)
    assert "not data" in table.attrs["notes"][0]


def test_a_header_that_lacks_a_name_is_not_taken_for_metadata(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n" + "yes,no,north\nno,yes,south\n" * 5)
    with pytest.raises(HandrailError, match="more cells"):
        read_table(tmp_path / "t.csv")


def test_a_markdown_fence_round_yaml_is_ignored(tmp_path):
    class Titled(YamlSection):
        title: str

    (tmp_path / "t.yaml").write_bytes(b"```yaml\r\ntitle: Falls\r\n```\r\n")
    read = read_yaml(tmp_path / "t.yaml", Titled)
    assert (read.content.title, read.source.place(["title"])) == ("Falls", "line 2")


@pytest.mark.parametrize("above", ["// exported today", "```jsonl"])
def test_a_line_above_json_lines_is_not_taken_for_a_header(tmp_path, above):
    (file := tmp_path / "t.jsonl").write_text(f'{above}\n{{"id": 1, "text": "He fell."}}\n')
    with pytest.raises(HandrailError, match="line 1: This line is not a record"):
        read_table(file)


def test_a_row_of_units_with_only_a_dash_is_no_report(tmp_path):
    rows = "".join(f"{at},He fell.\n" for at in range(6))
    (file := tmp_path / "t.csv").write_text(f"id,text\n-,\n{rows}")
    assert cells(file)["id"] == list("012345")

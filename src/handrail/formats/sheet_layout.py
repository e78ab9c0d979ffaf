"""What calamine does not report of a sheet: hidden rows and columns, and merged cells in .ods."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from io import StringIO
from zipfile import ZipFile

from lxml import etree

from handrail.formats.grids import MergedRange
from handrail.formats.plain_text import BLOCK
from handrail.formats.safe_xml import parse_xml

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class SheetLayout:
    """Lines count from 1, and columns from 0."""

    hidden_lines: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merges: list[MergedRange] = field(default_factory=list)


def xlsx_layouts(archive: ZipFile, names: Sequence[str]) -> dict[str, SheetLayout]:
    links = parse_xml(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "") for link in links}
    layouts = {}
    for sheet in parse_xml(archive.read("xl/workbook.xml")).iter("{*}sheet"):
        if (name := sheet.get("name", "")) in names:
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            part = posixpath.normpath(posixpath.join("/xl", parts[link])).lstrip("/")
            layouts[name] = _xlsx_layout(archive, part)
    return layouts


def _xlsx_layout(archive: ZipFile, part: str) -> SheetLayout:
    layout, line = SheetLayout(), 0
    if not _mentions(archive, part, b'hidden="1', b'hidden="t', b"hidden='"):
        return layout
    for element in _elements(archive, part, "{*}row", "{*}col"):
        hidden = element.get("hidden") in ("1", "true")
        if etree.QName(element).localname == "row":
            line = int(element.get("r", line + 1))
            if hidden:
                layout.hidden_lines.append(range(line, line + 1))
        elif hidden:
            first, last = (int(element.get(end, 0)) for end in ("min", "max"))
            layout.hidden_columns.append(range(first - 1, last))
    return layout


def ods_layouts(archive: ZipFile) -> dict[str, SheetLayout]:
    layouts: dict[str, SheetLayout] = {}
    if not _mentions(archive, "content.xml", b"-spanned=", b":visibility="):
        return layouts
    layout, line, column = SheetLayout(), 1, 0
    table, table_row, table_column = (f"{_TABLE}table{end}" for end in ("", "-row", "-column"))
    for element in _elements(archive, "content.xml", table, table_row, table_column):
        hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        if element.tag == table:
            layouts[element.get(f"{_TABLE}name", "")] = layout
            layout, line, column = SheetLayout(), 1, 0
        elif element.tag == table_row:
            layout.merges += _ods_merges(element, line)
            lines = range(line, line := line + _count(element, "rows-repeated"))
            layout.hidden_lines += [lines] * hidden
        else:
            columns = range(column, column := column + _count(element, "columns-repeated"))
            layout.hidden_columns += [columns] * hidden
    return layouts


def _ods_merges(row: etree._Element, line: int) -> Iterator[MergedRange]:
    column = 0
    for cell in row:
        down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if down * across > 1:
            yield MergedRange(range(line, line + down), range(column, column + across))
        column += _count(cell, "columns-repeated")


def _count(element: etree._Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def xls_layouts(content: bytes, names: Sequence[str]) -> dict[str, SheetLayout]:
    import xlrd  # needed only for .xls files

    with xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=StringIO(),
    ) as book:
        return {
            sheet.name: SheetLayout(
                [range(at + 1, at + 2) for at, row in sheet.rowinfo_map.items() if row.hidden],
                [range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden],
            )
            for sheet in map(book.sheet_by_name, names)
        }


def _mentions(archive: ZipFile, part: str, *words: bytes) -> bool:
    """Whether the part's bytes hold any of the words. This is far faster than parsing it."""
    with archive.open(part) as stream:
        seen = b""
        while block := stream.read(BLOCK):
            seen = seen[-20:] + block
            if any(word in seen for word in words):
                return True
    return False


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[etree._Element]:
    """Each element as it ends. It is then emptied, so that the whole sheet is never held."""
    with archive.open(part) as stream:
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False, huge_tree=True):
            yield element
            element.clear()

"""Merged cells in a table's header and in its body."""

from handrail.formats.grids import Grid, Row, could_be_names, filled, lines_named
from handrail.model.language import t

_MOST_HEADER_LINES = 4


def header_rows(grid: Grid, found: int) -> range:
    """All rows of the header that includes row `found`, as shown by vertically merged cells."""
    spans = [
        merge.lines
        for merge in grid.merges
        if grid.lines[found] in merge.lines and len(merge.lines) <= _MOST_HEADER_LINES
    ]
    if not spans:
        return range(found, found + 1 + _is_lower_level(*grid.first_rows(2, skipping=found)))
    return grid.rows_on(range(min(one.start for one in spans), max(one.stop for one in spans)))


def _is_lower_level(header: Row, below: Row = ()) -> bool:
    """Whether a row names the columns that the header leaves open, as in a CSV of merged cells."""
    if len(header) != len(below) or below[0].strip() or not could_be_names(below):
        return False
    pairs = [(bool(a.strip()), bool(b.strip())) for a, b in zip(header, below, strict=True)]
    return pairs[0][0] and (False, True) in pairs and pairs.count((True, False)) > 1


def stacked_header(rows: list[Row]) -> tuple[Row, Row]:
    """Each column's lowest name, and the name next above it."""
    stacks = [["", "", *filled(column)] for column in zip(*rows, strict=True)]
    return [stack[-1] for stack in stacks], [stack[-2] for stack in stacks]


def fill_down(grid: Grid) -> None:
    """Copy a vertically merged cell into each of its rows, in its first column only."""
    for lines, columns in grid.merges:
        rows = grid.rows_on(lines)
        if len(rows) > 1 and grid.lines[rows[0]] == lines[0] and columns[0] < grid.widths[0]:
            width = grid.widths[0]
            first = rows[0] * width + columns[0]
            if (text := grid.cells[first]).strip():
                grid.cells[first : rows.stop * width : width] = [text] * len(rows)


def drop_banners(grid: Grid, header: Row) -> None:
    """Remove subheadings and remarks that are merged across the whole table."""
    named = [column for column, name in enumerate(header) if name.strip()]
    if len(named) < 2:
        return
    banners = sorted(
        row
        for lines, columns in grid.merges
        if named[0] in columns and named[-1] in columns
        for row in grid.rows_on(lines)
    )
    if banners:
        grid.notes.append(
            t(
                "Text merged across the whole table is no record, and was skipped: {lines}.",
                lines=lines_named([grid.lines[row] for row in banners]),
            )
        )
    for row in reversed(banners):
        del grid.cells[row * len(header) : (row + 1) * len(header)]
        del grid.widths[row], grid.lines[row]

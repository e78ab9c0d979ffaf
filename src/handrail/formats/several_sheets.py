"""One table from the sheets that have the same headings, such as a sheet for each year."""

from collections.abc import Mapping, Sequence

import pandas as pd

from handrail.formats.grids import SAMPLE_ROWS, Grid, Row, filled
from handrail.model.errors import listed, on_line
from handrail.model.language import msg, t
from handrail.model.names import squeezed

SHEET = "sheet"
SHEET_STEP = 10**9
"""In the index, a line of the first sheet read is itself. Line 5 of a later sheet, the third of
the workbook, is 3 * SHEET_STEP + 5."""
FILE_STEP = 1_000 * SHEET_STEP
"""In the index, what each file that was added to a study's first one adds to its lines."""

_SHORTEST_PROSE = 15


def line_place(cells: pd.Series | pd.DataFrame, line: int) -> str:
    """Where the row with this index stands in its file: `line 5`, or `sheet '2022', line 5`."""
    if added := int(line) // FILE_STEP:
        own, first = pd.Series(), added * FILE_STEP // SHEET_STEP
        own.attrs["sheets"] = {at - first: x for at, x in cells.attrs.get("sheets", {}).items()}
        return (
            f"{cells.attrs.get('files', {}).get(added, added)}, {line_place(own, line % FILE_STEP)}"
        )
    number, line = divmod(int(line), SHEET_STEP)
    sheet = cells.attrs.get("sheets", {}).get(number, number)
    return msg("sheet {sheet!r}, line {line}", sheet=sheet, line=line) if sheet else on_line(line)


def left_blank(cells: pd.Series) -> pd.Series:
    """The blank cells of a column, but for those of sheets that do not have the column."""
    lacking = cells.attrs.get("sheets_without", {}).get(cells.name, ())
    return cells.isna() & ~(cells.index // SHEET_STEP).isin(lacking) if lacking else cells.isna()


def main_sheets(grids: Mapping[str, Grid], headers: Mapping[str, Row]) -> list[str]:
    """The sheets that hold the data. Covers, summaries and lists of codes are small beside them."""
    families: list[list[str]] = []
    for name in sorted(grids, key=lambda name: -len(grids[name].lines)):
        for family in families:
            if _alike(headers[name], headers[family[0]], grids[family[0]]):
                family.append(name)
                break
        else:
            families.append([name])
    order = list(grids).index
    families = sorted((sorted(one, key=order) for one in families), key=lambda one: order(one[0]))
    if len(families) == 1:
        return families[0]
    cells = [sum(_area(grids[name]) for name in family) for family in families]
    letters = [sum(sum(map(len, grids[name].cells)) for name in family) for family in families]
    largest = cells.index(max(cells))
    return next(
        family
        for at, family in enumerate(families)
        if 5 * cells[at] >= cells[largest] and 5 * letters[at] >= letters[largest]
    )


def _area(grid: Grid) -> int:
    return len(grid.lines) * max(len(filled(row)) for row in grid.first_rows(SAMPLE_ROWS))


def _alike(header: Row, other: Row, others_grid: Grid) -> bool:
    """Whether two headers share most names, and among them that of the longest texts."""
    ours, theirs = ({*map(squeezed, filled(row))} for row in (header, other))
    shared, (fewer, more) = len(ours & theirs), sorted([len(ours), len(theirs)])
    if not shared or shared < 0.75 * fewer or 2 * shared < more:
        return False
    rows = others_grid.first_rows(SAMPLE_ROWS)
    lengths = [sum(map(len, column)) / len(rows) for column in zip(*rows, strict=True)]
    longest = lengths.index(max(lengths))
    return lengths[longest] < _SHORTEST_PROSE or squeezed(other[longest]) in {*ours, ""}


def joined(tables: Mapping[str, pd.DataFrame], names: Sequence[str]) -> pd.DataFrame:
    """The rows of these sheets, of a workbook with these names. Copied rows count once."""
    spellings: dict[str, str] = {}
    tables = {name: _respelled(table, spellings) for name, table in tables.items()}
    kept, notes = _without_copies(tables)
    if len(kept) == 1:
        [(name, table)] = kept.items()
        if others := [other for other in names if other != name]:
            notes.insert(0, only_note(name, others))
        table.attrs["notes"] = (*notes, *table.attrs["notes"])
        return table
    label = SHEET
    while squeezed(label) in spellings:
        label += " name"
    numbers = {name: at and names.index(name) + 1 for at, name in enumerate(kept)}
    whole = pd.concat(
        table.set_axis(table.index + SHEET_STEP * numbers[name]) for name, table in kept.items()
    ).astype("str")
    sheets_without = {
        column: lacking
        for column in whole.columns
        if (lacking := [numbers[name] for name, table in kept.items() if column not in table])
    }
    for name, table in kept.items():
        own = list(table.attrs["notes"])
        if absent := [column for column in whole.columns if column not in table]:
            own.append(
                t("It has no column {names}, so those cells are blank.", names=listed(absent))
            )
        notes += [t("Sheet {name}: {note}", name=listed([name]), note=note) for note in own]
    whole[label] = pd.array([name for name in kept for _ in range(len(kept[name]))], dtype="str")
    first = t(
        "Sheets {names} have the same headings and were read as one table. The column {label} "
        "says where each row is from.",
        names=listed(kept),
        label=listed([label]),
    )
    if others := [name for name in names if name not in kept]:
        notes.insert(0, t("Sheets that were not read: {names}.", names=listed(others)))
    whole.attrs = {"notes": (first, *notes), "sheets": {at: name for name, at in numbers.items()}}
    whole.attrs["sheets_without"] = sheets_without
    return whole


def first_sheet(tables: Mapping[str, pd.DataFrame], names: Sequence[str]) -> pd.DataFrame:
    """The first of the sheets that `joined` would join, with a note that names the others."""
    table = joined(tables, names)
    if sheets := table.attrs.get("sheets"):
        first, *others = sheets.values()
        table = tables[first]
        table.attrs["notes"] = (only_note(first, others), *table.attrs["notes"])
    return table


def only_note(name: str, others: Sequence[str]) -> str:
    return t("Sheet {name} was read, and not {others}.", name=listed([name]), others=listed(others))


def _respelled(table: pd.DataFrame, spellings: dict[str, str]) -> pd.DataFrame:
    """With each name as the first sheet that has it spells it."""
    known = dict(spellings)
    for name in table.columns:
        spellings.setdefault(squeezed(name), name)
    names = [known.get(squeezed(name), name) for name in table.columns]
    return table.set_axis(names, axis=1) if len(set(names)) == len(names) else table


def _without_copies(
    tables: Mapping[str, pd.DataFrame],
) -> tuple[dict[str, pd.DataFrame], list[str]]:
    kept: dict[str, pd.DataFrame] = {}
    notes = []
    for name in sorted(tables, key=lambda name: -len(tables[name])):
        table = tables[name]
        for source, larger in kept.items():
            if len(table) and (copied := _copied(table, larger)).any():
                notes.append(
                    t(
                        "Sheet {name} repeats {count} of its {rows} rows from {source}. "
                        "They count once.",
                        name=listed([name]),
                        count=f"{copied.sum():,}",
                        rows=f"{len(tables[name]):,}",
                        source=listed([source]),
                    )
                )
                table = table[~copied]
        if len(table):
            kept[name] = table
    return {name: kept[name] for name in tables if name in kept}, notes


def _copied(table: pd.DataFrame, larger: pd.DataFrame) -> pd.Series:
    """The rows of a sheet that is a copy or an extract of a larger one, and none of any other.

    Rows of a few codes are often equal by chance, so without narratives the test is stricter.
    """
    none = pd.Series(False, table.index)
    shared = [name for name in table.columns if name in larger]
    # An extract is often numbered anew.
    telling = [name for name in shared if not _counts_rows(table[name])]
    kinds = {name: larger[name].nunique() for name in telling}
    varied = [name for name in telling if 2 * kinds[name] > larger[name].count()]
    if any(larger[name].head(SAMPLE_ROWS).str.len().mean() >= _SHORTEST_PROSE for name in varied):
        # Columns of a few values are those that get tidied in a working copy.
        key = varied + [name for name in telling if kinds[name] == 1]
        found = _keys(table, key).isin(_keys(larger, key))
        return found if 2 * found.sum() >= len(table) else none
    for key in filter(None, [telling, shared]):
        ours, theirs = _keys(table, key), _keys(larger, key)
        if ours.isin(theirs).all() and (
            theirs.nunique() >= 0.9 * len(theirs)
            or any(ours.tolist() == theirs[rows].tolist() for rows in _filters(table, larger, key))
        ):
            return ~none
    return none


def _filters(table: pd.DataFrame, larger: pd.DataFrame, columns: list[str]) -> list[pd.Series]:
    """All rows of the larger sheet, and those with each value that the other has throughout."""
    constant = [name for name in columns if table[name].nunique(dropna=False) == 1]
    return [pd.Series(True, larger.index), *(larger[x] == table[x].iloc[0] for x in constant)]


def _counts_rows(cells: pd.Series) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, 1))


def _keys(table: pd.DataFrame, columns: list[str]) -> pd.Series:
    return pd.util.hash_pandas_object(table[columns], index=False)

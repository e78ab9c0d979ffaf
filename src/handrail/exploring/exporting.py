"""A selection's reports as a CSV file or an Excel workbook, masked as they are on screen."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from handrail.exploring.filtering import Selected
from handrail.exploring.shares import factor_bars
from handrail.formats.csv_writer import write_csv_rows
from handrail.model.language import t
from handrail.model.wording import counted, node_label, sentences
from handrail.report.workbook import Number, Value, Worksheet, workbook_of
from handrail.stats.shares import Share
from handrail.study.variables import state_label


def as_csv(selected: Selected) -> bytes:
    with TemporaryDirectory() as folder:
        write_csv_rows(*_table(selected), file := Path(folder, "selection.csv"))
        return file.read_bytes()


def as_workbook(selected: Selected) -> bytes:
    title = selected.text
    caption = sentences(
        t("{text}.", text=counted(selected.count, "report")), t("A blank cell is unknown.")
    )
    columns = [t("Factor or outcome")]
    for side in (t("In the selection"), t("All reports")):
        columns += [side, t("Known in"), t("Share of reports")]
    shares = [
        [bar.label, *_numbers(bar.inside), *_numbers(bar.overall)]
        for group in factor_bars(selected)
        for bar in group.bars
    ]
    note = t("These are shares of reports, not risks.")
    return workbook_of(
        [
            Worksheet(t("In the selection"), title, caption, *_table(selected)),
            Worksheet(t("Factors"), title, note, columns, shares),
        ]
    )


def _numbers(share: Share) -> list[Value]:
    part = "" if share.share is None else Number(share.share, "0.0%")
    return [Number(share.count, "0"), Number(share.total, "0"), part]


def _table(selected: Selected) -> tuple[list[str], list[Sequence[str]]]:
    names, columns = zip(*_columns(selected), strict=True)
    return list(names), list(zip(*columns, strict=True))


def _columns(selected: Selected) -> Iterator[tuple[str, Sequence[str]]]:
    explorer, rows = selected.explorer, selected.rows

    def cells(values: Sequence[str], codes: np.ndarray) -> list[str]:
        """The code after the last value, and -1, are blank."""
        return list(np.array([*values, ""], object)[codes[rows]])

    yield t("Report"), [explorer.ids[row] for row in rows]
    if explorer.years.any():
        yield t("Year"), [str(year or "") for year in explorer.years[rows]]
    if texts := explorer.texts:
        yield t("The report's text"), [texts.shown(row)[0] for row in rows.tolist()]
    for name, values in explorer.results.table.items():
        states = [state_label(state) for state in values.cat.categories]
        if not (name == "year" and explorer.years.any()):
            yield node_label(str(name)), cells(states, values.cat.codes.to_numpy())
    for column in (one for one in explorer.columns if one.offered):
        twice = column.name in explorer.results.table
        name = t("column “{column}”", column=column.name) if twice else column.name
        yield name, cells(column.values[:-1], column.codes)

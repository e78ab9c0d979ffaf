"""One report: its whole text with marks, its cells and its codes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from handrail.analyses.links.results import Chain
from handrail.exploring.explorer import Explorer, Item
from handrail.exploring.filtering import Selected
from handrail.exploring.listing import selection_marks
from handrail.exploring.texts import Mark, Piece, masked_marks, pieces
from handrail.study.variables import INFERRED, Variable, state_label


@dataclass(frozen=True)
class Code:
    item: Item
    inferred: bool
    """Whether only the machine's inference gives it, and no words."""
    words: Sequence[str]
    """Those that show it in the text."""


@dataclass(frozen=True)
class ReportView:
    report: str
    year: int
    text: Sequence[Piece]
    cells: Sequence[tuple[str, Sequence[Piece]]]
    """Of the columns that can be filtered by, or that a code is read from."""
    codes: Sequence[Code]
    ruled_out: Sequence[str]
    unknown: Sequence[str]
    place: int | None
    """In the selection, from 0. None if it is not in it."""
    neighbours: tuple[str | None, str | None]


def chain_of(explorer: Explorer, row: int) -> Chain | None:
    """None where the study reads no links."""
    links = explorer.results.links
    return links.table.chain(explorer.ids[row]) if links else None


def view_report(selected: Selected, report: str) -> ReportView:
    explorer = selected.explorer
    row, label = explorer.rows[report], explorer.masks.label
    denied = [
        x for x in explorer.coded if isinstance(x.ruled_out, pd.Series) and x.ruled_out.iloc[row]
    ]
    denied = [one for one in denied if not one.found.iloc[row]]
    marks = explorer.code_marks(row)
    marks += [x for x in selection_marks(selected, row) if x[:2] not in {y[:2] for y in marks}]
    for one in denied:
        marks += [Mark(*span, label(one.name), denies=True) for span in _spans(one.denials, row)]
    order = selected.rows.tolist()
    place = order.index(row) if selected.flags[row] else None
    around = [None, *(explorer.ids[one] for one in order), None]
    text, marks = explorer.texts.shown(row, marks) if explorer.texts else ("", [])

    def code(item: Item) -> Code:
        words = (text[x.start : x.end] for x in marks if x.name == label(item.coded[0].name))
        return Code(item, _is_inferred(item.coded[0], row), list(dict.fromkeys(words)))

    blank = {item.variable: item for item in explorer.items if not item.known[row]}
    return ReportView(
        report=report,
        year=int(explorer.years[row]),
        text=pieces(text, marks),
        cells=list(_cells(explorer, row)),
        codes=[code(x) for x in explorer.items if x.has[row]],
        ruled_out=[label(one.name) for one in denied],
        unknown=[label(one.name) for one in blank],
        place=place,
        neighbours=(None, None) if place is None else (around[place], around[place + 2]),
    )


def _spans(spans: pd.DataFrame | None, row: int) -> list[tuple[int, int]]:
    if spans is None:
        return []
    own = spans["report"].to_numpy() == row
    return list(
        zip(*(spans[name].to_numpy()[own].tolist() for name in ("start", "end")), strict=True)
    )


def _is_inferred(factor: Variable, row: int) -> bool:
    bases = {one.basis for one in factor.readings if one.matches.hits[row]}
    return bool(bases) and bases <= set(INFERRED)


def _cells(explorer: Explorer, row: int) -> Iterator[tuple[str, Sequence[Piece]]]:
    masks, corpus = explorer.masks, explorer.run.corpus
    classes = {one.source: one for one in explorer.columns}
    for column in classes.values():
        if column.offered and column.codes[row] < len(column.values) - 1:
            yield column.name, [Piece(state_label(column.values[column.codes[row]]))]
    marks: dict[str, list[Mark]] = {}
    for one in explorer.coded if masks.shows_passages else ():
        for reading in one.readings:
            if reading.column in corpus.table and reading.column not in (*classes, *corpus.persons):
                cell = corpus.table[reading.column].iloc[row]
                # The marks are of the cell as it was read, which may be with codes spelt out.
                as_read = isinstance(cell, str) and cell == reading.cells.iloc[row]
                spans = _spans(reading.matches.spans, row) if as_read else []
                own = marks.setdefault(reading.column or "", [])
                own += [Mark(*span, masks.label(one.name)) for span in spans]
    for name, own in marks.items():
        if (
            isinstance(cell := corpus.table[name].iloc[row], str)
            and name not in corpus.text_columns
        ):
            yield masks.label(name), pieces(*masked_marks(cell, masks.hidden(row, name, cell), own))

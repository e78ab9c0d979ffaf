"""The causation matrix, drawn for all accidents or for one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from math import ceil
from typing import Any

from handrail.analyses.patterns.results import AccidentMatrix, MatrixCell, MatrixColumn
from handrail.model.language import t
from handrail.model.wording import node_label
from handrail.report.cells import share_text
from handrail.report.charts.diagram_parts import LINE_HEIGHT, box, diagram
from handrail.report.content import Spec
from handrail.report.selections import Selection, having, in_state, one_report, opening
from handrail.report.style import BLUE, FAINT, INK, MUTED, PALE_ORANGE, wrap
from handrail.study.variables import state_label

WIDTH, WIDEST_CELL, GAP, PADDING, BAND_GAP = 856, 280, 5, 7, 18
MOST_COLUMNS, MOST_ROWS = 6, 10
# The deepest shade still leaves dark text legible.
DEEPEST = (0x6B, 0xA7, 0xDB)


@dataclass(frozen=True)
class _Tile:
    name: str
    value: str = ""
    fill: str = "white"
    ink: str = INK
    reports: Selection | None = None


_LOOKS = {
    "present": ("● present", BLUE, "white"),
    "ruled out": ("× ruled out", PALE_ORANGE, INK),
    "not mentioned": ("not mentioned", "white", MUTED),
    "unknown": ("? unknown", FAINT, INK),
    "graded": ("", "white", INK),
}


def corpus_figure(matrix: Sequence[MatrixColumn]) -> Spec:
    cells = [cell for column in matrix for cell in column.cells]
    top = max((cell.share or 0 for cell in cells if cell.bin is None), default=0) or 1
    tiles = {
        x.factor: replace(
            _shaded(x, top), reports=in_state(x.factor, x.bin) if x.bin else having(x.factor)
        )
        for x in cells
    }
    return _grid(matrix, tiles)


def _shaded(cell: MatrixCell, top: float) -> _Tile:
    if cell.share is None:
        value, fill, ink = _LOOKS["unknown"]
        return _Tile(cell.label, t(value), fill, ink)
    value = t(
        "{share} ({count:,} of {total:,})",
        share=share_text(cell),
        count=cell.count,
        total=cell.total,
    )
    if cell.bin is not None:
        return _Tile(
            t("{label}: most often {bin}", label=node_label(cell.label), bin=state_label(cell.bin)),
            value,
        )
    shade = "".join(f"{round(255 + (end - 255) * cell.share / top):02x}" for end in DEEPEST)
    return _Tile(cell.label, value, f"#{shade}", INK if cell.count else MUTED)


def accident_figure(matrix: Sequence[MatrixColumn], accident: AccidentMatrix) -> Spec:
    labels = {cell.factor: cell.label for column in matrix for cell in column.cells}
    tiles = {}
    for cell in accident.cells:
        value, fill, ink = _LOOKS[cell.status]
        tiles[cell.factor] = _Tile(
            labels[cell.factor],
            state_label(cell.bin) if cell.bin else t(value),
            fill,
            ink,
            one_report(accident.report),
        )
    return _grid(matrix, tiles)


def _grid(matrix: Sequence[MatrixColumn], tiles: Mapping[str, _Tile]) -> Spec:
    """A long dimension runs on in further columns, and many columns in further bands."""
    columns = [
        [_Tile(column.title, fill=INK, ink="white"), *(tiles[cell.factor] for cell in part)]
        for column in matrix
        for part in _even_parts(column.cells, MOST_ROWS)
    ]
    bands = _even_parts(columns, MOST_COLUMNS)
    step = min(WIDEST_CELL, (WIDTH + GAP) / len(bands[0]))
    room = step - GAP - 2 * PADDING
    boxes: list[dict[str, Any]] = []
    y = 0.0
    for band in bands:
        for row in zip_longest(*band):
            texts = [
                (place, tile, wrap(tile.name, room), wrap(tile.value, room) if tile.value else [])
                for place, tile in enumerate(row)
                if tile
            ]
            lines = max(len(name) + len(value) * 1.2 for _, _, name, value in texts)
            height = lines * LINE_HEIGHT + 2 * PADDING
            for place, tile, name, value in texts:
                centre = (place * step + (step - GAP) / 2, y + height / 2)
                boxes.append(
                    opening(box(centre, (step - GAP, height), name, "", dark=False), tile.reports)
                    | {"fill": tile.fill, "ink": tile.ink, "faint": tile.ink, "aside": value or ""}
                    | {"label_y": y + PADDING + 1}
                    | {"aside_y": y + height - PADDING - (len(value) - 1) * LINE_HEIGHT}
                )
            y += height + GAP
        y += BAND_GAP
    return diagram(boxes, [], len(bands[0]) * step - GAP, y - BAND_GAP - GAP)


def _even_parts(things: Sequence[Any], most: int) -> list[Sequence[Any]]:
    size = ceil(len(things) / ceil(len(things) / most))
    return [things[start : start + size] for start in range(0, len(things), size)]

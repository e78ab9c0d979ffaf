"""Tick boxes that a PDF draws with lines, as Word does when it prints a form's check boxes."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from handrail.formats.form_cells import FormCell
from handrail.formats.page_forms import TextBox
from handrail.formats.tick_boxes import EMPTY, TICKED

_SMALLEST, _LARGEST = 6, 18
"""The side of a box, in points."""
_MOST_SHAPES = 500
"""More small shapes than this make a chart or a drawing."""


class _Shape(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    is_box: bool

    def holds(self, other: "_Shape") -> bool:
        across = self.left - 2 < other.left and other.right < self.right + 2
        return across and self.bottom - 2 < other.bottom and other.top < self.top + 2


def drawn_boxes(page: pdfium.PdfPage) -> list[TextBox]:
    """The page's boxes, if some but not all are ticked. Otherwise they may be bullets or a key."""
    shapes = list(_small_shapes(page))
    if len(shapes) > _MOST_SHAPES:
        return []
    boxes: list[_Shape] = []
    for shape in shapes:
        if shape.is_box and not any(box.holds(shape) for box in boxes):
            boxes.append(shape)
    ticked = [any(box.holds(one) for one in shapes if not one.is_box) for box in boxes]
    if len(set(ticked)) < 2:
        return []
    return [
        TextBox(FormCell(TICKED if tick else EMPTY, box.left, box.right), box.bottom, box.top)
        for box, tick in zip(boxes, ticked, strict=True)
    ]


def _small_shapes(page: pdfium.PdfPage) -> Iterator[_Shape]:
    edges = [ctypes.c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(page)):
        path = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(path) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(path, *edges)
            left, bottom, right, top = (edge.value for edge in edges)
            short, long = sorted((right - left, top - bottom))
            if short > _SMALLEST / 3 and long < _LARGEST:
                square = short > max(_SMALLEST, 0.85 * long)
                yield _Shape(left, bottom, right, top, square and _is_rectangle(path))


def _is_rectangle(path: Any) -> bool:
    across, up, corners = ctypes.c_float(), ctypes.c_float(), []
    for index in range(raw.FPDFPath_CountSegments(path)):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), across, up)
        corners.append((round(across.value, 1), round(up.value, 1)))
    return len(set(corners)) >= 4 and all(
        a[0] == b[0] or a[1] == b[1] for a, b in pairwise(corners)
    )

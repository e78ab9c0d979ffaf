"""What was entered on a PDF page: its form fields, and text typed over it."""

import ctypes
import re
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from handrail.formats.form_cells import FormCell
from handrail.formats.page_forms import TextBox
from handrail.formats.tick_boxes import EMPTY, TICKED

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_NO_ANSWERS = (raw.FPDF_FORMFIELD_PUSHBUTTON, raw.FPDF_FORMFIELD_SIGNATURE)
_PROMPT = re.compile(r"\W*(?:(?:please )?(?:select|choose)(?: one| an \w+)?|请选择)\W*", re.I)
_FIRST_LINE = 22
"""In points. The label of a tall field stands beside its top."""


def entries(page: pdfium.PdfPage, form: Any) -> tuple[list[TextBox], bool]:
    """The entries, and whether the page has comments. `form` is the document's form environment."""
    pieces, has_comments = [], False
    for note in _annotations(page):
        kind, box = raw.FPDFAnnot_GetSubtype(note), raw.FS_RECTF()
        raw.FPDFAnnot_GetRect(note, box)
        edges = sorted((box.left, box.right))
        cell = None
        if kind == raw.FPDF_ANNOT_WIDGET:
            cell = _field(note, form, *edges)
        elif (text := _entry(note, "Contents")) and kind == raw.FPDF_ANNOT_FREETEXT:
            cell = FormCell(text, edges[0], edges[1], is_field=True)
        elif text and kind != raw.FPDF_ANNOT_LINK:
            has_comments = True
        if cell:
            bottom, top = sorted((box.bottom, box.top))
            pieces.append(TextBox(cell, max(bottom, top - _FIRST_LINE), top))
    return pieces, has_comments


def _annotations(page: pdfium.PdfPage) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        try:
            if note and not raw.FPDFAnnot_GetFlags(note) & _UNSEEN:
                yield note
        finally:
            raw.FPDFPage_CloseAnnot(note)


def _field(widget: Any, form: Any, left: float, right: float) -> FormCell | None:
    """A widget's field. Merged PDFs often lose their field list, so the widget is read too."""
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget) or _entry(widget, "TU")
    if not name:
        path = _string(raw.FPDFAnnot_GetFormFieldName, form, widget) or _entry(widget, "T")
        name = re.sub(r"_|(?<=[a-z])(?=[A-Z])|\[\d+\]", " ", path.rpartition(".")[2]).strip()
    state, option = _entry(widget, "AS"), ""
    if kind in _BOXES or (kind < 0 and state):
        ticked = state != "Off" if state else raw.FPDFAnnot_IsChecked(form, widget)
        text = TICKED if ticked else EMPTY
        option = _string(raw.FPDFAnnot_GetFormFieldExportValue, form, widget)
    elif kind in _NO_ANSWERS:
        return None
    else:
        count = raw.FPDFAnnot_GetOptionCount(form, widget) if kind in _CHOICES else 0
        chosen = (at for at in range(count) if raw.FPDFAnnot_IsOptionSelected(form, widget, at))
        text = ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, widget, at) for at in chosen)
        text = text or _string(raw.FPDFAnnot_GetFormFieldValue, form, widget) or _entry(widget, "V")
        text = "" if _PROMPT.fullmatch(text) else text
    return FormCell(text, left, right, is_field=True, name=name, option=option)


def _entry(annotation: Any, key: str) -> str:
    return _string(raw.FPDFAnnot_GetStringValue, annotation, key.encode())


def _string(function: Callable[..., int], *arguments: Any) -> str:
    """PDFium first gives the size in bytes, and then fills a buffer with UTF-16."""
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return "\n".join(buffer.raw[:-2].decode("utf-16-le", errors="ignore").strip().splitlines())

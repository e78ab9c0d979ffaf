"""The text of a web page or web archive, as report generators embed them in Word files."""

import email
import email.policy
import re
from collections.abc import Iterator
from typing import Any

import lxml.html

from handrail.formats.form_cells import FormCell
from handrail.formats.form_tables import table_lines
from handrail.formats.plain_text import decode
from handrail.formats.tick_boxes import EMPTY, TICKED

_BLOCKS = re.compile(r"p|div|li|h\d|d[dt]|pre|blockquote|section|article|fieldset|legend|tr")
_UNSEEN = ("head", "script", "style", "template", "del")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden|mso-hide:\s*all", re.I)


def archive_text(content: bytes) -> str:
    """The text of a web archive (MHT)."""
    message = email.message_from_bytes(content.lstrip(), policy=email.policy.default)
    pages = [part for part in message.walk() if part.get_content_type() == "text/html"]
    payload = pages[0].get_payload(decode=True) if pages else None
    return page_text(payload) if isinstance(payload, bytes) else ""


def page_text(content: bytes) -> str:
    page = decode(content).encode()
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    return _text(lxml.html.document_fromstring(b"<html>" + page, parser))


def _text(element: Any) -> str:
    text = re.sub(r" *\n *", "\n", "".join(_inside(element)))
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _inside(element: Any) -> Iterator[str]:
    yield re.sub(r"\s+", " ", element.text or "")
    for child in element:
        if _is_shown(child):
            yield from _pieces(child)
        yield re.sub(r"\s+", " ", child.tail or "")


def _is_shown(element: Any) -> bool:
    hidden = "hidden" in element.attrib or element.get("type") == "hidden"
    return not (hidden or element.tag in _UNSEEN or _HIDDEN.search(element.get("style", "")))


def _pieces(element: Any) -> Iterator[str]:
    if element.tag == "br":
        yield "\n"
    elif element.tag == "input":
        is_box = element.get("type", "").lower() in ("checkbox", "radio")
        box = TICKED if "checked" in element.attrib else EMPTY
        yield box if is_box else element.get("value", "")
    elif element.tag == "select":
        yield ", ".join(option.text_content() for option in element.iterfind(".//*[@selected]"))
    elif element.tag == "table" and (rows := element.xpath("tr | */tr")):
        yield from ("\n\n", *map(_text, element.iterfind("caption")), "\n")
        yield "\n".join(table_lines(_cells(list(filter(_is_shown, rows))))) + "\n\n"
    else:
        gap = "\n\n" if _BLOCKS.fullmatch(element.tag) else ""
        yield from (gap, *_inside(element), gap)


def _cells(rows: list[Any]) -> list[list[FormCell]]:
    table: list[list[FormCell]] = []
    taken_until: dict[int, int] = {}  # by cells that reach down from a row above
    for number, row in enumerate(rows):
        table.append([])
        left = 0
        for cell in row.xpath("td | th"):
            while taken_until.get(left, 0) > number:
                left += 1
            right = left + _span(cell, "colspan")
            taken_until |= dict.fromkeys(range(left, right), number + _span(cell, "rowspan"))
            text = _text(cell).replace("\n\n", "\n") if _is_shown(cell) else ""
            table[-1].append(FormCell(text, left, right, stressed=cell.tag == "th"))
            left = right
    return table


def _span(cell: Any, name: str) -> int:
    digits = re.match(r"[1-9]\d?", cell.get(name, ""))
    return int(digits[0]) if digits else 1

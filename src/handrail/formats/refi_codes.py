"""REFI-QDA code trees, and .qdc files, which hold one alone."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from unicodedata import normalize
from uuid import NAMESPACE_OID, uuid5

from lxml import etree

from handrail.formats.safe_xml import NOT_XML, parse_xml
from handrail.formats.saving import save
from handrail.model.codebook import KINDS, SIDES, Barrier, Codebook, Dimension, Factor
from handrail.model.errors import FilePath, HandrailError, on_line, using_file
from handrail.model.language import msg

Element = etree._Element
ORIGIN = "handrail"
UNGROUPED = "Codes"
HAD_CRLF = b"handrail 1: each LF was CRLF"
"""The zip comment that marks a text whose CRLF line ends handrail restores on reading."""
EXPORT_AGAIN = "Export it again as REFI-QDA from the program that made it."
# REFI-QDA has no place for these settings, and other programs keep descriptions as they are.
_SETTING = re.compile(
    r"\s*\[handrail: (kind|one of|needs|barrier) ?(.*?)\](?=\s*(?:\[handrail: |$))"
)
_CONTROLS = re.compile(
    rb"[\x01-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0*(?:[1-8bcef]|1[0-9a-f])|0*(?:[1-8]|1[124-9]|2\d|3[01]));",
    re.I,
)


def parse_refi(content: bytes, kind: str) -> Element:
    """The root, which must be a `kind`, with the namespace taken off every tag."""
    # Text pasted from PDF files leaves control characters in names and memos.
    root = parse_xml(content if b"\0" in content[:4] else _CONTROLS.sub(b" ", content).lstrip())
    for element in root.iter("*"):
        element.tag = re.split("[}:]", str(element.tag))[-1]
    if root.tag != kind:
        raise HandrailError(
            "This is not a REFI-QDA project."
            if kind == "Project"
            else "This is not a REFI-QDA codebook.",
            EXPORT_AGAIN,
        )
    return root


def guid_of(element: Element, attribute: str = "guid") -> str:
    return element.get(attribute, "").strip().strip("{}").lower()


def name_of(element: Element) -> str:
    return " ".join(element.get("name", "").split())


def _plain(name: str) -> str:
    return "".join(normalize("NFKC", name).casefold().split())


def distinct(names: Iterable[str]) -> list[str]:
    """Number the names that repeat an earlier one, letter case and spacing aside."""
    taken: dict[str, str] = {}
    copies: dict[str, int] = {}
    for name in names:
        new, key = name, _plain(name)
        while _plain(new) in taken:
            copies[key] = copies.get(key, 1) + 1
            new = f"{name} ({copies[key]})"
        taken[_plain(new)] = new
    return list(taken.values())


def read_codes(
    root: Element, path: str, name: str, used: Collection[str] = ()
) -> tuple[Codebook, dict[str, str]]:
    """The code tree at `path` as a codebook, and each factor's name by its code's GUID.

    A code that only groups others is no factor, unless it is among the GUIDs `used`.
    """
    tops = root.findall(f"{path}/Code")
    groups = [top for top in tops if top.find("Code") is not None]
    keys = distinct([*(name_of(top) or "unnamed" for top in groups), UNGROUPED])
    key_of = dict(zip(groups, keys, strict=False))
    codes = [
        (code, key_of.get(top, keys[-1]))
        for top in tops
        for code in top.iter("Code")
        if guid_of(code) in used
        or code.find("Code") is None
        or (code is not top and code.get("isCodable", "").strip() not in ("false", "0"))
    ]
    if not codes:
        raise HandrailError("There are no codes in this file.", "Export it with its codes.")
    names = _factor_names([code for code, _ in codes])
    by_guid: dict[str, str] = {}
    for (code, _), new in zip(codes, names, strict=True):
        if by_guid.setdefault(guid_of(code), new) != new and guid_of(code) in used:
            raise HandrailError(
                msg(
                    "The code {new!r} has the GUID of another, so their codings cannot be told "
                    "apart.",
                    new=new,
                ),
                EXPORT_AGAIN,
                place=on_line(code.sourceline),
            )
    # Other programs keep a remark in the description, where handrail writes the title.
    titled = root.get("origin") == ORIGIN
    dimensions = [_dimension(key, top, titled, {*names, *keys}) for top, key in key_of.items()]
    if len(groups) < len(tops):
        dimensions.append(Dimension(keys[-1]))
    factors = tuple(_factor(new, key, code) for (code, key), new in zip(codes, names, strict=True))
    return Codebook(name, tuple(dimensions), factors), by_guid


def _described(code: Element) -> tuple[str, list[tuple[str, str]]]:
    """A code's description, and the settings that handrail wrote at its end."""
    text = code.findtext("Description", "")
    return _SETTING.sub("", text).strip(), _SETTING.findall(text)


def _dimension(key: str, top: Element, titled: bool, known: Collection[str]) -> Dimension:
    title, settings = _described(top)
    one_of = ("one of", "") in settings
    needs = tuple(name for what, name in settings if what == "needs" and name in known and one_of)
    return Dimension(key, title if titled else "", one_of, needs)


def _factor(name: str, dimension: str, code: Element) -> Factor:
    definition, settings = _described(code)
    side, _, own = dict(settings).get("barrier", "").partition(" ")
    barrier = Barrier(own, side) if side in SIDES and own.strip() else None
    factor, kind = Factor(name, dimension, definition, barrier=barrier), dict(settings).get("kind")
    return replace(factor, kind=kind) if kind in KINDS else factor


def _factor_names(codes: list[Element]) -> list[str]:
    """Codes that share a name get their parent's name behind it."""
    names = [name_of(code) or "unnamed" for code in codes]
    counts = Counter(map(_plain, names))
    parents = ["".join(map(name_of, islice(code.iterancestors("Code"), 1))) for code in codes]
    return distinct(
        f"{name} ({parent})" if parent and counts[_plain(name)] > 1 else name
        for name, parent in zip(names, parents, strict=True)
    )


def new_guid(*parts: object) -> str:
    """A deterministic GUID, so that other programs recognise a code in a later export."""
    return str(uuid5(NAMESPACE_OID, ascii((ORIGIN, *parts))))


def new_root(namespace: str, tag: str) -> Element:
    return etree.Element(f"{{{namespace}}}{tag}", origin=ORIGIN, nsmap={None: namespace})


def add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    """A new child in its parent's namespace. Signs that XML cannot hold become spaces."""
    given = {key: NOT_XML.sub(" ", value) for key, value in attributes.items()}
    child = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), given)
    child.text = text and NOT_XML.sub(" ", text)
    return child


def add_codes(parent: Element, book: Codebook) -> None:
    codes = add(parent, "Codes")
    groups: dict[str, Element] = {}
    for one in book.dimensions:
        if any(factor.dimension == one.name for factor in book.factors):
            guid = new_guid("dimension", one.name)
            groups[one.name] = add(codes, "Code", guid=guid, name=one.name, isCodable="false")
            settings = ["one of"] * one.one_of + [f"needs {name}" for name in one.needs]
            _describe(groups[one.name], one.title, settings)
    for factor in book.factors:
        guid = new_guid("code", factor.name)
        code = add(groups[factor.dimension], "Code", guid=guid, name=factor.name, isCodable="true")
        settings = [f"kind {factor.kind}"] * (factor.kind != "cause")
        if barrier := factor.failed_barrier:
            settings.append(f"barrier {barrier.side} {barrier.name}")
        _describe(code, factor.definition, settings)


def _describe(code: Element, text: str, settings: Iterable[str]) -> None:
    if whole := " ".join(filter(None, [text, *(f"[handrail: {one}]" for one in settings)])):
        add(code, "Description", whole)


def as_bytes(root: Element) -> bytes:
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def read_qdc(path: Path) -> Codebook:
    with using_file(path):
        return read_codes(parse_refi(path.read_bytes(), "CodeBook"), "Codes", path.stem)[0]


def write_qdc(book: Codebook, path: FilePath) -> None:
    root = new_root("urn:QDA-XML:codebook:1.0", "CodeBook")
    add_codes(root, book)
    save(path, as_bytes(root))

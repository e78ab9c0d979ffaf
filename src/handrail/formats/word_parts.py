"""The parts of a Word file, found by their relationships, in the usual or the Strict format."""

import posixpath
from functools import cached_property
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from handrail.formats.grids import check_unpacked_size
from handrail.formats.safe_xml import parse_xml
from handrail.model.errors import HandrailError

_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main"
W = f"{{{_WORD}}}"
VALUE = f"{W}val"


class PackagePart:
    """A file inside the .docx archive or, with no name, the package's root."""

    def __init__(self, archive: ZipFile, name: str = "") -> None:
        self._archive, self.name = archive, name
        if not name:
            check_unpacked_size(sum(member.file_size for member in archive.infolist()))

    def read(self) -> bytes:
        return self._archive.read(self.name)

    def xml(self) -> Any:
        """For text, the Strict format differs in its namespace alone."""
        try:
            return parse_xml(self.read().replace(_STRICT_WORD.encode(), _WORD.encode()))
        except HandrailError as error:
            raise ValueError(self.name) from error

    def related(self, kind: str) -> list["PackagePart"]:
        return [part for its_kind, part in self._related.values() if its_kind == kind]

    def related_xml(self, kind: str) -> Any:
        """An empty element if there is no such part."""
        return next((part.xml() for part in self.related(kind)), etree.Element("none"))

    def with_id(self, key: str) -> "PackagePart | None":
        return self._related[key][1] if key in self._related else None

    @cached_property
    def _related(self) -> dict[str, tuple[str, "PackagePart"]]:
        folder, file = posixpath.split(self.name)
        names = {name.lower(): name for name in self._archive.namelist()}
        listing = names.get(posixpath.join(folder, "_rels", f"{file}.rels").lower())
        found = {}
        for link in PackagePart(self._archive, listing).xml() if listing else ():
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target")))[1:].lower()
            if name := names.get(target) or names.get(unquote(target)):
                kind = link.get("Type").rpartition("/")[2]
                found[link.get("Id")] = kind, PackagePart(self._archive, name)
        return found


def value_of(element: Any, path: str) -> str:
    found = element.find(path)
    return "" if found is None else str(found.get(VALUE, ""))


def switch(element: Any, path: str) -> bool | None:
    """A property that is on unless its value says otherwise. None if it is absent."""
    found = element.find(path)
    if found is None:
        return None
    return not any(value in ("0", "false", "off") for value in found.values())

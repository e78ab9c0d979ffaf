"""Reading REFI-QDA projects (.qdpx). Nothing is unpacked to disk or read outside the archive."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from lzma import LZMAError
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from handrail.formats.plain_text import decode
from handrail.formats.refi_codes import (
    EXPORT_AGAIN,
    HAD_CRLF,
    ORIGIN,
    Element,
    distinct,
    guid_of,
    name_of,
    parse_refi,
    read_codes,
)
from handrail.formats.refi_offsets import Offsets, in_code_points
from handrail.model.errors import FilePath, HandrailError, located, on_line, refusing, using_file
from handrail.model.language import msg
from handrail.model.limits import MAX_REPORT_BYTES, MAX_UNPACKED_BYTES
from handrail.model.project import Project, ProjectCoding, ProjectSource

UNKNOWN_USER = "unknown"
# zipfile raises the built-in errors for a password, an unknown compression or a damaged index.
_DAMAGE = (BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError, OverflowError)
_NOT_CARRIED = {
    "Sources/PictureSource": "pictures",
    "Sources/AudioSource": "audio recordings",
    "Sources/VideoSource": "videos",
    "Sources/*/Transcript": "transcripts of recordings",
    "Notes/Note": "memos",
    "Variables/Variable/Description": "descriptions of variables",
    "Sources//Description": "comments on sources and passages",
    "Sources//PlainTextSelection[not(Coding)]": "passages without a code",
    "Cases/Case[not(SourceRef)]": "cases without a whole source",
    "Cases/Case/CodeRef": "codes on cases",
    "Links/Link": "links",
    "Sets/Set": "sets",
    "Graphs/Graph": "diagrams",
}


def read_project(path: FilePath) -> Project:
    """Read a REFI-QDA project, as NVivo, ATLAS.ti and MAXQDA export it.

    Parameters
    ----------
    path
        The .qdpx file.

    Returns
    -------
    Project
        The codes as a codebook, and the text and PDF sources with their variables and codings.
        `left_out` counts what was not read, such as pictures and memos.

    Examples
    --------
    >>> import handrail as hr
    >>> coding = hr.ProjectCoding("ladder", by="Ann", span=(15, 21))
    >>> source = hr.ProjectSource("case 1", "He fell from a ladder.", (coding,))
    >>> project = hr.Project("site", hr.read_codebook("construction"), (source,))
    >>> hr.write_project(project, "site.qdpx")
    >>> [source] = hr.read_project("site.qdpx").sources
    >>> [(one.by, source.text[slice(*one.span)]) for one in source.codings]
    [('Ann', 'ladder')]
    """
    cause = "The project is damaged, has a password, or is not a .qdpx file."
    with (
        using_file(path),
        Path(path).open("rb") as file,
        refusing(_DAMAGE, cause, EXPORT_AGAIN),
        ZipFile(file) as archive,
    ):
        return _ProjectReader(_Archive(archive), Path(path).stem).project()


class _Archive:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._unpacked = archive, 0
        self._members = {one.filename.replace("\\", "/").lower(): one for one in archive.infolist()}
        for name in self._members:
            if PureWindowsPath(name).anchor or ".." in name.split("/"):
                raise HandrailError(
                    msg("The path {name!r} leads out of the project.", name=name), EXPORT_AGAIN
                )
        # A project that was unpacked and packed again is often inside a folder.
        described = [name for name in self._members if re.search(r"(^|/)[^./][^/]*\.qde$", name)]
        self._descriptions = [name for name in described if "/" not in name] or described

    def _read(self, name: str, limit: int) -> bytes:
        # Counted at each reading, as many sources may name one file. Recordings are never read.
        member = self._members[name]
        self._unpacked += member.file_size
        for size, most in ((member.file_size, limit), (self._unpacked, MAX_UNPACKED_BYTES)):
            if size > most:
                raise HandrailError(
                    msg(
                        "It unpacks to more than {most:,g} MB, which is the limit.",
                        most=most / 1000000.0,
                    ),
                    "Export fewer or shorter sources.",
                    place=member.filename,
                )
        with self._archive.open(member) as stream:
            return stream.read(member.file_size + 1)

    def description(self) -> Element:
        names = self._descriptions
        if len(names) != 1:
            raise HandrailError(
                msg("The project has {count} .qde files, not one.", count=len(names)), EXPORT_AGAIN
            )
        return parse_refi(self._read(names[0], MAX_UNPACKED_BYTES), "Project")

    def text(self, holder: Element) -> tuple[str | None, bool]:
        """The text, and whether handrail took the CR from its line ends on writing it."""
        folder = "".join(self._descriptions[0].rpartition("/")[:2]) + "sources/"
        file = holder.get("plainTextPath", "").lower().removeprefix("internal://").lstrip("/")
        for name in (folder + file, folder + unquote(file).lower()):
            if file and name in self._members:
                content = self._read(name, MAX_REPORT_BYTES)
                with located(place=name):
                    text = decode(content)
                if self._members[name].comment == HAD_CRLF:
                    return text.replace("\n", "\r\n"), True
                return text, False
        return holder.findtext("PlainTextContent"), False


class _ProjectReader:
    def __init__(self, archive: _Archive, name: str) -> None:
        self._archive = archive
        self._root = root = archive.description()
        self._name = name_of(root) or name
        used = {guid_of(ref, "targetGUID") for ref in root.iterfind("Sources//Coding/CodeRef")}
        self._book, self._factors = read_codes(root, "CodeBook/Codes", self._name, used)
        users = root.findall("Users/User")
        self._users = _names(users, UNKNOWN_USER)
        self._variables = _names(root.findall("Variables/Variable"), "variable")
        self._cases: dict[str, list[Element]] = defaultdict(list)
        for case in root.iterfind("Cases/Case"):
            for ref in case.iterfind("SourceRef"):
                self._cases[guid_of(ref, "targetGUID")].append(case)
        self._left_out = Counter(
            {kind: len(root.xpath(path)) for path, kind in _NOT_CARRIED.items()}
        )
        self._left_out["descriptions of codes that only group others"] = sum(
            guid_of(code) not in self._factors and root.get("origin") != ORIGIN
            for code in root.iterfind("CodeBook//Code[Description]")
        )

    def project(self) -> Project:
        sources = []
        for element in self._root.iterfind("Sources/*"):
            if element.tag in ("TextSource", "PDFSource"):
                sources.append(self._source(element))
            else:
                self._left_out["codings of pictures and recordings"] += len(
                    element.findall(".//Coding")
                )
        return Project(self._name, self._book, tuple(sources), dict(+self._left_out))

    def _source(self, source: Element) -> ProjectSource:
        holder = source.find("Representation")
        holder = source if holder is None else holder
        text, had_crlf = self._archive.text(holder)
        self._left_out["texts that are not in the project file"] += text is None
        codings = [one for part in dict.fromkeys((source, holder)) for one in self._codings(part)]
        as_text = set()
        selections = holder.findall("PlainTextSelection")
        crlf_is_one = had_crlf or "atlas" in self._root.get("origin", "").lower()
        passages = [(_span(one), one.get("name", "")) for one in selections]
        spans = in_code_points(text or "", passages, crlf_is_one)
        for selection, (start, end) in zip(selections, spans, strict=True):
            span = (start, end) if text and 0 <= start < end <= len(text) else None
            given = list(self._codings(selection, span))
            if span is None:
                why = (
                    "quotes whose text is missing (their codes are kept)"
                    if text is None
                    else "quotes whose text has no such passage (their codes are kept)"
                )
                self._left_out[why] += len(given)
            as_text |= {(guid_of(selection), one.factor) for one in given}
            codings += given
        for region in source.iterfind("PDFSelection"):
            # A passage of a PDF is often stored twice under one GUID: as a region, and as text.
            given = [
                one for one in self._codings(region) if (guid_of(region), one.factor) not in as_text
            ]
            self._left_out["PDF regions (their codes are kept)"] += bool(given)
            codings += given
        name = name_of(source) or PureWindowsPath(holder.get("plainTextPath", "")).name
        return ProjectSource(name or guid_of(source), text, tuple(codings), self._values(source))

    def _codings(
        self, owner: Element, span: tuple[int, int] | None = None
    ) -> Iterator[ProjectCoding]:
        for coding in owner.iterfind("Coding"):
            ref = coding.find("CodeRef")
            if ref is None or guid_of(ref, "targetGUID") not in self._factors:
                self._left_out["codings whose code is not in the project"] += 1
                continue
            # A coding with no user takes the creator of its selection, but not of its source.
            makers = [coding, owner] if str(owner.tag).endswith("Selection") else [coding]
            users = (self._users.get(guid_of(one, "creatingUser")) for one in makers)
            times = (one.get("creationDateTime") for one in makers)
            yield ProjectCoding(
                self._factors[guid_of(ref, "targetGUID")],
                next(filter(None, users), UNKNOWN_USER),
                next(filter(None, times), ""),
                span,
            )

    def _values(self, source: Element) -> dict[str, str]:
        """The variables of a source and of its cases. Several values of one are joined by "; "."""
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for owner in (source, *self._cases.get(guid_of(source), ())):
            for ref in owner.iterfind("VariableValue/VariableRef"):
                value = "".join(one.text or "" for one in ref.itersiblings())
                if (name := self._variables.get(guid_of(ref, "targetGUID"))) is None:
                    self._left_out["values whose variable is not in the project"] += 1
                elif value.strip():
                    values[name][value] = None
        return {name: "; ".join(several) for name, several in values.items()}


def _names(elements: list[Element], default: str) -> dict[str, str]:
    names = distinct(name_of(one) or default for one in elements)
    return dict(zip(map(guid_of, elements), names, strict=True))


def _span(selection: Element) -> Offsets:
    try:
        start, end = (int(selection.get(key, "")) for key in ("startPosition", "endPosition"))
    except ValueError:
        raise HandrailError(
            "A passage has no whole number for its start or end.",
            EXPORT_AGAIN,
            place=on_line(selection.sourceline),
        ) from None
    return start, end

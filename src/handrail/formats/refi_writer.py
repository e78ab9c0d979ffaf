"""Writing REFI-QDA projects (.qdpx)."""

import io
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

from handrail.formats.refi_codes import (
    HAD_CRLF,
    Element,
    add,
    add_codes,
    as_bytes,
    new_guid,
    new_root,
)
from handrail.formats.refi_offsets import OffsetMap, with_line_feeds
from handrail.formats.saving import save
from handrail.model.errors import FilePath, HandrailError
from handrail.model.language import msg
from handrail.model.project import Project, ProjectCoding, ProjectSource

LONGEST_LABEL = 100


def write_project(project: Project, path: FilePath) -> None:
    """Write a REFI-QDA project, for NVivo, ATLAS.ti or MAXQDA to import.

    Texts are written with LF line ends, because programs count CRLF differently in offsets.

    Parameters
    ----------
    project
        The codebook and the sources. Each coding must name a factor of the codebook, and its span,
        if it has one, must lie within the text.
    path
        The .qdpx file, which is replaced if it exists.

    Returns
    -------
    None

    Examples
    --------
    >>> import handrail as hr
    >>> coding = hr.ProjectCoding("ladder", by="Ann", span=(15, 21))
    >>> source = hr.ProjectSource("case 1", "He fell from a ladder.", (coding,))
    >>> project = hr.Project("site", hr.read_codebook("construction"), (source,))
    >>> hr.write_project(project, "site.qdpx")
    >>> hr.read_project("site.qdpx").sources[0].codings
    (ProjectCoding(factor='ladder', by='Ann', at='', span=(15, 21)),)
    """
    _check(project)
    root = new_root("urn:QDA-XML:project:1.0", "Project")
    root.set("name", "".join(sign if sign.isprintable() else " " for sign in project.name))
    if names := dict.fromkeys(one.by for source in project.sources for one in source.codings):
        users = add(root, "Users")
        for name in names:
            add(users, "User", guid=new_guid("user", name), name=name)
    add_codes(add(root, "CodeBook"), project.codebook)
    if names := dict.fromkeys(name for source in project.sources for name in source.variables):
        variables = add(root, "Variables")
        for name in names:
            guid = new_guid("variable", name)
            add(variables, "Variable", guid=guid, name=name, typeOfVariable="Text")
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        sources = add(root, "Sources") if project.sources else root
        for position, source in enumerate(project.sources):
            text, shift = with_line_feeds(source.text or "")
            guid = new_guid("source", position, source.name, source.text or "")
            _add_source(sources, source, guid, shift)
            # Readers strip one byte-order mark, so a text that starts with one needs a second.
            encoding = "utf-8-sig" if text.startswith("\ufeff") else "utf-8"
            archive.writestr(f"sources/{guid}.txt", text.encode(encoding))
            if text != source.text == text.replace("\n", "\r\n"):
                archive.infolist()[-1].comment = HAD_CRLF
        archive.writestr("project.qde", as_bytes(root))
    save(path, content.getvalue())


def _check(project: Project) -> None:
    factors = {factor.name for factor in project.codebook.factors}
    if not factors:
        raise HandrailError("The codebook has no factors.", "Add at least one.")
    for source in project.sources:
        for one in source.codings:
            inside = not one.span or 0 <= one.span[0] < one.span[1] <= len(source.text or "")
            if one.factor not in factors or not inside:
                raise HandrailError(
                    msg(
                        "In {name!r}, the coding {factor!r} does not fit the project.",
                        name=source.name,
                        factor=one.factor,
                    ),
                    "Give a factor of the codebook, and a span within the text.",
                )


def _add_source(parent: Element, source: ProjectSource, guid: str, shift: OffsetMap) -> None:
    file = f"internal://{guid}.txt"
    element = add(parent, "TextSource", guid=guid, name=source.name, plainTextPath=file)
    by_span: dict[tuple[int, int] | None, list[ProjectCoding]] = defaultdict(list)
    for coding in dict.fromkeys(source.codings):
        by_span[coding.span].append(coding)
    for start, end in sorted(filter(None, by_span)):
        selection = add(
            element,
            "PlainTextSelection",
            guid=new_guid(guid, start, end),
            name=(source.text or "")[start : min(end, start + LONGEST_LABEL)],
            startPosition=str(shift(start)),
            endPosition=str(shift(end)),
        )
        _add_codings(selection, by_span[start, end])
    _add_codings(element, by_span[None])
    for name, value in source.variables.items():
        entry = add(element, "VariableValue")
        add(entry, "VariableRef", targetGUID=new_guid("variable", name))
        add(entry, "TextValue", value)


def _add_codings(owner: Element, codings: list[ProjectCoding]) -> None:
    for one in codings:
        guid = new_guid(owner.get("guid"), one.factor, one.by, one.at)
        coding = add(owner, "Coding", guid=guid, creatingUser=new_guid("user", one.by))
        with suppress(ValueError):  # the time is unknown
            coding.set("creationDateTime", datetime.fromisoformat(one.at).isoformat())
        add(coding, "CodeRef", targetGUID=new_guid("code", one.factor))

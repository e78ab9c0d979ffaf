"""Reports from PDF, Word and text files: a folder or zip file of them, or one alone."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from handrail.formats.archives import members, open_archive, unpacked
from handrail.formats.legibility import ExtractedText, UnreadKind, is_gibberish
from handrail.formats.ntsb_findings import findings_of, with_findings_read
from handrail.formats.paragraphs import from_plain_text
from handrail.formats.plain_text import read_text
from handrail.formats.prose_files import is_prose
from handrail.model.errors import FilePath, HandrailError, joined, listed, using_file
from handrail.model.language import msg, t
from handrail.model.limits import MAX_REPORT_BYTES, MAX_REPORTS
from handrail.model.progress import StepCounter

_Opener = Callable[[], AbstractContextManager[Path]]

_TEXT = (".txt", ".md")
_READABLE = (".pdf", ".docx", *_TEXT)
_OLD_WORD = (".doc", ".rtf", ".wps", ".odt")
_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".parquet")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_GIVE = "Give a folder with a PDF, Word (.docx) or text file for each report."


def is_documents(path: FilePath, columns: Collection[str] | None = None) -> bool:
    """Whether this is a folder, a zip file or one report, and so not a table.

    A .txt file may be either. If its first line is one of `columns`, it is a table.
    """
    path = Path(path)
    if path.is_dir() or _suffix(path.name) in (".pdf", ".docx", ".md", ".zip", *_OLD_WORD):
        return True
    return _suffix(path.name) == ".txt" and is_prose(path, columns or ())


def read_documents(folder_or_file: FilePath, progress: StepCounter | None = None) -> pd.DataFrame:
    """Read each PDF, .docx, .txt and .md file as one report.

    In a folder or zip file, a file that cannot be read is skipped with a note. It is an error if
    none can be read.

    Parameters
    ----------
    folder_or_file
        A folder, which is read with its subfolders; a zip file; or one document.
    progress
        Called after each file with the number of files done and their total.

    Returns
    -------
    DataFrame
        The columns `file` and `text`, sorted by file, with an index that counts from 1. If there
        are NTSB reports, `findings` lists the items of their Findings tables.
        `attrs["skipped"]` maps each reason, with its remedy, to the files skipped for it.
        `attrs["notes"]` has a sentence for each reason, and for what was not read of other files.

    Examples
    --------
    >>> import handrail as hr
    >>> from pathlib import Path
    >>> Path("reports").mkdir()
    >>> _ = Path("reports/case 1.txt").write_text("A roofer fell through a skylight.")
    >>> hr.read_documents("reports").loc[1].tolist()
    ['case 1.txt', 'A roofer fell through a skylight.']
    """
    return documents_read_by(read_document, folder_or_file, progress)


def documents_read_by(
    read: Callable[[Path, str], ExtractedText],
    folder_or_file: FilePath,
    progress: StepCounter | None,
) -> pd.DataFrame:
    root = Path(folder_or_file)
    documents: dict[str, ExtractedText] = {}
    skipped: dict[str, list[str]] = {}
    with ExitStack() as archives:
        with using_file(folder_or_file):
            files = _openers(root, archives)
        for done, name in enumerate(sorted(files), 1):
            try:
                with using_file(root), files[name]() as path:
                    documents[name] = read(path, _suffix(name))
            except HandrailError as error:
                if not root.is_dir() and _suffix(root.name) != ".zip":
                    raise
                skipped.setdefault(
                    msg("{cause} {remedy}", cause=error.cause, remedy=error.remedy), []
                ).append(name)
            if progress:
                progress(done, len(files))
    left_out = [
        msg("Skipped {names}. {reason}", names=listed(names), reason=reason)
        for reason, names in skipped.items()
    ]
    if not documents:
        raise HandrailError(
            "The folder holds no report that can be read."
            if root.is_dir()
            else "The zip file holds no report that can be read.",
            joined(*left_out) or _GIVE,
            file=folder_or_file,
        )
    frame = pd.DataFrame(
        {"file": list(documents), "text": [document.text for document in documents.values()]},
        index=range(1, len(documents) + 1),
        dtype="str",
    )
    if any(findings := [findings_of(document.text) for document in documents.values()]):
        frame["findings"] = pd.array(findings, dtype="str")
    frame.attrs["notes"] = (*map(t, left_out), *_unread_notes(documents))
    frame.attrs["skipped"] = {reason: tuple(names) for reason, names in skipped.items()}
    return frame


def _unread_notes(documents: dict[str, ExtractedText]) -> Iterator[str]:
    holders: dict[UnreadKind, list[str]] = defaultdict(list)
    for name, document in documents.items():
        for loss, numbers in document.unread.items():
            pages = listed(numbers).replace("'", "")
            if loss == "pictures":
                yield t(
                    "{name} has pages that are only pictures and were not read: {pages}. "
                    "If they hold text, run text recognition (OCR) on the file.",
                    name=listed([name]),
                    pages=pages,
                )
            elif loss == "fonts":
                yield t(
                    "{name} has text that comes out as gibberish and was not read, on these "
                    "pages: {pages}. Run text recognition (OCR) on the file.",
                    name=listed([name]),
                    pages=pages,
                )
            else:
                holders[loss].append(name)
    if names := holders["embedded"]:
        yield t(
            "Files or diagrams embedded in {names} were not read. If they tell of the accident, "
            "paste their text into the report.",
            names=listed(names),
        )
    if names := holders["comments"]:
        yield t("Comments in {names} were not read.", names=listed(names))
    if names := holders["margins"]:
        yield t("Page headers and footers in {names} were not read.", names=listed(names))


def _suffix(name: str) -> str:
    return Path(name).suffix.lower()


def _openers(root: Path, archives: ExitStack) -> dict[str, _Opener]:
    files = _files(root) if root.is_dir() else {_spelled(root.name): root.resolve(strict=True)}
    # Beside loose reports, a zip file is most likely a copy of them.
    loose = any(_suffix(name) in _READABLE for name in files)
    openers: dict[str, _Opener] = {}
    for name, path in files.items():
        if loose or _suffix(name) != ".zip":
            openers[name] = partial(_in_place, path)
            continue
        with using_file(path):
            for inner, opener in _packed(path, archives):
                key = f"{name}/{inner}" if len(files) > 1 else inner
                while key in openers:
                    key = f"again/{key}"
                openers[key] = opener
    return openers


def _in_place(path: Path) -> AbstractContextManager[Path]:
    return nullcontext(path)


def _packed(path: Path, archives: ExitStack) -> list[tuple[str, _Opener]]:
    archive = archives.enter_context(open_archive(path))
    shown = [
        (name, member)
        for name, member in members(archive)
        if all(is_shown(part) or part in (".", "..") for part in name.split("/"))
    ]
    _check_count(len(shown))
    tables = [name for name, _ in shown if _suffix(name) in _TABLES]
    reports = [(name, member) for name, member in shown if _suffix(name) in _READABLE]
    if len(reports) == 1 and _suffix(reports[0][0]) in _TEXT:
        with unpacked(archive, reports[0][1]) as text:
            if tables or not is_prose(text):  # a text beside a table is its read-me
                tables, reports = tables or [reports[0][0]], []
    if tables and not reports:
        raise HandrailError(
            msg("The zip file holds a table, {tables}, and no documents.", tables=listed(tables)),
            "Unpack it, and give the table itself.",
        )
    return [(name, partial(unpacked, archive, member)) for name, member in shown]


def _check_count(count: int) -> None:
    if count > MAX_REPORTS:
        raise HandrailError(
            msg(
                "The folder has more than {max_reports:,} files, which is the limit.",
                max_reports=MAX_REPORTS,
            ),
            "Split it, for example by year.",
        )


def is_shown(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES


def _files(root: Path) -> dict[str, Path]:
    """The files by name, with the folders that cannot be entered, so that those are reported."""
    found: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=lambda e: found.append(Path(e.filename))):
        folders[:] = filter(is_shown, folders)
        links = [name for name in folders if Path(folder, name).is_symlink()]
        found.extend(Path(folder, name) for name in (*names, *links) if is_shown(name))
        _check_count(len(found))
    return {_spelled(path.relative_to(root).as_posix()): path for path in found}


def _spelled(name: str) -> str:
    """An archive from Windows can leave names that are not text here. Such bytes show as \\xb1."""
    return name.encode(errors=sys.getfilesystemencodeerrors()).decode(errors="backslashreplace")


def read_document(path: Path, suffix: str) -> ExtractedText:
    """The text of one file. Each format's library is imported only when needed."""
    if not path.is_file():
        raise HandrailError(
            "This is a link, or a folder that cannot be opened.",
            "Copy the reports themselves here.",
        )
    if suffix == ".pdf":
        from handrail.formats.pdf_files import read_pdf

        document = read_pdf(path)
    elif suffix == ".docx":
        from handrail.formats.word_files import read_word

        document = read_word(path)
    elif suffix in _TEXT:
        # No encoding takes more than four times the bytes of UTF-8.
        _check_size(path.stat().st_size // 4)
        text = read_text(path)
        _check_size(len(text.encode()))
        document = ExtractedText(from_plain_text(text))
    elif suffix == ".zip":
        raise HandrailError(
            "This is a zip file among other reports.", "If it holds further reports, unpack it."
        )
    elif suffix in _OLD_WORD:
        raise HandrailError(
            msg("handrail does not read {suffix} files.", suffix=suffix),
            "Open it in Word and save it as .docx.",
        )
    else:
        raise HandrailError(
            "This is not a PDF, Word or text file.",
            "If it is a report, save it as PDF, .docx or .txt.",
        )
    if not document.text.strip():
        raise HandrailError(
            "The file has no text.", "If it holds pictures of pages, run text recognition (OCR)."
        )
    if suffix != ".pdf" and is_gibberish(document.text):
        raise HandrailError(
            "The file's text is gibberish.", "Make it again from the original report."
        )
    _check_size(len(document.text.encode()))
    return replace(document, text=with_findings_read(document.text))


def _check_size(size: int) -> None:
    if size > MAX_REPORT_BYTES:
        raise HandrailError(
            msg(
                "The file holds more than {most} MB of text, which is the limit.",
                most=MAX_REPORT_BYTES // 10**6,
            ),
            "Split it, or keep only the part that tells of the accident.",
        )

"""Reports from a folder of PDF, Word and text files."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from handrail.formats.paragraphs import from_plain_text
from handrail.formats.plain_text import read_text
from handrail.model.errors import FilePath, HandrailError, listed, using_file
from handrail.model.language import t
from handrail.model.limits import MAX_REPORT_BYTES, MAX_REPORTS
from handrail.model.progress import StepCounter

Document = tuple[str, list[int]]
"""A file's text, and its scanned pages."""

_OLD_WORD = (".doc", ".rtf", ".wps", ".odt")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_GIVE = "Give a folder with a PDF, Word (.docx) or text file for each report."


def is_documents(path: FilePath) -> bool:
    """Whether this is a folder or one PDF or Word file, and so not a table."""
    return Path(path).is_dir() or Path(path).suffix.lower() in (".pdf", ".docx", *_OLD_WORD)


def read_documents(folder_or_file: FilePath, progress: StepCounter | None = None) -> pd.DataFrame:
    """Read each PDF, .docx, .txt and .md file, in subfolders too, as one report.

    The columns are `file` and `text`, and the index counts from 1. `attrs["skipped"]` maps each
    reason, with its remedy, to the files left out for it, and `attrs["notes"]` holds a sentence
    for each reason and each partly scanned file. `progress` gets the files done and their total.
    """
    return documents_read_by(read_document, folder_or_file, progress)


def documents_read_by(
    read: Callable[[Path, str], Document],
    folder_or_file: FilePath,
    progress: StepCounter | None,
) -> pd.DataFrame:
    root = Path(folder_or_file)
    with using_file(folder_or_file):
        files = _files(root) if root.is_dir() else {_spelled(root.name): root.resolve(strict=True)}
    texts: dict[str, str] = {}
    skipped: dict[str, list[str]] = {}
    notes = []
    for done, (name, path) in enumerate(sorted(files.items()), 1):
        try:
            with using_file(path):
                texts[name], scanned = read(path, Path(name).suffix.lower())
        except HandrailError as error:
            if not root.is_dir():
                raise
            skipped.setdefault(f"{error.cause} {error.remedy}", []).append(name)
        else:
            if scanned:
                pages = listed(scanned).replace("'", "")
                notes.append(
                    t(
                        "{name} has pages that are only pictures and were not read: {pages}. "
                        "If they hold text, run text recognition (OCR) on the file.",
                        name=repr(name),
                        pages=pages,
                    )
                )
        if progress:
            progress(done, len(files))
    left_out = [
        t("Skipped {names}. {reason}", names=listed(names), reason=reason)
        for reason, names in skipped.items()
    ]
    if not texts:
        raise HandrailError(
            "The folder holds no report that can be read.",
            " ".join(left_out) or _GIVE,
            file=folder_or_file,
        )
    frame = pd.DataFrame(
        {"file": list(texts), "text": list(texts.values())},
        index=range(1, len(texts) + 1),
        dtype="str",
    )
    frame.attrs["notes"] = (*left_out, *notes)
    frame.attrs["skipped"] = {reason: tuple(names) for reason, names in skipped.items()}
    return frame


def is_shown(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _SYSTEM_FILES


def _files(root: Path) -> dict[str, Path]:
    """The files by name, with the folders that cannot be entered, so that those are reported."""
    found: list[Path] = []
    for folder, folders, names in os.walk(root, onerror=lambda e: found.append(Path(e.filename))):
        folders[:] = filter(is_shown, folders)
        links = [name for name in folders if Path(folder, name).is_symlink()]
        found.extend(Path(folder, name) for name in (*names, *links) if is_shown(name))
        if len(found) > MAX_REPORTS:
            raise HandrailError(
                f"The folder has more than {MAX_REPORTS:,} files, which is the limit.",
                "Split it, for example by year.",
            )
    return {_spelled(path.relative_to(root).as_posix()): path for path in found}


def _spelled(name: str) -> str:
    """An archive from Windows can leave names that are not text here. Such bytes show as \\xb1."""
    return name.encode(errors=sys.getfilesystemencodeerrors()).decode(errors="backslashreplace")


def read_document(path: Path, suffix: str) -> Document:
    """Each format's library loads only when needed."""
    scanned: list[int] = []
    if not path.is_file():
        raise HandrailError(
            "This is a link, or a folder that cannot be opened.",
            "Copy the reports themselves here.",
        )
    if suffix == ".pdf":
        from handrail.formats.pdf_files import read_pdf

        text, scanned = read_pdf(path)
    elif suffix == ".docx":
        from handrail.formats.word_files import read_word

        text = read_word(path)
    elif suffix in (".txt", ".md"):
        # No encoding takes more than four times the bytes of UTF-8.
        _check_size(path.stat().st_size // 4)
        text = read_text(path)
        _check_size(len(text.encode()))
        text = from_plain_text(text)
    elif suffix in _OLD_WORD:
        raise HandrailError(
            f"handrail does not read {suffix} files.", "Open it in Word and save it as .docx."
        )
    else:
        raise HandrailError(
            "This is not a PDF, Word or text file.",
            "If it is a report, save it as PDF, .docx or .txt.",
        )
    if not text.strip():
        raise HandrailError(
            "The file has no text.", "If it holds pictures of pages, run text recognition (OCR)."
        )
    _check_size(len(text.encode()))
    return text, scanned


def _check_size(size: int) -> None:
    if size > MAX_REPORT_BYTES:
        raise HandrailError(
            f"The file holds more than {MAX_REPORT_BYTES // 10**6} MB of text, which is the limit.",
            "Split it, or keep only the part that tells of the accident.",
        )

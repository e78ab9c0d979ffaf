"""From a study's reports to a study that codes them by their own codebook, in one step."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import apply_change
from handrail.authoring.changes.change import Change
from handrail.authoring.file_names import free_name
from handrail.authoring.study_draft import Drafted, make_draft
from handrail.formats.codebooks import GENERAL_CODEBOOKS, codebook_path, codebook_yaml
from handrail.formats.yaml_edits import block
from handrail.formats.yaml_files import Document
from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.study.coding.books import (
    codebook_file,
    codebook_files,
    codebook_key,
    study_book,
)
from handrail.study.coding.stage import decisions_file
from handrail.study.names import find_name
from handrail.study.settings import with_settings

DRAFT_FILE = "draft.yaml"


def to_draft_from(study: Document[Any]) -> Document[Any]:
    """The study without its books if a draft can replace them, and otherwise with them named.

    It can replace the books that it starts from, if no decision or setting needs their factors.
    """
    files = codebook_files(study)
    starting = set(files) <= set(map(codebook_path, GENERAL_CODEBOOKS))
    log = decisions_file(study)
    if not files or (starting and not (log and log.exists()) and not _names_factors(study)):
        return with_settings(study, codebook=("none",))
    return study if study.content.codebook else with_settings(study, codebook=(files[0].stem,))


def _names_factors(study: Document[Any]) -> bool:
    """Whether a setting names a factor of the study's books, or one of their variables."""
    if not (book := study_book(study)):
        return False
    titles = (one.title for one in book.dimensions if one.one_of)
    names = [*(one.name for one in book.factors), *book.other_names.values(), *book.one_of, *titles]
    settings = study.content.model_dump(exclude_defaults=True, exclude={"reports", "codebook"})
    return any(find_name(words, names) for words in _words(settings))


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from (value, *re.split(r"\s*(?:->|→|[=:：])\s*", value))
    elif isinstance(value, Mapping):
        yield from _words([*value, *value.values()])
    elif isinstance(value, list | tuple):
        yield from (words for item in value for words in _words(item))


def adopt_draft(path: Path, progress: Progress, most: int | None = None) -> Drafted:
    """Write a draft beside the study file, and name it there in place of the book that it extends.

    No file is overwritten, so the earlier books remain.
    """
    study = to_draft_from(read_study(path))
    drafted, book, comments = make_draft(study, progress, most)
    if book is None:
        return drafted
    file, extended = free_name(study.source.path.with_name(DRAFT_FILE)), codebook_file(study)

    def adopt(change: Change) -> None:
        change.write(file, codebook_yaml(book, comments))
        settings = change.settings
        settings["codebook"] = codebook_key(study, extended, file.name) if extended else file.name
        if drafted.categories:
            set_text_columns(settings, drafted.text_columns)

    apply_change(study.source.path, t("Adopt a drafted codebook"), adopt, progress=progress)
    return replace(drafted, file=file)


def set_text_columns(settings: Any, columns: tuple[str, ...]) -> None:
    block(settings, "reports", "file", inline=False)["text"] = list(columns)

"""Helpers for files of experts' answers: their headers, and what was wrong in them."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from handrail.formats.form_answers import Response, Returns
from handrail.formats.forms import Key
from handrail.model.language import t
from handrail.study.experts.results import InvalidAnswer
from handrail.study.settings import Study


def unnumbered(header: str) -> str:
    """A survey's header without the number of its question."""
    return re.sub(r"^\s*(?:[Qq第(（]?\d+\s*[.．、_:：)）题]+|[Qq]\d+\s)\s*", "", header).strip()


def with_plain_quotes(header: str) -> str:
    """A header on one line, with each kind of double quotation mark as the straight one."""
    return re.sub("[“”„«»「」『』＂]", '"', " ".join(header.split()))


def highest_ratings(
    response: Response, today: Callable[[str], str | None], returns: Returns
) -> dict[Key, float]:
    """A person's ratings under today's names. A merged factor matters if either part does."""
    ratings: dict[Key, float] = {}
    for asked, value in response.answers.items():
        key = tuple(today(name) or name for name in asked)
        if key in ratings:
            note = t(
                "Several questions are now about {subject}. Each person's highest rating counts.",
                subject=" → ".join(key),
            )
            if (noted := (response.file or returns.files[-1], note)) not in returns.notes:
                returns.notes.append(noted)
        ratings[key] = max(value, ratings.get(key, value))
    return ratings


def describe_answer_files(study: Study, *every: Returns) -> dict[str, Any]:
    """The fields `invalid`, `notes` and `files`, with paths from the study's folder."""

    def shown(file: Path) -> str:
        folder = study.source.path.parent
        return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()

    return {
        "invalid": tuple(
            InvalidAnswer(shown(entry.file), entry.cell, entry.text, problem)
            for returns in every
            for entry, problem in returns.invalid
        ),
        "notes": tuple(f"{shown(file)}: {note}" for one in every for file, note in one.notes),
        "files": tuple(shown(file) for returns in every for file in returns.files),
    }

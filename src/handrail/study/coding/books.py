"""The codebooks that a study names."""

from pathlib import Path

from handrail.formats.codebooks import bundled_codebooks, codebook_path, read_codebook
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError
from handrail.model.graph import repeated
from handrail.model.joined_books import join_books
from handrail.model.language import msg
from handrail.study.settings import DEFAULT_CODEBOOK, EVENTS_CODEBOOK, Study, beside_study


def codebook_files(study: Study) -> list[Path]:
    names = study.content.codebook or ("none" if study.content.factors else DEFAULT_CODEBOOK,)
    if names == ("none",):
        return []
    files = []
    for position, name in enumerate(names):
        beside = beside_study(study, name)
        with study.source.at("codebook", position):
            if name == "none":
                raise HandrailError("`none` stands among other codebooks.", "Remove it, or them.")
            is_file = beside.suffix or (name not in bundled_codebooks() and beside.is_file())
            files.append(codebook_path(beside if is_file else name))
            if repeated([str(file.resolve()) for file in files]):
                raise HandrailError(
                    msg("The codebook {name!r} is named twice.", name=name), "Name it once."
                )
    return files


def codebook_file(study: Study) -> Path | None:
    """The book that gets new factors: the last, unless that is the bundled book of events."""
    files, events = codebook_files(study), codebook_path(EVENTS_CODEBOOK)
    return min(reversed(files), key=lambda file: file == events, default=None)


def study_book(study: Study) -> Codebook | None:
    """All the study's books as one, in its language."""
    books = list(map(read_codebook, codebook_files(study)))
    with study.source.at("codebook"):
        return join_books(books).in_language(study.content.language) if books else None


def codebook_key(study: Study, file: Path, instead: str) -> str | list[str]:
    """What the study's `codebook` becomes when one of its books gives way to another."""
    if len(names := study.content.codebook) < 2:
        return instead
    books = zip(names, codebook_files(study), strict=True)
    return [instead if own == file else name for name, own in books]

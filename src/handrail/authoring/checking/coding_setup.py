"""Notices when decisions would no longer mean what the coder sees, or no longer be read."""

from handrail.analyses.study_file import read_study
from handrail.model.errors import HandrailError, explaining_refusals
from handrail.study.coding.books import codebook_files
from handrail.study.coding.stage import decisions_file
from handrail.study.settings import Study
from handrail.study.storage.last_run import stamp


class CodingSetup:
    def __init__(self, study: Study) -> None:
        self._files = [study.source.path, *codebook_files(study)]
        self._stamps, self._setup = list(map(stamp, self._files)), _setup_of(study)

    def require_unchanged(self) -> None:
        """The files are read only if one was written, since this precedes every save."""
        if (stamps := list(map(stamp, self._files))) != self._stamps:
            if _setup_of(read_study(self._files[0])) != self._setup:
                raise HandrailError(
                    "The codebook has changed since this page was opened.",
                    "Nothing was saved. Reload the page, then decide.",
                )
            self._stamps = stamps


def _setup_of(study: Study) -> tuple[object, ...]:
    with explaining_refusals():
        books = [file.read_bytes() for file in codebook_files(study)]
    return books, study.content.factors, decisions_file(study)

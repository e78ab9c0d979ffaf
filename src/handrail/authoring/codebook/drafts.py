"""A draft codebook that is seen before it is adopted, and how well the bundled books fit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from handrail.authoring.adopting import DRAFT_FILE, set_text_columns, to_draft_from
from handrail.authoring.changes.change import Change
from handrail.authoring.codebook.book_edits import NewBook, use_book
from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.proposed import ProposedFactor, described
from handrail.authoring.codebook.reading import CuedReports
from handrail.authoring.study_draft import Drafted, drafting_job, make_draft
from handrail.formats.codebooks import bundled_codebooks, codebook_yaml, read_codebook
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError
from handrail.model.joined_books import with_only
from handrail.model.progress import Progress
from handrail.study.coding.books import codebook_files
from handrail.study.coding.trial_reports import TrialReports, trial_reports
from handrail.study.settings import DEFAULT_CODEBOOK, Study, with_settings
from handrail.text.model_jobs import JobSize
from handrail.text.sampling import fair_sample

_FIT_SAMPLE = 300


@dataclass(frozen=True)
class SeenDraft:
    book: Codebook
    comments: Mapping[str, str]
    factors: Sequence[ProposedFactor]
    """The new ones."""
    summary: Drafted
    extends: Books
    """The books as they were, or none of them if the draft is a fresh one."""


def fresh_draft_suits(books: Books) -> bool:
    """Whether nothing in the study needs its present books."""
    return not codebook_files(to_draft_from(books.study))


def _to_draft(study: Study, fresh: bool) -> Study:
    names = study.content.codebook or (DEFAULT_CODEBOOK,)
    return with_settings(
        study, codebook=names if codebook_files(study) and not fresh else ("none",)
    )


def model_job(study: Study, fresh: bool, progress: Progress) -> JobSize | None:
    """What a draft would send to the study's language model. This sends nothing."""
    return drafting_job(_to_draft(study, fresh), progress)


def draft_to_see(study: Study, fresh: bool, ask: bool, progress: Progress) -> SeenDraft | None:
    """None if nothing new recurs. The study's language model gets reports only with `ask`."""
    study = _to_draft(study, fresh)
    if not ask:
        coding = study.content.coding.model_copy(update={"language_model": None})
        study = with_settings(study, coding=coding)
    summary, book, comments = make_draft(study, progress)
    if not book:
        return None
    extends = Books(study)
    if summary.categories:
        reports = study.content.reports.model_copy(update={"text": summary.text_columns})
        study = with_settings(study, reports=reports)
    cued = CuedReports(book.in_language(study.content.language), trial_reports(study))
    return SeenDraft(book, comments, described(book, cued, extends), summary, extends)


def replaced_by(draft: SeenDraft, books: Books) -> list[Path]:
    return [file] if (file := draft.extends.usual_file) else list(books.by_file)


def as_adopted(draft: SeenDraft, left: Collection[str]) -> Codebook:
    """Without the factors that were `left`."""
    if not {one.key for one in draft.factors}.difference(left):
        raise HandrailError("No factor of the draft is ticked.", "Tick at least one.")
    return with_only(draft.book, [one for one in draft.book.factors if one.name not in left])


def adopt(change: Change, draft: SeenDraft, left: Collection[str] = ()) -> None:
    books, book = Books(change.study), as_adopted(draft, left)
    if draft.extends.by_file and books.by_file != draft.extends.by_file:
        raise HandrailError("The codebook has changed since this draft was made.", "Draft again.")
    new = NewBook(book, Path(DRAFT_FILE).stem, codebook_yaml(book, draft.comments))
    use_book(change, new, replaced_by(draft, books))
    if draft.summary.categories:
        set_text_columns(change.settings, draft.summary.text_columns)


@dataclass(frozen=True)
class Fit:
    """Shares of a sample of the reports."""

    with_code: float
    with_cause: float | None
    """None if the book has no causes."""


def bundled_fits(reports: TrialReports) -> dict[str, Fit]:
    rows = fair_sample(reports.texts.tolist(), _FIT_SAMPLE)
    sample = TrialReports(reports.ids.iloc[rows], reports.texts.iloc[rows], reports.out_of)
    fits = {}
    for name in bundled_codebooks():
        cued = CuedReports(book := read_codebook(name), sample)
        has_causes = any(one.kind == "cause" for one in book.factors)
        with_cause = float(cued.has_cause.mean()) if has_causes else None
        fits[name] = Fit(float(cued.has_code.mean()), with_cause)
    return fits

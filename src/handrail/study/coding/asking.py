"""Asking the language model that a study names, after telling how much will be sent, and where."""

from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

from handrail.model.codebook import Codebook
from handrail.model.progress import Progress, StepCounter, no_progress
from handrail.study.reports.corpus import Corpus
from handrail.study.settings import Study, work_folder
from handrail.text.language_model import ModelCoding, code_with_model, coding_size
from handrail.text.model_drafting.drafting import MOST_FACTORS, draft_with_model, drafting_size
from handrail.text.model_drafting.revision import ModelDraft
from handrail.text.model_jobs import JobSize
from handrail.text.model_settings import LanguageModel, check_destination

_PLACE = ("coding", "language_model")


def ask_language_model(
    study: Study, book: Codebook, corpus: Corpus, progress: Progress
) -> ModelCoding | None:
    if not study.content.coding.model_codes or (settings := _settings(study)) is None:
        return None
    with study.source.at(*_PLACE):
        check_destination(settings)
        if study.source.on_trial:
            return None
        steps = _announce(coding_size(settings, book, corpus.texts, _replies(study)), progress)
        return code_with_model(settings, book, corpus.texts, _replies(study), steps)


def estimate_coding(study: Study, book: Codebook, texts: Iterable[object]) -> JobSize | None:
    """What `ask_language_model` would send, or None without a model. This sends nothing."""
    settings = _settings(study) if study.content.coding.model_codes else None
    return coding_size(settings, book, texts, _replies(study)) if settings else None


def improve_draft(
    study: Study,
    book: Codebook,
    texts: Collection[object],
    keep: Collection[str] = (),
    most: int = MOST_FACTORS,
    progress: Progress = no_progress,
) -> ModelDraft | None:
    """The draft as the study's model improves it, or None without a model. It is not masked."""
    if (settings := _settings(study)) is None:
        return None
    with study.source.at(*_PLACE):
        check_destination(settings)
        job = settings, book, texts, _drafts(study), keep, most
        return draft_with_model(*job, _announce(drafting_size(*job), progress))


def estimate_drafting(
    study: Study,
    book: Codebook,
    texts: Iterable[object],
    keep: Collection[str] = (),
    most: int = MOST_FACTORS,
) -> JobSize | None:
    """What `improve_draft` would send, or None without a model. This sends nothing."""
    settings = _settings(study)
    return drafting_size(settings, book, texts, _drafts(study), keep, most) if settings else None


def _settings(study: Study) -> LanguageModel | None:
    if (given := study.content.coding.language_model) is None:
        return None
    with study.source.at(*_PLACE):
        return LanguageModel(**given.model_dump(exclude={"codes"}, exclude_none=True))


def _announce(size: JobSize, progress: Progress) -> StepCounter:
    """Begin a stage named for the job, which every way of showing progress then shows."""
    steps = partial(progress, str(size))
    steps(0, 1)
    return steps


def _replies(study: Study) -> Path:
    return work_folder(study.source.path) / "replies"


def _drafts(study: Study) -> Path:
    """Apart from the replies of coding, which hold no words of the reports."""
    return work_folder(study.source.path) / "drafts"

"""A draft codebook improved by a language model, and the size of that job."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from handrail.model.codebook import Codebook
from handrail.model.progress import StepCounter
from handrail.text.model_drafting.questions import Question, Suggestions, questions, speaks_chinese
from handrail.text.model_drafting.revision import ModelDraft, open_dimensions, revised
from handrail.text.model_jobs import JobSize, ReplyCache, ask_each
from handrail.text.model_settings import LanguageModel
from handrail.text.tokens import checked_texts

MOST_FACTORS = 40


def draft_with_model(
    settings: LanguageModel,
    book: Codebook,
    texts: Iterable[object],
    cache: Path,
    keep: Collection[str] = (),
    most: int = MOST_FACTORS,
    progress: StepCounter | None = None,
) -> ModelDraft:
    """Have the model rename the book's factors, add missing ones and write cues, which are checked.

    Factors in `keep` do not change, except that one with a definition and no cue may gain cues.
    Factors are added until there are `most` outside `keep`. The replies kept in the folder `cache`
    hold the model's words, which may repeat those of a report.
    """
    reports, dimensions, room, asked = _plan(settings, book, texts, keep, most)
    replies = ReplyCache(settings, cache, Suggestions)
    answers = ask_each(settings, lambda chat, one: one.answer(chat, replies), asked, progress)
    suggestions = [one for answer in answers if answer for one in answer.factors]
    source = f"Model-written, by {settings.model}"
    draft = revised(book, suggestions, reports, keep, dimensions, room, source)
    return replace(draft, failed=answers.count(None))


def drafting_size(
    settings: LanguageModel,
    book: Codebook,
    texts: Iterable[object],
    cache: Path,
    keep: Collection[str] = (),
    most: int = MOST_FACTORS,
) -> JobSize:
    """What `draft_with_model` would send. This sends nothing."""
    *_, asked = _plan(settings, book, texts, keep, most)
    return ReplyCache(settings, cache, Suggestions).size_of(one.request for one in asked)


def _plan(
    settings: LanguageModel,
    book: Codebook,
    texts: Iterable[object],
    keep: Collection[str],
    most: int,
) -> tuple[list[str], dict[str, str], int, list[Question]]:
    reports = [text for text in checked_texts(texts) if text.strip()]
    dimensions = open_dimensions(book, speaks_chinese(reports))
    room = most - sum(factor.name not in keep for factor in book.factors)
    asked = questions(book, reports, keep, dimensions if room > 0 else {}, settings.longest_text)
    return reports, dimensions, room, asked

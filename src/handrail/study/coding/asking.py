"""Asking the language model that a study names."""

from functools import partial

from handrail.model.codebook import Codebook
from handrail.model.progress import Progress
from handrail.study.reports.corpus import Corpus
from handrail.study.settings import Study, work_folder
from handrail.text.language_model import ModelCoding, code_with_model
from handrail.text.model_settings import LanguageModel


def ask_language_model(
    study: Study, book: Codebook, corpus: Corpus, progress: Progress
) -> ModelCoding | None:
    if (given := study.content.coding.language_model) is None:
        return None
    stage = f"Asking {given.model} at {given.address}"
    progress(stage, 0, 1)
    with study.source.at("coding", "language_model"):
        settings = LanguageModel(**given.model_dump(exclude_none=True))
        cache = work_folder(study.source.path) / "replies"
        return code_with_model(settings, book, corpus.texts, cache, partial(progress, stage))

"""A draft codebook for a study's reports, with its language model's help if it names one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.authoring.proposals import draft_from, most_factors
from handrail.formats.codebooks import read_codebook, write_codebook
from handrail.formats.yaml_files import Document
from handrail.model.codebook import Codebook, Dimension
from handrail.model.joined_books import join_books, lists_used, with_only
from handrail.model.progress import Progress
from handrail.study.coding.asking import estimate_coding, estimate_drafting, improve_draft
from handrail.study.coding.books import codebook_file, codebook_files, study_book
from handrail.study.privacy.masking import masked
from handrail.study.reports.corpus import Corpus, read_corpus
from handrail.study.reports.readable import without_unreadable
from handrail.study.settings import with_settings
from handrail.text.model_drafting.revision import ModelDraft, RejectedCue
from handrail.text.model_jobs import JobSize
from handrail.text.open_coding.drafting import STEPS
from handrail.text.open_coding.proposal import Proposal, describe, with_draft

_CELLS_A_CATEGORY = 10


@dataclass(frozen=True, eq=False)
class Drafted:
    """What may be shown of a draft: masked, and without quotes. `file` is None if nothing is new.

    The tables are those of a Proposal, but a theme's example is a report's id.
    """

    file: Path | None
    reports: int
    uncoded: int
    factors: pd.DataFrame
    concepts: pd.DataFrame
    themes: pd.DataFrame
    text_columns: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    """The study's further columns of text, which were not read."""
    model_cues: dict[str, tuple[str, ...]] = field(default_factory=dict)
    rejected_cues: tuple[RejectedCue, ...] = ()
    dropped_factors: dict[str, str] = field(default_factory=dict)
    failed_requests: int = 0


class _RuleMade:
    """The draft before any language model sees it."""

    def __init__(self, study: Document[Any], most: int | None, progress: Progress) -> None:
        files = codebook_files(study) if study.content.codebook else []
        with study.source.at("codebook"):
            books = {file: read_codebook(file) for file in files}
            self.given = join_books(list(books.values())) if books else None
        own = books.pop(file) if books and (file := codebook_file(study)) else None
        self.name = own.name if own else "draft"
        self.others = {one for book in books.values() for one in book.dimensions}
        self.corpus = _reports(study, progress)
        self.categories = () if self.given else _category_columns(self.corpus)
        if self.categories:
            prose = tuple(x for x in self.corpus.text_columns if x not in self.categories)
            reports = study.content.reports.model_copy(update={"text": prose})
            self.corpus = _reports(with_settings(study, reports=reports), progress)
        self.texts: list[str] = self.corpus.texts.tolist()
        most = most_factors(self.given, most)
        # A quarter of the places is left for a language model's factors.
        by_rules = most - most // 4 if study.content.coding.language_model else most
        self.step = partial(progress, "Looking for concepts")
        self.draft = draft_from(self.texts, self.given, by_rules, self.step)
        closed = [one.name for one in self.others]
        self.book = with_draft(self.given, self.draft, len(self.texts), closed)
        self.keep = [one.name for one in self.book.factors if one.name not in self.draft.concepts]
        self.room = most - len(self.draft.book.factors) + len(self.draft.concepts)

    def own_part(self, book: Codebook, study: Document[Any]) -> Codebook:
        """Without the study's other books, so that it can take the place of the one it extends."""
        dimensions = [one for one in book.dimensions if one not in self.others]
        tiers = {name for tier in study.content.structure.tiers for name in tier}
        if not self.given:
            # Left empty, so that the study still runs if its `codebook` is changed by hand.
            lacking = sorted(
                tiers - {one.name for one in dimensions} - {x.name for x in book.factors}
            )
            dimensions += map(Dimension, (x for x in lacking if x not in study.content.factors))
        keys = {one.name for one in dimensions}
        factors = tuple(one for one in book.factors if one.dimension in keys)
        lists = lists_used(factors, book.lists) if self.others else book.lists
        own = Codebook(self.name, tuple(dimensions), factors, book.description, lists, book.zh)
        return with_only(own, factors)


def _reports(study: Document[Any], progress: Progress) -> Corpus:
    return read_corpus(study, True, partial(progress, "Reading the reports"))


def _category_columns(corpus: Corpus) -> tuple[str, ...]:
    """Those beside the prose that repeat a few fixed wordings, which would pass for concepts."""
    fixed = tuple(
        name
        for name in corpus.text_columns
        if corpus.table[name].count() >= _CELLS_A_CATEGORY * max(5, corpus.table[name].nunique())
    )
    return fixed if len(fixed) < len(corpus.text_columns) else ()


def draft_codebook(
    study: Document[Any], path: Path, progress: Progress, most: int | None = None
) -> Drafted:
    """Write a draft codebook: a new one, or the study's with what its books miss."""
    drafted, book, comments = make_draft(study, progress, most)
    if book:
        write_codebook(book, path, comments)
    return replace(drafted, file=path if book else None)


def make_draft(
    study: Document[Any], progress: Progress, most: int | None = None
) -> tuple[Drafted, Codebook | None, Mapping[str, str]]:
    """The same, but nothing is written: its summary, the book if any is new, and its comments."""
    made = _RuleMade(study, most, progress)
    book, draft = made.book, made.draft
    if helped := improve_draft(study, book, made.texts, made.keep, made.room, progress):
        concepts = {helped.renamed.get(name, name): own for name, own in draft.concepts.items()}
        book, draft = helped.book, replace(draft, concepts=concepts)
    proposal = describe(book, made.given, draft, made.texts)
    made.step(STEPS, STEPS)
    drafted = replace(
        _shown(study, made.corpus, proposal, helped),
        text_columns=made.corpus.text_columns,
        categories=made.categories,
    )
    return drafted, proposal.book and made.own_part(proposal.book, study), proposal.comments


def _shown(
    study: Document[Any],
    corpus: Corpus,
    proposal: Proposal,
    helped: ModelDraft | None,
) -> Drafted:
    ids = corpus.ids
    sources = proposal.concepts.merge(proposal.quotes.drop_duplicates("concept"), on="concept")
    themes = proposal.themes.assign(example=ids.to_numpy()[proposal.themes["example"].tolist()])
    phrases = dict(zip(themes["theme"], themes["example"], strict=True)) | {
        phrase: ids.iloc[report]
        for column in ("factor", "cue", "concept")
        for phrase, report in zip(sources[column], sources["report"], strict=True)
    }
    factors = proposal.factors[["factor", "dimension", "kind", "reports"]]
    shown = Drafted(None, len(ids), len(proposal.uncoded), factors, proposal.concepts, themes)
    if helped:
        shown = replace(
            shown,
            model_cues=dict(helped.cues),
            rejected_cues=helped.rejected,
            dropped_factors=dict(helped.dropped),
            failed_requests=helped.failed,
        )
    return masked(study, shown, corpus, phrases=phrases)


def drafting_job(
    study: Document[Any], progress: Progress, most: int | None = None
) -> JobSize | None:
    """What a draft would send to the study's language model. This sends nothing."""
    if not study.content.coding.language_model:
        return None
    made = _RuleMade(study, most, progress)
    return estimate_drafting(study, made.book, made.texts, made.keep, made.room)


def coding_job(study: Document[Any], progress: Progress) -> JobSize | None:
    if not (book := study_book(study)):
        return None
    corpus = without_unreadable(study, _reports(study, progress), book, bulletins=True)
    return estimate_coding(study, book, corpus.texts)

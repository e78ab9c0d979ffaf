"""The coding stage run alone, on a study or on reports that have no study yet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.analyses.coding.results import CodingResult
from handrail.analyses.coding.stage import describe_coding
from handrail.analyses.corpus.stage import count_reports
from handrail.analyses.factors.stage import corrected_shares, describe_factors
from handrail.analyses.study_file import Settings, read_study
from handrail.formats.codebooks import bundled_codebooks, read_codebook, write_codebook
from handrail.formats.yaml_files import Document, Source
from handrail.model.codebook import Codebook
from handrail.model.joined_books import join_books
from handrail.model.names import one_or_more
from handrail.model.progress import Progress
from handrail.study.coding.attribution import Attribution
from handrail.study.coding.books import codebook_file, codebook_files
from handrail.study.coding.quote_file import QuoteFile
from handrail.study.coding.quotes import QuoteSampler, quote_file
from handrail.study.coding.stage import Coded
from handrail.study.privacy.masking import masked
from handrail.study.reports.corpus import read_corpus
from handrail.study.results import FactorResult, ReportCounts
from handrail.study.roles.assigning import Roles
from handrail.study.settings import STUDY_ENDINGS, study_file, with_settings
from handrail.text.open_coding.proposal import Proposal, propose_codebook


@dataclass(frozen=True, eq=False)
class CodingResults:
    """The parts of Results that need no network."""

    reports: ReportCounts
    factors: tuple[FactorResult, ...]
    coding: CodingResult | None
    table: pd.DataFrame
    quotes: QuoteFile


def study_of(source: Path, codebook: Sequence[str] | None, **reports: object) -> Document[Any]:
    """The study at a path, or one made up for the reports there, with these settings changed."""
    file = study_file(source)
    if file.suffix.lower() in STUDY_ENDINGS and (file.exists() or not source.is_dir()):
        study = read_study(source)
    else:
        source = source.resolve()
        loose = {"reports": source.name, "coding": {"decisions": "none"}}
        study = Document(Settings.model_validate(loose), Source(source, {}))
    changes = {key: tuple(v) if isinstance(v, list) else v for key, v in reports.items() if v}
    study = with_settings(study, reports=study.content.reports.model_copy(update=changes))
    if codebook:
        study = with_settings(study, codebook=tuple(map(_book_name, one_or_more(codebook))))
    return study


def _book_name(given: str) -> str:
    is_file = given not in (*bundled_codebooks(), "none") and Path(given).is_file()
    return str(Path(given).resolve()) if is_file else given


def coding_results(study: Document[Any], coded: Coded, progress: Progress) -> CodingResults:
    ids = coded.corpus.ids
    roles = Roles(coded.factors, None, (), {})
    attribution = Attribution(coded.corpus, coded.factors.values())
    results = CodingResults(
        count_reports(coded.corpus),
        describe_factors(
            study, roles, QuoteSampler(ids, 0, attribution), corrected_shares(coded, ids.index)
        ),
        describe_coding(coded, progress),
        roles.cases.set_axis(ids.rename("report")),
        quote_file([*coded.factors.values()], ids, attribution),
    )
    phrases = results.coding.concept_reports if results.coding else None
    return masked(study, results, coded.corpus, phrases=phrases)


def draft_codebook(study: Document[Any], path: Path, progress: Progress) -> Proposal:
    """Write a draft codebook: a new one, or the study's with the concepts that its books miss."""
    files = codebook_files(study) if study.content.codebook else []
    with study.source.at("codebook"):
        known = join_books([read_codebook(file) for file in files]) if files else None
    corpus = read_corpus(study, True, partial(progress, "Reading the reports"))
    progress("Looking for causes", 0, 1)
    proposal = propose_codebook(corpus.texts, known, partial(progress, "Looking for causes"))
    if proposal.book and known and files[1:] and (file := codebook_file(study)):
        proposal = replace(proposal, book=_extended(read_codebook(file), known, proposal.book))
    if proposal.book:
        write_codebook(proposal.book, path, proposal.comments)
    sources = proposal.concepts.merge(proposal.quotes.drop_duplicates("concept"), on="concept")
    phrases = {
        phrase: corpus.ids.iloc[report]
        for column in ("factor", "cue", "concept")
        for phrase, report in zip(sources[column], sources["report"], strict=True)
    }
    return replace(proposal, concepts=masked(study, proposal.concepts, corpus, phrases=phrases))


def _extended(book: Codebook, joined: Codebook, draft: Codebook) -> Codebook:
    """One of the joined books with the draft's new factors, to take its place in the study."""
    new = tuple(one for one in draft.factors if one not in joined.factors)
    dimensions = tuple(one for one in draft.dimensions if one not in joined.dimensions)
    return replace(book, dimensions=book.dimensions + dimensions, factors=book.factors + new)

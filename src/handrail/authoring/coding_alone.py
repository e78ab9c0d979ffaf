"""The coding stage run alone, on a study or on reports that have no study yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from handrail.analyses.coding.results import CodingResult
from handrail.analyses.coding.stage import describe_coding
from handrail.analyses.corpus.stage import count_reports
from handrail.analyses.factors.stage import corrected_shares, describe_factors
from handrail.analyses.study_file import Settings, read_study
from handrail.formats.codebooks import bundled_codebooks
from handrail.formats.yaml_files import Document, Source
from handrail.model.names import one_or_more
from handrail.model.progress import Progress
from handrail.study.coding.attribution import Attribution
from handrail.study.coding.quote_file import QuoteFile
from handrail.study.coding.quotes import QuoteSampler, quote_file
from handrail.study.coding.stage import Coded
from handrail.study.privacy.masking import masked
from handrail.study.results import FactorResult, ReportCounts
from handrail.study.roles.assigning import Roles
from handrail.study.settings import STUDY_ENDINGS, study_file, with_settings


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

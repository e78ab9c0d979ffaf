"""Whether a bundled codebook fits a new study's reports."""

from collections.abc import Sequence

import pandas as pd

from handrail.formats.codebooks import read_codebook
from handrail.text.coder import code
from handrail.text.sampling import fair_sample
from handrail.text.sections import keep_sections

_SAMPLE, _FEW_REPORTS, _LITTLE = 300, 20, 0.5


def little_coded(codebook: str, texts: pd.Series, sections: Sequence[str]) -> float | None:
    """The share of a sample in which the book finds a cause, if that is under a half."""
    reports = texts.dropna().tolist()
    sample = [keep_sections(reports[row], sections) for row in fair_sample(reports, _SAMPLE)]
    if len(sample := list(filter(None, sample))) < _FEW_REPORTS:
        return None
    book = read_codebook(codebook)
    causes = [one.name for one in book.factors if one.kind == "cause"]
    share = float(code(book, sample).table[causes].any(axis=1).mean())
    return share if share < _LITTLE else None

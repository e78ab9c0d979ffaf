"""Leaving out reports that the codebook cannot code, lest they count as having no causes."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.study.reports.corpus import Corpus
from handrail.study.reports.filters import check_few_lost
from handrail.study.settings import Study
from handrail.study.tables.guessing import PROSE_WORDS, WORD, sample_cells
from handrail.text.coder import code
from handrail.text.languages import CHINESE, ENGLISH, languages_of, languages_of_cues

# A small codebook is taken to read a language if it finds something in this share of its texts.
_LEAST_FOUND = 0.2
_LONG_REPORT_WORDS = 400
_CAUSE_HEADING = re.compile(
    r"原\s*因(?:\s*分\s*析)?\s*[:：\n是]"
    r"|^\W*(?:[\d.]+ )?(?:\w+ ){0,3}causes?(?: \w+){0,3} *(?::|$)",
    re.IGNORECASE | re.MULTILINE,
)
_STATES_CAUSE = re.compile(
    r"原\s*因(?![^。]{0,12}(?:调\s*查|不\s*[明详]|待\s*查))|由\s*于|(?<![原\s])因|导\s*致"
    r"|\b(?:because|due to|caus(?:es?|ed|ing)\b(?![^.]{0,50}(?:investigat|unknown|determin)))",
    re.IGNORECASE,
)


def without_unreadable(
    study: Study, corpus: Corpus, book: Codebook, bulletins: bool, keep: Collection[int] = ()
) -> Corpus:
    """Drop texts in other languages and, with `bulletins`, short notices that name no cause.

    `keep` has the positions of reports that stay in any case.
    """
    settings, texts = study.content, corpus.full_texts
    if settings.reports.unreadable == "keep":
        return corpus
    # A book of events that reads every text does not make up for causes that cannot be read.
    causes = tuple(factor for factor in book.factors if factor.kind == "cause")
    known, sure = languages_of_cues(replace(book, factors=causes or book.factors))
    # Without cues, all codes are people's or a language model's.
    if not known:
        return corpus
    reasons = (
        texts.iloc[:0]
        if settings.coding.model_codes
        else _in_other_languages(corpus, book, known, sure)
    )
    if bulletins and causes and not settings.has_controls and len(reasons) < len(texts):
        reasons = pd.concat([reasons, _bare_bulletins(texts.drop(reasons.index), book)])
    reasons = reasons.drop(texts.index[list(keep)], errors="ignore")
    if len(reasons) == len(texts):
        raise HandrailError(
            msg("Every report is {reason}.", reason=msg(reasons.iloc[0])),
            "Use a codebook with cues in the reports' language, or translate them. To code them "
            "yourself, set `unreadable: keep` under `reports`.",
            file=corpus.file,
        )
    if settings.has_controls:
        check_few_lost(study.source, len(texts), len(texts) - len(reasons))
    return corpus.without(reasons)


def _in_other_languages(corpus: Corpus, book: Codebook, known: set[str], sure: bool) -> pd.Series:
    """For each text in a language that the cues are not in, the reason to leave it out."""
    texts = corpus.full_texts
    spoken = pd.Series(languages_of(texts.tolist()), texts.index, dtype=object)
    foreign = spoken[~spoken.isin(known)]
    # Another column may hold a translation.
    for name in corpus.text_columns if len(corpus.text_columns) > 1 else ():
        cells = corpus.table[name][foreign.index].dropna()
        prose = cells[cells.str.count(WORD) >= PROSE_WORDS]
        foreign = foreign.drop(prose.index[[x in known for x in languages_of(prose.tolist())]])
    reasons = {
        ENGLISH: t("in English, for which the codebook has no cues"),
        CHINESE: t("in Chinese, for which the codebook has no cues"),
    }
    other = t("in a language other than the codebook's, or garbled")
    # Close languages are mistaken for each other, so all others count as one.
    if known - set(reasons):
        foreign = foreign[foreign.isin(list(reasons))]
    found = foreign.map(lambda language: reasons.get(language, other))
    for reason in () if sure else found.unique():
        sample = sample_cells(texts[found.index[found == reason]])
        if _has_codes(sample, book).mean() >= _LEAST_FOUND:
            found = found[found != reason]
    return found


def _bare_bulletins(texts: pd.Series, book: Codebook) -> pd.Series:
    """Among full investigations, the reason to leave out each short notice that names no cause."""
    sample: Sequence[str] = sample_cells(texts).tolist()[::10] if len(texts) > 2_000 else [*texts]
    headed = np.mean([bool(_CAUSE_HEADING.search(text)) for text in sample]) >= 0.5
    if not headed and np.median([len(re.findall(WORD, x)) for x in sample]) < _LONG_REPORT_WORDS:
        return texts.iloc[:0]
    lengths = texts.str.len()
    short = texts[lengths < (lengths.quantile(0.75) / 2 if headed else lengths.median() / 8)]
    short = short[~short.str.contains(_STATES_CAUSE)]
    reason = t("a bare bulletin among full investigations, which names no cause")
    return pd.Series(reason, short.index[~_has_codes(short, book)], dtype=object)


def _has_codes(texts: pd.Series, book: Codebook) -> "pd.Series[bool]":
    coding = code(book, texts)
    causes = [factor.name for factor in book.factors if factor.kind == "cause"]
    return (coding.table | coding.ruled_out)[causes or coding.table.columns].any(axis=1)

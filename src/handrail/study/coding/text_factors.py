"""The codebook's factors, as the cues, the trained coder and the language model find them."""

from functools import partial
from itertools import compress

import numpy as np
import pandas as pd

from handrail.model.codebook import Codebook, factors_named
from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.study.coding.asking import ask_language_model
from handrail.study.coding.merged import merged_coding
from handrail.study.reports.corpus import Corpus
from handrail.study.settings import Study
from handrail.study.tables.cell_tests import Matches
from handrail.study.variables import BY_DEFINITION, Reading, Variable, found_by_any
from handrail.text.coder import Coding, candidate_finder, coding_of
from handrail.text.language_model import ModelCoding
from handrail.text.trained import TrainedCoder

_SPAN_COLUMNS = ["report", "start", "end", "sentence_start", "sentence_end"]


def code_texts(
    study: Study,
    corpus: Corpus,
    book: Codebook,
    coder: Codebook | TrainedCoder,
    progress: Progress,
    rejected: pd.DataFrame | None = None,
) -> tuple[dict[str, Variable], ModelCoding | None]:
    """The codebook's factors as the study's coders find them, less their `rejected` parts."""
    progress("Coding the texts", 0, 1)
    coder = coder.apart() if isinstance(coder, Codebook) else coder
    found = corpus.cache.scan(
        "codes", candidate_finder(coder), partial(progress, "Coding the texts")
    )
    coding = coding_of(coder, found, corpus.texts.index)
    if list(coding.table) != [factor.name for factor in book.factors]:
        coding = merged_coding(book, coding, rejected)
    by_model = ask_language_model(study, book, corpus, progress)
    return _coded_factors(corpus, book, coding, by_model, by_definition(book, coder)), by_model


def by_definition(book: Codebook, coder: Codebook | TrainedCoder | None) -> list[str]:
    """The factors whose inferred codes rest on a definition that few labels have tested."""
    if not isinstance(coder, TrainedCoder):
        return []
    parts = {one.name for one in compress(coder.book.factors, coder.by_definition)}
    return [one.name for one in book.factors if parts & {part.name for part in one.apart()}]


def text_reading(basis: str, description: str, texts: pd.Series, spans: pd.DataFrame) -> Reading:
    found = np.zeros(len(texts), dtype=bool)
    found[spans["report"]] = True
    passed = pd.Series(found, index=texts.index, dtype="boolean")
    return Reading(basis, None, description, texts, Matches(passed, spans))


def _coded_factors(
    corpus: Corpus, book: Codebook, coding: Coding, by_model: ModelCoding | None, defined: list[str]
) -> dict[str, Variable]:
    # A hint is a whole sentence that the trained coder points to, so its marked span is empty.
    hints = coding.hints.assign(
        start=coding.hints["sentence_start"], end=coding.hints["sentence_start"]
    )
    untested = hints["factor"].isin(defined)
    sources = [
        ("cue", t("cues in the texts"), coding.quotes),
        *([("language model", t("the language model"), by_model.quotes)] if by_model else []),
        ("inferred", t("inference from the labelled reports"), hints[~untested]),
        (BY_DEFINITION, t("inference from the definition"), hints[untested]),
    ]
    by_factor = [(basis, words, _by_factor(spans, book)) for basis, words, spans in sources]
    denials, outranked = (
        _by_factor(spans, book) for spans in (coding.ruled_out_quotes, coding.outranked_quotes)
    )
    factors, other_names = {}, book.other_names
    # A dimension that needs any of several factors presumes none of them.
    needed = {one.name: factors_named(book, one.needs) for one in book.dimensions}
    wholes = {part.name: one.name for one in book.factors for part in one.with_parts()}
    presumed = {
        name: frozenset([wholes[own[0].name]]) for name, own in needed.items() if len(own) == 1
    }
    for factor in book.factors:
        readings = tuple(
            text_reading(basis, description, corpus.texts, own)
            for basis, description, spans in by_factor
            if len(own := spans[factor.name]) or basis == "cue"
        )
        factors[factor.name] = Variable(
            name=factor.name,
            values=found_by_any(readings, factor.states),
            readings=readings,
            dimension=factor.dimension,
            definition=factor.definition,
            bad_state=factor.bad_state,
            ruled_out=coding.ruled_out[factor.name],
            denials=denials[factor.name],
            outranked=outranked[factor.name],
            kind=factor.kind,
            presumes=presumed.get(factor.dimension, frozenset()),
            other_name=other_names.get(factor.name),
        )
    return factors


def _by_factor(spans: pd.DataFrame, book: Codebook) -> dict[str, pd.DataFrame]:
    rows, offsets = spans.groupby("factor").indices, spans[_SPAN_COLUMNS].astype(np.int32)
    return {
        one.name: offsets.iloc[np.asarray(rows.get(one.name, []), np.intp)].reset_index(drop=True)
        for one in book.factors
    }

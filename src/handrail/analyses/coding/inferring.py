"""Checks on what the coder infers: cues for the definitions, and texts against their labels."""

from collections.abc import Iterator

import pandas as pd

from handrail.analyses.coding.results import ColumnDisagreement, LabelColumn, LabelledFactor
from handrail.model.codebook import Codebook
from handrail.model.progress import Progress
from handrail.study.coding.column_labels import LabelRule
from handrail.study.coding.merged import merged_coding
from handrail.study.coding.quote_file import Quote
from handrail.study.coding.quotes import SENTENCE_CONTEXT
from handrail.study.coding.stage import Coded
from handrail.study.reports.corpus import Corpus
from handrail.study.variables import BY_DEFINITION
from handrail.text.coder import code
from handrail.text.suggested_cues import SuggestedCue, suggest_cues
from handrail.text.trained import TrainedCoder


def suggested_cues(coded: Coded) -> tuple[SuggestedCue, ...]:
    """Not for a factor that has learned from labels, which is better without."""
    if coded.book is None:
        return ()
    hints = [
        reading.matches.spans.assign(factor=name)
        for name, factor in coded.factors.items()
        for reading in factor.readings
        if reading.basis == BY_DEFINITION
    ]
    if not hints:
        return ()
    reports, found = coded.corpus.texts.set_axis(coded.corpus.ids), pd.concat(hints)
    factors = [one for one in coded.book.factors if (found["factor"] == one.name).any()]
    return tuple(suggest_cues(factors, reports, found))


def label_columns(coded: Coded, progress: Progress) -> Iterator[LabelColumn]:
    labels = {rule: rule.labels(coded.corpus).dropna() for rule in coded.encoder.labels}
    if labels:
        progress("Comparing the texts with their labels", 0, 1)
        lines = pd.concat(labels.values()).index.unique()
        said = pd.concat(_unaided_codes(coded, lines), ignore_index=True)
        for rule, own in labels.items():
            yield _compared(coded, rule, own, said[said["line"].isin(own.index)])


def _unaided_codes(coded: Coded, lines: pd.Index) -> Iterator[pd.DataFrame]:
    """A row for each code of these reports, by a coder that did not learn from the report."""
    book = coded.book
    assert book is not None

    def codes(coder: Codebook | TrainedCoder, held: pd.Index) -> pd.DataFrame:
        coding = code(coder, coded.corpus.texts[held])
        coding = merged_coding(book, coding, None) if book.apart() is not book else coding
        start = coding.hints["sentence_start"]
        spans = pd.concat([coding.quotes, coding.hints.assign(start=start, end=start)])
        spans = spans.drop_duplicates(["report", "factor"])
        return spans.assign(line=held[spans["report"]])

    for held, coder in coded.training.fold_coders() if coded.training else ():
        yield codes(coder, held.intersection(lines))
        lines = lines.difference(held)
    yield codes(coded.coder if isinstance(coded.coder, TrainedCoder) else book.apart(), lines)


def _compared(
    coded: Coded, rule: LabelRule, labels: pd.DataFrame, said: pd.DataFrame
) -> LabelColumn:
    corpus, said = coded.corpus, said[said["factor"].isin(rule.factors)]
    cells = (
        labels.index.get_indexer(pd.Index(said["line"])),
        labels.columns.get_indexer(pd.Index(said["factor"])),
    )
    said = said.assign(agrees=labels.to_numpy()[cells] == 1)
    blank = ~corpus.texts.index.isin(labels.index)
    factors = tuple(
        LabelledFactor(
            name,
            by_column=int(labels[name].sum()),
            by_text=len(agrees := said["agrees"][said["factor"] == name]),
            by_both=int(agrees.sum()),
            in_blanks=int(coded.factors[name].found[blank].sum()),
        )
        for name in rule.factors
    )
    # A text may tell of more than the column has room for, and people have the last word.
    final = coded.decided.final
    decided = corpus.texts.index[final["report"][final["factor"].isin(rule.factors)].to_numpy(int)]
    other = said[~said["line"].isin([*said["line"][said["agrees"]], *decided])]
    other = other.sort_values(["probability", "line"], ascending=[False, True]).drop_duplicates(
        "line"
    )
    values = corpus.column(rule.column)
    disagreements = tuple(
        ColumnDisagreement(quote.report, values[line], quote.factor, (quote,))
        for line, quote in zip(other["line"], _quotes(corpus, other), strict=True)
    )
    counts = len(labels), int(blank.sum())
    return LabelColumn(rule.column, *counts, rule.unmatched, factors, len(other), disagreements)


def _quotes(corpus: Corpus, said: pd.DataFrame) -> Iterator[Quote]:
    for row in said.to_dict("records"):
        text, start, end = corpus.texts[row["line"]], row["start"], row["end"]
        first = max(row["sentence_start"], start - SENTENCE_CONTEXT)
        last = min(row["sentence_end"], end + 2 * SENTENCE_CONTEXT)
        source = corpus.ids[row["line"]], row["factor"], "cue" if end > start else "inferred"
        yield Quote(*source, None, text[first:last], start - first, end - first)

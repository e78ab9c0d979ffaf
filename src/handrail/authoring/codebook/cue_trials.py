"""What a cue, or a concept that the codebook misses, would find in a study's reports."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from handrail.authoring.codebook.books import factor_named
from handrail.authoring.proposals import propose_codebook
from handrail.model.arrays import Flags
from handrail.model.codebook import Codebook, Dimension, Factor, WordLists, factors_named
from handrail.model.joined_books import lists_used
from handrail.text.coder import code


@dataclass(frozen=True)
class TrialMatch:
    row: int
    before: str
    words: str
    after: str


def _matches(quotes: pd.DataFrame, texts: pd.Series, most: int) -> list[TrialMatch]:
    columns = ["report", "sentence_start", "start", "end", "sentence_end"]
    found = []
    for row, first, start, end, last in (
        quotes.drop_duplicates("report")[columns].head(most).to_numpy().tolist()
    ):
        text = texts.iloc[row]
        before = text[first:start] if start - first <= 90 else f"…{text[start - 90 : start]}"
        after = text[end:last] if last - end <= 90 else f"{text[end : end + 90]}…"
        found.append(TrialMatch(row, before, text[start:end], after))
    return found


@dataclass(frozen=True)
class CueTrial:
    reports: int
    """Those in which the cue matches; for an `ignore` cue, those whose code it removes."""
    changed: int
    """Those that the factor's cues would code otherwise with it."""
    matches: Sequence[TrialMatch]
    """The changed reports first."""


def try_cue(book: Codebook, name: str, kind: str, cue: str, texts: pd.Series) -> CueTrial:
    factor = factor_named(book, name)
    cues: dict[str, Any] = {kind: (*getattr(factor, kind), cue)}
    alone: dict[str, Any] = {"ignore": factor.ignore, kind: (cue,)}
    after = replace(factor, **cues)
    variants = (
        replace(factor, name="before"),
        replace(after, name="after"),
        Factor("alone", factor.dimension, **alone),
    )
    # In a plain dimension, where the variants are not rivals.
    coding = code(replace(book, dimensions=(Dimension(factor.dimension),), factors=variants), texts)
    changed = (coding.table["before"] != coding.table["after"]).to_numpy()
    if factor.dimension in book.one_of:
        touched = coding.table["before" if kind == "ignore" else "alone"].to_numpy()
        changed = _changed_among_rivals(book, after, texts, touched)
    quotes = coding.quotes[coding.quotes["factor"] == ("before" if kind == "ignore" else "alone")]
    news = changed[quotes["report"].to_numpy()]
    quotes = pd.concat([quotes[news], *([] if kind == "ignore" else [quotes[~news]])])
    return CueTrial(quotes["report"].nunique(), int(changed.sum()), _matches(quotes, texts, 30))


def _changed_among_rivals(book: Codebook, new: Factor, texts: pd.Series, touched: Flags) -> Flags:
    """Only the `touched` reports are coded with the rivals, which have many more cues."""
    needs = next(one.needs for one in book.dimensions if one.name == new.dimension)
    dimensions = {new.dimension, *(one.dimension for one in factors_named(book, needs))}
    before = tuple(one for one in book.factors if one.dimension in dimensions)
    after = tuple(new if one.name == new.name else one for one in before)
    was, now = (
        code(replace(book, factors=factors), texts[touched]).table[new.name].to_numpy()
        for factors in (before, after)
    )
    changed = np.zeros(len(texts), np.bool_)
    changed[touched] = was != now
    return changed


@dataclass(frozen=True)
class ProposedFactor:
    factor: Factor
    reports: int
    matches: Sequence[TrialMatch]
    lists: WordLists
    """Those that its cues name."""


def proposed_factors(book: Codebook, texts: pd.Series) -> list[ProposedFactor]:
    """Recurring concepts that the book misses, commonest first, as their own cues find them."""
    draft = propose_codebook(texts, book).book
    known = {factor.name for factor in book.factors}
    if not draft or not (new := tuple(one for one in draft.factors if one.name not in known)):
        return []
    quotes = code(replace(draft, factors=new), texts).quotes
    found = []
    for factor in new:
        own = quotes[quotes["factor"] == factor.name]
        lists = lists_used([factor], draft.lists)
        found.append(
            ProposedFactor(factor, own["report"].nunique(), _matches(own, texts, 3), lists)
        )
    return sorted(found, key=lambda one: -one.reports)

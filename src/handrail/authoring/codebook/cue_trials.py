"""What a cue would find in a study's reports."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from handrail.authoring.codebook.books import Books, factor_named
from handrail.authoring.codebook.reading import Example, examples_of
from handrail.model.arrays import Flags
from handrail.model.codebook import Codebook, Dimension, Factor, factors_named
from handrail.study.coding.trial_reports import TrialReports
from handrail.text.coder import code
from handrail.text.trials import KindAndCue, trial_book, with_cues

# No factor's name begins with a space.
_NEW = " new"
_EXAMPLES = 30


@dataclass(frozen=True)
class CueTrial:
    rows: Set[int]
    """The reports in which the cue counts; for an `ignore` cue, those whose code it removes."""
    changed: int
    """Those that the factor's cues would code otherwise with it."""
    denied: int
    """Those that have its words, and rule the factor out by them."""
    examples: Sequence[Example]
    """The changed reports first."""


def try_first_cue(
    books: Books, dimension: str | None, cue: KindAndCue, reports: TrialReports
) -> CueTrial:
    """For a factor that is not there yet, in one of the dimensions or in a new one."""
    book = books.book_of(dimension) if dimension else Codebook(_NEW, (Dimension(_NEW),), ())
    factors = (*book.factors, Factor(_NEW, dimension or _NEW))
    return try_cue(replace(book, factors=factors), _NEW, cue, reports)


def try_cue(
    book: Codebook, name: str, new: KindAndCue, reports: TrialReports, old: KindAndCue | None = None
) -> CueTrial:
    """The `new` cue beside the factor's others, or in the place of the `old` one."""
    factor, ignores, texts = factor_named(book, name), new[0] == "ignore", reports.texts
    after = with_cues(_without(factor, old) if old else factor, [new])
    alone = with_cues(Factor("alone", factor.dimension, ignore=after.ignore), [new])
    variants = replace(factor, name="before"), replace(after, name="after"), alone
    coding = code(trial_book(variants, book.lists), texts)
    changed = (coding.table["before"] != coding.table["after"]).to_numpy()
    if factor.dimension in book.one_of:
        touched = coding.table["alone"] | (coding.table["before"] & bool(ignores or old))
        changed = _changed_among_rivals(book, after, texts, touched.to_numpy() | changed)
    quotes = coding.quotes[coding.quotes["factor"] == ("before" if ignores else "alone")]
    news = changed[quotes["report"].to_numpy()]
    quotes = pd.concat([quotes[news], *([] if ignores else [quotes[~news]])])
    return CueTrial(
        set(quotes["report"].tolist()),
        int(changed.sum()),
        int(coding.ruled_out["alone"].sum()),
        examples_of(quotes, reports, _EXAMPLES),
    )


def _without(factor: Factor, cue: KindAndCue) -> Factor:
    kept: dict[str, Any] = {cue[0]: tuple(one for one in getattr(factor, cue[0]) if one != cue[1])}
    return replace(factor, parts=tuple(_without(part, cue) for part in factor.parts), **kept)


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

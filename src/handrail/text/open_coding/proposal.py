"""A draft codebook with its counts, quotes and uncoded themes, all as the coder finds them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from handrail.model.codebook import Codebook, Dimension, Factor, Translation
from handrail.model.joined_books import moved, with_only
from handrail.text.coder import code
from handrail.text.open_coding.drafting import Draft
from handrail.text.open_coding.themes import uncoded_themes
from handrail.text.open_coding.vocabulary import CUE_LISTS
from handrail.text.trials import numbered_book

_FACTOR_COLUMNS = ["factor", "dimension", "kind", "definition", "reports", "example"]
_CONCEPT_COLUMNS = ["concept", "factor", "dimension", "reports", "cue"]
_QUOTE_COLUMNS = ["report", "concept", "start", "end", "sentence_start", "sentence_end"]
_CONTEXT, _EXAMPLES = 60, 2
# In English, then in Chinese.
_DRAFT = (
    "Machine-made draft from {:,} reports. Read the quotes, then rename, merge and delete factors.",
    "机器根据 {:,} 份报告生成的草稿。请核对引文，再改名、合并或删除因素。",
)
_MORE = ("{} (more)", "{}（补充）")
_COUNT = ("In {:,} of {:,} reports", "见于 {:,} 份报告（共 {:,} 份）")


@dataclass(frozen=True, eq=False)
class Proposal:
    """A draft, and what it finds. `book` is None if there is no new factor.

    `factors` has a row per new factor: factor, dimension, kind, definition, reports (a count) and
    example. `concepts` has concept, factor, dimension, reports and cue. `quotes` has report (a
    position), concept, start, end, sentence_start and sentence_end. `comments` gives counts and
    examples for each new factor. `uncoded` are the positions of the reports with no code, and
    `themes` says what they are about: theme, reports and example (a position).
    """

    concepts: pd.DataFrame
    quotes: pd.DataFrame
    book: Codebook | None
    comments: Mapping[str, str]
    factors: pd.DataFrame
    uncoded: tuple[int, ...]
    themes: pd.DataFrame


def with_draft(
    given: Codebook | None, draft: Draft, reports: int, closed: Collection[str] = ()
) -> Codebook:
    """The given book with the draft's factors, in its own dimensions where their names agree.

    None joins a `closed` dimension, nor becomes a rival in one that is `one_of`.
    """
    new, note = draft.book, _DRAFT[draft.chinese].format(reports)
    base = given or Codebook("draft", (), ())
    lists = dict(base.lists)
    factors = moved(new.factors, new.lists, lists)
    places = {name: f"more {name}" for name in (*base.one_of, *closed)}
    dimensions = {one.name: one for one in base.dimensions}
    used = {one.dimension for one in factors}
    # A new draft has all the layers of causes, which a study's tiers may name.
    for one in (x for x in new.dimensions if x.name in used or not (given or x.one_of)):
        title = _MORE[draft.chinese].format(one.title) if one.name in places else one.title
        name = places.get(one.name, one.name)
        dimensions.setdefault(name, Dimension(name, title, one.one_of))
    factors = [replace(one, dimension=places.get(one.dimension, one.dimension)) for one in factors]
    rank = list(dimensions).index
    factors.sort(key=lambda one: rank(one.dimension))
    zh = Translation(
        base.zh.description,
        {**new.zh.titles, **base.zh.titles},
        {**new.zh.names, **base.zh.names},
        {**new.zh.definitions, **base.zh.definitions},
    )
    description = base.description if note in base.description else f"{base.description} {note}"
    every = (*base.factors, *factors)
    book = Codebook(base.name, tuple(dimensions.values()), every, description.strip(), lists, zh)
    return with_only(book, every)


def describe(book: Codebook, given: Codebook | None, draft: Draft, reports: list[str]) -> Proposal:
    """What the book finds in all the reports. New factors that find nothing are left out."""
    coding = code(book, reports)
    old = {one.name for one in given.factors} if given else set()
    counts = coding.table.sum()
    book = with_only(book, [one for one in book.factors if one.name in old or counts[one.name]])
    new = [one for one in book.factors if one.name not in old]
    quotes = dict(iter(coding.quotes.groupby("factor")))
    parts = _concept_quotes({x.name: draft.concepts.get(x.name, ()) for x in new}, reports)

    factors, concepts, found, comments = [], [], [], {}
    for factor in new:
        own = quotes[factor.name]
        members = parts.get(factor.name) or [(factor, own)]
        sizes = [(one.name, rows["report"].nunique()) for one, rows in members]
        for (one, rows), (name, size) in zip(members, sizes, strict=True):
            cue = next(iter((*one.hazards, *one.safeguards, *one.mentions, *one.weak)))
            concepts.append((name, factor.name, factor.dimension, size, cue))
            found.append(rows.assign(concept=name)[_QUOTE_COLUMNS])
        examples = _examples(own, reports)
        count = int(counts[factor.name])
        listing = ", ".join(f"{name} ({size})" for name, size in sizes) * (len(sizes) > 1)
        heading = ": ".join(
            filter(None, [_COUNT[draft.chinese].format(count, len(reports)), listing])
        )
        comments[factor.name] = "\n".join([heading, *(f'"{one}"' for one in examples)])
        described = factor.name, factor.dimension, factor.kind, factor.definition
        factors.append((*described, count, examples[0]))
    uncoded = ~coding.table.any(axis=1).to_numpy()
    return Proposal(
        pd.DataFrame(concepts, columns=_CONCEPT_COLUMNS),
        pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=_QUOTE_COLUMNS),
        book if new or (given and book.factors != given.factors) else None,
        comments,
        pd.DataFrame(factors, columns=_FACTOR_COLUMNS),
        tuple(np.flatnonzero(uncoded).tolist()),
        uncoded_themes(draft.passages, uncoded),
    )


def _concept_quotes(
    concepts: Mapping[str, Sequence[Factor]], reports: list[str]
) -> dict[str, list[tuple[Factor, pd.DataFrame]]]:
    """The quotes of each concept, for the factors that have several."""
    pairs = [(name, one) for name, own in concepts.items() if own[1:] for one in own]
    if not pairs:
        return {}
    found = code(numbered_book((one for _, one in pairs), CUE_LISTS), reports).quotes
    parts: dict[str, list[tuple[Factor, pd.DataFrame]]] = {}
    for at, (name, one) in enumerate(pairs):
        parts.setdefault(name, []).append((one, found[found["factor"] == str(at)]))
    return parts


def _examples(quotes: pd.DataFrame, reports: list[str]) -> list[str]:
    """From different reports, spread over the corpus."""
    quotes = quotes.drop_duplicates("report")
    columns = ["report", "start", "end", "sentence_start", "sentence_end"]
    examples = []
    for report, start, end, floor, ceiling in (
        quotes[columns].to_numpy()[:: -(-len(quotes) // _EXAMPLES)].tolist()
    ):
        first, last = max(floor, start - _CONTEXT), min(ceiling, end + _CONTEXT)
        words = " ".join(reports[report][first:last].split())
        examples.append(f"{'…' * (first > floor)}{words}{'…' * (last < ceiling)}")
    return examples

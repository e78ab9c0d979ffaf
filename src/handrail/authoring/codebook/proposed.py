"""Factors that the machine proposes, each with its count and examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.plain_cues import Place, cue_from
from handrail.authoring.codebook.reading import CuedReports, Example, examples_of
from handrail.authoring.proposals import propose_codebook
from handrail.model.codebook import Codebook, Factor, WordLists
from handrail.model.joined_books import lists_used
from handrail.model.language import t
from handrail.model.progress import StepCounter
from handrail.study.coding.trial_reports import TrialReports
from handrail.study.names import folded
from handrail.text.coder import code
from handrail.text.open_coding.proposal import Proposal
from handrail.text.trials import cue_book

EXAMPLES = 3


@dataclass(frozen=True)
class ProposedFactor:
    key: str
    factor: Factor
    """As the study would show it."""
    title: str
    """Of its dimension, which the study may not have yet."""
    reports: int
    examples: Sequence[Example]
    lists: WordLists
    """Those that its cues name."""


@dataclass(frozen=True)
class Proposed:
    concepts: Sequence[ProposedFactor]
    """Commonest first."""
    themes: Sequence[ProposedFactor]
    """Of the reports that even the concepts leave without a code, which give the examples."""


def propose(books: Books, reports: TrialReports, step: StepCounter | None = None) -> Proposed:
    """What recurs in the reports, and the study's books miss."""
    proposal = propose_codebook(reports.texts, books.book if books.by_file else None, step)
    concepts = []
    if proposal.book:
        shown = proposal.book.in_language(books.study.content.language)
        concepts = described(proposal.book, CuedReports(shown, reports), books)
    taken = {folded(one.name) for one in (*books.shown.values(), *(x.factor for x in concepts))}
    themes = [one for one in _themes(proposal, reports) if folded(one.factor.name) not in taken]
    return Proposed(sorted(concepts, key=lambda one: -one.reports), themes)


def described(book: Codebook, cued: CuedReports, known: Books) -> list[ProposedFactor]:
    """The factors of a draft that the `known` books lack."""
    shown = book.in_language(known.study.content.language)
    titles = {one.name: one.title for one in shown.dimensions}
    return [
        ProposedFactor(
            on_file.name,
            factor,
            titles[factor.dimension],
            cued.counts[factor.name],
            cued.examples(factor.name, EXAMPLES),
            lists_used([factor], book.lists),
        )
        for on_file, factor in zip(book.factors, shown.factors, strict=True)
        if on_file.name not in known.shown
    ]


def _themes(proposal: Proposal, reports: TrialReports) -> list[ProposedFactor]:
    """Each as a setting that any mention of its chief word shows."""
    themes = [theme.split(", ") for theme in proposal.themes["theme"]]
    cues = [("mentions", cue_from([Place((words[0],))])) for words in themes]
    if not cues:
        return []
    book, title = cue_book(cues), t("Themes")
    quotes = code(book, reports.texts).quotes
    found = []
    for words, factor in zip(themes, book.factors, strict=True):
        own = quotes[quotes["factor"] == factor.name]
        examples = examples_of(own[own["report"].isin(proposal.uncoded)], reports, EXAMPLES)
        factor = replace(factor, name=words[0].capitalize(), dimension=title, kind="setting")
        if examples:
            count = own["report"].nunique()
            found.append(ProposedFactor(", ".join(words), factor, title, count, examples, {}))
    return found

"""Open coding, started from the bundled codebooks."""

from collections.abc import Iterable

from handrail.formats.codebooks import GENERAL_CODEBOOKS, read_codebook
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError
from handrail.model.joined_books import join_books
from handrail.model.language import msg
from handrail.model.progress import StepCounter, no_progress
from handrail.text.open_coding.drafting import STEPS, Draft, draft_factors
from handrail.text.open_coding.proposal import Proposal, describe, with_draft
from handrail.text.tokens import checked_texts

_MOST_FACTORS, _MOST_ADDED = 40, 15


def propose_codebook(
    texts: Iterable[object],
    book: Codebook | None = None,
    progress: StepCounter | None = None,
    *,
    most: int | None = None,
) -> Proposal:
    """Draft a codebook by open coding, in English or Chinese.

    The draft takes the bundled events, things and causes that the reports show, and adds the
    concepts that are particular to them.

    Parameters
    ----------
    texts
        The reports, as a list or a column of a table. A missing value counts as an empty text.
    book
        A codebook to extend, such as an earlier draft. It is kept whole, and gets what it misses.
    progress
        Called with the number of steps done and their total.
    most
        The most factors to propose: by default 40, or 15 to add to a book.

    Returns
    -------
    Proposal
        `book` is the draft, or None if nothing new was found. `factors` lists the new factors with
        their kinds, definitions, counts and an example. `concepts` lists the concepts in each, and
        `quotes` where they occur. `comments` has counts and examples to pass to `write_codebook`.
        `uncoded` are the reports with no code, and `themes` says what they are about.

    Examples
    --------
    >>> import handrail as hr
    >>> texts = ["The plank broke.", "A board snapped.", "That was due to condensation."]
    >>> proposal = hr.propose_codebook(texts)
    >>> proposal.factors[["factor", "kind", "reports"]].values.tolist()
    [['Plank failure', 'cause', 2], ['Condensation', 'cause', 1]]
    """
    reports, step = checked_texts(texts), progress or no_progress
    draft = draft_from(reports, book, most_factors(book, most), step)
    proposal = describe(with_draft(book, draft, len(reports)), book, draft, reports)
    step(STEPS, STEPS)
    return proposal


def most_factors(book: Codebook | None, most: int | None) -> int:
    if most is not None and most < 1:
        raise HandrailError(
            msg("A draft cannot have at most {most} factors.", most=most), "Give 1 or more."
        )
    return most or (_MOST_ADDED if book else _MOST_FACTORS)


def draft_from(reports: list[str], book: Codebook | None, most: int, step: StepCounter) -> Draft:
    step(0, STEPS)
    known = join_books([read_codebook(name) for name in GENERAL_CODEBOOKS])
    return draft_factors(reports, known, book, most, step)

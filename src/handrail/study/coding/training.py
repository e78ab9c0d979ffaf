"""Training a coder with the general knowledge of the bundled codebooks."""

from collections.abc import Iterable
from functools import cache

import pandas as pd

from handrail.formats.codebooks import GENERAL_CODEBOOKS, read_codebook
from handrail.model.codebook import Codebook
from handrail.text import training
from handrail.text.definitions.clues import is_defined_only
from handrail.text.trained import TrainedCoder


def general_books(book: Codebook) -> tuple[Codebook, ...]:
    """The bundled books for any industry, if this book has definitions for them to help."""
    return _read_general() if any(map(is_defined_only, book.factors)) else ()


@cache
def _read_general() -> tuple[Codebook, ...]:
    return tuple(map(read_codebook, GENERAL_CODEBOOKS))


def train_coder(book: Codebook, texts: Iterable[object], labels: pd.DataFrame) -> TrainedCoder:
    """Train a coder that starts from a codebook's cues or definitions, and learns from labels.

    Each factor gets a logistic regression whose prior is its cues or, if it has none, its name and
    definition. Without labels, a factor keeps its cues exactly, or is inferred from its definition.

    Parameters
    ----------
    book
        The codebook, with the factors and their cues or definitions.
    texts
        The reports, as a list or a column of a table. Include the unlabelled ones: they help to
        set the thresholds, and to weigh the words of the definitions.
    labels
        A row per text, in the same order, and a column for any of the book's factors. A cell is 1
        if the report shows the factor, 0 if it does not, and blank if that was not checked.
        With all cells blank, or no columns, the coder works from the codebook alone.

    Returns
    -------
    TrainedCoder
        A coder to pass to `code` in place of the book.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> texts = [f"He {did} on day {day}." for day in range(20) for did in ("wobbled", "rested")]
    >>> labels = pd.DataFrame({"slip": [1, 0] * 20})
    >>> book = hr.read_codebook("construction")
    >>> coder = hr.train_coder(book, texts, labels)
    >>> [hr.code(one, ["He wobbled."]).table["slip"].item() for one in (book, coder)]
    [False, True]
    """
    return training.train_coder(book, texts, labels, general_books(book))

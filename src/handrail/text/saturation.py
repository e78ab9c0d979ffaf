"""Theoretical saturation: whether more reports would still bring new concepts."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.model.errors import HandrailError
from handrail.model.language import msg

_CURVE_STEPS = 200


@dataclass(frozen=True)
class Saturation:
    """`new_concepts` are in none of the `first` reports, in the order that the `rest` bring them.

    `curve` holds (reports read, concepts found). `chance_new` is the Good-Turing estimate: concepts
    that only one report mentions, over all mentions. With no mention, any would be new, so it is 1.
    """

    first: int
    rest: int
    concepts: int
    new_concepts: tuple[str, ...]
    curve: tuple[tuple[int, int], ...]
    chance_new: float


def saturation(
    mentions: pd.DataFrame, reports: int, order: Iterable[int] | None = None, share: float = 0.7
) -> Saturation:
    """Test for theoretical saturation: which concepts do the later reports add to the earlier?

    Parameters
    ----------
    mentions
        The columns `report`, a position from 0, and `concept`. Repeated rows count once. The
        `quotes` from `propose_codebook` have this form.
    reports
        The number of reports, including those that mention no concept.
    order
        The position of every report, from earliest to latest. By default it is 0, 1, 2 and so on.
    share
        The share of the reports that count as the earlier ones, between 0 and 1.

    Returns
    -------
    Saturation
        `first` and `rest` count the earlier and later reports, and `concepts` all concepts.
        `new_concepts` are those that only the later reports mention. `curve` holds pairs of
        reports read and concepts found. `chance_new` is the Good-Turing estimate of the chance
        that the next mention is of a new concept.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> mentions = pd.DataFrame({"report": [0, 1, 2, 3], "concept": ["ice", "ice", "ice", "wind"]})
    >>> result = hr.saturation(mentions, reports=4, share=0.5)
    >>> result.new_concepts, result.chance_new
    (('wind',), 0.25)
    """
    if not 0 < share < 1:
        raise HandrailError(
            msg("The share is {share}.", share=share), "Give one between 0 and 1, such as 0.7."
        )
    positions = (
        np.arange(reports)
        if order is None
        else np.asarray(order if isinstance(order, np.ndarray) else list(order))
    )
    if not np.array_equal(np.sort(positions), np.arange(reports)):
        raise HandrailError(
            msg("The order does not list each of the {reports:,} reports once.", reports=reports),
            "Give their positions, counted from 0, from earliest to latest.",
        )
    pairs = mentions[["report", "concept"]].drop_duplicates()
    if not pairs["report"].isin(positions).all():
        raise HandrailError(
            msg("A mention is in none of the {reports:,} reports.", reports=reports),
            "Count positions from 0.",
        )
    turn = np.argsort(positions)[pairs["report"].to_numpy(np.int64)]
    turns = pd.Series(turn).groupby(pairs["concept"].to_numpy())
    debuts = turns.min().sort_values(kind="stable")
    first = int(reports * share + 0.5)
    read = np.union1d(np.linspace(0, reports, _CURVE_STEPS).round().astype(np.int64), [first])
    found = np.searchsorted(debuts.to_numpy(), read)
    return Saturation(
        first,
        int(reports) - first,
        len(debuts),
        tuple(map(str, debuts.index[debuts >= first])),
        tuple(zip(read.tolist(), found.tolist(), strict=True)),
        int((turns.size() == 1).sum()) / len(pairs) if len(pairs) else 1.0,
    )

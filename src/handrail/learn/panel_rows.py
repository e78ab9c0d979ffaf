"""Rows of sites and periods, laid out as one sequence of consecutive slices for each site."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from handrail.learn.periods import Periods, filled_labels
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Ints
from handrail.model.cases import BLANK
from handrail.model.errors import HandrailError, on_line
from handrail.model.language import msg

MAX_PANEL_SLICES = 20_000_000


@dataclass(frozen=True, eq=False)
class Slices:
    """`cases` has a row per slice, site after site. A period without a row is a blank slice."""

    cases: TrainingData
    starts: Ints
    places: Ints
    """The slice of each row of the table."""

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.starts, append=len(self.cases.weights))

    @cached_property
    def followers(self) -> Ints:
        """The slices that have a row, as has the one before them at the same site."""
        given = np.sort(self.places)
        return np.setdiff1d(given[1:][np.diff(given) == 1], self.starts, assume_unique=True)

    def codes(self, nodes: Sequence[str]) -> np.ndarray:
        """(slices, nodes). A node without a column is blank."""
        blank, cases = np.full(len(self.cases.weights), BLANK), self.cases
        return np.column_stack(
            [cases.codes[cases.index[name]] if name in cases.index else blank for name in nodes]
        )

    def sample(self, most: int, rng: np.random.Generator) -> "Slices":
        """Whole sites drawn at random, with about so many slices in all."""
        order = rng.permutation(len(self.starts))
        drawn = np.zeros(len(order), dtype=bool)
        drawn[order[: 1 + np.searchsorted(self.lengths[order].cumsum(), most)]] = True
        kept, lengths = drawn.repeat(self.lengths), self.lengths[drawn]
        places = (kept.cumsum() - 1)[self.places[kept[self.places]]]
        return Slices(self.cases.rows(kept), lengths.cumsum() - lengths, places)


def lay_out(
    cases: TrainingData,
    sites: pd.Series,
    periods: Periods,
    static: Sequence[str] = (),
    ahead: int = 0,
) -> Slices:
    """Sites come in the order of their names, each with `ahead` blank slices after its last."""
    site, names = filled_labels(sites)
    spans = pd.Series(periods.numbers).groupby(site).agg(["min", "max"]).to_numpy()
    lengths = spans[:, 1] - spans[:, 0] + 1 + ahead
    if (total := int(lengths.sum())) > MAX_PANEL_SLICES:
        raise HandrailError(
            msg(
                "With their gaps the sites span {total:,} periods, and the limit is "
                "{max_panel_slices:,}.",
                total=total,
                max_panel_slices=MAX_PANEL_SLICES,
            ),
            "Look for a mistyped period, or use longer periods.",
        )
    starts = lengths.cumsum() - lengths
    places = (starts - spans[:, 0])[site] + periods.numbers
    if len(twice := np.flatnonzero(np.bincount(places)[places] > 1)):
        lines = msg(" and ").join(map(str, sites.index[places == places[twice[0]]][:5]))
        raise HandrailError(
            msg(
                "Site {name!r} has several rows for {label}.",
                name=names[site[twice[0]]],
                label=periods.label(periods.numbers[twice[0]]),
            ),
            "Keep one row for each site and period, or add them up into one.",
            place=msg("lines {numbers}", numbers=lines),
        )
    codes = np.full((len(cases.states), total), BLANK, dtype=np.int16)
    codes[:, places] = cases.codes
    owner = np.arange(len(starts)).repeat(lengths)
    for name in static:
        known = pd.Series(codes[cases.index[name]]).where(lambda code: code != BLANK)
        changes = (known.notna() & (known != known.groupby(owner).transform("first"))).to_numpy()
        if changes.any():
            raise HandrailError(
                msg(
                    "{name!r} is static, but changes at site {site!r}.",
                    name=name,
                    site=names[owner[changes.argmax()]],
                ),
                "Give each site one value, or take it out of `static`.",
                place=on_line(sites.index[places == changes.argmax()][0]),
            )
        # Forwards only, so that no forecast draws on a later row.
        codes[cases.index[name]] = known.groupby(owner).ffill().fillna(BLANK).to_numpy()
    return Slices(replace(cases, codes=codes, weights=np.ones(total)), starts, places)

"""Each factor's, year's and value's share of a selection, beside its share of all reports."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from handrail.exploring.explorer import Item
from handrail.exploring.filtering import Selected
from handrail.model.arrays import Ints
from handrail.model.language import t
from handrail.report.selections import Selection, during, having, in_column, lacking
from handrail.stats.shares import Share, share_of
from handrail.study.variables import state_label

VALUES_SHOWN = 8


@dataclass(frozen=True)
class Bar:
    label: str
    inside: Share
    """Of the selected reports in which it is known."""
    overall: Share
    narrowing: Selection
    excluding: Selection = ()
    fixed: bool = False
    """Whether the filter decides it, so that its change says nothing."""

    @property
    def change(self) -> float | None:
        inside, overall = self.inside.share, self.overall.share
        return None if inside is None or overall is None or self.fixed else inside - overall


@dataclass(frozen=True)
class Bars:
    title: str
    bars: Sequence[Bar]


def factor_bars(selected: Selected) -> list[Bars]:
    """By dimension, the outcome first. No filter changes their order."""
    explorer = selected.explorer
    inside, overall = (
        map(share_of, (explorer.has & rows).sum(axis=1), (explorer.known & rows).sum(axis=1))
        for rows in (selected.flags, selected.whole)
    )
    groups: dict[str, list[tuple[Item, Bar]]] = {}
    for item, own, every in zip(explorer.items, inside, overall, strict=True):
        is_outcome = item.variable is explorer.run.roles.outcome
        if is_outcome and explorer.has_controls and not selected.has_controls:
            continue
        fixed = not selected.about.isdisjoint(
            x.name for x in (item.variable, *item.variable.members)
        )
        if fixed and item.variable.graded and not own.count:
            continue  # The filter has chosen another state.
        bar = Bar(item.label, own, every, having(item.name), lacking(item.name), fixed)
        groups.setdefault(explorer.heading_of(item), []).append((item, bar))
    return [
        Bars(title or t("Outcome"), [bar for _, bar in sorted(own, key=_place)])
        for title, own in groups.items()
    ]


def _place(pair: tuple[Item, Bar]) -> tuple[str, int]:
    """Commonest first, but a graded factor's states stay together, and bins in their order."""
    variable, bar = pair[0].variable, pair[1]
    return variable.name * variable.graded, 0 if variable.ordered else -bar.overall.count


def by_change(groups: Sequence[Bars]) -> list[Bars]:
    bars = sorted((x for one in groups for x in one.bars), key=lambda x: -abs(x.change or 0))
    return [Bars(t("Factors"), bars)]


def column_bars(selected: Selected) -> Iterator[Bars]:
    """The years, and the values of each column that are commonest in the selection."""
    explorer = selected.explorer
    years, codes = np.unique(explorer.years, return_inverse=True)
    if years.any():
        counts = _counts(selected, codes, len(years))
        bars = [
            Bar(str(year), *_shares(counts[:, years > 0], at), during(str(year)))
            for at, year in enumerate(years[years > 0])
        ]
        yield Bars(t("Year"), bars)
    for column in (one for one in explorer.columns if one.offered):
        counts = _counts(selected, column.codes, len(column.values))
        first = np.argsort(-counts[0], kind="stable")[:VALUES_SHOWN]
        bars = [
            Bar(state_label(value), *_shares(counts, at), in_column(column.name, value))
            for at in first[counts[0, first] > 0]
            for value in [column.values[at]]
        ]
        yield Bars(column.name, bars)


def _counts(selected: Selected, codes: Ints, size: int) -> Ints:
    return np.array(
        [np.bincount(codes[x], minlength=size) for x in (selected.flags, selected.whole)]
    )


def _shares(counts: Ints, at: int) -> tuple[Share, Share]:
    inside, overall = (share_of(own[at], own.sum()) for own in counts)
    return inside, overall

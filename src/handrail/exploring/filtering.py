"""The reports that meet a selection."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qsl, urlencode

import numpy as np

from handrail.analyses.groups import Members, flags_at
from handrail.analyses.links.groups import stating
from handrail.exploring.conditions import MEANINGS, Condition, column_of
from handrail.exploring.explorer import Explorer
from handrail.exploring.texts import terms_in
from handrail.model.arrays import Flags, Ints
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.report.selections import EVERY_RECORD, MODELLED, Selection

KEYS = (*MEANINGS, "outside")


@dataclass(frozen=True)
class Fault:
    """A condition that these results cannot meet, as in a bookmark from before a rename."""

    pairs: Selection
    message: str


@dataclass(frozen=True, eq=False)
class Selected:
    explorer: Explorer
    conditions: Sequence[Condition]
    faults: Sequence[Fault]
    """With any of these, the reports are not those that were asked for."""
    asks_for_controls: bool

    @property
    def selection(self) -> Selection:
        """As it was understood: with the results' own names, and with nothing twice."""
        parts: list[Condition | Fault] = [*self.conditions, *self.faults]
        own = tuple(pair for one in parts for pair in one.pairs)
        return own + EVERY_RECORD * self.asks_for_controls

    @property
    def text(self) -> str:
        return t("; ").join(one.label for one in self.conditions) or t("All reports")

    @cached_property
    def has_controls(self) -> bool:
        """Whether it is taken from all records. The report counts factors among accidents alone."""
        roles = self.explorer.run.roles
        on_arc = any(key in ("cause", "effect") for key, _ in self.selection)
        on_outcome = any(
            item and item.variable is roles.outcome
            for key, name in self.selection
            if key in ("factor", "without", "known", "unknown")
            for item in [self.explorer.item(name)]
        )
        return self.explorer.has_controls and (self.asks_for_controls or on_arc or on_outcome)

    @cached_property
    def whole(self) -> Flags:
        """The reports from which it is taken."""
        return self.explorer.accidents | self.has_controls

    @cached_property
    def flags(self) -> Flags:
        return np.asarray(np.all([self.whole, *(one.holds for one in self.conditions)], axis=0))

    @cached_property
    def undecided(self) -> Flags:
        """The reports that fail no condition, but have a blank where one is tested."""
        possible = (one.holds | one.unknown for one in self.conditions)
        return np.asarray(np.all([self.whole, *possible], axis=0) & ~self.flags)

    @property
    def count(self) -> int:
        return int(self.flags.sum())

    @cached_property
    def about(self) -> frozenset[str]:
        return frozenset().union(*(one.about for one in self.conditions))

    @cached_property
    def link(self) -> Members | None:
        """For an arc, the reports that state it: between its two states, or else its variables."""
        given = dict(self.selection)
        cause, effect = (self.explorer.item(given.get(key, "")) for key in ("cause", "effect"))
        if not (cause and effect):
            return None
        ends = [one.variable if one.coded[1:] else one.coded[0] for one in (cause, effect)]
        if any(one.members for one in ends):
            ends = [cause.variable, effect.variable]
        key = stating(*(self.explorer.masks.label(one.name) for one in ends)).key
        return self.explorer.groups[key][1] if key in self.explorer.groups else None

    @cached_property
    def states_link(self) -> Flags:
        return self.flags & flags_at(self.link.rows if self.link else [], len(self.flags))

    @cached_property
    def rows(self) -> Ints:
        """In the order of the file, but those that state an arc's link first."""
        first = self.states_link
        return np.concatenate([np.flatnonzero(first), np.flatnonzero(self.flags & ~first)])


def select(explorer: Explorer, selection: Selection) -> Selected:
    """Pairs whose key is no condition are passed over."""
    conditions: dict[Selection, Condition] = {}
    faults = []
    for pairs in _conditions(explorer, selection):
        try:
            condition = MEANINGS.get(pairs[0][0], _outside)(explorer, pairs)
            # A node that no report shows is learned from all of them.
            if not (MODELLED[0] in selection and np.all(condition.unknown)):
                conditions.setdefault(condition.pairs, condition)
        except HandrailError as error:
            faults.append(Fault(pairs, str(error)))
    asked = explorer.has_controls and EVERY_RECORD[0] in selection
    return Selected(explorer, list(conditions.values()), faults, asked)


def outside(selection: Selection) -> Selection:
    """The reports that are known not to be in it."""
    return (("outside", urlencode(selection) or "all"),)


def _outside(explorer: Explorer, pairs: Selection) -> Condition:
    inner = select(explorer, tuple(parse_qsl(pairs[0][1])))
    if inner.faults:
        raise HandrailError(inner.faults[0].message)
    label = t("Outside the selection: {name}", name=inner.text)
    return Condition(pairs, label, ~inner.flags & ~inner.undecided, inner.undecided, inner.about)


def typed_words(typed: str) -> Selection:
    return tuple(("words", term) for term in terms_in(typed))


def _conditions(explorer: Explorer, selection: Selection) -> Iterator[Selection]:
    """Alternatives make one condition: periods, `any` factors, and the values of one column."""
    joined: dict[Hashable, dict[tuple[str, str], None]] = {}
    for key, value in selection:
        if key not in KEYS or not value.replace("\0", "").strip():
            continue
        place: Hashable = key if key in ("any", "period") else (key, value)
        if key == "column":
            with suppress(HandrailError):
                place = column_of(explorer, value)[0]
        joined.setdefault(place, {})[key, value] = None
    return (tuple(pairs) for pairs in joined.values())

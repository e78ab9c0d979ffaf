"""Findings and plans by slice, from the study file or a table with a row per slice."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from rapidfuzz import fuzz, process

from handrail.analyses.time.settings import CLEARED, EVERYTHING, MAX_STUDY_SLICES, Schedule, Time
from handrail.formats.cells import AmbiguousDates, parse_dates
from handrail.formats.tables import read_one_sheet
from handrail.model.errors import HandrailError, listed, located, on_line, suggest
from handrail.model.language import msg, t
from handrail.model.network import Network
from handrail.study.names import OtherNames, find_name, folded
from handrail.study.settings import Study, beside_study
from handrail.study.tables.columns import state_meant

_FREQUENCIES = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}
CLEARED_WORDS = {CLEARED, "clear", "已整改", "解除"}

States = dict[int, dict[str, str]]


@dataclass(frozen=True)
class Change:
    slice: int
    node: str | None
    """None for all nodes."""
    state: str | None
    """None clears it."""


@dataclass(frozen=True)
class Changes:
    changes: tuple[Change, ...] = ()
    file: Path | None = None
    notes: tuple[str, ...] = ()

    def held(self, slices: int) -> States:
        """What holds in each slice: a state stays until it is replaced or cleared."""
        now: dict[str, str] = {}
        states = {}
        pending = sorted(self.changes, key=lambda one: (-one.slice, one.node is None))
        for number in range(slices):
            while pending and pending[-1].slice == number:
                change = pending.pop()
                now = {node: now[node] for node in now if change.node not in (node, None)}
                if change.node and change.state:
                    now[change.node] = change.state
            if now:
                states[number] = dict(now)
        return states


class Calendar:
    def __init__(self, study: Study, time: Time) -> None:
        self._time, self._order = time, study.content.reports.date_order
        with study.source.at("time", "start"):
            self._first = self._periods(pd.Series([time.start]))[0] if time.start else None

    def _periods(self, dates: pd.Series) -> list[pd.Period]:
        try:
            days = parse_dates(dates.rename("date"), self._order)
        except AmbiguousDates as error:
            error.remedy = msg("Write the year first, as in 2025-06-01, or set `date_order`.")
            raise
        return [day.to_period(_FREQUENCIES[self._time.every]) for day in days]

    def labels(self, slices: int) -> tuple[str, ...]:
        if self._first is None:
            return tuple(map(str, range(slices)))
        return tuple(str(self._first + number).split("/")[0] for number in range(slices))

    def key_of(self, number: int) -> int | str:
        """How to write a slice: by its date if it has one, which a new `start` will not move."""
        return number if self._first is None else f"{(self._first + number).start_time:%Y-%m-%d}"

    def slices_of(self, cells: pd.Series) -> list[int]:
        """Slices given by their numbers from 0, or by dates."""
        if cells.str.strip().str.fullmatch(r"\d{1,3}").all():
            return [int(cell) for cell in cells]
        if self._first is None:
            raise HandrailError(
                msg("{cells} are not all slice numbers.", cells=listed(cells, most=3)),
                "Number slices from 0 or, to use dates, give `start` under `time`.",
            )
        return [period.ordinal - self._first.ordinal for period in self._periods(cells)]

    def check(self, number: int, when: str) -> None:
        slices = self._time.slices or MAX_STUDY_SLICES
        if not 0 <= number < slices:
            labels = self.labels(slices)
            raise HandrailError(
                msg(
                    "{when!r} is outside the slices, which run from {first} to {last}.",
                    when=when,
                    first=labels[0],
                    last=labels[-1],
                ),
                "Change `slices` or `start` under `time`.",
            )


Entry = tuple[AbstractContextManager[None], int, str, Mapping[str, str]]


def read_schedule(
    study: Study,
    keys: tuple[str, ...],
    schedule: Schedule,
    calendar: Calendar,
    network: Network,
    other_names: OtherNames,
) -> Changes:
    file = beside_study(study, schedule.file) if schedule.file else None
    notes: list[str] = []
    entries = (
        _rows(file, calendar, network, other_names, notes)
        if file
        else _written(study, keys, schedule, calendar)
    )
    changes: dict[tuple[int, str | None], Change] = {}
    for place, number, when, states in entries:
        with place:
            calendar.check(number, when)
            for name, state in states.items():
                change = _change(number, name, state, network, other_names)
                if changes.setdefault((number, change.node), change) != change:
                    raise HandrailError(
                        msg(
                            "{name!r} is given two states in the slice of {when!r}.",
                            name=name,
                            when=when,
                        ),
                        "Keep one, or make the slices shorter with `every`.",
                    )
    return Changes(tuple(changes.values()), file, tuple(notes))


def _written(
    study: Study, keys: tuple[str, ...], schedule: Schedule, calendar: Calendar
) -> Iterator[Entry]:
    for when, states in schedule.entries.items():
        with study.source.at(*keys, when):
            (number,) = calendar.slices_of(pd.Series([when]))
        yield study.source.at(*keys, when), number, when, states


def _rows(
    file: Path, calendar: Calendar, network: Network, other_names: OtherNames, notes: list[str]
) -> Iterator[Entry]:
    table = read_one_sheet(file)
    notes += [t("In {file}: {note}", file=file.name, note=note) for note in table.attrs["notes"]]
    when, *others = table.columns
    unused = [name for name in others if not find_name(name, network.nodes, other_names)]
    with located(file):
        for name in unused:
            if process.extractOne(name, network.nodes, scorer=fuzz.ratio, score_cutoff=80):
                raise HandrailError(
                    msg("There is no node {name!r}.", name=name), suggest(name, network.nodes)
                )
        if unused == others or table[when].isna().any():
            raise HandrailError(
                "This is not a table of slices.",
                "Put each row's slice or date in the first column, and head the others with the "
                "names or codes of nodes.",
            )
        numbers = calendar.slices_of(table[when])
    if unused:
        notes.append(
            t(
                "In {name}, {unused} names no node, and was not used.",
                name=file.name,
                unused=listed(unused),
            )
        )
    cells = table[others].drop(columns=unused)
    for number, (line, row) in zip(numbers, cells.iterrows(), strict=True):
        states = {str(name): cell for name, cell in row.dropna().items()}
        yield (located(file, on_line(line)), number, table[when].to_dict()[line], states)


def _change(
    number: int, name: str, state: str, network: Network, other_names: OtherNames
) -> Change:
    cleared = folded(state) in CLEARED_WORDS
    if name == EVERYTHING:
        if not cleared:
            raise HandrailError(
                msg("{state!r} names no node.", state=state),
                msg("Write {{node: state}}, or `{cleared}` for all.", cleared=CLEARED),
            )
        return Change(number, None, None)
    if (node := find_name(name, network.nodes, other_names)) is None:
        raise HandrailError(
            msg("The network has no node {name!r}.", name=name), suggest(name, network.nodes)
        )
    return Change(number, node, None if cleared else state_meant(network.states(node), state))

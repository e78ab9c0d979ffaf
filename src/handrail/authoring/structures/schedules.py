"""A timeline's findings and plans: states that nodes take from a period on. It needs no run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from handrail.analyses.time.schedules import CLEARED_WORDS, Calendar
from handrail.analyses.time.section import period_name
from handrail.analyses.time.settings import (
    CLEARED,
    EVERYTHING,
    MAX_STUDY_SLICES,
    Schedule,
    Time,
    TimeKeys,
)
from handrail.authoring.changes.change import Change
from handrail.authoring.structures.choices import Choices
from handrail.authoring.structures.typed import new_name
from handrail.authoring.structures.writing import entry, keys_of, put
from handrail.formats.yaml_edits import block, one_line
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.names import folded
from handrail.study.tables.columns import state_meant

PERIODS_AHEAD = 36


@dataclass(frozen=True)
class Step:
    slice: int
    """-1 where the study file's time cannot be read."""
    node: str
    """Or EVERYTHING."""
    state: str
    """Or CLEARED."""
    typed: tuple[str, str] = field(default=("", ""), compare=False)
    """Its time and its node, as the study file has them."""


def listed_steps(study: Document[TimeKeys], choices: Choices, schedule: Schedule) -> list[Step]:
    steps = []
    for when, number in _slices(study, schedule):
        for name, state in schedule.entries[when].items():
            node = name if name == EVERYTHING else choices.meant(name, choices.nodes)
            meant = CLEARED if folded(state) in CLEARED_WORDS else state
            if meant != CLEARED and node in choices.nodes:
                with suppress(HandrailError):
                    meant = state_meant(choices.nodes[node].states, state)
            steps.append(Step(number, node, meant, (when, name)))
    return sorted(steps, key=lambda one: (one.slice, one.node != EVERYTHING))


def period_names(study: Document[TimeKeys]) -> dict[int, str]:
    """The periods to choose from. A timeline of no set length grows with its entries."""
    time = _time(study)
    used = (n for one in (time.findings, *time.plans.values()) for _, n in _slices(study, one))
    count = time.slices or min(max(used, default=0) + PERIODS_AHEAD, MAX_STUDY_SLICES)
    labels: Sequence[str] = list(map(str, range(count)))
    with suppress(HandrailError):
        labels = Calendar(study, time).labels(count)
    return {at: period_name(label, at, time.every) for at, label in enumerate(labels)}


def set_finding(change: Change, choices: Choices, finding: Step) -> None:
    """It replaces the same node's finding in that period, however the two were spelled."""
    _require_whole([finding])
    before = listed_steps(change.study, choices, _time(change.study).findings)
    others = [one for one in before if (one.slice, one.node) != (finding.slice, finding.node)]
    _write_findings(change, before, [*others, finding])


def remove_finding(change: Change, choices: Choices, finding: Step) -> None:
    before = listed_steps(change.study, choices, _time(change.study).findings)
    _write_findings(change, before, [one for one in before if one.typed != finding.typed])


def remove_findings_file(change: Change) -> None:
    """The file itself stays."""
    put(change.settings["time"], "findings", None)


def save_plan(
    change: Change, choices: Choices, name: str | None, title: str, steps: Sequence[Step]
) -> None:
    """Change the plan of that name or, without a name, add one."""
    time = _time(change.study)
    title = new_name(title, (other for other in time.plans if other != name))
    _require_whole(steps)
    places = Counter((one.slice, one.node) for one in steps)
    if twice := [node for (_, node), count in places.items() if count > 1]:
        raise HandrailError(
            msg("“{name}” is set twice in one period.", name=twice[0]), "Remove one of them."
        )
    plans = block(change.settings["time"], "plans")
    schedule = time.plans[name] if name else Schedule()
    written = block(plans, entry(plans, time.plans, name, title))
    _write(change, written, schedule, listed_steps(change.study, choices, schedule), steps)


def remove_plan(change: Change, name: str) -> None:
    plans = change.settings["time"]["plans"]
    put(plans, keys_of(plans, _time(change.study).plans)[name], None)
    if not plans:
        put(change.settings["time"], "plans", None)


def number_entries(change: Change) -> None:
    """Give findings and plans by number, before the timeline loses its dates."""
    time, written = _time(change.study), change.settings["time"]
    plans = keys_of(written.get("plans"), time.plans)
    every = [(written["plans"][plans[name]], one) for name, one in time.plans.items()]
    for entries, schedule in [(written.get("findings"), time.findings), *every]:
        if not schedule.entries:
            continue
        keys = keys_of(entries, schedule.entries)
        for when, number in _slices(change.study, schedule):
            if number >= 0 and not (when.isdigit() and int(when) == number):
                states = _states(entries, keys[when])
                put(entries, keys[when], None)
                _states(entries, number).update(states)


def _time(study: Document[TimeKeys]) -> Time:
    if study.content.time is None:
        raise HandrailError("The study no longer has a timeline.", "Reload this page.")
    return study.content.time


def _slices(study: Document[TimeKeys], schedule: Schedule) -> Iterator[tuple[str, int]]:
    for when in schedule.entries:
        number = -1
        with suppress(HandrailError):
            (number,) = Calendar(study, _time(study)).slices_of(pd.Series([when]))
        yield when, number


def _require_whole(steps: Sequence[Step]) -> None:
    if not steps or not all(one.node and one.state for one in steps):
        raise HandrailError("No node is chosen.", "Choose one from the list.")


def _write_findings(change: Change, before: Sequence[Step], after: Sequence[Step]) -> None:
    findings = _time(change.study).findings
    if findings.file:
        raise HandrailError(
            msg("The findings come from {file}.", file=findings.file), "Change them there."
        )
    written = block(change.settings["time"], "findings")
    _write(change, written, findings, before, after)
    if not written:
        put(change.settings["time"], "findings", None)


def _write(
    change: Change, written: Any, schedule: Schedule, before: Sequence[Step], after: Sequence[Step]
) -> None:
    keys = keys_of(written, schedule.entries)
    names = {
        when: keys_of([EVERYTHING] if isinstance(written[key], str) else written[key], states)
        for (when, key), states in zip(keys.items(), schedule.entries.values(), strict=True)
    }
    homes = {number: keys[when] for when, number in _slices(change.study, schedule)}
    places = {
        (one.slice, one.node): (keys[one.typed[0]], names[one.typed[0]][one.typed[1]])
        for one in before
    }
    calendar = Calendar(change.study, _time(change.study))
    for one in after:
        if one not in before:
            home = homes[one.slice] if one.slice in homes else calendar.key_of(one.slice)
            key, name = places.get((one.slice, one.node), (home, one.node))
            put(_states(written, key), name, one.state)
    wanted = {(one.slice, one.node) for one in after}
    for place, (key, name) in places.items():
        if place not in wanted:
            put(states := _states(written, key), name, None)
            if not states:
                put(written, key, None)


def _states(written: Any, key: object) -> Any:
    written.setdefault(key, one_line({}))
    return block(written, key, EVERYTHING)

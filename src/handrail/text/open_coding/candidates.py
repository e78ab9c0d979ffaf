"""The recurring concepts of a corpus that could be factors, each with its name and cues."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from handrail.text.open_coding.passages import FAULTS, Role
from handrail.text.open_coding.vocabulary import CONDITIONS, PAPERS, meaning, root

_MOST_OF_A_ROLE = 40
_MOST_CUES = 12
IN_THE_ACCIDENT = (Role.EVENT, Role.ACTIVITY, Role.CAUSE, Role.INVOLVED, *FAULTS[:4])
_ACTS_OR_SUFFERS = (Role.CAUSE, *FAULTS[:4])
# Of the reports that name a topic, the share that must give it this role. "No aircraft" is no lack.
_LEAST_SHARE = {
    Role.LACKING: 0.15,
    Role.VIOLATION: 0.15,
    Role.CONDITION: 0.3,
    Role.EVENT: 0.1,
    Role.ACTIVITY: 0.5,
    Role.INVOLVED: 0.35,
}
# A Chinese report names its kind of accident outright.
_NAMED_ACCIDENT = 2.5
_SPEAKERS, _NOUNS = 0.12, 0.4
# The share in which a thing does or suffers something. Chinese has no other sign of a thing.
_ACTING = (0.05, 0.15)


@dataclass(frozen=True)
class Concept:
    """Its role is a fault's, an event's, an activity's, or INVOLVED for a thing.

    `weight` is how surely the reports name it for its part in the accident.
    """

    role: Role
    topic: str
    wording: str
    cues: tuple[str, ...]
    safeguards: tuple[str, ...] = ()
    weight: float = 1.0
    stated: int = 0
    """Of a fault, the number of reports in which it was read."""


def concepts_in(passages: pd.DataFrame, least: int) -> list[Concept]:
    """Those of `least` reports or more, commonest first in each role. Passages have their keys."""
    sense = passages["topic"].map(meaning)
    nouns = passages[~passages["role"].isin((Role.LACKING, Role.UNDONE, Role.VIOLATION))]
    named = nouns.groupby(sense)["report"].nunique()
    faults = passages[passages["role"].isin(FAULTS)]
    others = passages[~passages["role"].isin(FAULTS)]
    concepts = [*_faults(faults, named, least), *_settings(others, faults, least)]
    taken = {meaning(one.topic) for one in concepts if one.role in (Role.CONDITION, Role.EVENT)}
    kept: dict[Role, list[Concept]] = {}
    for one in concepts:
        if one.role != Role.INVOLVED or meaning(one.topic) not in taken:
            kept.setdefault(one.role, []).append(one)
    wide = {Role.INVOLVED: 4}
    return [x for role, own in kept.items() for x in own[: _MOST_OF_A_ROLE * wide.get(role, 1)]]


def _recurring(passages: pd.DataFrame, least: int) -> Iterator[pd.DataFrame]:
    groups = passages.groupby("key")
    counts = groups["report"].nunique().sort_values(ascending=False, kind="stable")
    return (groups.get_group(key) for key in counts.index[counts >= least][:1000])


def _usual(column: pd.Series) -> list[str]:
    return list(column.value_counts().sort_index().sort_values(ascending=False, kind="stable").index)


def _faults(faults: pd.DataFrame, named: "pd.Series[int]", least: int) -> Iterator[Concept]:
    for own in _recurring(faults, least):
        role = Role(_usual(own["role"])[0])
        usual = own[own["role"] == role]
        topic = _usual(usual["topic"])[0]
        stated = own["report"].nunique()
        share = stated / named.get(meaning(topic), 1)
        if not topic.isascii():
            share = own["direct"].mean()
        if topic in CONDITIONS or share >= _LEAST_SHARE.get(role, 0):
            cues = (_usual(own["cue"][own["safeguard"] == kind]) for kind in (False, True))
            hazards, safeguards = (tuple(one[:_MOST_CUES]) for one in cues)
            wording, weight = _usual(usual["wording"])[0], own["direct"].mean()
            yield Concept(role, topic, wording, hazards, safeguards, weight, stated)


def _settings(others: pd.DataFrame, faults: pd.DataFrame, least: int) -> Iterator[Concept]:
    """Events, work and things. A thing counts if the reports mostly name it in the accident."""
    happened = faults[faults["role"].isin(FAULTS[:4])]
    suffered = happened.groupby(happened["topic"].map(meaning))["report"].agg(set).to_dict()
    works = set(others.loc[others["role"] == Role.ACTIVITY, "topic"].map(root))
    for own in _recurring(others, least):
        topics = _usual(own["topic"])
        topic, reports = topics[0], own.groupby("role")["report"].agg(set).to_dict()
        reports[Role.GAVE_OUT] = suffered.get(meaning(topic), set())
        total = len(set().union(*reports.values()))

        def count(*roles: Role, reports: dict[str, set[int]] = reports) -> int:
            return len(set().union(*(reports.get(role, ()) for role in roles)))

        involved = count(*IN_THE_ACCIDENT)
        is_work = re.search("(ion|ment)$", topic) and root(topic) in works
        role = next(
            (x for x in (Role.EVENT, Role.ACTIVITY) if count(x) >= _LEAST_SHARE[x] * total),
            Role.ACTIVITY if is_work else Role.INVOLVED,
        )
        is_noun = count(*set(Role) - {Role.MODIFIER}) >= _NOUNS * total
        is_thing = is_noun and count(Role.SPEAKER) <= _SPEAKERS * total
        if involved < max(least, _LEAST_SHARE[Role.INVOLVED] * total):
            continue
        if role == Role.EVENT and count(role) >= min(least, 3):
            wordings = _usual(own["wording"][own["role"] == role])
            weight = 1 if topic.isascii() else _NAMED_ACCIDENT
            yield Concept(role, topic, wordings[0], tuple(wordings[:_MOST_CUES]), (), weight)
        elif role == Role.ACTIVITY:
            yield Concept(role, topic, topic, (f"={topic}" if topic[-1] == "g" else topic,))
        elif is_thing and topic not in PAPERS and count(*_ACTS_OR_SUFFERS) >= max(min(least, 2), _ACTING[not topic.isascii()] * total):
            weight = (involved + count(*_ACTS_OR_SUFFERS)) / (2 * total)
            # A noun's cue must not find its verb: "bolts", but not "bolting".
            yield Concept(Role.INVOLVED, topic, topic, tuple(map(_noun_cue, topics)), (), weight)


def _noun_cue(topic: str) -> str:
    if not topic.isascii():
        return topic
    *before, noun = topic.split()
    plural = re.sub("(?<=[^aeiou])y$", "ie", noun) + "e" * noun.endswith(("s", "x", "ch", "sh")) + "s"
    return " ".join([*before, f"={noun}/={plural}"])

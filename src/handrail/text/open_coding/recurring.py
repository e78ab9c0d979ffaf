"""The recurring concepts of a corpus that could be factors, each with its name and cues."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from handrail.text.inflections import forms
from handrail.text.open_coding.passages import FAULTS, HAPPENINGS, Role
from handrail.text.open_coding.vocabulary import CONDITIONS, PAPERS, meaning, root

_MOST_OF_A_ROLE = 40
_MOST_CUES = 12
IN_THE_ACCIDENT = (Role.EVENT, Role.ACTIVITY, Role.CAUSE, Role.INVOLVED, *HAPPENINGS)
_ACTS_OR_SUFFERS = (Role.CAUSE, *HAPPENINGS)
# Of the reports that name a topic, the share that must give it this role. "No aircraft" is no lack.
_LEAST_SHARE = {
    Role.LACKING: 0.15,
    Role.VIOLATION: 0.15,
    Role.CONDITION: 0.3,
    Role.EVENT: 0.1,
    Role.ACTIVITY: 0.5,
    Role.DAMAGING: 0.3,
    Role.INVOLVED: 0.35,
}
# A Chinese report names its kind of accident outright.
_NAMED_ACCIDENT = 5.0
_NEAR = 300  # characters
_SHRINKAGE = 3
_FAILURES, _FAILING = (Role.GAVE_OUT, Role.CONDITION), 5
_SPEAKERS, _NOUNS, _WITH_ARTICLE = 0.12, 0.4, 0.3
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

    @property
    def words(self) -> str:
        """Its topic or, of a lack, its usual words: "hot work permit" says more than "permit"."""
        return self.wording.removeprefix("lack of ") if self.role == Role.LACKING else self.topic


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
    counts = Counter(column.tolist())
    return sorted(counts, key=lambda value: (-counts[value], value))


def _faults(faults: pd.DataFrame, named: "pd.Series[int]", least: int) -> Iterator[Concept]:
    for own in _recurring(faults, least):
        role = Role(_usual(own["role"])[0])
        usual = own[own["role"] == role]
        topics = _usual(usual["topic"])
        topic = meaning(topics[0]) if meaning(topics[0]) in topics else topics[0]
        stated = own["report"].nunique()
        direct = own["direct"].mean()
        share = stated / named.get(meaning(topic), 1) if topic.isascii() else direct
        if topic in CONDITIONS or share >= _LEAST_SHARE.get(role, 0):
            cues = (_usual(own["cue"][own["safeguard"] == kind]) for kind in (False, True))
            hazards, safeguards = (tuple(one[:_MOST_CUES]) for one in cues)
            wording = _usual(usual["wording"])[0]
            yield Concept(role, topic, wording, hazards, safeguards, direct, stated)


class _Uses:
    """The reports in which a topic has each role."""

    def __init__(self, passages: pd.DataFrame, suffered: set[int]) -> None:
        self._reports: dict[str, set[int]] = {Role.GAVE_OUT: suffered}
        for role, report in zip(
            passages["role"].tolist(), passages["report"].tolist(), strict=True
        ):
            self._reports.setdefault(role, set()).add(report)
        self._total = self.count(*Role)

    def count(self, *roles: Role) -> int:
        return len(set().union(*(self._reports.get(role, ()) for role in roles)))

    def share(self, *roles: Role) -> float:
        return self.count(*roles) / self._total


def _settings(others: pd.DataFrame, faults: pd.DataFrame, least: int) -> Iterator[Concept]:
    """Events, work and things, if the reports often name them in telling the accident."""
    happened = faults[faults["role"].isin(HAPPENINGS)]
    suffered = happened.groupby(happened["topic"].map(meaning))["report"].agg(set).to_dict()
    harmed = faults.loc[faults["role"] == Role.HARMED, ["report", "start"]]
    failed = faults.loc[faults["role"].isin(_FAILURES), "report"].unique()
    works = set(others.loc[others["role"] == Role.ACTIVITY, "topic"].map(root))
    for own in _recurring(others, least):
        topic = (topics := _usual(own["topic"]))[0]
        uses = _Uses(own, suffered.get(meaning(topic), set()))
        involved = uses.share(*IN_THE_ACCIDENT)
        if uses.count(*IN_THE_ACCIDENT) < least or involved < _LEAST_SHARE[Role.INVOLVED]:
            continue
        if uses.share(Role.EVENT) >= _LEAST_SHARE[Role.EVENT]:
            if uses.count(Role.EVENT) >= min(least, 3):
                wordings = tuple(_usual(own["wording"][own["role"] == Role.EVENT])[:_MOST_CUES])
                weight = 1 if topic.isascii() else _NAMED_ACCIDENT
                yield Concept(Role.EVENT, topic, wordings[0], wordings, (), weight)
        elif uses.share(Role.ACTIVITY) >= _LEAST_SHARE[Role.ACTIVITY] or (
            topic.endswith(("ion", "ment")) and root(topic) in works and topic not in PAPERS
        ):
            yield _activity(topics, _share_near(own[own["role"] == Role.ACTIVITY], harmed))
        elif own["direct"].mean() >= _WITH_ARTICLE and _is_thing(topic, uses, least):
            # A thing says more if it goes with failures than if it only stands at the scene.
            failing = own["report"].drop_duplicates().isin(failed).mean()
            weight = (involved + uses.share(*_ACTS_OR_SUFFERS)) / 2 * (1 + _FAILING * failing**2)
            yield Concept(Role.INVOLVED, topic, topic, tuple(map(_noun_cue, topics)), (), weight)


def _share_near(passages: pd.DataFrame, others: pd.DataFrame) -> float:
    """Of the reports with these passages, those that have one of the others close to one.

    It is shrunk toward 0, so that two or three reports do not make a cause.
    """
    pairs = passages[["report", "start"]].merge(others, on="report")
    near = pairs["report"][(pairs["start_x"] - pairs["start_y"]).abs() <= _NEAR]
    return near.nunique() / (passages["report"].nunique() + _SHRINKAGE)


def _activity(topics: list[str], harming: float) -> Concept:
    cues = tuple(f"={one}" if one.endswith("ing") else one for one in topics)
    if harming < _LEAST_SHARE[Role.DAMAGING]:
        return Concept(Role.ACTIVITY, topics[0], topics[0], cues)
    work, harm = "/".join(cues), f"<{Role.HARMED}>"
    either_order = (
        f"{harm} ~ something & {work}",
        f"{work} & {harm} ~ something",
        f"{work} damage",
    )
    return Concept(Role.DAMAGING, topics[0], topics[0], either_order)


def _is_thing(topic: str, uses: _Uses, least: int) -> bool:
    """A noun that is no firm, and that now and then does or suffers something."""
    return (
        topic not in PAPERS
        and not topic.endswith(("ance", "ence", "ness", "ity", "tude"))
        and uses.share(*set(Role) - {Role.MODIFIER}) >= _NOUNS
        and uses.share(Role.SPEAKER) <= _SPEAKERS
        and uses.share(*_ACTS_OR_SUFFERS) >= _ACTING[not topic.isascii()]
        and uses.count(*_ACTS_OR_SUFFERS) >= min(least, 2)
    )


def _noun_cue(topic: str) -> str:
    """It must not find the verb: "bolts", but not "bolting"."""
    if not topic.isascii():
        return topic
    *before, noun = topic.split()
    nouns = sorted(one for one in forms(noun) if one == noun or one.endswith("s"))
    return " ".join([*before, "/".join(f"={one}" for one in nouns)])

"""Taking a language model's suggestions into a codebook. Its text is data, and all is checked."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pandas as pd

from handrail.model.codebook import KINDS, Codebook, Dimension, Factor, names_of
from handrail.model.language import t
from handrail.text.coder import code
from handrail.text.definitions.clues import is_defined_only
from handrail.text.model_drafting.cues import (
    FEW_REPORTS,
    LONGEST_CUE,
    cue_faults,
)
from handrail.text.model_drafting.questions import (
    CUES_A_KIND,
    WRITTEN_CUES,
    Suggestion,
)
from handrail.text.tokens import split
from handrail.text.trials import KindAndCue, trial_book, with_cues

LONGEST_NAME, LONGEST_DEFINITION = 60, 300
_OTHER = "other"
_USUAL_DIMENSIONS = {
    "people": ("People", "人的因素"),
    "equipment": ("Equipment and materials", "物的因素"),
    "environment": ("Environment", "环境因素"),
    "management": ("Management", "管理因素"),
    _OTHER: ("Other", "其他"),
}


class RejectedCue(NamedTuple):
    factor: str
    cue: str
    reason: str


@dataclass(frozen=True)
class ModelDraft:
    """A revised codebook, and what became of the model's suggestions. Names are the new ones."""

    book: Codebook
    renamed: Mapping[str, str]
    """From old name to new."""
    added: tuple[str, ...]
    cues: Mapping[str, tuple[str, ...]]
    """The model-written cues that each factor gained."""
    rejected: tuple[RejectedCue, ...]
    dropped: Mapping[str, str]
    """The new factors that were left out, each with the reason."""
    failed: int = 0
    """The requests that got no usable reply. A later run sends them again."""


@dataclass
class _Entry:
    """A factor under revision, with the cues that were suggested for it."""

    factor: Factor
    takes_cues: bool = True
    cues: list[KindAndCue] = field(default_factory=list)

    def suggest(self, suggestion: Suggestion) -> None:
        for given in WRITTEN_CUES if self.takes_cues else ():
            # As a mention, "no corrosion was found" would count as a cause.
            kind = "hazards" if given == "mentions" and self.factor.kind != "setting" else given
            for cue in map(_plain, (getattr(suggestion, given) or [])[:CUES_A_KIND]):
                if cue and (kind, cue) not in self.cues and cue not in getattr(self.factor, kind):
                    self.cues.append((kind, cue))


def open_dimensions(book: Codebook, chinese: bool) -> dict[str, str]:
    """The keys and titles of the dimensions that a new factor may join. The last is the fallback.

    In a `one_of` dimension it would take reports from the factors that are there.
    """
    own = {one.name: one.title for one in book.dimensions if not one.one_of}
    has_causes = any(one.kind == "cause" and one.dimension in own for one in book.factors)
    taken = {*book.one_of, *(factor.name for factor in book.factors)}
    for key in [_OTHER] if has_causes else _USUAL_DIMENSIONS:
        title = _USUAL_DIMENSIONS[key][chinese]
        while key in taken:
            key += "_"
        own[key] = own.pop(key, title)
    return own


def revised(
    book: Codebook,
    suggestions: Sequence[Suggestion],
    reports: Sequence[str],
    keep: Collection[str],
    dimensions: Mapping[str, str],
    room: int,
    source: str,
) -> ModelDraft:
    """The book with better wording, the cues that pass, and up to `room` new factors."""
    old = {
        # More cues for a factor of a `one_of` dimension would take reports from its rivals.
        one.name: _Entry(
            one, is_defined_only(one) or not (one.name in keep or one.dimension in book.one_of)
        )
        for one in book.factors
    }
    by_name = {_key(name): old[one.name] for one in book.factors for name in names_of(book, one)}
    reserved = {*dimensions, *book.one_of}
    new: list[_Entry] = []
    dropped: dict[str, str] = {}
    reworded = set(keep)
    for one in suggestions:
        name, entry = _plain(one.name), old.get(one.factor)
        usable = _is_name(name) and name not in reserved
        if entry and one.factor not in reworded:
            reworded.add(one.factor)
            free = usable and by_name.setdefault(_key(name), entry) is entry
            # A definition that was written for another name may not fit the old one.
            if free:
                entry.factor = _worded(entry.factor, name, one, book)
        elif not (entry or (entry := by_name.get(_key(name)))):
            if not usable:
                if name:  # a blank one is the reply's form, sent back unfilled
                    dropped[_cut(name, LONGEST_NAME)] = t("Its name cannot be used.")
                continue
            dimension = one.dimension if one.dimension in dimensions else [*dimensions][-1]
            blank = Factor(name, str(dimension), source=_cut(_plain(source), LONGEST_DEFINITION))
            entry = by_name[_key(name)] = _Entry(_worded(blank, name, one, book))
            new.append(entry)
        entry.suggest(one)

    entries = [*old.values(), *new]
    rejected = _check_cues(entries, book, reports)
    added, left_out = _choose([one.factor for one in entries], len(old), book, reports, room)
    renamed = {name: one.factor.name for name, one in old.items() if one.factor.name != name}
    factors = (*(one.factor for one in old.values()), *added)
    cues = {
        one.factor.name: tuple(cue for _, cue in one.cues)
        for one in entries
        if one.cues and one.factor.name not in left_out
    }
    names = tuple(one.name for one in added)
    draft = _rebuilt(book, factors, renamed, dimensions)
    return ModelDraft(draft, renamed, names, cues, rejected, dropped | left_out)


def _check_cues(
    entries: Sequence[_Entry], book: Codebook, reports: Sequence[str]
) -> tuple[RejectedCue, ...]:
    """Give each entry's factor the cues that pass, and return the others."""
    faults = cue_faults((cue for entry in entries for cue in entry.cues), book.lists, reports)
    rejected = []
    for entry in entries:
        for kind, cue in entry.cues:
            if fault := faults[kind, cue]:
                rejected.append(RejectedCue(entry.factor.name, _cut(cue, LONGEST_CUE), fault))
        entry.cues = [cue for cue in entry.cues if not faults[cue]]
        entry.factor = with_cues(entry.factor, entry.cues)
    return tuple(rejected)


def _choose(
    factors: Sequence[Factor], first_new: int, book: Codebook, reports: Sequence[str], room: int
) -> tuple[list[Factor], dict[str, str]]:
    """The new factors to add, the commonest first, and why each other one is left out."""
    if not factors[first_new:]:
        return [], {}
    quotes = code(trial_book(factors, book.lists), reports).quotes
    counts = quotes.groupby("factor")["report"].nunique().to_dict()
    added: list[Factor] = []
    dropped = {}
    for factor in sorted(factors[first_new:], key=lambda one: -counts.get(one.name, 0)):
        shared = _shared_reports(quotes, factor.name)
        count = counts.get(factor.name, 0)
        same = [
            one.name
            for one in (*factors[:first_new], *added)
            if one.kind == factor.kind
            and 2 * shared.get(one.name, 0) > max(count, counts.get(one.name, 0))
        ]
        if not count:
            dropped[factor.name] = t("None of its cues passed.")
        elif count == 1 and len(reports) >= FEW_REPORTS:
            dropped[factor.name] = t("It is in only one report.")
        elif same:
            dropped[factor.name] = t("It marks mostly the same words as {name!r}.", name=same[0])
        elif len(added) >= room:
            dropped[factor.name] = t("The draft is full, and the others are commoner.")
        else:
            added.append(factor)
    return added, dropped


def _shared_reports(quotes: pd.DataFrame, name: str) -> pd.Series:
    """For each factor, the number of reports in which one of its quotes overlaps one of `name`."""
    own = quotes.loc[quotes["factor"] == name, ["report", "start", "end"]]
    pairs = quotes.merge(own, on="report", suffixes=("", "_own"))
    overlap = (pairs["start"] < pairs["end_own"]) & (pairs["start_own"] < pairs["end"])
    return pairs[overlap].groupby("factor")["report"].nunique()


def _rebuilt(
    book: Codebook,
    factors: tuple[Factor, ...],
    renamed: Mapping[str, str],
    dimensions: Mapping[str, str],
) -> Codebook:
    """The book with these factors, and all that names a factor following its new name."""
    own = [
        replace(one, needs=tuple(renamed.get(name, name) for name in one.needs))
        for one in book.dimensions
    ]
    lacking = {factor.dimension for factor in factors} - {one.name for one in own}
    own += [Dimension(key, title) for key, title in dimensions.items() if key in lacking]
    zh = replace(
        book.zh,
        names={renamed.get(name, name): one for name, one in book.zh.names.items()},
        definitions={renamed.get(name, name): one for name, one in book.zh.definitions.items()},
    )
    return replace(book, dimensions=tuple(own), factors=factors, zh=zh)


def _worded(factor: Factor, name: str, suggestion: Suggestion, book: Codebook) -> Factor:
    definition = _cut(_plain(suggestion.definition or ""), LONGEST_DEFINITION)
    kind = (suggestion.kind or "").lower()
    # Factors that exclude each other are of one kind, and a mere mention shows no cause.
    if kind not in KINDS or factor.dimension in book.one_of or factor.mentions:
        kind = factor.kind
    return replace(factor, name=name, kind=kind, definition=definition or factor.definition)


def _is_name(text: str) -> bool:
    is_sentence = text.endswith((".", "。"))
    return len(text) <= LONGEST_NAME and any(map(str.isalpha, text)) and not is_sentence


def _key(name: str) -> str:
    return "".join(split(name))


def _plain(text: str) -> str:
    """On one line, without control characters."""
    return " ".join("".join(sign if sign.isprintable() else " " for sign in text).split())


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"

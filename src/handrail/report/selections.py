"""Which reports stand behind a number, a bar or an arc.

A selection is a tuple of conditions that must all hold, so `+` narrows it. It is also the query of
the workbench's Explore page. The files of a report leave selections out.

Where a study has controls, a selection means its accidents, unless it has `EVERY_RECORD` or a
condition on the outcome.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from handrail.model.language import t

Selection = tuple[tuple[str, str], ...]
Openings = Sequence[tuple[str, Selection]]
"""The selections that a passage tells of, each after its name. One alone needs no name."""

Link = Callable[[Selection], Mapping[str, str]]
"""Gives the attributes of a link to a selection's reports: its href and its title."""

EVERY_RECORD: Selection = (("records", "all"),)
MODELLED: Selection = (("number", "modelled"),)
"""Narrows nothing. It says that the number was learned from these reports, and is no count."""
OPENS = "opens"
"""The field of a figure's datum that holds its selection."""


def _each(key: str, values: Iterable[str | None]) -> Selection:
    return tuple((key, value) for value in values if value)


def having(*factors: str | None) -> Selection:
    """Each goes by its name or its label. A variable with several states may have any stated."""
    return _each("factor", factors)


def having_any(factors: Iterable[str]) -> Selection:
    return _each("any", factors)


def lacking(*factors: str) -> Selection:
    """Known to be absent."""
    return _each("without", factors)


def knowing(*factors: str | None) -> Selection:
    return _each("known", factors)


def not_knowing(factor: str) -> Selection:
    return _each("unknown", [factor])


def in_state(variable: str, state: str) -> Selection:
    return having(f"{variable}={state}")


def in_column(column: str, *values: str) -> Selection:
    """With any of the values."""
    return _each("column", (f"{column}={value}" for value in values))


def during(*periods: str) -> Selection:
    """In any of these years, quarters or months."""
    return _each("period", periods)


def on_arc(cause: str, effect: str) -> Selection:
    """With both. Those that state the link come first."""
    return ("cause", cause), ("effect", effect)


def one_report(report: str) -> Selection:
    return (("report", report),)


@dataclass(frozen=True)
class Group:
    """Reports that only an analysis can pick out, such as those on a path."""

    words: str
    """In English, with the fields {name}, {other}, {term} and {other_term}."""
    name: str = ""
    other: str = ""
    term: str = ""
    """Unlike the names, the terms are handrail's own words, and are translated."""
    other_term: str = ""

    @property
    def key(self) -> str:
        return self.words.format(**vars(self))

    @property
    def reports(self) -> Selection:
        return (("group", self.key),)

    def title(self) -> str:
        terms = {"term": t(self.term), "other_term": t(self.other_term)}
        return t(self.words, name=self.name, other=self.other, **terms)


def opening(datum: dict[str, Any], reports: Selection | None) -> dict[str, Any]:
    """A figure's datum, whose marks then open these reports."""
    return datum if reports is None else {**datum, OPENS: reports}

"""What a person is asked about each report, on a check sheet or the Code page."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import pandas as pd

from handrail.model.language import t
from handrail.study.coding.stage import Coded


@dataclass(frozen=True)
class Question:
    """Yes or no to one factor, or a choice among those of a `one_of` dimension."""

    title: str
    factors: tuple[str, ...]
    is_choice: bool = False


Place = tuple[int, Question]
"""A question about the report at that position."""


def questions_of(coded: Coded) -> list[Question]:
    """The choices come first. A factor that was added later stands with its dimension."""
    titles = {one.name: one.title for one in coded.book.dimensions} if coded.book else {}
    choices = {
        name: Question(titles[dimension], rivals, is_choice=True)
        for dimension, rivals in coded.names.choices.items()
        for name in rivals
    }
    dimensions = {one.name: one.dimension for one in coded.book.factors} if coded.book else {}
    members: dict[str | None, list[str]] = {}
    for name in coded.machine.columns:
        members.setdefault(dimensions.get(name), []).append(name)
    asked = (choices.get(name) or Question(name, (name,)) for name in chain(*members.values()))
    return sorted(dict.fromkeys(asked), key=lambda one: not one.is_choice)


def recheck_reasons(to_recheck: pd.DataFrame) -> dict[int, str]:
    """The reports that are to be checked again, each with the reason."""
    reasons: dict[int, list[str]] = {}
    splits = to_recheck[["report", "split_from", "counted_as"]].drop_duplicates()
    for report, old, new in splits.to_numpy().tolist():
        reason = t(
            "Somebody said yes to “{old}” when it still covered “{new}”. Decide both.",
            old=old,
            new=new,
        )
        reasons.setdefault(report, []).append(reason)
    return {report: " ".join(own) for report, own in reasons.items()}


def rechecks_first(coded: Coded, rechecks: Iterable[int], others: Iterable[int]) -> list[int]:
    """The reports to check again, in the random order, and then the others."""
    order = coded.finder.random_order
    first = order[pd.Index(order).isin(list(rechecks))].tolist()
    return list(dict.fromkeys([*first, *others]))

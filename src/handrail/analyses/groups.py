"""The reports of a `Group`, as an analysis picks them out during a run."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.model.arrays import Flags, Ints
from handrail.report.selections import Group
from handrail.study.variables import Variable

SPAN = ["report", "start", "end"]


@dataclass(frozen=True, eq=False)
class Members:
    group: Group
    rows: Ints
    """Positions in the corpus."""
    about: frozenset[str]
    """The factors that decide who is in it, and so differ from other reports by definition."""
    spans: Ints | None = None
    """The words to mark, as rows of SPAN. Without them, the quotes of `about` are marked."""


def members(
    group: Group,
    flags: ArrayLike,
    about: Iterable[Variable] = (),
    spans: pd.DataFrame | None = None,
) -> Members:
    marked = None if spans is None else spans[SPAN].to_numpy(np.int64)
    names = frozenset(one.name for one in about)
    return Members(group, np.flatnonzero(np.asarray(flags, dtype=bool)), names, marked)


def flags_at(rows: ArrayLike, size: int) -> Flags:
    return np.bincount(np.asarray(rows, dtype=np.int64), minlength=size) > 0

"""The columns of a study's table by which its reports can be filtered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from handrail.analyses.kept_runs import KeptRun
from handrail.exploring.masks import Masks
from handrail.model.arrays import Ints
from handrail.model.language import speaking, t
from handrail.study.names import folded
from handrail.study.reports.corpus import column_in
from handrail.study.settings.reports import YEAR
from handrail.study.tables.columns import one_spelling
from handrail.text.masking import spliced

# A column that the study does not name is offered if it puts the reports into classes.
MOST_VALUES, LONGEST_VALUE = 300, 60


@dataclass(frozen=True, eq=False)
class Column:
    source: str
    """Its heading in the table. All else is masked."""
    name: str
    values: Sequence[str]
    """The commonest first, and last the word for a blank."""
    codes: Ints
    """Each report's place in `values`."""
    offered: bool

    @property
    def choices(self) -> Sequence[str]:
        """The commonest values, in the order of the alphabet, and then a blank if there is one."""
        *values, blank = self.values
        return [*sorted(values[:MOST_VALUES], key=folded), *[blank] * (len(values) in self.codes)]

    @cached_property
    def places(self) -> dict[str, int]:
        blank = {"(blank)": len(self.values) - 1}
        with speaking("zh"):
            blank[t("(blank)")] = len(self.values) - 1
        return blank | {folded(value): at for at, value in enumerate(self.values[:-1])}


def filter_columns(run: KeptRun, masks: Masks) -> Iterator[Column]:
    corpus, settings = run.corpus, run.study.content.model_dump()
    asked = [*settings["profile"], (settings["differences"] or {}).get("by")]
    named = {column_in(corpus.table, name) for name in asked}
    own = (column_in(corpus.table, settings["reports"][key]) for key in ("id", "date"))
    barred = {*corpus.text_columns, *corpus.persons.columns, *own}
    for name, cells in corpus.table.items():
        is_class = name not in barred and _is_class(cells)
        if is_class or name in named:
            # The years have a control of their own.
            offered = not (folded(str(name)) == YEAR and corpus.dates is not None)
            yield _column(str(name), cells, masks, named=name in named, offered=offered)


def _is_class(cells: pd.Series) -> bool:
    values = cells.dropna().unique()
    few = 0 < len(values) <= min(MOST_VALUES, cells.count() / 2)
    return bool(few and np.median([len(value) for value in values]) <= LONGEST_VALUE)


def _column(name: str, cells: pd.Series, masks: Masks, *, named: bool, offered: bool) -> Column:
    """One that the study names is masked as in the results. Any other is masked as a quote too."""
    cells = one_spelling(cells.str.strip().reset_index(drop=True))
    shown = {}
    firsts = cells.dropna().drop_duplicates()
    for row, value in zip(firsts.index.tolist(), firsts, strict=True):
        label = masks.label(value)
        as_quote = not named and label == value
        shown[value] = spliced(value, masks.hidden(row, name, value))[0] if as_quote else label
    labels = cells.map(shown)
    values = labels.value_counts().index
    codes = values.get_indexer(pd.Index(labels))
    codes[codes < 0] = len(values)
    return Column(name, masks.label(name), [*values, "(blank)"], codes, offered)

"""Which columns of a table of text can serve as nodes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from handrail.model.errors import HandrailError, check_choice, joined, listed, on_line
from handrail.model.language import msg, t

MOST_VALUES = 30
FEWEST_IDENTIFIERS = 8  # in fewer rows, a column may well have no value twice
LIKELY_BLANKS = frozenset({".", "?", "-", "--", "na", "n/a", "#n/a", "nan", "null"})


def choose_columns(
    table: pd.DataFrame,
    use: Sequence[str],
    leave_out: Sequence[str],
    needed: Sequence[str],
    weights: str | None,
) -> tuple[pd.DataFrame, pd.Series | None, list[str]]:
    """The cases, their weights, and a sentence for each thing left out or assumed.

    A column that the user named, in `use` or `needed`, stays however many values it has.
    """
    dropped = [*leave_out, *filter(None, [weights])]
    for name in (*use, *needed, *dropped):
        check_choice("column", name, table.columns)
    names = [name for name in table.columns if name not in dropped and (not use or name in use)]
    if unused := [name for name in dict.fromkeys(needed) if name not in names]:
        raise HandrailError(
            msg(
                "An option names {unused}, which is not among the columns in use.",
                unused=listed(unused),
            ),
            "Use the column, or take it out of that option.",
        )
    cases, varied, empty, notes = {}, [], [], []
    for name in names:
        cells, note = _one_spelling(table[name])
        values = cells.nunique()
        named = name in use or name in needed
        if not named and not values:
            empty.append(name)
        elif not named and (values > MOST_VALUES or values == cells.count() >= FEWEST_IDENTIFIERS):
            varied.append(name)
        else:
            cases[name] = cells
            notes += note
    if varied:
        notes.append(
            t(
                "Left out {names}: each has more than {most} different values or none twice, like "
                "an identifier, free text or a measurement. Group the values, or name the columns "
                "to use with --column.",
                names=listed(varied, len(varied)),
                most=MOST_VALUES,
            )
        )
    if empty:
        notes.append(t("Left out {names}: blank throughout.", names=listed(empty, len(empty))))
    if not cases:
        raise HandrailError("No column is left to learn from.", joined(*notes))
    frame = pd.DataFrame(cases)
    found = {value for cells in cases.values() for value in cells.dropna().unique()}
    if markers := sorted(value for value in found if value.casefold() in LIKELY_BLANKS):
        notes.append(
            t(
                "Cells with {names} count as a state of their own. If they mean unknown, say so "
                "with --missing.",
                names=listed(markers),
            )
        )
    if blanks := int(frame.isna().to_numpy().sum()):
        notes.append(
            t(
                "Blank cells: {blanks:,} of {size:,}. Their rows are used too.",
                blanks=blanks,
                size=frame.size,
            )
        )
    return frame, _weights(table[weights]) if weights else None, notes


def _one_spelling(cells: pd.Series) -> tuple[pd.Series, list[str]]:
    """Values that differ only by letter case or spaces take their commonest spelling."""
    usual: dict[str, str] = {}
    others = {}
    for value in map(
        str, cells.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    ):
        meant = usual.setdefault(" ".join(value.split()).casefold(), value)
        if meant != value:
            others[value] = meant
    if not others:
        return cells, []
    note = t(
        "In {name!r}, read {spellings} as {read}.",
        name=cells.name,
        spellings=listed(others),
        read=listed(others.values()),
    )
    return cells.map(lambda value: others.get(value, value)), [note]


def _weights(cells: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(cells, errors="coerce").astype(float)
    if len(bad := cells[~(np.isfinite(numbers) & (numbers >= 0))].fillna("")):
        raise HandrailError(
            msg("The weight in column {name!r} is {cell!r}.", name=cells.name, cell=bad.iloc[0]),
            "Give each row a number of 0 or more, such as 1 or 2.5.",
            place=on_line(bad.index[0]),
        )
    return numbers

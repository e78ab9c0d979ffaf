"""Which rows of an added file the study has already."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from handrail.formats.cells import Order
from handrail.formats.several_sheets import SHEET
from handrail.study.names import folded

# A shorter text, such as "Slipped on ice", may well tell of two accidents.
_LONG_TEXT = 60


@dataclass(frozen=True)
class RowKeys:
    """The study's columns by which rows are told apart."""

    id: tuple[str, ...]
    """The id's column or, in a panel, those of the site and the period."""
    text: tuple[str, ...]
    date: str | None = None
    date_order: Order | None = None
    texts_recur: bool = False
    """Records of work without an accident often have the same text."""


@dataclass(frozen=True, eq=False)
class Repeats:
    """Flags on the added rows. No row has two."""

    copies: pd.Series
    """Surely in the study already."""
    same_id: pd.Series
    """An earlier row's id on other content: a correction, or numbers that start anew."""
    same_text: pd.Series
    """An earlier row's text, under another id or date or none. Without texts, all its cells."""


def find_repeats(
    earlier: pd.DataFrame, rows: pd.DataFrame, keys: RowKeys, documents: bool
) -> Repeats:
    shared = [name for name in earlier.columns if name in rows and name != SHEET]
    by_text = bool(keys.text) and not keys.texts_recur
    told = [name for name in shared if name in keys.text or not by_text]
    ids = list(keys.id) if set(keys.id) <= set(shared) else []
    dated = list(dict.fromkeys([*told, *([keys.date] if keys.date in shared else [])]))

    def known(columns: Sequence[str]) -> pd.Series:
        if not columns:
            return pd.Series(False, rows.index)
        filled = rows[list(columns)].notna().any(axis=1)
        return filled & _hashes(rows, columns).isin(_hashes(earlier, columns))

    same_id, same_text = known(ids), known(told)
    copies = same_id & known(list(dict.fromkeys([*ids, *dated])))
    if documents:
        copies = same_text
    elif by_text:
        unnamed = rows[ids].isna().all(axis=1)
        long = sum(rows[name].str.len().fillna(0) for name in told) >= _LONG_TEXT
        copies |= unnamed & long & known(dated)
    elif 2 * copies.sum() < same_id.sum():
        # Where numbers start anew, a few rows of codes are equal by chance.
        copies = known([])
    # A running export starts with all of the last one.
    start = rows.head(len(earlier))
    if _hashes(start, shared).tolist() == _hashes(earlier, shared).tolist():
        copies |= rows.index.isin(start.index)
    return Repeats(copies, same_id & ~copies, same_text & ~same_id & ~copies)


def _hashes(table: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    cells = {name: table[name].fillna("") for name in columns}
    plain = {name: one.map({x: folded(x) for x in one.unique()}) for name, one in cells.items()}
    return pd.util.hash_pandas_object(pd.DataFrame(plain, dtype=object), index=False)

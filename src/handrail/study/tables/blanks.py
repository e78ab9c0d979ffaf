"""Whether the blank cells of a column mean "no", as in a column of ticks, or "unknown"."""

from typing import Literal

import pandas as pd

from handrail.formats.several_sheets import left_blank
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.names import folded
from handrail.study.tables.columns import DASHES

Blank = Literal["no", "unknown"]

# Noes per yes. Up to the first, a column holds ticks; above the second, it holds full answers.
_STRAY_NOES, _ANSWERED_NOES = 0.02, 0.2


class UnclearBlanks(HandrailError):
    """A column has too many noes to be ticks, and too few to be full answers."""


def unfilled(cells: pd.Series) -> pd.Series:
    """The cells that were left blank, or struck out with a dash or a stroke."""
    dashes = [cell for cell in cells.dropna().unique() if folded(cell) in DASHES]
    return left_blank(cells) | cells.isin(dashes)


def meaning_of_blanks(cells: pd.Series, answers: pd.Series, has_markers: bool) -> Blank:
    """`answers` are the cells as True, False and NA.

    `has_markers` says that some blanks may stand for markers that were declared `missing`.
    """
    yeses, noes, blanks = int(answers.sum()), int((~answers).sum()), int(unfilled(cells).sum())
    if not (yeses and blanks):
        return "unknown"
    stray = noes <= max(1, _STRAY_NOES * yeses) and min(blanks, yeses) >= 10 * noes
    if not noes or (stray and not has_markers):
        return "no"
    if noes > _ANSWERED_NOES * yeses or blanks < max(5 * noes, 0.1 * len(cells)):
        return "unknown"
    raise UnclearBlanks(
        msg(
            "Column {name!r} says yes in {yeses:,} rows and no in only {noes:,}, and "
            "{blanks:,} are blank. Does a blank mean no, or that it is not known?",
            name=cells.name,
            yeses=yeses,
            noes=noes,
            blanks=blanks,
        ),
        "Add `blank: no` or `blank: unknown` beside the `column`.",
    )

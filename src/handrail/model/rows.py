"""The check that rows of numbers are probability distributions."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError
from handrail.model.language import msg

# Rows typed to three or four decimals (0.333 three times) are rescaled; worse ones are faults.
ROW_SUM_TOLERANCE = 2e-3


def numbers(given: ArrayLike, what: str, remedy: str) -> Floats:
    """A copy as an array of floats."""
    try:
        return np.array(given, dtype=np.float64, order="C")
    except (TypeError, ValueError):
        raise HandrailError(msg("{what} is not a block of numbers.", what=what), remedy) from None


def distributions(rows: Floats, name_of: Callable[[tuple[int, ...]], str]) -> Floats:
    """Rescale `rows` in place along the last axis and freeze it, or name the first bad row."""
    sums = rows.sum(axis=-1, keepdims=True)
    sound = (np.abs(sums - 1) <= ROW_SUM_TOLERANCE) & (rows >= 0)
    if not sound.all():
        row = tuple(np.argwhere(~sound)[0][:-1].tolist())
        raise HandrailError(
            msg(
                "{row} is ({numbers}), which is not a distribution.",
                row=name_of(row),
                numbers=", ".join(f"{p:g}" for p in rows[row]),
            ),
            "Give numbers from 0 to 1 that sum to 1.",
        )
    # Rows that are off by rounding alone stay as they are, so that round trips keep every bit.
    rows /= np.where(np.abs(sums - 1) > 1e-14, sums, 1.0)
    rows.flags.writeable = False
    return rows

"""Depth, recovery time and area of a resilience curve, compared with the undisturbed curve."""

from dataclasses import dataclass

import numpy as np

from handrail.model.arrays import Floats

# A curve has recovered once no more than this part of its dip is left.
RECOVERED = 0.1
NO_DIP = 1e-4


@dataclass(frozen=True)
class Dip:
    depth: float
    """The largest shortfall from the undisturbed curve."""
    lowest_slice: int | None
    recovery_time: int | None
    """Slices from the lowest point until it has recovered for good; None if it does not."""
    area: float
    """The area under the curve over the undisturbed area, by the trapezoid rule."""


def measure_dip(curve: Floats, undisturbed: Floats) -> Dip:
    shortfall = undisturbed - curve
    area = float(np.trapezoid(curve) / max(np.trapezoid(undisturbed), 1e-300))
    depth, lowest = float(shortfall.max()), int(shortfall.argmax())
    if depth < NO_DIP:
        return Dip(0.0, None, None, area)
    recovered = int(np.flatnonzero(shortfall > RECOVERED * depth)[-1]) + 1
    return Dip(depth, lowest, recovered - lowest if recovered < len(curve) else None, area)

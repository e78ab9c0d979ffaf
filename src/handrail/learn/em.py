"""Expectation-maximisation from one start."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from handrail.engine.table_layout import TableLayout
from handrail.learn.expectation import weighted_logs
from handrail.model.arrays import Floats

MAX_ITERATIONS = 10_000
TOLERANCE = 1e-12  # of the objective's gain in one step, per case
MAX_EXTRAPOLATION = 3.0  # in the logarithm of an entry


class EStep(Protocol):
    """From tables to expected counts and the log-likelihood."""

    @property
    def layout(self) -> TableLayout: ...

    @property
    def total(self) -> float: ...

    def __call__(self, tables: Floats, /) -> tuple[Floats, float]: ...


class EmState(NamedTuple):
    tables: Floats
    counts: Floats  # expected under these tables
    log_likelihood: float
    objective: float  # log_likelihood + sum of pseudo-count * ln(entry)


class EmRun(NamedTuple):
    end: EmState
    trace: list[tuple[float, float]]  # log-likelihood and objective, from the start on
    converged: bool


def run_em(
    expect: EStep,
    pseudo: Floats,
    start: Floats,
    tolerance: float,
    max_iterations: int = MAX_ITERATIONS,
    accelerate: bool = True,
    progress: Callable[[int], object] | None = None,
) -> EmRun:
    """Iterate until a step gains at most `tolerance` per case.

    With `accelerate`, two steps are extrapolated in logarithms (SQUAREM), and the extrapolation
    is used only if it raises the objective.
    """

    def at(tables: Floats) -> EmState:
        counts, loglik = expect(tables)
        return EmState(tables, counts, loglik, loglik + weighted_logs(pseudo, tables))

    point, before, reach = at(start), None, 4.0
    trace = [(point.log_likelihood, point.objective)]
    converged = False
    while not converged and len(trace) <= max_iterations:
        tables = expect.layout.normalised(point.counts + pseudo)
        leap = None
        if before is not None:
            leap = at(expect.layout.normalised(_extrapolated(before, point.tables, tables, reach)))
            gained = leap.objective > point.objective
            reach = min(reach * 2, 2.0**20) if gained else max(reach / 4, 2.0)
            leap = leap if gained else None
        before = point.tables if accelerate and before is None else None
        previous, point = point, leap or at(tables)
        converged = not leap and point.objective - previous.objective <= tolerance * expect.total
        trace.append((point.log_likelihood, point.objective))
        if progress:
            progress(len(trace) - 1)
    return EmRun(point, trace, converged)


def _extrapolated(first: Floats, second: Floats, third: Floats, reach: float) -> Floats:
    a, b, c = np.log(np.maximum([first, second, third], 1e-300))
    step, bend = b - a, c - 2 * b + a
    # The sums are weighted by the entries, so that those near 0 do not decide the step length.
    ratio = float((third * step**2).sum()) / max(float((third * bend**2).sum()), 1e-200)
    length = min(max(ratio**0.5, 1.0), reach)
    beyond = a + 2 * length * step + length**2 * bend - c
    leap: Floats = third * np.exp(beyond.clip(-MAX_EXTRAPOLATION, MAX_EXTRAPOLATION))
    return leap

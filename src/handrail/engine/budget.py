"""The memory that exact inference may take."""

import os

from handrail.model.errors import HandrailError
from handrail.model.language import msg

VARIABLE = "HANDRAIL_MEMORY_GB"
ALWAYS_ALLOWED = 2**20  # bytes; up to here the machine's memory is not looked up, to save time


def memory_budget() -> float:
    """Bytes: half the machine's memory, unless HANDRAIL_MEMORY_GB says otherwise."""
    import psutil

    given = os.environ.get(VARIABLE)
    if not given:
        return psutil.virtual_memory().total / 2
    try:
        gigabytes = float(given)
    except ValueError:
        gigabytes = 0
    if not 0 < gigabytes < 100_000:
        raise HandrailError(
            msg(
                "{variable} is {given!r}, which is not an amount of memory.",
                variable=VARIABLE,
                given=given,
            ),
            "Give a number of gigabytes, such as 8 or 0.5.",
        )
    return gigabytes * 1e9


class OverBudgetError(HandrailError):
    """Too little memory. It has its own class so that a caller can give a better remedy."""


def check_budget(needed: int) -> None:
    if needed > ALWAYS_ALLOWED and needed > (budget := memory_budget()):
        raise OverBudgetError(
            msg(
                "An exact answer needs at least {needed:,.3g} GB of memory, and the budget is "
                "{budget:,.3g} GB.",
                needed=min(needed, 10**30) / 1000000000.0,
                budget=budget / 1000000000.0,
            ),
            msg(
                "Ask about fewer nodes at once, ask for an estimate (samples=100_000 in "
                "posterior, or handrail query --samples 100000), remove arcs from the network, "
                "or, if the machine has the memory, set the environment variable {variable} to a "
                "larger number.",
                variable=VARIABLE,
            ),
        )

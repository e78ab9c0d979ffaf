"""Components that can fail together, as independent events: one for each set of members."""

from collections.abc import Sequence
from itertools import combinations
from math import comb, prod

from handrail.model.errors import HandrailError, check_choice, listed
from handrail.model.failure_laws import check_range
from handrail.model.graph import repeated
from handrail.model.language import msg

MODELS = ("beta", "mgl", "alpha", "phi")
MAX_SHARED_EVENTS = 100_000
_SUM_TOLERANCE = 1e-4


def first_level(model: str, members: int) -> int:
    """How many members the model's first factor is about."""
    return {"beta": members, "mgl": 2}.get(model, 1)


def shared_events(
    model: str, members: Sequence[str], total: float, factors: Sequence[float]
) -> dict[tuple[str, ...], float]:
    """The probability of the event that fails exactly each set of members.

    With Q = `total` and C = binomial(n - 1, k - 1), a set of k among n members has
    beta: (1 - b) Q alone and b Q for all;  mgl: Q r2 ... rk (1 - r(k+1)) / C;
    alpha: Q k ak / (C sum j aj);  phi: Q fk.
    """
    _check(model, members, total, factors)
    n, shares = len(members), dict(enumerate(factors, 1))
    if model == "beta":
        shares = {1: 1 - factors[0], n: factors[0]}
    elif model == "mgl":
        shares = {
            k: prod(factors[: k - 1]) * (1 - further) / comb(n - 1, k - 1)
            for k, further in enumerate([*factors, 0.0], 1)
        }
    elif model == "alpha":
        mean = sum(k * alpha for k, alpha in shares.items())
        shares = {k: k * alpha / mean / comb(n - 1, k - 1) for k, alpha in shares.items()}
    if sum(comb(n, k) for k in shares) > MAX_SHARED_EVENTS:
        raise HandrailError(
            msg(
                "A common-cause group of {n} members needs over {max_shared_events:,} events.",
                n=n,
                max_shared_events=MAX_SHARED_EVENTS,
            ),
            "Give fewer factors, or use the beta model.",
        )
    return {some: total * share for k, share in shares.items() for some in combinations(members, k)}


def _check(model: str, members: Sequence[str], total: float, factors: Sequence[float]) -> None:
    check_choice("common-cause model", model, MODELS)
    if len(members) < 2 or repeated(members):
        raise HandrailError(
            msg("A common-cause group cannot have the members {members}.", members=listed(members)),
            "List two or more events, each once.",
        )
    most = len(members) - first_level(model, len(members)) + 1
    if not 1 <= len(factors) <= most:
        raise HandrailError(
            msg(
                "The {model} model of {members} members cannot have {factors} factors.",
                model=model,
                members=len(members),
                factors=len(factors),
            ),
            msg("Give from 1 to {most}.", most=most) if most > 1 else "Give one.",
        )
    check_range({"probability of each member": total}, most=1)
    for factor in factors:
        check_range({msg("{model} factor", model=model): factor}, most=1)
    if (model == "phi" and abs(sum(factors) - 1) > _SUM_TOLERANCE) or (
        model == "alpha" and not any(factors)
    ):
        raise HandrailError(
            msg("The {model} factors add up to {sum:g}.", model=model, sum=sum(factors)),
            "Make them add up to 1.",
        )

"""The chance that a component is down at a time. Rates and times are in the same unit."""

from math import exp, expm1, inf

from handrail.model.errors import HandrailError
from handrail.model.language import msg


def exponential(rate: float, time: float) -> float:
    """1 - exp(-rate * time)."""
    check_range({"failure rate": rate, "time": time})
    return -expm1(-rate * time)


def weibull(scale: float, shape: float, shift: float, time: float) -> float:
    """1 - exp(-((time - shift) / scale) ** shape), and 0 up to `shift`."""
    check_range({"Weibull scale": scale, "Weibull shape": shape}, positive=True)
    check_range({"Weibull shift": shift, "time": time})
    try:
        return -expm1(-(((time - shift) / scale) ** shape)) if time > shift else 0.0
    except OverflowError:
        return 1.0


def repairable(on_demand: float, rate: float, repair: float, time: float) -> float:
    """on_demand * exp(-r t) + rate / r * (1 - exp(-r t)), where r = rate + repair."""
    check_range({"chance of failing on demand": on_demand}, most=1)
    check_range({"failure rate": rate, "repair rate": repair, "time": time})
    both = rate + repair
    return on_demand * exp(-both * time) - rate / both * expm1(-both * time) if both else on_demand


def periodic_test(rate: float, interval: float, first: float, time: float) -> float:
    """Each test renews the component at once. At the hour of a test, that test is still to come."""
    check_range({"time between tests": interval}, positive=True)
    check_range({"time of the first test": first})
    return exponential(rate, time if time <= first else (time - first) % interval or interval)


def periodic_repair(
    rate: float, repair: float, interval: float, first: float, time: float
) -> float:
    """Tests are instant and perfect, but repair takes time."""
    return imperfect_test(rate, 0, repair, interval, first, 0, 0, True, 1, 0, time)


def imperfect_test(
    rate: float,
    test_rate: float,
    repair: float,
    interval: float,
    first: float,
    harm: float,
    duration: float,
    available: float,
    detection: float,
    botched: float,
    time: float,
) -> float:
    """A Markov chain over working, failed unseen and under repair, through tests and service.

    A test lasts `duration`, breaks the component with chance `harm` and then at `test_rate`, and
    finds a failure with chance `detection`. A repair leaves it failed with chance `botched`.
    """
    import numpy as np

    before = periodic_test(rate, interval, first, min(time, first))
    check_range({"repair rate": repair, "failure rate under test": test_rate})
    check_range({"length of a test": duration}, most=interval)
    chances = {
        "chance of harm by a test": harm,
        "chance of detection": detection,
        "chance of a bad repair": botched,
    }
    check_range(chances, most=1)
    if time <= first:
        return before

    def from_repair(span: float) -> list[float]:
        gap = abs(repair - rate)
        overlap = -expm1(-gap * span) / gap if gap else span
        working = (1 - botched) * repair * exp(-min(rate, repair) * span) * overlap
        return [working, max(0.0, exponential(repair, span) - working), exp(-repair * span)]

    def service(span: float) -> list[list[float]]:
        return [[exp(-rate * span), exponential(rate, span), 0], [0, 1, 0], from_repair(span)]

    def test(span: float) -> list[list[float]]:
        broken = harm + (1 - harm) * exponential(test_rate, span)
        found = [1 - broken, broken * (1 - detection), broken * detection]
        return [found, [0, 1 - detection, detection], from_repair(span)]

    periods, rest = divmod(time - first, interval)
    period = np.array(test(duration)) @ service(interval - duration)
    start = np.array([1 - before, before, 0]) @ np.linalg.matrix_power(period, int(periods))
    state = start @ test(min(rest, duration)) @ service(max(0.0, rest - duration))
    if rest <= duration and not available:
        return float(1 - start[2] * from_repair(rest)[0])
    return min(1.0, float(state[1] + state[2]))


def check_range(values: dict[str, float], *, most: float = inf, positive: bool = False) -> None:
    for what, value in values.items():
        if not 0 <= value <= most or value == inf or (positive and not value):
            remedy = (
                "Give a number above 0."
                if positive
                else msg("Give a number from 0 to {most:g}.", most=most)
                if most < inf
                else "Give a number from 0 up."
            )
            raise HandrailError(
                msg("The {what} is {value:g}.", what=msg(what), value=value), remedy
            )

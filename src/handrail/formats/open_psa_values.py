"""The point values of Open-PSA's expressions."""

import math
import operator
from collections.abc import Callable, Generator, Sequence
from functools import reduce
from inspect import signature
from statistics import fmean

from lxml.etree import _Element as Element

from handrail.model import failure_laws as laws
from handrail.model.errors import HandrailError
from handrail.model.language import msg

# Yields each subexpression and is sent its value, so that deep nesting needs no recursion.
Evaluation = Generator[Element, float, float]
Function = Callable[..., float]
TRUTH = {"true": True, "1": True, "false": False, "0": False}


def _mean_of(*names: str, mean: Function) -> Function:
    """The mean of a deviate whose last arguments, of these names, must be above 0."""

    def checked(*values: float) -> float:
        laws.check_range(dict(zip(names, values[-len(names) :], strict=True)), positive=True)
        return mean(*values)

    return checked


def _remainder(a: float, b: float) -> float:
    return math.fmod(int(a), int(b))


_ONE = "acos asin atan cos sin tan cosh sinh tanh exp log log10 sqrt ceil floor"
_BY_COUNT: dict[tuple[str, int], Function] = {
    **{(name, 1): getattr(math, name) for name in _ONE.split()},
    **{(name, 2): getattr(operator, name) for name in ("eq", "lt", "gt")},
    ("pi", 0): lambda: math.pi,
    ("neg", 1): operator.neg,
    ("abs", 1): abs,
    ("not", 1): operator.not_,
    ("df", 2): operator.ne,
    ("leq", 2): operator.le,
    ("geq", 2): operator.ge,
    ("pow", 2): math.pow,
    ("mod", 2): _remainder,
    ("exponential", 2): laws.exponential,
    ("GLM", 4): laws.repairable,
    ("Weibull", 4): laws.weibull,
    **{
        ("periodic-test", len(signature(law).parameters)): law
        for law in (laws.periodic_test, laws.periodic_repair, laws.imperfect_test)
    },
    ("uniform-deviate", 2): lambda low, high: (low + high) / 2,
    ("normal-deviate", 2): _mean_of("standard deviation", mean=lambda mean, _: mean),
    ("lognormal-deviate", 2): _mean_of("sigma", mean=lambda mu, s: math.exp(mu + s * s / 2)),
    ("lognormal-deviate", 3): _mean_of("mean", "error factor", "level", mean=lambda m, *_: m),
    ("gamma-deviate", 2): _mean_of("shape", "scale", mean=operator.mul),
    ("beta-deviate", 2): _mean_of("alpha", "beta", mean=lambda a, b: a / (a + b)),
}
_OF_MANY: dict[str, Callable[[Sequence[float]], float]] = {
    "add": math.fsum,
    "mul": math.prod,
    "sub": lambda values: reduce(operator.sub, values),
    "div": lambda values: reduce(operator.truediv, values),
    "min": min,
    "max": max,
    "mean": fmean,
    "and": all,
    "or": any,
}


def literal(element: Element) -> float:
    """The value of a float, int, bool or constant."""
    text = element.get("value", "").strip()
    logical = element.tag in ("bool", "constant")
    try:
        value = float(TRUTH[text.lower()] if logical else text)
    except (KeyError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise HandrailError(
            msg("<{tag}> cannot have the value {text!r}.", tag=element.tag, text=text),
            "Write true or false." if logical else "Write a number, with a point for decimals.",
        )
    return value


def operation(element: Element) -> Evaluation:
    """The value of an expression that has others as its arguments."""
    tag, parts = str(element.tag), list(element)
    if tag == "ite" and len(parts) == 3:
        return (yield parts[1] if (yield parts[0]) else parts[2])
    if tag == "switch" and _are_pairs(parts[:-1], "case") and parts:
        for condition, value in parts[:-1]:
            if (yield condition):
                return (yield value)
        return (yield parts[-1])
    histogram = tag == "histogram" and len(parts) > 1 and _are_pairs(parts[1:], "bin")
    if histogram:
        parts = [parts[0], *(part for pair in parts[1:] for part in pair)]
    elif (tag, len(parts)) not in _BY_COUNT and not (tag in _OF_MANY and parts):
        known = {*_OF_MANY, *(name for name, _ in _BY_COUNT), "ite", "switch", "histogram"}
        raise HandrailError(
            msg("<{tag}> cannot have these {count} arguments.", tag=tag, count=len(parts))
            if tag in known
            else msg("<{tag}> is not an Open-PSA expression.", tag=tag),
            "Correct it, or give the number itself in <float>.",
        )
    values = []
    for part in parts:
        values.append((yield part))  # a comprehension cannot yield
    return _apply(tag, values)


def _are_pairs(parts: Sequence[Element], tag: str) -> bool:
    return all(part.tag == tag and len(part) == 2 for part in parts)


def _apply(tag: str, values: Sequence[float]) -> float:
    of_list = _histogram_mean if tag == "histogram" else _OF_MANY.get(tag)
    try:
        return float(of_list(values) if of_list else _BY_COUNT[tag, len(values)](*values))
    except HandrailError:
        raise
    except (ArithmeticError, ValueError):
        raise HandrailError(
            msg(
                "<{tag}> has no value for {values}.",
                tag=tag,
                values=", ".join(f"{value:g}" for value in values),
            ),
            "Correct its arguments.",
        ) from None


def _histogram_mean(values: Sequence[float]) -> float:
    """`values` are the lower bound, then each bin's upper bound and weight."""
    bins = list(zip([values[0], *values[1:-2:2]], values[1::2], values[2::2], strict=True))
    if any(high <= low or weight < 0 for low, high, weight in bins):
        raise ValueError
    return sum((low + high) / 2 * weight for low, high, weight in bins) / sum(values[2::2])

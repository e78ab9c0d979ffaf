"""Forward sampling, and approximate inference by likelihood weighting."""

from __future__ import annotations  # or else np.random loads with every query

from collections.abc import Iterable
from math import exp, inf
from numbers import Integral
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrail.engine.evidence import EncodedEvidence
from handrail.engine.flat_network import FlatNetwork
from handrail.engine.pruning import ancestors
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError
from handrail.model.language import msg

MAX_SAMPLES = 10**9
BLOCK = 2**13

States = dict[int, NDArray[np.unsignedinteger]]


class SamplingStep(NamedTuple):
    """How to draw one node. Rows are the combinations of its parents' states."""

    node: int
    parents: tuple[int, ...]
    limits: Floats  # (states - 1, rows): cumulative probabilities
    logs: Floats | None  # (rows,): ln P(the evidence on this node | row)


def check_count(count: object, what: str, least: int, most: int) -> None:
    if not isinstance(count, Integral) or not least <= int(count) <= most:
        raise HandrailError(
            msg("Cannot draw {count!r} {what}.", count=count, what=what),
            msg("Give a whole number from {least} to {most:,}.", least=least, most=most),
        )


def generator(seed: object) -> np.random.Generator:
    if not isinstance(seed, Integral) or seed < 0:
        raise HandrailError(
            msg("The seed is {seed!r}.", seed=seed), "Give a whole number, 0 or more."
        )
    return np.random.default_rng(int(seed))


def sampling_steps(
    flat: FlatNetwork, given: EncodedEvidence, targets: Iterable[int]
) -> list[SamplingStep]:
    """Each needed node is drawn from its table times the evidence on it."""
    informed = given.known | given.weighted
    needed = ancestors(flat, informed.union(targets), given.intervened)
    found = []
    for node in filter(needed.__contains__, flat.order):
        size, parents = flat.sizes[node], flat.parents[node]
        table = flat.tables[0, flat.entries(node)].reshape(-1, size)
        if node in given.intervened:
            table, parents = np.ones((1, size)), ()
        if node in given.known:
            table = table * (np.arange(size) == given.codes[0, node])
        if given.weights is not None and node in given.weighted:
            weights = given.weights[flat.places(node)]
            table = table * (weights / weights.max())
        limits = table.cumsum(axis=1).T
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = np.log(limits[-1]) if node in informed else None
            # Dividing by the last sum makes it exactly 1, so a last state of probability 0 is
            # never drawn.
            found.append(SamplingStep(node, parents, limits[:-1] / limits[-1], logs))
    return found


def forward_sample(
    flat: FlatNetwork, steps: list[SamplingStep], count: int, rng: np.random.Generator
) -> tuple[States, Floats]:
    """The states of `count` cases, and the logarithm of each one's weight."""
    drawn: States = {}
    total = np.zeros(count)
    for node, parents, limits, logs in steps:
        rows = np.zeros(count, dtype=np.intp)
        for parent in parents:
            rows = rows * flat.sizes[parent] + drawn[parent]
        chance = rng.random(count)
        drawn[node] = np.zeros(count, dtype=np.min_scalar_type(flat.sizes[node]))
        for limit in limits:
            drawn[node] += chance >= limit[rows]
        if logs is not None:
            total += logs[rows]
    return drawn, total


def weighted_marginals(
    flat: FlatNetwork, given: EncodedEvidence, targets: Iterable[int], samples: int, seed: int
) -> tuple[Floats, Floats, float]:
    """Every state's probability and standard error, and the effective sample size.

    With weights w and indicators x: p = sum(w x) / sum(w), SE = sqrt(sum(w^2 (x - p)^2)) / sum(w),
    size = sum(w)^2 / sum(w^2). A state that was never drawn need not be impossible, so the SE of
    an unobserved node is at least 1 / (size + 1).
    """
    check_count(samples, msg("samples"), 1, MAX_SAMPLES)
    rng, targets = generator(seed), list(targets)
    steps = sampling_steps(flat, given, targets)
    sums = np.zeros((2, flat.first_state[-1] + 1))  # of w and w^2: by state, then in all
    scale = -inf
    for start in range(0, samples, BLOCK):
        drawn, logs = forward_sample(flat, steps, min(BLOCK, samples - start), rng)
        if (highest := logs.max()) == -inf:
            continue
        if highest > scale:
            sums *= [[exp(scale - highest)], [exp(2 * (scale - highest))]]
            scale = highest
        weights = np.exp(logs - scale)
        for row, powers in zip(sums, (weights, weights**2), strict=True):
            row[-1] += powers.sum()
            for node in targets:
                row[flat.places(node)] += np.bincount(drawn[node], powers, flat.sizes[node])
    if scale == -inf:
        raise HandrailError(
            msg(
                "None of the {samples:,} samples fits the evidence: it is impossible or very rare.",
                samples=samples,
            ),
            "Check the evidence, take more samples, or ask for an exact answer about fewer nodes.",
        )
    total, squares = sums[:, -1]
    size = float(total**2 / squares)
    values, errors = np.zeros((2, flat.first_state[-1]))
    for node in targets:
        at = flat.places(node)
        values[at] = p = sums[0, at] / sums[0, at].sum()
        if node not in given.known:
            variance = (1 - 2 * p) * sums[1, at] + p**2 * squares
            errors[at] = np.maximum(np.sqrt(variance.clip(0)) / total, 1 / (size + 1))
    return values, errors, size

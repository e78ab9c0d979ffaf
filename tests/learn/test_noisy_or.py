"""EM for layers of noisy-OR nodes, against a direct search on the enumerated likelihood."""

from itertools import product

import numpy as np
import pytest
from scipy.optimize import minimize

from handrail.learn.noisy_or import Family, learn_noisy_ors


def test_em_finds_the_maximum_with_blank_nodes_and_a_gate():
    rng = np.random.default_rng(0)
    a, b, c = (rng.random((3, 400)) < 0.4).astype(float)
    middle = (rng.random(400) < 1 - 0.9 * 0.3**a * 0.6**b).astype(float)
    top = (rng.random(400) < 1 - 0.95 * 0.2**middle * 0.5 ** (b * c)).astype(float)
    middle[rng.random(400) < 0.5], top[rng.random(400) < 0.1] = np.nan, np.nan

    def loss(s):
        fails, total = 1 - (1 - s[0]) ** a * (1 - s[1]) ** b * (1 - s[2]), 0
        for m, t in product((0, 1), repeat=2):
            above = 1 - (1 - s[3]) ** m * (1 - s[4]) ** (b * c) * (1 - s[5])
            fits = (middle != 1 - m) & (top != 1 - t)
            total += fits * (fails if m else 1 - fails) * (above if t else 1 - above)
        return -np.log(total).sum() - 0.5 * np.log(s * (1 - s)).sum()

    best = minimize(loss, np.full(6, 0.5), bounds=[(1e-4, 1 - 1e-4)] * 6).x
    families = [Family("m", ("a", "b")), Family("g", ("b", "c"), 2), Family("t", ("m", "g"))]
    found = learn_noisy_ors(
        families, {"a": a, "b": b, "c": c}, {"m": middle, "t": top}, np.ones(400)
    )
    assert [*found["m"], *found["t"]] == pytest.approx(best, abs=2e-3)


@pytest.mark.parametrize(
    ("gate", "logic"),
    [
        (Family("g", ("m", "c"), 2), lambda m, c: m * c),
        (Family("g", ("m", "c"), kind="xor"), lambda m, c: (m + c) % 2),
        (Family("g", ("m",), kind="not"), lambda m, c: 1 - m + 0 * c),
    ],
)
def test_em_reaches_a_hidden_node_through_a_gate(gate, logic):
    rng = np.random.default_rng(1)
    a, b, c = (rng.random((3, 600)) < 0.5).astype(float)
    middle = (rng.random(600) < 1 - 0.9 * 0.3**a * 0.6**b).astype(float)
    top = (rng.random(600) < 1 - 0.95 * 0.1 ** logic(middle, c)).astype(float)

    def loss(s):
        fails = 1 - (1 - s[0]) ** a * (1 - s[1]) ** b * (1 - s[2])
        on = fails * logic(1, c) + (1 - fails) * logic(0, c)
        above = 1 - (1 - s[3] * on) * (1 - s[4])
        return -np.log(np.where(top, above, 1 - above)).sum() - 0.5 * np.log(s * (1 - s)).sum()

    best = minimize(loss, np.full(5, 0.5), bounds=[(1e-4, 1 - 1e-4)] * 5).x
    families = [Family("m", ("a", "b")), gate, Family("t", ("g",))]
    found = learn_noisy_ors(families, {"a": a, "b": b, "c": c}, {"t": top}, np.ones(600))
    assert [*found["m"], *found["t"]] == pytest.approx(best, abs=0.01)

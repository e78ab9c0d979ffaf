import json
from dataclasses import asdict
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

from handrail.model.errors import HandrailError
from handrail.text.agreement import Disagreement, agreement


def decisions(factor="F", **coders):
    rows = [
        (report, factor, coder, answer == "y")
        for coder, answers in coders.items()
        for report, answer in enumerate(answers)
        if answer != "."
    ]
    return pd.DataFrame(rows, columns=["report", "factor", "coder", "present"])


def test_d5_constant_coders_have_no_kappa_and_are_told_why():
    result = agreement(decisions(a="yyyy", b="yyyy")).overall
    assert (result.agreement, result.kappa, result.alpha) == (1, None, None)
    assert "same answer" in result.undefined
    result = agreement(decisions(a="yyyy", b="yyyn")).overall
    assert (result.agreement, result.kappa, result.undefined) == (0.75, 0, None)


def test_d6_unshared_reports_are_not_read_as_no():
    result = agreement(decisions(a="yynnyy", b="ynnn"))
    assert (result.overall.reports, result.overall.kappa) == (4, 0.5)
    assert result.disagreements == (Disagreement(1, "F", ("a",), ("b",)),)
    assert json.dumps(asdict(result), allow_nan=False)


@pytest.mark.parametrize("coders", [{}, {"a": "yn"}, {"a": "y.", "b": ".n"}])
def test_nothing_shared_gives_the_reason(coders):
    result = agreement(decisions(**coders)).overall
    assert (result.reports, result.agreement, result.kappa) == (0, None, None)
    assert "two or more" in result.undefined


@pytest.mark.parametrize("seed", range(5))
def test_kappa_matches_scikit_learn_and_congers_formula(seed):
    grid = np.random.default_rng(seed).choice(["y", "n"], (3, 30), p=[0.3, 0.7])
    a, b, c = grid
    assert agreement(decisions(a=a, b=b)).overall.kappa == pytest.approx(cohen_kappa_score(a, b))
    observed = np.mean([one == other for one, other in combinations(grid, 2)])
    shares = (grid == "y").mean(axis=1)
    chance = np.mean([p * q + (1 - p) * (1 - q) for p, q in combinations(shares, 2)])
    kappa = agreement(decisions(a=a, b=b, c=c)).overall.kappa
    assert kappa == pytest.approx((observed - chance) / (1 - chance))


@pytest.mark.parametrize("seed", range(5))
def test_alpha_matches_enumeration_with_missing_cells(seed):
    grid = np.random.default_rng(seed).choice(list("yn."), (4, 25))
    units = [unit[unit != "."] for unit in grid.T if (unit != ".").sum() > 1]
    values = np.concatenate(units)
    within = sum((x != y) / (len(unit) - 1) for unit in units for x, y in permutations(unit, 2))
    between = np.mean([x != y for x, y in permutations(values, 2)])
    alpha = agreement(decisions(**dict(zip("abcd", grid, strict=True)))).overall.alpha
    assert alpha == pytest.approx(1 - within / len(values) / between)


def test_a_common_and_a_rare_factor_do_not_raise_the_overall_kappa():
    parts = [decisions("common", a="yyyy", b="yyyn"), decisions("rare", a="nnnn", b="nnny")]
    result = agreement(pd.concat(parts))
    assert [one.kappa for one in (*result.factors, result.overall)] == [0, 0, 0]
    assert result.overall.reports == 4


def test_a_coder_who_says_both_is_named():
    with pytest.raises(HandrailError, match="'a' says both"):
        agreement(pd.concat([decisions(a="y"), decisions(a="n")]))

from fractions import Fraction
from itertools import combinations
from math import comb, inf, isnan

import numpy as np
import pandas as pd
import pytest

from handrail.learn import itemsets
from handrail.learn.itemsets import frequent_sets
from handrail.learn.rules import association_rules, q_values
from handrail.model.errors import HandrailError


def table(*reports):
    return pd.DataFrame({n: [n in one for one in reports] for n in sorted(set("".join(reports)))})


def by_name(rules):
    return {f"{''.join(rule.given)}>{rule.then}": rule for rule in rules.itertuples()}


def random_table(seed, blanks=0.1):
    random = np.random.default_rng(seed)
    chance = random.uniform(0.2, 0.9, (70, 1))
    frame = pd.DataFrame(random.random((70, 6)) < chance, columns=list("abcdef")).astype(float)
    return frame.mask(random.random(frame.shape) < blanks)


def enumerated(frame, least):
    held = [{name for name in frame if row[name] == 1} for row in frame.to_dict("records")]
    every = (names for size in range(1, 7) for names in combinations(frame, size))
    counts = {names: sum(set(names) <= one for one in held) for names in every}
    return {names: count for names, count in counts.items() if count >= least}


def test_p1_a_set_or_rule_on_the_threshold_is_kept():
    frame = table(*["ab"] * 7, *["cd"] * 4, "c", *[""] * 88)
    assert ("a", "b") in set(frequent_sets(frame, 0.07)["factors"])
    assert frequent_sets(frame, 0.0701).empty
    assert "c>d" in by_name(association_rules(frame, 0.04, 0.8))
    assert "c>d" not in by_name(association_rules(frame, 0.04, 0.801))


def test_p2_rule_measures():
    rules = by_name(association_rules(table("abc", "abc", "bc", "c")))
    measures = {name: (one.confidence, one.lift, one.conviction) for name, one in rules.items()}
    assert measures["a>b"] == (1, 4 / 3, inf)
    assert measures["b>a"] == (2 / 3, 4 / 3, 1.5)
    assert measures["a>c"][:2] == (1, 1)
    assert isnan(rules["a>c"].conviction)


@pytest.mark.parametrize("support", [0.3, 0.9])
def test_p3_nothing_found_keeps_the_columns(support):
    frame = table("a", "b", "")
    assert frequent_sets(frame, 1 / 3)["support"].tolist() == [1 / 3, 1 / 3]
    rules = association_rules(frame, support)
    assert rules.empty
    assert rules.dtypes.equals(association_rules(table("ab")).dtypes)
    assert list(frequent_sets(frame, 0.9)) == ["factors", "size", "count", "support"]


@pytest.mark.parametrize("seed", range(3))
def test_the_limit_on_sets_is_exact(seed, monkeypatch):
    for frame in random_table(seed), table("abcde"):
        count = len(frequent_sets(frame, 0.1))
        with monkeypatch.context() as patch:
            patch.setattr(itemsets, "MAX_SETS", count)
            assert len(frequent_sets(frame, 0.1)) == count
            patch.setattr(itemsets, "MAX_SETS", count - 1)
            with pytest.raises(HandrailError, match="More than"):
                frequent_sets(frame, 0.1)


@pytest.mark.parametrize("seed", range(6))
def test_sets_equal_enumeration(seed):
    frame = random_table(seed)
    found = frequent_sets(frame, 0.1)
    assert sorted(zip(found["factors"], found["count"], strict=True)) == sorted(
        enumerated(frame, 7).items()
    )
    assert len(frequent_sets(frame, 0.1, max_size=2)) == (found["size"] <= 2).sum() < len(found)


@pytest.mark.parametrize("seed", range(2))
def test_rules_equal_enumeration_among_reports_without_blanks(seed, monkeypatch):
    monkeypatch.setattr(itemsets, "BATCH_WORDS", 24 if seed else 2**16)
    frame = random_table(seed)
    frequent = enumerated(frame, 14)
    singles = [names[0] for names in frequent if len(names) == 1]
    family = [(a, c) for a in frequent if len(a) < 3 for c in singles if c not in a]
    expected, p_values = {}, []
    for given, then in family:
        known = frame[[*given, then]].dropna().to_numpy(dtype=bool)
        first, last = known[:, :-1].all(axis=1), known[:, -1]
        k, a, c, n = (int(one.sum()) for one in (first & last, first, last, last | ~last))
        ways = sum(comb(c, i) * comb(n - c, a - i) for i in range(k, a + 1))
        p_values.append(ways / comb(n, a) if k >= 14 else 1)
        if k >= 14 and Fraction(k, a) >= Fraction(3, 5):
            expected[f"{''.join(given)}>{then}"] = (k / a, k * n / (a * c), p_values[-1])
    rules = association_rules(frame, 0.2, 0.6, fold=False)
    assert rules.attrs["tests"] == len(family)
    assert by_name(rules).keys() == expected.keys() != set()
    steps = [(p, p * len(family) / rank) for rank, p in enumerate(sorted(p_values), 1)]
    for name, rule in by_name(rules).items():
        q = min(step for p, step in steps if p >= expected[name][2])
        found = (rule.confidence, rule.lift, rule.p_value, rule.q_value)
        assert found == pytest.approx((*expected[name], q))


def test_a_bystander_is_folded_away_and_a_partner_is_not():
    random = np.random.default_rng(0)
    a, b, x = random.random((3, 2000)) < 0.5
    c = random.random(2000) < 0.2 + 0.4 * a + 0.35 * (a & b)
    frame = pd.DataFrame({"a": a, "b": b, "c": c, "x": x})
    assert {"a>c", "ab>c"} <= by_name(association_rules(frame, 0.1)).keys()
    assert "ax>c" not in by_name(association_rules(frame, 0.1))
    unfolded = by_name(association_rules(frame, 0.1, fold=False))["ax>c"]
    assert (unfolded.significant, unfolded.explained_by) == (True, ("a",))


def test_independent_factors_seldom_give_a_significant_rule():
    frames = (np.random.default_rng(seed).random((100, 12)) < 0.3 for seed in range(40))
    found = [association_rules(pd.DataFrame(frame), 0.1) for frame in frames]
    assert sum((rules["p_value"] < 0.05).any() for rules in found) > 30
    assert sum(rules["significant"].any() for rules in found) <= 4


def test_tests_not_given_count_as_failed():
    assert q_values([0.01, 0.04], 10) == pytest.approx(q_values([0.01, 0.04, *[1] * 8])[:2])
    assert q_values([0.01], 10) == pytest.approx([0.1])


def test_words_for_yes_and_no():
    frame = pd.DataFrame({"a": ["Yes", " no", None, "是"]}, dtype="category")
    assert frequent_sets(frame)["count"].tolist() == [2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: frequent_sets(pd.DataFrame(np.ones((5, 60)))), "Raise `support`"),
        (lambda: association_rules(pd.DataFrame(np.ones((5, 15))), max_size=None), "tests"),
        (lambda: frequent_sets(table("a"), 20), "Write 20% as 0.2"),
        (lambda: frequent_sets(table("a"), max_size=0), "whole number"),
        (lambda: frequent_sets(pd.DataFrame({"age": [31]})), "not just yes and no"),
        (lambda: frequent_sets(table()), "no reports"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(HandrailError, match=message):
        call()

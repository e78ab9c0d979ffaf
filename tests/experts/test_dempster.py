import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from handrail.experts.arcs import arc_support, closing_cycles, rating_mass
from handrail.experts.dempster import MassFunction, combine_masses
from handrail.model.errors import HandrailError


def test_x1_total_conflict_names_both_experts():
    with pytest.raises(HandrailError, match=r"'second'.*'first'.*conflict is 1"):
        combine_masses({"first": MassFunction({"a": 1}), "second": MassFunction({"b": 1})})


def test_x2_one_zero_vetoes_with_a_warning():
    sources = {"x": MassFunction({"a": 0.9, "c": 0.1}), "y": MassFunction({"b": 0.9, "c": 0.1})}
    with pytest.warns(UserWarning, match="0.99"):
        combined = combine_masses(sources)
    assert combined.mass.masses == {frozenset("c"): 1}
    assert combined.conflict == pytest.approx(0.99)


@pytest.mark.parametrize(
    ("weight", "expected"), [(1, (0.903226, 0.903226, 0.38)), (0.9, (0.850332, 0.864779, 0.3078))]
)
def test_worked_values_for_means_of_8_and_7(weight, expected):
    support = arc_support({"x": rating_mass(8, weight), "y": rating_mass(7, weight)})
    assert tuple(vars(support).values()) == pytest.approx(expected, abs=1e-6)


def test_the_conflict_of_three_groups_is_the_largest_of_a_pair():
    groups = {str(mean): rating_mass(mean, 1) for mean in (9, 8, 7)}
    assert arc_support(groups).conflict == 0.38


@pytest.mark.filterwarnings("ignore:The conflict")
@pytest.mark.parametrize("seed", range(10))
def test_combination_agrees_with_exact_enumeration(seed):
    draw = random.Random(seed)
    sets = [frozenset(letters) for letters in ("a", "b", "c", "ab", "bc", "ac", "abc")]
    sources = []
    for _ in range(3):
        weights = {one: draw.randint(1, 9) for one in [*draw.sample(sets, 3), sets[-1]]}
        sources.append({one: Fraction(w, sum(weights.values())) for one, w in weights.items()})
    joint = [
        (frozenset.intersection(*(one for one, _ in picks)), prod(mass for _, mass in picks))
        for picks in product(*(source.items() for source in sources))
    ]
    agreed = sum(mass for meet, mass in joint if meet)
    combined = combine_masses({str(n): MassFunction(one) for n, one in enumerate(sources)})
    assert combined.conflict == pytest.approx(float(1 - agreed))
    for asked in sets:
        belief = sum(mass for meet, mass in joint if meet and meet <= asked) / agreed
        plausibility = sum(mass for meet, mass in joint if meet & asked) / agreed
        assert combined.mass.belief(asked) == pytest.approx(float(belief))
        assert combined.mass.plausibility(asked) == pytest.approx(float(plausibility))


@pytest.mark.parametrize("masses", [{"a": 0.5}, {"a": 2, "b": -1}, {(): 1}, {"a": float("nan")}])
def test_impossible_masses_are_refused(masses):
    with pytest.raises(HandrailError):
        MassFunction(masses)


def test_the_weakest_arc_of_a_cycle_is_dropped():
    assert closing_cycles(map(tuple, ["ab", "bc", "ca", "ac"])) == {("c", "a"): tuple("cabc")}

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from small_networks import YES_NO, binary, full_joint, random_network

from handrail.model.network import Network
from handrail.stats import marginal_map as search
from handrail.stats.scenarios import scenario_index, scenario_table, searched_scenarios


@pytest.mark.parametrize("largest_term", [1, 12, 2**14])
@pytest.mark.parametrize("seed", range(12))
def test_the_likeliest_combinations_are_those_of_enumeration(seed, largest_term, monkeypatch):
    monkeypatch.setattr(search, "LARGEST_POTENTIAL", largest_term)
    net = random_network(seed, nodes=8, zeros=0.2 * (seed % 2))
    table, given = full_joint(net), {}
    if seed % 3:
        state = int(table.sum(axis=tuple(range(7))).argmax())
        table, given = table[..., [state]], {net.nodes[7]: f"s{state}"}
    table = table.sum(axis=(4, 5, 6, 7)) / table.sum()
    found = search.marginal_map(net, net.nodes[:4], 6, given)
    assert [p for _, p in found] == pytest.approx(np.sort(table[table > 0])[::-1][:6].tolist())
    for states, p in found:
        assert table[tuple(int(state[1]) for state in states)] == pytest.approx(p)


def test_seventy_factors_with_a_common_cause_need_no_full_table():
    names = [f"F{number}" for number in range(70)]
    net = Network([binary("hub", 0.5), *(binary(name, [0.9, 0.2], ["hub"]) for name in names)])
    (best, p), (second, q) = search.marginal_map(net, names, 2, {})
    assert (best.count("no"), second.count("no")) == (0, 1)
    assert (p, q) == pytest.approx((0.5 * 0.9**70, 0.5 * 0.9**69 * 0.1))


def test_searched_scenarios_are_the_first_of_the_full_table():
    rng = np.random.default_rng(0)
    cells = rng.choice(["yes", "no", None], (600, 7), p=[0.3, 0.68, 0.02])
    cases = pd.DataFrame(cells, columns=list("ABCDEOY")).astype(pd.CategoricalDtype(YES_NO))
    net = Network(binary(name, rng.random()) for name in "ABCDE")
    question = (cases, list("ABCDE"), net, [net], "O", ["Y"])
    table, found = scenario_table(*question), searched_scenarios(*question, top=3)
    expected = [*table[:3], *sorted(table, key=lambda one: -one.model_share)[:3]]
    assert {one.factors for one in found} == {one.factors for one in expected}
    for one in found:
        twin = next(other for other in table if other.factors == one.factors)
        assert one.model_share == pytest.approx(twin.model_share)
        assert (
            replace(one, model_share=twin.model_share, model_interval=twin.model_interval) == twin
        )


def test_the_index_gives_the_falls_papers_five_values():
    indices = [100 * scenario_index(count) for count in (55, 40, 36, 20, 19)]
    assert indices == pytest.approx([94.21, 92.37, 91.67, 86.77, 86.26], abs=0.01)
    assert scenario_index(0) is None

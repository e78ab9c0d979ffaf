"""Fixed distributions, dependence, and estimates from samples."""

import json
from itertools import combinations, permutations

import numpy as np
import pytest
from small_networks import PAIR, TABLE_C, binary, full_joint, random_network

from handrail.cli import main
from handrail.engine.dependence import d_separated, mutual_information
from handrail.engine.queries import joint, posterior
from handrail.engine.sampling import sample
from handrail.formats.networks import write_network
from handrail.model.errors import HandrailError
from handrail.model.network import Network

COPY = Network([PAIR[0], binary("B", [1, 0], "A"), binary("E", 0.1)])


def test_n10_fixed_distribution_differs_from_likelihood():
    net = Network(PAIR)
    found = posterior(net, fixed={"B": [0.8, 0.2]})
    assert (found["B"]["yes"], found["A"]["yes"]) == pytest.approx((0.8, 71 / 203))
    assert "B [fixed]" in repr(found)
    assert posterior(net, likelihood={"B": [0.8, 0.2]}).evidence == {"B": "likelihood"}
    assert posterior(net)["A"]["yes"] == pytest.approx(0.2)


@pytest.mark.parametrize("seed", range(10))
def test_several_fixed_distributions_equal_fitting_the_full_joint(seed):
    net, rng = random_network(seed), np.random.default_rng(seed)
    fixed = {name: rng.dirichlet(np.ones(len(net.states(name)))) for name in net.nodes[1:4]}
    expected = full_joint(net)[0]
    for _ in range(500):
        for axis, goal in enumerate(fixed.values()):
            view = np.moveaxis(expected, axis, -1)
            view *= goal / view.sum(axis=(0, 1, 2, 3))
    found = joint(net, net.nodes[1:], {net.nodes[0]: "s0"}, fixed=fixed)
    assert found == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("seed", [1, 3, 115, 175])
def test_marginals_of_a_possible_distribution_can_be_fixed_however_small(seed):
    net, rng = random_network(seed, zeros=0.4), np.random.default_rng(seed)
    other = full_joint(net)
    other *= rng.random(other.shape) ** 8 * (rng.random(other.shape) < 0.3)
    fixed = {net.nodes[at]: np.einsum(other, range(6), [at]) / other.sum() for at in range(4)}
    found = posterior(net, fixed=fixed)
    for name, goal in fixed.items():
        assert list(found[name].values()) == pytest.approx(goal, abs=1e-10)


@pytest.mark.parametrize("table", [[1 - 1e-7, 1e-7], [1, 0.3]])
def test_closely_tied_nodes_can_be_fixed(table):
    net = Network([PAIR[0], binary("B", table, "A")])
    for b in (0.6, 0.6001):
        found = posterior(net, fixed={"A": [0.6, 0.4], "B": [b, 1 - b]})
        assert (found["A"]["yes"], found["B"]["yes"]) == pytest.approx((0.6, b), abs=1e-10)


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"fixed": {"A": [0.5, 0.5], "B": [0.6, 0.4]}}, "'A', 'B' cannot hold together"),
        ({"fixed": {"A": [0.5, 0.5]}, "evidence": {"B": "yes"}}, "'A' cannot hold"),
        ({"fixed": {"A": [8, 2]}}, "not a distribution"),
        ({"fixed": {"A": [1, 0]}, "likelihood": {"A": [1, 2]}}, "both"),
        ({"fixed": {"E": [1, 0]}, "evidence": {"A": "yes", "B": "no"}}, "impossible"),
        ({"fixed": {"A": [1, 0]}, "samples": 10}, "exact"),
        ({"evidence": {"A": "yes", "B": "no"}, "samples": 100}, "None of the 100"),
        ({"samples": 0}, "whole number"),
    ],
)
def test_questions_without_an_answer_are_refused(question, message):
    with pytest.raises(HandrailError, match=message):
        posterior(COPY, **question)


def test_n16_zeros_in_mutual_information():
    assert mutual_information(COPY, "A", "B") == pytest.approx(0.721928, abs=1e-6)
    assert mutual_information(COPY, "A", "A") == pytest.approx(0.721928, abs=1e-6)
    assert mutual_information(COPY, "A", "E") == 0
    assert mutual_information(COPY, "A", "B", {"B": "no"}) == 0


@pytest.mark.parametrize("seed", range(8))
def test_d_separation_is_independence_in_the_full_joint(seed):
    net = random_network(seed, nodes=5, most_parents=2)
    everything = full_joint(net)
    for a, b, c, d, e in permutations(range(5)):
        table = everything.transpose(a, b, c, d, e)[:, :, 0, 0].sum(axis=-1)
        table /= table.sum()
        bits = (table * np.log2(table / np.outer(table.sum(1), table.sum(0)))).sum()
        pair, given = (net.nodes[a], net.nodes[b]), {net.nodes[c]: "s0", net.nodes[d]: "s0"}
        assert d_separated(net, *pair, given) == (bits < 1e-13)
        assert mutual_information(net, *pair, given) == pytest.approx(bits, abs=1e-12)


def test_n11_sampling_under_an_intervention():
    cases = sample(Network([*PAIR, TABLE_C]), 20_000, do={"B": "yes"})
    assert (cases == "yes").mean().tolist() == pytest.approx([0.2, 1, 0.42], abs=0.012)


def test_standard_errors_cover_the_exact_answer():
    covered = []
    for seed in range(400):
        net = random_network(seed % 20)
        question = {"evidence": {"N5": "s0"}, "do": {"N1": "s1"}}
        question["likelihood"] = {"N4": np.arange(len(net.states("N4"))) + 0.5}
        exact, found = (
            posterior(net, **question),
            posterior(net, **question, samples=9000, seed=seed),
        )
        name = ("N0", "N2", "N3", "N4")[seed // 100]
        covered.append(
            abs(found[name]["s0"] - exact[name]["s0"]) <= 1.96 * found.standard_error[name]["s0"]
        )
    assert 0.92 <= np.mean(covered) <= 0.98
    assert found == posterior(net, **question, samples=9000, seed=seed)
    assert found.standard_error["N5"]["s0"] == 0


def test_samples_answer_what_the_budget_refuses():
    roots = [binary(f"R{i}", 0.5) for i in range(45)]
    pairs = combinations([root.name for root in roots], 2)
    links = [binary(a + b, [[0.01, 0.01], [0.01, 0.01]], [a, b]) for a, b in pairs]
    net, evidence = Network(roots + links), {link.name: "yes" for link in links}
    with pytest.raises(HandrailError, match="GB of memory"):
        posterior(net, evidence, "R0")
    found = posterior(net, evidence, "R0", samples=2500)
    assert found.effective_samples == pytest.approx(2500)
    assert found.standard_error["R0"]["yes"] == pytest.approx(0.01, rel=0.01)
    assert found["R0"]["yes"] == pytest.approx(0.5, abs=0.04)


def test_n10_the_command_says_which_evidence_applies(tmp_path, capsys):
    def ask(*options):
        main(["query", str(tmp_path / "pair.bif"), *options])
        return capsys.readouterr().out

    write_network(Network(PAIR), tmp_path / "pair.bif")
    fixed = ask("--fixed", "B=no:0.2, yes:0.8", "--target", "A")
    assert "Jeffrey" in fixed
    assert "34.98%" in fixed
    assert "SE" in ask("--samples", "1000")
    found = json.loads(ask("--likelihood", "B=8,2", "--samples", "9999", "--json"))
    assert found["evidence"] == {"B": "likelihood"}
    assert abs(found["posterior"]["A"]["yes"] - 37 / 113) < 4 * found["standard_error"]["A"]["yes"]
    for typed in ("B=yes", "B=0,8,0,2", "B=yes:0.8,0.2", "B=yes:1,yes:2,no:1", "B="):
        with pytest.raises(SystemExit):
            ask("--likelihood", typed)

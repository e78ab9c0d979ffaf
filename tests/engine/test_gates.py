from itertools import product
from math import comb, prod

import numpy as np
import pandas as pd
import pytest
from small_networks import YES_NO, binary, full_joint

from handrail.engine.batches import marginals, predict
from handrail.engine.planner import planner_for
from handrail.engine.queries import joint, posterior
from handrail.engine.sampling import sample
from handrail.formats.networks import read_network, write_network
from handrail.model.errors import HandrailError
from handrail.model.gates import Gate, NoisyMax, NoisyOr
from handrail.model.network import Network, Node


def over(n, distribution, p=0.1, states=YES_NO):
    causes = [binary(f"C{i}", p) for i in range(n)]
    return Network([Node("T", states, distribution, [cause.name for cause in causes]), *causes])


@pytest.mark.parametrize("states", [YES_NO, YES_NO[::-1]])
@pytest.mark.parametrize(
    ("gate", "n", "rule"),
    [
        *((Gate("and"), n, all) for n in (1, 4)),
        *((Gate("OR"), n, any) for n in (1, 4)),
        *((Gate("xor"), n, lambda x: sum(x) % 2) for n in (1, 2, 5)),
        *((Gate("atleast", k), 5, lambda x, k=k: sum(x) >= k) for k in range(1, 6)),
        (Gate("not"), 1, lambda x: not x[0]),
    ],
)
def test_gates_follow_their_truth_tables(gate, n, rule, states):
    net = over(n, gate, states=states)
    truth = [float(rule(events)) for events in product([True, False], repeat=n)]
    assert net.table("T")[..., states.index("yes")].ravel().tolist() == truth
    expected = full_joint(net)[states.index("yes")].sum()
    assert posterior(net)["T"]["yes"] == pytest.approx(expected)


@pytest.mark.parametrize("ending", ["xdsl", "bif"])
@pytest.mark.parametrize("states", [YES_NO, YES_NO[::-1]])
@pytest.mark.parametrize(
    ("make", "expected"),
    [(NoisyOr, [0.928, 0.82, 0.64, 0.1]), (NoisyOr.including_leak, [41 / 45, 0.8, 0.6, 0.1])],
)
def test_n13_leak_conventions_survive_export(tmp_path, make, expected, states, ending):
    net = over(2, make([0.8, 0.6], 0.1), states=states)
    write_network(net, tmp_path / f"net.{ending}")
    for each in (net, read_network(tmp_path / f"net.{ending}")):
        assert each.table("T")[..., states.index("yes")].ravel() == pytest.approx(expected)


def test_n14_bif_gives_distinct_names_and_the_same_numbers(tmp_path):
    names, states = ["Fall height", "Fall-height", "违章 & <PPE>"], ["(0, 2]", "2+", 'say "no"']
    rows = [[0.2, 0.3, 0.5], [0.1, 0.2, 0.7], [0.6, 0.3, 0.1]]
    net = Network(Node(name, states, row) for name, row in zip(names, rows, strict=True))
    notes = " ".join(write_network(net, tmp_path / "net.bif"))
    back = read_network(tmp_path / "net.bif")
    assert [back.table(name).tolist() for name in back.nodes] == rows
    assert all(repr(name) in notes for name in names + states)


@pytest.mark.parametrize(
    ("distribution", "chance"),
    [
        (Gate("and"), lambda count: count == 50),
        (Gate("or"), lambda count: count > 0),
        (Gate("xor"), lambda count: count % 2),
        (Gate("atleast", 20), lambda count: count >= 20),
        (NoisyOr([0.05] * 50, 0.01), lambda count: 1 - 0.99 * 0.95**count),
    ],
)
def test_fifty_parents_match_the_binomial(distribution, chance):
    def top(n, present):
        return sum(comb(n, c) * 0.4**c * 0.6 ** (n - c) * chance(c + present) for c in range(n + 1))

    net = over(50, distribution, p=0.4)
    assert posterior(net)["T"]["yes"] == pytest.approx(top(50, 0), rel=1e-10, abs=0)
    after = posterior(net, {"T": "yes"})
    assert tuple(after) == net.nodes
    assert after["C7"]["yes"] == pytest.approx(0.4 * top(49, 1) / top(50, 0))
    assert posterior(net, do={"T": "yes"})["C7"]["yes"] == pytest.approx(0.4)
    assert planner_for(net).flat.tables.size < 30_000
    cases = sample(net, 4000)
    assert tuple(cases) == net.nodes
    assert (cases["T"] == "yes").mean() == pytest.approx(top(50, 0), abs=0.03)
    with pytest.raises(HandrailError, match=r"full table of 'T'.*50 parents"):
        net.table("T")


EFFECTS = [[[0, 0, 1], [0.5, 0.3, 0.2], [0.1, 0.6, 0.3]], [[0.2, 0.1, 0.7], [0, 0, 1]]]
LEAK = [0.01, 0.04, 0.95]
MIXED = Network(
    [
        Node("A", "abc", [0.2, 0.3, 0.5]),
        binary("B", [0.9, 0.5, 0.1], "A"),
        Node("M", ["high", "low", "off"], NoisyMax(EFFECTS, LEAK), "AB"),
        Node("G", ["no", "yes"], Gate("xor", on={"M": "low"}), "MB"),
        Node("N", ["ok", "bad"], NoisyOr([0.7, 0.4], 0.1, on={"A": "c"}), "GA", bad_state="bad"),
    ]
)


def test_noisy_max_is_the_strongest_of_independent_effects():
    expected = np.zeros((3, 2, 3))
    for a, b, x, y, z in product(range(3), range(2), range(3), range(3), range(3)):
        expected[a, b, min(x, y, z)] += prod([EFFECTS[0][a][x], EFFECTS[1][b][y], LEAK[z]])
    assert MIXED.table("M") == pytest.approx(expected)


@pytest.mark.parametrize("evidence", [{}, {"N": "bad"}, {"M": "low", "B": "no"}])
@pytest.mark.parametrize("do", [None, {"G": "yes"}])
def test_chains_answer_as_full_tables_do(evidence, do):
    found = joint(MIXED, ["M", "A", "N"], evidence, do)
    assert found == pytest.approx(joint(MIXED.expanded(), ["M", "A", "N"], evidence, do))


def test_batches_with_chains_equal_full_tables():
    rows = sample(MIXED, 100).mask(np.random.default_rng(0).random((100, 5)) < 0.5)
    pd.testing.assert_frame_equal(predict(MIXED, rows, "A"), predict(MIXED.expanded(), rows, "A"))
    assert marginals(MIXED, rows)["M"] == pytest.approx(marginals(MIXED.expanded(), rows)["M"])
    wide = over(50, NoisyOr([0.05] * 50))
    found = predict(wide, pd.DataFrame({"C0": ["yes", None]}), "T")["yes"].tolist()
    assert found == pytest.approx([1 - 0.95 * 0.995**49, 1 - 0.995**50])
    with pytest.raises(HandrailError, match="impossible"):
        predict(over(2, Gate("or")), pd.DataFrame({"T": ["no"], "C0": ["yes"]}), "C1")


def test_xdsl_keeps_noisy_nodes_and_reports_expanded_ones(tmp_path):
    path = tmp_path / "net.xdsl"
    notes = write_network(MIXED, path)
    assert notes == tuple(f"Node '{name}' is written as a full table." for name in "GN")
    assert "<strengths>1 2 0 0 1</strengths>" in path.read_text()
    assert read_network(path).parameters("M").tolist() == MIXED.parameters("M").tolist()
    path.write_text(path.read_text().replace("1 2 0 0 1<", "1 1 0 0 1<"))
    with pytest.raises(HandrailError, match="'M' does not fit"):
        read_network(path)
    write_network(over(50, NoisyOr([0.05] * 50)), path)
    assert posterior(read_network(path))["T"]["yes"] == pytest.approx(1 - 0.995**50)
    with pytest.raises(HandrailError, match="full table of 'T'"):
        write_network(over(50, Gate("and")), path)


@pytest.mark.parametrize(("name", "count"), [("fmeca_genie3", 31), ("hospital_cases", 5)])
def test_public_noisy_max_files_load(shared, name, count):
    net = read_network(shared / "models" / "xdsl" / f"{name}.xdsl")
    found, expected = posterior(net), posterior(net.expanded())
    assert len(found) == count
    assert all(found[node] == pytest.approx(expected[node]) for node in net.nodes)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Gate("nand"), "no gate"),
        (lambda: Gate("atleast"), "k=None"),
        (lambda: over(2, Gate("atleast", 3)), "at least 3"),
        (lambda: over(2, Gate("not")), "exactly 1"),
        (lambda: over(2, Gate("or"), states=["up", "down"]), "not clear"),
        (lambda: over(2, Gate("or", on={"Z": "yes"})), "'Z' is neither"),
        (lambda: over(2, NoisyOr([0.5])), "2 parents and 1 strengths"),
        (lambda: NoisyOr([30]), "from 0 to 1"),
        (lambda: NoisyOr.including_leak([0.05], 0.1), "cannot include"),
        (lambda: NoisyMax([[[0.5, 0.5]]], [0, 1]), "every state"),
        (lambda: NoisyMax([[[0.5, 0.4], [0, 1]]], [0, 1]), "not a distribution"),
        (lambda: over(2, NoisyMax(EFFECTS, LEAK)), "does not fit"),
    ],
)
def test_faulty_distributions_are_refused(make, message):
    with pytest.raises(HandrailError, match=message):
        make()

import json

import numpy as np
import pytest

from handrail import HandrailError, Network, Node, joint, posterior, read_network, write_network
from handrail.cli.query_command import query
from handrail.engine.timeline import timeline
from handrail.model.dynamic import DynamicNetwork, Transition


@pytest.fixture
def net():
    rng = np.random.default_rng(0)
    sizes = {"S": 2, "A": 3, "B": 2, "C": 2}

    def table(axes):
        return rng.dirichlet(np.ones(sizes[axes[-1]]), [sizes[name] for name in axes[:-1]])

    families = ["S", "SA", "AB", "ABC"]
    nodes = [Node(f[-1], "xyz"[: sizes[f[-1]]], table(f), list(f[:-1])) for f in families]
    later = [
        Transition("A", table("SCAA"), ["S"], ["C", "A"]),
        Transition("B", table("SB"), ["S"]),
        Transition("C", table("BABC"), ["B", "A"], ["B"]),
    ]
    return DynamicNetwork(Network(nodes), later, ["S"], 3)


@pytest.fixture
def path(net, tmp_path):
    write_network(net, tmp_path / "net.xdsl")
    return tmp_path / "net.xdsl"


def test_a_round_trip_keeps_the_joint_distribution(net, path):
    back = read_network(path)
    assert (back.static, back.slices) == (("S",), 3)
    assert set(net.lagged_arcs) <= set(back.lagged_arcs)
    whole = net.unrolled()
    np.testing.assert_allclose(joint(back.unrolled(), whole.nodes), joint(whole, whole.nodes))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('id="C" order="1"', 'id="C" order="2"', "order 2 into the nodes 'C'"),
        ('id="C" dynamic="plate"', 'id="C" dynamic="terminal"', "terminal nodes 'C'"),
        ('numslices="3"', 'numslices="many"', "not a whole number"),
        ("<parents>C A<", "<parents>C<", "transition of 'A'"),
    ],
)
def test_refusals(path, old, new, message):
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(HandrailError, match=message):
        read_network(path)


def test_bif_refuses_a_dynamic_network(net, tmp_path):
    with pytest.raises(HandrailError, match="across slices"):
        write_network(net, tmp_path / "net.bif")


def test_query_takes_evidence_by_slice(net, path, capsys):
    query(path, evidence=["C@1-2=x", "S=y"], do=["B@2-=y"], slices=4, smooth=True, json=True)
    curve = json.loads(capsys.readouterr().out)["timeline"]["A"]["z"]
    seen, done = {"C@1": "x", "C@2": "x", "S": "y"}, {"B@2": "y", "B@3": "y"}
    expected = posterior(net.unrolled(4), seen, do=done)
    assert curve == pytest.approx([expected[f"A@{at}"]["z"] for at in range(4)])
    query(path, evidence=["C@1=x"], target=["C"])
    assert "[seen]" in capsys.readouterr().out.splitlines()[3]
    for typed, message in [("C=x", "names no slice"), ("C@3=x", "slices 0 to 2")]:
        with pytest.raises(HandrailError, match=message):
            query(path, evidence=[typed])


@pytest.mark.parametrize(
    ("name", "lagged", "slices"),
    [("rs_latch", 1, 10), ("vehicle_health", 5, 11), ("ship_collision", 1, 8)],
)
def test_public_samples_load_whole(shared, tmp_path, name, lagged, slices):
    net = read_network(shared / f"models/xdsl/{name}_dbn.xdsl")
    assert (len(net.transitions), net.slices) == (lagged, slices)
    write_network(net, tmp_path / "copy.xdsl")
    back = read_network(tmp_path / "copy.xdsl")
    assert (back.lagged_arcs, set(back.static)) == (net.lagged_arcs, set(net.static))
    for node, later in net.transitions.items():
        np.testing.assert_array_equal(back.transitions[node].table, later.table)
        expected = posterior(net.unrolled(3), targets=f"{node}@2")[f"{node}@2"]
        assert timeline(net, 3, targets=node).array(node)[2] == pytest.approx([*expected.values()])

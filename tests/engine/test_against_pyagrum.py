import pytest

from handrail.engine.queries import posterior
from handrail.engine.sampling import sample
from handrail.formats.networks import read_network

SMALL = ["asia", "child", "alarm", "insurance", "hailfinder", "hepar2", "win95pts", "water"]
LARGE = ["andes", "pigs", "munin1", "link"]


def rebuilt(gum, net):
    model = gum.BayesNet()
    for node in net:
        model.add(gum.LabelizedVariable(node.name, "", list(node.states)))
    for node in net:
        for parent in reversed(node.parents):
            model.addArc(parent, node.name)
        model.cpt(node.name).fillWith(node.table.ravel().tolist())
    return model


@pytest.mark.parametrize("name", SMALL + LARGE)
def test_posteriors_equal_pyagrum(shared, name):
    """To 1e-6, since pyAgrum's reader rounds to float32."""
    gum = pytest.importorskip("pyagrum")
    path = shared / "models" / "networks" / f"{name}.bif"
    net = read_network(path)
    # The peer's reader refuses the state names of child, such as "Asy/Patch".
    model = rebuilt(gum, net) if name == "child" else gum.loadBN(str(path))
    parents = {parent for parent, _ in net.arcs}
    # With more leaves of link observed, some targets take the peer many gigabytes.
    leaves = [node for node in net.nodes if node not in parents][: 2 if name == "link" else 5]
    evidence = sample(net, 1)[leaves].iloc[0].to_dict()
    found = posterior(net, evidence)
    # One target at a time lets the peer prune, which keeps it quick on the large networks.
    for node in net.nodes[:: len(net.nodes) // 15 if name in LARGE else 1]:
        peer = gum.LazyPropagation(model)
        peer.setEvidence(evidence)
        peer.addTarget(node)
        expected = pytest.approx(peer.posterior(node).tolist(), abs=1e-6)
        assert list(found[node].values()) == expected
        assert list(posterior(net, evidence, node)[node].values()) == expected

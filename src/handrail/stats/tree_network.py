"""A fault tree as a Bayesian network."""

from numpy.typing import ArrayLike

from handrail.model.fault_tree import FaultTree
from handrail.model.gates import Gate
from handrail.model.network import Network, Node


def tree_to_network(tree: FaultTree) -> Network:
    """Convert a fault tree to a Bayesian network with the same probabilities.

    Parameters
    ----------
    tree
        A fault tree with a probability for each basic event.

    Returns
    -------
    Network
        A node for each event and gate, with the states "yes" (its bad state) and "no". An
        event that feeds several gates is one node, and a house event has the probability 0 or
        1.

    Examples
    --------
    >>> import handrail as hr
    >>> gate = hr.TreeGate("fall", "and", ("slip", "no harness"))
    >>> tree = hr.FaultTree("fall", [gate], {"slip": 0.1, "no harness": 0.3})
    >>> net = hr.tree_to_network(tree)
    >>> round(hr.posterior(net, {"slip": "yes"})["fall"]["yes"], 3)
    0.3
    """
    tree.require_probabilities()

    def node(name: str, table: ArrayLike | Gate, parents: tuple[str, ...] = ()) -> Node:
        title = tree.labels.get(name, "")
        return Node(name, ("yes", "no"), table, parents, title=title, bad_state="yes")

    chances = {**tree.probabilities, **{name: float(on) for name, on in tree.house.items()}}
    events = [node(name, [chance, 1 - chance]) for name, chance in chances.items()]
    gates = [node(g.name, Gate(g.kind, g.k or None), g.inputs) for g in tree.gates.values()]
    return Network([*events, *gates], tree.name)

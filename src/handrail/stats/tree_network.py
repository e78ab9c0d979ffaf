"""A fault tree as a Bayesian network."""

from numpy.typing import ArrayLike

from handrail.model.fault_tree import FaultTree
from handrail.model.gates import Gate
from handrail.model.network import Network, Node


def tree_to_network(tree: FaultTree) -> Network:
    """A yes/no node for each event and gate. An event that feeds several gates is one node."""
    tree.require_probabilities()

    def node(name: str, table: ArrayLike | Gate, parents: tuple[str, ...] = ()) -> Node:
        title = tree.labels.get(name, "")
        return Node(name, ("yes", "no"), table, parents, title=title, bad_state="yes")

    chances = {**tree.probabilities, **{name: float(on) for name, on in tree.house.items()}}
    events = [node(name, [chance, 1 - chance]) for name, chance in chances.items()]
    gates = [node(g.name, Gate(g.kind, g.k or None), g.inputs) for g in tree.gates.values()]
    return Network([*events, *gates], tree.name)

"""Small networks with known answers, and the full joint as the other route to them."""

import numpy as np

from handrail.model.network import Network, Node

YES_NO = ("yes", "no")


def binary(name, p_yes, parents=()):
    """A yes/no node from P(yes), nested once per parent."""
    p_yes = np.asarray(p_yes, dtype=float)
    return Node(name, YES_NO, np.stack([p_yes, 1 - p_yes], axis=-1), tuple(parents))


PAIR = (binary("A", 0.2), binary("B", [0.9, 0.3], "A"))
TABLE_C = binary("C", [[0.9, 0.6], [0.3, 0.1]], "AB")


def random_network(seed, nodes=6, most_parents=3, most_states=3, zeros=0.0):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(2, most_states + 1, nodes)
    made = []
    for child in range(nodes):
        parents = rng.permutation(child)[: rng.integers(0, most_parents + 1)]
        table = rng.dirichlet(np.ones(sizes[child]), size=tuple(sizes[parents]))
        table[(rng.random(table.shape) < zeros) & (table < table.max(-1, keepdims=True))] = 0
        table /= table.sum(-1, keepdims=True)
        states = [f"s{state}" for state in range(sizes[child])]
        made.append(Node(f"N{child}", states, table, [f"N{parent}" for parent in parents]))
    return Network(made[i] for i in rng.permutation(nodes))


def full_joint(net):
    """P(all nodes), with an axis per node in the order of net.nodes."""
    joint = np.ones([len(net.states(name)) for name in net.nodes])
    grid = dict(zip(net.nodes, np.indices(joint.shape), strict=True))
    for name in net.nodes:
        joint *= net.table(name)[tuple(grid[axis] for axis in (*net.parents(name), name))]
    return joint

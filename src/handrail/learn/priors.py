"""Dirichlet priors on the tables, as pseudo-counts."""

from collections.abc import Callable

from handrail.learn.constraints import check_number
from handrail.learn.expectation import Expectation
from handrail.learn.training_data import TrainingData
from handrail.model.arrays import Floats
from handrail.model.errors import HandrailError, check_choice, listed
from handrail.model.language import msg
from handrail.model.network import Network


def smoothed_marginal(seen: Floats) -> Floats:
    return (seen + 1 / len(seen)) / (float(seen.sum()) + 1)


# What a prior of 1 adds to each row, from the node's observed counts and its table's size.
PSEUDO_COUNTS: dict[str, Callable[[Floats, int], Floats | float]] = {
    "marginal": lambda seen, entries: smoothed_marginal(seen),
    "laplace": lambda seen, entries: 1.0,
    "bdeu": lambda seen, entries: 1 / entries,
}


def check_smoothing(prior: float, smoothing: str) -> None:
    check_choice("smoothing", smoothing, PSEUDO_COUNTS)
    check_number(msg("The prior"), prior, "Give a number of 0 or more, such as 1.", zero=True)


def pseudo_counts(
    cases: TrainingData,
    expect: Expectation,
    smoothing: str = "marginal",
    network: Network | None = None,
) -> Floats:
    """The pseudo-counts for a prior of 1: the tables of `network`, or else by `smoothing`."""
    added: dict[str, Floats | float] = {}
    for node, counts in expect.layout.split(expect.available).items():
        family = expect.layout.families[node]
        if network is not None and node in network.nodes:
            added[node] = aligned_table(network, family, cases)
        elif cases.incomplete.isdisjoint(family[:-1]):
            seen = counts.reshape(-1, counts.shape[-1]).sum(axis=0)
            added[node] = PSEUDO_COUNTS[smoothing](seen, counts.size)
        else:
            added[node] = PSEUDO_COUNTS[smoothing](cases.tally([node]), counts.size)
    return expect.layout.joined(added)


def aligned_table(network: Network, family: tuple[str, ...], cases: TrainingData) -> Floats:
    """The network's table of the family's last node, with parents and states matched by name."""
    node = family[-1]
    axes = (*network.parents(node), node)
    if set(axes) != set(family):
        raise HandrailError(
            msg(
                "{node!r} has the parents {given} in the prior or starting network, but {fitted} "
                "in the one being fitted.",
                node=node,
                given=listed(axes[:-1]) or msg("(none)"),
                fitted=listed(family[:-1]) or msg("(none)"),
            ),
            "Give it the same parents in both.",
        )
    table = network.table(node).transpose([axes.index(name) for name in family])
    for axis, name in enumerate(family):
        if network.states(name) == cases.states[name]:
            continue
        if set(network.states(name)) != set(cases.states[name]):
            raise HandrailError(
                msg(
                    "{name!r} has the states {given} in the prior or starting network, but "
                    "{fitted} in the one being fitted.",
                    name=name,
                    given=listed(network.states(name)),
                    fitted=listed(cases.states[name]),
                ),
                "Give it the same states in both.",
            )
        table = table.take([network.states(name).index(one) for one in cases.states[name]], axis)
    return table

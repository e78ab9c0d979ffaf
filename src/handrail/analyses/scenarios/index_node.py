"""The scenario index as a node of the exported network."""

from collections.abc import Iterable, Sequence

import numpy as np

from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.model.network import Network, Node
from handrail.stats.scenarios import MAX_LISTED_FACTORS, Scenario, scenario_index


def scenario_states(scenario: Scenario, factors: Sequence[str]) -> tuple[int, ...]:
    return tuple(int(name not in scenario.factors) for name in factors)


def _index_name(name: str) -> str:
    return name if "index" in name.casefold() else f"{name} index"


def check_index_node(name: str, factors: Sequence[str], taken: Iterable[str]) -> None:
    if len(factors) > MAX_LISTED_FACTORS:
        raise HandrailError(
            msg(
                "An index node has a row for every combination, so it takes at most "
                "{max_listed_factors} factors, and the scenarios have {count}.",
                max_listed_factors=MAX_LISTED_FACTORS,
                count=len(factors),
            ),
            "Combine fewer factors, or remove `node`.",
        )
    if _index_name(name) in taken:
        raise HandrailError(
            msg("{name!r} is already a factor or the outcome.", name=_index_name(name)),
            "Give the index node another name.",
        )


def with_index_node(
    network: Network, name: str, factors: Sequence[str], scenarios: Iterable[Scenario], alpha: float
) -> Network:
    """Add a child of the factors whose state `index` holds each scenario's index.

    "index" is added to a name that lacks it. A table has no blanks, so a scenario never seen, and
    the combination with no factor, hold 0.5: the formula's value at n = 0.
    """
    check_index_node(name, factors, network.nodes)
    table = np.full([2] * len(factors), 0.5)
    for scenario in scenarios:
        table[scenario_states(scenario, factors)] = scenario_index(scenario.count, alpha) or 0.5
    node = Node(
        _index_name(name),
        ("index", "remainder"),
        np.stack([table, 1 - table], axis=-1),
        factors,
        comment=t(
            "The scenario index (n + {alpha:g})/(n + {twice:g}) of a scenario seen in n "
            "accidents. It is a smoothed count, and not the probability of an accident. 0.5 "
            "stands for no index: a scenario never seen, or no factor at all.",
            alpha=alpha,
            twice=2 * alpha,
        ),
    )
    return Network([*network, node], network.name)

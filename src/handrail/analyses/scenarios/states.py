"""A `one_of` dimension's factors as yes/no factors of their own, for scenarios that name them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.model.network import Network, Node
from handrail.study.roles.assigning import Roles
from handrail.study.variables import Variable


def _states(roles: Roles, names: Sequence[str]) -> list[tuple[Variable, Variable]]:
    pairs = ((whole, one) for whole in roles.factors.values() for one in whole.members)
    return [(whole, one) for whole, one in pairs if one.name in names]


def with_state_factors(roles: Roles, names: Sequence[str]) -> Roles:
    added = {one.name: one for _, one in _states(roles, names)}
    return replace(roles, factors={**roles.factors, **added}) if added else roles


def with_state_columns(cases: pd.DataFrame, roles: Roles, names: Sequence[str]) -> pd.DataFrame:
    columns = {
        one.name: pd.Categorical.from_codes(
            np.where(cases[whole.name].isna(), -1, cases[whole.name] != one.name),
            pd.Index(one.states),
        )
        for whole, one in _states(roles, names)
    }
    return cases.assign(**columns)


def with_state_nodes(network: Network, roles: Roles, names: Sequence[str]) -> Network:
    """Each is a child of its dimension's node, and follows from it for certain."""
    nodes = [
        Node(one.name, one.states, np.column_stack([holds, 1 - holds]), (whole.name,))
        for whole, one in _states(roles, names)
        for holds in [(np.array(whole.states) == one.name).astype(float)]
    ]
    return Network([*network, *nodes], network.name) if nodes else network

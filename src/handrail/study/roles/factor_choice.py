"""Feature selection: choosing factors by frequent sets or association rules."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.learn.itemsets import frequent_sets
from handrail.learn.rules import association_rules
from handrail.study.settings import Study
from handrail.study.variables import NOT_STATED, Variable


def unchosen_factors(
    study: Study, factors: Mapping[str, Variable], rows: NDArray[np.bool_]
) -> set[str]:
    """Those that `choose_factors` leaves out, judging by the accidents that `rows` marks."""
    settings = study.content.patterns
    if not (settings.choose_factors and factors):
        return set()
    items, held = factor_items(factors)
    if settings.choose_factors == "rules":
        rules = study_rules(study, held[rows])
        rules = rules[rules["significant"] & rules["explained_by"].isna()]
        chosen = {*rules["then"], *rules["given"].explode()}
    else:
        chosen = set(frequent_sets(held[rows], settings.support, 1)["factors"].explode())
    return set(factors) - {items[item][0].name for item in chosen}


def factor_items(
    factors: Mapping[str, Variable],
) -> tuple[list[tuple[Variable, str]], pd.DataFrame]:
    """The items (a yes/no factor, or a bin of a graded one), and a boolean column for each."""
    items = [
        (factor, state)
        for factor in factors.values()
        for state in factor.shown_states
        if state != NOT_STATED
    ]
    held = {
        position: (factor.values == state)
        .astype("boolean")
        .mask(factor.values.isna() | (factor.values == NOT_STATED))
        for position, (factor, state) in enumerate(items)
    }
    return items, pd.DataFrame(held, copy=False)


def study_rules(study: Study, held: pd.DataFrame) -> pd.DataFrame:
    settings = study.content.patterns
    with study.source.at("patterns"):
        return association_rules(
            held,
            settings.support,
            settings.confidence,
            max_size=settings.max_size,
            false_discovery=settings.false_discovery,
            fold=False,
        )

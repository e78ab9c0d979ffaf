"""Feature selection: choosing factors by frequent sets or association rules."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.learn.itemsets import frequent_sets
from handrail.learn.rules import association_rules
from handrail.model.codebook import KINDS
from handrail.stats.allowance import Allowance
from handrail.study.roles.emptied import is_being_checked
from handrail.study.roles.rule_tests import tested_rules
from handrail.study.settings import Study
from handrail.study.variables import NOT_STATED, Variable, by_definition

# Among more frequent factors, sets of three run to millions, and chance would drown any rule.
MOST_FOR_TRIPLES = 80

Items = list[tuple[Variable, str]]


def unchosen_factors(
    study: Study, factors: Mapping[str, Variable], rows: NDArray[np.bool_], allowance: Allowance
) -> set[str]:
    """Those that `choose_factors` leaves out, judging by the accidents that `rows` marks."""
    settings = study.content.patterns
    if not (settings.choose_factors and factors):
        return set()
    items, held = factor_items(factors)
    if settings.choose_factors == "rules":
        rules = study_rules(study, items, held[rows], allowance.of_rows(rows))
        rules = rules[rules["significant"] & ~rules["explained"]]
        chosen = {*rules["then"], *rules["given"].explode()}
    else:
        chosen = set(frequent_sets(held[rows], settings.support, 1)["factors"].explode())
    if not chosen and is_being_checked(study):
        return set()
    return set(factors) - {items[item][0].name for item in chosen}


def factor_items(
    factors: Mapping[str, Variable],
) -> tuple[Items, pd.DataFrame]:
    """The items (a yes/no factor, or a bin of a graded one), and a boolean column for each."""
    items = [(factor, state) for factor in factors.values() for state in factor.shown_states]
    held = {
        position: (factor.values == state)
        .astype("boolean")
        .mask(factor.values.isna() | (factor.values == NOT_STATED))
        for position, (factor, state) in enumerate(items)
    }
    return items, pd.DataFrame(held, copy=False)


def telling(items: Items) -> Callable[[Sequence[int]], bool]:
    """Whether a set of items is worth showing: it has a cause, and no pair holds by definition."""
    coded = [factor.member(state) for factor, state in items]
    no_causes = not any(one.is_cause for one in coded)

    def judged(positions: Sequence[int]) -> bool:
        own = [coded[at] for at in positions]
        has_cause = no_causes or any(one.is_cause for one in own)
        return has_cause and not any(by_definition(*pair) for pair in combinations(own, 2))

    return judged


def largest_set(study: Study, held: pd.DataFrame) -> int:
    """The most factors in a set or a rule."""
    settings = study.content.patterns
    if "max_size" in settings.model_fields_set:
        return settings.max_size
    crowded = len(frequent_sets(held, settings.support, 1)) > MOST_FOR_TRIPLES
    return 2 if crowded else settings.max_size


def study_rules(
    study: Study, items: Items, held: pd.DataFrame, allowance: Allowance
) -> pd.DataFrame:
    """An arrow reads as "leads to", so none points from an event or a cause to an earlier kind."""
    settings = study.content.patterns
    with study.source.at("patterns"):
        rules = association_rules(
            held,
            settings.support,
            settings.confidence,
            max_size=largest_set(study, held),
            false_discovery=settings.false_discovery,
            fold=False,
        )
    ranks = {at: KINDS.index(one.kind) for at, (one, _) in enumerate(items) if one.kind}
    worth = telling(items)
    kept = [
        worth([*given, then])
        and all(ranks.get(at, 0) <= ranks.get(then, len(KINDS)) for at in given)
        for given, then in zip(rules["given"], rules["then"], strict=True)
    ]
    frequent = len(frequent_sets(held, settings.support, 1))
    pairs, variables = frequent * (frequent - 1), {factor.name: factor for factor, _ in items}
    # A fall's height is found because of the fall, and says nothing of the writer.
    names = [
        {
            name
            for name, one in variables.items()
            if one is factor or by_definition(one, factor.member(state))
        }
        for factor, state in items
    ]
    tests = pairs, rules.attrs["tests"] - pairs
    return tested_rules(rules.loc[kept], held, names, allowance, tests, settings.false_discovery)

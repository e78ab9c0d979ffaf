"""Which factors come together in accidents."""

from collections.abc import Hashable, Mapping
from math import isfinite
from typing import Any

from handrail.analyses.corpus.stage import coverage
from handrail.analyses.patterns.causation_matrix import accident_matrices, corpus_matrix
from handrail.analyses.patterns.results import FrequentSet, PatternResults, RuleResult
from handrail.learn.itemsets import frequent_sets
from handrail.stats.shares import share_of
from handrail.study.roles.allowed_for import allowed_for
from handrail.study.roles.factor_choice import factor_items, largest_set, study_rules, telling
from handrail.study.run import Run, once_per_run
from handrail.study.settings import NetworkKeys
from handrail.study.settings.patterns import Patterns

SETS_KEPT, RULES_KEPT = 50, 100


def check_patterns(run: Run[NetworkKeys]) -> None:
    """Lower thresholds, or larger sets, than the usual ones may give more rules than the limit."""
    settings, usual = run.study.content.patterns, Patterns()
    accident_matrices(run.study, run.roles, run.coded.corpus.ids)
    if settings.support < usual.support or "max_size" in settings.model_fields_set:
        find_patterns(run)


@once_per_run
def find_patterns(run: Run[NetworkKeys]) -> PatternResults:
    study, roles = run.study, run.roles
    settings = study.content.patterns
    rows = roles.cases.index.isin(roles.accidents.index)
    items, held = factor_items(roles.factors)
    in_accidents = held[rows]
    with study.source.at("patterns"):
        max_size = largest_set(study, in_accidents)
        sets = frequent_sets(in_accidents, settings.support, max_size)
    rules = study_rules(study, items, in_accidents, roles.allowance.of_rows(rows))
    significant = rules[rules["significant"]]
    unexplained = significant[~significant["explained"]]
    labels = [factor.label(state) for factor, state in items]

    def described(rule: Mapping[Hashable, Any]) -> RuleResult:
        members = [*rule["given"], rule["then"]]
        among = rows & held[members].fillna(False).to_numpy(dtype=bool).all(axis=1)
        return RuleResult(
            given=tuple(labels[item] for item in rule["given"]),
            then=labels[rule["then"]],
            support=rule["support"],
            confidence=share_of(rule["count"], rule["given_count"]),
            baseline=share_of(rule["then_count"], rule["known"]),
            lift=rule["lift"],
            adjusted_lift=rule["adjusted_lift"],
            conviction=rule["conviction"] if isfinite(rule["conviction"]) else None,
            p_value=rule["p_value"],
            q_value=rule["q_value"],
            examples=run.sampler.of_scenario(
                among, [items[at][0].member(items[at][1]) for at in members]
            ),
        )

    commonest = sets[(sets["size"] > 1) & sets["factors"].map(telling(items)).astype(bool)].head(
        SETS_KEPT
    )
    return PatternResults(
        accidents=len(roles.accidents),
        max_size=max_size,
        set_count=len(sets),
        sets=tuple(
            FrequentSet(
                **vars(share_of(count, len(roles.accidents))),
                factors=tuple(labels[item] for item in members),
            )
            for members, count in zip(commonest["factors"], commonest["count"], strict=True)
        ),
        allowed_for=allowed_for(roles.allowance),
        tests=rules.attrs["tests"],
        rule_count=len(rules),
        significant=len(significant),
        explained=len(significant) - len(unexplained),
        rules=tuple(map(described, unexplained.head(RULES_KEPT).to_dict("records"))),
        unchosen=tuple(sorted(roles.unchosen)),
        matrix=corpus_matrix(roles, coverage(run)),
        accident_matrices=accident_matrices(study, roles, run.coded.corpus.ids),
    )

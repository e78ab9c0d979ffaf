"""The scenarios that are worth page one."""

from collections.abc import Iterator

from handrail.analyses.patterns.findings import Combination, combination_headlines
from handrail.analyses.scenarios.results import WithScenarios
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.content import Headline

TABLE = "scenario-table"


def scenario_headlines(results: WithScenarios) -> Iterator[Headline]:
    combinations = [
        Combination(
            one.factors,
            labels,
            one.count,
            one.total,
            lift.value,
            lift.q_value,
            one.examples,
            [name for name in results.scenario_factors if name not in one.factors],
        )
        for one in results.scenarios
        if (lift := one.adjusted_lift) and lift.clear
        for labels in [[results.label(name) for name in one.factors]]
    ]
    exact = t(
        "These have no other of the scenarios' {factors}.",
        factors=counted(len(results.scenario_factors), "factor"),
    )
    return combination_headlines(combinations, results.scenario_allowed_for, TABLE, exact)

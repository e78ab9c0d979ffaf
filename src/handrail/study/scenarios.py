"""The scenarios of a study."""

from collections.abc import Iterable

import numpy as np

from handrail.analysis.counts import combinations
from handrail.analysis.scenarios import scenario_table
from handrail.model.errors import HandrailError
from handrail.study.describing import (
    share_with_none,
)
from handrail.study.network import Learned, network_node
from handrail.study.quotes import QuoteSampler
from handrail.study.results.scenarios import ScenarioFindings, ScenarioResult
from handrail.study.roles import Roles
from handrail.study.settings import Study


def choose_factors(study: Study, roles: Roles) -> list[str]:
    settings = study.content.scenarios
    with study.source.at("scenarios", "factors"):
        chosen = list(dict.fromkeys(network_node(name, roles) for name in settings.factors))
        for name in chosen:
            if name not in roles.factors or roles.factors[name].graded:
                raise HandrailError(
                    f"Scenarios combine factors that are found or not, and {name!r} is not one.",
                    "Remove it, or make a factor of it with `is` or `at_least`.",
                )
    return chosen or roles.commonest[: settings.size]


def study_scenarios(
    study: Study, factors: list[str], roles: Roles, learned: Learned, sampler: QuoteSampler
) -> ScenarioFindings:
    return ScenarioFindings(
        scenario_factors=tuple(factors),
        outside_scenarios=share_with_none(roles, factors),
        scenarios=tuple(_scenarios(factors, roles, learned, sampler)),
    )


def _scenarios(
    factors: list[str], roles: Roles, learned: Learned, sampler: QuoteSampler
) -> Iterable[ScenarioResult]:
    if not factors:
        return
    outcome = roles.outcome.name if roles.outcome else None
    rows, _ = combinations(roles.cases, factors)
    for scenario in scenario_table(
        roles.cases, factors, learned.network, learned.resampled, outcome, roles.adjust_for
    ):
        absent = [name not in scenario.factors for name in factors]
        among = rows == np.ravel_multi_index(np.array(absent, dtype=int), [2] * len(factors))
        yield ScenarioResult(
            **vars(scenario), examples=sampler.of_scenario(among, scenario.factors)
        )

"""The scenarios of a study."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from handrail.analyses.corpus.stage import share_with_none
from handrail.analyses.scenarios.index_node import (
    check_index_node,
    scenario_states,
    with_index_node,
)
from handrail.analyses.scenarios.lift import scenario_lifts
from handrail.analyses.scenarios.results import ScenarioResult
from handrail.analyses.scenarios.settings import ScenarioKeys
from handrail.analyses.scenarios.states import with_state_factors, with_state_nodes
from handrail.learn.resampling import resampled_counts
from handrail.model.errors import HandrailError
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.stats.counts import factor_states
from handrail.stats.ranking import TOP, top_chances
from handrail.stats.scenarios import (
    MAX_LISTED_FACTORS,
    scenario_index,
    scenario_table,
    searched_scenarios,
)
from handrail.study.network.named_states import node_and_state
from handrail.study.roles.allowed_for import allowed_for
from handrail.study.roles.assigning import Roles
from handrail.study.roles.designs import risk_of, scenario_risks
from handrail.study.run import Run, once_per_run

# Rarer combinations have no real chance of the top three.
MOST_CONTENDERS = 1_000


@once_per_run
def choose_factors(run: Run[ScenarioKeys]) -> list[str]:
    study, roles, settings = run.study, run.roles, run.study.content.scenarios
    if [name.casefold() for name in settings.factors] == ["all"]:
        chosen = roles.commonest
    else:
        with study.source.at("scenarios", "factors"):
            chosen = _named_factors(settings.factors, roles) or roles.commonest[: settings.size]
    if settings.index and settings.index.node:
        with study.source.at("scenarios", "index", "node"):
            check_index_node(settings.index.node, chosen, roles.cases.columns)
    return chosen


def _named_factors(names: Sequence[str], roles: Roles) -> list[str]:
    chosen = list(dict.fromkeys(node_and_state(name, roles) for name in names))
    for name, state in chosen:
        factor = roles.factors.get(name)
        if factor is None or (factor.graded and not state):
            raise HandrailError(
                msg(
                    "Scenarios combine factors that are found or not, and {name!r} is not one.",
                    name=name,
                ),
                msg("Name one of its factors, such as {state!r}.", state=factor.states[0])
                if factor and factor.members
                else "Remove it, or make a factor of it with `is` or `at_least`.",
            )
    if twice := repeated([name for name, _ in chosen]):
        raise HandrailError(
            msg(
                "The factors of {twice!r} exclude each other, and so never combine.", twice=twice[0]
            ),
            "Keep one of them.",
        )
    return [state or name for name, state in chosen]


def describe_scenarios(run: Run[ScenarioKeys]) -> dict[str, object]:
    run.progress("Working out scenarios", 0, 1)
    index, factors = run.study.content.scenarios.index, choose_factors(run)
    exported, roles = run.learned.network, with_state_factors(run.roles, factors)
    ranked = list(ranked_scenarios(run))
    lifts = scenario_lifts(roles, factors, ranked)
    scenarios = tuple(replace(one, adjusted_lift=lifts.get(one.factors)) for one in ranked)
    if index and index.node:
        exported = with_state_nodes(exported, run.roles, factors)
        exported = with_index_node(exported, index.node, factors, scenarios, index.alpha)
    return {
        "scenario_factors": tuple(factors),
        "scenario_search": _searched(run),
        "scenario_index_alpha": index.alpha if index else None,
        "scenario_allowed_for": allowed_for(roles.allowance),
        "outside_scenarios": share_with_none(roles, (roles.factors[name] for name in factors)),
        "scenarios": scenarios,
        "exported": exported,
    }


def _searched(run: Run[ScenarioKeys]) -> int | None:
    """How many scenarios each search keeps, where the factors are too many to list them all."""
    return (
        run.study.content.scenarios.top if len(choose_factors(run)) > MAX_LISTED_FACTORS else None
    )


def ranked_scenarios(run: Run[ScenarioKeys]) -> Iterable[ScenarioResult]:
    study, roles, learned = run.study, run.roles, run.learned
    factors, top = choose_factors(run), _searched(run)
    if not factors:
        return
    networks = [learned.network, *learned.resampled]
    network, *resampled = (with_state_nodes(one, roles, factors) for one in networks)
    roles = with_state_factors(roles, factors)
    find = partial(searched_scenarios, top=top) if top else scenario_table
    with study.source.at("scenarios"):
        scenarios = find(
            roles.accidents,
            factors,
            network,
            resampled,
            roles.severity.name if roles.severity else None,
            roles.adjust_for,
            roles.given_accident,
        )
    states, index = factor_states(roles.cases, factors), study.content.scenarios.index
    accident = roles.cases.index.isin(roles.accidents.index)
    chances = _top_chances(roles, factors, study.content.resamples, study.content.seed)
    risks = None if top else scenario_risks(study, roles, factors)
    if roles.outcome:
        # A row in which a factor is unknown is neither in a scenario nor outside it.
        values = roles.outcome.values.where(roles.cases[factors].notna().all(axis=1))
        roles = replace(roles, outcome=replace(roles.outcome, values=values))
    for scenario in scenarios:
        pattern = scenario_states(scenario, factors)
        inside = (states == pattern).all(axis=1)
        if top:
            risk = risk_of(study, roles, inside)
        else:
            risk = risks[np.ravel_multi_index(pattern, [2] * len(factors))] if risks else None
        yield ScenarioResult(
            **vars(scenario),
            risk=risk,
            index=scenario_index(scenario.count, index.alpha) if index else None,
            top_three=chances.get(pattern, 0.0) if chances else None,
            examples=run.sampler.of_scenario(
                inside & accident, [roles.factors[name] for name in scenario.factors]
            )
            if scenario.count
            else (),
        )


def _top_chances(
    roles: Roles, factors: list[str], resamples: int, seed: int
) -> dict[tuple[int, ...], float]:
    states = factor_states(roles.accidents, factors)
    counted = (states >= 0).all(axis=1) & (states == 0).any(axis=1)
    if roles.severity:
        counted &= roles.severity.found.to_numpy()
    counts = dict(Counter(map(tuple, states[counted].tolist())).most_common(MOST_CONTENDERS))
    if len(counts) <= TOP:
        return {}
    rest = len(states) - sum(counts.values())
    draws = np.array([*resampled_counts([*counts.values(), rest], resamples, seed)])
    return dict(zip(counts, top_chances(draws[:, :-1]), strict=True))

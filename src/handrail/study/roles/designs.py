"""The risks that each study design allows to be estimated."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from handrail.learn.parameters import fit_cases
from handrail.learn.reweighting import at_base_rate
from handrail.learn.training_data import TrainingData
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg, t
from handrail.model.network import Network
from handrail.stats.counts import cross_table
from handrail.stats.risk import Risk, case_control_risk, cohort_risk, exposure_risks
from handrail.study.roles.assigning import Roles
from handrail.study.roles.exposure import ordinary_work
from handrail.study.settings import Study


def outcome_meaning(study: Study) -> Literal["severity", "risk"] | None:
    """What P(outcome | factors) from the study's network is, if it may be shown at all."""
    design = study.content.design
    if design == "cohort" or (design == "case-control" and study.content.base_rate):
        return "risk"
    return "severity" if design == "severity" else None


def adjusted_for_design(
    network: Network, cases: TrainingData, study: Study, roles: Roles
) -> Network:
    """A case-control network at the base rate or, without one, with a warning on its outcome."""
    settings = study.content
    if settings.design != "case-control" or roles.outcome is None:
        return network
    name = roles.outcome.name
    if settings.base_rate:
        refit = partial(fit_cases, **settings.tables.model_dump())
        return at_base_rate(network, cases, name, settings.base_rate, refit)
    title = t("{name} (modelled share of the case-control sample, not a risk)", name=name)
    nodes = (replace(node, title=title) if node.name == name else node for node in network)
    return Network(nodes, network.name)


def scenario_risks(study: Study, roles: Roles, factors: Sequence[str]) -> list[Risk] | None:
    """One for each combination of the factors' states, last factor fastest."""
    if roles.given_accident:
        return _against_controls(study, roles, roles.cases, factors)
    work = ordinary_work(study, roles)
    counts = cross_table(roles.cases, factors)
    if work is None or not counts.any() or (ordinary := work.combination_shares(factors)) is None:
        return None
    rates = [work.mention_rates[name] for name in factors]
    return exposure_risks(counts, ordinary, rates, study.content.base_rate)


def risk_of(study: Study, roles: Roles, inside: ArrayLike) -> Risk | None:
    """The risk for any group of rows. None without controls, as exposure covers only factors."""
    if not roles.given_accident:
        return None
    group = pd.Categorical.from_codes((~np.asarray(inside)).astype(int), pd.Index(["in", "out"]))
    return _against_controls(study, roles, roles.cases.assign(**{"": group}), [""])[0]


def _against_controls(
    study: Study, roles: Roles, cases: pd.DataFrame, factors: Sequence[str]
) -> list[Risk]:
    groups = cross_table(cases, factors, roles.adjust_for, list(roles.given_accident))
    groups = groups[:, groups.any(axis=(0, 2))]
    everyone = groups.sum(axis=0)
    if everyone.any() and not everyone.all(axis=1).any() and roles.adjust_for:
        with study.source.at("adjust_for"):
            raise HandrailError(
                msg(
                    "No accident has a record without one to compare with: they always differ "
                    "in {adjust_for}.",
                    adjust_for=listed(roles.adjust_for),
                ),
                "Adjust for less, or for wider groups.",
            )

    def risk(inside: np.ndarray) -> Risk:
        if not inside.any():
            return Risk()
        if study.content.design == "cohort":
            return cohort_risk(inside, everyone - inside)
        return case_control_risk(inside, everyone - inside, study.content.base_rate)

    return [risk(inside) for inside in groups]

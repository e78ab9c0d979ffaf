"""Results on scenarios."""

from dataclasses import dataclass

from handrail.analysis.scenarios import Scenario
from handrail.analysis.shares import Share
from handrail.study.results.factors import Quote


@dataclass(frozen=True)
class Example:
    report: str
    quotes: tuple[Quote, ...]


@dataclass(frozen=True, kw_only=True)
class ScenarioResult(Scenario):
    examples: tuple[Example, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class ScenarioFindings:
    """These fields stand at the top level of the results."""

    scenario_factors: tuple[str, ...]
    outside_scenarios: Share
    """Reports with none of the scenarios' factors."""
    scenarios: tuple[ScenarioResult, ...]

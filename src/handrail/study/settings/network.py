"""The sections that shape a study's network."""

from typing import Literal

from pydantic import Field, FiniteFloat

from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.learn.pruning import SIGNIFICANCE, THRESHOLD
from handrail.study.settings.common import Arcs


class Structure(YamlSection):
    method: Literal["tabu", "experts", "hybrid", "given"] | None = None
    """How the arcs are found. Without it, hybrid if experts have answered, and else tabu."""
    expert_arcs: Literal["required", "prior"] = "required"
    """What the experts' arcs are to a hybrid search."""
    stated_links: bool = True
    """Whether the links that reports state give a search arcs and directions."""
    score: Literal["bic", "aic", "bdeu", "k2"] = "bic"
    """What the search maximises."""
    tiers: OneOrMore[OneOrMore[str]] = ()
    """Dimensions or factors, causes first. No arc runs from a later tier to an earlier one."""
    require: Arcs = ()
    """Arcs that the network must have."""
    forbid: Arcs = ()
    """Arcs that it must not have."""
    max_parents: int | None = Field(default=None, ge=0)
    """The most parents of one node."""


class ArcCondition(YamlSection):
    arcs: Arcs
    """The arc to test, or several."""
    given: OneOrMore[str] = ()
    """The factors to hold fixed."""


class Pruning(YamlSection):
    rule: Literal["g-test", "paper", "none"] = "g-test"
    """Whether removing an arc also takes a G-test, or the threshold alone."""
    threshold: FiniteFloat = Field(default=THRESHOLD, gt=0)
    """The conditional mutual information below which an arc may go."""
    significance: FiniteFloat = Field(default=SIGNIFICANCE, gt=0, lt=1)
    """The p-value up to which the G-test keeps an arc."""
    unit: Literal["bits", "nats"] = "bits"
    """Of the information and its threshold."""
    tests: OneOrMore[ArcCondition] = ()
    """Arcs whose conditioning factors the study gives itself."""


class Tables(YamlSection):
    prior: FiniteFloat = Field(default=1.0, gt=0)
    """Pseudo-reports added to each row of a table or, with Laplace smoothing, to each entry."""
    smoothing: Literal["marginal", "laplace"] = "marginal"
    """How the pseudo-reports are spread."""
    fallback: Literal["smoothing", "geometric-mean"] = "smoothing"
    """What fills a row that no report shows."""

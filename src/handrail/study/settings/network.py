"""The sections that shape a study's network."""

from typing import Literal

from pydantic import Field, FiniteFloat

from handrail.formats.yaml_files import OneOrMore, Section
from handrail.study.settings.common import Arcs


class Structure(Section):
    method: Literal["tabu"] = "tabu"
    """How the arcs are found."""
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


class Tables(Section):
    prior: FiniteFloat = Field(default=1.0, gt=0)
    """Pseudo-reports added to each row of a table."""


class NetworkSettings(Section):
    """These keys stand at the top level of the study file."""

    structure: Structure = Structure()
    """How the network's arcs are found."""
    tables: Tables = Tables()
    """How the network's tables are filled."""

"""The sections that shape a study's network."""

from typing import Annotated, Literal

from pydantic import Field, FiniteFloat, ValidationInfo, field_validator

from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.learn.pruning import SIGNIFICANCE, THRESHOLD
from handrail.model.errors import HandrailError
from handrail.study.settings.common import Arcs, short_for
from handrail.study.settings.experts import Experts
from handrail.study.settings.fault_tree import FaultTreeSettings
from handrail.study.settings.hierarchy import HierarchySettings
from handrail.study.settings.validation import ValidationSettings


class Structure(YamlSection):
    method: Literal["tabu", "experts", "hybrid", "given"] | None = None
    """How the arcs are found. Without it, hybrid if experts have answered, and else tabu."""
    expert_arcs: Literal["required", "prior"] = "required"
    """What the experts' arcs are to a hybrid search."""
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


class NetworkSettings(YamlSection):
    """These keys stand at the top level of the study file."""

    structure: Structure = Structure()
    """How the network's arcs are found."""
    experts: Experts | None = None
    """The questionnaires on arcs."""
    pruning: Annotated[Pruning, short_for("rule")] | None = None
    """How indirect arcs are removed. Without it, only where experts shape the network."""
    tables: Annotated[Tables, short_for("smoothing")] = Tables()
    """How the network's tables are filled."""
    hierarchy: HierarchySettings | None = None
    """Middle nodes and a top node above the factors."""
    fault_tree: Annotated[FaultTreeSettings, short_for("top")] | None = None
    """A fault tree whose events are factors."""
    validation: Annotated[ValidationSettings, short_for("target")] | None = None
    """Cross-validation. Without it, only where there is a target and it costs little."""

    @field_validator("fault_tree")
    @classmethod
    def _one_hierarchy(
        cls, tree: FaultTreeSettings | None, earlier: ValidationInfo
    ) -> FaultTreeSettings | None:
        if tree and tree.network != "none" and earlier.data.get("hierarchy"):
            raise HandrailError(
                "Both `hierarchy` and `fault_tree` would stand above the factors in the network.",
                "Keep one of them, or add `network: none` to the tree.",
            )
        return tree

    @property
    def method(self) -> str:
        answered = self.experts and (self.experts.groups or self.experts.survey)
        return self.structure.method or ("hybrid" if answered else "tabu")

    @property
    def searches(self) -> bool:
        return self.method in ("tabu", "hybrid")

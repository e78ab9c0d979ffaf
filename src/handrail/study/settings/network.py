"""The sections that shape a study's network."""

from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from handrail.formats.setting_marks import Mark, Node
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.learn.pruning import SIGNIFICANCE, THRESHOLD
from handrail.study.settings.common import Arcs


class Structure(YamlSection):
    method: Literal["tabu", "experts", "hybrid", "given"] | None = None
    """How arcs are found. If empty: from the reports, and from experts too if they have answered.

    tabu: From the reports (tabu search)
    experts: From the experts
    hybrid: From both
    given: Only the required arcs
    """
    expert_arcs: Literal["required", "prior"] = "required"
    """Weight of the experts' arcs. Where arcs come from both reports and experts.

    required: They are always kept
    prior: Enough data can overrule them
    """
    stated_links: bool = True
    """Use the links that reports state. Words such as "because" then give arcs and directions."""
    score: Literal["bic", "aic", "bdeu", "k2"] = "bic"
    """Score of the search. What the search for arcs maximises.

    bic: BIC, for few and sound arcs
    aic: AIC, for more arcs
    bdeu: BDeu
    k2: K2
    """
    tiers: OneOrMore[OneOrMore[Annotated[str, Mark.DIMENSION, Mark.VARIABLE]]] = ()
    """Order of causes. Tiers of dimensions or factors, deepest causes first. No arc runs from a
    later tier to an earlier one."""
    require: Arcs = ()
    """Required arcs. The network must have them."""
    forbid: Arcs = ()
    """Forbidden arcs. The network must not have them."""
    max_parents: int | None = Field(default=None, ge=0)
    """Most parents of a node. If empty, there is no limit."""


class ArcCondition(YamlSection):
    arcs: Arcs
    """Arcs to test. One or several."""
    given: OneOrMore[Node] = ()
    """Factors to hold fixed. The arcs are tested among reports that are alike in these."""


class Pruning(YamlSection):
    rule: Literal["g-test", "paper", "none"] = "g-test"
    """Rule for removing an arc. The threshold alone can drop real arcs.

    g-test: Below the threshold, and a G-test finds no link
    paper: Below the threshold
    none: Remove none
    """
    threshold: FiniteFloat = Field(default=THRESHOLD, gt=0)
    """Threshold of information. The conditional mutual information below which an arc may go."""
    significance: FiniteFloat = Field(default=SIGNIFICANCE, gt=0, lt=1)
    """Significance level. The G-test keeps an arc with a p-value up to this."""
    unit: Literal["bits", "nats"] = "bits"
    """Unit of information. For the threshold too.

    bits: Bits
    nats: Nats
    """
    tests: OneOrMore[ArcCondition] = ()
    """Tests of your own. Arcs for which you choose the factors to hold fixed."""


class Tables(YamlSection):
    prior: FiniteFloat = Field(default=1.0, gt=0)
    """Pseudo-reports. Added to each row of a table or, with Laplace smoothing, to each entry."""
    smoothing: Literal["marginal", "laplace"] = "marginal"
    """Smoothing. How the pseudo-reports are spread. Laplace inflates rare factors.

    marginal: As the node's overall shares
    laplace: Evenly (Laplace)
    """
    fallback: Literal["smoothing", "geometric-mean"] = "smoothing"
    """Rows that no report shows. What fills them.

    smoothing: The pseudo-reports alone
    geometric-mean: The geometric mean over the parents
    """

"""The keys of the study file that this analysis reads."""

from handrail.formats.setting_marks import Node, State
from handrail.formats.yaml_files import OneOrMore
from handrail.study.settings import NetworkKeys


class ReasoningKeys(NetworkKeys):
    diagnosis: OneOrMore[Node] = ()
    """Reason backward from. If empty: the outcome, or else the three commonest causes."""
    forward: OneOrMore[dict[Node, State]] = ()
    """Reason forward from. Sets of factors, each factor with its state."""

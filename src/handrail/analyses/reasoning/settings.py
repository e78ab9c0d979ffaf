"""The keys of the study file that this analysis reads."""

from handrail.formats.yaml_files import OneOrMore
from handrail.study.settings import NetworkKeys


class ReasoningKeys(NetworkKeys):
    diagnosis: OneOrMore[str] = ()
    """Findings to reason backward from. Without it, the outcome or the three commonest factors."""
    forward: OneOrMore[dict[str, str]] = ()
    """Sets of factors to reason forward from, each as {factor: state}."""

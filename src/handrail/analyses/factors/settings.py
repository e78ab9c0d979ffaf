"""The keys of the study file that this analysis reads."""

from typing import Literal

from handrail.study.settings import NetworkKeys


class FactorKeys(NetworkKeys):
    unmentioned: Literal["absent", "unknown"] = "absent"
    """With `unknown`, each share from the texts also gets its bounds."""

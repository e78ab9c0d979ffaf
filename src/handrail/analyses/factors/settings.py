"""The keys of the study file that this analysis reads."""

from typing import Literal

from handrail.study.settings import NetworkKeys


class FactorKeys(NetworkKeys):
    unmentioned: Literal["absent", "unknown"] = "absent"
    """A factor that a text does not mention. If it counts as not known, each share also gets its
    bounds.

    absent: Counts as absent
    unknown: Counts as not known
    """

"""The keys of the study file that this analysis reads."""

from handrail.analyses.factors.settings import FactorKeys
from handrail.analyses.validation.settings import ValidationKeys


class AuditKeys(FactorKeys, ValidationKeys):
    """The audit has no key of its own, and judges what these analyses found."""

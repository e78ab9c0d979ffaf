"""The `scenarios` section."""

from pydantic import Field

from handrail.analysis.scenarios import MAX_SCENARIO_FACTORS
from handrail.formats.yaml_files import OneOrMore, Section


class Scenarios(Section):
    factors: OneOrMore[str] = Field(default=(), max_length=MAX_SCENARIO_FACTORS)
    """The factors to combine. Without it, the most common ones."""
    size: int = Field(default=7, ge=1, le=MAX_SCENARIO_FACTORS)
    """How many of the most common factors to combine."""

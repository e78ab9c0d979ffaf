"""The `delphi` section."""

from pydantic import Field, FiniteFloat

from handrail.formats.setting_marks import File
from handrail.formats.yaml_files import OneOrMore, YamlSection


class Delphi(YamlSection):
    rounds: OneOrMore[File] = ()
    """Answers of each round. In order: a folder of filled forms, or a survey export."""
    invited: int | None = Field(default=None, ge=1)
    """Experts invited. How many were asked."""
    top_rating: int = Field(default=5, ge=2, le=100)
    """Top rating. Ratings run from 1 to this."""
    mean_at_least: FiniteFloat | None = None
    """Least mean rating. A factor stays if it reaches this. If empty: 70% of the top rating."""
    variation_at_most: FiniteFloat = Field(default=0.25, gt=0)
    """Most variation. A factor stays if its coefficient of variation is no greater."""

    @property
    def least_mean(self) -> float:
        return 7 * self.top_rating / 10 if self.mean_at_least is None else self.mean_at_least

"""The `delphi` section."""

from pydantic import Field, FiniteFloat

from handrail.formats.yaml_files import OneOrMore, YamlSection


class Delphi(YamlSection):
    rounds: OneOrMore[str] = ()
    """For each round, a folder of filled forms or a survey export."""
    invited: int | None = Field(default=None, ge=1)
    """How many experts were asked."""
    top_rating: int = Field(default=5, ge=2, le=100)
    """Ratings run from 1 to this."""
    mean_at_least: FiniteFloat | None = None
    """Without it, 70% of the top rating."""
    variation_at_most: FiniteFloat = Field(default=0.25, gt=0)
    """The coefficient of variation."""

    @property
    def least_mean(self) -> float:
        return 7 * self.top_rating / 10 if self.mean_at_least is None else self.mean_at_least

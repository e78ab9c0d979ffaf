"""Where factors and the outcome are read from."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, FiniteFloat, model_validator

from handrail.formats.setting_marks import Codes, Column, Dimension, Mark
from handrail.formats.yaml_files import OneOrMore
from handrail.model.errors import HandrailError, check_choice
from handrail.study.settings.common import CellTest
from handrail.text.quantities import QUANTITIES


def _rising(bounds: tuple[float, ...]) -> tuple[float, ...]:
    if list(bounds) != sorted(set(bounds)):
        raise HandrailError("The boundaries do not rise.", "List each once, smallest first.")
    return bounds


Bounds = Annotated[OneOrMore[FiniteFloat], AfterValidator(_rising)]


class ColumnSource(CellTest):
    values: Codes | None = None
    """What this column's codes mean. Such as 1 for yes and 2 for no. List every code, or none to
    keep the cells as they are."""
    blank: Literal["no", "unknown"] | None = None
    """A blank cell means. If empty: no in a column of ticks, and otherwise not known.

    no: No
    unknown: Not known
    """


class FactorSource(ColumnSource):
    """One column that a factor is read from."""

    column: Column | None = None
    """Column. The column that the factor is read from."""
    quantity: str | None = None
    """Number in the texts. In place of a column, a number that the reports state.

    fall height: Height of the fall
    age: Age
    service: Length of service
    """
    unit: str | None = None
    """Unit. That of the boundaries, for a number in the texts.

    m: Metres
    ft: Feet
    years: Years
    months: Months
    """
    quantiles: int | None = Field(default=None, ge=2, le=20)
    """Number of equally full bins. Each holds about as many reports."""
    equal_bins: int | None = Field(default=None, ge=2, le=20)
    """Number of equally wide bins. From the least number to the greatest."""
    cuts: Bounds = ()
    """Boundaries between bins. Such as 30, 50. A number on a boundary goes into the higher bin."""
    edges: Bounds = ()
    """Boundaries with both ends. Such as 16, 30, 50, 70. A number outside them is refused."""
    after_event: bool | None = None
    """Recorded after the event. Yes if the outcome can cause it to be recorded, as with fines. It
    is then described, but not ranked.

    true: Yes
    false: No, whatever the audit finds
    """
    dimension: Dimension | None = None
    """Dimension. The group of factors that it belongs to. Pick one, or type a new one."""
    kind: Literal["setting", "cause", "event"] | None = None
    """Kind of factor. Settings come before causes, and causes before events.

    setting: Setting: where, or during which work
    cause: Cause: a fault or a failed barrier
    event: Event: what happened
    """
    definition: Annotated[str | None, Mark.PROSE] = None
    """Definition. What the factor means, for the report."""

    @property
    def bins(self) -> int:
        """How many ways to bin it are given."""
        return sum(map(bool, (self.cuts, self.edges, self.quantiles, self.equal_bins)))

    @model_validator(mode="after")
    def _known_quantity(self) -> Self:
        if self.quantity is None:
            if self.unit is not None:
                raise HandrailError("`unit` belongs to a `quantity`.", "Remove it.")
            return self
        check_choice("quantity", self.quantity, QUANTITIES)
        if self.unit is not None:
            check_choice("unit", self.unit, QUANTITIES[self.quantity])
        if self.column or self.has or self.has_item or self.is_ or not (self.bins or self.compares):
            raise HandrailError(
                "A quantity is a number from the texts, and takes no column or words.",
                "Give it `cuts`, such as [2, 6], or `at_least`.",
            )
        return self

    @model_validator(mode="after")
    def _one_way_to_read(self) -> Self:
        ways = self.tests_anything + self.bins
        if ways > 1:
            raise HandrailError(
                "This factor is read in two ways at once.", "Keep the test, or one way to bin it."
            )
        if ways and not (self.column or self.quantity):
            raise HandrailError("This factor names no column.", "Add `column:` with its name.")
        if len(self.edges) == 1:
            raise HandrailError("One edge makes no bin.", "Give both ends, or use `cuts`.")
        return self


class Outcome(ColumnSource):
    name: str = "outcome"
    """Name of the outcome. A word for the accidents that have it, such as fatal."""
    column: Column
    """Column of the outcome. The column that tells which rows have it."""
    amount: str | None = None
    """What the numbers count. Such as days lost. With no threshold, about the worst quarter count
    as severe."""
    grades: OneOrMore[Annotated[str, Mark.VALUE]] = ()
    """Grades. Pick all the column's values in order, mildest first."""

    @model_validator(mode="after")
    def _one_scale(self) -> Self:
        other_tests = self.has or self.has_item or self.at_most is not None
        if self.amount and (self.grades or self.is_ or other_tests):
            raise HandrailError(
                "An outcome with an `amount` takes no `grades`, and no test but `at_least`.",
                "Remove the others.",
            )
        if self.amount and self.amount.casefold() in ("true", "false", "yes", "no"):
            raise HandrailError(
                "`amount` says what the numbers count.", "Write it like `amount: days lost`."
            )
        if self.grades and (other_tests or self.compares):
            raise HandrailError(
                "An outcome with `grades` takes no test but `is`.",
                "Name the severe grades with `is`, or remove the test.",
            )
        if len(self.grades) == 1:
            raise HandrailError(
                "One grade leaves nothing to compare.",
                "List all of them, mildest first: [first aid, restricted, lost time].",
            )
        return self

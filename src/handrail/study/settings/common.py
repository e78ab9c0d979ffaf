"""Forms of value that several sections of the study file take."""

from typing import Annotated

from pydantic import BeforeValidator, Field, FiniteFloat

from handrail.formats.setting_marks import Mark
from handrail.formats.yaml_files import OneOrMore, YamlSection
from handrail.model.errors import HandrailError
from handrail.model.language import msg


def short_for(key: str) -> BeforeValidator:
    """Let a bare value stand for a block with that one key."""
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str | list) else given)


def split_arc(given: object) -> list[str]:
    ends = given.replace("→", "->").split("->") if isinstance(given, str) else given
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise HandrailError(
            msg("{given!r} is not an arc.", given=given), "Write it as `cause -> effect`."
        )
    return [end.strip() if isinstance(end, str) else end for end in ends]


Arcs = OneOrMore[Annotated[tuple[str, str], BeforeValidator(split_arc), Mark.ARC]]


class CellTest(YamlSection):
    """A test of a cell. With several keys, all must hold; with several values, any."""

    has: OneOrMore[Annotated[str, Mark.WORD]] = ()
    """Has any of these words. Whole words or phrases, in any letter case. Press Enter after each.
    """
    has_item: OneOrMore[Annotated[str, Mark.ITEM]] = ()
    """Lists any of these items. For cells that hold a list, such as keywords."""
    is_: OneOrMore[Annotated[str, Mark.VALUE]] = Field(default=(), alias="is")
    """Is any of these values. The whole cell, in any letter case."""
    at_least: FiniteFloat | None = None
    """At least. The cell is a number no smaller than this."""
    at_most: FiniteFloat | None = None
    """At most. The cell is a number no greater than this."""

    @property
    def compares(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    @property
    def tests_anything(self) -> bool:
        return bool(self.has or self.has_item or self.is_ or self.compares)

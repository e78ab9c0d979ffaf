"""The `barriers` section."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from handrail.formats.codebooks import BarrierEntry
from handrail.formats.setting_marks import Factor
from handrail.study.settings import NetworkKeys

_OrNone = BeforeValidator(lambda given: None if given == "none" else given)


class PathKeys(NetworkKeys):
    barriers: dict[Factor, Annotated[BarrierEntry | None, _OrNone]] = Field(default_factory=dict)
    """Barriers. For a cause, the barrier that has failed. Switch one off to take back the
    codebook's."""

"""A coded project, as NVivo, ATLAS.ti and MAXQDA exchange it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from handrail.model.codebook import Codebook


@dataclass(frozen=True)
class ProjectCoding:
    """One code that one user gave to a passage, or to a whole source."""

    factor: str
    by: str
    at: str = ""
    """The time, as in ISO 8601, if it is known."""
    span: tuple[int, int] | None = None
    """The passage is text[start:end], in Unicode code points."""


@dataclass(frozen=True)
class ProjectSource:
    name: str
    text: str | None
    """None if the project does not hold it."""
    codings: tuple[ProjectCoding, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Project:
    name: str
    codebook: Codebook
    sources: tuple[ProjectSource, ...]
    left_out: Mapping[str, int] = field(default_factory=dict)
    """How many things of each kind the file had that are not here."""

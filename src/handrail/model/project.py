"""A coded project, as NVivo, ATLAS.ti and MAXQDA exchange it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from handrail.model.codebook import Codebook


@dataclass(frozen=True)
class ProjectCoding:
    """One code that one user gave to a passage, or to a whole source.

    Parameters
    ----------
    factor
        The name of the factor.
    by
        The user's name.
    at
        The time, as in ISO 8601, if it is known.
    span
        (start, end) of the passage text[start:end], in Unicode code points. None for the whole
        source.

    Examples
    --------
    >>> import handrail as hr
    >>> coding = hr.ProjectCoding("Slip", by="Li", span=(3, 10))
    >>> "He slipped."[slice(*coding.span)]
    'slipped'
    """

    factor: str
    by: str
    at: str = ""
    span: tuple[int, int] | None = None


@dataclass(frozen=True)
class ProjectSource:
    """One text of a coded project.

    Parameters
    ----------
    name
        The source's name.
    text
        Its text, or None if the project does not hold it.
    codings
        The codes that were given to it.
    variables
        Facts about it, as {variable: value}.

    Examples
    --------
    >>> import handrail as hr
    >>> source = hr.ProjectSource("1", "He slipped.", (hr.ProjectCoding("Slip", "Li"),))
    >>> [coding.factor for coding in source.codings]
    ['Slip']
    """

    name: str
    text: str | None
    codings: tuple[ProjectCoding, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Project:
    """A codebook and the sources coded with it, as NVivo, ATLAS.ti and MAXQDA exchange them.

    Parameters
    ----------
    name
        The project's name.
    codebook
        The factors that the codings name.
    sources
        The texts, with their codings.
    left_out
        How many things of each kind the file had that are not here, as {kind: count}.

    Examples
    --------
    >>> import handrail as hr
    >>> source = hr.ProjectSource("1", "He slipped.")
    >>> project = hr.Project("Falls", hr.read_codebook("falls"), (source,))
    >>> hr.write_project(project, "falls.qdpx")
    >>> hr.read_project("falls.qdpx").sources[0].text
    'He slipped.'
    """

    name: str
    codebook: Codebook
    sources: tuple[ProjectSource, ...]
    left_out: Mapping[str, int] = field(default_factory=dict)

"""What the folder of an analysis provides."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from handrail.analyses.groups import Members
from handrail.report.content import Headline, Section
from handrail.report.techniques.numbering import Technique
from handrail.study.privacy.shown_reports import ShownReports
from handrail.study.results import StudyResults
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys

Keys = TypeVar("Keys", bound=NetworkKeys)
Found = TypeVar("Found", bound=StudyResults)


@dataclass(frozen=True, kw_only=True)
class Analysis(Generic[Keys, Found]):
    """Sections are keyed by their place: a lower number stands earlier."""

    keys: type[Keys]
    """The study file's keys that it reads. Those that it adds never invalidate the network."""
    check: Callable[[Run[Keys]], object] = lambda run: None
    """Refuses whatever `stage` would, before the network is learned. Each edit waits for it."""
    stage: Callable[[Run[Keys]], Mapping[str, object]] = lambda run: {}
    """Its fields of the results, by name."""
    inputs: Callable[[Run[Keys]], Iterable[Path]] = lambda run: ()
    """The files that it reads, whose digests the methods give."""
    other_reports: Callable[[Run[Keys]], Iterable[ShownReports]] = lambda run: ()
    """Reports outside the corpus that its results show, and that must be masked too."""
    groups: Callable[[Run[Keys], Found], Iterable[Members]] = lambda run, results: ()
    """The reports behind those of its numbers that no filter by factors or columns can give."""
    sections: Mapping[int, Callable[[Found], Section]]
    headlines: Callable[[Found], Iterable[Headline]] = lambda results: ()
    """What it offers to page one."""
    methods: Mapping[str, Callable[[Found], str | None]] = field(default_factory=dict)
    """Its paragraphs of the methods, by their opening words."""
    techniques: Mapping[str, Callable[[Found], Iterable[Technique]]] = field(default_factory=dict)
    """The equations and references that follow a paragraph of the methods, by its opening words."""
    write: Callable[[Found, Path], None] = lambda results, folder: None
    """Writes its own files to the output folder."""

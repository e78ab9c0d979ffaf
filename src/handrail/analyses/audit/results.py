"""What the audit finds."""

from dataclasses import dataclass

from handrail.study.results import StudyResults


@dataclass(frozen=True)
class AuditFinding:
    """One thing that the audit found."""

    code: str
    message: str
    remedy: str
    subjects: tuple[str, ...] = ()
    """The factors, dimensions or arcs that it is about."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithAudit(StudyResults):
    audit: tuple[AuditFinding, ...]

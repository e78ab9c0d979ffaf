"""This analysis, as the list of analyses takes it."""

from handrail.analyses.audit.results import WithAudit
from handrail.analyses.audit.section import cautions_section, leak_findings
from handrail.analyses.audit.settings import AuditKeys
from handrail.analyses.audit.stage import audit
from handrail.analyses.interface import Analysis

__all__ = ["AUDIT", "WithAudit"]


AUDIT = Analysis(
    keys=AuditKeys,
    stage=lambda run: {"audit": audit(run)},
    sections={10: cautions_section},
    findings={30: leak_findings},
)

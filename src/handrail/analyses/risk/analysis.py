"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.risk.findings import risk_headlines
from handrail.analyses.risk.section import risk_section
from handrail.study.roles.designs import risk_of
from handrail.study.settings import NetworkKeys

RISK = Analysis(
    keys=NetworkKeys,
    check=lambda run: risk_of(run.study, run.roles, [True] * len(run.roles.cases)),
    sections={60: risk_section},
    headlines=risk_headlines,
)

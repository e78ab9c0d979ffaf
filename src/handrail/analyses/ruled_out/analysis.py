"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.ruled_out.groups import ruled_out_groups
from handrail.analyses.ruled_out.results import WithRuledOut as WithRuledOut
from handrail.analyses.ruled_out.section import ruled_out_section
from handrail.analyses.ruled_out.stage import find_ruled_out
from handrail.study.settings import NetworkKeys

RULED_OUT = Analysis(
    keys=NetworkKeys,
    stage=lambda run: {"ruled_out": find_ruled_out(run)},
    groups=ruled_out_groups,
    sections={185: ruled_out_section},
)

"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.network.equations import network_techniques
from handrail.analyses.network.findings import network_headlines
from handrail.analyses.network.methods import network_methods
from handrail.analyses.network.results import WithNetwork as WithNetwork
from handrail.analyses.network.section import network_section
from handrail.analyses.network.stage import network_stage
from handrail.study.settings import NetworkKeys

NETWORK = Analysis(
    keys=NetworkKeys,
    check=lambda run: run.outline,
    stage=network_stage,
    sections={110: network_section},
    headlines=network_headlines,
    methods={"Network.": network_methods},
    techniques={"Network.": network_techniques},
)

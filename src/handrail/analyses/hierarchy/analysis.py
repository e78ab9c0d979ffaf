"""This analysis, as the list of analyses takes it."""

from handrail.analyses.hierarchy.equations import hierarchy_techniques
from handrail.analyses.hierarchy.findings import hierarchy_headlines
from handrail.analyses.hierarchy.results import WithHierarchy as WithHierarchy
from handrail.analyses.hierarchy.section import hierarchy_methods, hierarchy_section
from handrail.analyses.hierarchy.stage import check_top, describe_hierarchy
from handrail.analyses.interface import Analysis
from handrail.study.settings import NetworkKeys

HIERARCHY = Analysis(
    keys=NetworkKeys,
    check=check_top,
    stage=lambda run: {"hierarchy": describe_hierarchy(run)},
    sections={120: hierarchy_section},
    headlines=hierarchy_headlines,
    methods={"Hierarchy.": hierarchy_methods},
    techniques={"Hierarchy.": hierarchy_techniques},
)

"""This analysis, as the list of analyses takes it."""

from handrail.analyses.comparison.results import WithComparison as WithComparison
from handrail.analyses.comparison.section import comparison_methods, comparison_section
from handrail.analyses.comparison.settings import ComparisonKeys
from handrail.analyses.comparison.stage import compare, compared_nodes
from handrail.analyses.interface import Analysis
from handrail.report.techniques.statistics import RIVALS

COMPARISON = Analysis(
    keys=ComparisonKeys,
    check=compared_nodes,
    stage=lambda run: {"comparison": compare(run)},
    sections={150: comparison_section},
    methods={"Comparison.": comparison_methods},
    techniques={"Comparison.": lambda results: [RIVALS]},
)

"""This analysis, as the list of analyses takes it."""

from handrail.analyses.differences.findings import difference_headlines
from handrail.analyses.differences.results import WithDifferences as WithDifferences
from handrail.analyses.differences.section import differences_section
from handrail.analyses.differences.settings import DifferenceKeys
from handrail.analyses.differences.stage import find_differences, plan_contrasts
from handrail.analyses.interface import Analysis

DIFFERENCES = Analysis(
    keys=DifferenceKeys,
    check=plan_contrasts,
    stage=lambda run: {"differences": find_differences(run)},
    sections={70: differences_section},
    headlines=difference_headlines,
)

"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.patterns.findings import rule_headlines
from handrail.analyses.patterns.results import WithPatterns as WithPatterns
from handrail.analyses.patterns.section import patterns_methods, patterns_section
from handrail.analyses.patterns.stage import check_patterns, find_patterns
from handrail.report.techniques.statistics import ASSOCIATION_RULES, FALSE_DISCOVERY, SCORE_TEST
from handrail.study.settings import NetworkKeys

PATTERNS = Analysis(
    keys=NetworkKeys,
    check=check_patterns,
    stage=lambda run: {"patterns": find_patterns(run)},
    sections={80: patterns_section},
    headlines=rule_headlines,
    methods={"Patterns.": patterns_methods},
    techniques={"Patterns.": lambda results: [ASSOCIATION_RULES, SCORE_TEST, FALSE_DISCOVERY]},
)

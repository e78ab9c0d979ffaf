"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.levels.findings import levels_headlines
from handrail.analyses.levels.groups import level_groups
from handrail.analyses.levels.results import WithLevels as WithLevels
from handrail.analyses.levels.section import levels_methods, levels_section
from handrail.analyses.levels.stage import find_levels
from handrail.study.settings import NetworkKeys

LEVELS = Analysis(
    keys=NetworkKeys,
    stage=lambda run: {"levels": find_levels(run)},
    groups=level_groups,
    sections={55: levels_section},
    headlines=levels_headlines,
    methods={"Levels and actors.": levels_methods},
)

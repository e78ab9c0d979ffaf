"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.paths.findings import paths_headlines
from handrail.analyses.paths.groups import path_groups
from handrail.analyses.paths.results import WithPaths as WithPaths
from handrail.analyses.paths.section import paths_methods, paths_section
from handrail.analyses.paths.settings import PathKeys
from handrail.analyses.paths.stage import find_paths, study_barriers

PATHS = Analysis(
    keys=PathKeys,
    check=study_barriers,
    stage=lambda run: {"paths": find_paths(run)},
    groups=path_groups,
    sections={44: paths_section},
    headlines=paths_headlines,
    methods={"Paths and barriers.": paths_methods},
)

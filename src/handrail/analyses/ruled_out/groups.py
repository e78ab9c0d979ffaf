"""The reports that rule a factor out."""

from collections.abc import Iterator

from handrail.analyses.groups import Members, members
from handrail.report.selections import Group
from handrail.study.results import StudyResults
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys


def ruling_out(factor: str) -> Group:
    return Group("The text rules out “{name}”", factor)


def ruled_out_groups(run: Run[NetworkKeys], results: StudyResults) -> Iterator[Members]:
    for one in (one for variable in run.roles.factors.values() for one in variable.as_coded):
        if not one.graded:
            yield members(ruling_out(one.name), one.ruled_out & ~one.found, [one], one.denials)

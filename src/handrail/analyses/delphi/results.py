"""The fields that this analysis adds to the results."""

from dataclasses import dataclass

from handrail.study.experts.results import DelphiResults
from handrail.study.results import StudyResults


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithDelphi(StudyResults):
    delphi: DelphiResults | None

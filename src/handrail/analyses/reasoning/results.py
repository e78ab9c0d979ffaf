"""The fields that this analysis adds to the results."""

from dataclasses import dataclass

from handrail.stats.diagnosis import Diagnosis
from handrail.stats.forward import Forward
from handrail.study.results import StudyResults


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithReasoning(StudyResults):
    diagnosis: tuple[Diagnosis, ...]
    forward: tuple[Forward, ...]

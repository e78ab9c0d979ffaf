"""Who has checked what, how far they agree, and what their checks say of the machine's codes.

The figures come from the functions that give the report's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handrail.analyses.coding.stage import coder_agreement
from handrail.analyses.factors.stage import SMALLEST_SAMPLE, checked_samples
from handrail.analyses.leaving_out import usable_roles
from handrail.authoring.checking.decision_index import CoderWork
from handrail.authoring.checking.disputes import disputed
from handrail.authoring.checking.manual_coding import ManualCoding
from handrail.authoring.checking.questions import Place
from handrail.model.progress import no_progress
from handrail.stats.checked_sample import CheckedSample
from handrail.stats.correction import CorrectedShare, corrected_share
from handrail.stats.shares import Share, share_of
from handrail.study.run import Run
from handrail.study.settings import Study
from handrail.text.agreement import Agreement

# With fewer shared reports, or fewer that anyone said yes to, one answer moves kappa too far.
FEWEST_SHARED, FEWEST_YESES = 30, 10


@dataclass(frozen=True)
class CoderProgress:
    name: str
    checked: int
    unaided: int
    """Of the checked, those on which every decision was made with the suggestions hidden."""
    begun: int
    factors_to_add: int


@dataclass(frozen=True)
class Team:
    coders: Sequence[CoderProgress]
    agreement: Agreement | None
    yeses: Mapping[str, int]
    """For each factor, the shared reports in which any coder found it."""
    disputes: Mapping[Place, bool]
    """Whether each is still open."""


def describe_team(coding: ManualCoding) -> Team:
    decided = coding.decided()
    with coding.index.lock:
        coders = sorted(map(_progress, coding.index.coders), key=lambda one: -one.checked)
    agreement = coder_agreement(decided, coding.names, coding.coded.corpus.ids)
    cells = decided.votes[~decided.votes["inherited"]].groupby(["factor", "report"])["present"]
    yeses = (cells.any() & (cells.size() > 1)).groupby("factor").sum()
    counts = {str(name): int(count) for name, count in yeses.items()}
    return Team(coders, agreement, counts, disputed(coding, decided, agreement))


def _progress(work: CoderWork) -> CoderProgress:
    checked = len(work.checked)
    unaided = sum(all(one.unaided for one in work.lines[row].values()) for row in work.checked)
    begun = len(work.lines) - checked
    return CoderProgress(work.name, checked, unaided, begun, len(work.factors_to_add))


@dataclass(frozen=True, eq=False)
class FactorAccuracy:
    name: str
    sample: CheckedSample
    corrected: CorrectedShare | None
    """None while the sample is too small."""

    @property
    def by_machine(self) -> Share:
        return share_of(self.sample.coded_count, self.sample.total)


def factor_accuracy(study: Study) -> list[FactorAccuracy]:
    """For the factors with a random sample, commonest first, as a run would find them now."""
    run = Run(study, no_progress)
    if run.coded.decided.final.empty:
        return []
    samples = checked_samples(run.coded, usable_roles(run).accidents.index)
    factors = [
        FactorAccuracy(
            run.coded.factors[name].label(run.coded.factors[name].states[0]),
            sample,
            corrected_share(*sample) if len(sample.coded) >= SMALLEST_SAMPLE else None,
        )
        for name in run.coded.machine.columns
        if (sample := samples.get(name)) and len(sample.coded)
    ]
    return sorted(factors, key=lambda one: -(one.corrected.share if one.corrected else 0))

"""The stages up to the network, which a report and a scoring share."""

from functools import partial

from threadpoolctl import threadpool_limits

from handrail.model.language import speaking
from handrail.model.progress import Progress
from handrail.study.coding.stage import Coded, code_study
from handrail.study.network.learning import Learned, learn_network
from handrail.study.roles import Roles
from handrail.study.settings import Study
from handrail.study.storage.cache import StageCache

# Keys that are first read after a stage. Any other key, a new one too, makes the stage run again.
AFTER_CHECKS = (
    *("note", "outputs", "masking", "measures", "differences", "time", "scenarios", "profile"),
    *("diagnosis", "forward", "sensitivity", "unmentioned"),
)
AFTER_NETWORK = (*AFTER_CHECKS, "validation", "comparison")
AFTER_CODING = (
    *AFTER_NETWORK,
    *("title", "structure", "tables", "pruning", "experts", "delphi", "hierarchy", "fault_tree"),
    *("patterns", "exposure", "base_rate", "adjust_for", "resamples", "seed"),
)


def coded_reports(study: Study, stages: StageCache, progress: Progress) -> Coded:
    # What is kept holds words, and the workbench may be speaking another language.
    with speaking(study.content.language):
        return stages.run(
            "coding",
            partial(code_study, study, progress),
            ignoring=AFTER_CODING,
            final=lambda coded: not (coded.by_model and len(coded.by_model.failed)),
        )


def learned_network(
    study: Study, stages: StageCache, coded: Coded, roles: Roles, progress: Progress
) -> Learned:
    # A language model may answer differently under the same settings.
    stages = stages.off_if(coded.by_model)

    def learn() -> Learned:
        progress("Learning the network", 0, 1)
        journal = stages.journal("network", ignoring=AFTER_NETWORK)
        # Resamples fill the cores already; more threads in each small matrix product only contend.
        with threadpool_limits(1):
            return learn_network(study, roles, partial(progress, "Learning the network"), journal)

    return stages.run("network", learn, ignoring=AFTER_NETWORK)

"""One run of a study. Each of its stages is worked out when it is first needed."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial, wraps
from typing import Any, Generic, TypeVar

from threadpoolctl import threadpool_limits

from handrail.formats.yaml_files import Document, KeyPath
from handrail.model.errors import HandrailError
from handrail.model.language import speaking
from handrail.model.network import Network
from handrail.model.progress import Progress
from handrail.study.coding.attribution import Attribution
from handrail.study.coding.event_words import EventWords
from handrail.study.coding.links import StatedLinks, links_in_reports
from handrail.study.coding.quotes import QuoteSampler
from handrail.study.coding.stage import Coded, code_study
from handrail.study.network.folds import Folds
from handrail.study.network.learning import Learned, learn_network, outline_network
from handrail.study.roles.assigning import Roles, assign_roles
from handrail.study.settings import CodingKeys, Keys, NetworkKeys
from handrail.study.storage.stage_cache import StageCache

T = TypeVar("T")
AnyRun = TypeVar("AnyRun", bound="Run[Any]")


def once_per_run(step: Callable[[AnyRun], T]) -> Callable[[AnyRun], T]:
    """For a step whose result is used again. `cached_property` locks all runs in Python 3.11."""

    @wraps(step)
    def remembered(run: AnyRun) -> T:
        if step not in run.finished:
            # Results hold sentences, and the user may be reading another language.
            with speaking(run.study.content.language):
                run.finished[step] = step(run)
        result: T = run.finished[step]
        return result

    return remembered


class Run(Generic[Keys]):
    def __init__(self, study: Document[Keys], progress: Progress) -> None:
        self.study, self.progress = study, progress
        self.cache = StageCache(study)
        self.finished: dict[Hashable, Any] = {}
        self.left_out: tuple[tuple[KeyPath, HandrailError], ...] = ()
        """The settings of the study file that `study` lacks, each with its fault."""

    def without(self, study: Document[Keys], keys: KeyPath, fault: HandrailError) -> "Run[Keys]":
        """The run of a study that lacks these keys. The reports are not coded again."""
        run = Run(study, self.progress)
        run.finished = {step: x for step, x in self.finished.items() if isinstance(x, Coded)}
        run.left_out = (*self.left_out, (keys, fault))
        return run

    @property
    @once_per_run
    def coded(self) -> Coded:
        return self.cache.run(
            "coding",
            partial(code_study, self.study, self.progress),
            CodingKeys,
            final=self._is_whole,
        )

    def _is_whole(self, coded: Coded) -> bool:
        if coded.by_model:
            return not len(coded.by_model.failed)
        return not (coded.book and self.study.content.coding.model_codes)  # a trial asks no model

    @property
    def cache_after_coding(self) -> StageCache:
        """Off where a language model codes, since it may answer otherwise next time."""
        return self.cache.off_if(self.coded.by_model)

    @property
    @once_per_run
    def roles(self) -> Roles:
        return assign_roles(self.study, self.coded)

    @property
    @once_per_run
    def attribution(self) -> Attribution:
        return Attribution(self.coded.corpus, self.roles.factors.values())

    @property
    @once_per_run
    def links(self) -> StatedLinks:
        variables = [*self.roles.adjusters, *self.roles.factors.values()]
        step = partial(self.progress, "Reading the stated links")
        return links_in_reports(self.coded.corpus, variables, step)

    @property
    @once_per_run
    def event_words(self) -> EventWords:
        return EventWords(self.roles.predictors)

    @cached_property
    def sampler(self) -> QuoteSampler:
        return QuoteSampler(self.coded.corpus.ids, self.study.content.seed, self.attribution)

    @property
    @once_per_run
    def outline(self) -> Network:
        """For checks: the nodes and states that the network will have, and its required arcs."""
        with threadpool_limits(1):
            return outline_network(self.study, self.roles)

    @property
    @once_per_run
    def learned(self) -> Learned:
        roles, step = self.roles, partial(self.progress, "Learning the network")

        def learn() -> Learned:
            stated = self.links.by_arc()
            step(0, 1)
            journal = self.cache_after_coding.journal("network", NetworkKeys)
            # Resamples fill the cores already, so BLAS threads would only contend.
            with threadpool_limits(1):
                return learn_network(self.study, roles, stated, step, journal)

        return self.cache_after_coding.run("network", learn, NetworkKeys)

    def on_folds(self, stage: str, work: Callable[[Folds], T], keys: type[NetworkKeys]) -> T:
        """What `work` finds by learning the study again without some reports.

        It is cached, and resumes after a kill, as long as the `keys` that it reads are unchanged.
        """
        cache = self.cache_after_coding
        journal = partial(cache.journal, keys=keys)
        folds = Folds(
            self.study, self.coded, self.roles, self.learned, self.links, self.progress, journal
        )
        try:
            with threadpool_limits(1):
                return cache.run(stage, partial(work, folds), keys)
        except HandrailError as fault:
            # A setting that serves all the reports is not at fault where it fails on fewer.
            fault.keys = (stage,) if fault.keys else ()
            raise

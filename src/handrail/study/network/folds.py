"""Cross-validation: a study learned again on each fold's training reports."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from handrail.model.arrays import Flags
from handrail.model.network import Network
from handrail.model.progress import Progress, no_progress
from handrail.parallel.pools import parallel_map
from handrail.study.coding.links import StatedLinks, between_factors
from handrail.study.coding.one_of import joined_rivals, one_each
from handrail.study.coding.stage import Coded
from handrail.study.coding.teaching import training_data
from handrail.study.coding.text_factors import code_texts
from handrail.study.network.learning import Learned, Learner
from handrail.study.roles.assigning import Roles, fit_roles
from handrail.study.settings import Study, with_settings
from handrail.study.storage.stage_cache import NO_JOURNAL, Journal
from handrail.study.storage.text_cache import TextCache
from handrail.study.variables import Variable

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Fold:
    number: int
    held_out: Flags
    roles: Roles
    """For all reports, coded and screened with nothing learned from those held out."""
    network: Network


@dataclass(frozen=True, eq=False)
class Folds:
    """A study as it was learned from all its reports, ready to be learned from fewer."""

    study: Study
    coded: Coded
    roles: Roles
    learned: Learned
    links: StatedLinks
    progress: Progress
    journal: Callable[[str], Journal] = lambda name: NO_JOURNAL

    def evaluate(
        self, fold_of: NDArray[np.intp], scorer: Callable[[Fold], T], name: str, stage: str
    ) -> Iterator[T]:
        """The result of `scorer` on each fold. It may run on another machine: give it no texts.

        `fold_of` has each report's fold, and -1 for one that is never held out.
        """
        count = max(int(fold_of.max()), 0) + 1

        def work(part: tuple[int, Learner]) -> T:
            number, learner = part
            held_out = fold_of == number
            network, cases, _ = learner.learn(~held_out)
            return scorer(Fold(number, held_out, learner.roles, learner.extend(network, cases)))

        def starting_at(first: int) -> Iterator[T]:
            return parallel_map(
                work, ((at, self._learner(fold_of != at)) for at in range(first, count))
            )

        self.progress(stage, 0, count)
        for done, result in enumerate(self.journal(name).resumed(starting_at), 1):
            self.progress(stage, done, count)
            yield result

    def _learner(self, training: Flags) -> Learner:
        """Without `base_rate`, since the held-out reports have the sample's share of cases."""
        coded, study = self.coded, with_settings(self.study, base_rate=None)
        factors = coded.factors if training.all() else _recoded(study, coded, training)
        factors = joined_rivals(factors, coded.book, like=self.roles.variables)
        own = fit_roles(study, coded.corpus, factors, coded.outcome, self.roles.delphi, training)
        own = replace(own, former=self.roles.former)
        study = _without_rules_on(study, own)
        links = self.links
        if coded.learned_from_decisions:
            links = between_factors(links.spans, factors.values())
        experts = self.learned.results.experts
        return Learner(study, own.values_only(), experts, links.by_arc(training))

    @property
    def relearned(self) -> tuple[str, ...]:
        """What each fold learns afresh, in words."""
        results = self.learned.results
        steps = {
            "the trained coder": self.coded.learned_from_decisions,
            "the screening of factors that restate the outcome": self.roles.outcome,
            "the choice of factors by frequent sets": self.roles.unchosen,
            "the arcs": self.study.content.searches or results.outcome_model == "selected",
            "the pruning": results.pruning,
            "the tables": True,
        }
        return tuple(step for step, done in steps.items() if done)


def _without_rules_on(study: Study, roles: Roles) -> Study:
    """A fold's own screening may keep out a factor that a required or a tested arc names."""

    def stays(*names: str) -> bool:
        return roles.described_only.isdisjoint(map(roles.require, names))

    structure, pruning = study.content.structure, study.content.pruning
    require = tuple(arc for arc in structure.require if stays(*arc))
    if pruning:
        tests = tuple(one for one in pruning.tests if stays(*chain(one.given, *one.arcs)))
        pruning = pruning.model_copy(update={"tests": tests})
    structure = structure.model_copy(update={"require": require})
    return with_settings(study, structure=structure, pruning=pruning)


def _recoded(study: Study, coded: Coded, training: Flags) -> Mapping[str, Variable]:
    """The factors by a coder trained on these reports alone. People's decisions still apply."""
    if coded.book is None or not coded.learned_from_decisions:
        return coded.factors
    book, corpus, decided = coded.book, coded.corpus, coded.decided.final
    known = decided[decided["factor"].isin([factor.name for factor in book.factors])]
    known = known[training[known["report"]]]
    data = training_data(study, corpus, book, known, coded.encoder.labels)
    coder = data.coder() if data else book
    # A fold's codes must not replace the study's in the cache.
    uncached = replace(corpus, cache=TextCache(corpus.texts, None))
    found, _ = code_texts(study, uncached, book, coder, no_progress)
    factors = {}
    for name, new in coded.encoder.transform(corpus, found).factors.items():
        whole, values = coded.factors[name], new.values.copy()
        rows = coded.decided.of_factor(name)["report"].to_numpy()
        values.iloc[rows] = whole.values.iloc[rows]
        factors[name] = replace(
            whole, values=values, readings=new.readings, outranked=new.outranked
        )
    return one_each(factors, book, decided)

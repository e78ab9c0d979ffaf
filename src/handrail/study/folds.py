"""A study learned again without some of its reports, for whatever is to be tested on them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from handrail.model.network import Network
from handrail.study.coding import Coded, Progress, code_texts
from handrail.study.factors import with_column_factors
from handrail.study.network import Learned, Learner
from handrail.study.roles import Roles, Rows, roles_from
from handrail.study.settings import Study
from handrail.study.variables import Variable
from handrail.text.training import TrainedCoder, train_coder

STAGE = "Cross-validating"


@dataclass(frozen=True, eq=False)
class Fold:
    held_out: Rows
    roles: Roles
    """For all reports, coded and screened with nothing learned from those held out."""
    network: Network


def relearned_folds(
    study: Study,
    coded: Coded,
    roles: Roles,
    learned: Learned,
    fold_of: NDArray[np.intp],
    progress: Progress,
) -> Iterator[Fold]:
    """`fold_of` has each report's fold, and -1 for one that is never held out."""
    count = int(fold_of.max()) + 1
    for number in range(count):
        progress(STAGE, number, count)
        yield relearned(study, coded, roles, learned, fold_of == number)


def relearned(study: Study, coded: Coded, roles: Roles, learned: Learned, held_out: Rows) -> Fold:
    """A case-control network stays at the sample's mix, which is that of the reports held out."""
    study = replace(study, content=study.content.model_copy(update={"base_rate": None}))
    taught = ~held_out
    factors = _recoded(study, coded, taught) if held_out.any() else coded.factors
    own = roles_from(study, coded.corpus, factors, coded.outcome, roles.delphi, taught)
    learner = Learner(study, own, learned.findings.experts)
    network, cases, _ = learner.learn(taught)
    return Fold(held_out, own, learner.extend(network, cases))


def relearned_steps(study: Study, coded: Coded, roles: Roles, learned: Learned) -> tuple[str, ...]:
    """What each fold learns afresh, in words."""
    steps = {
        "the trained coder": isinstance(coded.coder, TrainedCoder),
        "the screening of factors that restate the outcome": roles.outcome,
        "the choice of factors by frequent sets": roles.unchosen,
        "the arcs": study.content.searches or learned.findings.outcome_model == "selected",
        "the pruning": learned.findings.pruning,
        "the tables": True,
    }
    return tuple(step for step, done in steps.items() if done)


def _recoded(study: Study, coded: Coded, taught: Rows) -> Mapping[str, Variable]:
    """The factors by a coder trained on these reports' labels. People's own codes stand."""
    if coded.book is None or not isinstance(coded.coder, TrainedCoder):
        return coded.factors
    book, corpus, decided = coded.book, coded.corpus, coded.decided.final
    known = decided[decided["factor"].isin([factor.name for factor in book.factors])]
    known = known[taught[known["report"]]]
    labels = known.pivot(index="report", columns="factor", values="present").astype(float)
    labels = labels.reindex(range(len(taught))).set_axis(corpus.texts.index)
    coder = train_coder(book, corpus.texts, labels) if len(known) else book
    factors = with_column_factors(
        study, corpus, code_texts(study, corpus, book, coder, lambda *_: None)[0]
    )
    for name in decided["factor"].unique():
        rows = coded.decided.of_factor(name)["report"].to_numpy()
        values = factors[name].values.copy()
        values.iloc[rows] = coded.factors[name].values.iloc[rows]
        factors[name] = replace(factors[name], values=values)
    return factors

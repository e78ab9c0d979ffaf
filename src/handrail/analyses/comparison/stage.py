"""Every node predicted from all the others, by the network and by the usual classifiers."""

from functools import partial
from math import inf

import numpy as np
import pandas as pd

from handrail.analyses.comparison.results import ComparisonResults, FoldComparison
from handrail.analyses.comparison.settings import Comparison, ComparisonKeys
from handrail.engine.batches import predict
from handrail.engine.queries import log_evidence, posterior
from handrail.model.arrays import Floats, Ints
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.network import Network
from handrail.stats.classifiers import forest_chances, indicators, logistic_chances
from handrail.stats.comparison import NETWORK, accuracies
from handrail.stats.folds import stratified_folds, stratified_holdout
from handrail.study.network.folds import Fold, Folds
from handrail.study.roles.assigning import Roles
from handrail.study.run import Run

STAGE = "Comparing with other classifiers"
FEWEST_REPORTS, MOST_LEFT_OUT, USUAL_FOLDS = 10, 300, 10
LEARNERS = (NETWORK, "forest", "logistic")
UNANSWERED = -1


def compare(run: Run[ComparisonKeys]) -> ComparisonResults | None:
    settings, names = run.study.content.comparison, compared_nodes(run)
    if settings is None or not names:
        return None
    return run.on_folds("comparison", partial(_compare, settings, names), ComparisonKeys)


def compared_nodes(run: Run[ComparisonKeys]) -> list[str]:
    study, roles = run.study, run.roles
    if not (study.content.comparison and study.content.comparison.enabled):
        return []
    names = [name for name in _observed(roles) if roles.cases[name].nunique() > 1]
    count = len(roles.cases)
    if len(names) < 2 or count < FEWEST_REPORTS:
        with study.source.at("comparison"):
            raise HandrailError(
                msg(
                    "A comparison takes {fewest_reports} reports and two nodes that vary, and "
                    "the study has {count:,} and {other_count}.",
                    fewest_reports=FEWEST_REPORTS,
                    count=count,
                    other_count=len(names),
                ),
                "Add reports or factors, or remove `comparison`.",
            )
    return names


def _compare(settings: Comparison, names: list[str], folds: Folds) -> ComparisonResults:
    roles, seed, count = folds.roles, folds.study.content.seed, len(folds.roles.cases)
    why = "size" if count > MOST_LEFT_OUT else None
    why = "coder" if folds.coded.learned_from_decisions else why
    parts = min(count, settings.folds or (USUAL_FOLDS if why else count))
    strata = roles.outcome.values.cat.codes.to_numpy() if roles.outcome else np.zeros(count, int)
    cross = _compare_on(folds, stratified_folds(strata, parts, seed), names, "comparison")
    assert cross is not None
    tested = stratified_holdout(strata, settings.split, seed)
    split = np.where(tested, 0, -1)
    return ComparisonResults(
        folds=parts,
        leave_one_out=parts == count,
        why_folds=None if parts == count else "asked" if settings.folds else why,
        relearned=folds.relearned,
        left_out=tuple(name for name in folds.learned.network.nodes if name not in names),
        cross=cross,
        split_share=settings.split,
        split=_compare_on(folds, split, names, "split") if 0 < tested.sum() < count else None,
    )


def _observed(roles: Roles) -> list[str]:
    """The nodes with values of their own. A derived node would leak its parents' values."""
    coded = [name for name, level in roles.levels.items() if level.source == "coded"]
    return list(dict.fromkeys([*(one.name for one in roles.nodes), *coded]))


def _answers(whole: pd.DataFrame, seeds: Ints, fold: Fold) -> Ints:
    """The truth and then each learner's answer, by column of `whole` and report held out."""
    given = _observed(fold.roles)
    cases = dict(whole.items()) | dict(fold.roles.cases.items())
    codes = {name: cells.array.codes.astype(np.int64) for name, cells in cases.items()}
    columns = [indicators(codes[name]) for name in given]
    owners = np.repeat(given, [one.shape[1] for one in columns])
    inputs = np.hstack(columns)
    held = fold.roles.cases.loc[fold.held_out, given]
    records = _records(held) if len(held) == 1 else None
    answers = np.full((1 + len(LEARNERS), len(whole.columns), len(held)), UNANSWERED)
    truth, network, forest, logistic = answers
    for at, name in enumerate(whole.columns):
        training = ~fold.held_out & (codes[name] >= 0)
        if not training.any():
            continue
        others, classes = inputs[:, owners != name], codes[name][training]
        problem = others[training], classes, others[fold.held_out]
        truth[at] = codes[name][fold.held_out]
        # Screening on the training data may have left the node out of this fold's network.
        network[at] = (
            _network_answers(fold.network, held, records, name)
            if name in given
            else np.bincount(classes).argmax()
        )
        forest[at] = _likeliest(forest_chances(*problem, int(seeds[fold.number, at])))
        logistic[at] = _likeliest(logistic_chances(*problem))
    return answers


def _compare_on(folds: Folds, fold_of: Ints, names: list[str], title: str) -> FoldComparison | None:
    rng = np.random.default_rng(folds.study.content.seed)
    seeds = rng.integers(2**32, size=(fold_of.max() + 1, len(names)))
    judge = partial(_answers, folds.roles.cases[names], seeds)
    gathered = np.full((1 + len(LEARNERS), len(names), len(fold_of)), UNANSWERED)
    for number, answers in enumerate(folds.evaluate(fold_of, judge, title, STAGE)):
        gathered[:, :, fold_of == number] = answers
    truth, said = gathered[0], dict(zip(LEARNERS, gathered[1:], strict=True))
    asked = (truth >= 0).astype(np.int64)
    if not asked.any():
        return None
    # The majority class is of all reports: left one out, it is always wrong where states tie.
    commonest = [[np.bincount(row[row >= 0], minlength=1).argmax()] for row in truth]
    right = {
        name: (answers == truth) * asked
        for name, answers in {**said, "majority": np.array(commonest)}.items()
    }
    return FoldComparison(
        reports=int(asked.any(axis=0).sum()),
        overall=accuracies(
            {name: one.sum(axis=0) for name, one in right.items()}, asked.sum(axis=0)
        ),
        nodes={
            node: accuracies({name: one[at] for name, one in right.items()}, asked[at])
            for at, node in enumerate(names)
            if asked[at].any()
        },
        unanswered=int(asked[said[NETWORK] == UNANSWERED].sum()),
    )


def _likeliest(chances: Floats) -> Ints:
    """Rounded, so that a tie goes to the first state."""
    states: Ints = chances.round(12).argmax(axis=-1)
    return states


def _records(rows: pd.DataFrame) -> list[dict[str, str]]:
    return [
        {name: state for name, state in zip(rows.columns, row, strict=True) if pd.notna(state)}
        for row in rows.to_numpy()
    ]


def _network_answers(
    net: Network, rows: pd.DataFrame, records: list[dict[str, str]] | None, name: str
) -> Ints:
    """With `records`, the rows are asked one at a time, which is quicker for a single row."""
    if records is None:
        try:
            return _likeliest(predict(net, rows, name).to_numpy())
        except HandrailError:  # unsmoothed tables can rule a report out
            records = _records(rows)
    answers = np.full(len(records), UNANSWERED)
    for at, record in enumerate(records):
        evidence = {other: state for other, state in record.items() if other != name}
        try:
            chances = posterior(net, evidence, name)[name]
            answers[at] = _likeliest(np.array([chances[state] for state in net.states(name)]))
        except HandrailError:
            if log_evidence(net, evidence) > -inf:
                raise
    return answers

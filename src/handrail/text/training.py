"""Training a coder on checked reports, cross-validating it, and active learning."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Floats, Ints
from handrail.model.codebook import Codebook
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.language import msg
from handrail.text.definitions.clues import clues_for
from handrail.text.definitions.weighing import Definitions, weigh
from handrail.text.features import DENIED, SHOWN, Features, read_features, vocabulary_of
from handrail.text.fitting import fit_coder
from handrail.text.sampling import fair_sample, shuffle_key
from handrail.text.tokens import checked_texts
from handrail.text.topics import Topics, topics_of
from handrail.text.trained import TrainedCoder

# More unchecked texts than this would not improve the thresholds or the reports to check.
MOST_UNCHECKED = 20_000
_CANDIDATES_PER_PICK = 10


def train_coder(
    book: Codebook, texts: Iterable[object], labels: pd.DataFrame, general: Sequence[Codebook] = ()
) -> TrainedCoder:
    """`handrail.train_coder`, with the `general` books whose cues may speak for a definition."""
    reports, answers, _ = _training_data(book, texts, labels)
    features, defined_by = _read(book, reports or [""], general)
    return fit_coder(book, features, answers if reports else _blank(book, 1), defined_by)


def _read(
    book: Codebook, reports: Sequence[str], general: Sequence[Codebook]
) -> tuple[Features, tuple[Definitions, Topics] | None]:
    clues = clues_for(book, general)
    features = read_features(book, reports, clues)
    return features, (
        weigh(book, clues, features.clues),
        topics_of(features.terms),
    ) if clues else None


def cross_coded(
    book: Codebook,
    texts: Iterable[object],
    labels: pd.DataFrame,
    folds: int = 5,
    general: Sequence[Codebook] = (),
) -> pd.DataFrame:
    """Code the labelled reports by cross-validation, to measure a trained coder's error.

    Parameters
    ----------
    book
        The codebook, with the factors and their cues.
    texts
        The reports, as for `train_coder`.
    labels
        A row per text, in the same order, and a column for any of the book's factors. A cell is 1
        if the report shows the factor, 0 if it does not, and blank if that was not checked.
    folds
        The number of folds, 2 or more. Copies of a text share a fold.
    general
        Books whose cues may speak for a factor that has only a definition. To measure the coder
        of `handrail.train_coder`, give "events" and "two-four", as `read_codebook` reads them.

    Returns
    -------
    DataFrame
        Booleans, each from a coder that saw no label of that text. There is a row for each
        labelled report, with its index in `labels`, and a column for every factor of the book.

    Examples
    --------
    >>> import handrail as hr
    >>> import pandas as pd
    >>> from handrail.text.training import cross_coded
    >>> texts = [f"He {did} on day {day}." for day in range(20) for did in ("wobbled", "rested")]
    >>> labels = pd.DataFrame({"slip": [1, 0] * 20})
    >>> book = hr.read_codebook("construction")
    >>> codes = cross_coded(book, texts, labels)
    >>> float((codes["slip"] == labels["slip"]).mean())
    1.0
    """
    if folds < 2:
        raise HandrailError(
            msg("The reports cannot be split into {folds} folds.", folds=folds), "Give 2 or more."
        )
    given = np.zeros((len(labels), len(book.factors)), np.bool_)
    checked = np.zeros(len(labels), np.bool_)
    for rows, coder, unseen in fold_coders(book, texts, labels, folds, general):
        given[rows], checked[rows] = coder.decide(unseen, coder.probabilities(unseen)), True
    return pd.DataFrame(given, labels.index, [factor.name for factor in book.factors])[checked]


def fold_coders(
    book: Codebook,
    texts: Iterable[object],
    labels: pd.DataFrame,
    folds: int = 5,
    general: Sequence[Codebook] = (),
) -> Iterator[tuple[Ints, TrainedCoder, Features]]:
    """Each fold's positions in the texts, a coder that saw no label of them, and their features."""
    reports, answers, rows = _training_data(book, texts, labels)
    checked = np.flatnonzero(~np.isnan(answers).all(axis=1))
    if not len(checked):
        return
    features, defined_by = _read(book, reports, general)
    # Copies of a text share a fold, or one would give away the other's labels.
    fold_of = pd.factorize(np.array(reports, object)[checked])[0] % folds
    for fold in np.unique(fold_of):
        held = checked[fold_of == fold]
        seen = answers.copy()
        seen[held] = np.nan
        yield rows[held], fit_coder(book, features, seen, defined_by), features.rows(held)


def reports_to_check(
    coder: Codebook | TrainedCoder, texts: Iterable[object], count: int, exclude: Iterable[int] = ()
) -> list[int]:
    """Choose the reports whose labels would teach the coder most (active learning).

    They are not a random sample: do not estimate shares or accuracy from them.

    Parameters
    ----------
    coder
        A trained coder or, before any training, the codebook.
    texts
        The reports, as a list or a column of a table. A missing value counts as an empty text.
    count
        The most reports to choose.
    exclude
        The positions of reports not to choose, such as those already checked. Their copies are
        left out too.

    Returns
    -------
    list of int
        Positions in `texts`, best first. Blank reports and repeated copies are left out.

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.text.training import reports_to_check
    >>> texts = ["It was Monday.", "He slipped off a ladder.", "The scaffold collapsed."]
    >>> reports_to_check(hr.read_codebook("construction"), texts, count=1, exclude=[1])
    [2]
    """
    if count < 0:
        raise HandrailError(
            msg("{count} reports cannot be chosen.", count=count), "Give a count of 0 or more."
        )
    reports, excluded = checked_texts(texts), set(exclude)
    taken = {text for row, text in enumerate(reports) if row in excluded}
    open_rows = [row for row, text in enumerate(reports) if text.strip() and text not in taken]
    pool = fair_sample(reports, max(MOST_UNCHECKED, count), np.array(open_rows, np.int64))
    firsts = {reports[row]: row for row in reversed(pool.tolist())}
    fresh = sorted(firsts, key=shuffle_key)
    if not fresh or not count:
        return []
    if isinstance(coder, Codebook):
        features = read_features(coder, fresh)
    else:
        clues = coder.definitions.clues if coder.definitions else None
        features = read_features(coder.book, fresh, clues)
    return [
        firsts[fresh[row]] for row in _diverse_picks(features, _uncertainty(coder, features), count)
    ]


def _uncertainty(coder: Codebook | TrainedCoder, features: Features) -> Floats:
    """Each code's uncertainty, from 0 to 1. Without labels, cue matches and denials are highest."""
    uncertainty = 0.01 + 0.5 * features.flag(SHOWN) + 0.25 * features.flag(DENIED)
    if isinstance(coder, TrainedCoder):
        chances = coder.probabilities(features)
        uncertainty = np.where(coder.learned, 4 * chances * (1 - chances), uncertainty)
    return np.asarray(uncertainty)


def _diverse_picks(features: Features, uncertainty: Floats, count: int) -> list[int]:
    """Greedy uncertainty sampling. Each pick discounts its factors and similar reports."""
    worth = uncertainty**2 / np.sqrt(uncertainty.sum(axis=0) + 1)
    pool = np.argsort(-worth.sum(axis=1), kind="stable")[: _CANDIDATES_PER_PICK * count]
    candidates, worth, uncertainty = features.rows(pool), worth[pool], uncertainty[pool]
    words = vocabulary_of(candidates.terms).tf_idf(candidates.terms)
    by_term = words.T.tocsr()
    covered, likeness = np.ones(uncertainty.shape[1]), np.zeros(len(pool))
    picks: list[int] = []
    for _ in range(min(count, len(pool))):
        gains = worth @ covered**-0.5 * (1 - likeness)
        gains[picks] = -np.inf
        picks.append(pick := int(gains.argmax()))
        covered += uncertainty[pick]
        likeness = np.maximum(likeness, (words[[pick]] @ by_term).toarray()[0])
    return [int(row) for row in pool[picks]]


def training_rows(reports: Sequence[str], labelled: Flags) -> Ints:
    """The rows of the training data: all labelled reports, and a sample of the others."""
    others = fair_sample(reports, MOST_UNCHECKED, np.flatnonzero(~labelled))
    return np.union1d(np.flatnonzero(labelled), others)


def _training_data(
    book: Codebook, texts: Iterable[object], labels: pd.DataFrame
) -> tuple[list[str], Floats, Ints]:
    """Texts, labels and positions, shuffled by content so that the rows' order has no effect."""
    reports = checked_texts(texts)
    answers = _checked_labels(book, labels, len(reports))
    rows = training_rows(reports, np.asarray(~np.isnan(answers).all(axis=1))).tolist()
    rows.sort(key=lambda row: (shuffle_key(reports[row]), answers[row].tobytes()))
    return [reports[row] for row in rows], answers[rows], np.array(rows, np.int64)


def _blank(book: Codebook, reports: int) -> Floats:
    return np.full((reports, len(book.factors)), np.nan)


def _checked_labels(book: Codebook, labels: pd.DataFrame, reports: int) -> Floats:
    """A column per factor of the book, with NaN for a blank."""
    if not isinstance(labels, pd.DataFrame) or (len(labels) != reports and labels.shape[1]):
        raise HandrailError(
            msg(
                "The labels are not a table with a row for each of the {reports:,} texts.",
                reports=reports,
            ),
            "Give a row per text, in the same order, and leave unchecked cells blank.",
        )
    if labels.columns.has_duplicates:
        twice = listed(labels.columns[labels.columns.duplicated()])
        raise HandrailError(
            msg("The labels have the column {twice} twice.", twice=twice), "Keep one."
        )
    names = [factor.name for factor in book.factors]
    answers = _blank(book, reports)
    for name, column in labels.items():
        if name not in names:
            raise HandrailError(
                msg(
                    "The labels have a column {name!r}, which is not a factor of the codebook.",
                    name=name,
                ),
                suggest(name, names) or "Remove the column, or add the factor.",
            )
        rows = np.flatnonzero(column.notna())
        cells = column.iloc[rows].astype(object).astype(str).str.strip().str.lower().to_numpy()
        ones, zeros = (
            np.isin(cells, forms) for forms in (("1", "1.0", "true"), ("0", "0.0", "false"))
        )
        if len(wrong := rows[~ones & ~zeros & (cells != "")]):
            raise HandrailError(
                msg(
                    "The label of {name!r} in row {row:,} is '{label}'.",
                    name=name,
                    row=wrong[0] + 1,
                    label=column.iloc[wrong[0]],
                ),
                "Write 1 if the report shows the factor, 0 if it does not, or leave it blank.",
            )
        answers[rows, names.index(str(name))] = np.select([ones, zeros], [1.0, 0.0], np.nan)
    return answers

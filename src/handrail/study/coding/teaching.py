"""What a study's coder learns from: definitions, columns of labels and people's decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from handrail.model.codebook import Codebook
from handrail.study.coding.column_labels import LabelRule, column_factors
from handrail.study.coding.merged import merged_table, part_labels
from handrail.study.coding.training import general_books, train_coder
from handrail.study.reports.corpus import Corpus
from handrail.study.settings import Study
from handrail.text.definitions.clues import is_defined_only
from handrail.text.sampling import fair_sample
from handrail.text.trained import TrainedCoder
from handrail.text.training import cross_coded, fold_coders, training_rows

_CELL = ["report", "factor", "present"]
# A column may label every report, and more than these would add much time and little accuracy.
MOST_FROM_COLUMNS = 5_000


@dataclass(frozen=True, eq=False)
class TrainingData:
    whole: Codebook
    book: Codebook
    """With merged factors apart, and without the definitions that are not to be coded from."""
    texts: pd.Series
    labels: pd.DataFrame

    def coder(self) -> TrainedCoder:
        return train_coder(self.book, self.texts, self.labels)

    def out_of_fold(self) -> pd.DataFrame:
        """Codes for the labelled reports, each from a coder that saw no label of it."""
        codes = cross_coded(self.book, self.texts, self.labels, general=general_books(self.book))
        return merged_table(self.whole, codes)

    def fold_coders(self) -> Iterator[tuple[pd.Index, TrainedCoder]]:
        """The lines of some labelled reports, and a coder that saw no label of them."""
        folds = fold_coders(self.book, self.texts, self.labels, general=general_books(self.book))
        return ((self.texts.index[rows], coder) for rows, coder, _ in folds)


def training_data(
    study: Study, corpus: Corpus, book: Codebook, decided: pd.DataFrame, rules: Sequence[LabelRule]
) -> TrainingData | None:
    """None if there is nothing to learn. People's decisions overrule the columns' labels."""
    if not study.content.coding.train:
        return None
    apart, texts = _to_infer(study, book), corpus.texts.tolist()
    said = pd.concat(
        [_from_column(rule, corpus, book, decided) for rule in rules] + [decided[_CELL]]
    )
    if said.empty and not any(map(is_defined_only, apart.factors)):
        return None
    said = part_labels(book, said.astype({"report": int, "present": bool}), corpus.texts)
    said = said.drop_duplicates(["report", "factor"], keep="last")
    labels = said.pivot(index="report", columns="factor", values="present").astype(float)
    rows = training_rows(texts, np.isin(np.arange(len(texts)), labels.index))
    labels = labels.reindex(rows).set_axis(corpus.texts.index[rows])
    return TrainingData(book, apart, corpus.texts.iloc[rows], labels)


def _from_column(
    rule: LabelRule, corpus: Corpus, book: Codebook, decided: pd.DataFrame
) -> pd.DataFrame:
    """As decisions, for a sample of the reports on whose factors people have not decided."""
    labels = rule.labels(corpus).reset_index(drop=True).dropna()
    dimensions = {one.dimension for one in book.factors if one.name in rule.factors}
    near = [
        part.name
        for one in book.factors
        if one.dimension in dimensions
        for part in one.with_parts()
    ]
    open_rows = np.setdiff1d(labels.index, decided["report"][decided["factor"].isin(near)])
    rows = fair_sample(corpus.texts.tolist(), MOST_FROM_COLUMNS, open_rows.astype(np.int64))
    cells = labels.loc[rows].melt(var_name="factor", value_name="present", ignore_index=False)
    return cells.reset_index(names="report")


def _to_infer(study: Study, book: Codebook) -> Codebook:
    """A factor that a column or a language model codes gets no guesses from its definition too."""
    filled, asks_model = column_factors(study, book), study.content.coding.model_codes
    taken = {
        part.name
        for one in book.factors
        if asks_model or one.name in filled
        for part in one.apart()
    }
    apart = book.apart()
    factors = (replace(one, definition="") if one.name in taken else one for one in apart.factors)
    return replace(apart, factors=tuple(factors)) if taken else apart

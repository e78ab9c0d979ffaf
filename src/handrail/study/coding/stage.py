"""The coding stage: cues, the trained coder, the language model, then people's decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from handrail.formats.decision_log import read_decisions
from handrail.model.codebook import Codebook
from handrail.model.decisions import Decision
from handrail.model.progress import Progress
from handrail.study.coding.books import codebook_files, study_book
from handrail.study.coding.column_labels import label_rules
from handrail.study.coding.encoder import Encoder
from handrail.study.coding.one_of import one_each
from handrail.study.coding.overrides import with_decisions, without_rejected_columns
from handrail.study.coding.teaching import TrainingData, training_data
from handrail.study.coding.text_factors import code_texts
from handrail.study.decisions.applying import MatchedDecisions, match_decisions
from handrail.study.decisions.factor_names import FactorNames
from handrail.study.decisions.report_finder import ReportFinder
from handrail.study.reports.corpus import Corpus, read_corpus
from handrail.study.reports.readable import without_unreadable
from handrail.study.settings import Study, beside_study
from handrail.study.variables import INFERRED, Variable
from handrail.text.language_model import ModelCoding
from handrail.text.trained import TrainedCoder


@dataclass(frozen=True, eq=False)
class Coded:
    corpus: Corpus
    finder: ReportFinder
    book: Codebook | None
    """All the study's books as one."""
    coder: Codebook | TrainedCoder | None
    encoder: Encoder
    factors: Mapping[str, Variable]
    """With people's decisions applied. Those of a `one_of` dimension are yes/no factors here."""
    undecided: Mapping[str, Variable]
    """The yes/no factors before the decisions, as the coder that learned from those finds them."""
    machine: pd.DataFrame
    """The yes/no factors before the decisions, with out-of-fold codes for the checked reports."""
    outcome: Variable | None
    decided: MatchedDecisions
    by_model: ModelCoding | None
    files: Sequence[Path]
    """The codebooks and the decisions, where the study has them."""
    training: TrainingData | None
    """Kept where there are columns of labels, to compare the texts with them."""
    learned_from_decisions: bool

    @property
    def names(self) -> FactorNames:
        return _names_of({name: self.factors[name] for name in self.machine.columns}, self.book)


def _names_of(factors: Mapping[str, Variable], book: Codebook | None) -> FactorNames:
    dimensions = {name: one.dimension for name, one in factors.items()}
    return FactorNames(list(factors), book, dimensions, {x: factors[x].formerly for x in factors})


def reports_in_use(
    study: Study, book: Codebook | None, progress: Progress
) -> tuple[Corpus, ReportFinder, Sequence[Decision]]:
    needs_text = bool(book) or study.content.reads_quantities
    corpus = read_corpus(study, needs_text, partial(progress, "Reading the reports"))
    log = decisions_file(study)
    decisions = read_decisions(log) if log else []
    finder = ReportFinder(corpus, decisions)
    if book:
        decided_rows = {row for one in decisions for row in finder.find(one.report)}
        readable = without_unreadable(study, corpus, book, bulletins=True, keep=decided_rows)
        # A finder gives positions, which change when reports are left out.
        if readable is not corpus:
            corpus, finder = readable, ReportFinder(readable, decisions)
    return corpus, finder, decisions


def code_study(study: Study, progress: Progress) -> Coded:
    progress("Reading the reports", 0, 1)
    book = study_book(study)
    corpus, finder, decisions = reports_in_use(study, book, progress)
    log = decisions_file(study)
    # The outcome comes first, so that a fault in it is reported before the slow coding.
    encoder = Encoder(labels=label_rules(study, corpus, book))
    outcome = encoder.fit_outcome(study, corpus)

    coder: Codebook | TrainedCoder | None = book
    from_texts: dict[str, Variable] = {}
    by_model = out_of_fold = rejected = data = None
    if book:
        names = FactorNames([factor.name for factor in book.factors], book)
        checked = match_decisions(decisions, finder, names)
        rejected = checked.rejected_parts(names)
        if data := training_data(study, corpus, book, checked.by_part, encoder.labels):
            progress("Training the coder", 0, 1)
            coder = data.coder()
            if len(checked.by_part):
                lines = corpus.texts.index[checked.by_part["report"].unique()]
                out_of_fold = data.out_of_fold().loc[lambda codes: codes.index.isin(lines)]
        from_texts, by_model = code_texts(study, corpus, book, coder or book, progress, rejected)
    factors = encoder.fit_factors(study, corpus, from_texts)
    if rejected is not None:
        factors |= without_rejected_columns(factors, rejected)
    with study.source.at("factors"):
        yes_no = {name: one for name, one in one_each(factors, book).items() if not one.graded}
    codes = {name: _machine_code(factor, out_of_fold) for name, factor in yes_no.items()}
    # Where a column of labels is filled, it is the machine's code, in or out of fold.
    for rule in encoder.labels:
        for name, labels in rule.labels(corpus).items():
            codes[str(name)] = codes[str(name)].where(labels.isna(), yes_no[str(name)].found)
    machine = pd.DataFrame(codes, corpus.texts.index)
    names = _names_of(yes_no, book)
    # A column or the language model outweighs an out-of-fold rival, as it does any other.
    for rivals in map(list, names.choices.values()):
        if (both := machine[rivals].sum(axis=1) > 1).any():
            machine.loc[both, rivals] = pd.DataFrame({one: yes_no[one].found for one in rivals})
    decided = match_decisions(decisions, finder, names)
    for name in decided.final["factor"].unique():
        factors[name] = with_decisions(factors[name], decided, corpus)
    factors = one_each(factors, book)
    read = (file for file in (*codebook_files(study), log) if file and file.exists())
    files = [study.source.real(file).absolute() for file in read]
    return Coded(
        corpus,
        finder,
        book,
        coder,
        encoder,
        factors,
        yes_no,
        machine,
        outcome,
        decided,
        by_model,
        files,
        data if encoder.labels else None,
        out_of_fold is not None,
    )


def decisions_file(study: Study) -> Path | None:
    name = study.content.coding.decisions
    return None if name == "none" else beside_study(study, name)


def _machine_code(factor: Variable, out_of_fold: pd.DataFrame | None) -> pd.Series:
    """Out-of-fold codes for the training reports, on which the coder would look too good."""
    if out_of_fold is None or factor.name not in out_of_fold.columns:
        return factor.found
    found = factor.found.copy()
    found[out_of_fold.index] = out_of_fold[factor.name]
    for reading in factor.readings:
        if reading.basis not in ("cue", *INFERRED):
            found |= reading.matches.hits
    return found

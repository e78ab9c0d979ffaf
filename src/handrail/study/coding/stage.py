"""The coding stage: cues, then the trained coder and the language model, then people's word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from handrail.formats.codebooks import bundled_codebooks, codebook_path, read_codebook
from handrail.formats.decision_log import read_decisions
from handrail.model.codebook import Codebook
from handrail.model.decisions import Decision
from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.study.coding.factors import read_outcome, with_column_factors
from handrail.study.coding.merged import part_labels, united, united_table
from handrail.study.decisions.applying import Decided, match_decisions
from handrail.study.decisions.factor_names import FactorNames
from handrail.study.decisions.report_finder import ReportFinder, quoted_spans
from handrail.study.names import code_of
from handrail.study.reports.corpus import Corpus, read_corpus
from handrail.study.reports.readable import without_unreadable
from handrail.study.settings import DEFAULT_CODEBOOK, Study, work_folder
from handrail.study.tables.cell_tests import Matches
from handrail.study.variables import (
    Reading,
    Variable,
    found_by_any,
)
from handrail.text.coder import Coding, candidate_finder, coding_of
from handrail.text.language_model import ModelCoding, code_with_model
from handrail.text.model_settings import LanguageModel
from handrail.text.trained import TrainedCoder
from handrail.text.training import cross_coded, train_coder, training_rows

_SPAN_COLUMNS = ["report", "start", "end", "sentence_start", "sentence_end"]


@dataclass(frozen=True, eq=False)
class Coded:
    corpus: Corpus
    finder: ReportFinder
    book: Codebook | None
    coder: Codebook | TrainedCoder | None
    factors: Mapping[str, Variable]
    """With people's decisions applied."""
    machine: pd.DataFrame
    """The yes/no factors before the decisions, each report coded without learning from its own."""
    outcome: Variable | None
    decided: Decided
    by_model: ModelCoding | None
    files: Sequence[Path]
    """The codebook and the decisions, where the study has them."""

    @property
    def names(self) -> FactorNames:
        return FactorNames(list(self.machine.columns), self.book)


def code_study(study: Study, progress: Progress) -> Coded:
    settings = study.content
    progress("Reading the reports", 0, 1)
    book_file = codebook_file(study)
    book = read_codebook(book_file).in_language(settings.language) if book_file else None
    needs_text = bool(book) or settings.reads_quantities
    corpus = read_corpus(study, needs_text, partial(progress, "Reading the reports"))
    log = decisions_file(study)
    decisions = read_decisions(log) if log else []
    if book:
        corpus = without_unreadable(
            study, corpus, book, decided=partial(_decided, corpus, decisions)
        )
    outcome, finder = read_outcome(study, corpus), ReportFinder(corpus, decisions)

    coder: Codebook | TrainedCoder | None = book
    coded: dict[str, Variable] = {}
    by_model = unseen = rejected = None
    if book:
        names = FactorNames([factor.name for factor in book.factors], book)
        taught = match_decisions(decisions, finder, names)
        rejected = taught.rejected_parts(names)
        if settings.coding.train and len(taught.by_part):
            progress("Learning from the checked reports", 0, 1)
            texts, labels = lesson_of(corpus, part_labels(book, taught.by_part, corpus.texts))
            coder = train_coder(book.apart(), texts, labels)
            unseen = united_table(book, cross_coded(book.apart(), texts, labels))
        coded, by_model = code_texts(study, corpus, book, coder or book, progress, rejected)
    factors = with_column_factors(study, corpus, coded)
    if rejected is not None:
        factors |= _without_rejected_columns(factors, rejected)
    yes_no = {name: factor for name, factor in factors.items() if not factor.graded}
    machine = pd.DataFrame(
        {name: _machine_code(factor, unseen) for name, factor in yes_no.items()}, corpus.texts.index
    )
    decided = match_decisions(decisions, finder, FactorNames(list(yes_no), book))
    for name in decided.final["factor"].unique():
        factors[name] = _overruled(factors[name], decided, corpus)
    files = [file.absolute() for file in (book_file, log) if file and file.exists()]
    return Coded(corpus, finder, book, coder, factors, machine, outcome, decided, by_model, files)


def _decided(corpus: Corpus, decisions: Sequence[Decision]) -> set[int]:
    keys = {one.report for one in decisions}
    return (
        set(chain.from_iterable(map(ReportFinder(corpus, decisions).find, keys))) if keys else set()
    )


def lesson_of(corpus: Corpus, decided: pd.DataFrame) -> tuple[pd.Series, pd.DataFrame]:
    """The texts that a coder learns from, and their labels, given the decisions that stand."""
    labels = decided.pivot(index="report", columns="factor", values="present").astype(float)
    labelled = np.isin(np.arange(len(corpus.texts)), labels.index)
    rows = training_rows(corpus.texts.tolist(), labelled)
    return corpus.texts.iloc[rows], labels.reindex(rows).set_axis(corpus.texts.index[rows])


def code_texts(
    study: Study,
    corpus: Corpus,
    book: Codebook,
    coder: Codebook | TrainedCoder,
    progress: Progress,
    rejected: pd.DataFrame | None = None,
) -> tuple[dict[str, Variable], ModelCoding | None]:
    """The codebook's factors as the study's coders find them, less their `rejected` parts."""
    progress("Coding the texts", 0, 1)
    coder = coder.apart() if isinstance(coder, Codebook) else coder
    found = corpus.memory.scan(
        "codes", candidate_finder(coder), partial(progress, "Coding the texts")
    )
    coding = coding_of(coder, found, corpus.texts.index)
    if list(coding.table) != [factor.name for factor in book.factors]:
        coding = united(book, coding, rejected)
    by_model = _ask_language_model(study, book, corpus, progress)
    return _coded_factors(corpus, book, coding, by_model), by_model


def decisions_file(study: Study) -> Path | None:
    name = study.content.coding.decisions
    return None if name == "none" else study.source.path.parent / name


def codebook_file(study: Study) -> Path | None:
    default = "none" if study.content.factors else DEFAULT_CODEBOOK
    name = study.content.codebook or default
    if name == "none":
        return None
    beside = study.source.path.parent / name.replace("\\", "/")
    with study.source.at("codebook"):
        is_file = beside.suffix or (name not in bundled_codebooks() and beside.is_file())
        return codebook_path(beside if is_file else name)


def _ask_language_model(
    study: Study, book: Codebook, corpus: Corpus, progress: Progress
) -> ModelCoding | None:
    if (given := study.content.coding.language_model) is None:
        return None
    stage = f"Asking {given.model} at {given.address}"
    progress(stage, 0, 1)
    with study.source.at("coding", "language_model"):
        settings = LanguageModel(**given.model_dump(exclude_none=True))
        cache = work_folder(study.source.path) / "replies"
        return code_with_model(settings, book, corpus.texts, cache, partial(progress, stage))


def _text_reading(basis: str, description: str, texts: pd.Series, spans: pd.DataFrame) -> Reading:
    found = np.zeros(len(texts), dtype=bool)
    found[spans["report"]] = True
    passed = pd.Series(found, index=texts.index, dtype="boolean")
    return Reading(basis, None, description, texts, Matches(passed, spans))


def _coded_factors(
    corpus: Corpus, book: Codebook, coding: Coding, by_model: ModelCoding | None
) -> dict[str, Variable]:
    # A hint marks no words: it is a sentence to look at, and no proof.
    hints = coding.hints.assign(
        start=coding.hints["sentence_start"], end=coding.hints["sentence_start"]
    )
    sources = [
        ("cue", t("cues in the texts"), coding.quotes),
        *([("language model", t("the language model"), by_model.quotes)] if by_model else []),
        ("inferred", t("inference from the checked reports"), hints),
    ]
    by_factor = [(basis, words, _by_factor(spans, book)) for basis, words, spans in sources]
    factors, other_names = {}, book.other_names
    for factor in book.factors:
        readings = tuple(
            _text_reading(basis, description, corpus.texts, own)
            for basis, description, spans in by_factor
            if len(own := spans[factor.name]) or basis == "cue"
        )
        factors[factor.name] = Variable(
            name=factor.name,
            values=found_by_any(readings, factor.states),
            readings=readings,
            dimension=factor.dimension,
            definition=factor.definition,
            bad_state=factor.bad_state,
            ruled_out=coding.ruled_out[factor.name],
            other_name=other_names.get(factor.name),
        )
    return factors


def _by_factor(spans: pd.DataFrame, book: Codebook) -> dict[str, pd.DataFrame]:
    rows, offsets = spans.groupby("factor").indices, spans[_SPAN_COLUMNS].astype(np.int32)
    return {
        one.name: offsets.iloc[np.asarray(rows.get(one.name, []), np.intp)].reset_index(drop=True)
        for one in book.factors
    }


def _machine_code(factor: Variable, unseen: pd.DataFrame | None) -> pd.Series:
    """A coder that has learned from a report would look better on it than it is."""
    if unseen is None or factor.name not in unseen.columns:
        return factor.found
    found = factor.found.copy()
    found[unseen.index] = unseen[factor.name]
    for reading in factor.readings:
        if reading.basis not in ("cue", "inferred"):
            found |= reading.matches.hits
    return found


def _without(reading: Reading, reports: pd.Series) -> Reading:
    passed, spans = reading.matches.passed.copy(), reading.matches.spans
    passed.iloc[reports.to_numpy()] = False
    return replace(reading, matches=Matches(passed, spans[~spans["report"].isin(reports)]))


def _without_rejected_columns(
    factors: Mapping[str, Variable], rejected: pd.DataFrame
) -> dict[str, Variable]:
    """A column that the study adds to a merged factor belongs to the part whose code it keeps."""
    changed = {}
    for name in rejected["whole"].unique():
        factor, noes = factors[name], rejected[rejected["whole"] == name]
        if code := code_of(name):
            reports = noes["report"][noes["factor"].map(code_of) == code]
            readings = tuple(
                _without(one, reports) if one.column else one for one in factor.readings
            )
            values = found_by_any(readings, factor.states)
            changed[name] = replace(factor, values=values, readings=readings)
    return changed


def _overruled(factor: Variable, decided: Decided, corpus: Corpus) -> Variable:
    """The factor as people decided it. A quote stays only where its code stands."""
    decisions = decided.of_factor(factor.name)
    values = factor.values.copy()
    values.iloc[decisions["report"].to_numpy()] = np.where(decisions["present"], *factor.states)
    rejected = decisions["report"][~decisions["present"]]
    # What a person confirmed is no longer an inference.
    readings = [
        _without(reading, decisions["report"] if reading.basis == "inferred" else rejected)
        for reading in factor.readings
    ]
    marked: dict[int, set[tuple[int, int]]] = {}
    for vote in decided.upheld(factor.name).to_dict("records"):
        found = quoted_spans(corpus.full_texts.iloc[vote["report"]], vote["quote"], vote["spans"])
        marked.setdefault(vote["report"], set()).update((one.start, one.end) for one in found)
    rows = [(report, *span) for report, own in marked.items() for span in sorted(own) or [(0, 0)]]
    spans = pd.DataFrame(rows, columns=["report", "start", "end"], dtype="int64")
    readings.append(_text_reading("decision", t("people's decisions"), corpus.full_texts, spans))
    return replace(factor, values=values, readings=tuple(readings))

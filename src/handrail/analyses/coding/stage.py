"""How far the codes can be trusted: who gave them, how people agree, and what is still new."""

from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from handrail.analyses.coding.inferring import label_columns, suggested_cues
from handrail.analyses.coding.results import CodingResult
from handrail.model.arrays import Ints
from handrail.model.language import t
from handrail.model.progress import Progress
from handrail.study.coding.stage import Coded
from handrail.study.coding.text_factors import by_definition
from handrail.study.decisions.applying import MatchedDecisions
from handrail.study.decisions.factor_names import FactorNames
from handrail.study.run import Run, once_per_run
from handrail.study.settings import CodingKeys, NetworkKeys
from handrail.text.agreement import Agreement, Disagreement, agreement
from handrail.text.open_coding.concepts import concepts_of, fault_finder
from handrail.text.saturation import saturation


@once_per_run
def coding_quality(run: Run[NetworkKeys]) -> CodingResult | None:
    describe = partial(describe_coding, run.coded, run.progress)
    return run.cache_after_coding.run("quality", describe, CodingKeys)


def describe_coding(coded: Coded, progress: Progress) -> CodingResult | None:
    corpus, decided = coded.corpus, coded.decided
    if coded.book is None and decided.votes.empty and not decided.unmatched:
        return None
    codes: Counter[str] = Counter()
    for name in coded.machine.columns:
        counted = np.zeros(len(corpus.ids), dtype=bool)
        for reading in coded.factors[name].readings:
            passed = reading.matches.hits
            codes[reading.basis] += int((passed & ~counted).sum())
            counted |= passed
    final = decided.final
    machine = coded.machine.iloc[final["report"]].to_numpy(dtype=bool)
    columns = coded.machine.columns.get_indexer(pd.Index(final["factor"]))
    before = machine[np.arange(len(final)), columns]
    for factor in coded.factors.values():
        if factor.graded and factor.readings[0].basis == "quantity":
            codes["quantity"] += int(factor.readings[0].matches.passed.sum())
    failed = coded.by_model.failed if coded.by_model else ()
    by_factor = by_concept = None
    concept_reports: dict[str, str] = {}
    if coded.book:
        step = partial(progress, "Looking for further causes")
        wordings = corpus.cache.scan("causes", fault_finder(corpus.texts.tolist()), step)
        order = _chronological(coded)
        by_concept = saturation(concepts := concepts_of(wordings), len(order), order)
        new = concepts[concepts["concept"].isin(by_concept.new_concepts)].drop_duplicates("concept")
        concept_reports = dict(zip(new["concept"], corpus.ids.iloc[new["report"]], strict=True))
        causes = [factor.name for factor in coded.book.factors if factor.kind == "cause"]
        names = causes or [factor.name for factor in coded.book.factors]
        found, report = np.nonzero([coded.factors[name].found for name in names])
        mentions = {"report": report, "concept": np.array(names, dtype=object)[found]}
        by_factor = saturation(pd.DataFrame(mentions), len(order), order)
    return CodingResult(
        codes={basis: count for basis, count in codes.items() if count},
        trained=coded.learned_from_decisions,
        by_definition=tuple(by_definition(coded.book, coded.coder) if coded.book else ()),
        suggested_cues=suggested_cues(coded),
        label_columns=tuple(label_columns(coded, progress)),
        checked_reports=final["report"].nunique(),
        decisions=len(final),
        added=int((final["present"] & ~before).sum()),
        removed=int((~final["present"] & before).sum()),
        unmatched_decisions=len(decided.unmatched),
        to_recheck=decided.to_recheck["report"].nunique(),
        coders=tuple(sorted(decided.votes["coder"].unique())),
        agreement=coder_agreement(decided, coded.names, corpus.ids),
        rejected_model_codes=coded.by_model.rejected if coded.by_model else 0,
        unanswered_by_model=tuple(corpus.ids.iloc[list(failed)]),
        factor_saturation=by_factor,
        concept_saturation=by_concept,
        concept_reports=concept_reports,
    )


def coder_agreement(
    decided: MatchedDecisions, names: FactorNames, ids: pd.Series
) -> Agreement | None:
    """Votes from before a split are compared with each other, as they answer another question."""
    votes, old = decided.votes, decided.before_split
    old = old.assign(factor=[t("{factor} (before it was split)", factor=x) for x in old["factor"]])
    votes = pd.concat([votes.loc[~votes["inherited"], list(old)], old])
    if not votes.duplicated(["report", "factor"]).any():
        return None
    found = agreement(votes.assign(report=ids.to_numpy()[votes["report"]]))
    # Two different choices in a `one_of` dimension are one disagreement.
    rivals_of = {name: rivals for rivals in names.choices.values() for name in rivals}
    settled = decided.settlements.assign(report=ids.to_numpy()[decided.settlements["report"]])
    settlers = settled.set_index(["report", "factor"])["coder"].to_dict()
    disputes: dict[object, Disagreement] = {}
    for one in found.disagreements:
        one = replace(one, settled_by=settlers.get((one.report, one.factor), ""))
        key = one.report, rivals_of.get(one.factor, one.factor)
        if (first := disputes.setdefault(key, one)) is not one:
            disputes[key] = replace(first, instead=(*first.instead, one.factor))
    return replace(found, disagreements=tuple(disputes.values()))


def _chronological(coded: Coded) -> Ints:
    """Earliest first, and undated last; the file's order if there are no dates."""
    if (dates := coded.corpus.dates) is None:
        return np.arange(len(coded.corpus.ids))
    shuffled = coded.finder.random_order
    return shuffled[np.argsort(dates.to_numpy()[shuffled], kind="stable")]

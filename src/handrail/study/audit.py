"""The audit: what could mislead a reader of this study, in plain words, with the remedy."""

from collections.abc import Iterator, Sequence

import pandas as pd

from handrail.analysis.checks import PeriodShift, period_shift
from handrail.model.wording import counted, in_words, percent
from handrail.study.cell_tests import folded
from handrail.study.coding import Coded
from handrail.study.corpus import Corpus
from handrail.study.hierarchy_findings import hierarchy_audit
from handrail.study.network import Learned
from handrail.study.results import Finding
from handrail.study.results.factors import CodingResult, Coverage, FactorResult
from handrail.study.results.hierarchy import CrossValidation
from handrail.study.roles import Roles
from handrail.study.settings import Study
from handrail.study.settings.reports import YEAR

SILENT_BELOW = 0.05
UNSTABLE_BELOW = 0.5
SPARSE_FROM = 0.25


def audit(
    study: Study,
    coded: Coded,
    coding: CodingResult | None,
    roles: Roles,
    coverage: Sequence[Coverage],
    factors: Sequence[FactorResult],
    learned: Learned,
    validation: CrossValidation | None,
) -> tuple[Finding, ...]:
    """The findings, gravest first."""
    return (
        *_silent_dimensions(coverage),
        *([] if roles.given_accident or study.content.exposure else [_no_controls(roles)]),
        *_leaks(roles),
        *(_against_baseline(validation) if validation else ()),
        *hierarchy_audit(learned),
        *_seemingly_protective(roles, factors),
        *_seemingly_safe(roles, factors),
        *_period_shifts(coded.corpus, roles),
        *_unchecked_coder(coded, factors),
        *_loose_ends(coded, coding),
        *_duplicates(coded.corpus),
        *_constant_factors(roles),
        *_unstable_arcs(learned),
        *_sparse_tables(learned),
    )


def _silent_dimensions(coverage: Sequence[Coverage]) -> Iterator[Finding]:
    silent = {
        row: row.in_texts.share or 0.0
        for row in coverage
        if row.in_texts and (row.in_texts.share or 0.0) < SILENT_BELOW
    }
    if silent:
        named = [f"“{row.title}” ({percent(share)} of reports)" for row, share in silent.items()]
        yield Finding(
            "source-silent",
            f"The texts hardly speak of {in_words(named)}. A low share there means that it was "
            "not written down, not that it did not happen.",
            "Do not rank these factors against the others. Add full investigation reports, or "
            "columns that record them.",
            tuple(row.dimension for row in silent),
        )


def _no_controls(roles: Roles) -> Finding:
    what = "which factors accidents have"
    if roles.outcome:
        what += " and how those accidents ended"
    return Finding(
        "no-controls",
        f"Every report is an accident. The study shows {what}, but not how much a factor raises "
        "the chance of having one: a factor may be just as common in work that ends safely.",
        "That needs the same factors recorded in ordinary work: routine inspections (`exposure`), "
        "or sites and shifts without an accident (the designs `case-control` and `cohort`).",
    )


def _leaks(roles: Roles) -> Iterator[Finding]:
    for name, evidence in roles.leaks.items():
        yield Finding(
            "outcome-leak",
            f"“{name}” seems to restate the outcome: {evidence}. It is described, but kept out of "
            "the network and the scenarios.",
            "If it was settled before the accident, give it `after_event: false` under `factors`.",
            (name,),
        )


def _against_baseline(found: CrossValidation) -> Iterator[Finding]:
    matrix, (low, high) = found.confusion, found.auc.interval
    right, guessed = matrix.accuracy or 0.0, matrix.majority_accuracy or 0.0
    if low <= 0.5 or found.brier >= found.baseline_brier:
        yield Finding(
            "no-better-than-baseline",
            f"In reports that it has not seen, the network predicts “{found.target}” no better "
            f"than a guess: AUC {found.auc.value:.2f} ({low:.2f} to {high:.2f}) against 0.5, and "
            f"a Brier score of {found.brier:.4f} against {found.baseline_brier:.4f}.",
            "Do not use it to predict. That takes more reports, or factors that bear on it.",
            (found.target,),
        )
    elif right <= guessed:
        yield Finding(
            "no-better-than-baseline",
            f"At a threshold of {matrix.threshold:g}, the network is right about “{found.target}” "
            f"in {percent(right, 1)} of unseen reports, and always guessing the commoner answer in "
            f"{percent(guessed, 1)}. It does rank reports better than chance (AUC "
            f"{found.auc.value:.2f}).",
            "Use its chances to rank reports, and not as a yes or no.",
            (found.target,),
        )


def _seemingly_protective(roles: Roles, factors: Sequence[FactorResult]) -> Iterator[Finding]:
    milder = {
        row.name: link
        for row in factors
        if (link := row.outcome)
        and row.state == roles.factors[row.factor].bad_state
        and link.severity_ratio
        and link.severity_ratio.interval[1] < 1
    }
    if milder and roles.outcome:
        named = [
            f"“{name}” ({percent(link.outcome_share_with.share or 0)} against "
            f"{percent(link.outcome_share_without.share or 0)} without)"
            for name, link in milder.items()
        ]
        yield Finding(
            "implausible-direction",
            f"Accidents are less often “{roles.outcome.name}” when they mention "
            f"{in_words(named)}. That is no protection: survivors can tell what happened, and some "
            "hazards cause many lesser accidents.",
            "Judge a factor by the severe accidents that it touches, as the rankings here do, and "
            "never by this ratio.",
            tuple(milder),
        )


def _seemingly_safe(roles: Roles, factors: Sequence[FactorResult]) -> Iterator[Finding]:
    rarer = [
        row.name
        for row in factors
        if row.state == roles.factors[row.factor].bad_state
        and row.risk
        and row.risk.ratio
        and row.risk.ratio.interval[1] < 1
    ]
    if rarer:
        yield Finding(
            "implausible-direction",
            f"Accidents have {in_words([f'“{name}”' for name in rarer])} less often than ordinary "
            "work does. A hazard hardly protects: more likely, it is recorded less in accidents.",
            "Record both with one checklist, or give a `mention_rate` under `exposure`.",
            tuple(rarer),
        )


def _period_shifts(corpus: Corpus, roles: Roles) -> Iterator[Finding]:
    if corpus.years is None:
        return
    years = corpus.years.astype("category")
    shifts: dict[str, PeriodShift] = {}
    for variable in [*roles.outcomes, *roles.factors.values()]:
        cases = pd.DataFrame({"values": variable.values, YEAR: years})
        for state in variable.shown_states:
            if shift := period_shift(cases, "values", state, YEAR):
                shifts[variable.label(state)] = shift
    if not shifts:
        return
    named = [
        f"“{name}” ({percent(shift.lowest.share or 0)} in {shift.lowest_period}, "
        f"{percent(shift.highest.share or 0)} in {shift.highest_period})"
        for name, shift in shifts.items()
    ]
    remedy = "Check whether reporting changed, or study one period with `where`."
    if roles.outcome and not (roles.hierarchy and roles.hierarchy.top == roles.outcome.name):
        adjusted = YEAR in map(folded, roles.adjust_for)
        remedy += (
            " Ratios and the diagnosis already compare like years."
            if adjusted
            else " Add `adjust_for: [year]` to compare like years."
        )
    yield Finding(
        "period-shift",
        f"Shares jump between years for {in_words(named, most=3)}. Reporting may have changed more "
        "than the work did.",
        remedy,
        tuple(shifts),
    )


def _unchecked_coder(coded: Coded, factors: Sequence[FactorResult]) -> Iterator[Finding]:
    from_text = {factor.name for factor in coded.book.factors} if coded.book else set()
    unchecked = [row.factor for row in factors if row.factor in from_text and row.corrected is None]
    if unchecked and len(coded.decided.final) < coded.machine.size:
        yield Finding(
            "unchecked-coder",
            f"For {counted(len(unchecked), 'factor')}, the texts were coded by machine and no "
            "random sample has been checked. The intervals allow for chance, but not for codes "
            "that are missed or wrong.",
            "Check a random sample: `handrail code STUDY --check sheet.xlsx`.",
            tuple(unchecked),
        )


def _loose_ends(coded: Coded, coding: CodingResult | None) -> Iterator[Finding]:
    if unmatched := coded.decided.unmatched:
        names = dict.fromkeys((decision.factor, decision.codebook) for decision in unmatched)
        gone = [name for name, book in names if coded.names.now(name, book) is None]
        why = f"on factors that the study no longer has, such as “{gone[0]}”" if gone else ""
        yield Finding(
            "unmatched-decisions",
            f"Not applied: {counted(len(unmatched), 'coding decision')} "
            f"{why or 'on reports that are not in the study now'}. They stay on file.",
            "If you renamed a factor, list its old name under `formerly` in the codebook.",
            tuple(gone),
        )
    if coding and (unanswered := list(coding.unanswered_by_model)):
        yield Finding(
            "model-unanswered",
            f"The language model gave no usable reply for {counted(len(unanswered), 'report')} "
            f"({in_words(unanswered)}), which may lack codes.",
            "Run the study again: only those reports are sent.",
            tuple(unanswered),
        )


def _duplicates(corpus: Corpus) -> Iterator[Finding]:
    if copies := corpus.duplicates:
        pairs = [
            f"{one.report} {'repeats' if one.exact else 'is near'} {one.original}" for one in copies
        ]
        yield Finding(
            "duplicates",
            f"The text of an earlier report comes again in {counted(len(copies), 'report')}: "
            f"{in_words(pairs, most=3)}. Each is counted as an accident of its own.",
            "If they repeat one accident, set `duplicates: drop` under `reports`.",
            tuple(one.report for one in copies),
        )


def _constant_factors(roles: Roles) -> Iterator[Finding]:
    constant = [name for name, factor in roles.factors.items() if factor.values.nunique() < 2]
    if constant:
        yield Finding(
            "constant-factor",
            f"Nothing can be learned about {in_words([f'“{name}”' for name in constant])}: "
            "found in no report, or the same in all.",
            "Check the cues or the column's test against the words that these reports use.",
            tuple(constant),
        )


def _unstable_arcs(learned: Learned) -> Iterator[Finding]:
    weak = [
        f"{arc.parent} → {arc.child}"
        for arc in learned.findings.arcs
        if arc.strength < UNSTABLE_BELOW
    ]
    if weak:
        yield Finding(
            "unstable-arc",
            f"Of the network's {counted(len(learned.findings.arcs), 'arc')}, "
            f"{len(weak):,} came back in "
            f"fewer than half of the resamples: {in_words(weak, most=3)}.",
            "Build no conclusion on them. Require or forbid an arc if you know better.",
            tuple(weak),
        )


def _sparse_tables(learned: Learned) -> Iterator[Finding]:
    sparse = {
        name: f"“{name}” ({empty:,} of {rows:,})"
        for name, (empty, rows) in learned.empty_rows.items()
        if empty >= SPARSE_FROM * rows
    }
    if sparse:
        yield Finding(
            "sparse-table",
            "Many combinations of parents occur in no report, for "
            f"{in_words(list(sparse.values()))}. There the numbers come from smoothing.",
            "Do not query the network about such combinations, or lower `max_parents`.",
            tuple(sparse),
        )

"""Findings on the reports and their columns."""

from collections.abc import Iterator

import pandas as pd

from handrail.analyses.audit.results import AuditFinding
from handrail.analyses.trends.results import TrendResults
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, quoted, sentences
from handrail.stats.checks import PeriodShift, derivations, period_shift
from handrail.study.names import folded
from handrail.study.reports.corpus import Corpus
from handrail.study.roles.assigning import Roles
from handrail.study.settings.reports import YEAR


def no_controls(roles: Roles) -> AuditFinding:
    return AuditFinding(
        "no-controls",
        t(
            "Every report is an accident. The study shows which factors accidents have "
            "and how those accidents ended, but not how much a factor raises the chance "
            "of having one: a factor may be just as common in work that ends safely."
        )
        if roles.outcome
        else t(
            "Every report is an accident. The study shows which factors accidents have, "
            "but not how much a factor raises the chance of having one: a factor may be "
            "just as common in work that ends safely."
        ),
        t(
            "That needs the same factors recorded in ordinary work: routine inspections "
            "(`exposure`), or sites and shifts without an accident (the designs "
            "`case-control` and `cohort`)."
        ),
    )


def derived_columns(roles: Roles) -> Iterator[AuditFinding]:
    sources = {
        one.name: columns
        for one in [*roles.predictors, *roles.outcomes]
        if (columns := {reading.column for reading in one.readings} - {None})
    }
    # The study's author already knows that two factors from one column are related.
    found = [
        one
        for one in derivations(roles.cases[list(sources)])
        if any(sources[part] != sources[one.column] for part in one.parts)
    ]
    if not found:
        return
    named = [
        t(
            "“{name}” (from {parts})",
            name=one.column,
            parts=quoted(one.parts, most=3),
        )
        for one in found
    ]
    yield AuditFinding(
        "derived-column",
        t(
            "Some columns follow from others without an exception: {names}. Links between"
            " them show how the table was made, and the same fact is counted twice.",
            names=in_words(named, most=3),
        ),
        t(
            "Keep the column or its parts under `factors`, not both. A column that sums "
            "up others can be a group of the `hierarchy`."
        ),
        tuple(one.column for one in found),
    )


def period_shifts(
    corpus: Corpus, roles: Roles, trends: TrendResults | None
) -> Iterator[AuditFinding]:
    """A trend that stands after allowing for the reporting is a finding, and no fault."""
    if corpus.years is None:
        return
    real = {row.name for row in trends.rows if row.verdict.is_trend} if trends else set()
    years = corpus.years.astype("category")
    shifts: dict[str, PeriodShift] = {}
    for variable in [*roles.outcomes, *roles.factors.values()]:
        cases = pd.DataFrame({"values": variable.values, YEAR: years})
        for state in variable.shown_states:
            name = variable.label(state)
            if name not in real and (shift := period_shift(cases, "values", state, YEAR)):
                shifts[name] = shift
    if not shifts:
        return
    named = [
        t(
            "“{name}” ({low} in {low_year}, {high} in {high_year})",
            name=name,
            low=percent(shift.lowest.share or 0),
            low_year=shift.lowest_period,
            high=percent(shift.highest.share or 0),
            high_year=shift.highest_period,
        )
        for name, shift in shifts.items()
    ]
    adjusting = None
    if roles.outcome and not (roles.hierarchy and roles.hierarchy.top == roles.outcome.name):
        adjusting = (
            t("Ratios and the diagnosis already compare like years.")
            if YEAR in map(folded, roles.adjust_for)
            else t("Add `adjust_for: [year]` to compare like years.")
        )
    yield AuditFinding(
        "period-shift",
        t(
            "Shares jump between years for {names}. Reporting may have changed more than "
            "the work did.",
            names=in_words(named, most=3),
        ),
        sentences(
            t("Check whether reporting changed, or study one period with `where`."), adjusting
        ),
        tuple(shifts),
    )


def duplicates(corpus: Corpus) -> Iterator[AuditFinding]:
    if copies := corpus.duplicates:
        pairs = [
            t(
                "{report} repeats {original}" if one.exact else "{report} is near {original}",
                report=one.report,
                original=one.original,
            )
            for one in copies
        ]
        yield AuditFinding(
            "duplicates",
            t(
                "The text of an earlier report comes again in {reports}: {pairs}. Each is "
                "counted as an accident of its own.",
                reports=counted(len(copies), "report"),
                pairs=in_words(pairs, most=3),
            ),
            t("If they repeat one accident, set `duplicates: drop` under `reports`."),
            tuple(one.report for one in copies),
        )


def constant_factors(roles: Roles) -> Iterator[AuditFinding]:
    constant = [
        name for name, one in roles.factors.items() if not one.members and one.values.nunique() < 2
    ]
    if constant:
        yield AuditFinding(
            "constant-factor",
            t(
                "Nothing can be learned about {names}: found in no report, or the same in all.",
                names=quoted(constant),
            ),
            t("Check the cues or the column's test against the words that these reports use."),
            tuple(constant),
        )


def left_out_setting(keys: KeyPath, fault: HandrailError) -> AuditFinding:
    setting = ": ".join(key for key in keys if isinstance(key, str))
    return AuditFinding(
        "setting-left-out",
        t(
            "An entry of the setting “{setting}” was left out of this run. {cause}"
            if isinstance(keys[-1], int)
            else "The setting “{setting}” was left out of this run. {cause}",
            setting=setting,
            cause=fault.cause,
        ),
        t("Change or remove it on the Study page. Each run tries it again."),
        (setting,),
    )

"""The suggested measures, in the report and on page one."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from handrail.analyses.measures.results import WithMeasures
from handrail.analyses.suggestions.controls import LEVELS
from handrail.analyses.suggestions.results import (
    Suggestion,
    SuggestionResults,
    Target,
    WithSuggestions,
)
from handrail.model.language import on_screen, t
from handrail.model.wording import node_label, percent, sentences
from handrail.report.content import Block, Cell, Headline, Paragraph, Question, Row, Section, Table
from handrail.report.evidence import quote_evidence
from handrail.report.selections import Selection, having, having_any

LEVEL_NAMES = {
    "elimination": "Elimination",
    "substitution": "Substitution",
    "engineering": "Engineering control",
    "administrative": "Administrative control",
    "protection": "Personal protection",
}
STATED = 0.1  # where the commonest cause is rarer, the texts hardly state causes


def suggestions_section(results: WithSuggestions) -> Section:
    blocks = list(_blocks(results, results.suggestions)) if results.suggestions else []
    return Section("suggestions", t("Measures to consider"), blocks)


def _blocks(results: WithSuggestions, found: SuggestionResults) -> Iterator[Block]:
    yield Paragraph(
        sentences(
            t(
                "They come from a general, model-written list, so have someone who knows the work "
                "and its regulations judge them. Beside each are the accidents with the factor at "
                "which it aims, and not those that it would prevent. For each factor they follow "
                "the hierarchy of controls, the most reliable kind first."
            ),
            _too_few(results, found),
        ),
        lead=t("These measures aim at what the reports show most often."),
    )
    for causes in dict.fromkeys(one.is_cause for one in found.targets):
        rows = [
            _row(one, found)
            for target in found.targets
            if target.is_cause == causes
            for one in sorted(target.measures, key=lambda one: LEVELS.index(one.level))
        ]
        yield Table(
            t(
                "Measures for the commonest causes"
                if causes
                else "Measures for the commonest events and settings"
            ),
            t("Out of {accidents}. One accident can stand in several rows.", accidents=_all(found)),
            [t("Safety measure"), t("Accidents with the factor")],
            rows,
            anchor=_anchor(causes),
        )
    if not _has_plan(results) and (line := line_to_paste(found)):
        yield Paragraph(
            t(
                "Costs and effects are yours to give. Paste the line below into the study file, "
                "with your own figures for COST and SHARE (the share of the factor that would go, "
                "such as 40%). Add other measures beside it under `options`, or on the workbench's "
                "Measures page."
            ),
            lead=t("To compare measures for a budget."),
        )
        if not on_screen():
            yield Paragraph(line)


def line_to_paste(found: SuggestionResults) -> str | None:
    """One line of YAML, for the widest measure that acts on all of a cause or setting."""
    for one in (one for target in found.targets for one in target.measures):
        if one.factors == (one.removes,) and not one.along_with:
            name, factor = (json.dumps(x, ensure_ascii=False) for x in (one.text, one.removes))
            return (
                f"measures: {{options: {{{name}: {{cost: COST, removes: {{{factor}: SHARE}}}}}}}}"
            )
    return None


def _has_plan(results: WithSuggestions) -> bool:
    return isinstance(results, WithMeasures) and results.measures is not None


def _anchor(causes: bool) -> str:
    return "suggested-for-causes" if causes else "suggested-for-events"


def _all(found: SuggestionResults) -> str:
    if found.outcome:
        return t(
            "{count:,} {outcome} accidents", count=found.total, outcome=node_label(found.outcome)
        )
    return t("{count:,} accidents", count=found.total)


def _too_few(results: WithSuggestions, found: SuggestionResults) -> str:
    if found.outcome or not results.severity:
        return ""
    return t(
        "All accidents are counted, since “{outcome}” ones ({count:,}) are too few to rank by.",
        outcome=node_label(results.severity.name),
        count=results.severity.count,
    )


def _condition(one: Suggestion) -> str:
    own = t(" with ").join(f"“{name}”" for name in one.factors)
    others = t(" or ").join(f"“{name}”" for name in one.along_with)
    return t(" with ").join(filter(None, [own, others]))


def _share(one: Suggestion, found: SuggestionResults) -> float:
    return min((one.count if one.corrected is None else one.corrected) / found.total, 1)


def _aimed_at(one: Suggestion, found: SuggestionResults) -> Selection:
    return having(*one.factors, found.outcome) + having_any(one.along_with)


def _row(one: Suggestion, found: SuggestionResults) -> Row:
    share = percent(_share(one, found))
    aside = share if one.corrected is None else t("{share} after correction", share=share)
    kind = f"{_condition(one)} · {t(LEVEL_NAMES[one.level])}"
    return Row([Cell(one.text, kind), Cell(f"{one.count:,}", aside, _aimed_at(one, found))])


def suggestions_headlines(results: WithSuggestions) -> list[Headline]:
    """The widest measure for a cause, if the texts state causes, and for events or settings."""
    if (found := results.suggestions) is None or _has_plan(results):
        return []
    causes = [x for x in found.targets if x.is_cause and _share(x.measures[0], found) >= STATED]
    others = [one for one in found.targets if not one.is_cause or one in causes[1:]]
    first = [*causes[:1], *others][:3] or found.targets[:1]
    offered = [_headline(results, found, one) for one in found.targets if one in first]
    # Page one keeps the order of the targets, which a share alone need not give.
    sizes = accumulate((one.size for one in offered), min)
    return [replace(one, size=size) for one, size in zip(offered, sizes, strict=True)]


def _headline(results: WithSuggestions, found: SuggestionResults, target: Target) -> Headline:
    one = target.measures[0]
    share = percent(_share(one, found))
    counts = t(
        "It aims at {factor}, found in {count:,} of {accidents} ({share}).",
        share=share,
        factor=_condition(one),
        count=one.count,
        accidents=_all(found),
    )
    corrected = t("The share is corrected by the reports that were checked.")
    return Headline(
        question=Question.FIRST,
        lead=t("{measure}.", measure=one.text),
        text=sentences(
            counts, "" if one.corrected is None else corrected, _too_few(results, found)
        ),
        size=_share(one, found),
        about=frozenset(one.factors),
        table=_anchor(target.is_cause),
        reports=[("", _aimed_at(one, found))],
        evidence=[quote_evidence(target.quotes)] if target.quotes else (),
        caution=t(
            "Measures come from a general, model-written list. How many accidents they would "
            "prevent is not known."
        ),
    )


def suggestions_methods(results: WithSuggestions) -> str:
    if results.suggestions is None:
        return ""
    return t(
        "Measures were taken from a model-written list, by the factors found, the events and "
        "settings that go with them, and words in the reports that tell the industry. Factors were "
        "ranked by the accidents that have them, corrected where a random sample was checked. No "
        "cost or effect was estimated."
    )

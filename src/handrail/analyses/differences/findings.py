"""The differences that are worth page one."""

from collections.abc import Iterator
from dataclasses import replace

from handrail.analyses.differences.results import (
    Contrast,
    Difference,
    DifferenceResults,
    WithDifferences,
)
from handrail.analyses.differences.section import side_reports, sides, table_anchor
from handrail.model.language import t
from handrail.model.wording import counted, sentences
from handrail.report.cells import share_text
from handrail.report.content import Headline, Question
from handrail.report.evidence import quote_evidence

LEAST_DIFFERENCE, MOST_HEADLINES = 0.05, 3
JUMP = 0.2
"""An outcome's share that moves so far between periods shows a change in what is reported."""


def difference_headlines(results: WithDifferences) -> Iterator[Headline]:
    if (found := results.differences) is None:
        return
    clear = [
        (at, one)
        for at, pair in enumerate(found.contrasts)
        for one in pair.differences
        if one.clear
    ]
    largest: dict[str, tuple[int, Difference]] = {}
    for at, one in sorted(clear, key=lambda entry: -entry[1].size):
        if one.size >= LEAST_DIFFERENCE and (one.is_outcome or not _jumps(found, at)):
            largest.setdefault(one.factor, (at, one))
    for at, one in [*largest.values()][:MOST_HEADLINES]:
        yield _headline(results, found, at, one)
    if not largest:
        yield _nothing(found, len(clear))


def _jumps(found: DifferenceResults, at: int) -> bool:
    outcomes = (one for one in found.contrasts[at].differences if one.is_outcome and one.clear)
    return found.by_period and any(one.size >= JUMP for one in outcomes)


def _question(found: DifferenceResults) -> Question:
    return Question.CHANGING if found.by_period else Question.HOW


def _headline(
    results: WithDifferences, found: DifferenceResults, at: int, one: Difference
) -> Headline:
    pair = found.contrasts[at]
    group, against = sides(pair)
    lead = t(
        "The share of reports with “{name}” is {first} in {group}, against {second} in {against}.",
        name=one.name,
        first=share_text(one.in_group),
        second=share_text(one.in_others),
        group=group,
        against=against,
    )
    counts = t(
        "That is {count:,} of {total:,}, against {other_count:,} of {other_total:,}.",
        count=one.in_group.count,
        total=one.in_group.total,
        other_count=one.in_others.count,
        other_total=one.in_others.total,
    )
    held = replace(pair.allowed_for, length=one.length_held)
    remains = t(
        "Allowing for {held}, the gap is {points:.0f} points.",
        held=held.in_words(),
        points=100 * abs((one.adjusted or one.difference).value),
    )
    quotes = [quote for row in results.factors if row.name == one.name for quote in row.quotes]
    return Headline(
        question=_question(found),
        lead=lead,
        text=sentences(counts, remains if one.adjusted else ""),
        size=one.size,
        about=frozenset([one.factor]),
        table=table_anchor(at),
        reports=list(zip((group, against), side_reports(found, pair, one), strict=True)),
        evidence=[quote_evidence(quotes)] if quotes else [],
        caution=t(
            "So large a change usually means that other kinds of accident are being reported. "
            "The factors' shares move with it, and are no findings."
            if _jumps(found, at)
            else "These are shares of reports, not accident rates: a difference in which accidents "
            "get reported would look the same."
        ),
    )


def _nothing(found: DifferenceResults, small: int) -> Headline:
    verdict = t(
        "Of {count:,} differences, {small:,} are clear, and each of those is under {least:.0f} "
        "points."
        if small
        else "None of the {count:,} differences is clear. Small groups can hide real ones.",
        count=sum(len(pair.differences) for pair in found.contrasts),
        small=small,
        least=100 * LEAST_DIFFERENCE,
    )
    return Headline(
        question=_question(found),
        lead=t(
            "Nothing differs much by “{by}”." if small else "Nothing clearly differs by “{by}”.",
            by=found.by,
        ),
        text=sentences(_compared(found.contrasts[0]) if not found.contrasts[1:] else "", verdict),
        size=0.0,
        table="differences",
        claim=False,
    )


def _compared(pair: Contrast) -> str:
    group, against = sides(pair)
    return t(
        "Compared are {group} ({first}) and {against} ({second}).",
        group=group,
        against=against,
        first=counted(max(one.in_group.total for one in pair.differences), "report"),
        second=counted(max(one.in_others.total for one in pair.differences), "report"),
    )

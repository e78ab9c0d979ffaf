"""The headline on the causes that are found most often."""

from collections.abc import Iterator, Sequence

from handrail.analyses.factor_reports import reports_of
from handrail.model.language import t
from handrail.model.wording import counted, in_words, node_label, percent, quoted, sentences
from handrail.report.cells import interval_text
from handrail.report.content import Headline, Question
from handrail.report.evidence import quote_evidence
from handrail.study.results import FactorResult, StudyResults
from handrail.study.variables import BY_DEFINITION, INFERRED

NAMED, FEWEST = 3, 5
FEWEST_SEVERE = 20
HARDLY_BELOW = 0.05
"""The share of the accidents under which even the commonest cause of a text says nothing."""


def best_share(row: FactorResult) -> float:
    return row.corrected.share if row.corrected else row.share or 0.0


def factor_headlines(results: StudyResults) -> Iterator[Headline]:
    causes = [row for row in results.factors if row.is_cause and not row.kept_out]
    # A heart attack that is also coded as unfitness for work explains nothing.
    retold = [row for row in causes if 2 * row.same_words > row.count]
    causes = [row for row in causes if row not in retold]
    common = [row for row in causes if max(row.count, best_share(row) * row.total) >= FEWEST]
    named = sorted(common, key=lambda row: -best_share(row))[:NAMED]
    if not named:
        if causes:
            lead = t("No cause is found in as many as {count} reports.", count=FEWEST)
            yield Headline(
                question=Question.HOW, lead=lead, text="", size=0, table="factors", claim=False
            )
        return
    from_texts = any(one.basis != "column" for one in named[0].sources)
    if from_texts and best_share(named[0]) < HARDLY_BELOW:
        most = percent(max(map(best_share, (*causes, *retold))))
        yield Headline(
            question=Question.HOW,
            lead=t("These reports hardly state causes."),
            text=t("None is found in more than {share} of the accidents.", share=most),
            size=HARDLY_BELOW,
            table="factors",
        )
        return
    shares = [t("“{name}” ({share})", name=x.name, share=percent(best_share(x))) for x in named]
    yield Headline(
        question=Question.HOW,
        lead=t(
            "The causes found most often are {names}."
            if named[1:]
            else "The cause found most often is {names}.",
            names=in_words(shares),
        ),
        text=sentences(_count(named[0]), _corrections(named), _among_severe(results, causes)),
        size=best_share(named[0]),
        about=frozenset(row.name for row in named),
        table="causes",
        reports=[(row.name, reports_of(row)) for row in named],
        caution=sentences(*_cautions(results, named, retold)),
        evidence=[quote_evidence(quote for row in named for quote in row.quotes[:1])],
    )


def _cautions(
    results: StudyResults, named: Sequence[FactorResult], retold: Sequence[FactorResult]
) -> Iterator[str]:
    if partly := [
        t("“{name}” ({share})", name=row.name, share=counted(row.same_words, "report"))
        for row in named
        if 4 * row.same_words > row.count
    ]:
        yield t(
            "Often read only from the words that tell the event: {names}.", names=in_words(partly)
        )
    slips = [row for row in results.factors if row.kind == "event" and not row.graded]
    if unranked := [row.name for row in (*retold, *slips) if row.count > named[-1].count]:
        yield t(
            "Not ranked, as they tell what happened and not why: {names}.", names=quoted(unranked)
        )


def _count(row: FactorResult) -> str:
    if row.corrected is None:
        return t(
            "The first is found in {count:,} of {total:,} accidents.",
            count=row.count,
            total=row.total,
        )
    return t(
        "“{name}” is coded in {count:,} of {total:,} accidents, and a random check of "
        "{checked:,} puts its true share at {interval}.",
        name=row.name,
        count=row.count,
        total=row.total,
        checked=row.corrected.checked,
        interval=interval_text(row.corrected.interval),
    )


def _corrections(named: Sequence[FactorResult]) -> str:
    checked = [row.name for row in named if row.corrected]
    if checked in ([], [named[0].name]):
        return ""
    return t("The shares of {names} are corrected by a random check.", names=quoted(checked))


def _among_severe(results: StudyResults, causes: Sequence[FactorResult]) -> str:
    """Left out beside corrected shares, since these counts are not corrected."""
    counts = {row.name: row.outcome.share_of_outcomes for row in causes if row.outcome}
    if not (results.severity and counts) or any(row.corrected for row in causes):
        return ""
    name = max(counts, key=lambda name: counts[name].count)
    if counts[name].count < FEWEST or counts[name].total < FEWEST_SEVERE:
        return ""
    return t(
        "Among the {total:,} {outcome} accidents, the commonest is “{name}” ({count:,}).",
        total=counts[name].total,
        outcome=node_label(results.severity.name),
        count=counts[name].count,
        name=node_label(name),
    )


def coder_caution(results: StudyResults, rows: Sequence[FactorResult]) -> str:
    """For a finding on these factors, where some of their codes are inferred and not corrected."""
    unchecked = [row for row in results.factors if row.corrected is None]
    for bases in ([BY_DEFINITION], INFERRED):
        inferred = [
            row.name
            for row in unchecked
            if any(one.count and one.basis in bases for one in row.sources)
        ]
        if any(row.name in inferred for row in rows):
            return t(
                "Codes of {names} are inferred by machine, not read in so many words."
                if bases == INFERRED
                else "Codes of {names} are inferred from a definition alone, so their shares can "
                "be far off.",
                names=quoted(inferred, most=3),
            )
    return ""

"""The main finding on how the accidents happened."""

from collections.abc import Iterator, Sequence
from math import log
from operator import itemgetter

from scipy.special import ndtri

from handrail.analyses.events.results import WithEvents
from handrail.model.language import t
from handrail.model.wording import counted, in_words, sentences
from handrail.report.cells import share_text
from handrail.report.content import Paragraph
from handrail.stats.shares import share_of
from handrail.study.results import FactorResult
from handrail.study.variables import NOT_STATED

NAMED = 3
# What tells more of an event is named only if the event is this common.
COMMON_FROM = 0.2
FEWEST_SEVERE = 10
FALSE_ALARMS = 0.05


def events_findings(results: WithEvents) -> Iterator[Paragraph]:
    groups = [(one, results.rows_of(one)) for one in results.events_and_settings]
    exclusive = [(group, rows) for group, rows in groups if rows and rows[0].one_of]
    if not exclusive or exclusive[0][0].kind != "event":
        return
    group, (first, *others) = exclusive[0]
    common = {row.name for row in (first, *others) if (row.share or 0) >= COMMON_FROM}
    tied = [row.name for row in (first, *others) if row.count == first.count]
    yield Paragraph(
        sentences(
            t(
                "It describes {count:,} of {total:,} accidents, or {share}.",
                count=first.count,
                total=first.total,
                share=share_text(first),
            ),
            t(
                "Next come {names}." if others[1:] else "Next comes {names}.",
                names=_named(others[:2], first.total),
            )
            if others
            else None,
            t("Only {share} of the reports tell the event.", share=share_text(group.stated))
            if (group.stated.share or 0) < 1 - COMMON_FROM
            else None,
            *(
                t(
                    "{title}, in the {reports} that say: most often {names}.",
                    title=one.title,
                    reports=counted(one.stated.count, "report"),
                    names=_named(rows[:NAMED], one.stated.count),
                )
                for one, rows in exclusive
                if common.intersection(one.presumes)
            ),
            *_most_severe(results, [row for _, rows in groups for row in rows]),
        ),
        lead=t(
            "“{name}” is one of the commonest events."
            if tied[1:]
            else "The commonest event is “{name}”.",
            name=first.name,
        ),
    )


def _named(rows: Sequence[FactorResult], total: int) -> str:
    shares = ((row.name, share_text(share_of(row.count, total))) for row in rows)
    return in_words([t("“{name}” ({share})", name=name, share=share) for name, share in shares])


def _most_severe(results: WithEvents, rows: Sequence[FactorResult]) -> Iterator[str]:
    """The event and the setting with the most outcomes beyond the usual, chance aside."""
    stated = [row for row in rows if row.state != NOT_STATED]
    # Bonferroni's correction, since the worst of many is picked.
    widening = ndtri(FALSE_ALARMS / 2 / len(stated)) / ndtri(0.025)
    raised = [
        (link.outcome_share_with.count * (1 - 1 / ratio.value), row, link)
        for row in stated
        if (link := row.outcome)
        and link.outcome_share_with.count >= FEWEST_SEVERE
        and (link.outcome_share_with.share or 0) > (link.outcome_share_without.share or 0)
        and (ratio := link.severity_ratio)
        and ratio.interval[0] > 1
        and log(ratio.value) > widening * log(ratio.value / ratio.interval[0])
    ]
    for kind in ("event", "setting"):
        if results.severity and (own := [entry for entry in raised if entry[1].kind == kind]):
            _, row, link = max(own, key=itemgetter(0))
            yield t(
                "With “{name}”, {with_it} were {outcome}, against {without} of the others.",
                name=row.name,
                with_it=share_text(link.outcome_share_with),
                outcome=results.severity.name,
                without=share_text(link.outcome_share_without),
            )

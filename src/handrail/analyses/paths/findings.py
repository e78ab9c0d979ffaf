"""What the paths and the barriers offer to page one."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import attrgetter

from handrail.analyses.paths.choosing import FEWEST_ACCIDENTS, FEWEST_SEVERE
from handrail.analyses.paths.figures import bow_tie_figure, flow_figure
from handrail.analyses.paths.groups import on_path
from handrail.analyses.paths.results import AccidentPath, Counted, PathResults, WithPaths
from handrail.analyses.paths.section import BARRIERS_TABLE, PATHS_TABLE
from handrail.analyses.paths.wording import event_name, inferred_note, named, overlap_note
from handrail.model.language import t
from handrail.model.wording import node_label, percent, sentences
from handrail.report.cells import share_text
from handrail.report.content import Evidence, Headline, Question
from handrail.report.evidence import example_evidence, quote_evidence
from handrail.report.selections import having
from handrail.stats.shares import Share, share_of
from handrail.study.names import plain
from handrail.study.results import OutcomeResult

FEWEST_NAMED, MOST_NAMED = 3, 4
# A setting, a cause or a barrier is named from this share of its accidents.
NAMED_FROM = 0.1
WELL_COVERED = 0.8

Ways = Sequence[tuple[AccidentPath, Share]]


def paths_headlines(results: WithPaths) -> Iterator[Headline]:
    if paths := results.paths:
        yield _most_accidents(results, paths)
        yield from _failed_barriers(results, paths)


def _chief(ways: Ways, fewest: int) -> Ways:
    """The first few that hold over half."""
    ranked = sorted((one for one in ways if one[1].count), key=lambda one: -one[1].count)
    held = accumulate(share.count for _, share in ranked)
    needed = 1 + sum(2 * count <= ranked[0][1].total for count in held)
    return ranked[: min(max(needed, fewest), MOST_NAMED)]


def _together(shares: Sequence[Share]) -> Share:
    return share_of(sum(one.count for one in shares), shares[0].total)


def _short_names(ways: Ways) -> list[str]:
    """Parts of one event go without its name."""
    parts = [plain(one.part) for one, _ in ways if one.part]
    return parts if len(parts) == len(ways) else [plain(one.name) for one, _ in ways]


def _listed(ways: Ways) -> str:
    if len(ways) == 1:
        return f"“{_short_names(ways)[0]}”"
    return named(zip(_short_names(ways), (share_text(share) for _, share in ways), strict=True))


def _number(count: int) -> str:
    return [t("one way"), t("two ways"), t("three ways"), t("four ways")][count - 1]


def _typical(path: AccidentPath) -> Counted | None:
    """Its commonest setting or cause, if that is common and says something."""
    least = max(FEWEST_ACCIDENTS, NAMED_FROM * path.accidents.count)
    own = (one for one in (*path.causes, *path.settings) if not one.repeats_event)
    return max((one for one in own if one.count >= least), key=attrgetter("count"), default=None)


def _details(ways: Ways) -> str | None:
    details = [
        t(
            "of the {total:,} “{path}”, {count:,} have “{name}”",
            name=plain(one.name),
            count=one.count,
            total=path.accidents.count,
            path=name,
        )
        for (path, _), name in zip(ways, _short_names(ways), strict=True)
        if (one := _typical(path))
    ]
    if not details:
        return None
    return t("Within them: {details}.", details=t("; ").join(details[:FEWEST_NAMED]))


def _deadliest(paths: PathResults, outcome: OutcomeResult | None, first: AccidentPath) -> str:
    """A plain count. Whether a path is deadlier than another is for the severity table to say."""
    ways = [(one, one.of_severe) for one in paths.ranked if one.of_severe]
    if not (outcome and ways and first.of_severe) or outcome.count < FEWEST_SEVERE:
        return ""
    most = _chief(ways, 1)[:1]
    if not most or most[0][1].count <= first.of_severe.count:
        return ""
    return t(
        "Among the {outcome} ones, {name} comes first, with {share}.",
        outcome=node_label(outcome.name),
        name=node_label(_listed(most)),
        share=share_text(most[0][1]),
    )


def _evidence(ways: Ways) -> list[Evidence]:
    return example_evidence(one.examples[0] for one, _ in ways if one.examples)


def _coding_notes(results: WithPaths, paths: PathResults, names: Sequence[str | None]) -> str:
    """What is known of the error in these factors' codes."""
    corrected = [
        (plain(row.name), f"{share_text(row)} → {percent(row.corrected.share)}")
        for row in results.factors
        if row.corrected and row.name in names and percent(row.corrected.share) != share_text(row)
    ]
    return sentences(
        inferred_note(paths, names),
        t(
            "These counts are as coded. Corrected by the checked sample, the shares of all "
            "accidents are {names}.",
            names=named(corrected),
        )
        if corrected
        else None,
    )


def _most_accidents(results: WithPaths, paths: PathResults) -> Headline:
    ways = _chief([(one, one.accidents) for one in paths.ranked], FEWEST_NAMED)
    chosen, held = [one for one, _ in ways], _together([share for _, share in ways])
    chief, outcome, stated = paths.bow_tie, results.severity, paths.event_stated
    severe = [one.of_severe for one in chosen if one.of_severe]
    typical = [factor for one in chosen if (factor := _typical(one))]
    names = [name for one in chosen for name in (one.event, one.part)]
    return Headline(
        question=Question.HOW,
        lead=t(
            "{share} of the accidents happen in {ways}: {names}.",
            share=share_text(held),
            ways=_number(len(ways)),
            names=_listed(ways),
        ),
        text=sentences(
            t(
                "That is {count:,} of {total:,} accidents, and {share} of the {outcome} ones.",
                count=held.count,
                total=held.total,
                share=share_text(_together(severe)),
                outcome=node_label(outcome.name),
            )
            if outcome and severe[0].total >= FEWEST_SEVERE
            else t("That is {count:,} of {total:,} accidents.", count=held.count, total=held.total),
            t(
                "In all, {share} are “{event}”.",
                event=event_name(chief),
                share=share_text(chief.accidents),
            )
            if chief.event and any(one.part for one in chosen)
            else None,
            _details(ways),
            _deadliest(paths, outcome, chosen[0]),
        ),
        size=held.share or 0,
        about=frozenset(filter(None, (one.part or one.event for one in chosen))),
        table=PATHS_TABLE,
        reports=[
            (name, on_path(one.name).reports)
            for name, one in zip(_short_names(ways), chosen, strict=True)
        ],
        evidence=_evidence(ways),
        caution=sentences(
            t("Only {share} of the reports tell the event.", share=share_text(stated))
            if stated and (stated.share or 0) < WELL_COVERED
            else None,
            overlap_note(paths),
            t("Only direct causes are counted.") if paths.direct else None,
            _coding_notes(results, paths, [*names, *(one.name for one in typical)]),
        ),
        figure=flow_figure(paths, outcome),
        opens=True,
    )


def _failed_barriers(results: WithPaths, paths: PathResults) -> Iterator[Headline]:
    bow_tie = paths.bow_tie
    total = bow_tie.accidents
    # A barrier of a lesser event must still be in a twentieth of all accidents.
    least = max(FEWEST_ACCIDENTS, NAMED_FROM * total.count, NAMED_FROM / 2 * total.total)
    # A tie for second place names both.
    least = max([least, *(one.failed.count for one in bow_tie.barriers[1:2])])
    if not (
        failed := [one for one in bow_tie.barriers if one.failed.count >= least][:FEWEST_NAMED]
    ):
        return
    yield Headline(
        question=Question.HOW,
        lead=t(
            "In “{event}”, the barriers most often missing or failed are {names}."
            if failed[1:]
            else "In “{event}”, the barrier most often missing or failed is {names}.",
            event=event_name(bow_tie),
            names=named((one.name, share_text(one.failed)) for one in failed),
        ),
        text=sentences(
            *(
                t(
                    "“{name}” failed in {count:,} of {total:,}, and is said to be in place "
                    "in {held:,}."
                    if one.held
                    else "“{name}” failed in {count:,} of {total:,}.",
                    name=one.name,
                    count=one.failed.count,
                    total=total.count,
                    held=one.held,
                )
                for one in failed
            )
        ),
        size=failed[0].failed.count / total.total,
        about=frozenset(one.factor for one in failed),
        table=BARRIERS_TABLE,
        reports=[(one.name, having(bow_tie.event, one.factor)) for one in failed],
        evidence=[quote_evidence(quote for one in failed for quote in one.quotes[:2])],
        caution=sentences(
            t("A report that is silent on a barrier does not show that it held."),
            t("For barriers, indirect causes count too.") if paths.direct else None,
            *(
                t(
                    "In {count:,} reports, the failure of “{name}” is read from the words that "
                    "tell the event itself.",
                    count=one.same_words,
                    name=one.name,
                )
                for one in failed
                if 4 * one.same_words > one.failed.count
            ),
            _coding_notes(results, paths, [one.factor for one in failed]),
        ),
        figure=bow_tie_figure(paths, results.severity),
    )

"""Causes by level and by actor."""

from collections.abc import Iterator, Mapping, Sequence

from handrail.analyses.levels.figures import CAUSES_DRAWN, actor_map, count_of
from handrail.analyses.levels.groups import ANY_CAUSE, at_level, blaming, blaming_at_level
from handrail.analyses.levels.results import CauseLevels, LevelResults, Tally, WithLevels
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.cells import count_cell
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.evidence import actor_name, level_name, quote_evidence
from handrail.report.selections import Group, having
from handrail.text.actors import ACTORS

SHOWN = 12


def levels_section(results: WithLevels) -> Section:
    blocks = list(_blocks(results.levels)) if results.levels else []
    return Section("levels", t("Levels and actors"), blocks)


def levels_methods(results: WithLevels) -> str | None:
    if not results.levels:
        return None
    return t(
        "A quote's level is that of its heading or column, unless its own sentence gives one. Its "
        "actor is the subject of its clause, or else of its numbered item. Both were read by "
        "model-written rules."
    )


def _blocks(found: LevelResults) -> Iterator[Block]:
    yield Paragraph(
        t(
            "This is how the reports word their causes. Every figure "
            "counts reports, out of {reports}. One report can put a cause at several levels and "
            "blame several actors. Where the words name nobody, nobody is counted, so an actor "
            "may be at fault more often than it is named. Actors were read by machine and some "
            "are wrong, so read a row's quotes before you rely on it.",
            reports=counted(found.accidents, "report"),
        )
    )
    if found.has_actors:
        yield Figure(
            t("Whose faults the reports name"),
            t(
                "The {count} commonest causes of each actor. Darker means more reports.",
                count=CAUSES_DRAWN,
            ),
            actor_map(found),
        )
    if found.has_levels:
        yield _by_level(found)
    if found.has_actors:
        yield _by_actor(found)
    if found.has_levels and found.has_actors:
        yield _crossed(found.any_cause)


def _by_level(found: LevelResults) -> Table:
    levels = [one.level for one in found.any_cause.by_level]
    return Table(
        t("Causes by level"),
        t("Reports that put the cause at each level. Each row has a quote for each level."),
        [t("Cause"), t("Reports"), *map(level_name, levels), t("Only mentioned")],
        [
            _row(
                one,
                {at_level(one.name, x): _count(one.by_level, x, None) for x in levels}
                | {at_level(one.name, None): one.no_level},
                one.by_level,
            )
            for one in (found.any_cause, *found.causes)
        ],
        shown=SHOWN,
        anchor="causes-by-level",
    )


def _by_actor(found: LevelResults) -> Table:
    actors = [actor for actor in reversed(ACTORS) if count_of(found.any_cause, actor)]
    return Table(
        t("Causes by actor"),
        t("Reports that blame each actor for the cause. Each row has a quote for each actor."),
        [t("Cause"), t("Reports"), *map(actor_name, actors), t("Nobody named")],
        [
            _row(
                one,
                {blaming(one.name, actor): count_of(one, actor) for actor in actors}
                | {blaming(one.name, None): one.no_actor},
                one.by_actor[::-1],
            )
            for one in (found.any_cause, *found.causes)
        ],
        shown=SHOWN,
    )


def _crossed(every: CauseLevels) -> Table:
    levels = [one.level for one in every.by_level]
    return Table(
        t("Actors by level"),
        t("Reports in which one quote has both the actor and the level."),
        [t("Actor"), *map(level_name, levels)],
        [
            Row(
                [
                    Cell(actor_name(one.actor)),
                    *(
                        count_cell(_count(every.by_both, level, one.actor)).opening(
                            blaming_at_level(one.actor or "", level or "").reports
                        )
                        for level in levels
                    ),
                ]
            )
            for one in every.by_actor
        ],
    )


def _count(tallies: Sequence[Tally], level: str | None, actor: str | None) -> int:
    return next((one.count for one in tallies if (one.level, one.actor) == (level, actor)), 0)


def _row(cause: CauseLevels, counts: Mapping[Group, int], tallies: Sequence[Tally]) -> Row:
    quotes = [quote for one in tallies for quote in one.quotes]
    cells = [
        Cell(cause.name or t("Any cause")),
        count_cell(cause.count).opening(having(cause.name) or ANY_CAUSE.reports),
        *(count_cell(count).opening(group.reports) for group, count in counts.items()),
    ]
    return Row(cells, evidence=[quote_evidence(quotes)] if quotes else [])

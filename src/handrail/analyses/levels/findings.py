"""The headline on direct causes, and on what stands behind them."""

from collections.abc import Iterator, Sequence

from handrail.analyses.levels.groups import at_level
from handrail.analyses.levels.results import CauseLevels, Tally, WithLevels
from handrail.model.language import t
from handrail.model.wording import counted, in_words
from handrail.report.content import Headline, Question
from handrail.report.evidence import quote_evidence

FEWEST = 5
Ranked = Sequence[tuple[str, Tally]]


def levels_headlines(results: WithLevels) -> Iterator[Headline]:
    """Actors stay off page one: faults of management are often written with no subject."""
    if not (found := results.levels) or not found.has_levels:
        return
    told = {one.level: one.count for one in found.any_cause.by_level}
    deeper = max(("indirect", "root", "contributing"), key=lambda level: told.get(level, 0))
    direct, behind = _commonest(found.causes, "direct", 2), _commonest(found.causes, deeper, 3)
    if not (direct and behind):
        return
    yield Headline(
        question=Question.HOW,
        lead=t(
            "As the direct cause, reports most often give {direct}; behind it, {behind}.",
            direct=_named(direct),
            behind=_named(behind),
        ),
        text=t(
            "The figures count reports. Of {reports}, {direct:,} have a direct cause that the "
            "codebook knows, and {behind:,} have a cause behind it.",
            reports=counted(found.accidents, "report"),
            direct=told["direct"],
            behind=told[deeper],
        ),
        size=max(told["direct"], told[deeper]) / found.accidents,
        about=frozenset(name for name, _ in (*direct, *behind)),
        table="causes-by-level",
        reports=[(x, at_level(x, one.level).reports) for x, one in (*direct, *behind)],
        evidence=[quote_evidence(q for _, one in (*direct, *behind) for q in one.quotes[:1])],
    )


def _commonest(causes: Sequence[CauseLevels], level: str, most: int) -> Ranked:
    own = [(x.name, one) for x in causes for one in x.by_level if one.level == level]
    own.sort(key=lambda pair: -pair[1].count)
    return [(name, one) for name, one in own[:most] if one.count >= FEWEST]


def _named(causes: Ranked) -> str:
    return in_words([t("“{name}” ({share})", name=x, share=f"{n.count:,}") for x, n in causes])

"""Words that the section, the figures and the headlines share."""

from collections.abc import Iterable

from handrail.analyses.paths.results import BowTie, Counted, PathResults
from handrail.model.language import t
from handrail.model.wording import in_words, node_label, quoted
from handrail.study.names import plain


def named(pairs: Iterable[tuple[str, str]]) -> str:
    return in_words(
        [t("“{name}” ({share})", name=node_label(name), share=share) for name, share in pairs]
    )


def with_counts(factors: Iterable[Counted]) -> str:
    return named((plain(one.name), f"{one.count:,}") for one in factors)


def event_name(bow_tie: BowTie) -> str:
    return plain(bow_tie.event) if bow_tie.event else t("All accidents")


def outcome_name(outcome: str, severe: bool | None) -> str:
    if severe is None:
        return t("Outcome unknown")
    name = node_label(outcome) if severe else t("not {outcome}", outcome=node_label(outcome))
    return name[:1].upper() + name[1:]


def overlap_note(paths: PathResults) -> str | None:
    if not paths.overlapping:
        return None
    return t("An accident that fits several paths counts under the commonest of them.")


def inferred_note(paths: PathResults, shown: Iterable[str | None]) -> str | None:
    if not (names := [one for one in dict.fromkeys(shown) if one and one in paths.inferred]):
        return None
    return t(
        "Some codes of {names} are inferred, and not stated in so many words.",
        names=quoted(map(plain, names)),
    )

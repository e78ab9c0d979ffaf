"""The findings on a fault tree in words, for the terminal and the page alike."""

from collections.abc import Callable, Iterator

from handrail.model.errors import listed
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.report.selections import Selection
from handrail.stats.tree_findings import CutSet, Importance, ImportanceValue, TreeFindings

MEASURES = {
    "Birnbaum": "the top event's probability with the event, minus that without it",
    "RAW": "risk achievement worth, the top event's probability with the event, over its own",
    "RRW": "risk reduction worth, the top event's probability over that without the event",
    "Criticality": "the share of the top event's probability that goes if the event is prevented",
    "Fussell-Vesely": "the chance of a cut set with the event over that of any (≤ marks a bound)",
    "P(event | top)": "the chance that the event has happened, given the top event",
}


def number_text(value: ImportanceValue, digits: int = 4) -> str:
    """A number with digits enough that only 0 reads as 0 and only 1 as 1."""
    if value is None or isinstance(value, str):
        return "∞" if value else "–"
    while value < 1 and float(f"{value:.{digits}g}") == 1:
        digits += 1
    return f"{value:.{digits}g}"


def importance_texts(one: Importance) -> list[str]:
    """Its probability, then the measures in the order of MEASURES."""
    # Rounding errors in these ratios would show an exact 1 as 0.9999999999999999.
    measures = (one.birnbaum, one.raw, one.rrw, one.criticality, one.fussell_vesely, one.posterior)
    kept = [float(f"{m:.12g}") if isinstance(m, float) else m for m in measures]
    *before, share, posterior = [number_text(value) for value in (one.probability, *kept)]
    return [*before, share if one.fussell_vesely_exact else f"≤ {share}", posterior]


def event_text(found: TreeFindings, event: str) -> str:
    """Its label, with its name too where another has the same label."""
    label = found.labels.get(event, event)
    return f"{label} ({event})" if list(found.labels.values()).count(label) > 1 else label


def cut_set_text(found: TreeFindings, cut_set: CutSet) -> str:
    return " & ".join(event_text(found, event) for event in cut_set.events) or t(
        "(no event needed)"
    )


def remarks(found: TreeFindings) -> Iterator[str]:
    if found.unrated:
        yield t(
            "No probability is given for {listed}: only cut sets follow.",
            listed=listed(found.unrated, 6),
        )
    if found.negations:
        yield t(
            "The tree has NOT or XOR gates. Its cut sets name the events that must happen "
            "and leave out those that must not, so a cut set can be likelier than the top "
            "event."
        )
    yield from map(retold, found.notes)


Behind = Callable[..., Selection | None]
"""Gives the reports in which some events happen together."""


def no_reports(*events: str) -> None:
    """A tree that stands alone has no reports behind it."""

"""An AcciMap of all the reports: a band for each actor, holding the causes laid at its door."""

from typing import Any

from handrail.analyses.levels.groups import blaming
from handrail.analyses.levels.results import CauseLevels, LevelResults
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.charts.diagram_parts import LINE_HEIGHT, PADDING, box, diagram, line
from handrail.report.content import Spec
from handrail.report.evidence import actor_name
from handrail.report.selections import opening
from handrail.report.style import FAINT, FIRST_DARK, INK, SHADES, shade_step, wrap
from handrail.text.actors import ACTORS

WIDTH, GAP, BAND_GAP = 856, 6, 18
CAUSES_DRAWN = 5
_STEP = (WIDTH + GAP) / (CAUSES_DRAWN + 1)


def count_of(cause: CauseLevels, actor: str) -> int:
    return next((one.count for one in cause.by_actor if one.actor == actor), 0)


def commonest(found: LevelResults, actor: str) -> list[tuple[str, int]]:
    """The causes that name this actor, with their counts."""
    counts = [(cause.name, count) for cause in found.causes if (count := count_of(cause, actor))]
    return sorted(counts, key=lambda pair: -pair[1])


def actor_map(found: LevelResults) -> Spec:
    bands = {actor: commonest(found, actor)[:CAUSES_DRAWN] for actor in ACTORS}
    top = max(count for band in bands.values() for _, count in band)
    boxes: list[dict[str, Any]] = []
    lines, y = [], 0.0
    for actor, band in bands.items():
        named = count_of(found.any_cause, actor)
        tiles = [(actor_name(actor), named), *band]
        labels = [wrap(name, _STEP - GAP - 2 * PADDING) for name, _ in tiles]
        height = (max(map(len, labels)) + 1.3) * LINE_HEIGHT + 2 * PADDING
        for place, (label, (name, count)) in enumerate(zip(labels, tiles, strict=True)):
            centre = (place * _STEP + (_STEP - GAP) / 2, y + height / 2)
            aside = counted(count, "report") if count else t("never named")
            tile = box(centre, (_STEP - GAP, height), label, aside, dark=not place)
            tile = opening(tile, blaming(name if place else "", actor).reports if count else None)
            boxes.append(tile | _shade(count, top) if place else tile)
        y += height + BAND_GAP
        lines.append(line(f"M0,{y - BAND_GAP / 2}H{WIDTH}", FAINT, 1.5))
    return diagram(boxes, lines[:-1], WIDTH, y - BAND_GAP)


def _shade(count: int, top: int) -> dict[str, str]:
    # The darkest shade would look like a band's label.
    step = min(shade_step(count, top), FIRST_DARK)
    ink = "white" if step >= FIRST_DARK else INK
    return {"fill": SHADES[step], "ink": ink, "faint": ink}

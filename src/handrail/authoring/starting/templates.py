"""Starting points for a study: a codebook, the order of its dimensions, and its topic."""

from dataclasses import dataclass

from handrail.model.errors import HandrailError, suggest
from handrail.model.language import msg


@dataclass(frozen=True)
class Template:
    codebook: str
    tiers: tuple[tuple[str, ...], ...]
    topic: tuple[str, ...] = ()
    """Words by which a table may mark the accidents that the codebook is meant for."""


TEMPLATES = {
    "falls": Template(
        codebook="falls",
        tiers=(("permits", "management"), ("equipment", "protection"), ("behaviour",)),
        topic=("fall", "falls", "fall from height", "高处坠落", "坠落"),
    ),
    "two-four": Template(
        codebook="two-four",
        tiers=(("culture",), ("management",), ("ability",), ("acts", "conditions")),
    ),
    "roof": Template(
        codebook="roof",
        tiers=(("culture",), ("management",), ("ability",), ("human", "physical")),
        topic=("roof fall", "顶板", "顶板事故", "冒顶"),
    ),
    "prefab": Template(codebook="prefab", tiers=()),
    "construction": Template(codebook="construction", tiers=()),
}


def find_template(name: str) -> Template:
    if name.casefold() not in TEMPLATES:
        raise HandrailError(
            msg("There is no template {name!r}.", name=name), suggest(name, TEMPLATES)
        )
    return TEMPLATES[name.casefold()]

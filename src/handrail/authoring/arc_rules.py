"""Changing a study file's constraints: the arcs that it requires and forbids."""

from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any, Literal

from handrail.formats.yaml_edits import block
from handrail.model.graph import Arc
from handrail.study.names import OtherNames, find_name
from handrail.study.settings import Study
from handrail.study.settings.common import split_arc

Rule = Literal["require", "forbid"]
RULES: tuple[Rule, ...] = ("require", "forbid")


def arc_rules(study: Study, nodes: Sequence[str], other_names: OtherNames) -> dict[Arc, Rule]:
    """The study's rules, under the names that the network gives their ends."""
    structure = study.content.structure
    return {
        _meant(arc, nodes, other_names): rule for rule in RULES for arc in getattr(structure, rule)
    }


def set_arc_rules(
    settings: MutableMapping[str, Any],
    nodes: Sequence[str],
    other_names: OtherNames,
    wanted: Mapping[Arc, Rule | None],
) -> None:
    """Give each arc its rule, or none, in a study file's mapping. Other entries stay as typed."""
    structure = block(settings, "structure")
    for rule in RULES:
        given = structure.get(rule)
        entries = given if isinstance(given, list) else [given] if given else []
        arcs = [_meant(split_arc(entry), nodes, other_names) for entry in entries]
        stale = [at for at, arc in enumerate(arcs) if wanted.get(arc, rule) != rule]
        new = [arc for arc in wanted if wanted[arc] == rule and arc not in arcs]
        entries.extend(map(_written, new))
        for at in reversed(stale):
            del entries[at]
        if (stale or new) and entries is not given:
            structure[rule] = entries


def _meant(arc: Sequence[object], nodes: Sequence[str], other_names: OtherNames) -> Arc:
    parent, child = (find_name(str(end), nodes, other_names) or str(end) for end in arc)
    return parent, child


def _written(arc: Arc) -> str | list[str]:
    has_arrow = any(arrow in end for end in arc for arrow in ("->", "→"))
    return list(arc) if has_arrow else " -> ".join(arc)

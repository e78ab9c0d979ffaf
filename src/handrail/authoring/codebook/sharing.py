"""After a split, the settings that hold for both parts come to name both."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import carry_references, uses_of
from handrail.authoring.changes.study_names import study_names
from handrail.authoring.codebook.entries import put
from handrail.formats.tables import read_table
from handrail.formats.yaml_edits import key_in
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.names import find_name
from handrail.study.settings import Study, beside_study

_LISTS = ("structure", "tiers"), ("scenarios", "factors"), ("diagnosis",), ("time", "curves")


def share_references(change: Change, old: str, heirs: Sequence[str]) -> None:
    """All heirs get its tier, its group, its measures and its place in a fault tree.

    An arc or a finding says something of the whole that may be false of a part. Those go to the
    first heir alone.
    """
    first, *others = heirs
    if first != old:
        carry_references(change, {old: first})
    # From the last, since a list grows.
    for keys in reversed(uses_of(change.study, old)):
        if (holder := _holder(change.settings, keys)) is None:
            continue
        key = keys[-1] if isinstance(holder, list) else key_in(holder, str(keys[-1]))
        if keys[0] == "measures":
            for name in others:
                put(holder, name, deepcopy(holder[first if key is None else key]))
        elif keys[:2] == ("fault_tree", "gates") and keys[-1] != "event" and key is not None:
            holder[key] = {"or": [holder[key], *others]}
        elif _is_member(keys):
            is_whole_tier = keys[0] == "structure" and len(keys) < 4
            if isinstance(holder, list) and not is_whole_tier:
                holder.extend(others)
            else:
                both = [holder[key], *others]
                holder[key] = [both] if keys == ("structure", "tiers") else both


def require_no_exposure(study: Study, name: str, but: Sequence[str] = ()) -> None:
    """How common the whole is in ordinary work would pass for how common its first part is.

    `but` are the names of parts, which may have columns of their own among the inspections.
    """
    if not (exposure := study.content.exposure):
        return
    names = study_names(study)
    columns = list(read_table(beside_study(study, exposure.file)).columns) if exposure.file else []
    given = [*exposure.shares, *(one for one in columns if not find_name(one, but))]
    if any(names.meant(one, ["node"]) == ("node", name) for one in given):
        with study.source.at("exposure"):
            raise HandrailError(
                msg(
                    "The study says how common {name!r} is in ordinary work, as a whole.", name=name
                ),
                "Remove that figure, split the factor, and then give one for each part.",
            )


def _holder(settings: Any, keys: KeyPath) -> Any:
    for key in keys[:-1]:
        if (own := key if isinstance(settings, list) else key_in(settings, str(key))) is None:
            return None
        settings = settings[own]
    return settings


def _is_member(keys: KeyPath) -> bool:
    in_group = keys[0] == "hierarchy" and len(keys) > 2 and keys[-1] != "name"
    return in_group or any(keys[: len(start)] == start for start in _LISTS)

"""Changing only what differs in a block of the study file, so that the rest stays as typed."""

from collections.abc import Hashable, Iterable
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq


def block(parent: Any, key: Hashable, short_for: str = "") -> Any:
    """The mapping under a key, made if need be. A bare value there moves under `short_for`."""
    if not isinstance(given := parent.get(key), dict):
        parent[key] = one_line({short_for: given}) if given and short_for else CommentedMap()
    return parent[key]


def keys_of(mapping: Any, names: Iterable[str]) -> dict[str, Any]:
    """The mapping's keys by the settings' names for them. YAML reads 2025.10 as a number."""
    return dict(zip(names, mapping or (), strict=True))


def entry(mapping: Any, names: Iterable[str], old: str | None, new: str) -> Hashable:
    """The key under which to write `new`. It takes the place of `old`."""
    if old is None:
        return new
    key: Hashable = keys_of(mapping, names)[old]
    if old == new:
        return key
    mapping.insert(list(mapping).index(key), new, mapping[key])
    del mapping[key]
    return new


def put(mapping: Any, key: Hashable, value: object) -> None:
    """None, or an empty text or list, takes the key out."""
    if value in (None, "", []):
        mapping.pop(key, None)
    elif mapping.get(key) != value:
        mapping[key] = one_line(value)


def one_line(value: Any) -> Any:
    if type(value) not in (list, dict):
        return value
    written = CommentedSeq(value) if isinstance(value, list) else CommentedMap(value)
    written.fa.set_flow_style()
    return written

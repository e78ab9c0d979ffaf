"""Changing only what differs in a block of the study file, so that the rest stays as typed."""

from collections.abc import Hashable, Iterable
from typing import Any

from handrail.formats.yaml_edits import one_line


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

"""The entries of a codebook file's mapping, changed in place so that its comments stay."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ruamel.yaml.comments import CommentedMap

from handrail.formats.codebooks import escaped
from handrail.formats.yaml_edits import as_list, key_in


def tidy(text: str) -> str:
    return " ".join(text.split())


def entry_of(content: Any, name: str) -> Any:
    """Of a factor, or of a merged factor's part."""
    return dict(_entries(content["factors"]))[name]


def _entries(factors: Any) -> Iterator[tuple[str, Any]]:
    for name, entry in factors.items():
        yield str(name), entry
        yield from _entries(entry.get("parts") or {})


def chinese(content: Any, part: str = "factors") -> Any:
    return (content.get("zh") or {}).get(part) or {}


def put(mapping: Any, name: str, entry: Any, position: int | None = None) -> Any:
    later = [] if position is None else list(mapping)[position:]
    held = mapping[escaped(name)] = CommentedMap(entry) if type(entry) is dict else entry
    for key in later:
        mapping.move_to_end(key)
    return held


def position_of(mapping: Any, name: str) -> int:
    return list(map(str, mapping)).index(name)


def move(source: Any, name: str, target: Any, new: str, position: int | None = None) -> None:
    """Move an entry within a mapping, or to another."""
    put(target, new, source.pop(key_in(source, name)), position)


def rekey(mapping: Any, old: str, new: str) -> None:
    if key_in(mapping, old) is not None:
        move(mapping, old, mapping, new, position_of(mapping, old))


def discard(mapping: Any, name: str) -> None:
    if (key := key_in(mapping, name)) is not None:
        del mapping[key]


def items_of(entry: Any, key: str) -> list[str]:
    return list(map(str, as_list(entry.get(key))))


def set_items(entry: Any, key: str, items: Iterable[str]) -> None:
    """The list keeps its style and the comments of the items that stay. An empty one goes."""
    wanted, held = list(dict.fromkeys(items)), entry.get(key)
    if not wanted:
        entry.pop(key, None)
    elif not isinstance(held, list):
        if wanted != items_of(entry, key):
            entry[key] = list(map(escaped, wanted))
    else:
        for position in reversed(range(len(held))):
            if str(held[position]) not in wanted:
                del held[position]
        for position, item in enumerate(wanted):
            if item not in map(str, held):
                held.insert(position, escaped(item))


def extend(entry: Any, key: str, items: Sequence[str]) -> None:
    set_items(entry, key, [*items_of(entry, key), *items])


def replace_item(entry: Any, key: str, old: str, new: Sequence[str]) -> None:
    held = items_of(entry, key)
    set_items(entry, key, (one for item in held for one in (new if item == old else [item])))


def replace_needed(content: Any, old: str, new: Sequence[str]) -> None:
    """Put other names, or none, in the place of one that a dimension needs."""
    for dimension in list(needs := content.get("needs") or {}):
        replace_item(needs, dimension, old, new)
    if not needs:
        content.pop("needs", None)

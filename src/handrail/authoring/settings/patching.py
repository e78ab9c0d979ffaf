"""Writing values into a YAML mapping, so that all else in it stays as it was typed."""

import re
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq

from handrail.authoring.settings.short_forms import spelt_out
from handrail.authoring.settings.values import Value

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,6})\.(?!0000)[0-9]{0,7}[1-9]")
_LONGEST_LINE = 80


def patched(value: Value, node: Any, written: Any) -> Any:
    """The YAML node with this value. `written` is the same node as plain texts."""
    setting, plain = value.setting, value.plain()
    if value.stray is not None or _holds(value, written):
        return node
    # What has an anchor may stand in other places too, which must not change with it.
    if getattr(getattr(node, "anchor", None), "value", None) is None and written:
        long = spelt_out(setting, written)
        if all(isinstance(one, dict) for one in (plain, written, long)):
            if list(long) == list(written):
                return _patched_entries(value, node, written)
            if list(long) == list(plain) and list(long.values()) == [written]:
                return patched(value[next(iter(long))], node, written)
        elif plain and isinstance(plain, list) and isinstance(written, list):
            return _patched_items(value, node, written)
    return _fresh(value)


def _holds(value: Value, written: Any) -> bool:
    return bool(Value(value.setting, written).plain() == value.plain())


def _fresh(value: Value) -> Any:
    return _styled(value.written(), len(value.path))


def _patched_entries(value: Value, node: Any, written: dict[str, Any]) -> Any:
    plain, entries = value.plain(), {}
    parts = {part.origin: part for part in value.parts}
    for (text, old), key in zip(written.items(), node, strict=True):
        part = parts.get(text)
        # A default that was spelt out stays, as all does that the user has not touched.
        if part and (part.key in plain or (not part.name and _holds(part, old))):
            renamed = part.name and not _holds(part.name, text)
            entries[part] = _key(part.key) if renamed else key, patched(part, node[key], old)
    for part in value.parts:
        if part.key in plain and part not in entries:
            entries[part] = _key(part.key), _fresh(part)
    node.clear()
    node.update(entries.values())
    return node


def _patched_items(value: Value, node: Any, written: list[Any]) -> Any:
    """An item keeps its node wherever it moves. One that has changed gets that of its place."""
    parts = [part for part in value.parts if part.is_given]
    free, places = list(range(len(written))), dict[Value, int]()
    for part in parts:
        if same := [place for place in free if _holds(part, written[place])]:
            places[part] = same[0]
            free.remove(same[0])
    places |= {x: place for place, x in enumerate(parts) if x not in places and place in free}
    items = [
        patched(x, node[places[x]], written[places[x]]) if x in places else _fresh(x) for x in parts
    ]
    node.clear()
    node.extend(items)
    return node


def _key(text: str) -> str | int:
    return int(text) if _WHOLE.fullmatch(text) else text


def _styled(written: Any, depth: int) -> Any:
    """As a person would write it: numbers without quotes, and short collections on one line."""
    node: Any
    if isinstance(written, dict):
        node = CommentedMap((_key(key), _styled(x, depth + 1)) for key, x in written.items())
    elif isinstance(written, list):
        node = CommentedSeq(_styled(item, depth + 1) for item in written)
    elif not isinstance(written, str):
        return written
    elif _DECIMAL.fullmatch(written):
        return float(written)
    else:
        return {"true": True, "false": False}.get(written, _key(written))
    if len(str(written)) < _LONGEST_LINE and (depth > 1 or isinstance(written, list)):
        node.fa.set_flow_style()
    return node

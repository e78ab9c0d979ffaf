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
    return _styled(_written(value), len(value.path))


def _holds(value: Value, written: Any) -> bool:
    return bool(Value(value.setting, written).plain() == value.plain())


def _written(value: Value) -> Any:
    written = value.written()
    return "none" if written is None and value.is_off else written


def _patched_entries(value: Value, node: Any, written: dict[str, Any]) -> Any:
    own_keys, plain = dict(zip(written, node, strict=True)), value.plain()
    parts = {part.origin: part for part in value.parts if part.origin in written}
    for text, key in own_keys.items():
        part = parts.get(text)
        # A default that was spelt out stays, as all does that the user has not touched.
        untouched = part and not part.name and _holds(part, written[text])
        if not part or (part.key not in plain and not untouched):
            del node[key]
            parts.pop(text, None)
    entries, comments = [], {}
    for text, key in own_keys.items():
        if part := parts.get(text):
            renamed = part.key != (Value(part.name.setting, text).typed if part.name else text)
            entries.append(
                (_key(part.key) if renamed else key, patched(part, node[key], written[text]))
            )
            if key in node.ca.items:
                comments[entries[-1][0]] = node.ca.items.pop(key)
    for part in value.parts:
        if part.key in plain and parts.get(part.origin) is not part:
            entries.append((_key(part.key), _styled(_written(part), len(part.path))))
    node.clear()
    node.update(entries)
    node.ca.items.update(comments)
    return node


def _patched_items(value: Value, node: Any, written: list[Any]) -> Any:
    """An item keeps its node and comments wherever it moves. One that changed keeps its place's."""
    parts = [part for part in value.parts if part.is_given]
    free, places = list(range(len(written))), dict[Value, int]()
    for part in parts:
        if same := [place for place in free if _holds(part, written[place])]:
            places[part] = same[0]
            free.remove(same[0])
    places |= {x: place for place, x in enumerate(parts) if x not in places and place in free}
    items = [
        patched(x, node[places[x]], written[places[x]])
        if x in places
        else _styled(_written(x), len(x.path))
        for x in parts
    ]
    comments = {new: node.ca.items.get(places.get(part)) for new, part in enumerate(parts)}
    node.clear()
    node.extend(items)
    node.ca.items.clear()
    node.ca.items.update({place: comment for place, comment in comments.items() if comment})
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

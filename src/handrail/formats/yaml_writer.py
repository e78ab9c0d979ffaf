"""Writing a changed YAML mapping. Unchanged settings keep their lines, and all their comments."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from handrail.formats.yaml_layout import Block, Entry, Line, frozen

_BLANK = Line("")


def round_trip() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def dumped(value: Any, *, aliases: bool = False) -> str:
    yaml, text = round_trip(), io.StringIO()
    if not aliases:
        yaml.representer.ignore_aliases = lambda data: data is not value  # else None is "null"
    yaml.dump(value, text)
    return text.getvalue()


def written(root: Any, layout: Block) -> list[Line]:
    return _Writer(root, layout).block(root, layout, layout.column)


def _containers(value: Any) -> Iterator[int]:
    """The ids of those that have lines of their own."""
    yield id(value)
    if _is_block(value):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _containers(item) if isinstance(item, dict | list) else ()


def _is_block(value: Any) -> bool:
    is_flow = hasattr(value, "fa") and value.fa.flow_style()
    return isinstance(value, dict | list) and bool(value) and not is_flow


def _shifted(lines: Sequence[Line], by: int) -> list[Line]:
    return [line.shifted(by) for line in lines] if by else list(lines)


def _comments(lines: Sequence[Line], column: int) -> list[Line]:
    texts = (" " * column + line.comment.strip() for line in lines if line.comment)
    return [Line(text, text) for text in texts]


def _attached(above: list[Line]) -> int:
    """Where the comments begin that no blank line parts from the setting below them."""
    return max((at + 1 for at, line in enumerate(above) if not line.comment), default=0)


class _Writer:
    def __init__(self, root: Any, layout: Block) -> None:
        self._present = set(_containers(root))
        self._movable = {
            id(one.value): one for one in layout.every_entry() if isinstance(one.value, dict | list)
        }

    def block(self, value: Any, old: Block | None, column: int) -> list[Line]:
        is_mapping = isinstance(value, dict)
        items = list(value.items() if is_mapping else enumerate(value))
        olds, by = (old.entries, column - old.column) if old else ([], 0)
        matched = self._matched(
            items, olds if old and old.is_mapping == is_mapping else [], is_mapping
        )
        left: dict[Entry | None, list[Line]] = {}
        waiting: list[Line] = []
        for entry in olds:
            if entry in matched:
                left[entry], waiting = waiting, []
            else:
                waiting += _shifted(self._left_by(entry), by)
        lines: list[Line] = []
        for (key, item), own in zip(items, matched, strict=True):
            above = _shifted(own.above, by) if own else []
            if own and (before := left[own]):
                above = [*before, *([] if above[:1] == [_BLANK] else [_BLANK]), *above]
            elif not own and (own := self._movable.get(id(item))):
                above = _comments(own.above[_attached(own.above) :], column)
            lines += [*above, *self._entry(key, item, own, column, is_mapping)]
        if waiting:
            lines += waiting if waiting[0] == _BLANK else [_BLANK, *waiting]
        return lines + (_shifted(old.below, by) if old else [])

    def _left_by(self, gone: Entry) -> list[Line]:
        """The comments of a setting that is removed stay, set apart from the other settings."""
        if id(gone.value) in self._present:
            lines = gone.above[: _attached(gone.above)]
        else:
            inner = gone.inner.entries if gone.inner else []
            own = [*gone.head, *gone.inner.below] if gone.inner else gone.lines
            own += (line for one in inner for line in self._left_by(one)) if inner else ()
            lines = gone.above + _comments(own, gone.lines[0].indent)
        return lines if any(line.comment for line in lines) else []

    def _matched(
        self, items: list[tuple[Any, Any]], olds: list[Entry], is_mapping: bool
    ) -> list[Entry | None]:
        """Each item's entry: by key or value, as the same object, or as changed in its place."""
        matched: list[Entry | None] = [None] * len(items)
        free = dict.fromkeys(olds)
        by_key = {one.key: one for one in olds}
        for way in ("key" if is_mapping else "value", "object", "place"):
            for at, (key, item) in enumerate(items):
                if matched[at] or not free:
                    continue
                if way == "key":
                    found = by_key.get(key)
                elif way == "value":
                    now = frozen(item)
                    found = next((one for one in free if one.was == now), None)
                elif way == "object":
                    found = self._movable.get(id(item))
                else:
                    earlier = matched[at - 1] if at else None
                    later = olds[olds.index(earlier) + 1 :] if earlier else [] if at else olds
                    found = next(iter(later), None)
                    if found and is_mapping and found.was != frozen(item):
                        continue
                if found and found in free:
                    del free[found]
                    matched[at] = found
        return matched

    def _entry(
        self, key: Any, value: Any, old: Entry | None, column: int, is_mapping: bool
    ) -> list[Line]:
        by = column - old.lines[0].indent if old else 0
        was_item = old is not None and (old.lines[0].text.lstrip() + " ").startswith("- ")
        same_key = old is not None and (old.key == key and not was_item if is_mapping else was_item)
        if old and same_key and old.was == frozen(value):
            return _shifted(old.lines, by)
        inner = old.inner if old else None
        own = (old.head if inner else old.lines) if old else []
        if _is_block(value) and (inner or not own or hasattr(value, "fa") or not _is_flow(old)):
            if inner and same_key and inner.is_mapping == isinstance(value, dict):
                lines = self.block(value, inner, inner.column + by)
            else:
                lines = self.block(value, inner, column + 2)
            if not is_mapping:
                first = next(at for at, line in enumerate(lines) if line.is_setting)
                text = lines[first].text
                lines[first] = lines[first]._replace(text=f"{text[:column]}-{text[column + 1 :]}")
                return _comments(own, column) + lines
            head = [Line(" " * column + dumped({key: None}).rstrip("\n"))]
            return _commented(head, own, column) + lines
        if _is_block(value):
            value = _in_flow(value)
        rows = (
            dumped({key: value} if is_mapping else [value]).removesuffix("...\n").split("\n")[:-1]
        )
        lines = _shifted(list(map(Line, rows)), column - Line(rows[0]).indent)
        return _commented(lines, own, column) + (self.block([], inner, column + 2) if inner else [])


def _is_flow(entry: Entry | None) -> bool:
    """Whether it was written in brackets, with something in them."""
    return bool(entry and hasattr(entry.value, "fa") and frozen(type(entry.value)()) != entry.was)


def _in_flow(value: Any) -> Any:
    copy = CommentedMap(value) if isinstance(value, dict) else CommentedSeq(value)
    copy.fa.set_flow_style()
    return copy


def _commented(lines: list[Line], old: Sequence[Line], column: int) -> list[Line]:
    """New lines for a setting, with the comments of its old ones."""
    beside = next((line for line in old if line.is_setting and line.comment), None)
    last = max((at for at, line in enumerate(old) if line.is_setting), default=0)
    above = _comments([line for line in old[: last + 1] if line is not beside], column)
    if beside:
        lines = [Line(lines[0].text + beside.comment, beside.comment), *lines[1:]]
    return above + lines + _comments(old[last + 1 :], column + 2)

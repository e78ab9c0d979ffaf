"""Which lines of a YAML text belong to which setting, comments included."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode


class Line(NamedTuple):
    text: str
    comment: str = ""
    """The end of `text`, with the spaces before it."""

    @property
    def is_setting(self) -> bool:
        return bool(self.text.removesuffix(self.comment).strip())

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    def shifted(self, by: int) -> "Line":
        if not self.text.strip():
            return self
        text = " " * max(self.indent + by, 0) + self.text.lstrip(" ")
        return Line(text, self.comment if self.is_setting else text)


@dataclass(eq=False)
class Entry:
    """A key with its value, or an item of a list."""

    key: Any
    value: Any
    was: Hashable
    """The value as it was loaded. `value` itself is changed in place."""
    above: list[Line]
    lines: list[Line]
    head: list[Line] = field(default_factory=list)
    """Its lines before `inner`. None are, for an item whose first key follows the dash."""
    inner: "Block | None" = None


@dataclass(eq=False)
class Block:
    """A mapping or a list that is written an entry a line."""

    is_mapping: bool
    column: int
    entries: list[Entry]
    below: list[Line]

    def every_entry(self) -> Iterator[Entry]:
        for entry in self.entries:
            yield entry
            yield from entry.inner.every_entry() if entry.inner else ()


def frozen(value: Any) -> Hashable:
    """A copy to compare with. In Python, true would equal 1."""
    if isinstance(value, dict):
        return "mapping", *((key, frozen(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return "list", *map(frozen, value)
    return isinstance(value, bool), value


def lay_out(text: str, root: MappingNode, value: Any) -> tuple[list[Line], Block] | None:
    """The file's opening lines, and the rest. None for YAML too unusual to edit line by line."""
    rows = text.removesuffix("\n").split("\n")
    masked, seen = [*rows, ""], set()
    for node in _nodes(root):
        if id(node) in seen or node.anchor or str(node.tag).endswith(":merge"):
            return None
        seen.add(id(node))
        if isinstance(node, ScalarNode) and (node.value or node.style):
            _mask(masked, node)
    if root.flow_style or any(re.match(r" *(\? |- *(#|$))|\.\.\.", row) for row in masked):
        return None
    lines = [
        Line(row, row[found.start() :] if (found := re.search(r"\s*#", mask)) else "")
        for row, mask in zip(rows, masked, strict=False)
    ]
    first = root.start_mark.line
    return lines[:first], _block(lines, root, value, first, len(lines))


def _nodes(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, ScalarNode):
            for part in node.value:
                waiting += part if isinstance(part, tuple) else [part]


def _mask(rows: list[str], scalar: Node) -> None:
    """Blot a scalar out, since a # in it begins no comment."""
    start, end = scalar.start_mark, scalar.end_mark
    for number in range(start.line, end.line + 1):
        row = rows[number]
        left = start.column if number == start.line else 0
        right = end.column if number == end.line else len(row)
        rows[number] = row[:left] + re.sub(r"\S", "x", row[left:right]) + row[right:]


def _block(lines: list[Line], node: Node, value: Any, top: int, end: int) -> Block:
    """The block whose entries, with the comments above and below them, fill lines[top:end]."""
    is_mapping, column = isinstance(node, MappingNode), node.start_mark.column
    if is_mapping:
        starts, nodes = [key.start_mark.line for key, _ in node.value], [x for _, x in node.value]
    else:
        starts, nodes = [_dash(lines, item, column) for item in node.value], node.value
    items = value.items() if is_mapping else enumerate(value)
    entries = []
    for (key, item), inner, start, limit in zip(
        items, nodes, starts, [*starts[1:], end], strict=True
    ):
        stop = 1 + max(at for at in range(start, limit) if lines[at].is_setting or at == start)
        # Comments that are indented further than the next entry close this one.
        for at in range(stop, limit):
            if lines[at].comment and lines[at].indent <= column:
                break
            stop = at + 1 if lines[at].comment else stop
        own = list(lines[start:stop])
        own[0] = own[0]._replace(text=" " * column + own[0].text[column:])  # an outer list's dash
        entries.append(entry := Entry(key, item, frozen(item), lines[top:start], own))
        if not isinstance(inner, ScalarNode) and not inner.flow_style:
            entry.head = own[: inner.start_mark.line > start]
            entry.inner = _block(lines, inner, item, start + len(entry.head), stop)
        top = stop
    return Block(is_mapping, column, entries, lines[top:end])


def _dash(lines: list[Line], item: Node, column: int) -> int:
    above = range(item.start_mark.line, -1, -1)
    return next(at for at in above if lines[at].is_setting and lines[at].text[column:][:1] == "-")

"""Reading the Bayesian Interchange Format.

Comments, quoted names and properties are masked first. What remains splits on punctuation alone,
which is far quicker than a token at a time.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, chain, product
from math import prod

import numpy as np
from numpy.typing import NDArray

from handrail.formats.braced_text import text_of
from handrail.formats.node_lines import at_named_node
from handrail.formats.parsed_nodes import RESAVE, fault
from handrail.model.errors import HandrailError, on_line, suggest
from handrail.model.language import msg
from handrail.model.limits import MAX_UNPACKED_BYTES
from handrail.model.network import Network, Node
from handrail.model.rows import distributions

_QUOTE_OR_COMMENT = re.compile(r'"[^"\n]*"|(?<!:)//[^\n]*|/\*.*?(?:\*/|\Z)', re.S)
_MASK = re.compile(r"\0(\d+)\0")
_PROPERTY = re.compile(r"(?<=[{;])\s*+property\s[^;]*+;?")
_POSITION = re.compile(r"position\s*=\s*\(\s*(-?\d+\.?\d*)\s*,\s*(-?\d+\.?\d*)\s*\)")
_BLOCK = re.compile(r"\s*+(network|variable|probability)\b([^{}]*+)\{")
_TYPE = re.compile(r"\s*+type\s+discrete\s*\[\s*(\d{1,9})\s*\]\s*\{([^{}]*+)\}[\s;]*+\}")
_BODY = re.compile(r"([^{}]*+)\}")


def parse(content: bytes) -> Network:
    return _BifReader(content).network()


class _BifReader:
    def __init__(self, content: bytes) -> None:
        text = text_of(content, "This is not a BIF text file.", RESAVE)
        self.quoted: list[str] = []
        if '"' in text or "//" in text or "/*" in text:
            text = _QUOTE_OR_COMMENT.sub(self._mask, text)
        self.annotated = text
        if "property" in text:
            text = _PROPERTY.sub(lambda found: re.sub(r".", " ", found[0]), text)
        self.text = text
        self.states: dict[str, list[str]] = {}

    def _mask(self, found: re.Match[str]) -> str:
        if not found[0].startswith('"'):
            return " " + "\n" * found[0].count("\n")
        self.quoted.append(found[0][1:-1])
        return f"\0{len(self.quoted) - 1}\0"

    def _unmask(self, text: str) -> str:
        return _MASK.sub(lambda found: self.quoted[int(found[1])], text) if self.quoted else text

    def _names(self, text: str) -> list[str]:
        parts = text.split(",") if "," in text else text.split()
        return [self._unmask(name) for part in parts if (name := part.strip())]

    def _line(self, offset: int) -> int:
        offset = len(self.text) - len(self.text[offset:].lstrip())
        return self.text.count("\n", 0, offset) + 1

    @contextmanager
    def _at(self, offset: int) -> Iterator[None]:
        try:
            yield
        except HandrailError as error:
            error.place = error.place or on_line(self._line(offset))
            raise

    def _blocks(self) -> Iterator[tuple[str, str, re.Match[str]]]:
        """The kind, heading and body of each block."""
        at, end = 0, len(self.text.rstrip())
        while at < end:
            head = _BLOCK.match(self.text, at)
            body = head and (_TYPE if head[1] == "variable" else _BODY).match(self.text, head.end())
            if not head or not body:
                start = self._unmask(self.text[at:].lstrip().partition("\n")[0])[:60]
                raise fault(
                    self._line(at),
                    msg(
                        "{start!r} does not start a whole network, discrete variable or "
                        "probability.",
                        start=start,
                    ),
                )
            yield head[1], head[2].strip(), body
            at = body.end()

    def network(self) -> Network:
        title = ""
        variables: dict[str, re.Match[str]] = {}
        tables: dict[str, tuple[list[str], re.Match[str]]] = {}
        for kind, heading, body in self._blocks():
            if kind == "network":
                title = self._unmask(heading)
                continue
            if kind == "variable":
                name = self._unmask(heading)
                twice = name in variables
                variables[name], self.states[name] = body, self._names(body[2])
            else:
                child, bar, given = heading.strip("()").partition("|")
                names = [self._unmask(child.strip()), *self._names(given)]
                if not bar and names[0] not in variables:
                    names = self._names(child) or names  # the old form: ( "child" "parent" )
                name, twice = names[0], names[0] in tables
                tables[name] = names[1:], body
            if twice:
                cause = msg("There is a second {kind} block for {name!r}.", kind=kind, name=name)
                raise fault(self._line(body.start() - 1), cause, "Remove one of them.")
        for name, (parents, body) in tables.items():
            for used in (name, *parents):
                if used not in variables:
                    line = self._line(body.start() - 1)
                    raise fault(
                        line,
                        msg("There is no variable {used!r}.", used=used),
                        suggest(used, variables),
                    )
        nodes = []
        for name, declared in variables.items():
            with self._at(declared.start() - 1):
                states = self.states[name]
                if len(states) != int(declared[1]) or not states:
                    raise HandrailError(
                        msg(
                            "{name!r} declares {declared} states and lists {count}.",
                            name=name,
                            declared=declared[1],
                            count=len(states),
                        ),
                        RESAVE,
                    )
                if name not in tables:
                    raise HandrailError(
                        msg("{name!r} has no probability block.", name=name), RESAVE
                    )
                parents, body = tables[name]
                table = self._table(name, parents, body)
                properties = self.annotated[declared.start() : declared.end()]
                place = _POSITION.search(self._unmask(properties))
                position = (float(place[1]), float(place[2])) if place else None
                nodes.append(Node(name, states, table, parents, position=position))
        try:
            return Network(nodes, title)
        except HandrailError:
            # Finding the line is slow, so it is done only after an error.
            lines, line, before = {}, 1, 0
            for name, (parents, body) in tables.items():
                line += self.text.count("\n", before, body.start())
                lines[name], before = line, body.start()
                self._table(name, parents, body, checking=True)
            with at_named_node(lines):
                raise

    def _table(
        self, name: str, parents: list[str], body: re.Match[str], *, checking: bool = False
    ) -> NDArray[np.float64]:
        """The flat conditional probability table, own state fastest. Rows are placed by label."""
        axes = [self.states[parent] for parent in parents]
        count, size = prod(map(len, axes)), len(self.states[name])
        if (
            not (self.quoted or checking)
            and (plain := _plain_rows(body[1], axes, size)) is not None
        ):
            return plain
        statements = body[1].split(";")
        starts = accumulate((len(text) + 1 for text in statements), initial=body.start())

        def faulty(cause: str, offset: int = body.start()) -> HandrailError:
            return fault(
                self._line(offset),
                msg("The table of {name!r} {cause}.", name=name, cause=msg(cause)),
            )

        if count * size * 8 > MAX_UNPACKED_BYTES // 10 or len(parents) > 60:
            raise faulty(
                msg(
                    "has {parents} parents and {numbers:,} numbers: too many",
                    parents=len(parents),
                    numbers=count * size,
                )
            )
        rows: dict[tuple[str, ...], list[float]] = {}
        default: list[float] | None = None
        for at, statement in zip(starts, statements, strict=False):
            label, closed, numbers = statement.rpartition(")")
            words = numbers.replace(",", " ").split()
            if not closed and not words:
                continue
            kind = label.lstrip()[:1] if closed else words.pop(0)
            if kind not in ("(", "table", "default"):
                raise faulty("has a line that is not a row, 'table' or 'default'", at)
            try:
                values = list(map(float, words))
            except ValueError:
                raise faulty("holds something that is not a number", at) from None
            needed = size * count if kind == "table" else size
            if len(values) != needed:
                raise faulty(
                    msg(
                        "has {count} numbers where {needed} belong",
                        count=len(values),
                        needed=needed,
                    ),
                    at,
                )
            if checking and kind == "(":
                given = zip(parents, self._names(label.lstrip()[1:]), strict=False)
                subject = msg(
                    "In node {name!r}, the row for {given}",
                    name=name,
                    given=", ".join(map("=".join, given)),
                )
                with self._at(at):
                    _check_row(values, subject)
            if kind == "default":
                default = values
            elif kind == "table":
                if rows:
                    raise faulty("is given twice", at)
                # Here the node's own state is the slowest.
                rows = {key: values[row::count] for row, key in enumerate(product(*axes))}
            else:
                key = tuple(self._names(label.lstrip()[1:]))
                if len(key) != len(axes):
                    key = (self._unmask(label.lstrip()[1:].strip()),)  # one state with spaces
                if len(key) != len(axes) or not all(map(list.__contains__, axes, key)):
                    raise faulty(
                        msg("has a row ({key}) unknown to its parents", key=", ".join(key)), at
                    )
                if key in rows:
                    raise faulty(msg("has the row ({key}) twice", key=", ".join(key)), at)
                rows[key] = values
        table: list[float] = []
        for key in product(*axes):
            row = rows.get(key, default)
            if row is None:
                raise faulty(
                    msg("lacks the row ({key})", key=", ".join(key)) if key else "is empty"
                )
            table += row
        return np.array(table)


def _check_row(values: list[float], subject: str) -> None:
    distributions(np.array(values), lambda _: subject)


def _plain_rows(body: str, axes: list[list[str]], size: int) -> NDArray[np.float64] | None:
    """A fast path for a block with one labelled row per parent combination. None for any other."""
    tokens = (
        body.replace(",", " ").replace("(", "( ").replace(")", " ) ").replace(";", " ; ").split()
    )
    count, closing = prod(map(len, axes)), len(axes) + 1
    stride = closing + size + 2
    if len(tokens) != count * stride or any(
        tokens[at::stride].count(mark) != count
        for at, mark in ((0, "("), (closing, ")"), (stride - 1, ";"))
    ):
        return None
    labels = zip(*(tokens[at::stride] for at in range(1, closing)), strict=True)
    starts = dict(zip(labels, range(closing + 1, len(tokens), stride), strict=False))
    try:
        rows = (tokens[at : at + size] for at in map(starts.__getitem__, product(*axes)))
        return np.fromiter(map(float, chain.from_iterable(rows)), np.float64, count * size)
    except (KeyError, ValueError):
        return None

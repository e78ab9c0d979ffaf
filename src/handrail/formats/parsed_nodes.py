"""Nodes as parsed from a Netica, Hugin or XMLBIF file, and the network built from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import isfinite, prod
from typing import Any

import numpy as np

from handrail.model.errors import HandrailError, listed, located, on_line
from handrail.model.language import msg, t
from handrail.model.network import MAX_EXPANDED_ENTRIES, Network, Node, Utility, checked_table

RESAVE = "Correct it, or save the network again from the program that made it."
_MAX_PARENTS = 60  # NumPy allows 64 axes


@dataclass
class ParsedNode:
    """A node that is not yet validated.

    `kind` is nature, decision or utility. `table` is the flat conditional probability table, or
    the utilities. `details` are further arguments of Node.
    """

    name: str
    line: int
    kind: str
    states: Sequence[str]
    title: str = ""
    comment: str = ""
    position: tuple[float, float] | None = None
    parents: Sequence[str] = ()
    table: Sequence[float] | None = None
    table_line: int = 0
    details: dict[str, Any] = field(default_factory=dict)

    def rescale_weights(self) -> list[str]:
        """Turn a table of counts or percentages into probabilities, and return a note if so.

        A table in which only some rows sum to over 1 is left alone, so that Network refuses it.
        """
        size, table = len(self.states), self.table
        if self.kind != "nature" or not table or not size or len(table) % size:
            return []
        if sum(table[:size]) < 1.5:
            return []
        rows = np.reshape(table, (-1, size))
        sums = rows.sum(axis=1, keepdims=True)
        if not (np.isfinite(sums) & (sums >= 1.5)).all():
            return []
        self.table = (rows / sums).ravel().tolist()
        return [
            t(
                "The table of {name!r} holds weights. Each row is scaled to sum to 1.",
                name=self.name,
            )
        ]


def fault(line: int, cause: str, remedy: str = RESAVE) -> HandrailError:
    return HandrailError(cause, remedy, place=on_line(line))


def floats(words: Iterable[str], name: str, line: int) -> list[float]:
    try:
        return list(map(float, words))
    except ValueError:
        raise fault(
            line, msg("Node {name!r} has something else where a number belongs.", name=name)
        ) from None


def point(words: Sequence[str], name: str, line: int) -> tuple[float, float] | None:
    if not words:
        return None
    values = floats(words, name, line)
    if len(values) != 2 or not all(map(isfinite, values)):
        raise fault(line, msg("The position of {name!r} is not two numbers.", name=name))
    return values[0], values[1]


def number_names(values: Sequence[float], *, intervals: bool) -> list[str]:
    """Names for states that a file gives only as values, or as the bounds of intervals."""
    names = [f"{value:.15g}" for value in values]
    return [f"{low} to {high}" for low, high in pairwise(names)] if intervals else names


class ParsedNodes(dict[str, ParsedNode]):
    """The nodes of one file, by name, and the notes on what was assumed or not kept."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def add(self, node: ParsedNode) -> None:
        if self.setdefault(node.name, node) is not node:
            raise fault(
                node.line,
                msg("There is a second node {name!r}.", name=node.name),
                "Rename one of them.",
            )

    def set_table(
        self, name: str, parents: Sequence[str], words: list[str], line: int, called: str = "table"
    ) -> None:
        """For formats where tables stand apart from their nodes. `called` names a decision's."""
        if name not in self:
            raise fault(line, msg("There is a table for {name!r}, but no such node.", name=name))
        node = self[name]
        if node.table_line:
            raise fault(
                line, msg("There is a second table for {name!r}.", name=name), "Remove one of them."
            )
        node.parents, node.table_line = parents, line
        if words and node.kind == "decision":
            self.notes.append(
                t(
                    "The {called} saved for the decision {name!r} is not kept.",
                    called=t(called),
                    name=name,
                )
            )
        elif words:
            node.table = floats(words, name, line)
            self.notes += node.rescale_weights()

    def to_network(self, name: str, comment: str, findings: Mapping[str, str] = {}) -> Network:
        built, utilities, missing = [], [], []
        made_up = 0
        for node in self.values():
            line, utility = node.table_line or node.line, node.kind == "utility"
            size = self._rows(node, line) * (1 if utility else len(node.states))
            table: Any = node.table
            if table is None:
                made_up += size
                if size > MAX_EXPANDED_ENTRIES or made_up > 8 * MAX_EXPANDED_ENTRIES:
                    raise fault(
                        line,
                        msg("Node {name!r} has no table, and too many parents.", name=node.name),
                    )
                table = np.full(size, 0.0 if utility else 1 / len(node.states))
                missing += [node] if node.kind != "decision" else []
            elif len(table) != size:
                cause = msg(
                    "The table of {name!r} has {count:,} numbers where {size:,} belong.",
                    name=node.name,
                    count=len(table),
                    size=size,
                )
                raise fault(line, cause)
            shown = node.title, node.comment, node.position
            with located(place=on_line(node.line)):
                if utility:
                    utilities.append(Utility(node.name, node.parents, table, *shown))
                else:
                    details = {**node.details, "decision": node.kind == "decision"}
                    built.append(
                        Node(node.name, node.states, table, node.parents, *shown, **details)
                    )
        notes = list(self.notes)
        for kind, sentence in (
            ("nature", "The file has no table for {names}, so all states are equally likely."),
            ("utility", "The file has no table for {names}, so it is 0."),
        ):
            if names := [node.name for node in missing if node.kind == kind]:
                notes.append(t(sentence, names=listed(names, len(names))))
        try:
            return Network(
                built, name, utilities=utilities, findings=findings, comment=comment, notes=notes
            )
        except HandrailError as error:
            # Network has checked the tables. They are checked again here only to find the line.
            for one in built:
                with located(place=on_line(self[one.name].table_line or self[one.name].line)):
                    axes = [(parent, self[parent].states) for parent in one.parents]
                    checked_table(one.name, one.states, np.asarray(one.table), axes)
            named = (
                node.line
                for node in self.values()
                if msg("{name!r}", name=node.name) in error.cause
            )
            error.place = on_line(next(named, 1))
            raise

    def _rows(self, node: ParsedNode, line: int) -> int:
        if not node.states and node.kind != "utility":
            raise fault(
                node.line,
                msg("Node {name!r} has no states.", name=node.name),
                "Give it at least one.",
            )
        if len(node.parents) > _MAX_PARENTS:
            raise fault(
                line,
                msg(
                    "Node {name!r} has more than {max_parents} parents.",
                    name=node.name,
                    max_parents=_MAX_PARENTS,
                ),
            )
        for parent in node.parents:
            if parent not in self or self[parent].kind == "utility" or not self[parent].states:
                raise fault(
                    line,
                    msg(
                        "Node {name!r} has a link from {parent!r}, which is not a chance or "
                        "decision node with states in this file.",
                        name=node.name,
                        parent=parent,
                    ),
                    "Remove the link, or connect it to such a node.",
                )
        return prod(len(self[parent].states) for parent in node.parents)

"""Nodes as a file describes them, and the checks that turn them into a network."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from math import isfinite, prod
from typing import Any

import numpy as np

from handrail.model.errors import HandrailError, listed
from handrail.model.network import MAX_EXPANDED_ENTRIES, Network, Node, Utility, checked_table

RESAVE = "Correct it, or save the network again from the program that made it."
_MAX_PARENTS = 60  # NumPy allows 64 axes


@dataclass
class Draft:
    """`kind` is nature, decision or utility. `details` are further arguments of Node."""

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

        One row that is off among probabilities is a fault, and stays for the network to refuse.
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
        return [f"The table of {self.name!r} holds weights. Each row is scaled to sum to 1."]


def fault(line: int, cause: str, remedy: str = RESAVE) -> HandrailError:
    return HandrailError(cause, remedy, place=f"line {line}")


@contextmanager
def at_line(line: int) -> Iterator[None]:
    try:
        yield
    except HandrailError as error:
        error.place = error.place or f"line {line}"
        raise


def floats(words: Iterable[str], name: str, line: int) -> list[float]:
    try:
        return list(map(float, words))
    except ValueError:
        raise fault(line, f"Node {name!r} has something else where a number belongs.") from None


def point(words: Sequence[str], name: str, line: int) -> tuple[float, float] | None:
    if not words:
        return None
    values = floats(words, name, line)
    if len(values) != 2 or not all(map(isfinite, values)):
        raise fault(line, f"The position of {name!r} is not two numbers.")
    return values[0], values[1]


def number_names(values: Sequence[float], *, intervals: bool) -> list[str]:
    """Names for states that a file gives only as values, or as the bounds of intervals."""
    names = [f"{value:.15g}" for value in values]
    return [f"{low} to {high}" for low, high in pairwise(names)] if intervals else names


def add(drafts: dict[str, Draft], draft: Draft) -> None:
    if drafts.setdefault(draft.name, draft) is not draft:
        raise fault(draft.line, f"There is a second node {draft.name!r}.", "Rename one of them.")


def define(drafts: Mapping[str, Draft], name: str, parents: Sequence[str], line: int) -> Draft:
    """Give a node its parents, in formats where tables stand apart from their nodes."""
    if name not in drafts:
        raise fault(line, f"There is a table for {name!r}, but no such node.")
    draft = drafts[name]
    if draft.table_line:
        raise fault(line, f"There is a second table for {name!r}.", "Remove one of them.")
    draft.parents, draft.table_line = parents, line
    return draft


def assemble(
    drafts: Mapping[str, Draft],
    name: str,
    comment: str,
    notes: Sequence[str],
    findings: Mapping[str, str] | None = None,
) -> Network:
    if not drafts:
        raise fault(1, "The file holds no nodes.", "Check that it is the right file.")
    nodes, utilities, missing = [], [], []
    made_up = 0
    for draft in drafts.values():
        line, utility = draft.table_line or draft.line, draft.kind == "utility"
        size = _rows(draft, drafts, line) * (1 if utility else len(draft.states))
        table: Any = draft.table
        if table is None:
            made_up += size
            if size > MAX_EXPANDED_ENTRIES or made_up > 8 * MAX_EXPANDED_ENTRIES:
                raise fault(line, f"Node {draft.name!r} has no table, and too many parents.")
            table = np.full(size, 0.0 if utility else 1 / len(draft.states))
            missing += [draft] if draft.kind != "decision" else []
        elif len(table) != size:
            cause = f"The table of {draft.name!r} has {len(table):,} numbers where {size:,} belong."
            raise fault(line, cause)
        shown = draft.title, draft.comment, draft.position
        with at_line(draft.line):
            if utility:
                utilities.append(Utility(draft.name, draft.parents, table, *shown))
            else:
                details = {**draft.details, "decision": draft.kind == "decision"}
                nodes.append(
                    Node(draft.name, draft.states, table, draft.parents, *shown, **details)
                )
    notes = list(notes)
    for kind, meaning in (("nature", "all states are equally likely"), ("utility", "it is 0")):
        if names := [draft.name for draft in missing if draft.kind == kind]:
            notes.append(f"The file has no table for {listed(names, len(names))}, so {meaning}.")
    try:
        return Network(
            nodes, name, utilities=utilities, findings=findings or {}, comment=comment, notes=notes
        )
    except HandrailError as error:
        # Tables are checked once, by the network. Only a failure pays for finding its line.
        for node in nodes:
            with at_line(drafts[node.name].table_line or drafts[node.name].line):
                axes = [(parent, drafts[parent].states) for parent in node.parents]
                checked_table(node.name, node.states, np.asarray(node.table), axes)
        named = (draft.line for draft in drafts.values() if repr(draft.name) in error.cause)
        error.place = f"line {next(named, 1)}"
        raise


def _rows(draft: Draft, drafts: Mapping[str, Draft], line: int) -> int:
    if not draft.states and draft.kind != "utility":
        raise fault(draft.line, f"Node {draft.name!r} has no states.", "Give it at least one.")
    if len(draft.parents) > _MAX_PARENTS:
        raise fault(line, f"Node {draft.name!r} has more than {_MAX_PARENTS} parents.")
    for parent in draft.parents:
        if parent not in drafts or drafts[parent].kind == "utility" or not drafts[parent].states:
            raise fault(
                line,
                f"Node {draft.name!r} has a link from {parent!r}, which is not a chance or "
                "decision node with states in this file.",
                "Remove the link, or connect it to such a node.",
            )
    return prod(len(drafts[parent].states) for parent in draft.parents)

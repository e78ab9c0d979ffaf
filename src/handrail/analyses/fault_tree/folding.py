"""A fault tree folded into parts that each fit the width of a page."""

from collections import deque
from dataclasses import dataclass, field
from math import ceil

from handrail.model.fault_tree import FaultTree

COLUMNS = 6
LEVELS = 5
STACK = 6
MOST_INPUTS = 36
MOST_BOXES = 200


@dataclass
class Branch:
    """A gate, with the gates drawn under it, and its other inputs in `stacks` columns."""

    name: str
    level: int
    leaves: list[str]
    hidden: int
    """How many more inputs it has than are drawn."""
    branches: list["Branch"] = field(default_factory=list)
    stacks: int = 1

    @property
    def columns(self) -> int:
        return self.stacks + sum(branch.columns for branch in self.branches)

    def walk(self) -> list["Branch"]:
        return [self, *(each for branch in self.branches for each in branch.walk())]


def fold(tree: FaultTree) -> list[Branch]:
    """The top's part first. A gate is opened once at most, and none after MOST_BOXES boxes."""
    opened: set[str] = set()
    parts: list[Branch] = []
    waiting, boxes = deque([tree.top]), 0
    while waiting and boxes < MOST_BOXES:
        if (name := waiting.popleft()) not in opened:
            parts.append(_part(tree, name, opened))
            for branch in parts[-1].walk():
                boxes += 1 + len(branch.leaves)
                waiting += [leaf for leaf in branch.leaves if leaf in tree.gates]
    return parts


def _part(tree: FaultTree, top: str, opened: set[str]) -> Branch:
    def opening(name: str, level: int) -> Branch:
        opened.add(name)
        inputs = tree.gates[name].inputs
        shown = inputs if len(inputs) <= MOST_INPUTS else inputs[: MOST_INPUTS - 1]
        return Branch(name, level, list(shown), len(inputs) - len(shown))

    root = opening(top, 1)
    waiting = deque([root])
    while waiting and (branch := waiting.popleft()).level < LEVELS:
        for name in [leaf for leaf in branch.leaves if leaf in tree.gates and leaf not in opened]:
            last = len(branch.leaves) + branch.hidden == 1
            if last or root.columns < COLUMNS:
                branch.leaves.remove(name)
                branch.stacks = 0 if last else 1
                branch.branches.append(opening(name, branch.level + 1))
                waiting.append(branch.branches[-1])
    for _ in range(COLUMNS - root.columns):
        tallest = max(root.walk(), key=stack_height)
        if stack_height(tallest) > STACK:
            tallest.stacks += 1
    return root


def stack_height(branch: Branch) -> int:
    return ceil((len(branch.leaves) + bool(branch.hidden)) / max(branch.stacks, 1))

"""Decisions in a `one_of` dimension, where a yes to one factor is a no to its rivals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from handrail.model.decisions import Decision
from handrail.study.decisions.adjudication import Cells

Rivals = tuple[str, ...]
"""The factors of one such dimension."""


@dataclass
class Choices:
    """Each person has one choice in a dimension: a factor, or none of them."""

    cells: Cells
    _coders: dict[tuple[int, Rivals], dict[str, None]] = field(default_factory=dict)
    """For each report and dimension. Who decided last is last."""

    def record(self, row: int, name: str, rivals: Rivals, coder: str, decision: Decision) -> None:
        """A yes replaces this person's earlier yes to a rival."""
        coders = self._coders.setdefault((row, rivals), {})
        coders[coder] = coders.pop(coder, None)
        if decision.present:
            self.take_back_yes(row, set(rivals) - {name}, coder)

    def take_back_yes(self, row: int, names: Iterable[str], coder: str) -> None:
        for name in names:
            current = self.cells.get((row, name), {})
            for at in [at for at, one in current.items() if at[0] == coder and one.present]:
                current[at] = _no(current[at])

    def settle(self) -> Iterator[tuple[tuple[int, str], list[str]]]:
        """Add the noes that each yes implies, and choose one factor where anyone gave a yes.

        Yields each report and factor there, with those who chose it, or with nobody if it lost.
        The commonest choice wins or, in a tie, the latest.
        """
        for (row, rivals), coders in self._coders.items():
            chosen = {coder: yes for coder in coders if (yes := self._yes(row, rivals, coder))}
            for coder, (name, decision) in chosen.items():
                no = _no(decision)
                for rival in (rival for rival in rivals if rival != name):
                    self.cells.setdefault((row, rival), {}).setdefault((coder, (rival,)), no)
            if not (names := [name for name, _ in chosen.values()]):
                continue
            ballots = {
                coder: chosen[coder][0] if coder in chosen else None
                for coder in coders
                if coder in chosen or self._rejects(row, names, coder)
            }
            cast = list(ballots.values())
            winner = max(reversed(cast), key=cast.count)
            for name in rivals:
                yield (row, name), [one for one in ballots if ballots[one] == name == winner]

    def _yes(self, row: int, rivals: Rivals, coder: str) -> tuple[str, Decision] | None:
        for name in rivals:
            for (by, _), decision in self.cells.get((row, name), {}).items():
                if by == coder and decision.present:
                    return name, decision
        return None

    def _rejects(self, row: int, names: Sequence[str], coder: str) -> bool:
        return all(any(by == coder for by, _ in self.cells[row, name]) for name in names)


def _no(decision: Decision) -> Decision:
    return replace(decision, present=False, quote="", spans=(), dropped=())

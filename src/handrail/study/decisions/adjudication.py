"""Adjudication: one verdict for a report and factor, from all coders' decisions on them.

The parts are the factors that were merged into it, and the rows that were joined into the report.
The coders vote on each part. The whole is present if any part is, and absent if all are.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from handrail.model.decisions import Decision
from handrail.study.decisions.factor_names import FactorNames, Lineage

Scope = tuple[str | int, ...]
"""What a decision is on: a factor's lineage.

For one of a report's joined rows, its number follows the factor's name.
"""
CurrentDecisions = Mapping[tuple[str, Scope], Decision]
"""The decisions not yet superseded, by coder and scope, in the order in which they were made."""
Cells = dict[tuple[int, str], dict[tuple[str, Scope], Decision]]
"""Those of each report and factor."""


def scope_at(lineage: Lineage, joined_row: int | None) -> Scope:
    return lineage if joined_row is None else (lineage[0], joined_row, *lineage[1:])


def is_within(scope: Scope, whole: Scope) -> bool:
    return scope[: len(whole)] == whole


@dataclass(frozen=True)
class Adjudicator:
    current: CurrentDecisions
    factors: FactorNames
    joined_rows: int

    def votes(self, scope: Scope) -> dict[str, tuple[bool, list[Decision]]]:
        """Each coder's answer on the scope, with the decisions that say so. The latest is last."""
        by_coder: dict[str, dict[tuple[str, Scope], Decision]] = {}
        for (coder, part), decision in self.current.items():
            if is_within(part, scope):
                by_coder[coder] = {**by_coder.pop(coder, {}), (coder, part): decision}
        votes = {}
        for coder, own in by_coder.items():
            if yeses := [one for one in own.values() if one.present]:
                votes[coder] = True, yeses
            elif (coder, scope) in own or replace(self, current=own)._from_parts(scope) is False:
                votes[coder] = False, list(own.values())
        return votes

    def verdict(self, scope: Scope) -> bool | None:
        """The majority's or, in a tie, the latest. None leaves it to the machine."""
        if not self._is_decided(scope):
            return self._from_parts(scope)
        votes = [present for present, _ in self.votes(scope).values()]
        return max(reversed(votes), key=votes.count)

    def by_part(self, scope: Scope) -> Iterator[tuple[str, bool]]:
        """The verdicts on the leaf parts of the factor that have one."""
        verdict = self.verdict(scope)
        parts = [(*scope, part) for part in self._parts(scope)]
        by_parts = verdict is None or (verdict and any(map(self.verdict, parts)))
        if by_parts and not self._is_decided(scope):
            for part in parts:
                yield from self.by_part(part)
        elif verdict is not None:
            yield str(scope[-1]), verdict

    def _is_decided(self, scope: Scope) -> bool:
        return any(part == scope for _, part in self.current)

    def _parts(self, scope: Scope) -> list[str]:
        return self.factors.parts(tuple(step for step in scope if isinstance(step, str)))

    def _from_parts(self, scope: Scope) -> bool | None:
        steps = {
            part[len(scope)] for _, part in self.current if is_within(part, scope) and part != scope
        }
        verdicts = {step: self.verdict((*scope, step)) for step in steps}
        if any(verdicts.values()):
            return True
        absent = {step for step, verdict in verdicts.items() if verdict is False}
        parts, rows = set(self._parts(scope)), set(range(self.joined_rows))
        # A former name has no cues of its own, so a no under it is a no to the whole.
        whole = (parts and parts <= absent) or (rows and rows <= absent) or absent - parts - rows
        return False if whole else None

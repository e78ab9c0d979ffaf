"""What stands for one report and factor, of all that people decided on them or on their parts.

The parts are the factors that were merged into it, and the rows that were joined into the report.
Each part is settled among its coders. The whole is present if any part is, and absent if all are.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from handrail.model.decisions import Decision
from handrail.study.decisions.factor_names import FactorNames

Subject = tuple[str | int, ...]
"""A factor's lineage. For one of a report's joined rows, its number follows the factor's name."""
Cast = Mapping[tuple[str, Subject], Decision]
"""The decisions that stand, by coder and subject, in the order in which they were made."""


def is_within(subject: Subject, whole: Subject) -> bool:
    return subject[: len(whole)] == whole


@dataclass(frozen=True)
class Ballot:
    cast: Cast
    factors: FactorNames
    joined_rows: int

    def votes(self, subject: Subject) -> dict[str, tuple[bool, list[Decision]]]:
        """Each coder's word on the subject, with the decisions that say so. The latest is last."""
        by_coder: dict[str, dict[tuple[str, Subject], Decision]] = {}
        for (coder, part), decision in self.cast.items():
            if is_within(part, subject):
                by_coder[coder] = {**by_coder.pop(coder, {}), (coder, part): decision}
        votes = {}
        for coder, own in by_coder.items():
            if yeses := [one for one in own.values() if one.present]:
                votes[coder] = True, yeses
            elif (coder, subject) in own or replace(self, cast=own)._united(subject) is False:
                votes[coder] = False, list(own.values())
        return votes

    def verdict(self, subject: Subject) -> bool | None:
        """The majority's or, in a tie, the latest. None leaves it to the machine."""
        if not self._is_decided(subject):
            return self._united(subject)
        votes = [present for present, _ in self.votes(subject).values()]
        return max(reversed(votes), key=votes.count)

    def by_part(self, subject: Subject) -> Iterator[tuple[str, bool]]:
        """The verdicts on the least parts of the factor that have one."""
        verdict = self.verdict(subject)
        parts = [(*subject, part) for part in self._parts(subject)]
        by_parts = verdict is None or (verdict and any(map(self.verdict, parts)))
        if by_parts and not self._is_decided(subject):
            for part in parts:
                yield from self.by_part(part)
        elif verdict is not None:
            yield str(subject[-1]), verdict

    def _is_decided(self, subject: Subject) -> bool:
        return any(part == subject for _, part in self.cast)

    def _parts(self, subject: Subject) -> list[str]:
        return self.factors.parts(tuple(step for step in subject if isinstance(step, str)))

    def _united(self, subject: Subject) -> bool | None:
        steps = {
            part[len(subject)]
            for _, part in self.cast
            if is_within(part, subject) and part != subject
        }
        verdicts = {step: self.verdict((*subject, step)) for step in steps}
        if any(verdicts.values()):
            return True
        absent = {step for step, verdict in verdicts.items() if verdict is False}
        parts, rows = set(self._parts(subject)), set(range(self.joined_rows))
        # A former name has no cues of its own, so a no under it is a no to the whole.
        whole = (parts and parts <= absent) or (rows and rows <= absent) or absent - parts - rows
        return False if whole else None

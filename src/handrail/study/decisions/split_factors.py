"""Decisions on a factor that has since been split in two.

A no meant neither part. A yes meant either: it counts for the part that has the old name under
`split_from` or `formerly`, and leaves the other to the machine, until the report is checked again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product

from handrail.model.decisions import Decision
from handrail.study.decisions.adjudication import Cells, Scope, is_within, scope_at
from handrail.study.decisions.factor_names import Lineage, Split

OldDecisions = dict[tuple[str, int | None], Decision]
"""By coder and joined row, in the order in which they were made."""


@dataclass
class BeforeSplit:
    """The decisions that stand on each report and split factor."""

    standing: dict[tuple[int, Split], OldDecisions] = field(default_factory=dict)

    def record(
        self, row: int, joined_row: int | None, split: Split, coder: str, decision: Decision
    ) -> None:
        own = self.standing.setdefault((row, split), {})
        for overruled in [at for at in own if at[0] == coder and joined_row in (None, at[1])]:
            del own[overruled]
        if decision.present is not None:
            own[coder, joined_row] = decision

    def votes(self) -> Iterator[tuple[int, str, str, bool]]:
        """Report, the factor's old name, coder and answer."""
        for (row, split), own in self.standing.items():
            for coder, present in _answers(own).items():
                yield row, split.name, coder, present

    def hand_down(self, cells: Cells) -> list[tuple[int, str, str, str]]:
        """Add what they say of today's factors to the newer decisions in `cells`.

        Returns what is yet to be checked again: report, factor, old name and what a yes counts as.
        """
        unsure = []
        # Of a factor that was split twice, the decisions on the narrower one are the newer.
        for (row, split), own in sorted(self.standing.items(), key=lambda at: len(at[0][1].others)):
            answers = list(_answers(own).values())
            parts = (split.counted_as, *split.others)
            if any(answers):
                _keep_quotes(cells, row, parts, own)
                parts = tuple(one for one in parts if not _is_decided(cells, row, one))
                # Where the parts were merged again, a yes to either is as good as before.
                if any(one[0] != split.counted_as[0] for one in split.others):
                    unsure += [(row, one[0], split.name, split.counted_as[0]) for one in parts]
                if max(reversed(answers), key=answers.count):
                    parts = tuple(one for one in parts if one == split.counted_as)
            inherited: dict[str, dict[tuple[str, Scope], Decision]] = {}
            for part, ((coder, joined_row), decision) in product(parts, own.items()):
                says = part == split.counted_as or not decision.present
                if says and not _is_decided(cells, row, part, coder):
                    inherited.setdefault(part[0], {})[coder, scope_at(part, joined_row)] = decision
            for name, earlier in inherited.items():
                cells[row, name] = earlier | cells.get((row, name), {})
        return unsure


def overrule_parts(cells: Cells, row: int, split: Split, coder: str, decision: Decision) -> None:
    """A person's decision on a merged factor replaces their earlier ones on its parts.

    Those stay if they agree with a yes, since they tell which part it was.
    """
    earlier = [
        (current, at)
        for part in dict.fromkeys((split.counted_as, *split.others))
        for current in [cells.get((row, part[0]), {})]
        for at in current
        if at[0] == coder and is_within(tuple(x for x in at[1] if isinstance(x, str)), part)
    ]
    if decision.present and any(current[at].present for current, at in earlier):
        return
    for current, at in earlier:
        current.pop(at, None)


def _answers(own: Mapping[tuple[str, int | None], Decision]) -> dict[str, bool]:
    answers: dict[str, bool] = {}
    for (coder, _), decision in own.items():
        answers[coder] = answers.pop(coder, False) or bool(decision.present)
    return answers


def _keep_quotes(cells: Cells, row: int, parts: tuple[Lineage, ...], old: OldDecisions) -> None:
    """Whoever confirms their yes, and marks no words, keeps those that they had marked."""
    for part, ((coder, _), earlier) in product(parts, old.items()):
        current = cells.get((row, part[0]), {})
        if (new := current.get((coder, part))) and new.present and not (new.quote or new.spans):
            current[coder, part] = replace(new, quote=earlier.quote, spans=earlier.spans)


def _is_decided(cells: Cells, row: int, part: Lineage, by: str | None = None) -> bool:
    """Whether there is a decision on the part, or on a factor that it was merged into."""
    return any(
        by in (None, coder) and (is_within(part, scope) or is_within(scope, part))
        for coder, scope in cells.get((row, part[0]), ())
    )

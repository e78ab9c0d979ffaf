"""Leaky noisy-OR nodes in layers above observed events, learned by EM."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from handrail.engine.table_layout import TableLayout
from handrail.learn.em import run_em
from handrail.learn.parameters import RESAMPLE_GAIN
from handrail.model.arrays import Floats

# Half a case each way keeps every strength inside (0, 1), so no case has probability 0.
PSEUDO_COUNT = 0.5
Columns = Mapping[str, Floats]  # for each node, a value for each case


@dataclass(frozen=True)
class Family:
    """With `at_least` or `kind`, a gate. Without, a noisy-OR to be learned."""

    name: str
    parents: tuple[str, ...]
    at_least: int | None = None
    kind: str | None = None
    """`not` or `xor`."""

    @property
    def learned(self) -> bool:
        return not (self.at_least or self.kind)

    def chance(self, parents: Floats) -> Floats:
        """Of a gate, from its independent parents' chances as (parents, cases)."""
        if self.at_least:
            return chance_of_at_least(self.at_least, parents)
        odd: Floats = (1 - (1 - 2 * parents).prod(axis=0)) / 2
        return 1 - odd if self.kind == "not" else odd


def chance_of_at_least(k: int, chances: Floats) -> Floats:
    """P(k or more of independent events), from their chances as (events, cases)."""
    fewer = np.zeros((k, chances.shape[1]))
    fewer[0] = 1
    for chance in chances:
        moved = fewer * chance
        fewer -= moved
        fewer[1:] += moved[:-1]
    return np.asarray(1 - fewer.sum(axis=0)).clip(0, 1)


def learn_noisy_ors(
    families: Sequence[Family], events: Columns, seen: Columns, weights: Floats
) -> dict[str, Floats]:
    """For each noisy-OR, a strength per parent and then the leak.

    `families` come parents first. One that is not observed is the parent of at most one other.
    `events` has each bottom event's chance in each case: 1 or 0 where it is known.
    Unknown ones count as independent. `seen` has 1, 0 or NaN per case for the observed noisy-ORs.
    """
    expect = _NoisyOrExpectation(families, events, seen, weights)
    if not expect.size:
        return {}
    start = np.full(2 * expect.size, 0.5)
    end = run_em(expect, np.full_like(start, PSEUDO_COUNT), start, RESAMPLE_GAIN / expect.total).end
    return {name: end.tables[::2][span] for name, span in expect.spans.items()}


def _through_gate(gate: Family, chances: Columns, after: Floats) -> dict[str, Floats]:
    """P(parent | seen) = sum over the gate's states g of P(parent | g) P(g | seen)."""
    parents, before = np.array([chances[name] for name in gate.parents]), chances[gate.name]
    found = {}
    for place, name in enumerate(gate.parents):
        happened = parents.copy()
        happened[place] = 1
        both = chances[name] * gate.chance(happened)
        if_on = both / np.maximum(before, 1e-300)
        if_off = (chances[name] - both) / np.maximum(1 - before, 1e-300)
        found[name] = after * if_on.clip(0, 1) + (1 - after) * if_off.clip(0, 1)
    return found


class _NoisyOrExpectation:
    """How often each cause, when present, did and did not bring its effect about."""

    def __init__(
        self, families: Sequence[Family], events: Columns, seen: Columns, weights: Floats
    ) -> None:
        used = weights > 0
        self.families, self.weights, self.total = families, weights[used], float(weights.sum())
        self.events = {name: chances[used] for name, chances in events.items()}
        self.seen = {name: values[used] for name, values in seen.items()}
        self.spans: dict[str, slice] = {}
        self.size = 0
        self.above_learned: set[str] = set()
        for family in families:
            if any(one in self.spans or one in self.above_learned for one in family.parents):
                self.above_learned.add(family.name)
            if family.learned:
                self.spans[family.name] = slice(self.size, self.size + len(family.parents) + 1)
                self.size = self.spans[family.name].stop
        self.layout = TableLayout({"acted or not": (self.size, 2)})

    def __call__(self, tables: Floats) -> tuple[Floats, float]:
        strengths, weights = tables[::2, None], self.weights
        always, unknown = np.ones(len(weights)), np.full(len(weights), np.nan)
        chances, causes, expected, loglik = dict(self.events), {}, {}, 0.0
        for family in self.families:
            name, parents = family.name, [chances[parent] for parent in family.parents]
            if not family.learned:
                chances[name] = family.chance(np.array(parents))
                continue
            causes[name] = np.array([*parents, always])
            spared = (1 - causes[name] * strengths[self.spans[name]]).prod(axis=0)
            expected[name], values = 1 - spared, self.seen.get(name, unknown)
            chances[name] = np.where(np.isnan(values), expected[name], values)
            likelihood = np.where(values == 1, expected[name], np.where(values == 0, spared, 1))
            loglik += float(weights @ np.log(np.maximum(likelihood, 1e-300)))

        counts = np.zeros((self.size, 2))
        # P(event | all that is seen), and NaN where nothing seen lies at or above the node.
        after: dict[str, Floats] = {}
        for family in reversed(self.families):
            name = family.name
            if not family.learned:
                if name in after and name in self.above_learned:
                    after |= _through_gate(family, chances, after[name])
                continue
            span = self.spans[name]
            values = self.seen.get(name, unknown)
            happened = np.where(np.isnan(values), after.get(name, unknown), values)
            acts = causes[name] * strengths[span]
            acted = acts * happened / expected[name]
            idle = (1 - acted) * (causes[name] - acts) / np.maximum(1 - acts, 1e-300)
            counts[span] = np.nan_to_num([acted, idle]).dot(weights).T
            after |= zip(family.parents, acted + idle, strict=False)
        return counts.ravel(), loglik

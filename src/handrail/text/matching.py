"""Multi-pattern matching: all cues are found in one pass over the tokens.

The cues form a trie whose edges are tokens, kept in one hash table. A token that starts
no cue costs one look-up, however many cues there are. A match has bounded length, so time is linear
in the text.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from handrail.compiled import kernel
from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import GAP, Slot
from handrail.text.tokens import MIX, Bytes, Keys, Tokens, key_of, split

Spelling = Callable[[str], Sequence[Iterable[str]]]
"""From a phrase to the spellings that each of its tokens may have."""

# A gap holds tokens whose widths add up to this at most.
GAP_WIDTH = 10
_MOST_SKIPPED = 3


def as_written(phrase: str) -> list[list[str]]:
    return [[token] for token in split(phrase)]


@dataclass(frozen=True)
class Matcher:
    """Edges are sorted by key, and `buckets` indexes them by the key's top bits."""

    edge_keys: Keys
    edge_targets: Ints
    buckets: Ints
    shift: np.uint64
    after_gap: Ints
    label_starts: Ints
    labels: Ints

    def find(
        self,
        tokens: Tokens,
        opens: Flags,
        widths: Bytes | None = None,
        skippable: Flags | None = None,
    ) -> Ints:
        """A row per match, in order of start: label, start, gap_start, gap_end, end.

        The gap is the last one of the cue. Without one, both its bounds are the start.

        No match runs into a token that `opens`. `widths` is the room that each token takes in a
        gap, and `skippable` tokens may stand between any two of a cue.
        """
        size = len(tokens.keys)
        widths = np.ones(size, np.uint8) if widths is None else widths
        skippable = np.zeros(size, np.bool_) if skippable is None else skippable
        edges = (self.edge_keys, self.edge_targets, self.buckets, self.shift)
        states = (self.after_gap, self.label_starts, self.labels)
        found = _walk(tokens.keys, opens, widths, skippable, *edges, *states)
        return found.reshape(-1, 5)


def build_matcher(
    cues: Iterable[tuple[int, Sequence[Slot]]], spelling: Spelling = as_written
) -> Matcher:
    """A matcher of labelled cues."""
    new_state = count(1).__next__
    after_slot: dict[tuple[int, Slot], int] = {}
    within_phrase: dict[tuple[int, tuple[int, ...]], int] = defaultdict(new_state)
    edges: set[tuple[int, int, int]] = set()
    ends: set[tuple[int, int]] = set()
    spelt: dict[str, list[tuple[int, ...]]] = {}

    def add_phrase(state: int, phrase: str, target: int) -> None:
        if phrase not in spelt:
            spelt[phrase] = [tuple(map(key_of, token)) for token in spelling(phrase)]
        for number, keys in enumerate(spelt[phrase], 1):
            following = target if number == len(spelt[phrase]) else within_phrase[state, keys]
            edges.update((state, key, following) for key in keys)
            state = following

    for label, slots in cues:
        state = 0
        for slot in slots:
            if (state, slot) not in after_slot:
                after_slot[state, slot] = new_state()
                for phrase in slot:
                    add_phrase(state, phrase, after_slot[state, slot])
            state = after_slot[state, slot]
        ends.add((state, label))

    after_gap = np.zeros(new_state(), np.int64)
    for (state, slot), target in after_slot.items():
        if slot == GAP:
            after_gap[state] = target
    sources, token_keys, targets = np.array(list(edges), np.uint64).reshape(-1, 3).T
    keys = (token_keys ^ sources * MIX) * MIX
    order = np.argsort(keys)
    bits = len(keys).bit_length() + 2
    shift = np.uint64(64 - bits)
    buckets = np.searchsorted((keys[order] >> shift).astype(np.int64), np.arange(2**bits + 1))
    end_states, labels = np.array(sorted(ends), np.int64).reshape(-1, 2).T.copy()
    label_starts = np.searchsorted(end_states, np.arange(len(after_gap) + 1))
    return Matcher(
        keys[order],
        targets[order].astype(np.int64),
        buckets,
        shift,
        after_gap,
        label_starts,
        labels,
    )


@kernel
def _walk(
    keys: Keys,
    opens: Flags,
    widths: Bytes,
    skippable: Flags,
    edge_keys: Keys,
    edge_targets: Ints,
    buckets: Ints,
    shift: np.uint64,
    after_gap: Ints,
    label_starts: Ints,
    labels: Ints,
) -> Ints:
    found = [0 for _ in range(0)]
    pending = [(0, 0, 0, 0) for _ in range(0)]
    for start in range(len(keys)):
        bucket = np.int64(keys[start] * MIX >> shift)
        if buckets[bucket] == buckets[bucket + 1]:
            continue
        pending.append((0, start, start, start))
        while pending:
            state, first, gap_start, gap_end = pending.pop()
            in_gap = gap_end < 0
            room = GAP_WIDTH if in_gap else _MOST_SKIPPED
            for position in range(first, len(keys)):
                if opens[position] and position > start:
                    break
                key = (keys[position] ^ np.uint64(state) * MIX) * MIX
                bucket = np.int64(key >> shift)
                for edge in range(buckets[bucket], buckets[bucket + 1]):
                    if edge_keys[edge] == key:
                        target = edge_targets[edge]
                        closed = position if in_gap else gap_end
                        for index in range(label_starts[target], label_starts[target + 1]):
                            for value in (labels[index], start, gap_start, closed, position + 1):
                                found.append(value)
                        pending.append((target, position + 1, gap_start, closed))
                        if after_gap[target]:
                            pending.append((after_gap[target], position + 1, position + 1, -1))
                room -= int(widths[position]) if in_gap else 1
                if room < 0 or not (in_gap or (state and skippable[position])):
                    break
    result = np.empty(len(found), np.int64)
    for index in range(len(found)):
        result[index] = found[index]
    return result

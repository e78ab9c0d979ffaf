"""Where the triggers of `vocabulary` stand among the tokens."""

import re
from dataclasses import replace
from functools import cache

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import parse_cue
from handrail.text import grammar as g
from handrail.text.facts.vocabulary import LISTS, TRIGGERS, Trigger
from handrail.text.matching import Matcher, build_matcher
from handrail.text.tokens import Bytes, Tokens

_ROLE_TRIGGERS = {
    g.DUTY: Trigger.RULE,
    g.WHETHER: Trigger.OPEN_QUESTION,
    g.DOUBT: Trigger.DOUBT,
    g.MAYBE: Trigger.MAYBE,
}


@cache
def _matcher() -> Matcher:
    lines = (
        (trigger, cue) for trigger, cues in TRIGGERS.items() for cue in cues.strip().splitlines()
    )
    grouped = ((trigger, cue if re.search("[(<]", cue) else f"({cue})") for trigger, cue in lines)
    cues = [(trigger, parse_cue(cue.strip(), LISTS).terms[0]) for trigger, cue in grouped]
    semicolon = ((";",),)  # no cue can hold one
    return build_matcher([*cues, (Trigger.BUT, semicolon), (Trigger.SEMICOLON, semicolon)])


class Triggers:
    """The triggers in the sentences that hold one of the `wanted` tokens.

    `rows` has a row for each: its kind, its first token and its end.
    """

    def __init__(self, tokens: Tokens, opens: Flags, roles: Bytes, wanted: Ints) -> None:
        self._tokens, self._starts = tokens, dict[Trigger, bytes]()
        rows = _found(tokens, opens, roles, wanted)
        alike = np.zeros(len(roles), np.bool_)
        for _, start, end in rows[rows[:, 0] == Trigger.LOOK_ALIKE].tolist():
            alike[start:end] = True
        self._all = rows
        self.rows = rows[~alike[rows[:, 1]] & ~alike[rows[:, 2] - 1]]

    def first(self, trigger: Trigger, start: int, end: int) -> int:
        """Where the first such trigger among these tokens begins, or -1."""
        if trigger not in self._starts:
            starts = np.zeros(len(self._tokens.keys), np.uint8)
            starts[self._all[self._all[:, 0] == trigger, 1]] = 1
            self._starts[trigger] = starts.tobytes()
        return self._starts[trigger].find(1, max(0, start), end)

    def has(self, trigger: Trigger, start: int, end: int) -> bool:
        return self.first(trigger, start, end) >= 0

    def ends_in_ed(self, position: int) -> bool:
        end = self._tokens.ends[position]
        return self._tokens.text[end - 2 : end].lower() == "ed"


def _found(tokens: Tokens, opens: Flags, roles: Bytes, wanted: Ints) -> Ints:
    floors, firsts = np.unique(g.sentences_around(opens, wanted)[0], return_index=True)
    lengths = g.sentences_around(opens, wanted[firsts])[1] - floors
    kept = np.arange(lengths.sum()) + np.repeat(floors - (np.cumsum(lengths) - lengths), lengths)
    some = replace(tokens, keys=tokens.keys[kept], kinds=tokens.kinds[kept])
    opens, roles = opens[kept], roles[kept]
    found = _matcher().find(some, opens, g.gap_widths(some, roles), roles == g.ARTICLE)
    rows = [found[:, [0, 1, 4]]]
    # The tokens of a phrase all have its role.
    begins = opens | (roles != np.roll(roles, 1))
    for role, trigger in _ROLE_TRIGGERS.items():
        starts, lasts = (
            np.flatnonzero((roles == role) & at) for at in (begins, np.roll(begins, -1))
        )
        rows.append(np.column_stack([np.full(len(starts), trigger), starts, lasts + 1]))
    kinds, starts, ends = np.concatenate(rows).T
    return np.column_stack([kinds, kept[starts], kept[ends - 1] + 1])

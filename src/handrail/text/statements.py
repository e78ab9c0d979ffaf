"""What the reports say of each match of a cue, in running text or in a form."""

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.text import grammar as g
from handrail.text.facts.factuality import FactualityTags
from handrail.text.facts.scopes import Factuality
from handrail.text.forms.answers import Answer
from handrail.text.forms.fields import fields_of
from handrail.text.negation import (
    AFFIRMED,
    NEGATED,
    UNSAID,
    Assertion,
    CueMatch,
    is_asked_about,
    is_asked_for,
    read_cue,
)
from handrail.text.tokens import IDEOGRAPH, Tokens, key_of

HAZARD, SAFEGUARD, TOPIC = range(3)
"""The kinds of cue, in the order of a codebook's keys."""


class Statements:
    """The tokens as sentences and fields, with the role of each."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.opens = g.sentence_openers(tokens)
        fields = np.array(list(fields_of(tokens)), np.int64).reshape(-1, 5)
        fields[:, :4] = tokens.starts.searchsorted(fields[:, :4])
        goes_on = fields[:, 4] == Answer.WORDS
        colons, fields = fields[goes_on, 2], fields[~goes_on & (fields[:, 1] < fields[:, 2])]
        self._fields: list[list[int]] = fields.tolist()
        self._field_of = np.full(len(self.opens), -1, np.int32)
        for number, (start, _, _, end, _) in enumerate(self._fields):
            self._field_of[start:end] = number
            self.opens[start + 1 : end] = False
            self.opens[end : end + 1] = True
            self.opens[start] |= not self._may_be_wrapped(start)
        self.roles = g.roles_of(tokens, self.opens)
        self.roles[colons] = g.ARTICLE
        self.roles[(self._field_of >= 0) & (self.roles == g.WHETHER)] = g.FILLER

    def _may_be_wrapped(self, start: int) -> bool:
        """Whether a Chinese label may have begun on the line before."""
        tokens = self._tokens
        chinese = start > 0 and (tokens.kinds[start - 1 : start + 1] == IDEOGRAPH).all()
        return bool(chinese) and "\n" in tokens.text[tokens.ends[start - 1] : tokens.starts[start]]

    def read(self, kinds: Ints, places: Ints, past_verbs: Flags) -> Ints:
        """A row per match: AFFIRMED, NEGATED or UNSAID, and the bounds of the words that say so.

        `places` has a row per match: start, gap_start, gap_end and end.
        """
        start, _, gap_end, end = places.T
        facts = FactualityTags(self._tokens, self.opens, self.roles, start[kinds != TOPIC])
        floor, ceiling = g.sentences_around(self.opens, start)
        chinese = self._tokens.kinds[start] == IDEOGRAPH
        fields = np.maximum(self._field_of[start], self._field_of[end - 1])
        rows = np.column_stack([np.full(len(start), AFFIRMED), start, end])
        # A topic counts whatever is said of it, unless it is only printed on a form.
        judged = (kinds != TOPIC) | (fields >= 0)
        # The trouble is the cue's last word in "the scaffold was at risk of collapse".
        at_end = (
            (kinds == HAZARD)
            & (gap_end > start)
            & (facts.factuality[end - 1] == Factuality.NO_FACT)
        )
        factuality = np.where(at_end, Factuality.NO_FACT, facts.factuality[start])
        # Most hazards stand in a sentence with nothing that could deny them.
        negators = np.append(0, np.cumsum((self.roles >= g.NOT) & (self.roles <= g.LACKING)))
        plain = (negators[floor] == negators[ceiling]) & (fields < 0) & (factuality == 0)
        judged &= ~(plain & (kinds == HAZARD))
        columns = [kinds, fields, factuality, floor, *places.T, ceiling, chinese, past_verbs]
        assertions, roles = [], self.roles.tobytes()
        for kind, field, factuality, *place in zip(
            *(column[judged].tolist() for column in columns), strict=True
        ):
            match = CueMatch(roles, *place)
            assertion = (
                read_cue(match, kind == HAZARD) if field < 0 else self._in_field(kind, match, field)
            )
            if factuality and kind != TOPIC:
                assertion = facts.adjust(assertion, match, kind == HAZARD, factuality)
            assertions.append(assertion)
        rows[judged] = np.array(assertions, np.int64).reshape(-1, 3)
        # "Harness worn:" before other words than an answer does not say that it was.
        colon = np.append(self._tokens.keys, np.uint64(0))[rows[:, 2]] == np.uint64(key_of(":"))
        rows[colon & (kinds == SAFEGUARD) & (rows[:, 0] == AFFIRMED) & (fields < 0), 0] = UNSAID
        return rows

    def _in_field(self, kind: int, match: CueMatch, field: int) -> Assertion:
        """What the label says of the cue, turned round if the answer is no."""
        start, label_start, label_end, end, answer = self._fields[field]
        whole = min(start, match.start), max(end, match.end)
        if answer == Answer.BLANK or match.start >= label_end:
            return UNSAID, *whole
        if kind == TOPIC:
            return AFFIRMED, match.start, match.end
        if start < label_start <= match.start:
            match.floor = label_start
        match.ceiling = max(label_end, match.end)
        assertion = read_cue(match, kind == HAZARD)
        said = assertion[0]
        if not is_asked_about(match, hazard=kind == HAZARD):
            return assertion
        if kind == SAFEGUARD and not said:
            if not is_asked_for(match):
                return assertion
            said = NEGATED if answer == Answer.BLAMED else AFFIRMED
        if answer == Answer.NO:
            said = -said
        elif answer == Answer.SOUND:
            said = AFFIRMED if kind == SAFEGUARD else NEGATED
        elif answer == Answer.WANTING:
            said = NEGATED if kind == SAFEGUARD else UNSAID
        return said, *whole

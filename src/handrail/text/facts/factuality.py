"""Tagging the parts of a sentence that do not state what led to this accident.

They are rules, advice, guesses, what might have been, other accidents and the aftermath; and what
the investigation dismissed. Each kind has its triggers, and a rule for their scope.
"""

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.text.facts.scopes import SCOPES, Context, Factuality
from handrail.text.facts.triggers import Triggers
from handrail.text.facts.vocabulary import Trigger
from handrail.text.grammar import WITHOUT, sentences_around
from handrail.text.negation import AFFIRMED, NEGATED, UNSAID, Assertion, CueMatch, read_cue
from handrail.text.tokens import IDEOGRAPH, Bytes, Tokens

_FARTHEST = 80


class FactualityTags:
    """The `factuality` of each token in the sentences that hold one of the `wanted` tokens."""

    def __init__(self, tokens: Tokens, opens: Flags, roles: Bytes, wanted: Ints) -> None:
        self.factuality = np.zeros(len(roles), np.uint8)
        self._dismissed_from = np.zeros(len(roles), np.int32)
        self._triggers = triggers = Triggers(tokens, opens, roles, wanted)
        trigger, start, end = triggers.rows[np.isin(triggers.rows[:, 0], list(SCOPES))].T
        floor, ceiling = sentences_around(opens, start)
        floor, ceiling = np.maximum(floor, start - _FARTHEST), np.minimum(ceiling, end + _FARTHEST)
        columns = (trigger, floor, start, end, ceiling, tokens.kinds[start] == IDEOGRAPH)
        role_bytes = roles.tobytes()
        spans = []
        for kind, *place in zip(*(column.tolist() for column in columns), strict=True):
            factuality, scope = SCOPES[kind]
            spans += [(factuality, *span) for span in scope(Context(triggers, role_bytes, *place))]
        for factuality, first, last in sorted(spans):
            self.factuality[first:last] = factuality
            if factuality == Factuality.DISMISSED:
                self._dismissed_from[first:last] = first

    def adjust(
        self, assertion: Assertion, match: CueMatch, hazard: bool, factuality: int
    ) -> Assertion:
        """The assertion of a cue that stands in words that are not a plain statement of fact."""
        said, start, end = assertion
        shows = AFFIRMED if hazard else NEGATED
        if factuality == Factuality.DISMISSED:
            # In "no evidence of training", the training is what is missing.
            match.floor = int(self._dismissed_from[match.start])
            if read_cue(match, hazard)[0] == shows:
                return -shows, start, end
            stands = hazard or said == NEGATED
        elif factuality == Factuality.NOT_FOUND:
            lack = start < match.start and match.roles[start] == WITHOUT
            return -shows if hazard or lack else said, start, end
        elif factuality == Factuality.LONG_AGO:
            stands = not hazard or said == NEGATED
        elif factuality == Factuality.NO_FACT:
            stands = False
        elif factuality == Factuality.IN_RESCUE:
            stands = not self._triggers.has(Trigger.REMOVAL, start, end)
        else:
            stands = self._outlasts_accident(match.floor, start, end)
        return assertion if stands else (UNSAID, start, end)

    def _outlasts_accident(self, floor: int, start: int, end: int) -> bool:
        """Whether words in the aftermath name a known fault, or a fault of the response itself."""
        noun = end - start == 1 or not self._triggers.ends_in_ed(end - 1)
        known = noun and start > floor and self._triggers.has(Trigger.THE, start - 1, start)
        return known or self._triggers.has(Trigger.RESPONSE, start, end)

"""The parts of a sentence that do not tell what led to this accident.

They are rules, advice, guesses, what might have been, other accidents and the aftermath; and what
the investigation dismissed. Each kind has its signs, and a rule for their reach.
"""

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.text.facts.reach import REACHES, Place, Standing
from handrail.text.facts.signs import Signs
from handrail.text.facts.vocabulary import Sign
from handrail.text.grammar import WITHOUT, sentences_around
from handrail.text.scope import AFFIRMED, NEGATED, UNSAID, Mention, Reading, read_cue
from handrail.text.tokens import IDEOGRAPH, Bytes, Tokens

_FARTHEST = 80


class Facts:
    """The `standing` of each token in the sentences that hold one of the `wanted` tokens."""

    def __init__(self, tokens: Tokens, opens: Flags, roles: Bytes, wanted: Ints) -> None:
        self.standing = np.zeros(len(roles), np.uint8)
        self._dismissed_from = np.zeros(len(roles), np.int32)
        self._signs = signs = Signs(tokens, opens, roles, wanted)
        sign, start, end = signs.rows[np.isin(signs.rows[:, 0], list(REACHES))].T
        floor, ceiling = sentences_around(opens, start)
        floor, ceiling = np.maximum(floor, start - _FARTHEST), np.minimum(ceiling, end + _FARTHEST)
        columns = (sign, floor, start, end, ceiling, tokens.kinds[start] == IDEOGRAPH)
        role_bytes = roles.tobytes()
        spans = []
        for kind, *place in zip(*(column.tolist() for column in columns), strict=True):
            standing, reach = REACHES[kind]
            spans += [(standing, *span) for span in reach(Place(signs, role_bytes, *place))]
        for standing, first, last in sorted(spans):
            self.standing[first:last] = standing
            if standing == Standing.DISMISSED:
                self._dismissed_from[first:last] = first

    def weigh(self, reading: Reading, mention: Mention, hazard: bool, standing: int) -> Reading:
        """What is left of a cue's reading in words that are not a plain statement of fact."""
        said, start, end = reading
        shows = AFFIRMED if hazard else NEGATED
        if standing == Standing.DISMISSED:
            # In "no evidence of training", the training is what is missing.
            mention.floor = int(self._dismissed_from[mention.start])
            if read_cue(mention, hazard)[0] == shows:
                return -shows, start, end
            stands = hazard or said == NEGATED
        elif standing == Standing.NOT_FOUND:
            lack = start < mention.start and mention.roles[start] == WITHOUT
            return -shows if hazard or lack else said, start, end
        elif standing == Standing.LONG_AGO:
            stands = not hazard or said == NEGATED
        elif standing == Standing.NO_FACT:
            stands = False
        elif standing == Standing.IN_RESCUE:
            stands = not self._signs.has(Sign.REMOVAL, start, end)
        else:
            stands = self._outlasts_accident(mention.floor, start, end)
        return reading if stands else (UNSAID, start, end)

    def _outlasts_accident(self, floor: int, start: int, end: int) -> bool:
        """Whether words in the aftermath name a known fault, or a fault of the response itself."""
        noun = end - start == 1 or not self._signs.ends_in_ed(end - 1)
        known = noun and start > floor and self._signs.has(Sign.THE, start - 1, start)
        return known or self._signs.has(Sign.RESPONSE, start, end)

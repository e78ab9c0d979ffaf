"""Negation detection: whether a sentence affirms a cue, negates it, or does neither.

Every rule looks a bounded number of tokens to the left or right, within the sentence.
"""

from dataclasses import dataclass
from itertools import takewhile

from handrail.text import grammar as g

AFFIRMED, UNSAID, NEGATED = 1, 0, -1
Verdict = tuple[int, int]
"""One of the three above, and the token farthest from the cue that says so."""
Assertion = tuple[int, int, int]
"""One of the three above, and the first and the end token of the words that say so."""

_REACH = 30
_CHINESE_REACH = 50
# A negation passes over three unknown words, or six Chinese characters, in each item of a list.
_ITEM_WIDTH = 6
# The name of a paper or a job is longer: 未执行《某某工作面回撤安全技术措施》.
_NAME_WIDTH = 20
_WIDTH = {g.WORD: 2, g.CHARACTER: 1}
_EMPTY = (g.ARTICLE, g.FILLER, g.NEEDED)
_NOUNS = (g.FAULT, g.OUTCOME)
_PROVIDING = (g.PROVIDED, g.DOING)
_VERBS = (g.AUXILIARY, g.VERB, g.USING, *_PROVIDING)
_NEGATORS = (g.NOT, g.NO, g.WITHOUT, g.LACKING)
_BUT_NOT_DONE = {
    (g.CONTRAST, g.NOT, g.PROVIDED),
    (g.CONTRAST, g.NOT, g.DOING),
    (g.CONTRAST, g.DOING, g.SHORTFALL),
    (g.CONTRAST, g.SHORTFALL),
}


@dataclass(slots=True)
class CueMatch:
    """A match of a cue: tokens start to end, in the sentence of tokens floor to ceiling.

    The gap is the cue's last one. If it has none, both bounds are `start`.
    """

    roles: bytes
    floor: int
    start: int
    gap_start: int
    gap_end: int
    end: int
    ceiling: int
    chinese: bool
    past_verb: bool


def read_cue(match: CueMatch, hazard: bool) -> Assertion:
    return _read_hazard(match) if hazard else _read_safeguard(match)


def _read_hazard(match: CueMatch) -> Assertion:
    """Whether a hazard occurred."""
    start, end = match.start, match.end
    said, first = _before_cue(match, hazard=True)
    if said == NEGATED:
        return NEGATED, _phrase_start(match, min(first, start)), end
    after, last = _after(match, hazard=True)
    if after == NEGATED:
        return NEGATED, start, _phrase_end(match, last)
    return AFFIRMED, start, end


def _read_safeguard(match: CueMatch) -> Assertion:
    """Whether a safeguard was there."""
    before, first = _before_cue(match, hazard=False)
    after, last = _after(match, hazard=False)
    if before == after == NEGATED and match.roles[first] == g.NO:
        said = AFFIRMED  # "no guardrails were missing"
    elif NEGATED in (before, after):
        said = NEGATED
    else:
        said = before or after
    if said == UNSAID or (before == NEGATED and _names_a_fault(match)):
        return UNSAID, match.start, match.end
    start = _phrase_start(match, first) if before and first < match.start else match.start
    end = match.end if before == said else _phrase_end(match, last)
    if said == AFFIRMED and _is_doubtful(match, start, end):
        return UNSAID, match.start, match.end
    return said, start, end


def _is_doubtful(match: CueMatch, start: int, end: int) -> bool:
    """Whether words that affirm a safeguard stand within a finding of fault.

    So it is in "did not ensure that the truck was inspected", and in 进行临时支护，可靠性不高.
    """
    before = reversed(match.roles[max(match.floor, start - _CHINESE_REACH) : start])
    if g.NOT in takewhile(lambda role: role not in (g.CONTRAST, g.AND, g.COMMA), before):
        return True
    after = match.roles[end : min(match.ceiling, end + _CHINESE_REACH)] if match.chinese else b""
    statement = takewhile(lambda role: role != g.CONTRAST, after)
    return any(role in (*_NEGATORS, g.SHORTFALL) for role in statement)


def is_asked_about(match: CueMatch, hazard: bool) -> bool:
    """Whether a label's answer is about the cue: not so in "Hurt when the scaffold collapsed?"."""
    roles = match.roles
    if match.chinese:
        return g.CONTRAST not in roles[match.end : match.ceiling]
    after_clause = g.CONTRAST in roles[match.floor : match.start]
    return not after_clause and not (hazard and _is_object(match))


def is_asked_for(match: CueMatch) -> bool:
    """Whether a label asks if a safeguard was there: "Harness", but not "Harness damaged"."""
    label = match.roles[match.floor : match.start] + match.roles[match.end : match.ceiling]
    other_matter = any(role in (g.FAULT, g.NEEDED, g.KNOWING) for role in label)
    return not other_matter and not _is_object(match)


def _names_a_fault(match: CueMatch) -> bool:
    """Whether a negation before the cue is for a fault after it: "no training deficiencies"."""
    for role in match.roles[match.end : min(match.ceiling, match.end + 4)]:
        if role not in (g.FILLER, g.VERB):
            return role == g.FAULT
    return False


def _phrase_start(match: CueMatch, position: int) -> int:
    roles, limit = match.roles, max(match.floor, position - _REACH)
    while position > limit and roles[position - 1] == roles[position]:
        position -= 1
    return position


def _phrase_end(match: CueMatch, position: int) -> int:
    roles, limit = match.roles, min(match.ceiling, position + _REACH)
    while position + 1 < limit and roles[position + 1] == roles[position]:
        position += 1
    return position + 1


def _before_cue(match: CueMatch, hazard: bool) -> Verdict:
    """What the words in the cue's last gap say, or else the words before the cue."""
    inner = UNSAID, match.start
    if match.gap_end > match.start:
        inner = _before(match, match.gap_end, match.gap_start, hazard)
        if inner[0] == NEGATED:
            return inner
    outer = _before(match, match.start, match.floor, hazard)
    return outer if outer[0] else inner


def _before(match: CueMatch, start: int, floor: int, hazard: bool) -> Verdict:
    """Walk left from a cue to the negation that governs it, if one does."""
    roles = match.roles
    said = AFFIRMED if match.past_verb else UNSAID, start
    width = 0  # of the unknown words since the last verb or list separator
    verb = listed = alternative = fault = False
    reach = _CHINESE_REACH if match.chinese else _REACH
    widest = _NAME_WIDTH if match.chinese and not hazard else _ITEM_WIDTH
    long_name = False
    for position in range(start - 1, max(floor, start - reach) - 1, -1):
        role = roles[position]
        if role in _EMPTY:
            continue
        ends_denial = role == g.OUTCOME and not alternative
        if ends_denial and _follows(match, _phrase_start(match, position), g.NO):
            break  # "NO WITNESSES SCAFFOLD COLLAPSED"
        if role in _NOUNS:
            fault |= role == g.FAULT and not (width or verb or listed or hazard)
            role = g.CHARACTER if match.chinese else g.WORD
        # Chinese puts whole phrases between a negation and its verb: 未对新工人进行培训.
        far = match.chinese and verb and not hazard
        if role in _WIDTH:
            width += _WIDTH[role]
            long_name |= not far and width > _ITEM_WIDTH
            if not far and width > widest:
                break
        elif role in _VERBS:
            if (hazard and width) or (long_name and not verb and role not in (g.DOING, g.VERB)):
                break
            affirms = role != g.VERB and (role != g.AUXILIARY or not width) and not long_name
            if affirms and not said[0]:
                said = AFFIRMED, position
            verb, width = True, 0
        elif role in (g.OR, g.AND, g.COMMA):
            if role != g.OR and (verb or not _in_list(match, position, hazard, alternative)):
                break
            alternative |= role == g.OR
            listed, width = True, 0
        elif long_name and not verb:
            break
        elif role == g.SHORTFALL and not hazard:
            # 不严格执行… and 不落实… have an object, where 管理不严格 has a subject.
            first = _phrase_start(match, position)
            opens = not listed and not _follows(match, first, g.CHARACTER)
            return (NEGATED, first) if (verb and not width and not listed) or opens else said
        elif role in _NEGATORS:
            if hazard:
                # In 未验收、违章作业 the negation has a verb of its own.
                shared = alternative and (verb or not match.chinese or role != g.NOT)
                near = not width or (shared and width <= 2)
                governs = role != g.LACKING and (near or _no_heads_phrase(match, position, start))
            elif role == g.NOT:
                governs = not width or match.chinese or (listed and width <= 2)
            elif role == g.NO:
                governs = not (verb and width and _follows(match, position, g.PREPOSITION))
            else:
                governs = not (verb and width) and not (role == g.LACKING and match.past_verb)
            if fault and role == g.NO:
                return UNSAID, start  # "no violations of the harness rule"
            if not governs:
                return (UNSAID, start) if role == g.NOT else said
            first = _phrase_start(match, position)
            if role != g.NOT and _follows(match, first, g.NOT):
                return AFFIRMED, first - 1  # "had not removed the guardrail"
            if role == g.LACKING and _follows(match, first, g.NO):
                return AFFIRMED, first - 1  # "no missing guardrails"
            if role == g.WITHOUT and not match.chinese and _after_negated_verb(match, first):
                return AFFIRMED, first - 2  # "never worked without a harness"
            return NEGATED, position
        elif role == g.PREPOSITION and verb and width and (no := _no_one(match, position)) >= 0:
            return NEGATED, no
        elif not (far and role == g.PREPOSITION):
            break
    return said


def _no_one(match: CueMatch, preposition: int) -> int:
    """Where "no one on the job" or "none of the men in the area" opens a sentence, or -1."""
    subject = match.roles[match.floor : preposition]
    plain = all(role in (g.NO, g.WORD, g.PREPOSITION, *_EMPTY) for role in subject)
    return match.floor if plain and subject.startswith(bytes([g.NO])) and not match.chinese else -1


def _follows(match: CueMatch, position: int, role: int) -> bool:
    return position > match.floor and match.roles[position - 1] == role


def _no_heads_phrase(match: CueMatch, no: int, start: int) -> bool:
    """Whether a word is a lone "no" that opens the cue's phrase: "no earlier engine failure"."""
    return (
        match.roles[no] == g.NO
        and not match.chinese
        and not any(_follows(match, no, role) for role in (g.NO, g.PREPOSITION))
        and all(
            role in (g.WORD, g.FILLER, g.OR, g.NEEDED, *_NOUNS)
            for role in match.roles[no + 1 : start]
        )
    )


def _after_negated_verb(match: CueMatch, position: int) -> bool:
    return _follows(match, position, g.WORD) and _follows(match, position - 1, g.NOT)


def _in_list(match: CueMatch, separator: int, hazard: bool, alternative: bool) -> bool:
    """Whether a comma or "and" before the cue joins items of a list, and not two clauses."""
    if match.chinese:
        return False
    if alternative:
        return True
    roles = match.roles
    ahead = roles[match.end : min(match.ceiling, match.end + 8)]
    following = next((role for role in ahead if role not in (g.WORD, g.COMMA, *_EMPTY)), None)
    if roles[separator] == g.COMMA and following == g.OR:
        return roles[separator + 1] != g.ARTICLE or not hazard
    if hazard or match.past_verb or following == g.AUXILIARY:
        return False
    return following == g.AND or g.AND in roles[separator : match.start]


def _after(match: CueMatch, hazard: bool) -> Verdict:
    """Walk right from a cue to what is said of it as a subject: "a net was not provided"."""
    roles = match.roles
    nothing = UNSAID, match.end
    if match.past_verb or match.gap_end > match.start:
        return nothing
    width = 0
    auxiliary = negated = False
    is_object = not match.chinese and _is_object(match)
    for position in range(match.end, min(match.ceiling, match.end + _REACH)):
        role = roles[position]
        if role in _EMPTY:
            continue
        if role == g.AUXILIARY:
            auxiliary = True
        elif role == g.NOT:
            negated = True
        elif role in _PROVIDING and (negated or auxiliary or not width):
            if is_object and (auxiliary or not negated):
                break
            if match.chinese and _goes_on(match, position):
                if negated:
                    break  # 护栏旁未设置警示牌 speaks of the sign
                width += 1
                continue
            return NEGATED if negated else AFFIRMED, position
        elif hazard:
            break
        elif role == g.SHORTFALL or (
            role == g.LACKING and (auxiliary or not width or match.chinese)
        ):
            if is_object or (role == g.LACKING and _goes_on(match, position)):
                break
            return AFFIRMED if negated else NEGATED, position
        elif auxiliary or negated:
            break
        # A Chinese verb may stand before the verdict: 培训工作落实不到位.
        elif role in _WIDTH or role in _NOUNS or (match.chinese and role in _PROVIDING):
            width += _WIDTH.get(role, 1)
            if width > _ITEM_WIDTH + 2:
                break
        elif role in (g.OR, g.PREPOSITION, g.PRONOUN) or _more_subjects(match, position):
            width = 1
        elif match.chinese and role == g.COMMA:
            return _after_but(match, position)
        else:
            break
    return nothing


def _after_but(match: CueMatch, comma: int) -> Verdict:
    """A next clause without a subject or an object is still about the cue: 制定了措施，但未落实."""
    roles, said = match.roles, list[int]()
    for position in range(comma + 1, min(match.ceiling, comma + _REACH)):
        if roles[position] not in _EMPTY and roles[position] != roles[position - 1]:
            said.append(roles[position])
            if tuple(said) in _BUT_NOT_DONE and not _goes_on(match, position):
                return NEGATED, position
            if len(said) == 3:
                break
    return UNSAID, match.end


def _is_object(match: CueMatch) -> bool:
    """Whether a preposition governs the cue, as in "the man near the guardrail was ..."."""
    for position in range(match.start - 1, max(match.floor, match.start - 4) - 1, -1):
        if match.roles[position] not in _EMPTY:
            return match.roles[position] == g.PREPOSITION
    return False


def _goes_on(match: CueMatch, verb: int) -> bool:
    """Whether a verb has an object of its own, or a verdict as in 落实不到位."""
    end = _phrase_end(match, verb)
    objects = (g.CHARACTER, g.SHORTFALL) if match.chinese else (g.ARTICLE,)
    return end + 1 < match.ceiling and match.roles[end] in objects


def _more_subjects(match: CueMatch, position: int) -> bool:
    """Whether a comma or "and" goes on with the subject: "nets, rails and covers were ..."."""
    roles = match.roles
    if match.chinese or roles[position] not in (g.AND, g.COMMA):
        return False
    earlier = roles[max(match.floor, match.start - 4) : match.start]
    following = roles[position + 1 : position + 2]
    return following == bytes([g.WORD]) and not any(role in _VERBS for role in earlier)

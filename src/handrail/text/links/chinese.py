"""The cause and the effect of each Chinese construction. Model-written.

The patterns are over the letters of `word_classes`. A clause runs from one comma to the next.
"""

import re

from handrail.text.links.connectives import Kind
from handrail.text.links.sentence import Connective, Pairs, Rule, Sentence, Span

_CLAUSE = re.compile("[^,;]+")
_EDGES = ",;&rlWy"
_MOST_CAUSES = 3
_SHORT = 5


def _tidy(at: Sentence, start: int, end: int) -> Span:
    number = at.begins(r"0[)rn](?!0)", start, end)
    return at.trimmed(number.end() if number else start, end, _EDGES + "a", _EDGES + "af")


def _clauses(at: Sentence, start: int, end: int) -> list[Span]:
    spans = (_tidy(at, *clause.span()) for clause in _CLAUSE.finditer(at.classes, start, end))
    return [(first, last) for first, last in spans if last - first > 1]


def _is_setting(at: Sentence, start: int, end: int) -> bool:
    """Whether a clause only says when, as 在掘进过程中 does."""
    return at.classes[end - 1] == "s"


def _core(at: Sentence, start: int, end: int) -> Span:
    """A clause without the time, the heading or the mine's name that opens it."""
    opening = at.begins(".*(?:s(?=[^fs]{6})|c(?=.{4}))", start, end)
    start = opening.end() if opening else start
    happened = at.find("vv[^f]{0,14}ee$", start, end)
    return _tidy(at, happened.start() if happened else start, end)


def _causes_before(at: Sentence, word: Connective) -> list[Span]:
    """The clause before a connective, and the faults listed before that."""
    floor = at.room_before(word)
    if at.links and at.links[-1].connective.kind == Kind.ZH_TO_DEATH and word.start - floor < 3:
        return [(at.links[-1].cause[0], at.links[-1].effect[1])]
    since = [one for one in at.connectives if one.kind == Kind.ZH_BECAUSE]
    since = [one for one in since if floor <= one.start < word.start]
    if since and ";" not in at.classes[since[-1].end : word.start]:
        clauses = _clauses(at, since[-1].end, word.start)
        clauses = [one for one in clauses if not _is_setting(at, *one)]
        if 0 < len(clauses) <= _MOST_CAUSES:
            return clauses
    stop = at.classes.rfind(";", floor, word.start - 1) + 1
    clauses = _clauses(at, max(floor, stop), word.start) or _clauses(at, floor, word.start)
    if not clauses:
        if at.links:
            return [at.links[-1].effect]
        return _clauses(at, at.earlier, at.floor)[-1:]
    if len(clauses) > 1 and _is_setting(at, *clauses[-1]) and clauses[-1][1] == word.start:
        clauses.pop()
    *others, last = clauses
    if at.links and last[0] < at.links[-1].effect[1] and word.start - last[1] < 4:
        return [at.links[-1].effect]
    causes = [_core(at, *last)]
    if last[1] == word.start or at.find("m", *last):
        return causes
    is_fault = at.find("[NF]", *last)
    for clause in reversed(others[-_MOST_CAUSES + 1 :]):
        told = at.links and clause[0] < at.links[-1].effect[1]
        if told or not at.find("[NF]", *clause) or _is_setting(at, *clause):
            break
        if not is_fault and (len(causes) > 1 or last[1] - last[0] > _SHORT):
            break
        causes.append(_core(at, *clause))
    return causes


def _effect_after(at: Sentence, start: int) -> Span:
    limit = at.room_after(start)
    clause = _CLAUSE.search(at.classes, start, limit)
    if not clause:
        return start, start
    start, end = _tidy(at, *clause.span())
    if (
        end - start > 2
        and _is_setting(at, start, end)
        and (rest := at.begins(",[^,;]+", end, limit))
    ):
        end = rest.end()
    # 造成2人死亡，1人受伤 is one effect.
    if toll := at.begins("(?:,0z{1,2}m+)+", end, limit):
        end = toll.end()
    # A verdict or a heading may run on: 导致触电是事故的直接原因.
    run_on = at.find("y{12}|a[^a]*$" if limit < at.ceiling else "y{12}", start + 2, end)
    run_on = at.find("a.*c|ee?z{0,2}l*c", start + 2, end) or run_on
    return start, run_on.start() if run_on else end


def _caused(at: Sentence, word: Connective) -> Pairs:
    start, end = _effect_after(at, word.end)
    # 是造成事故的直接原因 is a formula, but 是造成冒顶的原因 names an effect.
    cause_of = at.begins("[^,;af0]*f[^,;af]{0,6}c", word.end)
    if cause_of or at.begins("al*$", max(at.floor, word.start - 1), word.start):
        if at.begins("[^,;af]{0,10}e", word.end):
            return []
        end = at.classes.index("f", word.end) if cause_of else end
    elif at.begins("z{0,3}eev{0,2}[zl]{0,3}c", word.end):
        return []
    if at.begins("f", word.end):
        if at.begins("f(?:[,;]|$)", word.end):
            return _brought_about(at, word)
        start = word.end + 1  # 爆炸引起的火灾
    return [(cause, (start, end)) for cause in _causes_before(at, word)]


def _made(at: Sentence, word: Connective) -> Pairs:
    return _caused(at, word) if word.start > at.floor else []


def _to_death(at: Sentence, word: Connective) -> Pairs:
    floor = at.room_before(word)
    clauses = _clauses(at, floor, word.start)
    if not clauses:
        return []
    start, end = _core(at, *clauses[-1])
    more = at.begins("m*", word.end)
    return [((start, end), (word.start + 1, more.end() if more else word.end))]


def _because(at: Sentence, word: Connective) -> Pairs:
    """As in 因绳断，人被砸伤. With 导致 or 所致 further on, that word makes the link."""
    stop = at.find(";", word.end, at.ceiling)
    limit = stop.start() if stop else at.ceiling
    clauses = [one for one in _clauses(at, word.end, limit) if not _is_setting(at, *one)]
    following = at.room_after(word.end)
    if not clauses:
        return []
    near = following < limit and following <= clauses[:_MOST_CAUSES][-1][1]
    if near and (following <= clauses[0][1] + 1 or at.classes[following - 1] in ",l"):
        return []
    if at.classes[word.start - 1] == "a" and word.start > at.floor:  # 冒顶是因为支护不足
        effects = _clauses(at, at.floor, word.start)[-1:]
        return [(clauses[0], effect) for effect in effects if not at.find("c", *effect)]
    so = at.find("(?<=[^l]{2})l(?=[^l]{2})", clauses[0][0] + 2, clauses[0][1])
    if so and len(clauses) == 1:  # 因缺氧而窒息
        return [((clauses[0][0], so.start()), (so.end(), clauses[0][1]))]
    return [(clauses[0], _effect_after(at, clauses[1][0]))] if len(clauses) > 1 else []


def _therefore(at: Sentence, word: Connective) -> Pairs:
    effect = _effect_after(at, word.end)
    if at.find("c", *effect):
        return []
    return [(cause, effect) for cause in _causes_before(at, word)]


def _brought_about(at: Sentence, word: Connective) -> Pairs:
    """As in 冒顶系支护不足所致, or 冒顶是由于支护不足造成的."""
    verb = at.find("(?<=..)a+", at.room_before(word), word.start)
    if not verb:
        return []
    since = (one.end for one in at.connectives if one.start == verb.end() < word.start)
    causes = _clauses(at, next(since, verb.end()), word.start)[-_MOST_CAUSES:]
    effects = _clauses(at, at.floor, verb.start())[-1:]
    return [(cause, effect) for effect in effects for cause in causes if not at.find("c", *effect)]


RULES: dict[Kind, Rule] = {
    Kind.ZH_CAUSED: _caused,
    Kind.ZH_MADE: _made,
    Kind.ZH_TO_DEATH: _to_death,
    Kind.ZH_BECAUSE: _because,
    Kind.ZH_THEREFORE: _therefore,
    Kind.ZH_BROUGHT_ABOUT: _brought_about,
}


def is_denied(at: Sentence, word: Connective, cause: Span, effect: Span) -> bool:
    """As in 未造成伤亡, 不是由于…, 因不明原因, and the advice 要加强培训，使…."""
    advice = at.begins("[^NFBR]*R[^NF]*$", at.floor, word.start)
    negated = at.find("N[al]?$|(?<=[,;l])N+z$", max(at.floor, word.start - 3), word.start)
    return bool(advice or negated or at.begins("u+c*$|c+u", *cause))

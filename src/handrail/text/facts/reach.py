"""How far each sign of a rule, a guess, a dismissal or the aftermath reaches. Model-written."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from handrail.text import grammar as g
from handrail.text.facts.signs import Signs
from handrail.text.facts.vocabulary import Sign


class Standing(IntEnum):
    """What a token is part of. Where two overlap, the later one here holds."""

    FACT = 0
    IN_RESCUE = auto()  # only the taking off of a safeguard is surely part of it
    NOT_FOUND = auto()  # denies a hazard; a safeguard that was not found was missing
    DISMISSED = auto()
    LONG_AGO = auto()  # a hazard then is another event; a safeguard taken away may stay away
    AFTERMATH = auto()
    NO_FACT = auto()


Span = tuple[int, int]


def _any_of(*roles: int) -> re.Pattern[bytes]:
    return re.compile(b"[%s]" % re.escape(bytes(roles)))


_CLAUSE_END = _any_of(g.COMMA, g.BORDER, g.AND, g.CONTRAST)
_PHRASE_END = _any_of(g.COMMA, g.BORDER, g.CONTRAST)
_COMMA = _any_of(g.COMMA)
_CONTRAST = _any_of(g.CONTRAST)
_VERBS = _any_of(g.AUXILIARY, g.USING)
_FALLS_SHORT = _any_of(g.SHORTFALL, g.NOT)


@dataclass(slots=True)
class Place:
    """A sign at tokens start to end, in the sentence of tokens floor to ceiling."""

    signs: Signs
    roles: bytes
    floor: int
    start: int
    end: int
    ceiling: int
    chinese: bool

    def has(self, sign: Sign, start: int, end: int) -> bool:
        return self.signs.has(sign, start, end)

    def next(self, border: re.Pattern[bytes], start: int | None = None) -> int:
        found = border.search(self.roles, self.end if start is None else start, self.ceiling)
        return found.start() if found else self.ceiling

    def after_last(self, border: re.Pattern[bytes], end: int | None = None) -> int:
        found = border.finditer(self.roles, self.floor, self.start if end is None else end)
        return max((one.end() for one in found), default=self.floor)

    def is_past(self, start: int, end: int) -> bool:
        """Whether these tokens tell of the past, as findings do and rules do not."""
        subjects = (g.WORD, g.PRONOUN, g.FILLER)
        return self.has(Sign.PAST, start, end) or any(
            self.roles[at] in (g.WORD, g.LACKING, g.PROVIDED)
            and self.roles[at - 1] in subjects
            and self.signs.ends_in_ed(at)
            for at in range(start + 1, end)
        )

    def until_but(self) -> int:
        borders = (one.start() for one in _PHRASE_END.finditer(self.roles, self.end, self.ceiling))
        return next((at for at in borders if self.has(Sign.BUT, at, at + 1)), self.ceiling)

    def subject(self) -> int:
        """Where the subject of the sign begins, with the list that it ends."""
        if self.chinese:
            return self.after_last(_PHRASE_END)
        start = self.after_last(_CLAUSE_END)
        while start > self.floor and not self.has(Sign.BUT, start - 1, start):
            earlier = self.after_last(_CLAUSE_END, start - 1)
            listed = self.roles[start - 1] in (g.COMMA, g.AND) and start < self.start
            verbs = _VERBS.search(self.roles, earlier, start) or self.is_past(earlier, start)
            if verbs or not listed:
                break
            start = earlier
        return start

    def opens_clause(self, words: int = 0) -> bool:
        """Whether the sign begins its clause, after so many words at most."""
        before = self.roles[self.after_last(_CLAUSE_END) : self.start]
        return sum(role not in (g.ARTICLE, g.FILLER) for role in before) <= words


def _rule(at: Place) -> Iterator[Span]:
    """All of "must use a net when no rail is fitted", until the sentence turns to what was."""
    if at.chinese:
        # After 违反…必须…的规定, the sentence goes on with what was done.
        broken = at.has(Sign.BREACH, at.floor, at.start)
        yield at.end, at.next(_PHRASE_END if broken else _CONTRAST)
    else:
        borders = (one.start() for one in _CLAUSE_END.finditer(at.roles, at.end, at.ceiling))
        yield at.end, next((one for one in borders if _turns_to_fact(at, one)), at.ceiling)


def _turns_to_fact(at: Place, border: int) -> bool:
    end = at.next(_CLAUSE_END, border + 1)
    if at.roles[border] == g.CONTRAST:
        return at.has(Sign.BUT, border, border + 1) or at.is_past(border, end)
    if at.roles[border] == g.BORDER:
        return False
    # "He ignored the rule that forbids this and climbed up" goes on with his story.
    story = at.roles[at.start] != g.DUTY and at.is_past(at.floor, at.start)
    goes_on = story and border + 1 < end and at.signs.ends_in_ed(border + 1)
    return goes_on or at.has(Sign.PAST, border, min(end, border + 5))


def _rule_and_subject(at: Place) -> Iterator[Span]:
    """As in "Working without a harness is forbidden"; 未经培训不得上岗."""
    start = at.subject()
    if at.chinese and start > at.floor and at.opens_clause() and at.roles[start - 1] == g.COMMA:
        start = at.after_last(_PHRASE_END, start - 1)
    elif not at.chinese and not at.is_past(at.floor, at.start):
        start = at.floor
    if at.has(Sign.BREACH, at.floor, at.end):
        return
    # "The missing rail must be replaced" says that it is missing.
    if not at.is_past(start, at.start) and not at.has(Sign.THE, start, start + 1):
        yield start, at.start
    yield from [(at.end, at.next(_PHRASE_END))] if at.chinese else _rule(at)


def _command(at: Place) -> Iterator[Span]:
    """As in "Never work without a harness"; 加强培训. Not as in the note "Never tied off"."""
    if at.chinese:
        leads = at.roles[at.floor : at.start]
        numbered = leads.count(g.CHARACTER) < 2 and g.NOT not in leads and len(leads) < 5
        numbered &= not leads.endswith(bytes([g.CHARACTER]))
        falls_short = _FALLS_SHORT.search(at.roles, at.end, end := at.next(_PHRASE_END))
        if numbered and (not falls_short or at.has(Sign.MATTER, end - 3, end)):
            yield at.start, at.next(_CONTRAST)
    elif at.start - at.floor <= 3 and at.opens_clause() and at.end < at.ceiling:
        past = at.is_past(at.start, at.ceiling) or at.signs.ends_in_ed(at.end)
        if not past:
            yield at.start, at.until_but()


def _general(at: Place) -> Iterator[Span]:
    """A sentence with no past tense, such as "Anyone without a helmet is sent home"."""
    whole = at.floor, at.ceiling
    if at.chinese:
        yield at.start, at.next(_CONTRAST)
    elif not at.has(Sign.PAST, *whole) and (at.has(Sign.PRESENT, *whole) or not at.is_past(*whole)):
        yield at.floor, at.ceiling


def _itself(at: Place) -> Iterator[Span]:
    yield at.start + 1, at.end - 2 * at.chinese


def _rule_about(at: Place) -> Iterator[Span]:
    """对违章作业要严肃处理."""
    if at.opens_clause():
        yield at.start, at.end


def _rest_of_clause(at: Place) -> Iterator[Span]:
    """From the sign's last word, as in "nobody was working without a harness"."""
    yield at.end - 1, at.next(_PHRASE_END)


def _rest_of_sentence(at: Place) -> Iterator[Span]:
    yield at.end, at.ceiling


def _next_words(at: Place) -> Iterator[Span]:
    """As in "A similar collapse"."""
    yield at.end, min(at.end + 2, at.next(_CLAUSE_END))


def _first_belief(at: Place) -> Iterator[Span]:
    """As in "A malfunction was suspected at first, but ..."; "the claim that ... was false"."""
    refuted = at.signs.first(Sign.REFUTED, at.end, at.ceiling)
    if refuted >= 0:
        yield at.after_last(_CONTRAST), refuted


def _not_blamed(at: Place) -> Iterator[Span]:
    """As in "They did not see haste as a cause", but not "he did not see the loose rock"."""
    blamed = at.signs.first(Sign.BLAMED, at.end, min(at.ceiling, at.next(_CONTRAST) + 1))
    if blamed >= 0:
        yield at.end, blamed


def _none_seen(at: Place) -> Iterator[Span]:
    """未发现 with no subject is the investigators', unless something came of it."""
    if at.start == at.floor and at.next(_CONTRAST) == at.ceiling:
        yield at.end, at.next(_PHRASE_END)


def _purpose(at: Place) -> Iterator[Span]:
    """All of 为避免超载导致坍塌, but not 未能防止坍塌."""
    if at.opens_clause(1) and g.NOT not in at.roles[max(at.floor, at.start - 1) : at.start]:
        yield at.end, at.next(_COMMA)


def _aid(at: Place) -> Iterator[Span]:
    """What is taken off in a sentence about first aid, unless the fall is still to come."""
    floor = at.floor
    while (harm := at.signs.first(Sign.HARM, floor, at.ceiling)) >= 0:
        floor = harm + 1
    if not at.has(Sign.FINDING, floor, at.start) and not at.has(Sign.HAD, floor, at.ceiling):
        yield floor, at.ceiling


def _uninvolved(at: Place) -> Iterator[Span]:
    if not at.is_past(at.floor, at.start) and not at.has(Sign.FINDING, at.end, at.ceiling):
        yield at.end, at.next(_CONTRAST)


def _chinese_must(at: Place) -> Iterator[Span]:
    if at.opens_clause():
        yield from _rule(at)


def _open_question(at: Place) -> Iterator[Span]:
    """What follows "whether", and a sentence such as "Did the scaffold collapse?"."""
    if at.end < at.ceiling:
        yield at.end, at.next(_CLAUSE_END if at.chinese else _CONTRAST)
    elif at.roles[at.floor] == g.AUXILIARY or at.has(Sign.ASKS, at.floor, at.end):
        yield at.floor, at.start


def _doubt(at: Place) -> Iterator[Span]:
    yield at.end, at.next(_CLAUSE_END)


def _nearly(at: Place) -> Iterator[Span]:
    """As in "He nearly slipped", but not "he fell nearly six metres from an unguarded edge"."""
    if at.end < at.ceiling and at.is_past(at.start, at.end + 1):
        yield at.start - (at.start > at.floor), at.end + 1


def _maybe(at: Place) -> Iterator[Span]:
    """The subject is in doubt too: "fatigue may have played a part"."""
    start = at.start
    while not at.chinese and start > max(at.floor, at.start - 5) and at.roles[start - 1] == g.WORD:
        start -= 1
    if at.is_past(max(at.floor, start - 1), at.start):
        start = max(start, at.start - 1)
    yield start, at.next(_CLAUSE_END)


def _could_cause(at: Place) -> Iterator[Span]:
    start = at.subject()
    yield at.start if at.is_past(start, at.start) else start, at.next(_PHRASE_END)


def _condition(at: Place) -> Iterator[Span]:
    """Both halves of "had he not been tied off, he would have died" are unreal."""
    if at.chinese or at.start == at.floor or at.has(Sign.WOULD, at.floor, at.ceiling):
        yield at.start, at.until_but()


def _inverted_condition(at: Place) -> Iterator[Span]:
    """As in "Had it failed, ..." or "without the net, ...", with "would have" in the other half."""
    clause = at.after_last(_CLAUSE_END)
    if at.has(Sign.WOULD, clause, at.start):
        yield at.start, at.next(_CLAUSE_END)
    elif clause == at.start and (clause == at.floor or at.has(Sign.BUT, clause - 1, clause)):
        would = at.signs.first(Sign.WOULD, at.end, at.ceiling)
        tells = would < 0 or (at.roles[at.start] == g.WITHOUT and at.is_past(at.end, would))
        if not tells:
            yield at.start, at.until_but()


def _not_needed(at: Place) -> Iterator[Span]:
    """As in "No harness was required", but not "he wore no harness though one was required"."""
    start = at.subject()
    if at.roles[start] == g.NO and not _VERBS.search(at.roles, start, at.start):
        yield start, at.start


def _dismisses_subject(at: Place) -> Iterator[Span]:
    """As in "Fatigue was not a factor"; "he was tired, but this was not a factor"."""
    start = at.subject()
    if at.chinese and at.end < at.ceiling and at.roles[at.end] == g.CHARACTER:
        return
    bare = at.start - start <= 2 and at.has(Sign.THIS, start - 1, at.start)
    if start > at.floor and (bare or start == at.start):
        previous = start - 1
        while previous > at.floor and _CLAUSE_END.match(at.roles, previous - 1):
            previous -= 1
        start = at.after_last(_CLAUSE_END, previous)
    yield start, at.start


def _not_found(at: Place) -> Iterator[Span]:
    """As in "A malfunction was not found", but not "the defective rope was not noticed"."""
    if not at.has(Sign.UNTIL, at.end, at.end + 2):
        start = at.subject()
        if not at.has(Sign.THE, start, start + 1) and not at.is_past(start, at.start):
            yield start, at.start


def _found_none(at: Place) -> Iterator[Span]:
    """As in "They looked for a malfunction and found none"."""
    if (search := at.signs.first(Sign.SEARCH, at.floor, at.start)) >= 0:
        yield search, at.start


def _dismisses_object(at: Place) -> Iterator[Span]:
    if at.has(Sign.CANNOT, max(at.floor, at.start - 3), at.start):
        return
    end = at.next(_PHRASE_END)
    # A list goes on over its commas: "ruled out fatigue, alcohol and drugs".
    while not at.chinese and end < at.ceiling and at.roles[end] == g.COMMA:
        further = at.next(_PHRASE_END, end + 1)
        if further - end > 6 or at.is_past(end, further):
            break
        end = further
    joined = at.roles.find(g.AND, at.end, end)
    yield at.end, joined if joined >= 0 and at.is_past(joined, end) else end


def _elsewhere(at: Place) -> Iterator[Span]:
    """The clause of another accident, or the sentence that "In an earlier accident," opens."""
    if at.has(Sign.AS_IN, max(at.floor, at.start - 5), at.start):
        return
    if _is_fronted(at):
        yield at.start, at.until_but()
    else:
        yield at.after_last(_CLAUSE_END), at.next(_CLAUSE_END)


def _long_ago(at: Place) -> Iterator[Span]:
    """As in "Two years earlier, a wall fell", but not "the pipe that was damaged years earlier"."""
    if _is_fronted(at):
        yield at.start, at.until_but()
        return
    start = at.after_last(_CLAUSE_END)
    if at.has(Sign.ANOTHER, start, start + 1) and g.PRONOUN not in at.roles[start : at.start]:
        yield start, at.start


def _is_fronted(at: Place) -> bool:
    return not at.chinese and at.start - at.floor <= 2 and not at.is_past(at.floor, at.start)


def _bystander(at: Place) -> Iterator[Span]:
    """A visitor who came to harm is a victim, and one who tells what he saw is a witness."""
    told = at.has(Sign.HARM, at.end, at.ceiling) or at.has(Sign.FINDING, at.end, at.ceiling)
    alone = at.end < at.ceiling and at.roles[at.end] != g.AND
    if at.opens_clause(1) and alone and not told:
        yield at.end, at.next(_CONTRAST)


def _afterwards(at: Place) -> Iterator[Span]:
    """What is found after the accident was there before it, so findings stay."""
    start = at.after_last(_CLAUSE_END)
    if at.has(Sign.FINDING, start, at.ceiling):
        return
    timed = at.has(Sign.INTERVAL, at.start - 1, at.start) and at.opens_clause(3)
    if (timed or at.opens_clause(3 * at.chinese)) and not at.is_past(start, at.start):
        if at.end == at.ceiling or not at.has(Sign.OF_WHAT, at.end, at.end + 1):
            yield at.end, at.next(_CONTRAST)
    elif not at.has(Sign.HARM, start, at.start):
        yield start, at.next(_CLAUSE_END) if at.chinese else at.start


def _rescuer(at: Place) -> Iterator[Span]:
    told = at.has(Sign.FINDING, at.end, at.ceiling) or at.has(Sign.HARM, at.end, at.ceiling)
    if at.opens_clause(2) and not told and not at.is_past(at.after_last(_CLAUSE_END), at.start):
        end = at.next(_PHRASE_END)
        victim = at.signs.first(Sign.HE, at.end, end)
        yield at.end, end if victim < 0 else victim


def _rescued(at: Place) -> Iterator[Span]:
    """What follows "they lowered him to the ground" in its sentence."""
    end = at.next(_CONTRAST)
    if not at.has(Sign.FINDING, at.end, end) and not at.has(Sign.HARM, at.end, end):
        yield at.end, end


def _in_rescue(at: Place) -> Iterator[Span]:
    """As in "His harness was removed by paramedics"; "they took off his helmet to give CPR"."""
    start = at.after_last(_CLAUSE_END)
    if not at.has(Sign.FINDING, start, at.end):
        yield start, at.end


REACHES: dict[Sign, tuple[Standing, Callable[[Place], Iterator[Span]]]] = {
    Sign.RULE: (Standing.NO_FACT, _rule),
    Sign.RULE_FOR_SUBJECT: (Standing.NO_FACT, _rule_and_subject),
    Sign.COMMAND: (Standing.NO_FACT, _command),
    Sign.CHINESE_MUST: (Standing.NO_FACT, _chinese_must),
    Sign.RULE_ABOUT: (Standing.NO_FACT, _rule_about),
    Sign.PURPOSE: (Standing.NO_FACT, _purpose),
    Sign.AID: (Standing.IN_RESCUE, _aid),
    Sign.UNINVOLVED: (Standing.NO_FACT, _uninvolved),
    Sign.GENERAL: (Standing.NO_FACT, _general),
    Sign.UNREAL_WITHIN: (Standing.NO_FACT, _itself),
    Sign.DISMISSED_WITHIN: (Standing.DISMISSED, _itself),
    Sign.NOBODY_LACKED: (Standing.DISMISSED, _rest_of_clause),
    Sign.BELIEF: (Standing.NO_FACT, _first_belief),
    Sign.NOT_BLAMED: (Standing.DISMISSED, _not_blamed),
    Sign.NONE_SEEN: (Standing.DISMISSED, _none_seen),
    Sign.SIMILAR: (Standing.LONG_AGO, _next_words),
    Sign.RESCUED: (Standing.IN_RESCUE, _rescued),
    Sign.OPEN_QUESTION: (Standing.NO_FACT, _open_question),
    Sign.DOUBT: (Standing.NO_FACT, _doubt),
    Sign.NEARLY: (Standing.NO_FACT, _nearly),
    Sign.MAYBE: (Standing.NO_FACT, _maybe),
    Sign.COULD_CAUSE: (Standing.NO_FACT, _could_cause),
    Sign.CONDITION: (Standing.NO_FACT, _condition),
    Sign.INVERTED_CONDITION: (Standing.NO_FACT, _inverted_condition),
    Sign.NEEDED: (Standing.NO_FACT, _not_needed),
    Sign.NO_FACTOR: (Standing.DISMISSED, _dismisses_subject),
    Sign.NOT_FOUND: (Standing.NOT_FOUND, _not_found),
    Sign.FOUND_NONE: (Standing.NOT_FOUND, _found_none),
    Sign.NO_EVIDENCE: (Standing.DISMISSED, _dismisses_object),
    Sign.NONE_OF_THESE: (Standing.DISMISSED, _rest_of_sentence),
    Sign.ELSEWHERE: (Standing.NO_FACT, _elsewhere),
    Sign.LONG_AGO: (Standing.LONG_AGO, _long_ago),
    Sign.BYSTANDER: (Standing.NO_FACT, _bystander),
    Sign.AFTERWARDS: (Standing.AFTERMATH, _afterwards),
    Sign.RESCUER: (Standing.AFTERMATH, _rescuer),
    Sign.IN_RESCUE: (Standing.AFTERMATH, _in_rescue),
}

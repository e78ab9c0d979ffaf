"""The scope of each trigger of a rule, a guess, a dismissal or the aftermath. Model-written."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from handrail.text import grammar as g
from handrail.text.facts.triggers import Triggers
from handrail.text.facts.vocabulary import Trigger


class Factuality(IntEnum):
    """The kind of statement that a token is in. Where scopes overlap, the higher value wins."""

    FACT = 0
    IN_RESCUE = auto()  # discounts only the removal of a safeguard
    NOT_FOUND = auto()  # denies a hazard; a safeguard that was not found was missing
    DISMISSED = auto()
    LONG_AGO = auto()  # discounts a hazard, but a safeguard removed then may still be missing
    AFTERMATH = auto()
    NO_FACT = auto()


Scope = tuple[int, int]


def _any_of(*roles: int) -> re.Pattern[bytes]:
    return re.compile(b"[%s]" % re.escape(bytes(roles)))


_CLAUSE_END = _any_of(g.COMMA, g.BORDER, g.AND, g.CONTRAST)
_PHRASE_END = _any_of(g.COMMA, g.BORDER, g.CONTRAST)
_COMMA = _any_of(g.COMMA)
_CONTRAST = _any_of(g.CONTRAST)
_VERBS = _any_of(g.AUXILIARY, g.USING)
_FALLS_SHORT = _any_of(g.SHORTFALL, g.NOT)


@dataclass(slots=True)
class Context:
    """A trigger at tokens start to end, in the sentence of tokens floor to ceiling."""

    triggers: Triggers
    roles: bytes
    floor: int
    start: int
    end: int
    ceiling: int
    chinese: bool

    def has(self, trigger: Trigger, start: int, end: int) -> bool:
        return self.triggers.has(trigger, start, end)

    def next(self, border: re.Pattern[bytes], start: int | None = None) -> int:
        found = border.search(self.roles, self.end if start is None else start, self.ceiling)
        return found.start() if found else self.ceiling

    def after_last(self, border: re.Pattern[bytes], end: int | None = None) -> int:
        found = border.finditer(self.roles, self.floor, self.start if end is None else end)
        return max((one.end() for one in found), default=self.floor)

    def is_past(self, start: int, end: int) -> bool:
        """Whether these tokens tell of the past, as findings do and rules do not."""
        subjects = (g.WORD, g.PRONOUN, g.FILLER)
        return self.has(Trigger.PAST, start, end) or any(
            self.roles[at] in (g.WORD, g.LACKING, g.PROVIDED)
            and self.roles[at - 1] in subjects
            and self.triggers.ends_in_ed(at)
            for at in range(start + 1, end)
        )

    def until_but(self) -> int:
        borders = (one.start() for one in _PHRASE_END.finditer(self.roles, self.end, self.ceiling))
        return next((at for at in borders if self.has(Trigger.BUT, at, at + 1)), self.ceiling)

    def subject(self) -> int:
        """Where the subject of the trigger begins, with the list that it ends."""
        if self.chinese:
            return self.after_last(_PHRASE_END)
        start = self.after_last(_CLAUSE_END)
        while start > self.floor and not self.has(Trigger.BUT, start - 1, start):
            earlier = self.after_last(_CLAUSE_END, start - 1)
            listed = self.roles[start - 1] in (g.COMMA, g.AND) and start < self.start
            verbs = _VERBS.search(self.roles, earlier, start) or self.is_past(earlier, start)
            if verbs or not listed:
                break
            start = earlier
        return start

    def item(self) -> int:
        """Where the trigger's sentence begins, or its part after a semicolon."""
        start = self.after_last(_CONTRAST)
        return start if self.has(Trigger.SEMICOLON, start - 1, start) else self.floor

    def opens_clause(self, words: int = 0) -> bool:
        """Whether the trigger begins its clause, after so many words at most."""
        before = self.roles[self.after_last(_CLAUSE_END) : self.start]
        return sum(role not in (g.ARTICLE, g.FILLER) for role in before) <= words


def _rule(at: Context) -> Iterator[Scope]:
    """All of "must use a net when no rail is fitted", until the sentence turns to what was."""
    if at.chinese:
        # After 违反…必须…的规定, the sentence goes on with what was done.
        broken = at.has(Trigger.BREACH, at.floor, at.start)
        start = at.end if broken else _case_of_rule(at)
        yield start, at.next(_PHRASE_END if broken else _CONTRAST)
    else:
        borders = (one.start() for one in _CLAUSE_END.finditer(at.roles, at.end, at.ceiling))
        yield at.end, next((one for one in borders if _turns_to_fact(at, one)), at.ceiling)


def _case_of_rule(at: Context) -> int:
    """Where a Chinese rule begins, with the case that it is for: 遇断层时，要加强支护."""
    clause = at.after_last(_COMMA)
    if at.opens_clause() and at.has(Trigger.CASE_END, max(at.floor, clause - 3), clause):
        return at.after_last(_PHRASE_END, clause - 1)
    return at.end


def _turns_to_fact(at: Context, border: int) -> bool:
    end = at.next(_CLAUSE_END, border + 1)
    if at.roles[border] == g.CONTRAST:
        return at.has(Trigger.BUT, border, border + 1) or at.is_past(border, end)
    if at.roles[border] == g.BORDER:
        return False
    # "He ignored the rule that forbids this and climbed up" goes on with his story.
    story = at.roles[at.start] != g.DUTY and at.is_past(at.floor, at.start)
    goes_on = story and border + 1 < end and at.triggers.ends_in_ed(border + 1)
    return goes_on or at.has(Trigger.PAST, border, min(end, border + 5))


def _rule_and_subject(at: Context) -> Iterator[Scope]:
    """As in "Working without a harness is forbidden"; 未经培训不得上岗."""
    start = at.subject()
    if at.chinese and start > at.floor and at.opens_clause() and at.roles[start - 1] == g.COMMA:
        start = at.after_last(_PHRASE_END, start - 1)
    elif not at.chinese and not at.is_past(at.floor, at.start):
        start = at.floor
    if at.has(Trigger.BREACH, at.floor, at.end):
        return
    # "The missing rail must be replaced" says that it is missing.
    if not at.is_past(start, at.start) and not at.has(Trigger.THE, start, start + 1):
        yield start, at.start
    yield from [(at.end, at.next(_PHRASE_END))] if at.chinese else _rule(at)


def _command(at: Context) -> Iterator[Scope]:
    """As in "Never work without a harness"; 加强培训. Not as in the note "Never tied off"."""
    if at.chinese:
        leads = at.roles[at.item() : at.start]
        numbered = (
            leads.count(g.CHARACTER) < 2 and not _FALLS_SHORT.search(leads) and len(leads) < 5
        )
        numbered &= not leads.endswith(bytes([g.CHARACTER]))
        falls_short = _FALLS_SHORT.search(at.roles, at.end, end := at.next(_PHRASE_END))
        if numbered and (not falls_short or at.has(Trigger.MATTER, end - 3, end)):
            yield at.start, at.next(_CONTRAST)
    elif at.start - at.floor <= 3 and at.opens_clause() and at.end < at.ceiling:
        past = at.is_past(at.start, at.ceiling) or at.triggers.ends_in_ed(at.end)
        if not past:
            yield at.start, at.until_but()


def _general(at: Context) -> Iterator[Scope]:
    """A sentence with no past tense, such as "Anyone without a helmet is sent home"."""
    whole = at.floor, at.ceiling
    if at.chinese:
        yield at.start, at.next(_CONTRAST)
    elif not at.has(Trigger.PAST, *whole) and (
        at.has(Trigger.PRESENT, *whole) or not at.is_past(*whole)
    ):
        yield at.floor, at.ceiling


def _itself(at: Context) -> Iterator[Scope]:
    yield at.start + 1, at.end - 2 * at.chinese


def _rule_about(at: Context) -> Iterator[Scope]:
    """对违章作业要严肃处理."""
    if at.opens_clause():
        yield at.start, at.end


def _rest_of_clause(at: Context) -> Iterator[Scope]:
    """From the trigger's last word, as in "nobody was working without a harness"."""
    yield at.end - 1, at.next(_PHRASE_END)


def _rest_of_sentence(at: Context) -> Iterator[Scope]:
    yield at.end, at.ceiling


def _next_words(at: Context) -> Iterator[Scope]:
    """As in "A similar collapse"."""
    yield at.end, min(at.end + 2, at.next(_CLAUSE_END))


def _first_belief(at: Context) -> Iterator[Scope]:
    """As in "A malfunction was suspected at first, but ..."; "the claim that ... was false"."""
    refuted = at.triggers.first(Trigger.REFUTED, at.end, at.ceiling)
    if refuted >= 0:
        yield at.after_last(_CONTRAST), refuted


def _not_blamed(at: Context) -> Iterator[Scope]:
    """As in "They did not see haste as a cause", but not "he did not see the loose rock"."""
    blamed = at.triggers.first(Trigger.BLAMED, at.end, min(at.ceiling, at.next(_CONTRAST) + 1))
    if blamed >= 0:
        yield at.end, blamed


def _none_seen(at: Context) -> Iterator[Scope]:
    """未发现 ("not found") at a sentence's start dismisses a cause, unless a result follows."""
    if at.start == at.floor and at.next(_CONTRAST) == at.ceiling:
        yield at.end, at.next(_PHRASE_END)


def _purpose(at: Context) -> Iterator[Scope]:
    """All of 为避免超载导致坍塌, but not 未能防止坍塌."""
    if at.opens_clause(1) and g.NOT not in at.roles[max(at.floor, at.start - 1) : at.start]:
        yield at.end, at.next(_COMMA)


def _aid(at: Context) -> Iterator[Scope]:
    """A sentence about first aid, from after its last word of harm."""
    floor = at.floor
    while (harm := at.triggers.first(Trigger.HARM, floor, at.ceiling)) >= 0:
        floor = harm + 1
    if not at.has(Trigger.FINDING, floor, at.start) and not at.has(Trigger.HAD, floor, at.ceiling):
        yield floor, at.ceiling


def _uninvolved(at: Context) -> Iterator[Scope]:
    if not at.is_past(at.floor, at.start) and not at.has(Trigger.FINDING, at.end, at.ceiling):
        yield at.end, at.next(_CONTRAST)


def _chinese_must(at: Context) -> Iterator[Scope]:
    if at.opens_clause():
        yield from _rule(at)


def _open_question(at: Context) -> Iterator[Scope]:
    """What follows "whether", and a sentence such as "Did the scaffold collapse?"."""
    if at.end < at.ceiling:
        yield at.end, at.next(_CLAUSE_END if at.chinese else _CONTRAST)
    elif at.roles[at.floor] == g.AUXILIARY or at.has(Trigger.ASKS, at.floor, at.end):
        yield at.floor, at.start


def _doubt(at: Context) -> Iterator[Scope]:
    yield at.end, at.next(_CLAUSE_END)


def _nearly(at: Context) -> Iterator[Scope]:
    """As in "He nearly slipped", but not "he fell nearly six metres from an unguarded edge"."""
    if at.end < at.ceiling and at.is_past(at.start, at.end + 1):
        yield at.start - (at.start > at.floor), at.end + 1


def _maybe(at: Context) -> Iterator[Scope]:
    """The subject is in doubt too: "fatigue may have played a part"."""
    start = at.start
    while not at.chinese and start > max(at.floor, at.start - 5) and at.roles[start - 1] == g.WORD:
        start -= 1
    if at.is_past(max(at.floor, start - 1), at.start):
        start = max(start, at.start - 1)
    yield start, at.next(_CLAUSE_END)


def _could_cause(at: Context) -> Iterator[Scope]:
    start = at.subject()
    yield at.start if at.is_past(start, at.start) else start, at.next(_PHRASE_END)


def _condition(at: Context) -> Iterator[Scope]:
    """Both halves of "had he not been tied off, he would have died" are unreal."""
    if at.chinese or at.start == at.floor or at.has(Trigger.WOULD, at.floor, at.ceiling):
        yield at.start, at.until_but()


def _inverted_condition(at: Context) -> Iterator[Scope]:
    """As in "Had it failed, ..." or "without the net, ...", with "would have" in the other half."""
    clause = at.after_last(_CLAUSE_END)
    if at.has(Trigger.WOULD, clause, at.start):
        yield at.start, at.next(_CLAUSE_END)
    elif clause == at.start and (clause == at.floor or at.has(Trigger.BUT, clause - 1, clause)):
        would = at.triggers.first(Trigger.WOULD, at.end, at.ceiling)
        tells = would < 0 or (at.roles[at.start] == g.WITHOUT and at.is_past(at.end, would))
        if not tells:
            yield at.start, at.until_but()


def _not_needed(at: Context) -> Iterator[Scope]:
    """As in "No harness was required", but not "he wore no harness though one was required"."""
    start = at.subject()
    if at.roles[start] == g.NO and not _VERBS.search(at.roles, start, at.start):
        yield start, at.start


def _dismisses_subject(at: Context) -> Iterator[Scope]:
    """As in "Fatigue was not a factor"; "he was tired, but this was not a factor"."""
    start = at.subject()
    if at.chinese and at.end < at.ceiling and at.roles[at.end] == g.CHARACTER:
        return
    bare = at.start - start <= 2 and at.has(Trigger.THIS, start - 1, at.start)
    if start > at.floor and (bare or start == at.start):
        previous = start - 1
        while previous > at.floor and _CLAUSE_END.match(at.roles, previous - 1):
            previous -= 1
        start = at.after_last(_CLAUSE_END, previous)
    yield start, at.start


def _not_found(at: Context) -> Iterator[Scope]:
    """As in "A malfunction was not found", but not "the defective rope was not noticed"."""
    if not at.has(Trigger.UNTIL, at.end, at.end + 2):
        start = at.subject()
        if not at.has(Trigger.THE, start, start + 1) and not at.is_past(start, at.start):
            yield start, at.start


def _found_none(at: Context) -> Iterator[Scope]:
    """As in "They looked for a malfunction and found none"."""
    if (search := at.triggers.first(Trigger.SEARCH, at.floor, at.start)) >= 0:
        yield search, at.start


def _dismisses_object(at: Context) -> Iterator[Scope]:
    if at.has(Trigger.CANNOT, max(at.floor, at.start - 3), at.start):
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


def _elsewhere(at: Context) -> Iterator[Scope]:
    """The clause of another accident, or the sentence that "In an earlier accident," opens."""
    if at.has(Trigger.AS_IN, max(at.floor, at.start - 5), at.start):
        return
    if _is_fronted(at):
        yield at.start, at.until_but()
    else:
        yield at.after_last(_CLAUSE_END), at.next(_CLAUSE_END)


def _long_ago(at: Context) -> Iterator[Scope]:
    """As in "Two years earlier, a wall fell", but not "the pipe that was damaged years earlier"."""
    if _is_fronted(at):
        yield at.start, at.until_but()
        return
    start = at.after_last(_CLAUSE_END)
    if at.has(Trigger.ANOTHER, start, start + 1) and g.PRONOUN not in at.roles[start : at.start]:
        yield start, at.start


def _is_fronted(at: Context) -> bool:
    return not at.chinese and at.start - at.floor <= 2 and not at.is_past(at.floor, at.start)


def _bystander(at: Context) -> Iterator[Scope]:
    """What a bystander does, unless the bystander is harmed or reports a finding."""
    told = at.has(Trigger.HARM, at.end, at.ceiling) or at.has(Trigger.FINDING, at.end, at.ceiling)
    alone = at.end < at.ceiling and at.roles[at.end] != g.AND
    if at.opens_clause(1) and alone and not told:
        yield at.end, at.next(_CONTRAST)


def _afterwards(at: Context) -> Iterator[Scope]:
    """What happened after the accident. Findings are exempt, as they describe the time before."""
    start = at.after_last(_CLAUSE_END)
    if at.has(Trigger.FINDING, start, at.ceiling):
        return
    timed = at.has(Trigger.INTERVAL, at.start - 1, at.start) and at.opens_clause(3)
    if (timed or at.opens_clause(3 * at.chinese)) and not at.is_past(start, at.start):
        if at.end == at.ceiling or not at.has(Trigger.OF_WHAT, at.end, at.end + 1):
            yield at.end, at.next(_CONTRAST)
    elif not at.has(Trigger.HARM, start, at.start):
        yield start, at.next(_CLAUSE_END) if at.chinese else at.start


def _rescuer(at: Context) -> Iterator[Scope]:
    told = at.has(Trigger.FINDING, at.end, at.ceiling) or at.has(Trigger.HARM, at.end, at.ceiling)
    if at.opens_clause(2) and not told and not at.is_past(at.after_last(_CLAUSE_END), at.start):
        end = at.next(_PHRASE_END)
        victim = at.triggers.first(Trigger.HE, at.end, end)
        yield at.end, end if victim < 0 else victim


def _rescued(at: Context) -> Iterator[Scope]:
    """What follows "they lowered him to the ground" in its sentence."""
    end = at.next(_CONTRAST)
    if not at.has(Trigger.FINDING, at.end, end) and not at.has(Trigger.HARM, at.end, end):
        yield at.end, end


def _in_rescue(at: Context) -> Iterator[Scope]:
    """As in "His harness was removed by paramedics"; "they took off his helmet to give CPR"."""
    start = at.after_last(_CLAUSE_END)
    if not at.has(Trigger.FINDING, start, at.end):
        yield start, at.end


SCOPES: dict[Trigger, tuple[Factuality, Callable[[Context], Iterator[Scope]]]] = {
    Trigger.RULE: (Factuality.NO_FACT, _rule),
    Trigger.RULE_FOR_SUBJECT: (Factuality.NO_FACT, _rule_and_subject),
    Trigger.COMMAND: (Factuality.NO_FACT, _command),
    Trigger.CHINESE_MUST: (Factuality.NO_FACT, _chinese_must),
    Trigger.RULE_ABOUT: (Factuality.NO_FACT, _rule_about),
    Trigger.PURPOSE: (Factuality.NO_FACT, _purpose),
    Trigger.AID: (Factuality.IN_RESCUE, _aid),
    Trigger.UNINVOLVED: (Factuality.NO_FACT, _uninvolved),
    Trigger.GENERAL: (Factuality.NO_FACT, _general),
    Trigger.UNREAL_WITHIN: (Factuality.NO_FACT, _itself),
    Trigger.DISMISSED_WITHIN: (Factuality.DISMISSED, _itself),
    Trigger.NOBODY_LACKED: (Factuality.DISMISSED, _rest_of_clause),
    Trigger.BELIEF: (Factuality.NO_FACT, _first_belief),
    Trigger.NOT_BLAMED: (Factuality.DISMISSED, _not_blamed),
    Trigger.NONE_SEEN: (Factuality.DISMISSED, _none_seen),
    Trigger.SIMILAR: (Factuality.LONG_AGO, _next_words),
    Trigger.RESCUED: (Factuality.IN_RESCUE, _rescued),
    Trigger.OPEN_QUESTION: (Factuality.NO_FACT, _open_question),
    Trigger.DOUBT: (Factuality.NO_FACT, _doubt),
    Trigger.NEARLY: (Factuality.NO_FACT, _nearly),
    Trigger.MAYBE: (Factuality.NO_FACT, _maybe),
    Trigger.COULD_CAUSE: (Factuality.NO_FACT, _could_cause),
    Trigger.CONDITION: (Factuality.NO_FACT, _condition),
    Trigger.INVERTED_CONDITION: (Factuality.NO_FACT, _inverted_condition),
    Trigger.NEEDED: (Factuality.NO_FACT, _not_needed),
    Trigger.NO_FACTOR: (Factuality.DISMISSED, _dismisses_subject),
    Trigger.NOT_FOUND: (Factuality.NOT_FOUND, _not_found),
    Trigger.FOUND_NONE: (Factuality.NOT_FOUND, _found_none),
    Trigger.NO_EVIDENCE: (Factuality.DISMISSED, _dismisses_object),
    Trigger.NONE_OF_THESE: (Factuality.DISMISSED, _rest_of_sentence),
    Trigger.ELSEWHERE: (Factuality.NO_FACT, _elsewhere),
    Trigger.LONG_AGO: (Factuality.LONG_AGO, _long_ago),
    Trigger.BYSTANDER: (Factuality.NO_FACT, _bystander),
    Trigger.AFTERWARDS: (Factuality.AFTERMATH, _afterwards),
    Trigger.RESCUER: (Factuality.AFTERMATH, _rescuer),
    Trigger.IN_RESCUE: (Factuality.AFTERMATH, _in_rescue),
}

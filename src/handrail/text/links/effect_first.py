"""English constructions that give the cause after the linking word: "B due to A". Model-written.

The patterns are over the letters of `word_classes`.
"""

from handrail.text.links.cause_first import effect_after, event_before, subjects
from handrail.text.links.connectives import Kind
from handrail.text.links.phrases import (
    NOUN,
    SUBJECT,
    WAS,
    clause_after,
    clause_before,
    has_verb,
    last_segment,
    listed,
    phrase_after,
    reasons,
    shortened,
    tidy,
    without_details,
)
from handrail.text.links.sentence import Connective, Pairs, Rule, Sentence, Span


def _due_to(at: Sentence, word: Connective) -> Pairs:
    clause = word.kind != Kind.DUE_TO
    opener = at.ends_with("[&Wc;]l*,?", word.start)
    last = at.links[-1] if at.links else None
    again = opener >= 0 and last and last.cause[1] == opener and at.classes[opener] == "&"
    if not again and (opener >= 0 or not at.find(f"[vag]|{NOUN}l*$", at.floor, word.start)):
        return _fronted(at, word)
    causes = reasons(at, word.end) if clause else listed(at, *_phrase(at, word))
    effect = last.effect if last and again else _explained(at, word)
    return [(cause, effect) for cause in causes]


def _since(at: Sentence, word: Connective) -> Pairs:
    """The word "as" gives a reason only with a denial, and "since" only with a state."""
    is_as = at.width(word.start, word.end) == len("as")
    state = f"{SUBJECT}(?:pd?{NOUN}+)?" + ("a+N" if is_as else "l*a")
    return _due_to(at, word) if at.begins(state, word.end) else []


def _fronted(at: Sentence, word: Connective) -> Pairs:
    """As in "Due to the rain, the wall fell", with or without its comma."""
    limit = min(at.ceiling, word.end + 40)
    subject = ",(?=l*[^,;cw]{1,20}[va])|(?<=[nbmev0y])(?=h|db|[diN][nbme0f]{0,6}l*[va])"
    border = at.find(subject, word.end + 1, limit)
    if not border:
        return []
    cause = tidy(at, word.end, min(border.start(), at.room_after(word.end)))
    causes = [shortened(at, *cause)] if word.kind != Kind.DUE_TO else listed(at, *cause)
    return [(cause, clause_after(at, border.end())) for cause in causes]


def _explained(at: Sentence, word: Connective) -> Span:
    """The event or the thing before "due to" or "caused by"."""
    end = at.ends_with(f",?[wc&]?(?:{WAS}|a*vTa*)?l*", word.start)
    for died in at.connectives:
        just_told = died.kind == Kind.DIED and at.room_before(word) < died.end <= end
        if just_told and not at.find("[va;]|,(?!0)", died.end, end):
            return _death(at, died)
    if at.links:
        cause, effect, _ = at.links[-1]
        nearest = max(cause, effect)
        if not at.find("[va,;W]", nearest[1], end) and nearest[0] < end:
            return nearest
    floor = at.room_before(word)
    start, stop = last_segment(at, floor, end)
    if (head := at.ends_with(f"d?{NOUN}{{1,3}}[wc]", start)) >= 0 and at.begins("[va]", start):
        return shortened(at, head, stop)  # "a meter that was broken because"
    if start > floor and at.classes[start - 1] == "W" and at.begins("N", start):
        return shortened(at, start, stop)
    if word.kind == Kind.CAUSED_BY and (end == word.start or at.classes[end] in "cw"):
        # "He found a hole caused by rust" explains the hole.
        thing = at.find(f"(?<=[va&])p?d?{NOUN}[^va&]*$", start, stop)
        return tidy(at, thing.start(), stop) if thing else (start, stop)
    if at.begins("[ti]$", start, stop):
        return event_before(at, word, start)
    if not has_verb(at, start, stop):
        if that := at.begins(".*c(?=d)", start, stop):
            return that.end(), stop
        if (thing := at.find(f"d{NOUN}+$", start, stop)) and at.width(start, stop) > 60:
            return thing.span()
        if at.find("[aw]", end, word.start) or not has_verb(at, floor, start):
            return start, stop
    elif at.begins("l*[va]|h", start, stop) and at.width(start, stop) >= 10:
        return shortened(at, start, stop)
    return clause_before(at, floor, end)


def _phrase(at: Sentence, word: Connective) -> Span:
    """The phrase after a word. In "a hole caused by rust was found", the verb is not its own."""
    start, end = phrase_after(at, word.end)
    subject = last_segment(at, at.room_before(word), word.start)
    reduced = word.kind == Kind.CAUSED_BY or not at.find("a", *subject)
    reduced &= at.ends_with(f"{NOUN}v?", word.start) >= 0 and at.classes[word.start] != "a"
    verb = at.begins("[^cw]*?(?=a)", start, end) if reduced else None
    return start, verb.end() if verb else end


def _caused_by(at: Sentence, word: Connective) -> Pairs:
    start, end = _phrase(at, word)
    causes = [clause_after(at, start)] if at.find("a|^h", start, end) else listed(at, start, end)
    first, end = _explained(at, word)
    named = (one.end for one in at.connectives if one.kind == Kind.CAUSE_OF)
    first = next((place for place in named if first < place < end), first)
    return [(cause, (first, end)) for cause in causes]


def _died(at: Sentence, word: Connective) -> Pairs:
    """As in "he died two days later of his injuries"; `_due_to` reads "died due to"."""
    limit = min(at.room_after(word.end), at.ceiling)
    rest = at.find("[;&sWw]", word.end, limit)
    limit = rest.start() if rest else limit
    froms = (
        one.end for one in at.connectives if one.kind == Kind.FROM and word.end <= one.start < limit
    )
    near = at.begins("l?f|T(?=d?n*m)|[^;]*?[ln0,]f(?=d?[ngb]*m)", word.end, limit)
    start = near.end() if near else next(froms, 0)
    if not start:
        return []
    cause = phrase_after(at, start)
    if detail := at.find("(?<=m)(?:p|d?[0n]nl|l)|(?<=[nbg]m)v", *cause):
        cause = cause[0], detail.start()
    if at.begins("hv", cause[1]):  # "the injuries he sustained"
        cause = cause[0], cause[1] + 2
    return [(one, _death(at, word)) for one in listed(at, *cause)]


def _death(at: Sentence, word: Connective) -> Span:
    subject = at.ends_with("(?:h|d?b(?:n?0)?)[al]*|l", word.start)
    return (subject if subject >= 0 else word.start), word.end


def _from(at: Sentence, word: Connective) -> Pairs:
    """As in "he had burns from the flash"."""
    harm = at.ends_with("[dnv]{0,3}m(?:[Tp]d?n?b(?:&n?b)?)?", word.start)
    if at.begins("n?0", word.end) or (at.links and at.links[-1].cause[0] > word.end):
        return []
    if harm < 0:
        damaged = at.ends_with("(?<!N)v(?:d?n?b)?", word.start) >= 0
        force = damaged and at.begins("d?n?e(?![nb])", word.end)
        return [(phrase_after(at, word.end), _explained(at, word))] if force else []
    return [(without_details(at, *phrase_after(at, word.end)), tidy(at, harm, word.start))]


def _harmed_by(at: Sentence, word: Connective) -> Pairs:
    if not at.begins("d?[ngv]{0,3}[me](?![nb])", word.end):
        return []
    start = last_segment(at, at.room_before(word), word.start + 1)[0]
    effect = (min(start, word.start), word.start + 1)
    return [(without_details(at, *phrase_after(at, word.end)), effect)]


def _cause_of(at: Sentence, word: Connective) -> Pairs:
    if at.ends_with("Nd?[nlg]{0,2}", word.start) >= 0:
        return []
    was = at.ends_with(f"(?:{WAS}|(?<={NOUN})s)d[nlg]{{0,2}}", word.start)
    if was >= 0:
        effect = effect_after(at, word)
        named = at.ends_with(f"(?<=v)d?{NOUN}+", was)  # "they listed rust as the cause"
        if named >= 0 and at.classes[was] == "s":
            return [((named, was), effect)]
        return [(cause, effect) for cause in subjects(at, word, was)]
    verb = at.begins(
        f"[^,;acw]{{1,16}}?((?:,[^,;]+,)?(?:Ta|{WAS}|(?<=m)s))(?![vNTa]|l[vg])c?", word.end
    )
    if not verb:
        return []
    effect = without_details(at, *tidy(at, word.end, verb.start(1)))
    return [(cause, effect) for cause in _named(at, verb.end())]


def _named(at: Sentence, start: int) -> list[Span]:
    """The causes after "the cause was"."""
    start = next((one.end for one in at.connectives if one.start == start), start)
    first, end = phrase_after(at, start)
    if at.classes[start - 1] == "c" or at.find("a", first, end):
        return [clause_after(at, start)]
    return listed(at, first, end)


def _cause_was(at: Sentence, word: Connective) -> Pairs:
    """The effect is not in the clause: it is the accident last named, or the sentence before."""
    rest = at.begins("(?:l*v[Ts]a*)?(?![vNa])c?", word.end)
    if not rest or not at.begins(
        "[dnlg]{0,4}$", last_segment(at, at.floor, word.end)[0], word.start
    ):
        return []
    named = max(at.classes.rfind(letter, at.earlier, word.start) for letter in "em")
    if named >= 0:
        effect = named - (named > at.earlier and at.classes[named - 1] in "dt"), named + 1
    else:
        was = at.begins(f"d?[nlg]{{1,3}}{WAS}(?=d)", at.earlier, at.floor)
        if not was:
            return []
        effect = clause_before(at, was.end(), at.floor)
    return [(cause, effect) for cause in _named(at, rest.end())]


def _attributed(at: Sentence, word: Connective) -> Pairs:
    to = at.begins(f"[dt]?{NOUN}{{1,4}}T", word.end)
    if not to:
        return []
    return [(cause, (word.end, to.end() - 1)) for cause in listed(at, *phrase_after(at, to.end()))]


RULES: dict[Kind, Rule] = {
    Kind.DUE_TO: _due_to,
    Kind.BECAUSE: _due_to,
    Kind.SINCE: _since,
    Kind.CAUSED_BY: _caused_by,
    Kind.DIED: _died,
    Kind.FROM: _from,
    Kind.HARMED_BY: _harmed_by,
    Kind.CAUSE_OF: _cause_of,
    Kind.CAUSE_WAS: _cause_was,
    Kind.ATTRIBUTED: _attributed,
}

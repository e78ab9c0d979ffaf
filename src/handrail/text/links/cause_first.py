"""English constructions that give the cause first: "A, causing B". Model-written.

The patterns are over the letters of `word_classes`.
"""

import re

from handrail.text.links.connectives import Kind
from handrail.text.links.phrases import (
    BODY,
    NOUN,
    WAS,
    clause_after,
    clause_before,
    has_verb,
    last_segment,
    listed,
    phrase_after,
    tidy,
    without_details,
)
from handrail.text.links.sentence import Connective, Link, Pairs, Rule, Sentence, Span

_CAUSE_COMES_LAST = (Kind.DUE_TO, Kind.BECAUSE, Kind.CAUSED_BY)
_LONGEST_EFFECT = 32


def event_before(at: Sentence, word: Connective, end: int) -> Span:
    """The last event before a connective. In a chain, that is the effect of the last link."""
    if at.links:
        cause, effect, last = at.links[-1]
        if last.kind in _CAUSE_COMES_LAST and effect < cause:
            if not at.find("[,&]l*[vh]|[W;]|,&.*v", last.end, end):
                if at.ends_with("[,&w]l*", word.start) < 0 and not has_verb(at, *cause):
                    return cause  # "due to a spark causing"
                return min(link.effect for link in at.links[-2:] if _leads_to(link, effect))
        elif effect < cause:
            if not at.find("[vaW;]", cause[1], end):
                return cause
        elif at.ends_with("[&W]l*", word.start) >= 0 and at.classes[last.start] == "g":
            return cause  # "cutting his arm and breaking his wrist"
        elif last.kind == word.kind == Kind.HARMING and at.find("&g", word.end, at.ceiling):
            return cause
        elif effect[0] >= last.start and not at.find("[vaW;]|,l*g", effect[1], end):
            return effect
    span = last_segment(at, at.room_before(word), end)
    if not (at.classes[end - 1] == "&" and at.begins("g", *span)):  # "after hitting it and causing"
        span = clause_before(at, at.room_before(word), end)
    return span if span[1] > span[0] else _sentence_before(at)


def _leads_to(link: Link, effect: Span) -> bool:
    """Whether a link has this effect, or has it as a cause: "C due to B due to A"."""
    return effect in (link.cause, link.effect) and link.connective.kind in _CAUSE_COMES_LAST


def _sentence_before(at: Sentence) -> Span:
    if at.links:
        return at.links[-1].effect
    return at.earlier_effect or clause_before(at, at.earlier, at.floor)


def effect_after(at: Sentence, word: Connective) -> Span:
    return without_details(at, *phrase_after(at, word.end), _LONGEST_EFFECT)


def _causing(at: Sentence, word: Connective) -> Pairs:
    # "Contributing to the accident was the pilot's haste."
    if at.ends_with("[^l]l*", word.start) < 0 and (was := at.find(WAS, word.end, at.ceiling)):
        effect = tidy(at, word.end, was.start())
        return [(cause, effect) for cause in listed(at, *phrase_after(at, was.end()))]
    if at.ends_with("[dfTs]", word.start) >= 0:
        return []
    if at.ends_with("&", word.start) >= 0 and at.begins("[^v]*al?g[^v]*$", at.floor, word.start):
        return []  # "was digging and creating a ramp"
    if at.ends_with("al*", word.start) >= 0 or at.classes[at.floor : word.start] == "t":
        return _caused(at, word)
    return [(event_before(at, word, word.start), effect_after(at, word))]


def _leading_to(at: Sentence, word: Connective) -> Pairs:
    eventful = at.find("[meTg]", *phrase_after(at, word.end))
    return _causing(at, word) if eventful or at.ends_with("[,&v]l*", word.start) >= 0 else []


def _caused(at: Sentence, word: Connective) -> Pairs:
    verb = at.ends_with("[&wcTt]l*", word.start) >= 0 or at.begins("[oi]|d[^,;]{1,4}T", word.end)
    if at.classes[word.start] == "n" and word.end == word.start + 1 and not verb:
        return []  # "root cause analysis"
    if at.begins("[a;,sWf&T]|p(?!n?0)", word.end) or at.ends_with("[dfp]", word.start) >= 0:
        return []
    start = at.ends_with("(?:[va]+T)?[al]*", word.start)
    if at.ends_with("T", start) >= 0 and at.ends_with("[nb0]T", start) < 0:
        return []
    return [(cause, effect_after(at, word)) for cause in subjects(at, word, start)]


def subjects(at: Sentence, word: Connective, verb: int) -> list[Span]:
    """What a verb's subject names, with "which", "this" and "and" followed back."""
    if (joint := at.ends_with(",?[wc]|,?&[ti]?|,[ti]?|T", verb)) >= 0:
        also = at.classes[verb - 1] == "&" and at.classes[word.start] == "v"
        last = at.links[-1] if also and at.links else None
        if last and last.connective.kind == word.kind and not has_verb(at, last.effect[1], verb):
            return [last.cause]
        if at.classes[joint:verb] == "," and not has_verb(at, at.floor, verb):
            return [without_details(at, *tidy(at, at.floor, joint))]  # "rain, in May, caused"
        return [event_before(at, word, joint)]
    if at.links and at.links[-1].cause[1] == verb and not has_verb(at, *at.links[-1].effect):
        return [at.links[-1].effect]  # "the leak caused by rust led to"
    # With the verb in view, "and" before its subject is seen to begin a clause.
    start = last_segment(at, at.room_before(word), word.start + 1)[0]
    start, end = tidy(at, min(start, verb), verb)
    refers_back = at.begins("(?:[tci]|t[nb])$", start, end)
    if refers_back or start == end:
        return [event_before(at, word, start)]
    if reporting := at.find(f"v(?=d{NOUN}+$)", start, end):
        start = reporting.end() if reporting.start() - start < 3 else start
    return [without_details(at, start, end)] if has_verb(at, start, end) else listed(at, start, end)


def _let(at: Sentence, word: Connective) -> Pairs:
    """As in "allowing gas to escape", but not "was allowed to work" or "leaving the site"."""
    if at.ends_with("[adfpTs]l*", word.start) >= 0:
        return []
    start, end = phrase_after(at, word.end)
    participle = at.classes[word.start] == "g"
    after_comma = at.classes[word.start - 1] == ","
    state = at.begins("[oiN]|tdn|dn{2,4}$" if after_comma else "[oiN]|tdn", start, end)
    if not at.begins("[^T]{1,8}T[nae]", start, end) and not (participle and state):
        return []
    return _causing(at, word) if participle else _caused(at, word)


def _started(at: Sentence, word: Connective) -> Pairs:
    if not at.begins("d?n{0,2}e", word.end):
        return []
    return _causing(at, word) if at.classes[word.start] == "g" else _caused(at, word)


def _therefore(at: Sentence, word: Connective) -> Pairs:
    following = at.room_after(word.end)
    if following < at.ceiling and not at.find("[vag]", word.end, following):
        return []  # "thus causing"
    if at.begins("[;&]|$", word.end):
        effect = last_segment(at, at.floor, word.start)
        return [(event_before(at, word, effect[0]), effect)]
    subject = at.ends_with("[,;&][^,;&v]*", word.start)
    end = (
        subject if subject >= 0 else word.start if has_verb(at, at.floor, word.start) else at.floor
    )
    return [(event_before(at, word, end), clause_after(at, word.end))]


def _so(at: Sentence, word: Connective) -> Pairs:
    effect = clause_after(at, word.end)
    purpose = re.search("C(?!N)", at.finer[slice(*effect)])  # "so that he could reach"
    if purpose or not at.begins(".+[va]", *effect):
        return []
    return [(event_before(at, word, word.start), effect)]


def _harming(at: Sentence, word: Connective) -> Pairs:
    """A participle that tells the result of an event, and not what someone was doing."""
    if at.classes[word.start] == "v":
        effect = word.start, effect_after(at, word)[1]
        return [(cause, effect) for cause in subjects(at, word, word.start)]
    if at.ends_with("(?:[adfTsWN]|[^v]p)l*", word.start) >= 0 or at.begins("[nb]?m|f", word.end):
        return []
    if at.ends_with("&l*", word.start) >= 0 and not at.find("[,v][^av]*g", at.floor, word.start):
        return []
    others = at.find(",g[^va]*&l*$", at.room_before(word), word.start)  # ", falling and hurting"
    cause = event_before(at, word, others.start() if others else word.start)
    chained = bool(at.links) and cause in at.links[-1][:2]
    happened = at.find("v|^g", *cause) or at.begins("g", *cause) or not has_verb(at, *cause)
    if not chained and (at.find("al?g", *cause) or not happened):
        return []
    if not chained and not has_verb(at, at.floor, word.start):
        return []
    if at.begins("&l?g", word.end):  # "crushing and killing him"
        end = phrase_after(at, word.end + 2)[1]
    else:
        end = effect_after(at, word)[1] if at.begins("[^,;sW&]", word.end) else word.end
    last = at.links[-1].effect if at.links else (0, 0)
    return [] if last[0] < word.start < last[1] else [(cause, (word.start, max(end, word.end)))]


def _handling(at: Sentence, word: Connective) -> Pairs:
    harmed = at.begins(f"{BODY}|i(?:[;,&]|$)|&g", word.end)
    driven_in = at.begins("d?n{1,2}p[^,;]{0,6}b", word.end) and at.classes[word.start - 1] == ","
    if not harmed and at.begins("[di]", word.end) and word.kind != Kind.STRIKING:
        return [pair for pair in _harming(at, word) if driven_in or at.tells_mishap(*pair[0])]
    return _harming(at, word) if harmed else []


def _suffering(at: Sentence, word: Connective) -> Pairs:
    if at.ends_with("[,nbk0]", word.start) < 0 or not at.begins("[^,;p]{0,5}[mb]", word.end):
        return []
    cause = event_before(at, word, word.start)
    result = at.classes[word.start - 1] == "," or at.tells_mishap(*cause)
    return [(cause, effect_after(at, word))] if result and not at.find("al?g", *cause) else []


RULES: dict[Kind, Rule] = {
    Kind.CAUSING: _causing,
    Kind.LEADING_TO: _leading_to,
    Kind.CAUSED: _caused,
    Kind.LET: _let,
    Kind.STARTED: _started,
    Kind.THEREFORE: _therefore,
    Kind.SO: _so,
    Kind.HARMING: _harming,
    Kind.HANDLING: _handling,
    Kind.STRIKING: _handling,
    Kind.SUFFERING: _suffering,
}

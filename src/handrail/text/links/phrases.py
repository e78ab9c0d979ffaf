"""Where the English clause or phrase on either side of a linking word begins and ends.

The patterns are over the letters of `word_classes`.
"""

import re
from itertools import pairwise

from handrail.text.links.sentence import Sentence, Span

NOUN = "[nbme0qy]"
BODY = "[pk]?(?:o|d?(?:n{1,2}fd)?[nv0]{0,3}b)"  # "him", "off the tip of his left thumb"
WAS = "a+l*(?:v[Ts]a*)?"  # "was", "was determined to be", "was listed as"
SUBJECT = f"(?:[hit]|[dt]?{NOUN}{{1,5}}(?:fd?{NOUN}{{1,3}})?)"
_NEW_CLAUSE = f"l*(?:[vah]|{SUBJECT}l*[va])"
_BORDER = re.compile(
    rf"[,;()]|[sW]+|w|(?<=v)c|&(?={_NEW_CLAUSE}|l*g)|c(?={_NEW_CLAUSE})|(?<=[^cwsW&,])(?=h)"
)
# "And" goes on in "to tip and swing shut" and in "neck and head injuries sustained".
_END_OF_PHRASE = rf"[,;(sWwh]|&(?={_NEW_CLAUSE})(?!(?<=Tn&)n|(?<=b&)bm)|(?<!Tn)c(?={_NEW_CLAUSE})"
_END_OF_CLAUSE = rf"[,;(sWw]|&(?=l*(?:h|{SUBJECT}l*[va]))"
_REST_OF_LIST = rf"(?:,[dnbme0vgf]{{1,6}}){{0,4}},?&(?!{_NEW_CLAUSE})[dnbme0gf]+"
_DETAIL = f"[pT]|&d|(?<={NOUN})[gcw]"
_LEFT, _RIGHT = ",;&rlsWwc()y", ",;&rlsWwc(dfTay"
# In characters. A span is the shortest stretch that names the event, so details are cut off.
_SHORT, _USUAL, _LONG = 14, 45, 70
_MOST_SKIPPED = 3


def tidy(at: Sentence, start: int, end: int) -> Span:
    first, last = at.trimmed(start, end, _LEFT, _RIGHT)
    adverb = first < last < end and at.begins("vl", last - 1, end)  # "not secured properly"
    return first, last + bool(adverb)


def has_verb(at: Sentence, start: int, end: int) -> bool:
    return bool(at.find("[va]", start, end))


def _segments(at: Sentence, floor: int, end: int) -> list[tuple[str, int, int]]:
    """The stretches between borders, each with the class of the border before it."""
    found, opener, start = [], "", floor
    for border in (*_BORDER.finditer(at.classes, floor, end), None):
        stop = border.start() if border else end
        if border and border[0] == "&" and at.begins(f"{NOUN}*d?{NOUN}+&[dnb0]", start, end):
            continue  # "the plank and the ladder fell"
        if border and border[0] in ("", "c") and at.begins("d[nbf]+c?h[av]", start, end):
            continue  # "the plank he was standing on broke"
        if at.classes[start:stop].strip(_RIGHT):
            found.append((opener, start, stop))
        if border:
            opener, start = border[0][-1:], border.end()
    return found


def _is_background(at: Sentence, opener: str, start: int, end: int) -> bool:
    """Whether a segment only says when or where, or describes a thing."""
    if opener == "(" or at.begins("(?:p[^va]*|[^vag]*)$", start, end):
        return True
    if opener == "s":  # The main clause may follow with no comma: "while lifting it the pin broke".
        return not at.begins(f".*{NOUN}d{NOUN}{{1,3}}(?:f{NOUN})?l*v|[pg].*{NOUN}v", start, end)
    if opener == "," and at.begins("g(?:p[^va,]*,|&)", start):
        return True  # "a main, operating at 55 psig, and"
    if not opener and at.classes[start - 1] in "nb":
        return bool(at.begins("ha", start, end))  # "the truss he was standing on"
    if opener in ("w", "c"):
        return bool(at.begins("l*a" if at.tells_mishap(start, end) else "l*[av]", start, end))
    return opener == "W" and bool(at.begins("g", start, end))


def last_segment(at: Sentence, floor: int, end: int) -> Span:
    segments = _segments(at, floor, end)
    return tidy(at, *segments[-1][1:]) if segments else (end, end)


def clause_before(at: Sentence, floor: int, end: int) -> Span:
    """The last event that the tokens tell of."""
    segments = _segments(at, floor, end)
    if not segments:
        return end, end
    last = len(segments) - 1
    nearest = range(last, max(-1, last - 1 - _MOST_SKIPPED), -1)
    events = [one for one in nearest if not _is_background(at, *segments[one])]
    # Findings often have no verb: "The pilot's haste while landing, which resulted in ...".
    events += [one for one in nearest if segments[one][0] not in ("s", "(", "w", "W")]
    chosen = events[0] if events else last
    opener, start, end = segments[chosen]
    # "The saw kicked back and hit him" is one event.
    if chosen and opener in ("&", "w", "c") and at.begins("l*[va]", start, end):
        _, first, stop = segments[chosen - 1]
        activity = at.find("al?g", first, stop)
        short = at.width(start, end) < _SHORT and at.width(first, end) <= _LONG
        thing = at.ends_with(f"d{NOUN}{{1,3}}", stop) if opener in "wc" else -1
        if thing >= 0 and at.width(first, end) > _USUAL:
            start = thing  # "the rail, which broke"
        elif not activity and (short or at.width(first, end) <= _USUAL + _SHORT):
            start = first
    return shortened(at, *tidy(at, start, end))


def shortened(at: Sentence, start: int, end: int) -> Span:
    """A long clause without its long subject, and without the details that end it."""
    if told := re.match(".*I[^fvV]*f(?=d)", at.finer[start:end]):
        start += told.end()  # "they were notified of a leak"
    if at.width(start, end) > _LONG:
        verb = at.find("a+N?l?v|v(?!p)|a", start, end) or at.find("v", start, end)
        if verb and at.width(start, verb.start()) > _USUAL and end - verb.start() > 2:
            start = verb.start()
    # Texts without commas run one clause into the next.
    if run_on := at.begins(f".*[vg].*{NOUN}(?=(?:i|d{NOUN}{{1,3}})l*v)", start, end):
        start = run_on.end()
    return without_details(at, start, end)


def without_details(at: Sentence, start: int, end: int, most: int = _LONG) -> Span:
    if at.width(start, end) > most:
        verb = at.begins(".[^g]*?(?:[va]+|T[ne])|[va]+", start, end)
        for place in range(verb.end() + 1 if verb else start, end):
            if at.begins(_DETAIL, place) and at.width(start, place) >= most // 2:
                return tidy(at, start, place)
    return start, end


def phrase_after(at: Sentence, start: int, limit: int | None = None) -> Span:
    """A noun phrase, or one such as "him to fall", with the list that it begins."""
    limit = at.room_after(start) if limit is None else limit
    start = tidy(at, start, limit)[0]
    border = at.find(_END_OF_PHRASE, start + 1, limit)
    end = border.start() if border else limit
    if border and border[0] in "(,wchs" and (rest := _resumed(at, start, end, limit)):
        border = at.find(_END_OF_PHRASE, rest, limit)
        end = border.start() if border else limit
    elif border and border[0] in "cw" and at.begins("d?n{1,3}[cw]|d?mch", start):
        return start, clause_after(at, end + 1)[1]  # "a wire that was broken"
    elif listed := at.begins(_REST_OF_LIST, end, limit):
        end = listed.end()
    return tidy(at, start, end)


def _resumed(at: Sentence, start: int, end: int, limit: int) -> int:
    """Where "the board, which was loose, to fall" goes on after its aside, or 0."""
    if at.find("[Tm]", start, end):
        return 0
    aside = at.begins(r"(?:,[^,;]+,|[wchs][^,;T]+)T[nae]", end, limit)
    return aside.end() if aside else 0


def clause_after(at: Sentence, start: int) -> Span:
    limit = at.room_after(start)
    start = tidy(at, start, limit)[0]
    verb = at.find("[va]", start, limit)
    border = at.find(_END_OF_CLAUSE, verb.end() if verb else start + 1, limit)
    end = border.start() if border else limit
    if more := at.begins(f"(?=,){_REST_OF_LIST}", end, limit):
        end = more.end()
    return without_details(at, *tidy(at, start, end))


def reasons(at: Sentence, start: int) -> list[Span]:
    """Each failing in "he was not trained and did not know"."""
    joint = at.begins(f"[^,;sWw&]*N[^;Ww]*?&(?={SUBJECT}?l*a+N)", start, at.room_after(start))
    if not joint:
        return [clause_after(at, start)]
    return [without_details(at, *tidy(at, start, joint.end())), *reasons(at, joint.end())]


def listed(at: Sentence, start: int, end: int) -> list[Span]:
    """Each of the causes in "fatigue, poor light and a wet floor"; but "head and neck" is one."""
    cuts = [start - 1]
    for joint in re.compile("[,&]+").finditer(at.classes, start, end):
        before, after = at.classes[cuts[-1] + 1 : joint.start()], at.classes[joint.end() : end]
        head = re.split("[,&pfT]", after)[0]
        shared = "b" in before[-1:] + head or re.search("[Tp]", before) or len(head) < 2
        shared = shared or ("f" in before and not re.search("[meg]", head))
        another = after[:1] == "d" and "b" not in head and not re.search("pd[nb]+$", before)
        if another or not (shared or after[:2] == "vd"):
            cuts.append(joint.end() - 1)
    spans = (tidy(at, one + 1, other) for one, other in pairwise([*cuts, end]))
    return [without_details(at, *span, _USUAL) for span in spans]

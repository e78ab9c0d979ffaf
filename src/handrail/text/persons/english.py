"""The people that an English text introduces. The cues are model-written.

A name is a run of words with capitals, of which one is no ordinary word. What stands before and
after the run tells a person from a firm, a place or a machine.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from handrail.text.persons.shapes import (
    ACTS,
    DETERMINER,
    NOT_NAMES,
    PARTICLES,
    SUFFIXES,
    TITLES,
    Name,
    Sign,
    plain,
)
from handrail.text.persons.vocabulary import (
    BODIES,
    GIVEN_NAMES,
    NO_PERSONS,
    ORDINARY_WORDS,
    PLAIN_WORDS,
    ROLES,
    WORD_NAMES,
)

_UPPER, _LOWER = (
    "".join(letter for letter in map(chr, range(0x530)) if case(letter))
    for case in (str.isupper, str.islower)
)
_LOWER += "\u0300-\u036f"
# Text from a web page or a PDF may run on without a space, as in "ExperienceJan Kowalski".
_CAPITALISED = re.compile(
    rf"[{_UPPER}](?:['’][{_UPPER}](?=\w\w)|(?<=M)a?c[{_UPPER}]|(?<=[DL])[aei][{_UPPER}])?"
    rf"(?:[{_LOWER}]+|[{_UPPER}]*(?![{_LOWER}]))"
)
_SPACE = r"(?:[^\S\n\t]{1,2}|[^\S\n]*\n[^\S\n]*)"
_JOINS = re.compile(
    rf"-\s?|{_SPACE}[(\"“‘'](?=\w+[)\"”’']\s+[A-Z])"
    rf"|[)\"”’']?{_SPACE}(?:(?:{'|'.join(sorted(PARTICLES))})\s){{0,2}}"
)
_FIRM_ROLES = {"contractor", "subcontractor", "customer", "consultant", "tenant", "landlord"}
_ROLE = (
    rf"(?:{'|'.join(sorted(ROLES - _FIRM_ROLES))}|co-worker|injured (?:person|party)|ip"
    r"|(?:wo)?man|male)"
)
_ANY_ROLE = rf"(?:{'|'.join(sorted(ROLES))}|co-worker|\w*(?:wo)?man|guard|member|hand)"
_TITLE = rf"\b(?:(?:{'|'.join(sorted(TITLES - {'ms', 'dr', 'lt'}))})\.?|ms\.|(?-i:Ms))\s*$"
_AGE = (
    r"(?:,?\s+[JS]r\.?)?(?:(?:\s*[,(]\s*|\s+(?=age))(?:(?:an?|the)\s+)?(?:(?:fe)?male,?\s+)?"
    r"(?:\d\d[\s-]*(?:y(?:ea)?rs?\.?[\s-]*(?:old|of\s+age)|y/?o\b)|\d\d\)|aged?:?\s+\d\d\b|DOB\b|born\b)"
    r"|\s*\((?:the\s+)?(?:victim|deceased|decedent|injured)\b|,\s+the\s+(?:victim|deceased)\s*,)"
)


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_AFTER_TITLE, _BEFORE_AGE = _cue(_TITLE), _cue(_AGE)
_AFTER_DOCTOR = re.compile(r"(?:^|[a-z,.(]\s*)\b(?:Dr|Lt)\.?\s+$|\b(?:BY|TO|AND|WITH) DR\.? $")
_AFTER_LABEL = _cue(
    r"(?:(?:^|[\n\t.;,|]|\s\s)\s*(?:(?:full|first|last|given|family|sur) ?)?name"
    rf"|\b(?:{_ROLE}|injured|person|member)(?:['’e]?s)?(?: name)?(?: ?#?\d)?|name of [\w ]{{3,20}}"
    r"|(?:reported|prepared|completed|signed|investigated|witnessed|approved|reviewed) by)"
    r"(?:\s*[:：|\t]| [-–—] )\s*$"
)
_AFTER_ROLE = _cue(
    rf"(?:\b{_ROLE}(?:e?s)?(?: ?#\d)?(?:,|\s+[-–—]|\s*\()?|\b{_ROLE},? (?:named|identified as)"
    r"|\b(?:victim|deceased|decedent|name) (?:was|is)(?: identified as)?"
    r"|\b(?:man|woman|person) (?:named|called)"
    r"|\b(?:reported|witnessed|signed) by|\bcontact|\b\d\d[ -]years?[ -]old)\s*$"
)
_BEFORE_ROLE = _cue(
    rf"(?:,?\s+[JS]r\.?)?(?:\s*[,(]\s*(?:[\w/&-]+\s+){{0,5}}?(?:\w+[/-])?(?P<role>{_ANY_ROLE})"
    r"(?:\s*[,;.()]|\s+(?:of|for|with|at|from|and|in)\b|\s*$)|\s*\(\d\d\)|,\s+\d\d,)"
)
_BEFORE_DEED = _cue(
    r"\s+(?:then\s+)?(?:said|stated|told|fell|slipped|tripped|climbed|died|walked|stepped|suffered"
    r"|\w+\s+(?:his|her|himself|herself)|was\s+(?:not\s+)?(?:wearing|tied|standing|climbing|walking"
    r"|(?:\w+ly\s+)?(?:injured|killed)|pronounced|hospitali[sz]ed|electrocuted))\b"
)
_BEFORE_ACT, _AFTER_DETERMINER = _cue(ACTS), _cue(DETERMINER)
_AFTER_PLACE = _cue(
    r"\b(?:in|at|near|on|into|san|santa|st\.?|saint|loma|fort|ft\.|lake|mount|port|hurricane|storm"
    r"|(?:city|town|county|village) of)\s+$|(?<![:#\d])\b\d+\s+(?:[NSEW]\.?\s+)?$"
)
_AFTER_PREPOSITION = _cue(r"\b(?:of|for|from|with|to|by)\s+$|&\s*$")
_AFTER_OWNER = _cue(r"(?:operator|owner|representative|lead|partner)\W*$")
_AFTER_AGENT = _cue(
    r"\b(?:according to|told|asked|(?<!ployed )(?<!hired )(?<!owned )(?<!made )by)\s+$"
)
_BEFORE_BODY = re.compile(
    rf"(?:['’][sS])?(?:(?:\s+(?:&|and(?= [A-Z]\w+ (?:Co|Inc)))|\s+[A-Z][a-z]+){{0,3}}?\s+(?=[A-Z])"
    rf"(?i:{'|'.join(sorted(BODIES))}|deere?|foundation|fire)|,?\s+(?i:inc|llc|ltd))\b"
)
_LIST_GAP = _cue(r"(?:\s*\([^)]{1,30}\))?(?:\s*[,;]\s*(?:and\s+)?|\s+(?:and|&)\s+)")
_CLOSES_NAME = _cue(r"[,)]|(?: AT| @)? \(?\d{3}\D")
_VERB = _cue(r"\w{3,}(?:ed|ly)")
_LOWER_CASE_NAME = re.compile(r"r(?<=\b[Mm]r)s?\.? ([a-z]{3,})")
_MOST_WORDS, _CONTEXT = 5, 45

Word = re.Match[str]


@lru_cache(2**16)
def _may_name(word: str) -> bool:
    """Whether the word may be a name without the help of the words around it."""
    lower = plain(word)
    if lower in GIVEN_NAMES or lower in WORD_NAMES:
        return True
    return not (
        len(lower) < 2
        or any(lower in words for words in (ORDINARY_WORDS, NOT_NAMES, NO_PERSONS, TITLES))
        or lower in SUFFIXES
        or (word.isupper() and (_VERB.fullmatch(word) or not re.search("[aeiouy]", lower)))
    )


def names_in(text: str) -> Iterator[Name]:
    if text.islower():
        text = text.upper()
    yield from (
        Name(found[1], Sign.CERTAIN)
        for found in _LOWER_CASE_NAME.finditer(text)
        if _may_name(found[1])
    )
    words = list(_CAPITALISED.finditer(text))
    done, last_name = 0, None
    for at, word in enumerate(words):
        if at < done or not (_may_name(word[0]) or _is_introduced(text, words, at)):
            continue
        first, last = _run(text, words, at, done)
        start, end, done = words[first].start(), words[last].end(), last + 1
        parts = [one[0] for one in words[first:done] if len(one[0]) > 1]
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + 2 * _CONTEXT]
        sign = _sign(parts, last - first + 1 - len(parts), before, after)
        if not sign and last_name and _LIST_GAP.fullmatch(text, last_name[0], start):
            sign = min(last_name[1], Sign.ROLE) if _is_listed(parts, after) else Sign.NONE
        if sign:
            last_name = end, sign
            yield Name(text[start:end], sign)


def _is_introduced(text: str, words: list[Word], at: int) -> bool:
    """Any word is a name in "Mr. Plank" and "Plank, age 48"."""
    word = words[at]
    if at and words[at - 1][0].lower() in TITLES:
        titled = _AFTER_TITLE.search(text, words[at - 1].start(), word.start())
        # "Miss Utility" and "a near miss" are nobody.
        titled = titled if words[at - 1][0].lower() != "miss" else None
        return bool(titled) and len(word[0]) > 1 and word[0].lower() not in PLAIN_WORDS
    return (
        text[word.end() : word.end() + 5].lower() == ", age"
        and word[0].lower() not in NOT_NAMES
        and not word[0].isupper()
    )


def _joined(text: str, left: Word, right: Word) -> bool:
    if len(left[0]) == 1:
        return text[left.end() : right.start()].strip() in ("", ".")
    joint = _JOINS.match(text, left.end())
    return joint is not None and joint.end() == right.start()


def _is_initial(text: str, word: Word) -> bool:
    alone = len(word[0]) == 1 and text[max(word.start() - 1, 0)] not in "'’.&/-#"
    return alone and (text[word.end() : word.end() + 1] == "." or word[0] not in "AI")


def _run(text: str, words: list[Word], at: int, earliest: int) -> tuple[int, int]:
    """The first and last words of the name that holds this one."""
    first = last = at
    while (
        first > earliest
        and len(words[first - 1][0]) == 1
        and (_is_initial(text, words[first - 1]) or text[words[first - 1].end()] == ".")
        and _joined(text, words[first - 1], words[first])
    ):
        first -= 1
    for ahead in range(at + 1, min(at + _MOST_WORDS, len(words))):
        word = words[ahead]
        if not _joined(text, words[ahead - 1], word):
            break
        if _may_name(word[0]) and not _ends_sentence(text, words[ahead - 1], word):
            last = ahead
        elif (
            not _is_initial(text, word)
            and text[word.start() - 1] not in "(\"“‘'"
            and word[0].lower() not in PARTICLES
        ):
            if _is_surname(text, words[last][0], word):
                last = ahead
            break
    return first, last


def _ends_sentence(text: str, left: Word, right: Word) -> bool:
    """In capitals, "SMITH WILL" and "SMITH MAY" go on with a verb."""
    return right[0] in ("WILL", "MAY", "READ", "DREW") and plain(left[0]) not in GIVEN_NAMES


def _is_surname(text: str, previous: str, word: Word) -> bool:
    """Whether an ordinary word ends the name, as in "Peter Plank"."""
    lower = word[0].lower()
    if lower in SUFFIXES or lower in PLAIN_WORDS or len(lower) < 2:
        return False
    if _BEFORE_AGE.match(text, word.end()):
        return lower not in ROLES or plain(previous) in GIVEN_NAMES
    given = plain(previous) in GIVEN_NAMES or plain(previous) in WORD_NAMES
    if lower in NO_PERSONS or lower.removesuffix("s") in ROLES:
        return False
    if word[0].isupper() or not given:
        return lower not in NOT_NAMES and given and bool(_BEFORE_ROLE.match(text, word.end()))
    return lower not in NOT_NAMES and "\n" not in text[word.start() - 2 : word.start()]


def _sign(parts: list[str], initials: int, before: str, after: str) -> Sign:
    lower = list(map(plain, parts))
    if _AFTER_TITLE.search(before[-8:]) or _AFTER_DOCTOR.search(before[-12:]):
        return Sign.CERTAIN
    if len(parts) == 1 and len(parts[0]) < 5 and parts[0].isupper() and re.search("[a-z]", before):
        return Sign.NONE  # an abbreviation
    given, several = lower[0] in GIVEN_NAMES, len(parts) + initials > 1
    unusual = any(word not in ORDINARY_WORDS for word in lower)
    placed = _AFTER_PLACE.search(before[-14:])
    if age := _BEFORE_AGE.match(after):
        # "In Vexmoor, a 48-year-old roofer fell."
        opening = re.search(r"(?i)\b(?:an?|the)\s+\d", age[0]) and (
            placed or (_AFTER_PREPOSITION.search(before[-8:]) and not given)
        )
        if not opening or (several and given and placed and placed[0][0].isdigit()):
            return Sign.CERTAIN
    if re.search(r"[:：|\t–—-]\s*$", before[-4:]) and _AFTER_LABEL.search(before):
        return Sign.ROLE if unusual or several or not parts[0].isupper() else Sign.NONE
    if (placed and not (given and several and placed[0][0].isdigit())) or _BEFORE_BODY.match(after):
        return Sign.NONE
    if _AFTER_DETERMINER.search(before[-9:]):
        return Sign.NONE
    # In capitals any word looks like a name, so it must also stand as one does.
    shouted = parts[-1].isupper()
    if _follows_role(before) and (
        given
        or (unusual and several and not shouted)
        or (
            (unusual or not shouted)
            and _stands_alone(parts, after)
            and not (shouted and _AFTER_OWNER.search(before))
        )
    ):
        return Sign.ROLE
    prepositional = _AFTER_PREPOSITION.search(before[-8:])
    if (role := _BEFORE_ROLE.match(after)) and (
        given
        or (
            (role["role"] or "").lower() not in _FIRM_ROLES
            and (unusual or not shouted)
            and not prepositional
            and (several or not re.match(r"(?i)[\s,]*(?:an?|the)\b", after))
        )
    ):
        return Sign.ROLE
    # "Raymond Granite" is a firm.
    if given and (
        (several and _may_name(parts[-1])) or (_BEFORE_ACT.match(after) and not prepositional)
    ):
        return Sign.SHAPE
    strange = len(parts) > 1 and not shouted and not any(word in ORDINARY_WORDS for word in lower)
    if strange and (
        _AFTER_AGENT.search(before) or (_BEFORE_ACT.match(after) and not prepositional)
    ):
        return Sign.SHAPE
    dotted = initials and unusual and not shouted and _BEFORE_ACT.match(after)
    if dotted or (
        _BEFORE_DEED.match(after)
        and (unusual or several)
        and not prepositional
        and (not shouted or (several and unusual))
    ):
        return Sign.SHAPE
    return Sign.NONE


def _follows_role(before: str) -> bool:
    return _ends_with_role(" ".join(before.split()[-4:]).lower() + " ")


@lru_cache(2**14)
def _ends_with_role(words: str) -> bool:
    return bool(_AFTER_ROLE.search(words))


def _stands_alone(parts: list[str], after: str) -> bool:
    if not parts[-1].isupper():
        return not re.match(r"[ ][A-Z]|-", after)
    return len("".join(parts)) > 3 and bool(_BEFORE_ACT.match(after) or _CLOSES_NAME.match(after))


def _is_listed(parts: list[str], after: str) -> bool:
    """Whether words that follow a name and a comma are a further name."""
    unusual = any(plain(word) not in ORDINARY_WORDS for word in parts)
    return (
        (unusual or not parts[-1].isupper())
        and not _BEFORE_BODY.match(after)
        and bool(_BEFORE_ACT.match(after) or re.match(r"(?i)\s*(?:[,;.(\n\d]|were\b|$)", after))
    )

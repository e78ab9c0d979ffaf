"""The people that an English text introduces. The cues are model-written.

A name is a run of words with capitals, of which one is no ordinary word. What stands before and
after the run tells a person from a firm, a place or a machine.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from handrail.text.persons.shapes import (
    AFTER_DETERMINER,
    BEFORE_ACT,
    NOT_NAMES,
    PARTICLES,
    SUFFIXES,
    TITLES,
    Name,
    NameCue,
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
_AFTER_PLACE = _cue(
    r"\b(?:in|at|near|on|into|san|santa|st\.?|saint|loma|fort|ft\.|lake|mount|port|hurricane|storm"
    r"|(?:city|town|county|village) of)\s+$"
)
_AFTER_NUMBER = _cue(r"(?<![:#\d])\b\d+\s+(?:[NSEW]\.?\s+)?$")
_AFTER_COLON = _cue(r"[:：|\t–—-]\s*$")
_BEFORE_ARTICLE = _cue(r"[\s,]*(?:an?|the)\b")
_ENDS_ITEM = _cue(r"\s*(?:[,;.(\n\d]|were\b|$)")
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
        or lower.removesuffix("s") in ROLES
        or (word.isupper() and (_VERB.fullmatch(word) or not re.search("[aeiouy]", lower)))
    )


def names_in(text: str) -> Iterator[Name]:
    if text.islower():
        text = text.upper()
    yield from (
        Name(found[1], NameCue.CERTAIN)
        for found in _LOWER_CASE_NAME.finditer(text)
        if _may_name(found[1])
    )
    words = list(_CAPITALISED.finditer(text))
    done, last_end, last_strength = 0, 0, NameCue.NONE
    for at, word in enumerate(words):
        if at < done or not (_may_name(word[0]) or _is_introduced(text, words, at)):
            continue
        first, last = _extent(text, words, at, done)
        start, end, done = words[first].start(), words[last].end(), last + 1
        candidate = _Candidate(text, words[first:done])
        strength = candidate.strength()
        listed = not strength and last_strength and _LIST_GAP.fullmatch(text, last_end, start)
        if listed and candidate.goes_on_with_list():
            strength = min(last_strength, NameCue.ROLE)
        if strength:
            last_end, last_strength = end, strength
            yield Name(text[start:end], strength)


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


def _extent(text: str, words: list[Word], at: int, earliest: int) -> tuple[int, int]:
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
        if _may_name(word[0]) and not _is_verb(words[ahead - 1], word):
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


def _is_verb(left: Word, right: Word) -> bool:
    """In capitals, "SMITH WILL" and "SMITH MAY" go on with a verb."""
    return right[0] in ("WILL", "MAY", "READ", "DREW") and plain(left[0]) not in GIVEN_NAMES


def _is_surname(text: str, previous: str, word: Word) -> bool:
    """Whether an ordinary word ends the name, as in "Peter Plank"."""
    lower, given = word[0].lower(), plain(previous) in GIVEN_NAMES
    if lower in SUFFIXES or lower in PLAIN_WORDS or len(lower) < 2:
        return False
    if _BEFORE_AGE.match(text, word.end()):
        return given or lower not in ROLES
    if lower in NOT_NAMES or lower in NO_PERSONS or lower.removesuffix("s") in ROLES:
        return False
    if word[0].isupper() or lower.endswith("ing"):
        return given and bool(_BEFORE_ROLE.match(text, word.end()))
    return "\n" not in text[word.start() - 2 : word.start()]


class _Candidate:
    """Words that may be a name, and the text around them."""

    def __init__(self, text: str, words: list[Word]) -> None:
        start, end = words[0].start(), words[-1].end()
        self.before = text[max(start - _CONTEXT, 0) : start]
        self.after = text[end : end + 2 * _CONTEXT]
        self.parts = [word[0] for word in words if len(word[0]) > 1]
        self.several = len(words) > 1
        self.given = plain(self.parts[0]) in GIVEN_NAMES
        self.unusual = sum(plain(part) not in ORDINARY_WORDS for part in self.parts)
        # In capitals any word looks like a name, so it must also be an unusual word.
        self.capitals = self.parts[-1].isupper()
        self.distinct = bool(self.unusual) or not self.capitals

    def follows(self, cue: re.Pattern[str], reach: int = 14) -> bool:
        return bool(cue.search(self.before, max(len(self.before) - reach, 0)))

    def precedes(self, cue: re.Pattern[str]) -> bool:
        return bool(cue.match(self.after))

    def strength(self) -> NameCue:
        if self.follows(_AFTER_TITLE, 8) or self.follows(_AFTER_DOCTOR):
            return NameCue.CERTAIN
        if self._is_abbreviation():
            return NameCue.NONE
        if self._has_age():
            return NameCue.CERTAIN
        if self.follows(_AFTER_COLON, 4) and self.follows(_AFTER_LABEL, _CONTEXT):
            return NameCue.ROLE if self.distinct or self.several else NameCue.NONE
        if self._is_placed() or self.follows(AFTER_DETERMINER) or self.precedes(_BEFORE_BODY):
            return NameCue.NONE
        if self._follows_role() or self._precedes_role():
            return NameCue.ROLE
        return NameCue.SHAPE if self._reads_as_person() else NameCue.NONE

    def goes_on_with_list(self) -> bool:
        """Whether these words, after a name and a comma, are a further name."""
        ends = self.precedes(BEFORE_ACT) or self.precedes(_ENDS_ITEM)
        return self.distinct and ends and not self.precedes(_BEFORE_BODY)

    def _is_abbreviation(self) -> bool:
        short = not self.several and len(self.parts[0]) < 5
        return short and self.capitals and self.before != self.before.upper()

    def _is_placed(self) -> bool:
        """A number before a full name is more often a year or a time than a house's."""
        in_full = self.given and self.several
        return self.follows(_AFTER_PLACE) or (not in_full and self.follows(_AFTER_NUMBER))

    def _has_age(self) -> bool:
        """Whether an age follows and is this name's, unlike "In Vexmoor, a 48-year-old fell"."""
        if not self.precedes(_BEFORE_AGE):
            return False
        elsewhere = self._is_placed() or (not self.given and self.follows(_AFTER_PREPOSITION))
        return not (elsewhere and self.precedes(_BEFORE_ARTICLE))

    def _follows_role(self) -> bool:
        if not _ends_with_role(" ".join(self.before.split()[-4:]) + " "):
            return False
        if self.given:
            return True
        if not self.capitals:
            return bool(self.unusual and self.several) or not re.match(" [A-Z]|-", self.after)
        stands_alone = self.precedes(BEFORE_ACT) or self.precedes(_CLOSES_NAME)
        telling = self.unusual > 0 and len("".join(self.parts)) > 3
        return telling and stands_alone and not self.follows(_AFTER_OWNER, 18)

    def _precedes_role(self) -> bool:
        if not (found := _BEFORE_ROLE.match(self.after)):
            return False
        return self.given or (
            self.distinct
            and (found["role"] or "").lower() not in _FIRM_ROLES
            and not self.follows(_AFTER_PREPOSITION)
            and (self.several or not self.precedes(_BEFORE_ARTICLE))
        )

    def _reads_as_person(self) -> bool:
        """Whether its words or the verb after it show a person. "Peter Granite" is a firm."""
        if self.given and self.several and _may_name(self.parts[-1]):
            return True
        strange = not self.capitals and self.unusual == len(self.parts) and self.several
        if strange and self.follows(_AFTER_AGENT, 20):
            return True
        if self.follows(_AFTER_PREPOSITION):
            return False
        if self.given or strange:
            return self.precedes(BEFORE_ACT) or self.precedes(_BEFORE_DEED)
        signs = bool(self.unusual) + self.several
        return signs > self.capitals and self.precedes(_BEFORE_DEED)


@lru_cache(2**14)
def _ends_with_role(words: str) -> bool:
    return bool(_AFTER_ROLE.search(words))

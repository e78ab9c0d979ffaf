"""Cause phrases in English, found by trigger words. The word lists are model-written."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from handrail.model.arrays import Flags
from handrail.text import grammar as g
from handrail.text.cleaning import JOINER
from handrail.text.inflections import forms
from handrail.text.open_coding.phrases import LACK, Phrase
from handrail.text.tokens import LETTER, Bytes, Tokens, fold, key_of


def _inflected(words: str) -> frozenset[str]:
    return frozenset(form for word in words.split() for form in forms(word))


_VERBS = {
    "broke": """break collapse fail snap crack buckle rupture burst give cave tear shear bend
        separate detach crumble split""",
    "moved": "slip slide shift kick tip topple overturn tilt dislodge sway swing flip roll twist",
    "malfunction": """malfunction jam leak stall overheat ignite explode arc seize disengage
        short spill""",
}
_MISHAPS = _inflected("slip trip stumble misstep misjudge overreach faint")
_STATES = {
    "faulty": """defective faulty damaged broken worn rotten rotted corroded rusted rusty loose
        cracked weak weakened deteriorated decayed frayed bent unstable unsafe makeshift leaking
        inoperative blocked clogged dull fragile brittle""",
    "exposed": "unguarded unprotected uncovered unmarked exposed energized unbarricaded",
    "conditions": "wet icy slippery slick muddy oily uneven dark windy gusty gusting cluttered",
    "wrong": "improper incorrect wrong excessive inappropriate unauthorized unauthorised",
    "impaired": "dizzy tired fatigued distracted intoxicated drunk drowsy inexperienced untrained",
}
_VERB = {
    form: (family, verb)
    for family, verbs in _VERBS.items()
    for verb in verbs.split()
    for form in forms(verb)
    if not form.endswith("ing") and form not in ("short", "broken", "torn")
}
_STATE = {word: family for family, words in _STATES.items() for word in words.split()}
_UNDONE = re.compile(
    r"un(?!der|it|load|ident|specif"
    r"|determ|expect|wit|nam|rel|inj|harm|finish|us)\w{3,}ed"
)
_EXCESS = re.compile(r"over(?:load|heat|fill|tighten|pressur|extend|charg)\w*ed|mis\w{4,}ed")
# These name a condition by themselves.
_CONDITIONS = {
    **dict.fromkeys(("gust", "crosswind", "tailwind", "frost", "fog", "lightning"), "conditions"),
    **dict.fromkeys(("corrosion", "overload"), "faulty"),
    **dict.fromkeys(("dizziness", "inattention", "distraction", "inexperience"), "impaired"),
}
_LOSS = _inflected("lose loss")
_LINKS = {"due": "to", "because": "of", "caused": "by", "owing": "to", "resulted": "from"}
_PEOPLE = _inflected(
    """he she they i we employee ee worker coworker victim man woman laborer labourer operator
    foreman decedent miner pilot driver person employer supervisor crew contractor owner"""
)
# A phrase that holds one of these tells of the outcome, the rescue or the inquiry.
_NO_CAUSE = _inflected(
    """injury injure hurt harm die death dead kill fatal fatality survive hospital hospitalize
    hospitalization hospitalized treat treatment medical surgery trauma traumatic fracture wound
    pain laceration contusion concussion bruise sprain bleed blood hemorrhage complication burn
    asphyxia asphyxiation amputation consciousness conscious responsive respond breathe pulse
    revive resuscitate recover regain rescue ambulance paramedic sustain suffer admit transport
    life feel sensation memory recollection response condition contribute travel aid
    miss seek return restrict restriction duty factor employ suture stitch swell infection heal
    diagnosis improve reportable serious file submit schedule doctor physician medication
    witness eyewitness know information detail narrative report state specify determine identify
    recall remember explain say tell believe think mention describe find cite citation violation
    investigation investigate evidence record indicate disclose confirm reveal list clear sure
    accident incident event cause reason result time day week month year hour minute date
    january february march april june july august september october november december
    anomaly malfunction failure defect problem damage issue abnormality deficiency difficulty
    fall fell impact severity nature extent fact unknown obvious apparent visible"""
) | {
    part + ending
    for part in """head skull brain neck back spine vertebra vertebrae rib chest shoulder arm elbow
    wrist hand finger fingertip thumb hip pelvis leg knee ankle foot feet toe heel eye face nose jaw
    tooth teeth bone lung spleen femur tibia fibula clavicle collarbone forearm body muscle ligament
    tendon skin""".split()  # noqa: SIM905
    for ending in ("", "s")
}
_FUNCTION = frozenset(
    """this these those there here what how why about up down out away again further additional
    more most much many very too only one two three four five first second last next same each
    another several multiple few enough able capable open move moving
    longer well way himself herself itself themselves
    anything something nothing anyone someone anybody else you your him will can may upon within
    like than get got go going went make made take come came want became become began begin
    started start left right side end part piece section portion top bottom area place work
    working job approximately no not lost struck hit stood standing sat gave held""".split()  # noqa: SIM905
)
_VAGUE_ENDS = _inflected("system equipment device gear measure")
_LINKING = _inflected("become come get feel then suddenly also")
_HAVING = _inflected(
    """wear use install provide utilize utilise have receive conduct perform obtain hold possess
    maintain follow establish give develop implement ensure keep apply take make in place
    available present put on don erect equip with"""
)
_PARTICLES = ("off", "out", "down", "up", "over", "way", "loose")
_SKIPPED = (g.ARTICLE, g.FILLER, g.NEEDED)
_SIGNS = np.array(
    [key_of(word) for word in (*_VERB, *_MISHAPS, *_STATE, *_LOSS, *_LINKS, *_CONDITIONS, "too")],
    np.uint64,
)
_PREFIXES = [ord(a) * 256 + ord(b) for a, b in ("un", "ov", "mi")]
_REACH = 9


@lru_cache(maxsize=2**14)
def stem(word: str) -> str:
    """What the regular forms of a word have in common."""
    root = re.sub(r"(?<=\w{3})(ings?|ed|(?<!s)s)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", re.sub(r"(?<=\w\w)[eiy]+$", "", root))


def english_phrases(tokens: Tokens, roles: Bytes, opens: Flags) -> Iterator[Phrase]:
    """The phrase around each trigger word, not yet checked for negation or factuality."""
    roles = np.where(np.isin(roles, (g.FAULT, g.OUTCOME)), np.uint8(g.WORD), roles)
    negates = np.isin(roles, (g.NOT, g.NO, g.WITHOUT, g.LACKING))
    negates[:-1] &= roles[:-1] != roles[1:]
    second = np.minimum(tokens.starts + 1, len(tokens.points) - 1)
    prefix = (tokens.points[tokens.starts] | 32) * 256 + (tokens.points[second] | 32)
    prefixed = np.isin(prefix, _PREFIXES) & (tokens.ends - tokens.starts > 6)
    signs = (negates | prefixed | np.isin(tokens.keys, _SIGNS)) & (tokens.kinds == LETTER)
    places = np.flatnonzero(signs)
    firsts, limits = g.sentences_around(opens, places)
    floors = np.maximum(firsts, places - _REACH).tolist()
    ceilings = np.minimum(limits, places + _REACH).tolist()
    for place, floor, ceiling in zip(places.tolist(), floors, ceilings, strict=True):
        starts, ends = tokens.starts[floor:ceiling].tolist(), tokens.ends[floor:ceiling].tolist()
        written = [
            tokens.text[start:end].replace(JOINER, "")
            for start, end in zip(starts, ends, strict=True)
        ]
        at = place - floor
        if negates[place] and _answers_form(written, at):
            continue
        window = _Window(written, roles[floor:ceiling].tolist())
        phrase = window.trouble(at) or (window.lack(at) if negates[place] else None)
        if phrase:
            yield phrase._replace(start=phrase.start + floor, end=phrase.end + floor)


def _answers_form(written: list[str], at: int) -> bool:
    """Whether a word is in a form: "Beacon: Not installed", "Horn: fitted, not used Seats: 2"."""
    labels = [n for n in range(1, len(written)) if written[n] == ":" and written[n - 1].isalpha()]
    return bool(at and written[at].istitle()) or (bool(labels) and labels[0] < at < labels[-1])


class _Window:
    """The words near a trigger, padded so that an index past either end gives a clause border."""

    def __init__(self, written: list[str], roles: list[int]) -> None:
        self.words = [w.lower() if w.isascii() else fold(w) for w in written] + [""] * 3
        self.roles = roles + [g.BORDER] * 3

    def text(self, start: int, end: int) -> str:
        return " ".join(self.words[start:end])

    def is_noun(self, at: int) -> bool:
        word = self.words[at]
        return (
            self.roles[at] == g.WORD
            and len(word) > 2
            and word.isascii()
            and word.isalpha()
            and word not in _FUNCTION
            and word not in _PEOPLE
            and not re.search("(?<!e)ed$|(?<![bp])ly$", word)
        )

    def noun_after(self, at: int) -> tuple[int, int] | None:
        """The last two words of the noun phrase that starts here, if it can name a cause."""
        while self.roles[at] in _SKIPPED or self.words[at] in _STATE:
            at += 1
        end = at
        while self.is_noun(end) and (end == at or self.words[end] not in ("fell", "broke")):
            end += 1
        while end - at > 2 and self.words[end - 1] in _VAGUE_ENDS:
            end -= 1
        if end == at or self.words[end - 1] in _NO_CAUSE or self.text(at, end) in _VAGUE_ENDS:
            return None
        if _NO_CAUSE.intersection(self.words[at:end]) - {"fall", "body", "eye", "hand", "life"}:
            return None
        return max(at, end - 2), end

    def subject(self, at: int) -> int:
        """The last word of the subject of the verb or adjective here."""
        at -= 1
        while (
            self.roles[at] == g.AUXILIARY
            or self.words[at] in _LINKING
            or (self.words[at].endswith("ly") and not self.is_noun(at))
            or self.words[at] in ("#", "very", "too")
            or self.words[at].isdigit()
        ):
            at -= 1
        return at

    def is_thing(self, at: int) -> bool:
        return self.is_noun(at) and self.words[at] not in _NO_CAUSE

    def hazard(self, start: int, end: int, key: str, name: str, family: str, topic: str) -> Phrase:
        cue = self.text(start, end).replace("# ", "#")
        if not re.fullmatch(r"[\w #]+", cue):
            cue = f"{self.words[start]} ... {self.words[end - 1]}"
        return Phrase(start, end, key, name.capitalize(), cue, False, family, topic)

    def trouble(self, at: int) -> Phrase | None:
        word = self.words[at]
        if word in _CONDITIONS:
            return self.hazard(at, at + 1, word, word, _CONDITIONS[word], word)
        if word == "too":
            return self.excess(at)
        if word in _LOSS:
            if not (noun := self.noun_after(at + 1)):
                return None
            head = self.words[noun[1] - 1]
            phrase = self.hazard(at, noun[1], f"loss {stem(head)}", f"loss of {head}", "loss", head)
            return phrase._replace(cue=f"(lose/loss of) {self.text(*noun)}")
        if _LINKS.get(word) == self.words[at + 1]:
            if not (noun := self.noun_after(at + 2)) or self.words[noun[0] - 1] in _STATE:
                return None
            name, head = self.text(*noun), self.words[noun[1] - 1]
            phrase = self.hazard(at, noun[1], f"due {stem(name)}", f"due to {name}", "stated", head)
            links = "/".join(map(" ".join, _LINKS.items()))
            return phrase._replace(cue=f"({links}) ... {name}")
        if word in _VERB or word in _MISHAPS:
            return self.event(at) or self.state(at)
        return self.state(at)

    def excess(self, at: int) -> Phrase | None:
        who, degree = self.subject(at), self.words[at + 1]
        word = self.words[who]
        acted = word.endswith(("ed", "ing")) and word.isalpha() and word not in _NO_CAUSE
        if not (acted or self.is_thing(who)) or not self.is_noun(at + 1) or degree == "late":
            return None
        name = f"{word} too {degree}"
        return self.hazard(who, at + 2, name, name, "wrong" if acted else "faulty", word)

    def event(self, at: int) -> Phrase | None:
        word, who = self.words[at], self.subject(at)
        if self.words[who] in _PEOPLE or self.words[who] == "foot":
            if word not in _MISHAPS or not word.endswith("ed"):
                return None
            return self.hazard(who, at + 1, stem(word), f"person {word}", "mishap", word)
        if word not in _VERB or not self.is_thing(who) or self.roles[at] == g.NOT:
            return None
        family, verb = _VERB[word]
        end = at + 1 + (self.words[at + 1] in _PARTICLES)
        if verb == "give" and self.words[at + 1] not in ("way", "out"):
            return None
        if word in (verb, verb + "s") and verb not in ("collapse", "burst", "split", "leak"):
            return None  # mostly a noun: "lunch break", "night shift"
        thing = self.words[who]
        name = f"{thing} {self.text(at, end)}"
        stop = end if verb == "give" else at + 1
        return self.hazard(who, stop, f"{stem(thing)} {verb}", name, family, thing)

    def state(self, at: int) -> Phrase | None:
        word = self.words[at]
        family = _STATE.get(word)
        if not family and (_UNDONE.fullmatch(word) or _EXCESS.fullmatch(word)):
            family = "faulty"
        if not family:
            return None
        who = self.subject(at)
        if family == "impaired":
            return self.hazard(at, at + 1, word, f"person {word}", family, word)
        if self.roles[at + 1] == g.ARTICLE:  # a verb: "damaged the wing", "unhooked his line"
            if not word.startswith(("un", "over", "mis")):
                return None
            family = "wrong"
        if who < at - 1 and self.words[who] in _PEOPLE:
            return None
        if who < at - 1 and self.is_thing(who) and word != "worn":
            start, end, thing = who, at + 1, self.words[who]
        elif noun := self.noun_after(at + 1):
            start, end, thing = at, noun[1], self.words[noun[1] - 1]
        else:
            return None
        name = self.text(start, end) if start == at else f"{word} {thing}"
        return self.hazard(start, end, f"{word} {stem(thing)}", name, family, thing)

    def lack(self, at: int) -> Phrase | None:
        role, word = self.roles[at], self.words[at]
        if role == g.NO and word != "no":
            return None
        if word in ("non", "cannot", "t") or self.words[at - 1] in ("could", "free", "instead"):
            return None
        if role == g.LACKING and not re.match("missing|lacking|absent|in|poor|defic|exp", word):
            return None
        after = at + 1
        while self.roles[after] in (*_SKIPPED, g.AUXILIARY) or self.words[after] in _HAVING:
            after += 1
        passed = self.words[at + 1 : after]
        having = not _HAVING.isdisjoint(passed)
        acting = role == g.NOT or (role == g.WITHOUT and self.words[after].endswith("ing"))
        if acting and not having:
            return self.omission(after)
        if noun := self.noun_after(after):
            how = "did not maintain" if "maintain" in passed else "lack of"
            return self.safeguard(*noun, f"{how} {self.text(*noun)}")
        who = self.subject(at)
        if (having or role == g.LACKING) and self.is_thing(who):
            start = who - self.is_noun(who - 1)
            if noun := self.noun_after(start):
                return self.safeguard(*noun, f"lack of {self.text(*noun)}")
        return None

    def omission(self, at: int) -> Phrase | None:
        at += self.words[at].endswith("ly") and not self.is_noun(at)
        verb = self.words[at]
        if self.roles[at] not in (g.WORD, g.VERB, g.USING, g.PROVIDED) or not verb.isalpha():
            return None
        if verb in _NO_CAUSE or verb in _FUNCTION or verb in _PEOPLE or verb in _VERB:
            return None
        if (
            len(verb) < 3
            or verb in _STATE
            or verb in _MISHAPS
            or stem(verb) in ("requir", "need", "involv")
        ):
            return None
        end = at + 1 + (self.words[at + 1] in _PARTICLES)
        doing = verb.endswith(("ed", "ing")) or self.roles[at - 1] == g.AUXILIARY
        did = self.words[at - 2] in ("did", "does", "do") or self.words[at - 1] == "to"
        name = f"{'did not' if did and not doing else 'not'} {self.text(at, end)}"
        return self.safeguard(at, end, name)

    def safeguard(self, start: int, end: int, name: str) -> Phrase:
        words = self.words[start:end]
        vague = len(words) > 1 and (words[-1] in _PARTICLES or words[-1] in _VAGUE_ENDS)
        key = "no " + "".join(map(stem, words))
        topic = words[0] if vague else words[-1]
        return Phrase(start, end, key, name.capitalize(), " ".join(words), True, LACK, topic)

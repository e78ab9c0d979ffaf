"""The subject that an English clause blames."""

import re
from itertools import chain

from handrail.text.persons.shapes import NOT_NAMES

WORDS = {
    "regulator": "msha|osha|faa|regulator|regulatory (?:agency|authority)|government"
    "|(?:state|federal|city|county) (?:inspector|agency)|inspectorate",
    "parent or contractor": "(?:sub-?)?contractor(?: company| management)?|parent(?: company)?"
    "|contract(?:ing)? (?:company|firm)|manufacturer|supplier|vendor|client|staffing agency",
    "firm": "(?:mine|quarry|plant|facility|pipeline) operator|management|employer|company|firm"
    "|owner|organi[sz]ation|(?<=the )mine|president|llc|inc",
    "supervisor": "fore(?:man|men|woman)|supervisor|superintendent|manager|lead ?man|boss"
    "|(?:crew|team|shift) (?:lead|leader|chief)|examiner|competent person|instructor",
    "crew": r"(?:employee|co-?worker|worker|ee)s?(?: ?#? ?\d+)?|victim|miner|operator|driver|crew"
    "|decedent|deceased|labou?rer|electrician|mechanic|technician|welder|roofer|carpenter|helper"
    "|apprentice|painter|installer|ironworker|spotter|pilot|he|she",
}
_KINDS = list(WORDS)
_ACTOR = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in WORDS.values())})s?\b", re.I)
_SENTENCE_END = re.compile(
    r"(?<!\bNo)(?<!\bMr)(?<!\bMs)(?<!\b[A-Z])[.!?]”?\s*(?=[A-Z])|\n\s*(?=[A-Z])|Causes?:\s*"
)
_CLAUSE_START = re.compile(
    r"[,;:)]|\b(?:that|which|while|and|but|as|if|although|by|from|was(?= the)"
    r"|because|due to|when|where|why|after|since"
    r"|determined|found|stated|said|revealed|showed|concluded|indicated|appeared|learned)\b",
    re.I,
)
_VERB = (
    r"(?:did|does|do|was|were|is|are|had|has|have|could|would|never|also|then|\w{2,}ly|\w{2,}ed"
    r"|knew|took|made|left|went|stood|wore|put|gave|let|drove|ran|lost|fell|broke|got|chose)"
    r"(?:n['’]t)?\b"
)
_SUBJECT = re.compile(
    rf"\s*(?P<noun>(?:(?!{_VERB})[\w#.&/-]+\s+|(?:the|an?) \w+ed\s+){{0,6}}?[\w#./-]+?)"
    rf"(?:(?P<owns>['’]s?)\s|(?:,(?! who)[^,.]{{3,50}},|:?\s+\([^)]{{1,40}}\)"
    rf"|,(?= who))?\s+(?:who\s+)?(?={_VERB}))",
    re.I,
)
_GOES_ON = re.compile(r"\s*(?:did|was|were|had|failed|allowed|lacked|lost)\b")
_NO_SUBJECT = re.compile(rf"\s*(?:{_VERB}|and\b|\w+ing\b|to\b|not\b|on\b|in\b|at\b|with)", re.I)
_MODIFIER = re.compile(r"\s(?:of|at|in|on|for|from|with)\s.*|\sand\s.*")
_NAME = re.compile(r"(?:(?:Mr|Ms|[A-Z])\.\s+|[A-Z][a-z]+\s+)*(?P<last>[A-Z][a-z]+(?:[A-Z][a-z]+)?)")
_FAULT = re.compile(
    r"\b(?:not|never|no(?!\.)|without|fail\w+|neglect\w+|ignor\w+|violat\w+|allow\w+|permitt\w+"
    r"|lack\w*"
    r"|remov\w+|un(?:hook|clipp|fasten|ti)ed|disconnected|bypassed|defeated|performed|conducted"
    r"|used|using|improper\w*|inadequate\w*|aware|knew|decision|error"
    r"|(?<!was )(?<!were )(?:directed|assigned))\b|n['’]t",
    re.I,
)
# What follows these is still their subject's fault: "did not ensure that the driver was ...".
_ANSWERS_FOR = re.compile(r"\b(?:assure|ensure|make sure|aware|knew|allow\w*|require|prevent)\b")
_AT_THE_VERB = re.compile(r"(?:\s*\b(?:was|were|is|had|been|also|then|still|\w+ly)\b)*\s*", re.I)
_UNDERGOES = re.compile(
    r"\b(?:not|never|no)\b(?: \w+){0,2} (?:receive|given|being)"
    r"|\b(?:(?:was|were) (?:\w+ )?(?:not|never)|not been)(?: \w+)? (?:provided|trained|supervised"
    r"|warned|told|instructed|informed|issued)|\b(?:no|any|without|lack\w*)\b(?: \w+){0,3} training"
    r"|untrained|(?:inadequately|improperly|poorly) (?:trained|supervised)",
    re.I,
)
_OF_FIRMS = re.compile(
    r"(?:\w+ )?(?:not|failed to) (?:\w+ly )?(?:provide|ensure|install|establish|enforce|have "
    r"(?:\w+ )?(?:polic|procedure|program))|had no (?:polic|procedure|program|record)"
)
_OF_DRIVERS = re.compile(r"control\b|seat|wear|wore|drove|driving|speed|asleep|\bhis\b|\bher\b")
# In a mine's report "the operator" is the firm, and elsewhere a driver. The text decides.
_OPERATOR = "the operator"
_NO_NAMES = NOT_NAMES | {"investigators", "it", "this", "there", "they", "these", "neither"}
# Who approves or requires a thing is not at fault for its lack.
_AGENT = re.compile(
    r"(?:\w+\s+){0,3}?(?!qualif|certif|approv|requir|recommend|specif)\w+(?:ed|en) by "
    r"(?P<noun>[\w ]{2,40})"
)
_NTSB_ROW = re.compile(r"(?:Personnel|Organizational) issues\b.* - (?P<noun>[^-]+)")


def subject_of(before: str, words: str, after: str) -> str | None:
    """An actor, or the last name of a person."""
    if row := _NTSB_ROW.match(before.rpartition("\n")[2] + words + after.partition("\n")[0]):
        if row[0].startswith("Organizational"):
            return _actor(row["noun"].replace("Operator", "firm"))
        return _actor(row["noun"]) or "crew"
    lead = _SENTENCE_END.split(before + words[:1])[-1][: -1 if words else None]
    agent = _AGENT.match(words.rpartition(" ")[2] + after)
    if agent and (actor := _actor(_MODIFIER.sub("", agent["noun"]))):
        return actor
    sentence, blamed = lead + words, None
    latest: tuple[str, re.Match[str]] | None = None
    for start in (0, *(found.end() for found in _CLAUSE_START.finditer(lead))):
        if latest and start < latest[1].end():
            continue  # "The operator and the contractor did not" blames the first
        if lead.endswith(("that", "which"), 0, start) and _GOES_ON.match(sentence, start):
            blamed = None  # "a trench that lacked shoring"
        elif _GOES_ON.match(sentence, start):
            blamed = latest[0] if latest and _blames(latest[0], lead, words, start) else None
        elif not _NO_SUBJECT.match(sentence, start) and (clause := _SUBJECT.match(sentence, start)):
            who = _who(clause["noun"], sentence[clause.end() :])
            if latest and clause["noun"] in ("he", "she", "they") and latest[0] in WORDS:
                who = latest[0]
            if who and not _is_person(who) and _ANSWERS_FOR.search(lead, clause.end()):
                return who
            at_fault = who and _blames(who, lead, words, clause.end(), bool(clause["owns"]))
            blamed, latest = who if at_fault else None, (who, clause) if who else latest
        elif lead.endswith(("because", "due to", "when"), 0, start):
            blamed = None
    return blamed


def _blames(who: str, lead: str, words: str, start: int, owns: bool = False) -> bool:
    """Whether the predicate from `start` on is something that its subject did or left undone."""
    predicate = (lead + words)[start:]
    if (_is_person(who) or who == "supervisor") and _UNDERGOES.search(predicate):
        return False
    if owns:
        return not _is_person(who) or bool(_FAULT.search(" ".join(predicate.split()[:2])))
    return bool(_FAULT.search(predicate) or _AT_THE_VERB.fullmatch(lead[start:]))


def _is_person(who: str) -> bool:
    return who == "crew" or who not in (*WORDS, _OPERATOR)


def _who(noun: str, predicate: str) -> str | None:
    actor, name = _actor(_MODIFIER.sub("", noun)), _NAME.fullmatch(noun)
    is_operator = noun.lower() == "the operator"
    if (is_operator or (name and not actor)) and _OF_FIRMS.match(predicate):
        return "firm"
    if is_operator and not _OF_DRIVERS.search(predicate):
        return _OPERATOR
    if noun.lower().startswith("no "):
        return None
    return actor or (name["last"] if name and name["last"].lower() not in _NO_NAMES else None)


def _actor(noun: str) -> str | None:
    """By its last word: "the contractor's foreman" is a supervisor, "the miner cable" nobody."""
    last = [one for one in _ACTOR.finditer(noun) if not noun[one.end() :].strip(" .")]
    return _KINDS[(last[0].lastindex or 1) - 1] if last else None


def job_of(name: str, text: str) -> str | None:
    """As in "Pat Lee, Shift Foreman" or "Foreman Pat Lee"."""
    if name == _OPERATOR:
        return "firm" if "mine operator" in text else None
    name = re.escape(name)
    after = rf"{name}(?:, Jr\.)?(?:, | \()(?:an? )?((?:[\w/’'-]+ ?){{1,5}})"
    before = rf"\b(\w+),? (?:[A-Z]\w* )?{name}\b"
    for job in chain(re.findall(after, text), re.findall(before, text)):
        if actor := _actor(job):
            return "crew" if actor == "parent or contractor" else actor
    return None

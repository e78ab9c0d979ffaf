"""Where a text speaks of people whose names are known: in any order, in part, or by surname."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations
from typing import Literal, NamedTuple

from handrail.text.persons import chinese, english
from handrail.text.persons.shapes import (
    AFTER_DETERMINER,
    BEFORE_ACT,
    CHINESE,
    NOT_NAMES,
    PARTICLES,
    SUFFIXES,
    SURNAME_ZH,
    TITLES,
    WORD,
    NameCue,
    name_words,
    plain,
    simplified,
)
from handrail.text.persons.vocabulary import (
    BODIES,
    NO_PERSONS,
    ORDINARY_WORDS,
    PLAIN_SURNAMES_ZH,
    PLAIN_WORDS,
    WORD_NAMES,
)

Place = tuple[int, int]
Reach = Literal["full names", "other reports", "own report", "file name"]
"""How little of a name counts as a mention, from the whole of it to any of its words."""

_BROKEN = re.compile(r"(?<=[^\W\d])(?:[-\xad][^\S\n]*\n\s*|\xad)(?=[a-z])")
_INNER_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_WITHIN_NAME = re.compile(rf"[\s_.,\-\"“”()]{{1,4}}(?:(?:{'|'.join(sorted(PARTICLES))})\s+)*", re.I)
_AFTER_PERSONAL = re.compile(r"(?i)\b(?:told|asked|called|helped|saw|said|instructed|by) $")
_AFTER_PLACE = re.compile(r"(?i)\b(?:in|at|near|san|santa|st\.|fort|(?:city|town) of)\s+$")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:;…\n•|)])[\s\"“'(]*$")
_FAMILIAR_ZH = re.compile(
    r"[某Xx×*]+|(?=师傅|先生|女士|同志|老板|经理|主任|书记|[班队组矿科区]长|[工总][在从被将未说])"
)
_ACTS_ZH = re.compile(r"[在从被将未不正与和等]|违章|擅自|受伤|死亡|负责|站|[(（、]")
_DEEDS_ZH = re.compile(r"违[章反规]|擅自|不慎|受伤|死亡|[坠跌]落|摔|等\w?人|未[系戴穿佩]")
_NEVER_NAMES = (PLAIN_WORDS - WORD_NAMES) | {"employee", "worker", "coworker"}
_AROUND = TITLES | SUFFIXES
_LONGEST_ZH = 12


def names_in(text: str, least: NameCue = NameCue.SHAPE) -> list[str]:
    """The names of the people that a text introduces."""
    text = _unbroken(text)
    found = list(english.names_in(text))
    if not text.isascii() and CHINESE.search(text):
        found += chinese.names_in(text)
    return list(dict.fromkeys(name.spelling for name in found if name.strength >= least))


def may_mention(text: str) -> bool:
    """False where no word could be anyone's name, so that the report need not be searched."""
    return any(map(_may_mention, (text.upper() if text.islower() else text).split()))


@lru_cache(2**16)
def _may_mention(piece: str) -> bool:
    return not piece.isascii() or any(
        not (_is_ordinary(word) if word.islower() else word.lower() in _NEVER_NAMES)
        for word in WORD.findall(piece)
        if len(word) > 1
    )


class _Word(NamedTuple):
    start: int
    end: int
    spelling: str
    key: str


class People:
    """Some people's names, and the places where a text mentions any of them."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._words: set[str] = set()
        self._pairs: set[tuple[str, str]] = set()
        self._chinese: set[str] = set()
        for name in names:
            if not name.isascii() and CHINESE.search(name):
                self._chinese.add(simplified("".join(name.split())))
                continue
            words = [word for word in name_words(name) if len(word) > 1 and word not in _AROUND]
            self._pairs.update(combinations(sorted(words), 2))
            self._words.update(words if len(words) == 1 else set(words) - PARTICLES)
        self._particles = PARTICLES - self._words
        self._openers = {name[0] for name in self._chinese}

    def __bool__(self) -> bool:
        return bool(self._words or self._chinese)

    def places(self, text: str, reach: Reach) -> list[Place]:
        found = list(self._in_words(text, reach)) if self._words else []
        if self._chinese and not text.isascii():
            kept = [at for at, character in enumerate(text) if not character.isspace()]
            solid = simplified("".join(text.split()))
            found += [(kept[start], kept[end - 1] + 1) for start, end in self._in_zh(solid, reach)]
        return found

    def _in_words(self, text: str, reach: Reach) -> Iterator[Place]:
        # Most texts name nobody, and this shows it quickly.
        if self._words.isdisjoint(chain.from_iterable(map(_keys, _unbroken(text).split()))):
            return
        words = list(self._cut(text))

        def joined(at: int) -> bool:
            return 0 <= at < len(words) - 1 and _joined(text, words[at], words[at + 1])

        done = 0
        for at, word in enumerate(words):
            if at < done or word.key not in self._words:
                continue
            first = last = at
            while joined(last) and self._goes_on(text, words, last, 1):
                last += 1
            while first > done and joined(first - 1) and self._goes_on(text, words, first, -1):
                first -= 1
            while len(words[last].key) == 1 and not text.startswith(".", words[last].end):
                last -= 1
            if self._is_mention(text, words[first : last + 1], reach):
                done = last + 1
                yield words[first].start, words[last].end
            elif reach != "full names" and self._is_mention(text, [word], reach):
                yield word.start, word.end

    def _cut(self, text: str) -> Iterator[_Word]:
        """The words. A name is rejoined across a line's hyphen, and split from a run-on word."""
        done = 0
        for found in WORD.finditer(text):
            (start, end), spelling = found.span(), found[0]
            if start < done or spelling.lower() in self._particles:
                continue
            rest = (gap := _BROKEN.match(text, end)) and WORD.match(text, gap.end())
            if rest and plain(spelling + rest[0]) in self._words:
                spelling, end, done = spelling + rest[0], rest.end(), rest.end()
            if (key := plain(spelling)) in self._words or spelling[1:].islower():
                yield _Word(start, end, spelling, key)
                continue
            for piece in _INNER_CAPITAL.split(spelling):
                yield _Word(start, start + len(piece), piece, plain(piece))
                start += len(piece)

    def _goes_on(self, text: str, words: list[_Word], at: int, step: int) -> bool:
        """Whether the next word, or the one before, is a further part of the same name."""
        word, other = words[at], words[at + step]
        gap = text[min(word.end, other.end) : max(word.start, other.start)]
        if len(other.key) == 1:
            dotted = text.startswith(".", other.end) and text[other.start - 1 : other.start] != "."
            return other.spelling.isupper() and (dotted or len(word.key) == 1)
        if "," in gap:
            return (min(word.key, other.key), max(word.key, other.key)) in self._pairs
        if other.spelling[0].isupper() != word.spelling[0].isupper():
            return False
        return other.key in self._words or (
            other.spelling.istitle() and not _is_ordinary(other.key) and other.key not in _AROUND
        )

    def _is_mention(self, text: str, name: list[_Word], reach: Reach) -> bool:
        if reach == "file name":
            return True
        keys = sorted(word.key for word in name if word.key in self._words)
        unusual = not all(map(_is_ordinary, keys))
        spelling = next(word.spelling for word in name if word.key in self._words)
        capital = spelling[0].isupper()
        if not self._pairs.isdisjoint(combinations(keys, 2)):
            return capital or unusual or (reach == "own report" and text.islower())
        if reach == "full names":
            return False
        start, end = name[0].start, name[-1].end
        before, after = text[max(start - 14, 0) : start], text[end : end + 20]
        following = next(iter(name_words(after)), "") if re.match(" [A-Z]", after) else ""
        determined = AFTER_DETERMINER.search(before)
        if reach == "other reports":
            placed = _AFTER_PLACE.search(before) or following in BODIES
            return capital and unusual and not determined and not placed
        if len(name) == 1 and before.lower().endswith(" in ") and after[:1] not in ("'", "’"):
            return False
        titled = next(reversed(name_words(before)), "") in TITLES
        if titled or (unusual and (capital or not determined)) or (len(name) > 1 and capital):
            return True
        # What is left is an ordinary word, as for someone named Wood or Fall.
        if determined or not (capital or text.islower()) or re.match(r"\.? \d|-\w", after):
            return False
        if BEFORE_ACT.match(after):
            return keys[0] not in PLAIN_WORDS or (spelling.istitle() and keys[0] in WORD_NAMES)
        if not spelling.istitle():
            return bool(_AFTER_PERSONAL.search(before) and re.match(r"[,.;]| TO ", after))
        return not following and not _OPENS_SENTENCE.search(text[max(start - 6, 0) : start])

    def _in_zh(self, text: str, reach: Reach) -> Iterator[Place]:
        own = reach in ("own report", "file name")
        for start, character in enumerate(text):
            if character in self._openers:
                ends = range(min(start + _LONGEST_ZH, len(text)), start, -1)
                end = next((end for end in ends if text[start:end] in self._chinese), None)
                if end and (reach == "file name" or _is_mention_zh(text, start, end, own)):
                    yield start, end
        for name in self._chinese if own else ():
            yield from _parts_zh(text, name)


def _unbroken(text: str) -> str:
    return _BROKEN.sub("", text) if "\xad" in text or ("\n" in text and "-" in text) else text


@lru_cache(2**16)
def _keys(piece: str) -> tuple[str, ...]:
    words = WORD.findall(piece)
    return tuple(plain(one) for word in words for one in (word, *_INNER_CAPITAL.split(word)))


def _is_ordinary(key: str) -> bool:
    return key in ORDINARY_WORDS or key in NOT_NAMES or key in NO_PERSONS or key == "jan"


def _joined(text: str, left: _Word, right: _Word) -> bool:
    gap = text[left.end : right.start]
    if "." in gap and len(left.key) > 1:
        return gap == "."
    return not gap or bool(_WITHIN_NAME.fullmatch(re.sub(r"\s+", " ", gap)))


def _is_mention_zh(text: str, start: int, end: int, own: bool) -> bool:
    name = text[start:end]
    if "某" in name or (len(name) > 2 and name[0] in PLAIN_SURNAMES_ZH):
        return True
    starts = _starts(text)
    if not chinese.is_ordinary(name):
        return len(name) > 2 or start in starts or (own and end in starts)
    # An everyday word, such as 安全 or 高, is a name only where a person must stand.
    if not own or end not in starts:
        return False
    if chinese.BEFORE_DETAILS.match(text, end) or (len(name) > 1 and _DEEDS_ZH.match(text, end)):
        return True
    introduced = chinese.AFTER_ROLE.search(text[max(start - 6, 0) : start])
    opens = (
        len(name) > 1
        and text[start - 1 : start] in "，。；：,;:"
        and text[end : end + 1] in "在从被未违"
    )
    return bool(opens or (introduced and _ACTS_ZH.match(text, end)))


def _parts_zh(text: str, name: str) -> Iterator[Place]:
    """The given name alone, and the surname as in 老王, 王师傅 and 王某."""
    surname = re.match(SURNAME_ZH, name)
    if not surname:
        for part in name.split("·") if "·" in name else ():
            yield from (found.span() for found in re.finditer(re.escape(part), text))
        return
    given = name[surname.end() :]
    if len(given) > 1 and given in text and not chinese.is_ordinary(given):
        yield from (found.span() for found in re.finditer(re.escape(given), text))
    for found in re.finditer(surname[0], text):
        start, end = found.span()
        alone = {start, end} <= _starts(text)
        telling = len(found[0]) > 1 or (found[0] in PLAIN_SURNAMES_ZH and found[0] not in "梁周")
        familiar = text[start - 1 : start] in ("老", "小") and start - 1 in _starts(text)
        if (after := _FAMILIAR_ZH.match(text, end)) and start in _starts(text):
            yield start, after.end()
        elif familiar and end in _starts(text) and (telling or _ACTS_ZH.match(text, end)):
            yield start - 1, end
        elif alone and telling and _ACTS_ZH.match(text, end):
            yield start, end


@lru_cache(8)
def _starts(text: str) -> set[int]:
    return chinese.word_starts(text)

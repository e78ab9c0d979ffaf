"""Passages in English, from who did what to which thing in each clause."""

import re
from collections.abc import Container, Iterator

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.text import grammar as g
from handrail.text.clauses import phrases as p
from handrail.text.clauses import vocabulary as v
from handrail.text.clauses.relations import arrows_of
from handrail.text.clauses.word_classes import words_of
from handrail.text.cleaning import JOINER
from handrail.text.inflections import forms
from handrail.text.open_coding import vocabulary as w
from handrail.text.open_coding.passages import Passage, Role, in_sentence
from handrail.text.tokens import LETTER, Bytes, Tokens, fold

_HAPPENED = {
    form: Role(role)
    for role, cues in w.CUE_LISTS.items()
    for cue in cues
    for form in ([cue[1:]] if cue[0] == "=" else forms(cue.split()[0]))
}
_ADJECTIVE = re.compile("...[ai]ble$|ous$|ful$")
_LOSING = w.inflected("lose loss")
_BEFORE_NOUN = (v.NOUN, v.ADJECTIVE, v.THE, v.A, v.POSSESSIVE, v.OF)
_NOT_ALONE = w.NO_TOPIC | w.TROUBLE | w.VAGUE_ENDS
_NO_SAFEGUARD = w.CONDITIONS | w.KINDS_OF_EVENT


class Clauses:
    """A batch of reports, parsed."""

    def __init__(self, tokens: Tokens, roles: Bytes, opens: Flags) -> None:
        words = words_of(tokens, opens)
        self.phrases = p.phrases_of(words, opens)
        self.sources, self.targets = arrows_of(self.phrases, words).T
        self.roles, self.opens = roles, opens
        self.classes = np.append(words.classes, v.EDGE)
        _, first, self._word_at = np.unique(tokens.keys, return_index=True, return_inverse=True)
        spans = zip(tokens.starts[first].tolist(), tokens.ends[first].tolist(), strict=True)
        self._spelled = [fold(tokens.text[start:end].replace(JOINER, "")) for start, end in spans]
        self.words: list[str] = [*np.array(self._spelled, object)[self._word_at], ""]
        plain = np.array([len(x) > 2 and x.isascii() and x.isalpha() for x in self._spelled])
        self.plain = plain[self._word_at] & (tokens.kinds == LETTER)
        self.is_noun = self.plain & np.isin(words.classes, (v.NOUN, v.NOUN_OR_VERB))
        self.is_noun &= (roles == g.WORD) & (words.marks & v.NAMED == 0)
        # The kind of the phrase that each token heads, or 0.
        self.kinds = np.zeros(len(opens) + 1, np.int64)
        heads = self.phrases[self.phrases[:, p.KIND] != p.SENTENCE]
        self.kinds[heads[:, p.HEAD]] = heads[:, p.KIND]

    def among(self, words: Container[str]) -> Flags:
        return np.array([word in words for word in self._spelled])[self._word_at]

    def topics(self, at: int) -> list[str]:
        """What a noun names: with the noun before it, then alone. Vague words name nothing."""
        if not self.is_noun[at]:
            return []
        word, before = self.words[at], self.words[at - 1]
        if _ADJECTIVE.search(word):
            return []
        noun = w.singular(word)
        found = [] if word in _NOT_ALONE else [noun]
        joins = at and not self.opens[at] and self.is_noun[at - 1] and not self.kinds[at - 1]
        if joins and before not in _NOT_ALONE and (found or word in w.VAGUE_ENDS):
            found.insert(0, f"{before} {noun}")
        return found

    def _arrows(self, chosen: Flags) -> Iterator[tuple[int, int]]:
        return zip(self.sources[chosen].tolist(), self.targets[chosen].tolist(), strict=True)

    def faults(self) -> Iterator[Passage]:
        """Not yet checked for negation or factuality."""
        happened, things = self.among(_HAPPENED), self.kinds == p.SOMETHING
        for thing, verb in self._arrows(things[self.sources] & happened[self.targets]):
            if _HAPPENED[self.words[verb]] != Role.HARMED:
                yield from self._happening(thing, verb)
        acts = (self.kinds >= p.ACTIVE)[self.sources] & happened[self.sources]
        for verb, thing in self._arrows(acts & things[self.targets]):
            if _HAPPENED[self.words[verb]] == Role.HARMED:
                yield from self._happening(thing, verb)
        # "A regulator failure"
        for at in np.flatnonzero(happened & things[:-1] & np.roll(self.is_noun, 1)).tolist():
            if self.words[at] in ("failure", "malfunction", "leak", "collapse", "rupture"):
                yield from self._happening(at - 1, at)
        yield from self._conditions()
        yield from self._losses()
        yield from self._lacks()

    def _conditions(self) -> Iterator[Passage]:
        """A cause without an article is no thing, but a state: "due to turbulence"."""
        known = self.among(w.CONDITIONS)
        for at in np.flatnonzero(known).tolist():
            word = w.singular(self.words[at])
            yield Passage(at, at + 1, Role.CONDITION, w.meaning(word), word, f"={self.words[at]}")
        blames = np.flatnonzero(self.among(w.BLAMING)).tolist()
        after = [at + 2 for at in blames if self.words[at + 1] == w.BLAMING[self.words[at]]]
        _, start, head, end = self.phrases[self.phrases[:, p.KIND] == p.SOMETHING].T
        blamed = np.isin(start, after) | np.append(self.among({"caused"}), False)[end]
        for at in head[blamed & (self.classes[start] <= v.ADJECTIVE) & ~known[head]].tolist():
            for topic in self.topics(at)[-1:]:
                if topic.endswith(self.words[at]):
                    yield Passage(at, at + 1, Role.CONDITION, topic, topic, f"={topic}")

    def _losses(self) -> Iterator[Passage]:
        heads = self.phrases[self.phrases[:, p.KIND] == p.SOMETHING, p.HEAD]
        for at in np.flatnonzero(self.among(_LOSING)).tolist():
            for head in heads[np.searchsorted(heads, at + 1) :][:1].tolist():
                between = self.classes[at + 1 : head]
                if not np.isin(between, _BEFORE_NOUN).all() or self.opens[at + 1 : head + 1].any():
                    continue
                if len(between) and (between == v.NOUN).all():
                    head = at + 1
                for topic in self.topics(head)[-1:] or {"control"} & {self.words[head]}:
                    cue = f"(lose/loss of) ... {topic}"
                    yield Passage(at, at + 1, Role.LOST, topic, f"loss of {topic}", cue)

    def _happening(self, thing: int, verb: int) -> Iterator[Passage]:
        word, following = self.words[verb], self.words[verb + 1]
        if word in forms("give"):
            if following not in ("way", "out"):
                return
            word += f" {following}"
        elif following == "to" and word in forms("fail"):
            return
        role = _HAPPENED[self.words[verb]]
        if verb > thing and role != Role.HARMED and v.THE <= self.classes[verb + 1] <= v.POSSESSIVE:
            return  # in "the truck broke the gate", the truck is whole
        # The nouns before a head point to it too, as in "lunch break".
        if verb < thing and self.classes[verb] == v.NOUN and self.words[verb + 1] != "of":
            return
        for topic in self.topics(thing) if self.words[thing] not in w.CONDITIONS else ():
            cue = f"<{role}> ~ {topic}" if role == Role.HARMED else f"{topic} ~ <{role}>"
            if verb == thing + 1 and self.kinds[verb] == p.SOMETHING:
                cue = f"{topic} {word}"
            yield Passage(verb, verb + 1, role, topic, f"{topic} {word}", cue)

    def _lacks(self) -> Iterator[Passage]:
        roles, phrases = self.roles, self.phrases
        denies = np.isin(roles, (g.NOT, g.NO, g.WITHOUT)) | self.among(w.BADLY | w.POOR)
        denies[:-1] &= ~denies[1:]
        places = np.flatnonzero(denies)
        following = np.searchsorted(phrases[:, p.HEAD], places, side="right")
        for at, row in zip(places.tolist(), following.tolist(), strict=True):
            if row + 1 >= len(phrases) or self.words[at - 1] in ("could", "free", "instead"):
                continue
            kind, _, head, _ = phrases[row].tolist()
            if p.ACTIVE <= kind <= p.INFINITIVE and self.words[head] in w.HAVING:
                if kind == p.PASSIVE:
                    row -= 2
                kind, _, head, _ = phrases[row + 1].tolist()
            elif kind in (p.PASSIVE, p.PAST_FORM):
                yield from self._undone(head)
                continue
            elif roles[at] == g.NOT:
                continue
            if kind == p.SOMETHING and self.words[head] not in _NO_SAFEGUARD:
                for topic in (topics := self.topics(head)):
                    start, wording = head - topic.count(" "), f"lack of {topics[0]}"
                    yield Passage(start, head + 1, Role.LACKING, topic, wording, topic, True)

    def _undone(self, verb: int) -> Iterator[Passage]:
        word = self.words[verb]
        if self.plain[verb] and not (word in w.NO_ACT or word in w.NO_TOPIC or word in _HAPPENED):
            yield Passage(verb, verb + 1, Role.UNDONE, word, f"not {word}", f"={word}", True)

    def settings(self, causes: Flags) -> Iterator[Passage]:
        """Each noun and each piece of work, by where it stands. `causes` marks stated causes."""
        kinds = self.kinds[:-1]
        verbs, things = kinds >= p.ACTIVE, kinds == p.SOMETHING
        harms = self.among({word for word, own in _HAPPENED.items() if own == Role.HARMED})
        trouble = self.among(w.TROUBLE | w.CONDITIONS | w.MISHAPS | set(_HAPPENED))
        trouble |= causes | (self.classes[:-1] == v.BODY)
        response = in_sentence(self.opens, self.among(w.RESPONSE))

        def subjects(chosen: Flags) -> Ints:
            return np.compress((chosen & verbs)[self.targets] & things[self.sources], self.sources)

        role = np.full(len(kinds), Role.NAMED, object)
        role[in_sentence(self.opens, trouble) & ~response] = Role.INVOLVED
        role[causes & ~response] = role[subjects(harms)] = Role.CAUSE
        role[subjects(self.among(w.SPEAKING))] = Role.SPEAKER
        role[subjects(self.among(w.OCCURRING))] = Role.EVENT
        role[self.among(w.EVENTS)] = Role.EVENT
        role[~things] = Role.MODIFIER
        role[np.roll(self.among(w.TROUBLE) & things, -1) & (kinds == 0) & causes] = Role.CAUSE
        first = self.classes[self.phrases[:, p.START]]
        with_article = set(
            self.phrases[(first >= v.THE) & (first <= v.POSSESSIVE), p.HEAD].tolist()
        )
        for at in np.flatnonzero(self.is_noun & ~verbs).tolist():
            for topic in self.topics(at):
                if " " not in topic or self.words[at] not in w.KINDS_OF_EVENT:
                    yield Passage(at, at + 1, role[at], topic, topic, direct=at in with_article)
        named = self.among(w.KINDS_OF_EVENT) & things & np.roll(self.is_noun & (kinds == 0), 1)
        for at in np.flatnonzero(named).tolist():
            if self.words[at - 1] not in _NOT_ALONE:
                topic = f"{self.words[at - 1]} {w.singular(self.words[at])}"
                yield Passage(at - 1, at + 1, Role.EVENT, topic, topic)
        for at in self._doings().tolist():
            own = Role.NAMED if response[at] else Role.ACTIVITY
            yield Passage(at, at + 1, own, self.words[at], self.words[at])

    def _doings(self) -> Ints:
        """Verbs in -ing after "was" or "while", or after a preposition, that no thing does."""
        before = np.roll(self.classes[:-1], 1)
        placed = np.isin(before, (v.BE, v.OPENER, v.PERSON, v.OF, v.PREPOSITION))
        verbs = (self.classes[:-1] == v.ING) & (self.kinds[:-1] >= p.ACTIVE) & self.plain
        vague = self.among(w.NO_ACT | w.NO_TOPIC - {"cutting"} | w.HAVING | set(_HAPPENED))
        verbs[self.targets[self.kinds[self.sources] == p.SOMETHING]] = False
        return np.flatnonzero(verbs & placed & ~vague)

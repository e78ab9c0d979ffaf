"""Matching cues such as `<ladder> ~ slip`, whose terms follow each other along the arrows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import Term
from handrail.text import grammar
from handrail.text.clauses import phrases as p
from handrail.text.clauses.reference import referents_of
from handrail.text.clauses.relations import arrows_of
from handrail.text.clauses.vocabulary import PREPOSITION, TO
from handrail.text.clauses.word_classes import words_of
from handrail.text.matching import Matcher, Spelling, build_matcher
from handrail.text.tokens import IDEOGRAPH, Bytes, Tokens

# The terms that stand for any person and any thing. They have the first numbers.
_GENERAL = ("someone", "something")
# Chinese is not parsed: there a term may follow anywhere in the clause, within so many characters.
_CHINESE_REACH = 30
# A referent or a general term is quoted if it stands within so many tokens.
_QUOTED_REACH = 10


@dataclass(frozen=True)
class ChainMatcher:
    """A trie of terms. `following[state, term]` is the next state, or 0 where there is none."""

    terms: Matcher
    following: Ints
    label_starts: Ints
    labels: Ints

    def find(self, tokens: Tokens, opens: Flags, roles: Bytes, widths: Bytes) -> Ints:
        """A row per match: the columns of `Matcher.find`, then the bounds of all its terms.

        The former are of the words that negation bears on: the verb or, in Chinese, the whole.
        """
        matches = self.terms.find(tokens, opens, widths, roles == grammar.ARTICLE)
        nodes = _Nodes(tokens, opens, roles, matches)
        state = self.following[0][nodes.term]
        node = np.flatnonzero(state)
        state, verb, first, end = state[node], node, nodes.start[node], nodes.end[node]
        found = [np.empty((0, 7), np.int64)]
        while len(node):
            row, target = nodes.after(node)
            state = self.following[state[row], nodes.term[target]]
            steps = np.flatnonzero(state)
            row, state = row[steps], state[steps]
            earlier, node = node[row], target[steps]
            verb = np.where(nodes.is_verb[verb[row]], verb[row], node)
            first, end = nodes.quoted(first[row], end[row], earlier, node, len(found) == 1)
            row, label = _ranges(self.label_starts[state], self.label_starts[state + 1])
            start, stop = nodes.own_start[verb[row]], nodes.own_end[verb[row]]
            english = [start, start, start, stop]
            chinese = [first[row], nodes.end[earlier[row]], nodes.start[node[row]], end[row]]
            judged = np.where(nodes.chinese[node[row]], chinese, english)
            found.append(np.column_stack([self.labels[label], *judged, first[row], end[row]]))
        return np.concatenate(found)


def build_chains(cues: Iterable[tuple[int, Sequence[Term]]], spelling: Spelling) -> ChainMatcher:
    numbers: dict[Term, int] = {((word,),): number for number, word in enumerate(_GENERAL)}
    steps: dict[tuple[int, int], int] = {}
    ends = set()
    for label, terms in cues:
        for chain in product(*map(_general_apart, terms)):
            state = 0
            for term in chain:
                step = state, numbers.setdefault(term, len(numbers))
                state = steps.setdefault(step, len(steps) + 1)
            ends.add((state, label))
    following = np.zeros((len(steps) + 1, len(numbers)), np.int64)
    following[tuple(zip(*steps, strict=True))] = list(steps.values())
    states, labels = np.array(sorted(ends), np.int64).T
    matcher = build_matcher(list(enumerate(numbers))[len(_GENERAL) :], spelling)
    return ChainMatcher(matcher, following, np.searchsorted(states, range(len(steps) + 2)), labels)


def _general_apart(term: Term) -> list[Term]:
    """A term's alternatives, with "someone" and "something" as terms of their own."""
    if len(term) > 1:
        return [term]
    general: list[Term] = [((word,),) for word in _GENERAL if word in term[0]]
    others = tuple(phrase for phrase in term[0] if phrase not in _GENERAL)
    return [*general, (others,)] if others else general


def _ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Each number of each range, after the position of its range."""
    lengths = ends - starts
    row = np.repeat(np.arange(len(starts)), lengths)
    return row, np.arange(len(row)) + (ends - np.cumsum(lengths))[row]


def _grouped(tokens: Ints, size: int) -> tuple[Ints, Ints]:
    """The order that sorts these tokens, and where each token up to `size` starts in it."""
    starts = np.append(0, np.cumsum(np.bincount(tokens, minlength=size)))
    return np.argsort(tokens, kind="stable"), starts


class _Nodes:
    """Each match of a term at each token by which arrows reach it, in the order of the tokens.

    `start` and `end` bound its quote, and `own_start` and `own_end` the words that are judged.
    """

    def __init__(self, tokens: Tokens, opens: Flags, roles: Bytes, matches: Ints) -> None:
        size, words = len(opens), words_of(tokens, opens)
        phrases = p.phrases_of(words, opens)
        sources, targets = arrows_of(phrases, words).T
        order, self._arrows_from = _grouped(sources, size)
        self._targets = targets[order]
        chinese = tokens.kinds == IDEOGRAPH

        kinds, heads = phrases[:, p.KIND], phrases[:, p.HEAD]
        people = np.append(heads[kinds == p.SOMEONE], sources[sources == targets])
        things = heads[kinds == p.SOMETHING]
        general = np.append(people, things)
        term = np.append(matches[:, 0], np.repeat([0, 1], [len(people), len(things)]))
        start, end = np.append(matches[:, 1], general), np.append(matches[:, 4], general + 1)
        row, token = _ranges(start, np.where(chinese[start], start + 1, end))
        quoted_end = np.maximum(end[row], _with_object(size, phrases)[token])
        written = np.array([token, term[row], start[row], quoted_end, start[row], end[row]])
        referred = _by_reference(written, referents_of(phrases, words, tokens), opens)
        nodes = np.concatenate([written, referred], axis=1)
        order, self._nodes_at = _grouped(nodes[0], size)
        self.token, self.term, self.start, self.end, self.own_start, self.own_end = nodes[:, order]

        verbs = np.zeros(size, np.bool_)
        verbs[heads[(kinds >= p.ACTIVE) & (kinds <= p.INFINITIVE)]] = True
        self.is_verb, self.chinese = verbs[self.token], chinese[self.token]
        borders = opens | (roles == grammar.COMMA) | (roles == grammar.CONTRAST)
        self._borders = np.append(np.flatnonzero(borders), size)

    def after(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Each node that may follow one of these, after the position of that one."""
        token = self.token[nodes]
        row, arrow = _ranges(self._arrows_from[token], self._arrows_from[token + 1])
        targets = self._targets[arrow]
        chinese = np.flatnonzero(self.chinese[nodes])
        end = self.end[nodes[chinese]]
        reach = np.minimum(self._borders[np.searchsorted(self._borders, end)], end + _CHINESE_REACH)
        first, stop = np.append(targets, end), np.append(targets + 1, reach)
        step, node = _ranges(self._nodes_at[first], self._nodes_at[stop])
        return np.append(row, chinese)[step], node

    def quoted(
        self, first: Ints, end: Ints, earlier: Ints, node: Ints, from_first_term: bool
    ) -> tuple[Ints, Ints]:
        """The bounds of quotes after a step from `earlier` to `node`, less a far general term."""
        far = np.abs(self.token[node] - self.token[earlier]) > _QUOTED_REACH
        anew = far & (self.term[earlier] < len(_GENERAL)) & from_first_term
        unchanged = far & (self.term[node] < len(_GENERAL))
        start, stop = self.start[node], self.end[node]
        return (
            np.where(anew, start, np.where(unchanged, first, np.minimum(first, start))),
            np.where(anew, stop, np.where(unchanged, end, np.maximum(end, stop))),
        )


def _with_object(size: int, phrases: Ints) -> Ints:
    """For each preposition, the end of the noun after it, so that no quote stops at "fell from"."""
    kinds, ends = phrases[:, p.KIND], np.zeros(size, np.int64)
    nouns = (kinds == p.SOMEONE) | (kinds == p.SOMETHING)
    at = np.flatnonzero((kinds[:-1] >= TO) & (kinds[:-1] <= PREPOSITION) & nouns[1:])
    ends[phrases[at, p.HEAD]] = phrases[at + 1, p.END]
    return ends


def _by_reference(nodes: Ints, referents: Ints, opens: Flags) -> Ints:
    """The nodes of each referent again, at the word that stands for it."""
    order, at = _grouped(nodes[0], len(opens))
    pair, node = _ranges(at[referents[:, 1]], at[referents[:, 1] + 1])
    token, (term, start, end) = referents[pair, 0], nodes[1:4, order[node]]
    sentence = np.cumsum(opens)
    near = (sentence[start] == sentence[token]) & (np.abs(start - token) <= _QUOTED_REACH)
    start = np.where(near, np.minimum(start, token), token)
    end = np.where(near, np.maximum(end, token + 1), token + 1)
    return np.array([token, term, start, end, token, token + 1])

"""Matching cues such as `<ladder> ~ slip`, whose terms follow each other along the arrows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import Term
from handrail.text import grammar
from handrail.text.clauses.phrases import (
    ACTIVE,
    END,
    HEAD,
    KIND,
    SENTENCE,
    SOMEONE,
    SOMETHING,
    phrases_of,
)
from handrail.text.clauses.reference import referents_of
from handrail.text.clauses.relations import arrows_of
from handrail.text.clauses.vocabulary import PREPOSITION, TO
from handrail.text.clauses.word_classes import words_of
from handrail.text.matching import Matcher, Spelling, build_matcher
from handrail.text.tokens import IDEOGRAPH, Bytes, Keys, Tokens, key_of

# Chinese is not parsed: there a term may follow anywhere in the clause, within so many characters.
_CHINESE_REACH = 30
# A referent or a "someone" is quoted if it stands within so many tokens.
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
        nodes = _Nodes(tokens, opens, roles, widths, self.terms)
        state = self.following[0, nodes.term]
        node = np.flatnonzero(state)
        state, verb, first, end = state[node], node, nodes.start[node], nodes.end[node]
        found = [np.empty((0, 7), np.int64)]
        while len(node):
            row, target = nodes.after(node)
            state = self.following[state[row], nodes.term[target]]
            row, target, state = row[state > 0], target[state > 0], state[state > 0]
            earlier, node = node[row], target
            verb = np.where(nodes.is_verb[verb[row]], verb[row], node)
            # A far "someone" would only lengthen the quote.
            far = np.abs(nodes.token[node] - nodes.token[earlier]) > _QUOTED_REACH
            restarts = far & nodes.general[earlier] & (len(found) == 1)
            first = np.where(restarts, nodes.start[node], first[row])
            end = np.where(restarts, nodes.end[node], end[row])
            quoted = ~(far & nodes.general[node]) | restarts
            first = np.where(quoted, np.minimum(first, nodes.start[node]), first)
            end = np.where(quoted, np.maximum(end, nodes.end[node]), end)
            start, stop = nodes.own_start[verb], nodes.own_end[verb]
            english = np.column_stack([start, start, start, stop])
            chinese = np.column_stack([first, nodes.end[earlier], nodes.start[node], end])
            judged = np.where(tokens.kinds[first, None] == IDEOGRAPH, chinese, english)
            row, label = _ranges(self.label_starts[state], self.label_starts[state + 1])
            found.append(np.column_stack([self.labels[label], judged[row], first[row], end[row]]))
        return np.concatenate(found)


def build_chains(cues: Iterable[tuple[int, Sequence[Term]]], spelling: Spelling) -> ChainMatcher:
    numbers: dict[Term, int] = {}
    steps: dict[tuple[int, int], int] = {}
    ends = set()
    for label, terms in cues:
        state = 0
        for term in terms:
            step = state, numbers.setdefault(term, len(numbers))
            state = steps.setdefault(step, len(steps) + 1)
        ends.add((state, label))
    following = np.zeros((len(steps) + 1, len(numbers)), np.int32)
    following[tuple(zip(*steps, strict=True))] = list(steps.values())
    states, labels = np.array(sorted(ends), np.int64).T
    matcher = build_matcher(((number, term) for term, number in numbers.items()), spelling)
    return ChainMatcher(matcher, following, np.searchsorted(states, range(len(steps) + 2)), labels)


def _ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Each number of each range, after the position of its range."""
    lengths = ends - starts
    row = np.repeat(np.arange(len(starts)), lengths)
    return row, np.arange(len(row)) + (ends - np.cumsum(lengths))[row]


class _Nodes:
    """Each match of a term at each token by which arrows reach it, in the order of the tokens."""

    def __init__(
        self, tokens: Tokens, opens: Flags, roles: Bytes, widths: Bytes, terms: Matcher
    ) -> None:
        size, words = len(opens), words_of(tokens, opens)
        phrases = phrases_of(words, opens)
        arrows = arrows_of(phrases, words)
        arrows = arrows[np.argsort(arrows[:, 0], kind="stable")]
        self._targets = arrows[:, 1]
        self._arrows_from = _starts(arrows[:, 0], size)
        chinese = tokens.kinds == IDEOGRAPH

        written = terms.find(tokens, opens, widths, roles == grammar.ARTICLE)
        general = terms.find(
            replace(tokens, keys=_general_keys(size, phrases, arrows)), np.ones(size, np.bool_)
        )
        term, start, _, _, end = np.concatenate([written, general]).T
        row, token = _ranges(start, np.where(chinese[start], start + 1, end))
        quoted_end = np.maximum(end[row], _with_object(size, phrases)[token])
        rows = np.column_stack([token, term[row], start[row], quoted_end, start[row], end[row]])
        rows = rows[np.argsort(token, kind="stable")]
        rows = np.concatenate(
            [rows, _by_reference(rows, referents_of(phrases, words, tokens), opens)]
        )
        linked = chinese.copy()
        linked[arrows.ravel()] = True
        rows = rows[linked[rows[:, 0]]]
        rows = rows[np.argsort(rows[:, 0], kind="stable")]
        self.token, self.term, self.start, self.end, self.own_start, self.own_end = rows.T.copy()
        self.general = np.isin(self.term, general[:, 0])
        self._nodes_at = _starts(self.token, size)
        verbs = np.zeros(size + 1, np.bool_)
        verbs[phrases[(phrases[:, KIND] >= ACTIVE) & (phrases[:, KIND] != SENTENCE), HEAD]] = True
        self.is_verb = verbs[self.token]
        self._chinese = chinese[self.token]
        self._borders = np.append(
            np.flatnonzero(opens | (roles == grammar.COMMA) | (roles == grammar.CONTRAST)), size
        )

    def after(self, nodes: Ints) -> tuple[Ints, Ints]:
        """Each node that may follow one of these, after the position of that one."""
        token = self.token[nodes]
        row, arrow = _ranges(self._arrows_from[token], self._arrows_from[token + 1])
        first, stop = self._targets[arrow], self._targets[arrow] + 1
        chinese = np.flatnonzero(self._chinese[nodes])
        end = self.end[nodes[chinese]]
        border = self._borders[np.searchsorted(self._borders, end)]
        first, stop = (
            np.append(first, end),
            np.append(stop, np.minimum(border, end + _CHINESE_REACH)),
        )
        step, node = _ranges(self._nodes_at[first], self._nodes_at[stop])
        return np.append(row, chinese)[step], node


def _starts(positions: Ints, size: int) -> Ints:
    """Where each number up to `size` starts among these sorted ones."""
    return np.append(0, np.cumsum(np.bincount(positions, minlength=size)))


def _with_object(size: int, phrases: Ints) -> Ints:
    """For each preposition, the end of the noun after it, so that no quote stops at "fell from"."""
    kinds, ends = phrases[:, KIND], np.zeros(size, np.int64)
    at = np.flatnonzero((kinds[:-1] >= TO) & (kinds[:-1] <= PREPOSITION))
    at = at[np.isin(kinds[at + 1], (SOMEONE, SOMETHING))]
    ends[phrases[at, HEAD]] = phrases[at + 1, END]
    return ends


def _general_keys(size: int, phrases: Ints, arrows: Ints) -> Keys:
    """Tokens that read "someone" or "something" at the heads of nouns, and else nothing."""
    keys = np.zeros(size, np.uint64)
    keys[phrases[phrases[:, KIND] == SOMETHING, HEAD]] = key_of("something")
    keys[phrases[phrases[:, KIND] == SOMEONE, HEAD]] = key_of("someone")
    keys[arrows[arrows[:, 0] == arrows[:, 1], 0]] = key_of("someone")
    return keys


def _by_reference(rows: Ints, referents: Ints, opens: Flags) -> Ints:
    """The nodes of each referent again, at the word that stands for it."""
    at = _starts(rows[:, 0], len(opens))
    pair, node = _ranges(at[referents[:, 1]], at[referents[:, 1] + 1])
    token, (_, term, start, end) = referents[pair, 0], rows[node, :4].T
    sentence = np.cumsum(opens)
    near = (sentence[start] == sentence[token]) & (np.abs(start - token) <= _QUOTED_REACH)
    start = np.where(near, np.minimum(start, token), token)
    end = np.where(near, np.maximum(end, token + 1), token + 1)
    return np.column_stack([token, term, start, end, token, token + 1])

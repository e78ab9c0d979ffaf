"""Where a codebook's cues match, and whether each match shows its factor or denies it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import CUE_KINDS, Codebook, Cue, Term, parse_cue
from handrail.text import grammar
from handrail.text.clauses.chains import ChainMatcher, build_chains
from handrail.text.inflections import forms
from handrail.text.matching import Matcher, build_matcher
from handrail.text.negation import AFFIRMED, UNSAID
from handrail.text.rivals import Rivals, rivals_in
from handrail.text.statements import HAZARD, SAFEGUARD, Statements
from handrail.text.tokens import Bytes, Tokens, split

DENIES, SHOWS, HINTS, OUTRANKED = range(4)
"""What a passage does for a factor. Only a trained coder gives hints."""

_IGNORE, _WEAK = CUE_KINDS.index("ignore"), CUE_KINDS.index("weak")
# More factors than any book has. Multiples of it number the parts of a merged factor.
_FACTORS = 2**20


@dataclass(frozen=True)
class CueMatcher:
    """Matches are labelled with the number of their cue, and a context counts as a cue."""

    phrases: Matcher
    chains: ChainMatcher | None
    meanings: Ints
    """For each cue, (part * _FACTORS + factor) * len(CUE_KINDS) + kind; -1 for a context."""
    contexts: Ints
    """For each cue, the number of its context, or -1."""
    rivals: tuple[Rivals, ...]

    def find(self, tokens: Tokens, opens: Flags, roles: Bytes) -> Ints:
        """A row per match in its context: meaning, and the columns of `ChainMatcher.find`."""
        widths = grammar.gap_widths(tokens, roles)
        found = self.phrases.find(tokens, opens, widths, roles == grammar.ARTICLE)
        found = np.column_stack([found, found[:, [1, 4]]])
        if self.chains:
            found = np.concatenate([found, self.chains.find(tokens, opens, roles, widths)])
        cue, start, size = found[:, 0], found[:, 5], len(opens)
        # Positions are offset by cue, so that one sorted search serves all contexts.
        said = np.sort((cue * size + start)[self.meanings[cue] < 0])
        floor = grammar.sentences_around(tokens.opens_report, start)[0]
        ceiling = grammar.sentences_around(opens, start)[1]
        before, by_then = np.searchsorted(said, self.contexts[cue] * size + [floor, ceiling])
        stands = (self.meanings[cue] >= 0) & ((self.contexts[cue] < 0) | (before < by_then))
        return np.column_stack([self.meanings[cue[stands]], found[stands, 1:]])


@lru_cache(maxsize=8)
def cue_matcher(book: Codebook) -> CueMatcher:
    # Cues of one meaning and context share a number, so that a match of several is found once.
    numbers: dict[tuple[int, int], int] = {}
    contexts: dict[tuple[Term, ...], int] = {(): -1}
    cues = []
    for meaning, cue in _cues(book):
        if cue.context not in contexts:
            contexts[cue.context] = numbers.setdefault((-1, -len(contexts)), len(numbers))
            cues.append((contexts[cue.context], cue.context))
        cues.append((numbers.setdefault((meaning, contexts[cue.context]), len(numbers)), cue.terms))
    phrases = [(number, terms[0]) for number, terms in cues if len(terms) == 1]
    chains = [(number, terms) for number, terms in cues if len(terms) > 1]
    meanings, context_of = np.array(list(numbers), np.int64).reshape(-1, 2).T
    return CueMatcher(
        build_matcher(phrases, _inflected),
        build_chains(chains, _inflected) if chains else None,
        meanings,
        context_of,
        rivals_in(book),
    )


def _cues(book: Codebook) -> Iterator[tuple[int, Cue]]:
    return (
        ((place * _FACTORS + number) * len(CUE_KINDS) + kind, parse_cue(cue, book.lists))
        for number, factor in enumerate(book.factors)
        for place, part in enumerate(factor.apart())
        for kind, key in enumerate(CUE_KINDS)
        for cue in getattr(part, key)
    )


def _inflected(phrase: str) -> list[Iterable[str]]:
    return [
        [token] if word.startswith("=") else forms(token)
        for word in phrase.split()
        for token in split(word.removeprefix("="))
    ]


def evidence_of(tokens: Tokens, matcher: CueMatcher) -> Ints:
    """A row per quote: what it does, report, factor, and the offsets of it and its sentence."""
    statements = Statements(tokens)
    opens, roles = statements.opens, statements.roles
    matches = matcher.find(tokens, opens, roles)
    matches = matches[_counted(matches, len(roles))]
    factor, kind = np.divmod(matches[:, 0] % (_FACTORS * len(CUE_KINDS)), len(CUE_KINDS))
    weak = kind == _WEAK
    kind[weak] = HAZARD
    said, start, end = statements.read(kind, matches[:, 1:5], _ends_in_ed(tokens, matches[:, 1])).T
    start, end = np.minimum(start, matches[:, 5]), np.maximum(end, matches[:, 6])
    shows = (said == AFFIRMED) == (kind != SAFEGUARD)
    does = np.where(shows, SHOWS, DENIES)
    # To deny a weak cue rules nothing out.
    kept = (said != UNSAID) & (shows | ~weak)
    told = np.flatnonzero(kept & shows)
    report, rated = tokens.locate(start[told])[0], np.column_stack([factor, matches[:, 1], weak])
    for rivals in matcher.rivals:
        own = rivals.members[factor[told]]
        won, outranked = rivals.choose(report, rated[told], kept[told])
        kept[told[own & ~won & ~outranked]] = False
        does[told[outranked]] = OUTRANKED
    rows = _merged(np.column_stack([does, factor, start, end])[kept], len(roles))
    does, factor, start, end = rows.T
    floor = grammar.sentences_around(opens, start)[0]
    ceiling = grammar.sentences_around(opens, end - 1)[1]
    report, origin = tokens.locate(start)
    offsets = [tokens.starts[start], tokens.ends[end - 1]]
    offsets += [tokens.starts[floor], tokens.ends[ceiling - 1]]
    return np.column_stack([does, report, factor, *(offset - origin for offset in offsets)])


def _ends_in_ed(tokens: Tokens, positions: Ints) -> Flags:
    ends = tokens.ends[positions]
    lower = 0x20
    last = tokens.points[ends - 1] | lower
    next_to_last = tokens.points[np.maximum(ends - 2, 0)] | lower
    long_enough = ends - tokens.starts[positions] > 3
    return np.asarray(long_enough & (next_to_last == ord("e")) & (last == ord("d")))


def _counted(matches: Ints, size: int) -> Flags:
    """The matches that overlap no `ignore` cue of their factor, or of their part of it."""
    factor, kind = np.divmod(matches[:, 0], len(CUE_KINDS))
    # Positions are offset by factor, so that one sorted search serves all factors.
    start, end = matches[:, 1] + factor * size, matches[:, 4] + factor * size
    ignored = kind == _IGNORE
    begun = np.searchsorted(np.sort(start[ignored]), end)
    over = np.searchsorted(np.sort(end[ignored]), start, side="right")
    return np.asarray(begun == over)


def _merged(rows: Ints, size: int) -> Ints:
    """Join overlapping spans (columns 2 and 3) that say the same (0) of the same factor (1)."""
    if not len(rows):
        return rows
    origin = (4 * rows[:, 1] + rows[:, 0]) * size
    order = np.argsort(origin + rows[:, 2], kind="stable")
    rows, origin = rows[order], origin[order]
    reach = np.maximum.accumulate(origin + rows[:, 3])
    firsts = np.flatnonzero(np.append(True, (origin + rows[:, 2])[1:] >= reach[:-1]))
    merged = rows[firsts]
    merged[:, 3] = np.maximum.reduceat(rows[:, 3], firsts)
    return merged

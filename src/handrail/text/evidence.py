"""Where a codebook's cues match, and whether each match shows its factor or denies it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import CUE_KINDS, Codebook, parse_cue
from handrail.text import grammar
from handrail.text.clauses.chains import ChainMatcher, build_chains
from handrail.text.inflections import forms
from handrail.text.matching import Matcher, build_matcher
from handrail.text.negation import AFFIRMED, UNSAID
from handrail.text.rivals import Rivals, rivals_in
from handrail.text.statements import HAZARD, SAFEGUARD, Statements
from handrail.text.tokens import Tokens, split

DENIES, SHOWS, HINTS, OUTRANKED = range(4)
"""What a passage does for a factor. Only a trained coder gives hints."""

_IGNORE, _WEAK = CUE_KINDS.index("ignore"), CUE_KINDS.index("weak")
# More factors than any book has. Multiples of it number the parts of a merged factor.
_FACTORS = 2**20


@dataclass(frozen=True)
class CueMatcher:
    """The labels of matches are (part * _FACTORS + factor) * len(CUE_KINDS) + kind."""

    phrases: Matcher
    chains: ChainMatcher | None
    rivals: tuple[Rivals, ...]


@lru_cache(maxsize=8)
def cue_matcher(book: Codebook) -> CueMatcher:
    cues = [
        ((place * _FACTORS + number) * len(CUE_KINDS) + kind, parse_cue(cue, book.lists))
        for number, factor in enumerate(book.factors)
        for place, part in enumerate(factor.apart())
        for kind, key in enumerate(CUE_KINDS)
        for cue in getattr(part, key)
    ]
    phrases = [(label, terms[0]) for label, terms in cues if len(terms) == 1]
    chains = [(label, terms) for label, terms in cues if len(terms) > 1]
    return CueMatcher(
        build_matcher(phrases, _inflected),
        build_chains(chains, _inflected) if chains else None,
        rivals_in(book),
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
    matches = matcher.phrases.find(
        tokens, opens, grammar.gap_widths(tokens, roles), roles == grammar.ARTICLE
    )
    # The last two columns bound the whole match, and those before the words that are judged.
    matches = np.column_stack([matches, matches[:, [1, 4]]])
    if matcher.chains:
        matches = np.concatenate([matches, matcher.chains.find(tokens, opens, roles)])
    matches = matches[_counted(matches, len(roles))]
    factor, kind = np.divmod(matches[:, 0] % (_FACTORS * len(CUE_KINDS)), len(CUE_KINDS))
    weak = kind == _WEAK
    kind[weak] = HAZARD
    said, start, end = statements.read(kind, matches[:, 1:5], _ends_in_ed(tokens, matches[:, 1])).T
    start, end = np.minimum(start, matches[:, 5]), np.maximum(end, matches[:, 6])
    shows = (said == AFFIRMED) == (kind != SAFEGUARD)
    # To deny a weak cue rules nothing out.
    kept = (said != UNSAID) & (shows | ~weak)
    rows = np.column_stack([shows, factor, start, end, weak])[kept]
    rows = _merged(_chosen(tokens, rows, matcher.rivals), len(roles))
    does, factor, start, end = rows.T
    floor = grammar.sentences_around(opens, start)[0]
    ceiling = grammar.sentences_around(opens, end - 1)[1]
    report, origin = tokens.locate(start)
    offsets = [tokens.starts[start], tokens.ends[end - 1]]
    offsets += [tokens.starts[floor], tokens.ends[ceiling - 1]]
    return np.column_stack([does, report, factor, *(offset - origin for offset in offsets)])


def _chosen(tokens: Tokens, rows: Ints, dimensions: Iterable[Rivals]) -> Ints:
    """The rows (does, factor, start, end, weak), with one factor shown in each such dimension."""
    for rivals in dimensions:
        told = np.flatnonzero(rows[:, 0] != DENIES)
        does, factor, start, _, weak = rows[told].T
        lost, unfit = rivals.choose(tokens.locate(start)[0], factor, start, weak, does == SHOWS)
        rows[told[lost], 0] = OUTRANKED
        rows = np.delete(rows, told[unfit], axis=0)
    return rows[:, :4]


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

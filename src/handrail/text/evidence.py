"""Where a codebook's cues match, and whether each match shows its factor or denies it."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from handrail.model.codebook import CUE_KINDS, Codebook, parse_cue
from handrail.text import grammar
from handrail.text.inflections import forms
from handrail.text.matching import Matcher, build_matcher
from handrail.text.scope import AFFIRMED, UNSAID, Mention, read_hazard, read_safeguard, read_topic
from handrail.text.tokens import IDEOGRAPH, Flags, Ints, Tokens, split

DENIES, SHOWS, HINTS = range(3)
"""What a passage does for a factor. Only a trained coder gives hints."""

_HAZARD, _SAFEGUARD, _MENTION, _IGNORE = range(len(CUE_KINDS))
_READERS = {_HAZARD: read_hazard, _SAFEGUARD: read_safeguard, _MENTION: read_topic}


@lru_cache(maxsize=8)
def cue_matcher(book: Codebook) -> Matcher:
    """A matcher whose labels are factor * len(CUE_KINDS) + kind."""
    cues = (
        (number * len(CUE_KINDS) + kind, parse_cue(cue, book.lists))
        for number, factor in enumerate(book.factors)
        for kind, key in enumerate(CUE_KINDS)
        for cue in getattr(factor, key)
    )
    return build_matcher(cues, _inflected)


def _inflected(phrase: str) -> list[Iterable[str]]:
    return [
        [token] if word.startswith("=") else forms(token)
        for word in phrase.split()
        for token in split(word.removeprefix("="))
    ]


def evidence_of(tokens: Tokens, matcher: Matcher) -> Ints:
    """A row per quote: SHOWS or DENIES, report, factor, and the offsets of it and its sentence."""
    opens = grammar.sentence_openers(tokens)
    roles = grammar.roles_of(tokens, opens)
    matches = matcher.find(
        tokens, opens, grammar.gap_widths(tokens, roles), roles == grammar.ARTICLE
    )
    label, start, gap_start, gap_end, end = matches[_counted(matches, len(roles))].T
    factor, kind = np.divmod(label, len(CUE_KINDS))
    floor, ceiling = grammar.sentences_around(opens, start)
    chinese = tokens.kinds[start] == IDEOGRAPH

    role_bytes = roles.tobytes()
    past_verb = _ends_in_ed(tokens, start)
    columns = (kind, floor, start, gap_start, gap_end, end, ceiling, chinese, past_verb)
    readings = [
        _READERS[cue_kind](Mention(role_bytes, *place))
        for cue_kind, *place in zip(*(column.tolist() for column in columns), strict=True)
    ]
    said, start, end = np.array(readings, np.int64).reshape(-1, 3).T
    shows = (said == AFFIRMED) == (kind != _SAFEGUARD)
    rows = np.column_stack([shows, factor, start, end, floor, ceiling])[said != UNSAID]
    shown, factor, start, end, floor, ceiling = _merged(rows, len(roles)).T
    report, origin = tokens.locate(start)
    offsets = [tokens.starts[start], tokens.ends[end - 1]]
    offsets += [tokens.starts[floor], tokens.ends[ceiling - 1]]
    return np.column_stack([shown, report, factor, *(offset - origin for offset in offsets)])


def _ends_in_ed(tokens: Tokens, positions: Ints) -> Flags:
    ends = tokens.ends[positions]
    lower = 0x20
    last = tokens.points[ends - 1] | lower
    next_to_last = tokens.points[np.maximum(ends - 2, 0)] | lower
    long_enough = ends - tokens.starts[positions] > 3
    return np.asarray(long_enough & (next_to_last == ord("e")) & (last == ord("d")))


def _counted(matches: Ints, size: int) -> Flags:
    """The matches that overlap no match of their factor's `ignore` cues."""
    factor, kind = np.divmod(matches[:, 0], len(CUE_KINDS))
    # Each factor has its own stretch of one line, so one search serves them all.
    start, end = matches[:, 1] + factor * size, matches[:, 4] + factor * size
    ignored = kind == _IGNORE
    begun = np.searchsorted(np.sort(start[ignored]), end)
    over = np.searchsorted(np.sort(end[ignored]), start, side="right")
    return np.asarray(begun == over)


def _merged(rows: Ints, size: int) -> Ints:
    """Join overlapping spans (columns 2 and 3) that say the same (0) of the same factor (1)."""
    if not len(rows):
        return rows
    origin = (2 * rows[:, 1] + rows[:, 0]) * size
    order = np.argsort(origin + rows[:, 2], kind="stable")
    rows, origin = rows[order], origin[order]
    reach = np.maximum.accumulate(origin + rows[:, 3])
    firsts = np.flatnonzero(np.append(True, (origin + rows[:, 2])[1:] >= reach[:-1]))
    merged = rows[firsts]
    merged[:, 3] = np.maximum.reduceat(rows[:, 3], firsts)
    return merged

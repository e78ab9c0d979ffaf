"""The sections of a report, found by their headings, in English and Chinese."""

import re
from collections.abc import Iterable

from handrail.text.boilerplate import without_boilerplate
from handrail.text.cleaning import clean_text
from handrail.text.headings import (
    ADVICE,
    Heading,
    find_headings,
    is_named,
    name_key,
    outline,
    verdicts,
)
from handrail.text.unwrapping import unwrapped

_ADVICE_HINTS = (
    *("recommend", "corrective", "prevent", "remedial", "lessons", "best practice"),
    *("措施", "建议", "整改", "防范", "对策", "建議", "防範", "對策"),
)
_OPPOSITES = {"间接原因": "直接原因", "indirect cause": "direct cause"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def keep_sections(text: str, names: Iterable[str] = ()) -> str | None:
    r"""Blank out the sections of a report that are not to be coded.

    Parameters
    ----------
    text
        One report.
    names
        The sections to keep. The body of each section whose heading contains one of the names is
        kept, with its subsections. By default all but the recommendations is kept. The
        standard wording of MSHA and NTSB reports is left out in any case.

    Returns
    -------
    str or None
        The text with a line break in place of each character left out, so that offsets hold. None
        if names are given and the report has no such section.

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.text.sections import keep_sections
    >>> text = "Summary\nHe fell.\nCauses\nThe rail was loose.\nRecommendations\nFix it."
    >>> kept = keep_sections(text, ["causes"])
    >>> kept.strip(), len(kept) == len(text)
    ('The rail was loose.', True)
    """
    keys = [name_key(name) for name in ([names] if isinstance(names, str) else names)]
    if not keys and not _may_advise(text):
        return without_boilerplate(text)
    lines = unwrapped(text, tuple(keys))
    headings = find_headings(lines.text, keys)
    kept = _kept_bodies(headings, keys, len(lines.text))
    found = any(is_named(heading.key, keys) for heading in headings)
    if keys:
        found |= _follow_verdicts(kept, lines.text, headings, keys)
    pieces, position = [], 0
    for run in re.finditer(b"\0+", kept):
        start = lines.place(run.start()) if run.start() else 0
        end = lines.place(run.end())
        pieces += [text[position:start], "\n" * (end - start)]
        position = end
    if keys and not found:
        return None
    return without_boilerplate("".join([*pieces, text[position:]]), background=not keys)


def section_headings(text: str) -> list[str]:
    r"""List the headings of a report's sections.

    Parameters
    ----------
    text
        One report.

    Returns
    -------
    list of str
        The headings in order, each once and without its number. After them come the kinds of
        cause that sentences name at their end, as in "Ice was the direct cause."

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.text.sections import section_headings
    >>> section_headings("1. Summary\nHe fell.\n2. Direct Cause\nThe rail was loose.")
    ['Summary', 'Direct Cause']
    """
    lines = unwrapped(text).text
    headings = find_headings(lines, [])
    titles = [heading.title for heading in headings if heading.title]
    return list(dict.fromkeys([*titles, *(kind for *_, kind in verdicts(lines, headings))]))


def _may_advise(text: str) -> bool:
    """Whether there may be recommendations. Most short reports then need no search for headings."""
    lower = clean_text(text).lower()
    lower = lower if lower.isascii() else "".join(lower.split())
    return any(hint in lower for hint in _ADVICE_HINTS)


def _kept_bodies(headings: list[Heading], names: list[str], size: int) -> bytearray:
    """For each character, whether its section is to be coded."""
    kept = bytearray([not names]) * size
    ends = [heading.start for heading in headings[1:]] + [size]
    for path, end in zip(outline(headings), ends, strict=False):
        named = [is_named(above.key, names) for above in path]
        # Advice inside a named section goes too, unless it is itself asked for.
        innermost = max((depth for depth, hit in enumerate(named) if hit), default=-1)
        advice = any(ADVICE.fullmatch(below.key) for below in path[innermost + 1 :])
        start = min(end, path[-1].end) if named[-1] else path[-1].start
        _mark(kept, start, end, (any(named) or not names) and not advice)
    return kept


def _mark(kept: bytearray, start: int, end: int, keep: bool) -> None:
    kept[start:end] = bytes([keep]) * (end - start)


def _follow_verdicts(kept: bytearray, text: str, headings: list[Heading], names: list[str]) -> bool:
    """Put each sentence that ends "是事故的间接原因" in that section. Whether any was asked for."""
    found = False
    for start, end, kind in verdicts(text, headings):
        if is_named(f"事故{kind}事故原因" if "原因" in kind else kind, names):
            _mark(kept, start, end, True)
            found = True
        elif kind in _OPPOSITES and all(is_named(name, [_OPPOSITES[kind]]) for name in names):
            _mark(kept, start, end, False)
    return found

"""The parts of a report: the section of each, and what level of cause the report calls it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from handrail.text.actors import opening_actor
from handrail.text.headings import ADVICE, Heading, find_headings, outline, title_key, verdicts
from handrail.text.unwrapping import unwrapped

LEVELS = ("direct", "contributing", "indirect", "root", "stated")
"""A stated cause is one that the report calls a cause without saying of which level."""

_NAMES = {
    "direct": r"(?:\bdirect|immediate|proximate|probable) ?(?:caus|factor)|直接(?:原因|因素)",
    "contributing": r"contribut\w* ?(?:caus|factor)|(?:重要|次要)(?:原因|因素)",
    "indirect": r"(?:indirect|underlying|basic) ?(?:caus|factor)|(?:间接|管理)(?:原因|因素)",
    "root": r"root ?caus|(?:根本|深层次?)原因",
}
_NAMED = {level: re.compile(names) for level, names in _NAMES.items()}
_SOME_CAUSE = re.compile(r"\bcaus(?:es?|al)\b(?! of (?:death|injury))|^findings$|(?<!死亡)原因")
_BOTH = re.compile(r"direct (?:and |or )?(?:indirect|root)|直接[和及与]?间接")
# These rank the causes of a level. Under 间接原因, a 重要原因 is still indirect.
_RANKING = re.compile("重要|次要|管理")

# Signatures and addressees stand on lines of their own, like headings.
_SIGNATURE = re.compile("^issued to|(?:manager|supervisor|superintendent|inspector)$")

_CONTRIBUTES = r"contribut(?:ed|ing) to (?:the|this) (?:\w+ )?(?:accident|incident|outcome|fall)"
_CONTRIBUTES += "|(?<!not )(?:identified as|considered) a contributing (?:factor|cause)"
_KIND = r"(?:(?:in)?direct|immediate|proximate|probable|root|underlying|basic|contribut\w+)"
_ENGLISH_VERDICT = re.compile(
    rf"(?P<contributes>(?<!not )(?<!have ){_CONTRIBUTES})"
    rf"|\b(?P<kind>{_KIND} (?:cause|factor))s?(?: (?:of|in|to) th\w+ \w+)? (?:w[ae]|is|are|inc)"
    r"(?!\w* (?:not|unknown|undetermined|identified|under))"
    r"|\b(?:accident|incident) (?:(?:occurred|happened) (?:because|due to|as a result)"
    r"|was (?:caused by|due to|the result of)|resulted from)"
    r"|\bcause of th\w+ (?:accident|incident) was(?! (?:not|unknown|undetermined|under))",
    re.IGNORECASE,
)
_STOP = re.compile(r"(?<!\bNo)(?<!\bMr)(?<!\b[A-Z])[.!?]”?(?=\s*[A-Z])|\n")
_GOES_ON = re.compile(r"\s*(?:Additionally|Also|In addition|Finally|Further(?:more)?)\b")
_LONGEST_SENTENCE = 1000
# Most short narratives have none of these, and are not searched further.
_COLON = re.compile(r":(?<!\d:)")
_VERDICT_HINTS = (
    *(" cause ", " cause.", " causes", " factor", "contribut", "dent was ", "dent resulted"),
    *("dent happened", "dent occurred b", "dent occurred d", "dent occurred as"),
)


class Part(NamedTuple):
    """It runs from `start` to the start of the next."""

    start: int
    opening: int
    """Where the numbered item or section that holds it starts."""
    end: int
    """Where that item ends, or its first subitem starts."""
    section: str | None
    level: str | None
    actor: str | None
    """The subject of that item, or of the items that it stands under."""


def level_named(name: str) -> str | None:
    """The level of the causes under this heading, or in the column of this name."""
    key = title_key(name)
    named = [level for level, names in _NAMED.items() if names.search(key)]
    if len(named) == 1 and not _BOTH.search(key):
        return named[0]
    return "stated" if named or _SOME_CAUSE.search(key) else None


def find_parts(texts: list[str]) -> pd.DataFrame:
    """A row for each part of each text. A text with no heading and no verdict has none."""
    rows = [(report, *part) for report, text in enumerate(texts) for part in parts_of(text)]
    table = pd.DataFrame(rows, columns=["report", *Part._fields], dtype=object)
    return table.astype(dict.fromkeys(["report", "start", "opening", "end"], "int64"))


def parts_of(text: str) -> list[Part]:
    has_headings = "\n" in text or "<" in text or not text.isascii() or _COLON.search(text)
    lower = text.lower()
    has_verdicts = any(hint in lower for hint in _VERDICT_HINTS)
    if not (has_headings or has_verdicts):
        return []
    lines = unwrapped(text)
    headings = find_headings(lines.text, []) if has_headings else []
    parts = list(_headed_parts(lines.text, headings))
    judged = list(verdicts(lines.text, headings)) if has_verdicts or "原因" in lines.text else []
    judged += _english_verdicts(lines.text) if has_verdicts else ()
    if not (headings or judged):
        return []
    return [
        Part(lines.place(start), lines.place(opening), lines.place(end), *said)
        for start, opening, end, *said in _with_verdicts(parts, judged)
    ]


def _headed_parts(text: str, headings: Sequence[Heading]) -> Iterator[Part]:
    starts = [*(heading.start for heading in headings), len(text)]
    yield Part(0, 0, starts[0], None, None, None)
    actors: dict[int, str | None] = {}
    paths = list(outline(headings))
    ends = {one.start: end for path, end in zip(paths, starts[1:], strict=True) for one in path}
    for path, end in zip(paths, starts[1:], strict=True):
        own = path[-1]
        body = own.end if own.usual else own.start
        # The first clause under 间接原因 speaks for itself, and not for the items that follow.
        actors[own.start] = None if own.usual else opening_actor(text[own.start : ends[own.start]])
        above = [actor for one in path if (actor := actors[one.start])]
        # Under an item on the regulator, the mine is only what it failed to watch.
        actor = next((one for one in above if one == "regulator"), above[-1] if above else None)
        yield Part(own.start, body, end, _section(path), _level(path), actor)


def _section(path: Sequence[Heading]) -> str | None:
    """A short numbered line is more often a cause than the name of a section."""
    named = [one for one in path if one.usual] or [
        one for one in path if not (one.number or _SIGNATURE.search(one.key))
    ]
    return named[-1].title if named else None


def _level(path: Sequence[Heading]) -> str | None:
    level = None
    for heading in path:
        if ADVICE.fullmatch(heading.key):
            return None
        if heading.key == "findings":
            # The NTSB's table lists the factors beside the probable cause too.
            level = level and "stated"
        elif heading.usual:
            level = _refined(level, heading.key)
    return level


def _refined(level: str | None, name: str) -> str | None:
    """The level of what is called by this name, within a part of that level."""
    named = level_named(name)
    if level in (None, "stated"):
        return named or level
    ranks = level != "direct" and _RANKING.search(name)
    return level if named in (None, "stated") or ranks else named


def _english_verdicts(text: str) -> Iterator[tuple[int, int, str]]:
    """Sentences such as "The root cause was ice", with those that go on "Also, ..."."""
    end = 0
    for verdict in _ENGLISH_VERDICT.finditer(text):
        if verdict.start() < end:
            continue
        stops = _STOP.finditer(text, max(end, verdict.start() - _LONGEST_SENTENCE), verdict.start())
        start = max((stop.end() for stop in stops), default=end)
        start, end = max(start, verdict.start() - _LONGEST_SENTENCE), len(text)
        for stop in _STOP.finditer(text, verdict.end()):
            if not _GOES_ON.match(text, stop.end()):
                end = stop.end()
                break
        kind = "contributing factor" if verdict["contributes"] else verdict["kind"] or "cause"
        yield start, end, kind


def _with_verdicts(parts: list[Part], judged: Sequence[tuple[int, int, str]]) -> list[Part]:
    """A sentence that says which cause it gives becomes a part of its own."""
    starts = [part.start for part in parts]
    by_start = dict(zip(starts, parts, strict=True))

    def part_at(place: int) -> Part:
        return parts[bisect_right(starts, place) - 1]

    for start, end, kind in sorted(judged):
        # An item's number may stand inside the sentence, or a heading before it.
        inside = starts[bisect_right(starts, start) : bisect_right(starts, end - 1)]
        for place in (start, *inside):
            part = part_at(place)
            by_start[place] = part._replace(start=place, level=_refined(part.level, kind))
        by_start.setdefault(end, part_at(end)._replace(start=end))
    return sorted(by_start.values(), key=lambda part: part.start)

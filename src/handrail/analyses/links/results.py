"""Results on stated links."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import itemgetter

import pandas as pd

from handrail.study.coding.quote_file import Quote, QuoteFile
from handrail.study.results import StudyResults

COLUMNS = ["report", "cause", "effect", "cause words", "effect words", "passage"]


@dataclass(frozen=True)
class FactorLink:
    cause: str
    effect: str
    count: int
    """The reports that state it."""
    reverse: int
    """The reports that state the reverse."""
    parent: str
    """The variable of the cause: the factor itself, or its `one_of` dimension."""
    child: str
    quotes: tuple[Quote, ...]
    """From reports drawn at random. Each marks the link from its first word to its last."""

    @property
    def disputed(self) -> bool:
        """Whether at least a quarter as many reports state the reverse."""
        return 4 * self.reverse >= self.count


@dataclass(frozen=True)
class Step:
    words: str
    """Empty where the study shows no quotes."""
    factors: tuple[str, ...]


@dataclass(frozen=True)
class Chain:
    report: str
    steps: tuple[Step, ...]
    """In the order of the text."""
    arrows: tuple[tuple[int, int], ...]
    """From the place of a cause in `steps` to that of its effect."""


@dataclass(frozen=True, eq=False)
class LinkTable:
    """Every link, with or without factors. Its words are kept as quotes, and masked as such."""

    rows: pd.DataFrame
    """In order of link, a row for each pair of its factors, with a blank where a side has none.

    The columns are link, report, cause, effect, and the offsets of both spans in the report's text.
    """
    words: QuoteFile
    """Two quotes for each link: its cause, and then its effect."""

    def _words(self) -> Iterator[tuple[str, str, str]]:
        """Each link's cause, effect and passage. They are empty if the study shows no quotes."""
        quotes = ((row[4][row[5] : row[6]], row[4]) for row in self.words)
        for (cause, passage), (effect, _) in zip(quotes, quotes, strict=True):
            yield cause, effect, passage
        while True:
            yield "", "", ""

    def with_words(self) -> Iterator[tuple[str, ...]]:
        """The rows of links.csv."""
        named = (self.rows[name].to_numpy(object, na_value="") for name in COLUMNS[:3])
        links = groupby(zip(self.rows["link"], *named, strict=True), itemgetter(0))
        for (_, rows), words in zip(links, self._words(), strict=False):
            yield from ((*row[1:], *words) for row in rows)

    def chain(self, report: str) -> Chain:
        """A report's links, in which spans that overlap are one step."""
        rows = self.rows[self.rows["report"] == report]
        if rows.empty:
            return Chain(report, (), ())
        first = rows["link"].iloc[0]
        words = list(islice(self._words(), first, rows["link"].iloc[-1] + 1))
        spans = sorted(
            (row[f"{side}_start"], -row[f"{side}_end"], at, place, row["link"] - first)
            for at, row in enumerate(rows.to_dict("records"))
            for place, side in enumerate(("cause", "effect"))
        )
        steps: list[Step] = []
        step_of, reach = {}, 0
        for start, minus_end, at, place, link in spans:
            if start >= reach:
                steps.append(Step(" ".join(words[link][place].split()), ()))
            reach, step_of[at, place] = max(reach, -minus_end), len(steps) - 1
            factor, last = rows[COLUMNS[1 + place]].iloc[at], steps[-1]
            if isinstance(factor, str) and factor not in last.factors:
                steps[-1] = Step(last.words, (*last.factors, factor))
        arrows = dict.fromkeys((step_of[at, 0], step_of[at, 1]) for at in range(len(rows)))
        return Chain(report, tuple(steps), tuple(one for one in arrows if one[0] != one[1]))


@dataclass(frozen=True, eq=False)
class LinkResults:
    stated: int
    """All links, whether or not they join factors."""
    reports: int
    """The reports that state one."""
    reports_with_factors: int
    """The reports that state one between two factors."""
    pairs: tuple[FactorLink, ...]
    """The commonest first."""
    chained: tuple[str, ...]
    """The reports whose chains are drawn."""
    table: LinkTable = field(metadata={"json": False})


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class WithLinks(StudyResults):
    links: LinkResults | None
    """None where no factor is quoted from a text."""

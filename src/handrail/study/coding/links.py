"""The links that a study's reports state, and the factors on either side of each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Ints
from handrail.model.graph import Arc
from handrail.model.progress import StepCounter
from handrail.study.reports.corpus import Corpus
from handrail.study.variables import Variable, by_definition
from handrail.text.links.finder import find_links

_SPAN = (["report"], ["start", "end"])


@dataclass(frozen=True, eq=False)
class StatedLinks:
    spans: pd.DataFrame
    """The rows of `find_links`. A link is known by its position here."""
    causes: pd.DataFrame
    """A row for each factor that a link's cause holds: link, and cause as a place in `factors`."""
    effects: pd.DataFrame
    """The same for its effect."""
    factors: Sequence[Variable]
    nodes: Sequence[str]
    """The variable that each factor belongs to: itself, or its `one_of` dimension."""

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """A row for each pair of factors that a link joins: link, cause, effect, report."""
        pairs = self.causes.merge(self.effects, on="link")
        # That a fall from a roof is a fall is no link.
        tells = [
            [one is not other and not by_definition(one, other) for other in self.factors]
            for one in self.factors
        ]
        size = len(self.factors)
        pairs = pairs[np.reshape(tells, (size, size)).astype(bool)[pairs["cause"], pairs["effect"]]]
        return pairs.assign(report=self.spans["report"].to_numpy()[pairs["link"]])

    def by_arc(self, rows: Flags | None = None) -> Mapping[Arc, int]:
        """How many of these reports, or of all, state a link from one variable to another."""
        pairs = self.pairs if rows is None else self.pairs[rows[self.pairs["report"]]]
        node, names = pd.factorize(pd.Index(self.nodes))
        ends = [node[pairs["cause"]], node[pairs["effect"]]]
        counts = pairs["report"].groupby(ends).nunique().reset_index().to_numpy().tolist()
        return {
            (str(names[parent]), str(names[child])): count
            for parent, child, count in counts
            if parent != child
        }


def links_in_reports(
    corpus: Corpus, variables: Sequence[Variable], progress: StepCounter
) -> StatedLinks:
    """The texts are searched only if some factor is quoted from them."""
    quoted = has_text_quotes(one for each in variables for one in each.as_coded)
    spans = corpus.cache.scan("links", partial(find_links), progress) if quoted else find_links([])
    return between_factors(spans, variables)


def has_text_quotes(factors: Iterable[Variable]) -> bool:
    return any(len(spans) for one in factors if not one.graded for spans in _quotes(one))


def between_factors(spans: pd.DataFrame, variables: Iterable[Variable]) -> StatedLinks:
    """The links with the yes/no factors whose quotes their spans hold."""
    owned = [(one, each.name) for each in variables for one in each.as_coded if not one.graded]
    factors, nodes = [one for one, _ in owned], [name for _, name in owned]
    quoted, owners = _sorted_quotes(factors, nodes)
    origin = spans[["report"]].to_numpy(np.int64) << 32
    cause, effect = (
        origin + spans[[f"{side}_start", f"{side}_end"]].to_numpy() for side in ("cause", "effect")
    )
    is_setting = np.array([factor.kind == "setting" for factor in factors], np.bool_)[owners]

    def held(side: str, link: Ints, quote: Ints) -> pd.DataFrame:
        return pd.DataFrame({"link": link, side: owners[quote]}).drop_duplicates()

    link, quote = _held(cause, effect, quoted)
    # In "the ladder slid", the slide is the cause, and the ladder only the scene.
    kept = ~is_setting[quote] | ~np.isin(link, link[~is_setting[quote]])
    causes = held("cause", link[kept], quote[kept])
    # "Causing him to fall from the roof" does not say what caused the roof.
    link, quote = _held(effect, cause, quoted)
    effects = held("effect", link[~is_setting[quote]], quote[~is_setting[quote]])
    return StatedLinks(spans, causes, effects, factors, nodes)


def _quotes(factor: Variable) -> list[pd.DataFrame]:
    """Where the texts tell of a factor, if the report has it or lost it only to a rival."""
    found = factor.found.to_numpy()
    spans = [one.matches.spans for one in factor.readings if one.column is None]
    spans = [own[found[own["report"]]] for own in spans]
    return spans if factor.outranked is None else [factor.outranked, *spans]


def _sorted_quotes(factors: Sequence[Variable], nodes: Sequence[str]) -> tuple[Ints, Ints]:
    """The starts and ends of all quotes, in order of start, and the factor of each.

    The report is in an offset's high bits, so that one sorted search serves all reports.
    """
    rows = [np.empty((0, 5), np.int64)]
    for place, factor in enumerate(factors):
        for own in _quotes(factor):
            marks = place, nodes.index(nodes[place]), own is factor.outranked
            report, offsets = (own[names].to_numpy(np.int64) for names in _SPAN)
            rows.append(np.column_stack([(report << 32) + offsets, np.tile(marks, (len(own), 1))]))
    quotes = np.concatenate(rows)
    quotes = quotes[np.argsort(quotes[:, 4], kind="stable")]
    # Rivals whose quotes end at one word are two readings of one event, and the winner's stands.
    quotes = quotes[~(pd.DataFrame(quotes[:, [1, 3]]).duplicated().to_numpy() & (quotes[:, 4] > 0))]
    quotes = quotes[np.argsort(quotes[:, 0], kind="stable")]
    return quotes[:, :2], quotes[:, 2]


def _held(spans: Ints, others: Ints, quotes: Ints) -> tuple[Ints, Ints]:
    """Each span and quote that share at least half of the shorter one.

    A quote that shares as much with the link's other span tells of the whole, and is in neither.
    """
    first = np.maximum.accumulate(quotes[:, 1]).searchsorted(spans[:, 0], side="right")
    counts = (quotes[:, 0].searchsorted(spans[:, 1]) - first).clip(0)
    link = np.repeat(np.arange(len(spans)), counts)
    quote = np.repeat(first - (np.cumsum(counts) - counts), counts) + np.arange(len(link))
    start, end = quotes[quote].T

    def holds(span: Ints) -> Flags:
        shared = np.minimum(end, span[:, 1]) - np.maximum(start, span[:, 0])
        shorter = np.minimum(end - start, span[:, 1] - span[:, 0])
        return np.asarray((shared > 0) & (2 * shared >= shorter))

    kept = holds(spans[link]) & ~holds(others[link])
    return link[kept], quote[kept]

"""Counting the stated links between factors, each once a report."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from handrail.analyses.links.results import FactorLink, LinkResults, LinkTable
from handrail.analyses.links.settings import LinkKeys
from handrail.model.errors import HandrailError, suggest
from handrail.model.language import msg
from handrail.study.coding.links import StatedLinks, has_text_quotes
from handrail.study.coding.quote_file import Quote, QuoteFile, QuoteRow
from handrail.study.coding.quotes import SENTENCE_CONTEXT
from handrail.study.names import find_name
from handrail.study.reports.corpus import Corpus
from handrail.study.run import Run

QUOTES_PER_LINK = 3
_MOST_ARROWS_IN_EXAMPLE = 6
_OFFSETS = ["cause_start", "cause_end", "effect_start", "effect_end"]
_LINKS_AT_ONCE = 20_000


def named_reports(run: Run[LinkKeys]) -> list[str]:
    wanted = run.study.content.chain_of
    ids: list[str] = run.coded.corpus.ids.tolist() if wanted else []
    meant = [name if name in ids else find_name(name, ids) for name in wanted]
    if None in meant:
        name = wanted[meant.index(None)]
        with run.study.source.at("chain_of"):
            raise HandrailError(
                msg("No report in use has the id {name!r}.", name=name), suggest(name, ids)
            )
    return list(dict.fromkeys(filter(None, meant)))


def count_links(run: Run[LinkKeys]) -> LinkResults | None:
    links, corpus = run.links, run.coded.corpus
    if not has_text_quotes(links.factors):
        return None
    return LinkResults(
        stated=len(links.spans),
        reports=links.spans["report"].nunique(),
        reports_with_factors=links.pairs["report"].nunique(),
        pairs=_pairs(links, corpus, run.sampler.ranks),
        chained=tuple(named_reports(run) or corpus.ids.iloc[_example(links, run.sampler.ranks)]),
        table=_table(links, corpus),
    )


def _pairs(links: StatedLinks, corpus: Corpus, ranks: np.ndarray) -> tuple[FactorLink, ...]:
    once = links.pairs.drop_duplicates(["cause", "effect", "report"])
    groups = once.iloc[np.argsort(ranks[once["report"]], kind="stable")].groupby(
        ["cause", "effect"]
    )
    counts = {(one, other): n for one, other, n in groups.size().reset_index().to_numpy().tolist()}
    drawn: dict[tuple[int, int], list[Quote]] = {}
    sample = groups.head(QUOTES_PER_LINK)
    passages = _passages(links.spans.iloc[sample["link"]], corpus)
    for cause, effect, (report, passage, places) in zip(
        sample["cause"], sample["effect"], passages, strict=True
    ):
        name = links.factors[cause].name
        quote = Quote(report, name, "link", None, passage, min(places), max(places))
        drawn.setdefault((cause, effect), []).append(quote)
    pairs = (
        FactorLink(
            links.factors[cause].name,
            links.factors[effect].name,
            count,
            counts.get((effect, cause), 0),
            links.nodes[cause],
            links.nodes[effect],
            tuple(drawn[cause, effect]),
        )
        for (cause, effect), count in counts.items()
    )
    return tuple(sorted(pairs, key=lambda one: (-one.count, one.cause, one.effect)))


def _passages(spans: pd.DataFrame, corpus: Corpus) -> Iterator[tuple[str, str, list[int]]]:
    """Each link's report, its sentences, and the four offsets of its spans in those."""
    ids, texts = (cells.iloc[spans["report"]].tolist() for cells in (corpus.ids, corpus.texts))
    bounds = spans[["sentence_start", "sentence_end", *_OFFSETS]].to_numpy().tolist()
    for report, text, (floor, ceiling, *places) in zip(ids, texts, bounds, strict=True):
        start = max(floor, min(places) - SENTENCE_CONTEXT)
        end = min(ceiling, max(places) + SENTENCE_CONTEXT)
        before, after = "…" * (start > floor), "…" * (end < ceiling)
        shift = len(before) - start
        yield report, before + text[start:end] + after, [place + shift for place in places]


def _table(links: StatedLinks, corpus: Corpus) -> LinkTable:
    def words() -> Iterator[QuoteRow]:
        for first in range(0, len(links.spans), _LINKS_AT_ONCE):
            some = links.spans.iloc[first : first + _LINKS_AT_ONCE]
            for report, passage, places in _passages(some, corpus):
                for start, end in (places[:2], places[2:]):
                    yield report, "", "link", None, passage, start, end, None, None, None

    rows = links.spans[["report", *_OFFSETS]].astype(np.int32).assign(link=range(len(links.spans)))
    names = pd.Index([factor.name for factor in links.factors])
    for side, held in (("cause", links.causes), ("effect", links.effects)):
        rows = rows.merge(held, on="link", how="left")
        rows[side] = pd.Categorical.from_codes(rows[side].fillna(-1).astype(int), names)
    rows["report"] = corpus.ids.to_numpy(object)[rows["report"]]
    return LinkTable(rows, QuoteFile(words()))


def _example(links: StatedLinks, ranks: np.ndarray) -> list[int]:
    """The report that best shows a chain: the most links that go on from another, and then the
    most between factors. One with too many links to take in is the last choice.
    """
    spans = links.spans
    goes_on = (spans["report"] == spans["report"].shift()) & (
        (spans["cause_start"] < spans["effect_end"].shift())
        & (spans["cause_end"] > spans["effect_start"].shift())
    )
    joins = np.isin(np.arange(len(spans)), links.pairs["link"])
    counts = spans.assign(all=1, goes_on=goes_on, joins=joins).groupby("report").sum()
    ranked = counts.assign(
        fits=counts["all"] <= _MOST_ARROWS_IN_EXAMPLE,
        merit=2 * counts["joins"] + counts["goes_on"] - (counts["all"] - counts["joins"]) / 2,
        rank=ranks[counts.index],
    ).sort_values(["fits", "merit", "rank"], ascending=False)
    return [int(report) for report in ranked.index[:1]]

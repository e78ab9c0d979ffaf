"""A draft codebook from the recurring concepts. Its counts and quotes are the coder's own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import pandas as pd

from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.progress import StepCounter, no_progress
from handrail.text.coder import code
from handrail.text.open_coding.grouping import Concept, group_concepts, place_dimensions, theme_of
from handrail.text.open_coding.mentions import boilerplate_of, find_mentions, without
from handrail.text.tokens import checked_texts

_CONCEPT_COLUMNS = ["concept", "factor", "dimension", "reports", "cue"]
_QUOTE_COLUMNS = ["report", "concept", "start", "end", "sentence_start", "sentence_end"]
_MOST_CONCEPTS = 300
_CONTEXT = 60
# In English, then in Chinese.
_DRAFT = (
    "Machine-made draft from {:,} reports. Read the quotes, then rename, merge and delete factors.",
    "机器根据 {:,} 份报告生成的草稿。请核对引文，再改名、合并或删除因素。",
)
_SOURCE = ("Machine-made draft", "机器生成的草稿")
_COUNT = ("In {:,} of {:,} reports: {}", "见于 {:,} 份报告（共 {:,} 份）：{}")


@dataclass(frozen=True, eq=False)
class Proposal:
    """Concepts, and the draft that codes them. `book` is None if there are none.

    `concepts` has the columns concept, factor, dimension, reports (a count) and cue (the commonest
    of its cues). `quotes` has report (a position), concept, start, end, sentence_start and
    sentence_end. `comments` gives counts and examples for each new factor.
    """

    concepts: pd.DataFrame
    quotes: pd.DataFrame
    book: Codebook | None
    comments: Mapping[str, str]


def propose_codebook(
    texts: Iterable[object],
    book: Codebook | None = None,
    progress: StepCounter | None = None,
) -> Proposal:
    """Draft a codebook by open coding, from the cause phrases that recur in the reports.

    Parameters
    ----------
    texts
        The reports, as a list or a column of a table. A missing value counts as an empty text.
    book
        A codebook to extend. Only the concepts that its cues mostly miss are added to it.
    progress
        Called with the number of steps done and their total.

    Returns
    -------
    Proposal
        `book` is the draft, or None if no new concept was found. `concepts` lists each concept
        with its factor and its count of reports, and `quotes` where it occurs. `comments` has
        counts and examples for each new factor, to pass to `write_codebook`.

    Examples
    --------
    >>> import handrail as hr
    >>> texts = ["The plank broke.", "A plank broke and he fell.", "He had no harness."]
    >>> proposal = hr.propose_codebook(texts)
    >>> proposal.concepts[["concept", "reports"]].values.tolist()
    [['Lack of harness', 1], ['Plank broke', 2]]
    """
    step = progress or no_progress
    reports = checked_texts(texts)
    step(0, 3)
    cleaned = without(boilerplate_of(reports), reports)
    mentions = find_mentions(cleaned)
    step(1, 3)
    least = 1 if len(reports) < 10 else 2 + len(reports) // 4000
    counts = _report_counts(mentions)
    mentions = mentions[mentions["concept"].isin(counts[counts >= least].index[:_MOST_CONCEPTS])]
    quotes = _quotes(mentions, reports, cleaned)
    step(2, 3)
    if book:
        quotes = _missed(quotes, book, reports)
    counts = _report_counts(quotes)
    quotes = quotes[quotes["concept"].isin(counts[counts >= least].index)].reset_index(drop=True)
    if quotes.empty:
        proposal = Proposal(pd.DataFrame(columns=_CONCEPT_COLUMNS), quotes, None, {})
    else:
        proposal = _draft(mentions, quotes, reports, book, least)
    step(3, 3)
    return proposal


def _report_counts(rows: pd.DataFrame) -> "pd.Series[int]":
    return rows.groupby("concept")["report"].nunique().sort_values(ascending=False, kind="stable")


def _factor(name: str, dimension: str, mentions: pd.DataFrame) -> Factor:
    cues = mentions.value_counts(["safeguard", "cue"]).index.tolist()
    return Factor(
        name,
        dimension,
        hazards=tuple(cue for safeguard, cue in cues if not safeguard),
        safeguards=tuple(cue for safeguard, cue in cues if safeguard),
    )


def _quotes(mentions: pd.DataFrame, reports: list[str], cleaned: list[str]) -> pd.DataFrame:
    """What the coder finds with each concept's cues. Of nested quotes, the longest is kept."""
    if mentions.empty:
        return pd.DataFrame(columns=_QUOTE_COLUMNS)
    factors = [_factor(str(name), "all", own) for name, own in mentions.groupby("concept")]
    quotes = code(Codebook("concepts", (Dimension("all"),), tuple(factors)), reports).quotes
    quotes = quotes.rename(columns={"factor": "concept"})
    places = zip(quotes["report"], quotes["start"], strict=True)
    quotes = quotes.loc[[cleaned[report][start] != " " for report, start in places]]
    # Of two concepts with one quote, the longer name is the more exact.
    quotes = quotes.assign(length=quotes["concept"].str.len())
    quotes = quotes[~quotes["concept"].isin(_too_wide(mentions, quotes))]
    order = ["report", "start", "end", "length"]
    quotes = quotes.sort_values(order, ascending=[True, True, False, False])
    reach = quotes.groupby("report")["end"].cummax()
    quotes = quotes[quotes["end"] == reach].drop_duplicates(["report", "end"])
    return quotes[_QUOTE_COLUMNS]


def _too_wide(mentions: pd.DataFrame, quotes: pd.DataFrame) -> list[str]:
    """Safeguards whose cue overmatches: "ladder" also finds "did not secure the ladder"."""
    stated, found = _report_counts(mentions[mentions["safeguard"]]), _report_counts(quotes)
    wide = stated.index[found.reindex(stated.index, fill_value=0) >= 2 * stated]
    return [name for name in wide if not theme_of(name)]


def _missed(quotes: pd.DataFrame, book: Codebook, reports: list[str]) -> pd.DataFrame:
    """The quotes that overlap none of the book's, for the concepts that it mostly misses."""
    coded = code(book, reports).quotes
    pairs = quotes.reset_index().merge(coded, on=["report", "sentence_start"], suffixes=("", "_"))
    overlap = (pairs["start"] < pairs["end_"]) & (pairs["start_"] < pairs["end"])
    missed = pd.Series(~quotes.index.isin(pairs["index"][overlap]), quotes.index)
    return quotes[missed & (missed.groupby(quotes["concept"]).transform("mean") > 0.5)]


def _draft(
    mentions: pd.DataFrame,
    quotes: pd.DataFrame,
    reports: list[str],
    book: Codebook | None,
    least: int,
) -> Proposal:
    counts = _report_counts(quotes)
    usual = mentions.value_counts(["concept", "family", "topic", "cue"]).reset_index()
    usual = usual.drop_duplicates("concept").set_index("concept").loc[counts.index]
    found_in = {name: frozenset(own) for name, own in quotes.groupby("concept")["report"]}
    described = zip(usual.index, usual["family"], usual["topic"], strict=True)
    groups = group_concepts([Concept(*row, found_in[row[0]]) for row in described], 2 * least - 1)
    chinese = bool(mentions["chinese"].mean() > 0.5)
    draft = _DRAFT[chinese].format(len(reports))
    base = book or Codebook("draft", (), ())
    dimensions = place_dimensions(base.dimensions, chinese)
    taken = {factor.name for factor in base.factors}

    rows = []
    for concept, group in groups.items():
        name = group.chinese if chinese else group.english
        while name in taken:
            name += "（补充）" if chinese else " (more)"
        dimension = dimensions[group.dimension].name
        rows.append((concept, name, dimension, counts[concept], usual["cue"][concept]))
    concepts = pd.DataFrame(rows, columns=_CONCEPT_COLUMNS)
    concepts["dimension"] = concepts.groupby("factor")["dimension"].transform("first")
    used = [one for one in dimensions.values() if one.name in set(concepts["dimension"])]
    ordered = tuple(dict.fromkeys([*base.dimensions, *used]))
    rank = {dimension.name: number for number, dimension in enumerate(ordered)}
    concepts = concepts.sort_values("dimension", key=lambda names: names.map(rank), kind="stable")

    factors, comments = [], {}
    for label, own in concepts.groupby("factor", sort=False):
        members = own["concept"].tolist()
        cued = mentions[mentions["concept"].isin(members)]
        factor = _factor(str(label), own["dimension"].iloc[0], cued)
        definition = ("；" if chinese else "; ").join(members)
        factors.append(replace(factor, definition=definition, source=_SOURCE[chinese]))
        comments[factor.name] = _comment(own, quotes, reports, chinese)
    description = f"{base.description} {draft}".strip()
    drafted = replace(
        base, dimensions=ordered, factors=(*base.factors, *factors), description=description
    )
    return Proposal(concepts.reset_index(drop=True), quotes, drafted, comments)


def _comment(
    concepts: pd.DataFrame, quotes: pd.DataFrame, reports: list[str], chinese: bool
) -> str:
    """A factor's counts, and a quote for each of its two commonest concepts."""
    own = quotes[quotes["concept"].isin(concepts["concept"])]
    counts = concepts[["concept", "reports"]].head(8).to_numpy()
    listing = ", ".join(f"{name} ({count})" for name, count in counts)
    lines = [_COUNT[chinese].format(own["report"].nunique(), len(reports), listing)]
    for name, _ in counts[:2]:
        report, _, start, end, floor, ceiling = own[own["concept"] == name].iloc[0]
        first, last = max(floor, start - _CONTEXT), min(ceiling, end + _CONTEXT)
        words = " ".join(reports[report][first:last].split())
        lines.append(f'"{"…" * int(first > floor)}{words}{"…" * int(last < ceiling)}"')
    return "\n".join(lines)

"""The bundled factors that a draft starts from, fitted to one corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from handrail.model.codebook import Codebook, Factor, Translation
from handrail.text.coder import Coding
from handrail.text.open_coding.naming import mishap_dimension
from handrail.text.open_coding.recurring import IN_THE_ACCIDENT

EVENT = "event"
# Where fewer reports than this have a known event, its few matches are mostly false.
_FITTING_EVENTS = 0.3
_RAREST_EVENT = 0.01
_IN_PASSING = 0.4
_OTHER = (
    ("{} (other)", "{} Not counted here: {}.", "; "),
    ("{}（其他）", "{}此处不含：{}。", "、"),
)


def as_a_start(known: Codebook, chinese: bool) -> Codebook:
    """Things and activities lose their `one_of`, as the corpus's own will stand among them."""
    if chinese:
        known = replace(known.in_language("zh"), zh=Translation())
    dimensions = [
        replace(one, one_of=False, needs=()) if one.name in ("involved", "activity") else one
        for one in known.dimensions
    ]
    return replace(known, dimensions=(*dimensions, mishap_dimension(chinese)))


def fitting_events(known: Codebook, table: pd.DataFrame, least: int) -> list[Factor]:
    """All that occur, commonest first, or none. Without its rivals, an event gets their reports."""
    events = {one.name: one for one in known.factors if one.dimension == EVENT}
    counts = table[list(events)].sum().sort_values(ascending=False, kind="stable")
    if counts.sum() < _FITTING_EVENTS * len(table):
        return []
    return [events[x] for x in counts.index[counts >= max(least, _RAREST_EVENT * len(table))]]


def relevance(coding: Coding, passages: pd.DataFrame) -> dict[str, float]:
    """For each factor, the share of its reports that have it in a sentence about the accident."""
    told = passages.loc[passages["role"].isin(IN_THE_ACCIDENT), ["report", "start"]]
    quotes = pd.merge_asof(
        coding.quotes.sort_values("sentence_start"),
        told.rename(columns={"start": "told"}).sort_values("told"),
        left_on="sentence_start",
        right_on="told",
        by="report",
        direction="forward",
    )
    inside = quotes["told"] < quotes["sentence_end"]
    shares = inside.groupby([quotes["factor"], quotes["report"]]).any().groupby("factor").mean()
    return {str(name): share for name, share in shares.items() if share >= _IN_PASSING}


def shared_quotes(quotes: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """Of each factor's quotes (`factor`), the `share` that overlap those of an `other`."""
    pairs = quotes.reset_index().merge(others, on=["report", "sentence_start"], suffixes=("", "_"))
    pairs = pairs[(pairs["start"] < pairs["end_"]) & (pairs["start_"] < pairs["end"])]
    shared = pairs.groupby(["factor", "factor_"])["index"].nunique().reset_index()
    shares = shared["index"] / shared["factor"].map(quotes["factor"].value_counts())
    return pd.DataFrame({"factor": shared["factor"], "other": shared["factor_"], "share": shares})


def without_parts(book: Codebook, parts: Mapping[str, Sequence[Factor]], chinese: bool) -> Codebook:
    """The book with these parts taken out of its wider factors.

    Otherwise one sentence would code both, and the network would find a link that is none.
    """
    names, definitions = dict(book.zh.names), dict(book.zh.definitions)

    def narrowed(factor: Factor) -> Factor:
        if not (own := parts.get(factor.name)):
            return factor

        def worded(name: str, definition: str, language: int) -> tuple[str, str]:
            naming, defining, comma = _OTHER[language]
            return naming.format(name), defining.format(definition, comma.join(x.name for x in own))

        name, definition = worded(factor.name, factor.definition, chinese)
        if factor.name in names:
            zh = names.pop(factor.name), definitions.pop(factor.name, "")
            names[name], definitions[name] = worded(*zh, True)
        cues = tuple(cue for one in own for cue in (*one.hazards, *one.safeguards))
        return replace(factor, name=name, definition=definition, ignore=factor.ignore + cues)

    factors = tuple(map(narrowed, book.factors))
    return replace(book, factors=factors, zh=replace(book.zh, names=names, definitions=definitions))

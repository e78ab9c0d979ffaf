"""A merged factor is coded part by part, so that it is present exactly where a part is."""

from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Ints
from handrail.model.codebook import Codebook
from handrail.text.coder import Coding, code


def _leaves(book: Codebook) -> dict[str, list[str]]:
    """For each factor and each part, the factors of `book.apart()` that it consists of."""
    return {
        one.name: [part.name for part in one.apart()]
        for factor in book.factors
        for one in factor.with_parts()
    }


def _cells(table: pd.DataFrame, rows: Ints, columns: pd.Series) -> Flags:
    return np.asarray(table.to_numpy()[rows, table.columns.get_indexer(pd.Index(columns))])


def _by_leaf(book: Codebook, decided: pd.DataFrame) -> pd.DataFrame:
    """Each decision (report, factor, present) once for each of its factor's leaf parts."""
    parts = decided["factor"].map(_leaves(book))
    return decided.assign(part=parts).explode("part").dropna(subset="part")


def part_labels(book: Codebook, decided: pd.DataFrame, texts: pd.Series) -> pd.DataFrame:
    """Training labels for the parts. A yes to the whole goes to those with cues, or the first."""
    labels = _by_leaf(book, decided).reset_index(drop=True)
    cell = ["report", "factor"]
    shared = labels[labels["present"] & labels.duplicated(cell, keep=False)]
    if len(shared):
        reports, rows = np.unique(shared["report"], return_inverse=True)
        cued = code(book.apart(), texts.iloc[reports]).table
        shown = shared.assign(cued=_cells(cued, rows, shared["part"]))
        uncued = ~shown.groupby(cell)["cued"].transform("any") & ~shown.duplicated(cell)
        labels = labels.drop(shown.index[~(shown["cued"] | uncued)])
    return labels.assign(factor=labels["part"]).drop(columns="part")


def merged_table(book: Codebook, table: pd.DataFrame, how: str = "any") -> pd.DataFrame:
    """A column for each of the book's factors, from the columns of their leaf parts."""
    parts = _leaves(book)
    columns = {one.name: getattr(table[parts[one.name]], how)(axis=1) for one in book.factors}
    return pd.DataFrame(columns)


def merged_coding(book: Codebook, coding: Coding, rejected: pd.DataFrame | None) -> Coding:
    """The coding by `book.apart()` as that of `book`, less the parts that people rejected."""
    whole = {part.name: factor.name for factor in book.factors for part in factor.apart()}
    table, gone = coding.table.copy(), []
    if rejected is not None:
        gone = _by_leaf(book, rejected)[["report", "part"]].to_numpy().tolist()
    for report, part in gone:
        table.iloc[report, list(whole).index(part)] = False

    def renamed(spans: pd.DataFrame) -> pd.DataFrame:
        return spans.assign(factor=spans["factor"].map(whole))

    def where(spans: pd.DataFrame, cells: pd.DataFrame) -> pd.DataFrame:
        return spans[_cells(cells, spans["report"].to_numpy(), spans["factor"])]

    cell = ["report", "factor"]
    quotes = renamed(where(coding.quotes, table))
    hints = renamed(where(coding.hints, table)).drop_duplicates(cell)
    present, ruled_out = merged_table(book, table), merged_table(book, coding.ruled_out, "all")
    reach = quotes.groupby(cell)["end"].cummax().groupby([quotes[key] for key in cell]).shift()
    quoted = pd.MultiIndex.from_frame(hints[cell]).isin(pd.MultiIndex.from_frame(quotes[cell]))
    return replace(
        coding,
        table=present,
        ruled_out=ruled_out,
        ruled_out_quotes=where(renamed(coding.ruled_out_quotes), ruled_out),
        outranked_quotes=where(renamed(coding.outranked_quotes), ~present),
        quotes=quotes[~(quotes["start"] < reach)],
        hints=hints[~quoted],
    )

"""The passages of many reports, as a table."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags, Ints
from handrail.text.links.finder import links_of
from handrail.text.negation import AFFIRMED, NEGATED
from handrail.text.open_coding.chinese import Line
from handrail.text.open_coding.english import Clauses
from handrail.text.open_coding.passages import Passage
from handrail.text.statements import HAZARD, SAFEGUARD, Statements
from handrail.text.tokens import IDEOGRAPH, LETTER, Tokens, batches


def find_faults(reports: list[str]) -> pd.DataFrame:
    """A row per fault that a report states as a fact: `report`, and the fields of a Passage."""
    return _table([part for tokens in batches(reports) for part in _read(tokens, settings=False)])


def find_passages(reports: list[str]) -> pd.DataFrame:
    """The same, and a row for each thing or work that a report names."""
    return _table([part for tokens in batches(reports) for part in _read(tokens, settings=True)])


def _table(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    rows = pd.concat(parts) if parts else pd.DataFrame(columns=["report", *Passage._fields])
    words = dict.fromkeys(("role", "topic", "wording", "cue"), "str")
    rows = rows.astype(
        {"report": np.int64, "start": np.int64, "safeguard": bool, "direct": bool} | words
    )
    return rows.sort_values(["report", "start"], kind="stable", ignore_index=True)


def _read(tokens: Tokens, settings: bool) -> Iterator[pd.DataFrame]:
    if not len(tokens.keys):
        return
    statements = Statements(tokens)
    languages = ((LETTER, Clauses), (IDEOGRAPH, Line))
    readers = [
        reader(tokens, statements.roles, statements.opens)
        for kind, reader in languages
        if kind in tokens.kinds
    ]
    passages = _facts(statements, [one for reader in readers for one in reader.faults()])
    if settings:
        causes = _inside(tokens, links_of(tokens)[:, :3])
        passages += (one for reader in readers for one in reader.settings(causes))
    if passages:
        rows = pd.DataFrame(passages)
        report, origin = tokens.locate(rows["start"].to_numpy())
        start, end = tokens.starts[rows["start"]], tokens.ends[rows["end"] - 1]
        yield rows.assign(report=report, start=start - origin, end=end - origin)


def _facts(statements: Statements, faults: list[Passage]) -> list[Passage]:
    rows = [(*[one.start] * 3, one.end, one.safeguard) for one in faults]
    places = np.array(rows, np.int64).reshape(-1, 5)
    safeguard = places[:, 4] > 0
    kinds = np.where(safeguard, SAFEGUARD, HAZARD)
    said = statements.read(kinds, places[:, :4], np.zeros(len(faults), np.bool_))[:, 0]
    return [faults[at] for at in np.flatnonzero(said == np.where(safeguard, NEGATED, AFFIRMED))]


def _inside(tokens: Tokens, spans: Ints) -> Flags:
    """The tokens within these spans, each a report and two offsets in it."""
    origin = tokens.report_starts[spans[:, 0] - tokens.first_report]
    size = len(tokens.keys) + 1
    opened, closed = (
        np.bincount(tokens.starts.searchsorted(origin + spans[:, at]), minlength=size)
        for at in (1, 2)
    )
    return np.asarray(np.cumsum(opened - closed)[:-1] > 0)

"""The height of a fall, an age and a length of service, read from English and Chinese text.

Each number with a fitting unit is ranked by the words around it in its sentence. A report's
value is the first of the best rank.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from types import MappingProxyType

import numpy as np
import pandas as pd

from handrail.model.errors import HandrailError, suggest
from handrail.text.cleaning import collapse_spaces
from handrail.text.grammar import sentence_openers
from handrail.text.heights import fall_rank, heights
from handrail.text.number_fields import AGE, FALL_HEIGHT, SERVICE, NumberField
from handrail.text.numbers import plain
from handrail.text.tokens import batches, checked_texts
from handrail.text.units import FOOT, Amount
from handrail.text.victims import age_rank, ages, service_rank, services

QUANTITIES: Mapping[str, Mapping[str, float]] = MappingProxyType(
    {
        "fall height": MappingProxyType({"m": 1.0, "ft": FOOT}),
        "age": MappingProxyType({"years": 1.0}),
        "service": MappingProxyType({"years": 1.0, "months": 1 / 12}),
    }
)
_COLUMNS = ["report", "value", "start", "end", "sentence_start", "sentence_end"]
_REACH = 160
_IN_FIELD = 5  # above every rank in running text


@dataclass(frozen=True)
class _QuantityReader:
    amounts: Callable[[str], Iterator[Amount]]
    rank: Callable[[str, str], int]
    field: NumberField


_READERS = {
    "fall height": _QuantityReader(heights, fall_rank, FALL_HEIGHT),
    "age": _QuantityReader(ages, age_rank, AGE),
    "service": _QuantityReader(services, service_rank, SERVICE),
}


def _amounts(reader: _QuantityReader, text: str) -> Iterator[tuple[int, int, float, int]]:
    """Each amount with its rank, which is 0 where the words around it must decide."""
    yield from ((*amount, _IN_FIELD) for amount in reader.field.find(text))
    yield from ((*amount, 0) for amount in reader.amounts(text))


def find_quantity(texts: Iterable[object], kind: str) -> pd.DataFrame:
    """At most one row per report: report, value, start, end, sentence_start and sentence_end.

    `report` is a position from 0 and the offsets count code points. `value` is in the first unit
    of `QUANTITIES[kind]`. A range gives its middle.
    """
    if kind not in _READERS:
        raise HandrailError(f"There is no quantity {kind!r}.", suggest(kind, QUANTITIES))
    strings, reader = checked_texts(texts), _READERS[kind]
    rows = []
    for tokens in batches(strings):
        openers = np.flatnonzero(sentence_openers(tokens))
        starts, ends = tokens.starts[openers], tokens.ends[np.roll(openers, -1) - 1]
        bounds = pairwise([*tokens.report_starts.tolist(), len(tokens.text) + 1])
        for report, (offset, limit) in enumerate(bounds, tokens.first_report):
            closed = collapse_spaces(tokens.text[offset : limit - 1])
            text, best = plain(closed.text), 0
            for start, end, value, rank in _amounts(reader, text):
                span = closed.place(start), closed.place(end - 1) + 1
                first, last = (
                    starts.searchsorted((span[0] + offset, span[1] + offset - 1), "right") - 1
                )
                opening, closing = int(starts[first]) - offset, int(ends[last]) - offset
                before = text[max(closed.position(opening), start - _REACH) : start]
                after = text[end : min(closed.position(closing), end + _REACH)].removesuffix(".")
                if (rank := rank or reader.rank(before, after)) > best:
                    best, row = rank, (report, value, *span, opening, closing)
            if best:
                rows.append(row)
    return pd.DataFrame(rows, columns=_COLUMNS).astype(
        dict.fromkeys(_COLUMNS, "int64") | {"value": "float64"}
    )

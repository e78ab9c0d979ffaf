"""The height of a fall, an age and a length of service, read from English and Chinese text.

Each number with a fitting unit is ranked by the words around it in its sentence. A report's
value is the first of the best rank.
"""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from types import MappingProxyType

import numpy as np
import pandas as pd

from handrail.model.errors import check_choice
from handrail.text.cleaning import collapse_spaces
from handrail.text.grammar import sentence_openers
from handrail.text.heights import fall_rank, heights
from handrail.text.number_fields import AGE, FALL_HEIGHT, SERVICE
from handrail.text.numbers import plain
from handrail.text.tokens import batches, checked_texts
from handrail.text.units import FOOT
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
# For each quantity: its field in a form, its amounts in running text, and their ranking.
_READERS = {
    "fall height": (FALL_HEIGHT, heights, fall_rank),
    "age": (AGE, ages, age_rank),
    "service": (SERVICE, services, service_rank),
}


def find_quantity(texts: Iterable[object], kind: str) -> pd.DataFrame:
    """Extract the height of the fall, or the victim's age or length of service, from each report.

    Parameters
    ----------
    texts
        The reports, as a list or a column of a table. A missing value counts as an empty text.
    kind
        "fall height", "age" or "service".

    Returns
    -------
    DataFrame
        At most one row per report. `report` is its position from 0. `value` is in metres for a
        height and otherwise in years, and is the middle of a range. `start`, `end`,
        `sentence_start` and `sentence_end` are offsets in the text, in code points.

    Examples
    --------
    >>> import handrail as hr
    >>> from handrail.text.quantities import find_quantity
    >>> found = find_quantity(["He tripped.", "He fell 10 ft from a 24-ft ladder."], "fall height")
    >>> found[["report", "value"]]
       report  value
    0       1  3.048
    """
    check_choice("quantity", kind, QUANTITIES)
    field, amounts, rank_of = _READERS[kind]
    rows = []
    for tokens in batches(checked_texts(texts)):
        openers = np.flatnonzero(sentence_openers(tokens))
        starts, ends = tokens.starts[openers], tokens.ends[np.roll(openers, -1) - 1]
        bounds = pairwise([*tokens.report_starts.tolist(), len(tokens.text) + 1])
        for report, (offset, limit) in enumerate(bounds, tokens.first_report):
            closed = collapse_spaces(tokens.text[offset : limit - 1])
            text, best = plain(closed.text), 0
            in_fields = list(field.find(text))
            for at, (start, end, value) in enumerate([*in_fields, *amounts(text)]):
                span = closed.place(start), closed.place(end - 1) + 1
                first, last = (
                    starts.searchsorted((span[0] + offset, span[1] + offset - 1), "right") - 1
                )
                opening, closing = int(starts[first]) - offset, int(ends[last]) - offset
                before = text[max(closed.position(opening), start - _REACH) : start]
                after = text[end : min(closed.position(closing), end + _REACH)].removesuffix(".")
                rank = _IN_FIELD if at < len(in_fields) else rank_of(before, after)
                if rank > best:
                    best, row = rank, (report, value, *span, opening, closing)
            if best:
                rows.append(row)
    return pd.DataFrame(rows, columns=_COLUMNS).astype(
        dict.fromkeys(_COLUMNS, "int64") | {"value": "float64"}
    )

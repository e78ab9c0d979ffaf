"""What a language model is shown of the reports: a sample, and examples of each factor."""

import re
from collections.abc import Sequence
from itertools import accumulate

from handrail.model.codebook import Codebook
from handrail.text.coder import code
from handrail.text.model_pieces import pieces_of
from handrail.text.sampling import shuffle_key

MOST_REPORTS, MOST_CHARACTERS = 120, 48_000
_POOL = 1000  # reports that are coded to choose from
_LONGEST_PASSAGE = 1500
_EXAMPLES, _AROUND_QUOTE = 3, 80
_CAUSE_WORD = re.compile(r"\bcaus|because|due to|原因|由于|导致|造成", re.IGNORECASE)


def sample_of(
    book: Codebook, reports: Sequence[str], longest: int
) -> tuple[list[str], dict[str, list[str]]]:
    """Passages of reports, and sentences by factor. Neither depends on the reports' order.

    Three passages in four come from the reports that the book codes least, the others from any.
    """
    pool = sorted({text for text in reports if text.strip()}, key=shuffle_key)[:_POOL]
    coding = code(book, pool)
    telling = [factor.name for factor in book.factors if factor.kind != "setting"]
    codes = coding.table[telling].sum(axis=1).tolist()
    orders = [iter(range(len(pool))), iter(sorted(range(len(pool)), key=codes.__getitem__))]
    rows: list[int] = []
    for turn in range(1, min(MOST_REPORTS, len(pool)) + 1):
        rows.append(next(row for row in orders[turn % 4 > 0] if row not in rows))
    passages = [_passage(pool[row], min(longest, _LONGEST_PASSAGE)) for row in rows]
    fitting = sum(size <= MOST_CHARACTERS for size in accumulate(map(len, passages)))

    examples: dict[str, list[str]] = {}
    quotes = coding.quotes.drop_duplicates(["factor", "report"]).groupby("factor").head(_EXAMPLES)
    for quote in quotes.to_dict("records"):
        start = max(quote["sentence_start"], quote["start"] - _AROUND_QUOTE)
        end = min(quote["sentence_end"], quote["end"] + _AROUND_QUOTE)
        examples.setdefault(quote["factor"], []).append(pool[quote["report"]][start:end])
    return passages[:fitting], examples


def _passage(text: str, longest: int) -> str:
    """The piece that speaks most of causes. A long report often opens with the firm's history."""
    pieces = (piece for _, piece in pieces_of(text, longest))
    return max(pieces, key=lambda piece: len(_CAUSE_WORD.findall(piece)))

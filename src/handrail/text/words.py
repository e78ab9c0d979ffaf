"""Plain searches, without inflection or negation: whole words, and whole items of a list."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, count

import numpy as np
import pandas as pd

from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.text.matching import build_matcher
from handrail.text.tokens import batches, checked_texts, fold, split

_COLUMNS = ["report", "start", "end"]
_ITEMS_REMEMBERED = 2**16
_SEPARATORS = ",;|、，；｜\r\n"
_ITEM = re.compile(rf"[^\s{_SEPARATORS}](?:[^{_SEPARATORS}]*[^\s{_SEPARATORS}])?")


def find_words(texts: Iterable[object], phrases: Iterable[str]) -> pd.DataFrame:
    """Where the phrases stand as whole words, ignoring case and width: report, start, end."""
    matcher = build_matcher([(0, [tuple(_search_terms(phrases))])])
    found = [np.empty((0, 3), np.int64)]
    for tokens in batches(checked_texts(texts)):
        _, first, _, _, end = matcher.find(tokens, tokens.opens_report).T
        reports, origins = tokens.locate(first)
        rows = [reports, tokens.starts[first] - origins, tokens.ends[end - 1] - origins]
        found.append(np.unique(np.column_stack(rows), axis=0))
    return pd.DataFrame(np.concatenate(found), columns=_COLUMNS)


def find_items(texts: Iterable[object], items: Iterable[str]) -> pd.DataFrame:
    """Where the items stand whole in a list, ignoring case and stray spaces: report, start, end."""
    terms = _search_terms(items)
    for term in terms:
        if not _ITEM.fullmatch(term.strip()):
            raise HandrailError(
                msg(
                    "{term!r} cannot be an item, because it holds a sign that separates items.",
                    term=term,
                ),
                "Give each item by itself, as in [fall, ladder].",
            )
    wanted = set(map(_tidy, terms))
    strings = checked_texts(texts)
    # Most lists lack the item, and a plain search for one of its words shows that quickly.
    telling = re.compile("|".join(re.escape(max(one.split(), key=len)) for one in wanted))
    is_wanted = lru_cache(_ITEMS_REMEMBERED)(lambda item: _tidy(item) in wanted)
    rows = [
        (report, *item.span())
        for report in compress(count(), map(telling.search, map(fold, strings)))
        for item in _ITEM.finditer(strings[report])
        if is_wanted(item[0])
    ]
    return pd.DataFrame(rows, columns=_COLUMNS, dtype=np.int64)


def items_in(text: str) -> dict[str, str]:
    """A list's items as they are written, by the form in which `find_items` compares them."""
    return {_tidy(item): item for item in _ITEM.findall(text)}


def _tidy(item: str) -> str:
    return " ".join((fold(item).rstrip(" .。") or fold(item)).split())


def _search_terms(given: Iterable[str]) -> list[str]:
    terms = [given] if isinstance(given, str) else list(map(str, given))
    for term in terms:
        if not split(term):
            raise HandrailError(
                msg("There is no word to look for in {term!r}.", term=term), "Give a word."
            )
    return terms

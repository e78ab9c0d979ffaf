"""Several codebooks as one, so that a text is read once for all of them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from handrail.model.codebook import CUE_KINDS, Codebook, Factor, Translation, WordLists
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg

NAME_JOINER = " + "
_LIST_IN_CUE = re.compile(r"[<＜《]([^<>＜＞《》]*)[>＞》]")


def join_books(books: Sequence[Codebook]) -> Codebook:
    """One book with the factors of all. Each dimension records the book that it came from."""
    if len(books) == 1:
        return books[0]
    _check_apart(books, "dimension", lambda book: (one.name for one in book.dimensions))
    _check_apart(books, "factor", _factor_names)
    lists: dict[str, Sequence[str]] = {}
    factors = [one for book in books for one in moved(book.factors, book.lists, lists)]
    wordings = [book.zh for book in books]
    return Codebook(
        NAME_JOINER.join(book.name for book in books),
        tuple(replace(one, book=book.name) for book in books for one in book.dimensions),
        tuple(factors),
        " ".join(book.description for book in books if book.description),
        lists,
        Translation(
            "".join(zh.description for zh in wordings),
            {key: text for zh in wordings for key, text in zh.titles.items()},
            {key: text for zh in wordings for key, text in zh.names.items()},
            {key: text for zh in wordings for key, text in zh.definitions.items()},
        ),
    )


def moved(
    factors: Sequence[Factor], own: WordLists, lists: dict[str, Sequence[str]]
) -> list[Factor]:
    """The factors for another book, whose `lists` gain their `own`, renamed if they clash."""
    renamed = {}
    for name, words in own.items():
        free = name
        while lists.get(free, words) != words or (free != name and free in own):
            free += "_"
        lists[free], renamed[name] = words, free
    return [_with_lists(factor, renamed) for factor in factors]


def lists_used(factors: Sequence[Factor], lists: WordLists) -> WordLists:
    cues = (
        cue
        for factor in factors
        for one in factor.with_parts()
        for kind in CUE_KINDS
        for cue in getattr(one, kind)
    )
    named = {name.strip() for cue in cues for name in _LIST_IN_CUE.findall(cue)}
    return {name: words for name, words in lists.items() if name in named}


def with_only(book: Codebook, factors: Sequence[Factor]) -> Codebook:
    """The book with these factors, and no Chinese wording of others."""
    names = {part.name for one in factors for part in one.with_parts()}
    keys = {one.name for one in book.dimensions}
    zh = Translation(
        book.zh.description,
        {key: text for key, text in book.zh.titles.items() if key in keys},
        {key: text for key, text in book.zh.names.items() if key in names},
        {key: text for key, text in book.zh.definitions.items() if key in names},
    )
    return replace(book, factors=tuple(factors), zh=zh)


def book_names(book: Codebook) -> dict[str, str]:
    """For each factor, the name of the book that it belongs to."""
    of_dimension = {one.name: one.book or book.name for one in book.dimensions}
    return {factor.name: of_dimension[factor.dimension] for factor in book.factors}


def _factor_names(book: Codebook) -> list[str]:
    names = [one.name for factor in book.factors for one in factor.with_parts()]
    return [*names, *(book.zh.names[name] for name in names if name in book.zh.names)]


def _check_apart(
    books: Sequence[Codebook], part: str, names: Callable[[Codebook], Iterable[str]]
) -> None:
    for place, book in enumerate(books):
        for earlier in books[:place]:
            if shared := sorted(set(names(book)) & set(names(earlier))):
                raise HandrailError(
                    msg(
                        "The codebooks {name!r} and {other_name!r} both have the {part} {shared}.",
                        name=earlier.name,
                        other_name=book.name,
                        part=msg(part),
                        shared=listed(shared),
                    ),
                    "Use one of the two books, or rename it in a copy of one.",
                )


def _with_lists(factor: Factor, renamed: Mapping[str, str]) -> Factor:
    """The factor with other names for the word lists in its cues."""

    def named(found: re.Match[str]) -> str:
        name = found[1].strip()
        return found[0] if renamed.get(name, name) == name else f"<{renamed[name]}>"

    cues = {
        kind: tuple(_LIST_IN_CUE.sub(named, cue) for cue in getattr(factor, kind))
        for kind in CUE_KINDS
    }
    parts = tuple(_with_lists(part, renamed) for part in factor.parts)
    return replace(factor, parts=parts, **cues)  # type: ignore[arg-type]

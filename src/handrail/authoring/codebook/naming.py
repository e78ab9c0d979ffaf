"""Names for factors and dimensions that take over nothing of another's."""

from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.entries import tidy
from handrail.authoring.codebook.uses import decided_names
from handrail.model.codebook import names_of
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.study.names import code_of, folded


def factor_name(books: Books, name: str, own: str = "") -> str:
    """The tidied name. Another factor's present or former name would take over its decisions."""
    if not (name := tidy(name)):
        raise HandrailError("The factor has no name.", "Type one.")
    book = books.book
    others = [one for each in book.factors if each.name != own for one in names_of(book, each)]
    others += [one for each in book.factors for part in each.parts for one in names_of(book, part)]
    # These stand for the factor as it was before a split.
    others += [one for each in book.factors for one in each.was_part_of]
    if folded(name) in map(folded, [*others, *_from_columns(books, own)]):
        raise HandrailError(
            msg("{name!r} is, or was, the name of a factor.", name=name), "Type a new name."
        )
    # Such a dimension is a variable of the study, as a factor is.
    if folded(name) in (folded(one) for key in book.one_of for one in (key, books.titles[key])):
        raise HandrailError(
            msg("{name!r} is the name of a dimension.", name=name), "Type a new name."
        )
    _require_free_code(books, name)
    return name


def _from_columns(books: Books, but: str) -> list[str]:
    own = names_of(books.book, books.factor(but)) if but else []
    return [name for name in books.study.content.factors if name not in own]


def _require_free_code(books: Books, name: str) -> None:
    """Decisions follow a code, so those on a deleted factor would go to its successor."""
    if not (code := code_of(name)):
        return
    for stored, factor in decided_names(books):
        if factor is None and code_of(stored) == code and folded(stored) != folded(name):
            raise HandrailError(
                msg(
                    "The code {code} was that of {name!r}, whose decisions are still on file.",
                    code=code,
                    name=stored,
                ),
                "Give this factor another code.",
            )


def dimension_title(books: Books, title: str, own: str = "") -> str:
    if not (title := tidy(title)):
        raise HandrailError("The dimension has no name.", "Type one.")
    others = (one for pair in books.titles.items() if pair[0] != own for one in pair)
    if folded(title) in map(folded, others):
        raise HandrailError(
            msg("{name!r} is the name of a dimension.", name=title), "Type a new name."
        )
    # The study's settings name both alike.
    factors = [*books.shown, *(one.name for one in books.shown.values())]
    if folded(title) in map(folded, [*factors, *books.study.content.factors]):
        raise HandrailError(
            msg("{name!r} is, or was, the name of a factor.", name=title), "Type a new name."
        )
    return title

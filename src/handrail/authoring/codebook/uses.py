"""What depends on a factor or a dimension: settings, other dimensions and people's decisions."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from handrail.authoring.changes.references import uses_of
from handrail.authoring.codebook.books import Books
from handrail.formats.decision_log import read_decisions
from handrail.formats.yaml_files import KeyPath
from handrail.model.codebook import factors_named
from handrail.study.coding.stage import decisions_file
from handrail.study.decisions.factor_names import FactorNames


@dataclass(frozen=True)
class Uses:
    settings: Sequence[KeyPath]
    decisions: int
    dimensions: Sequence[str]
    """The titles of those that are coded only where it is."""


def uses(books: Books, names: Collection[str]) -> Uses:
    """Of these dimensions, and of these factors by the names that the study shows."""
    keys = [key for key, one in books.shown.items() if one.name in names]
    own = {part.name for key in keys for part in books.factor(key).with_parts()}
    needing = [
        books.titles[one.name]
        for one in books.book.dimensions
        if one.name not in names and own & {x.name for x in factors_named(books.book, one.needs)}
    ]
    return Uses(uses_of(books.study, *names), decisions_on(books, keys), needing)


def decided_names(books: Books) -> Counter[tuple[str, str | None]]:
    """How many decisions are on file under each name, with the key of the factor that it means."""
    log = decisions_file(books.study)
    stored = Counter(
        (one.factor, one.codebook)
        for one in (read_decisions(log) if log else ())
        if one.present is not None
    )
    names, counts = FactorNames(list(books.shown), books.book), Counter[tuple[str, str | None]]()
    for (name, book), count in stored.items():
        counts[name, names.now(name, book)] += count
    return counts


def decisions_on(books: Books, factors: Collection[str]) -> int:
    return sum(count for (_, key), count in decided_names(books).items() if key in factors)

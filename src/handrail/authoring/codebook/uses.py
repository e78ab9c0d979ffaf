"""What depends on a factor or a dimension: settings, other dimensions and people's decisions."""

from collections import Counter
from collections.abc import Collection

from handrail.authoring.codebook.books import Books
from handrail.formats.decision_log import read_decisions
from handrail.study.coding.stage import decisions_file
from handrail.study.decisions.factor_names import FactorNames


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

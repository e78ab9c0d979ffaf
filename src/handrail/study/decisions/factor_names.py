"""Which of today's factors, and which part of it, a stored name means."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from handrail.model.codebook import Codebook, Factor
from handrail.model.joined_books import NAME_JOINER, book_names
from handrail.study.names import code_of, find_name, folded

Lineage = tuple[str, ...]
"""A factor's name, then those of its part, of that one's part, and so on."""
_FORMERLY = "formerly "


@dataclass(frozen=True)
class Split:
    """A factor as decisions from before a split meant it, and today's factors that share it."""

    name: str
    counted_as: Lineage
    others: tuple[Lineage, ...]


@dataclass(frozen=True)
class FactorNames:
    """The factors that people may decide on, by their present names."""

    names: Sequence[str]
    book: Codebook | None
    dimensions: Mapping[str, str] = field(default_factory=dict)
    """Those of factors that are not the book's."""
    former: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Their earlier names."""

    @property
    def codebook(self) -> str:
        return self.book.name if self.book else ""

    @cached_property
    def _books(self) -> dict[str, str]:
        return book_names(self.book) if self.book else {}

    def book_of(self, name: str) -> str:
        """The codebook to store with a decision on this factor. A column's belongs to them all."""
        return self._books.get(name, self.codebook)

    @cached_property
    def _factors(self) -> dict[Lineage, Factor]:
        def within(factor: Factor, above: Lineage) -> Iterator[tuple[Lineage, Factor]]:
            yield (*above, factor.name), factor
            for part in factor.parts:
                yield from within(part, (*above, factor.name))

        known = {factor.name: factor for factor in self.book.factors} if self.book else {}
        wholes = (
            known.get(name)
            or Factor(name, self.dimensions.get(name, ""), formerly=self.former.get(name, ()))
            for name in self.names
        )
        return dict(found for whole in wholes for found in within(whole, ()))

    def parts(self, lineage: Lineage) -> list[str]:
        factor = self._factors.get(lineage)
        return [part.name for part in factor.parts] if factor else []

    @cached_property
    def choices(self) -> dict[str, tuple[str, ...]]:
        """The factors of each `one_of` dimension."""
        wholes = [self._factors[name,] for name in self.names]
        return {
            dimension: rivals
            for dimension in (self.book.one_of if self.book else ())
            if (rivals := tuple(one.name for one in wholes if one.dimension == dimension))
        }

    def split(self, name: str, codebook: str, format: int = 1) -> Split | None:
        """What a name stood for in a decision of this format, if its factor was split since."""
        stored = self.lineage(name, codebook)
        in_format_1 = self._split_in_format_1(name, codebook, stored) if format == 1 else None
        if in_format_1 or not stored or stored == _today(stored):
            return in_format_1
        others = {
            now: one.was_part_of
            for now, one in self._factors.items()
            if find_name(name, one.was_part_of)
        }
        if not others:
            return None
        # The shortest list is that of the earliest split, and begins with the name of that day.
        return Split(min(others.values(), key=len)[0], _today(stored), tuple(others))

    def _split_in_format_1(self, name: str, codebook: str, stored: Lineage | None) -> Split | None:
        olds = dict.fromkeys(one.split_from for one in self._factors.values())
        for old in filter(None, olds):
            heirs = [now for now, one in self._factors.items() if one.split_from == old]
            source = self.lineage(old, codebook)
            if source is None:
                same_book = codebook == self.book_of(heirs[0][0])
                same_code = same_book and code_of(name) == (code_of(old) or "")
                if stored is None and (same_code or folded(name) == folded(old)):
                    return Split(old, heirs[0], tuple(heirs[1:]))
            # Two different former names are two factors that were merged.
            elif stored and (source in (stored, _today(stored)) or stored == _today(source)):
                return Split(_today(source)[-1], heirs[0], (*heirs[1:], _today(source)))
        return None

    def now(self, name: str, codebook: str) -> str | None:
        """The factor that a stored name means, or that it was merged into."""
        lineage = self.lineage(name, codebook)
        return lineage[0] if lineage else None

    def lineage(self, name: str, codebook: str) -> Lineage | None:
        """By name, former name, words or, last, by code. A former name ends its lineage."""
        code, factors = code_of(name), self._factors
        stored = {codebook, *codebook.split(NAME_JOINER)}
        own = {
            now: factor
            for now, factor in factors.items()
            if stored & {self.book_of(now[0]), *self.book_of(now[0]).split(NAME_JOINER)}
        }
        # A book that was added since must not take over a decision on one of the others.
        if stored.intersection(self._books.values()):
            factors = own
        other_names = self.book.zh.names if self.book else {}
        for meant in (
            [now for now in factors if now[-1] == name],
            [now for now in factors if folded(now[-1]) == folded(name)],
            [now for now in factors if folded(other_names.get(now[-1], "")) == folded(name)],
            [
                # Former names with one code are one factor, in two wordings or languages.
                (*now, _FORMERLY + (code_of(former) or folded(former)))
                for now, factor in factors.items()
                if (former := find_name(name, factor.formerly))
            ],
            [now for now in factors if _words(now[-1]) == _words(name) != ""],
            [now for now in own if code and code_of(now[-1]) == code],
        ):
            # A merged factor may keep the code of a part, which had it first.
            if meant and all(meant[-1][: len(now)] == now for now in meant):
                return meant[-1]
        return None


def _today(lineage: Lineage) -> Lineage:
    return lineage[:-1] if lineage[1:] and lineage[-1].startswith(_FORMERLY) else lineage


def _words(name: str) -> str:
    return folded(name.removeprefix(code_of(name) or ""))

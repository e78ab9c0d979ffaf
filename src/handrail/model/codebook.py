"""Codebooks: factors in dimensions, and the cues by which a text shows each factor."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product
from typing import NamedTuple

from handrail.model.errors import HandrailError, check_choice, listed, suggest
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.model.names import one_or_more

WordLists = Mapping[str, Sequence[str]]
Slot = tuple[str, ...]
"""The phrases that may stand at one place of a cue. A gap has none."""
Term = tuple[Slot, ...]
"""Places that follow each other in the text."""

GAP: Slot = ()
CUE_KINDS = ("hazards", "safeguards", "mentions", "ignore", "weak")
KINDS = ("setting", "cause", "event")
"""The kinds of factor, in the order in which one leads to another."""
SIDES = ("preventing", "mitigating")
"""A barrier prevents the event, or lessens its outcome."""
# The ways to match a cue multiply with each gap.
MAX_GAPS, MAX_TERMS = 3, 5

_PIECE = re.compile(r"\.\.\.|\([^()]*\)|<[^<>()]*>|(?:(?!\.\.\.)[^\s()<>])+|\S")
# Within brackets, and in 3~5 or R&D, these are ordinary signs.
_RELATION = re.compile(r"(?:(?<!\d)[~～]|[~～](?!\d))(?![^()]*\))")
_CONTEXT = re.compile(r"\s[&＆]\s(?![^()]*\))")
_NOT_PLAIN = re.compile(r"\.\.\.|[()<>/*?|\\\[\]{}^+]")
_ESCAPED = re.compile(r"\\([^A-Za-z0-9\s])")
# While a cue is parsed, each escaped sign is a character for private use, from this one on.
_STAND_INS = 0x100000
_SYNTAX = (
    "Write plain words, a/b or (a b/c d) for alternatives, ... for a gap between words, "
    "<name> for a word list, and ~ between a subject, its verb and its object. Endings such as "
    "-s, -ed and -ing are found without a wildcard."
)


def plain_phrase(text: str) -> str:
    """Check that a text is only words, as an alternative or an entry of a word list must be."""
    phrase = unicodedata.normalize("NFKC", text).strip()
    if sign := _NOT_PLAIN.search(phrase):
        raise HandrailError(
            msg("{sign!r} cannot stand in {text!r}.", sign=sign[0], text=text), _SYNTAX
        )
    if not any(one.isalnum() or one == "," or ord(one) >= _STAND_INS for one in phrase):
        raise HandrailError(
            msg("A word is missing{value}.", value=f" at {phrase!r}" if phrase else ""), _SYNTAX
        )
    return phrase


class Cue(NamedTuple):
    """Terms that ~ relates, and those after &, which the report must have said by then."""

    terms: tuple[Term, ...]
    context: tuple[Term, ...] = ()


def parse_cue(cue: str, lists: WordLists) -> Cue:
    """A cue with its word lists filled in. A sign after a backslash stands for itself."""
    signs = dict(enumerate(_ESCAPED.findall(cue), _STAND_INS))
    stand_ins = map(chr, signs)
    plain = _ESCAPED.sub(lambda _: next(stand_ins), cue)

    def restored(term: Term) -> Term:
        if not signs:
            return term
        return tuple(tuple(phrase.translate(signs) for phrase in slot) for slot in term)

    try:
        halves = [_RELATION.split(half) for half in _CONTEXT.split(plain, maxsplit=1)]
        if max(map(len, halves)) > MAX_TERMS:
            raise HandrailError(
                msg("It has more than {max_terms} terms.", max_terms=MAX_TERMS), "Shorten it."
            )
        return Cue(*(tuple(restored(_term(words, lists)) for words in half) for half in halves))
    except HandrailError as error:
        raise HandrailError(
            msg("The cue {cue!r} is faulty. {cause}", cue=cue, cause=error.cause), error.remedy
        ) from None


def _term(words: str, lists: WordLists) -> Term:
    pieces = _PIECE.findall(re.sub(r"…+", "...", words).translate(_ASCII_SIGNS))
    slots = tuple(_slot(piece, lists) for piece in pieces)
    if not slots or GAP in (slots[0], slots[-1]):
        raise HandrailError("It must begin and end with a word.", _SYNTAX)
    if slots.count(GAP) > MAX_GAPS:
        raise HandrailError(
            msg("It has more than {max_gaps} gaps.", max_gaps=MAX_GAPS), "Shorten it."
        )
    return slots


_ASCII_SIGNS = str.maketrans("（）／＜＞《》", "()/<><>")


def _slot(piece: str, lists: WordLists) -> Slot:
    if piece == "...":
        return GAP
    if piece in "()<>":
        raise HandrailError(
            msg("The bracket {piece!r} has no partner, or is nested.", piece=piece), _SYNTAX
        )
    phrases: list[str] = []
    for choice in map(str.strip, piece.removeprefix("(").removesuffix(")").split("/")):
        if choice.startswith("<") and choice.endswith(">"):
            name = choice[1:-1].strip()
            if not lists.get(name):
                remedy = suggest(name, lists) or "Add it under `lists`."
                raise HandrailError(
                    msg("There is no word list {name!r} with words in it.", name=name), remedy
                )
            phrases.extend(map(plain_phrase, lists[name]))
        else:
            phrases.append(plain_phrase(choice))
    return tuple(phrases)


@dataclass(frozen=True)
class Dimension:
    """A group of factors. `name` is the short key that a study's tiers use.

    A report has at most one factor of a dimension that is `one_of`. If the dimension `needs` some
    factors or dimensions, it is coded only where one of those has a cue, by the cue nearest to it.
    """

    name: str
    title: str = ""
    one_of: bool = False
    needs: tuple[str, ...] = ()
    book: str = field(default="", compare=False)
    """Where books were joined, the name of the one that it came from."""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise HandrailError("A dimension has no name.", "Give it a short one.")
        vars(self).update(title=self.title or self.name, needs=one_or_more(self.needs))


@dataclass(frozen=True)
class Barrier:
    """What has failed where a cause is found, such as a guardrail. `zh` is its Chinese name."""

    name: str
    side: str
    zh: str = ""

    def __post_init__(self) -> None:
        vars(self).update(name=" ".join(self.name.split()))
        if not self.name:
            raise HandrailError("A barrier has no name.", "Give it one, such as Guardrail.")
        check_choice("side", self.side, SIDES)

    def in_language(self, language: str) -> "Barrier":
        return Barrier(self.zh, self.side) if language == "zh" and self.zh.strip() else self


@dataclass(frozen=True)
class Factor:
    """Something that a report may show. It takes states[0] if it is found, otherwise states[1].

    A `hazards` cue shows the factor, and rules it out when negated. A `safeguards` cue shows it
    when negated or lacking, and rules it out when affirmed. A `mentions` cue shows it whatever the
    sentence says. Words that match an `ignore` cue count for none of these. `formerly` holds
    earlier names, by which coding decisions follow a renamed factor. `parts` holds the factors
    that were merged into it, each with its own cues: it is found wherever one of them is.

    In a `one_of` dimension, the factor of the highest `priority` among those with a cue is given.
    A `weak` cue is a hazard that counts only where no other kind of cue shows any of them.
    `split_from` names the factor that, in decisions of format 1, stood for this one too.
    `was_part_of` has the names of a factor that it was split off, and that another has `formerly`.
    A cause with a `barrier` is the failure of that barrier.
    """

    name: str
    dimension: str
    definition: str = ""
    hazards: tuple[str, ...] = ()
    safeguards: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    states: tuple[str, ...] = ("yes", "no")
    bad_state: str = "yes"
    source: str = ""
    mentions: tuple[str, ...] = ()
    formerly: tuple[str, ...] = ()
    parts: tuple["Factor", ...] = ()
    kind: str = "cause"
    weak: tuple[str, ...] = ()
    priority: int = 0
    split_from: str = ""
    barrier: Barrier | None = None
    was_part_of: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        vars(self).update(parts=tuple(self.parts))
        for key in (*CUE_KINDS, "states", "formerly", "was_part_of"):
            vars(self)[key] = one_or_more(getattr(self, key))
        if not self.name.strip():
            raise HandrailError("A factor has no name.", "Give it one.")
        check_choice("kind", self.kind, KINDS)
        if len(self.states) != 2 or repeated(self.states):
            raise HandrailError(
                msg(
                    "Factor {name!r} needs two different states, not {states}.",
                    name=self.name,
                    states=listed(self.states),
                ),
                "Give the state when it is found in a report, then the other, as in [yes, no].",
            )
        if self.bad_state not in self.states:
            raise HandrailError(
                msg(
                    "The bad state {bad_state!r} is not a state of factor {name!r}.",
                    bad_state=self.bad_state,
                    name=self.name,
                ),
                msg("Set `bad_state` to one of {states}.", states=listed(self.states)),
            )

    @property
    def has_cues(self) -> bool:
        showing = (kind for kind in CUE_KINDS if kind != "ignore")
        return any(getattr(one, kind) for kind, one in product(showing, self.with_parts()))

    @property
    def failed_barrier(self) -> Barrier | None:
        """Its own, or that of its parts, if all of them are barriers of one side."""
        if self.barrier or not self.parts:
            return self.barrier
        own = [barrier for part in self.parts if (barrier := part.failed_barrier)]
        if len(own) < len(self.parts) or len({one.side for one in own}) > 1:
            return None
        return Barrier(" / ".join(dict.fromkeys(one.name for one in own)), own[0].side)

    def with_parts(self) -> list["Factor"]:
        """The factor, its parts, and theirs."""
        return [self, *(one for part in self.parts for one in part.with_parts())]

    def apart(self) -> list["Factor"]:
        """Factors without parts that together find what this one does."""
        if not self.parts:
            return [self]
        least = [
            replace(one, dimension=self.dimension, ignore=(*one.ignore, *self.ignore))
            for part in self.parts
            for one in part.apart()
        ]
        own = replace(self, parts=())
        return [*least, own] if own.has_cues else least


@dataclass(frozen=True)
class Translation:
    """A codebook's wording in another language, by the keys and names of the book itself."""

    description: str = ""
    titles: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    definitions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Codebook:
    """Factors in their dimensions, with the cues by which a text shows each.

    `read_codebook` makes one from a file or a bundled name.

    Parameters
    ----------
    name
        The codebook's name.
    dimensions
        The groups of factors.
    factors
        The factors, each with its dimension and cues.
    description
        What the codebook is for.
    lists
        The word lists that cues name as <name>, as {name: words}.
    zh
        The Chinese wording of its description, titles, names and definitions.

    Examples
    --------
    >>> import handrail as hr
    >>> falls = hr.read_codebook("falls")
    >>> short = hr.Codebook("short", falls.dimensions, falls.factors[:2], lists=falls.lists)
    >>> len(short.factors)
    2
    """

    name: str
    dimensions: tuple[Dimension, ...]
    factors: tuple[Factor, ...]
    description: str = ""
    lists: WordLists = field(default_factory=dict, hash=False, repr=False)
    zh: Translation = field(default_factory=Translation, hash=False, repr=False)

    def __post_init__(self) -> None:
        vars(self).update(
            dimensions=tuple(self.dimensions),
            factors=tuple(self.factors),
            lists={name: one_or_more(words) for name, words in self.lists.items()},
        )
        for kind, parts in (("dimension", self.dimensions), ("factor", self.factors)):
            if twice := repeated([part.name for part in parts]):
                raise HandrailError(
                    msg(
                        "The codebook has the {kind} {twice} twice.", kind=kind, twice=listed(twice)
                    ),
                    "Rename one.",
                )
        for factor in self.factors:
            check_dimension(factor, self.dimensions)
            for one, kind in product(factor.with_parts(), CUE_KINDS):
                for cue in getattr(one, kind):
                    parse_cue(cue, self.lists)

    def apart(self) -> "Codebook":
        """The book with each merged factor's parts in its place."""
        if not any(factor.parts for factor in self.factors):
            return self
        return replace(
            self,
            dimensions=self._needing(lambda factor: [one.name for one in factor.apart()]),
            factors=tuple(one for each in self.factors for one in each.apart()),
        )

    @property
    def one_of(self) -> tuple[str, ...]:
        """The dimensions whose factors exclude each other."""
        return tuple(dimension.name for dimension in self.dimensions if dimension.one_of)

    def _needing(self, names: Callable[[Factor], Sequence[str]]) -> tuple[Dimension, ...]:
        """The dimensions, with other names for the factors that they need."""
        return tuple(
            replace(one, needs=tuple(chain(*map(names, factors_named(self, one.needs)))))
            for one in self.dimensions
        )

    @property
    def other_names(self) -> dict[str, str]:
        """Each factor's name in the other language, if it has one."""
        names = self.zh.names
        return {one.name: names[one.name] for one in self.factors if one.name in names}

    def in_language(self, language: str) -> "Codebook":
        """Give the codebook as a report in some language shows it.

        Parameters
        ----------
        language
            "zh" for Chinese. Any other gives the book unchanged.

        Returns
        -------
        Codebook
            The translated book. The names that it had become its `other_names`.

        Examples
        --------
        >>> import handrail as hr
        >>> book = hr.read_codebook("falls").in_language("zh")
        >>> "D1 Inadequate personal protection" in book.other_names.values()
        True
        """
        if language != "zh":
            return self
        zh = self.zh

        def translated(factor: Factor) -> Factor:
            return replace(
                factor,
                name=zh.names.get(factor.name, factor.name),
                definition=zh.definitions.get(factor.name, factor.definition),
                parts=tuple(map(translated, factor.parts)),
                barrier=factor.barrier and factor.barrier.in_language(language),
            )

        return replace(
            self,
            description=zh.description or self.description,
            dimensions=tuple(
                replace(one, title=zh.titles.get(one.name, one.title))
                for one in self._needing(lambda factor: [translated(factor).name])
            ),
            factors=tuple(map(translated, self.factors)),
            zh=Translation(
                titles={key: key for key in zh.titles},
                names={new: old for old, new in zh.names.items()},
            ),
        )


def factors_named(book: Codebook, names: Sequence[str]) -> list[Factor]:
    """The factors and parts that have or had one of these names, or are in such a dimension."""
    return [
        one
        for factor in book.factors
        for one in factor.with_parts()
        if {one.name, *one.formerly, factor.dimension}.intersection(names)
    ]


def names_of(book: Codebook, factor: Factor) -> list[str]:
    """Every name by which a study or a decision may refer to the factor or to a part of it."""
    return [
        name
        for one in factor.with_parts()
        for name in (one.name, book.zh.names.get(one.name), *one.formerly)
        if name
    ]


def check_dimension(factor: Factor, dimensions: Sequence[Dimension]) -> None:
    """Refuse a factor whose dimension is not among these."""
    names = [dimension.name for dimension in dimensions]
    if factor.dimension not in names:
        raise HandrailError(
            msg(
                "Factor {name!r} is in the unknown dimension {dimension!r}.",
                name=factor.name,
                dimension=factor.dimension,
            ),
            suggest(factor.dimension, names) or "Add it under `dimensions`.",
        )

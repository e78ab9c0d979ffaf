"""The names that a study's settings may use, found without reading a report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from handrail.study.coding.books import study_book
from handrail.study.former_names import with_former_names
from handrail.study.names import ENGLISH_NAMES, Aliases, find_name, in_language
from handrail.study.settings import Study

Kind = Literal["node", "dimension"]


class Named(NamedTuple):
    kind: Kind
    name: str


@dataclass(frozen=True)
class StudyNames:
    nodes: tuple[str, ...]
    """Factors, `one_of` dimensions, the outcome, and the nodes of a hierarchy or a tree."""
    dimensions: Mapping[str, tuple[str, ...]]
    """Each with its factors."""
    aliases: Aliases
    coded: frozenset[str]
    """The codebooks' factors."""
    choices: frozenset[str]
    """The `one_of` dimensions as nodes. Their states are factors."""

    def meant(self, typed: object, kinds: Iterable[Kind]) -> Named | None:
        """What was typed, as the first of these kinds that has it."""
        for kind in kinds:
            if kind == "node":
                name = find_name(str(typed), self.nodes, self.aliases)
            else:
                name = find_name(str(typed), self.dimensions)
            if name:
                return Named(kind, name)
        return None

    def after(self, moves: Mapping[Named, str | None]) -> "StudyNames":
        """With new names, and without those that move to None."""

        def moved(kind: Kind, names: Iterable[str]) -> tuple[str, ...]:
            new = (moves.get(Named(kind, name), name) for name in names)
            return tuple(dict.fromkeys(filter(None, new)))

        dimensions = dict.fromkeys(moved("dimension", self.dimensions), ())
        kept = {x: other for x, other in self.aliases.items() if Named("node", x) not in moves}
        former = {
            x: olds for x, olds in self.aliases.former.items() if Named("node", x) not in moves
        }
        nodes, aliases = moved("node", self.nodes), Aliases(kept, former)
        return replace(self, nodes=nodes, dimensions=dimensions, aliases=aliases)


def study_names(study: Study) -> StudyNames:
    settings, book = study.content, study_book(study)
    coded = [one.name for one in book.factors] if book else []
    other_names, choices = dict(book.other_names) if book else {}, []
    dimensions: dict[str, list[str]] = {}
    if book:
        for one in book.dimensions:
            dimensions[one.name] = [x.name for x in book.factors if x.dimension == one.name]
            if one.one_of:
                other = book.zh.titles.get(one.name)
                choices.append(one.title if other == one.name else one.name)
                other_names |= {choices[-1]: other} if other else {}
    own = []
    for key, sources in settings.factors.items():
        own.append(find_name(key, coded, other_names) or in_language(key, settings.language))
        if dimension := next((one.dimension for one in sources if one.dimension), None):
            dimensions = {key: [x for x in xs if x != own[-1]] for key, xs in dimensions.items()}
            dimensions.setdefault(dimension, []).append(own[-1])
    if settings.outcome:
        own.append(in_language(settings.outcome.name, settings.language))
    other_names |= {name: ENGLISH_NAMES[name] for name in own if name in ENGLISH_NAMES}
    if hierarchy := settings.hierarchy:
        own += hierarchy.groups
        if not find_name(hierarchy.top.name, own, other_names):
            own.append(hierarchy.top.name)
    if tree := settings.fault_tree:
        events = (one for one in tree.events if not find_name(one, [*coded, *own], other_names))
        own += [
            *tree.gates,
            *events,
            *(x for one in tree.common_cause.values() for x in one.members),
        ]
    return StudyNames(
        nodes=tuple(dict.fromkeys([*coded, *choices, *own])),
        dimensions={name: tuple(factors) for name, factors in dimensions.items()},
        aliases=with_former_names(other_names, study, book),
        coded=frozenset(coded),
        choices=frozenset(choices),
    )

"""What a study offers to build on: its factors, dimensions, columns and nodes. It needs no run."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count

from handrail.analyses.measures.asked import usable_objectives
from handrail.analyses.time.settings import TimeKeys
from handrail.analyses.time.stage import check_time
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.progress import no_progress
from handrail.study.names import OtherNames, find_name, folded
from handrail.study.roles.assigning import assign_roles
from handrail.study.run import Run
from handrail.study.settings import with_settings
from handrail.study.tables.columns import as_yes_no
from handrail.study.variables import Variable


@dataclass(frozen=True)
class Node:
    states: tuple[str, ...]
    bad_state: str | None


@dataclass(frozen=True)
class Dimension:
    title: str
    factors: tuple[str, ...]
    """Its yes/no factors in the network."""
    causes: tuple[str, ...]


@dataclass(frozen=True)
class Choices:
    dimensions: Mapping[str, Dimension] = field(default_factory=dict)
    removable: Mapping[str, str] = field(default_factory=dict)
    """The causes and settings on which a measure can act, each with words for what it removes."""
    columns: tuple[str, ...] = ()
    """Those with both yes and no, and nothing else."""
    nodes: Mapping[str, Node] = field(default_factory=dict)
    """Of the network, those above the factors first."""
    objectives: tuple[str, ...] = ()
    outcome: str | None = None
    other_names: OtherNames = field(default_factory=dict)

    @property
    def factors(self) -> list[str]:
        return [name for one in self.dimensions.values() for name in one.factors]

    def meant(self, typed: str, among: Iterable[str]) -> str:
        """A name that means nothing stays as typed, so that it can be seen and removed."""
        return find_name(typed, among, self.other_names) or typed

    def dimension_label(self, key: str) -> str:
        if (one := self.dimensions.get(key)) is None:
            return key
        return t("{name} (whole dimension)", name=one.title)

    def free_name(self, wanted: str, taken: Iterable[str]) -> str:
        """A name for a new node that no other has."""
        used, longer = set(map(folded, [*self.nodes, *taken])), t("{name} as a whole", name=wanted)
        numbered = (f"{wanted} {number}" for number in count(2))
        return next(name for name in chain([wanted, longer], numbered) if folded(name) not in used)

    def group_names(self, unlike: Collection[str] = ()) -> dict[str, str]:
        """For each dimension that has causes, a name for the node above them."""
        names: dict[str, str] = {}
        for key, one in self.dimensions.items():
            if one.causes:
                names[key] = self.free_name(one.title, [*unlike, *names.values()])
        if not names:
            raise HandrailError(
                "The study has no yes/no causes.", "Add some to the codebook first."
            )
        return names


def study_choices(study: Document[TimeKeys]) -> Choices:
    """As many as a broken study allows, so that what breaks it can be changed."""
    run = Run(study, no_progress)
    try:
        roles = run.roles
    except HandrailError:
        bare = with_settings(study, hierarchy=None, fault_tree=None)
        try:
            roles = assign_roles(bare, run.coded)
        except HandrailError:
            return Choices()
    main_curve = None
    with suppress(HandrailError):
        main_curve = plan.resilience.nodes[0] if (plan := check_time(run)) else None
    book, table = run.coded.book, run.coded.corpus.table
    titles = {one.name: one.title for one in book.dimensions} if book else {}
    inside: dict[str, list[Variable]] = {}
    for factor in roles.predictors:
        if not factor.graded:
            inside.setdefault(factor.dimension, []).append(factor)
    coded = [one for each in roles.predictors for one in each.as_coded]
    coded.sort(key=lambda one: not one.is_cause)
    nodes = [*reversed(roles.upper), *roles.predictors, *roles.outcomes, *roles.adjusters]
    return Choices(
        dimensions={
            key: Dimension(
                titles.get(key) or t(key[:1].upper() + key[1:]),
                tuple(one.name for one in factors),
                tuple(one.name for one in factors if one.is_cause),
            )
            for key, factors in inside.items()
        },
        removable={
            one.name: one.label(one.failure)
            for one in coded
            if one.kind != "event" and (one.bad_state or not one.graded)
        },
        columns=tuple(
            name
            for name, cells in table.items()
            if isinstance(name, str)
            and (answers := as_yes_no(cells)) is not None
            and answers[cells.notna()].nunique() == 2
        ),
        nodes={one.name: Node(one.states, one.bad_state) for one in nodes},
        objectives=tuple(usable_objectives(study, roles, main_curve)),
        outcome=roles.outcome.name if roles.outcome else None,
        other_names=roles.other_names,
    )

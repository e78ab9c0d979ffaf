"""The study's fault tree, with events matched to factors: from settings, a file or dimensions."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from handrail.formats.fault_trees import read_fault_tree
from handrail.formats.tree_yaml import build_tree
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.fault_tree import FaultTree, TreeGate
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.study.coding.books import study_book
from handrail.study.former_names import with_former_names
from handrail.study.names import OtherNames, find_name
from handrail.study.settings import Study, beside_study
from handrail.study.settings.fault_tree import FaultTreeSettings
from handrail.study.variables import Variable, find_variable, other_names_of

USUAL_TOP = "Any factor"


@dataclass(frozen=True, eq=False)
class SourcedTree:
    tree: FaultTree
    """The events that are factors have their names, and are unrated."""
    origin: str
    factors: Mapping[str, Variable]
    columns: Mapping[str, str]
    files: tuple[Path, ...]

    @property
    def given(self) -> dict[str, float]:
        """The events that are no factors, with their chances."""
        chances = {**self.tree.probabilities, **self.tree.house}
        return {name: float(chance) for name, chance in chances.items() if name not in self.factors}


def tree_form(study: Study) -> str:
    """How the study's tree enters its network: gates, noisy-or, tables or none."""
    if (settings := study.content.fault_tree) is None:
        return "none"
    coded = study.content.outcome or settings.columns
    return settings.network or ("noisy-or" if coded else "gates")


def source_tree(
    study: Study, factors: Mapping[str, Variable], kept_out: Container[str]
) -> SourcedTree:
    settings = study.content.fault_tree
    assert settings is not None
    dimensions: dict[str, list[str]] = {}
    for name, factor in factors.items():
        if factor.is_cause and not factor.graded and name not in kept_out:
            dimensions.setdefault(factor.dimension, []).append(name)
    files = tuple(beside_study(study, name) for name in settings.file)
    if files:
        time = settings.mission_time if "mission_time" in settings.model_fields_set else None
        origin, tree = "file", read_fault_tree(files, settings.top, time)
    elif settings.gates:
        origin, tree = "written", _written(study, settings, factors, dimensions)
    with study.source.at("fault_tree"):
        if not (files or settings.gates):
            top = TreeGate(settings.top or USUAL_TOP, "or", tuple(dimensions))
            origin, tree = "dimensions", FaultTree(top.name, [top], {}, unrated=dimensions)
        other_names = other_names_of(factors.values())
        if files:  # A file is not rewritten when a factor is renamed.
            other_names = with_former_names(other_names, study, study_book(study))
        tree = _tied(tree, factors, {} if files else dimensions, other_names)
        used = {name: factors[name] for name in tree.unrated if name in factors}
        _check_events(tree, used)
    columns = {}
    for name, column in settings.columns.items():
        with study.source.at("fault_tree", "columns", name):
            if (gate := find_name(name, tree.gates)) is None:
                raise HandrailError(
                    msg("The tree has no gate {name!r}.", name=name), suggest(name, tree.gates)
                )
        columns[gate] = column
    return SourcedTree(tree, origin, used, columns, files)


def _written(
    study: Study,
    settings: FaultTreeSettings,
    factors: Mapping[str, Variable],
    dimensions: Mapping[str, list[str]],
) -> FaultTree:
    at = partial(study.source.at, "fault_tree")
    rated = [name for name, event in settings.events.items() if event.model_fields_set - {"label"}]
    members = [member for group in settings.common_cause.values() for member in group.members]
    for name in [*rated, *members]:
        if find_name(name, [*factors, *dimensions], other_names_of(factors.values())):
            with at("events" if name in rated else "common_cause", name):
                raise HandrailError(
                    msg(
                        "{name!r} is a factor or a dimension, so the reports give its share.",
                        name=name,
                    ),
                    "Remove its own value, or give the event another name.",
                )

    def resolve(name: str) -> str:
        return find_variable(name, factors) or find_name(name, dimensions) or name

    return build_tree(settings, dict.fromkeys([*factors, *dimensions], 0.0), resolve, at)


def _tied(
    tree: FaultTree,
    factors: Mapping[str, Variable],
    dimensions: Mapping[str, list[str]],
    other_names: OtherNames,
) -> FaultTree:
    """Events take the names of the factors that they mean, and a dimension becomes an OR gate."""
    groups = [name for name in tree.probabilities if name in dimensions and name not in factors]
    labels = {one: tree.labels.get(one, "") for one in tree.probabilities if one not in groups}
    meant = {
        event: name
        for event, label in labels.items()
        if (
            name := find_name(event, factors, other_names) or find_name(label, factors, other_names)
        )
    }
    gates = [TreeGate(name, "or", tuple(dimensions[name])) for name in groups]
    for gate in tree.gates.values():
        inputs = [meant.get(name, name) for name in gate.inputs]
        if gate.kind == "and" and (twice := repeated(inputs)):
            raise HandrailError(
                msg("A gate of the fault tree needs the parts of {name!r} apart.", name=twice[0]),
                "Change that gate first.",
            )
        if gate.kind == "or" and len(inputs) == 1 and inputs[0] in groups:
            inputs = dimensions[inputs[0]]
        gates.append(replace(gate, inputs=tuple(inputs)))
    own = {name: p for name, p in tree.probabilities.items() if name not in (*meant, *groups)}
    unrated = [*meant.values(), *(name for group in groups for name in dimensions[group])]
    return FaultTree(
        tree.top,
        gates,
        own,
        tree.house,
        name=tree.name,
        labels={name: label for name, label in tree.labels.items() if name not in meant},
        notes=tree.notes,
        unrated=[*unrated, *(name for name in tree.unrated if name in own)],
    )


def _check_events(tree: FaultTree, used: Mapping[str, Variable]) -> None:
    if unrated := [name for name in tree.unrated if name not in used]:
        raise HandrailError(
            msg(
                "The tree gives no probability for {unrated}, and no factor has that name.",
                unrated=listed(unrated),
            ),
            "Give each event a probability, or the name or code of a factor.",
        )
    if not used:
        raise HandrailError(
            "No event of the tree is a factor of the study.",
            "Give events the names or codes of factors. For a tree alone, use `handrail tree`.",
        )
    if graded := [name for name, factor in used.items() if factor.graded]:
        raise HandrailError(
            msg("An event happens or not, and {graded!r} has other states.", graded=graded[0]),
            "Remove it, or say which of its values count with `is` or `at_least`.",
        )

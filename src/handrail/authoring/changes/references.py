"""Keeping a study's settings true when a factor, a dimension or another node is renamed or goes.

Files that people filled in are not rewritten. They are read by the names that things had before,
which a codebook or the study file keeps under `formerly`.
"""

from collections.abc import Mapping

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.places import PLACES
from handrail.authoring.changes.rewriting import Rewriting
from handrail.authoring.changes.study_names import Named, StudyNames, study_names
from handrail.formats.tables import read_table
from handrail.formats.yaml_edits import as_list, block, load_yaml
from handrail.formats.yaml_files import KeyPath
from handrail.model.language import msg
from handrail.study.settings import Study, beside_study


def carry_references(change: Change, renamed: Mapping[str, str]) -> None:
    """Give each old name its new one, wherever the study file has it. The change holds the rename.

    Several old names with one new name are a merge, and so is a new name that is in use. Where the
    parts have settings that cannot be joined, the merge is refused.
    """
    names, moves = study_names(change.study), dict[Named, str]()
    for old, new in renamed.items():
        for named in _called(names, old, change):
            if new in (names.nodes if named.kind == "node" else names.dimensions):
                moves = {Named(named.kind, new): new} | moves
            moves[named] = new
    rewriting = Rewriting(names, moves)
    _require_whole_inspections(change.study, rewriting)
    _rewrite(change, rewriting)
    for (kind, old), new in moves.items():
        if kind == "node" and old not in names.coded and old != new:
            former = block(change.settings, "formerly")
            former[new] = [name for name in [*as_list(former.get(new)), old] if name != new]


def drop_references(change: Change, *dropped: str) -> None:
    """Take names out of the study file, with the arcs, measures and gates that this empties."""
    names = study_names(change.study)
    gone = [named for name in dropped for named in _called(names, name, change)]
    while gone:
        _rewrite(change, rewriting := Rewriting(names, dict.fromkeys(gone)))
        gone = [Named("node", one) for one in rewriting.emptied]


def uses_of(study: Study, *used: str) -> list[KeyPath]:
    """The settings that name it: in either language, by its code, or by a former name."""
    names = study_names(study)
    rewriting = Rewriting(names, {one: one.name for name in used for one in _called(names, name)})
    PLACES(rewriting, load_yaml(study.source.path), ())
    return list(dict.fromkeys(keys for keys, _ in rewriting.found if keys[0] != "formerly"))


def _rewrite(change: Change, rewriting: Rewriting) -> None:
    with change.study.source.at():
        PLACES(rewriting, change.settings, ())
    change.notes += rewriting.notes


def _called(names: StudyNames, name: str, change: Change | None = None) -> list[Named]:
    """A `one_of` dimension is a node too. A group or a gate may only share a dimension's name."""
    node = names.meant(name, ["node"])
    if name not in names.dimensions:
        return list(filter(None, [node or names.meant(name, ["dimension"])]))
    dimension = Named("dimension", name)
    if node and node.name in names.choices:
        return [dimension, node]
    if not (node and node.name == name):
        return [dimension]
    if change is None:
        return [dimension, node]
    sections = ("hierarchy", "groups"), ("fault_tree", "gates"), ("factors",)
    was_defined = any((*keys, name) in change.study.source.lines for keys in sections)
    return [dimension if was_defined and any(_has(change, *x, name) for x in sections) else node]


def _has(change: Change, *keys: str) -> bool:
    value = change.settings
    for key in keys:
        if not isinstance(value, dict) or key not in value:
            return False
        value = value[key]
    return True


def _require_whole_inspections(study: Study, rewriting: Rewriting) -> None:
    """Inspections of one part would pass for inspections of the merged factor."""
    exposure = study.content.exposure
    if exposure and exposure.file and any(map(rewriting.merged_with, rewriting.moves)):
        for column in read_table(beside_study(study, exposure.file)).columns:
            rewriting.name(column, ["node"], ())
        if whole := rewriting.partly(0):
            with study.source.at("exposure", "file"):
                rewriting.refuse(
                    (),
                    msg("The inspections cover only a part of {name!r}.", name=whole),
                    "Give the table a column for each part, or for none, and merge again.",
                )

"""Setting up a hierarchy: a top node, and groups of factors under it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from handrail.authoring.changes.change import Change
from handrail.authoring.structures.choices import Choices
from handrail.authoring.structures.nodes import drop_nodes, rename_node
from handrail.authoring.structures.typed import node_name
from handrail.authoring.structures.writing import entry, keys_of, put
from handrail.formats.yaml_edits import block, one_line
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.study.names import folded
from handrail.study.roles.tree_source import tree_form
from handrail.study.settings import Study
from handrail.study.settings.hierarchy import Group


@dataclass(frozen=True)
class UpperNode:
    name: str = ""
    dimensions: Sequence[str] = ()
    factors: Sequence[str] = ()
    column: str | None = None
    fails_at: int | None = None
    form: str | None = None
    bad_state: str | None = None


def hierarchy_nodes(study: Study, choices: Choices) -> list[UpperNode]:
    """The top node, then the groups."""
    if (settings := study.content.hierarchy) is None:
        return []
    every = [(settings.top.name, settings.top), *settings.groups.items()]
    return [_node(name, group, choices) for name, group in every]


def _node(name: str, group: Group, choices: Choices) -> UpperNode:
    return UpperNode(
        name,
        [choices.meant(one, choices.dimensions) for one in group.dimension],
        [choices.meant(one, choices.factors) for one in group.factors],
        group.column,
        group.fails_at,
        group.form,
        group.bad_state,
    )


def propose_hierarchy(change: Change, choices: Choices) -> None:
    """A group for each dimension that has causes."""
    _require_no_tree(change.study)
    groups = {}
    states = {choices.nodes[name].bad_state or "yes" for name in choices.factors}
    # Where some factors fail at yes and others at no, a node cannot take its bad state from them.
    mixed = {"bad_state": "yes"} if len(states) > 1 else {}
    for key, name in choices.group_names().items():
        groups[name] = one_line({"dimension": key, **mixed})
    top = {"name": choices.free_name(t("Overall"), groups)}
    change.settings["hierarchy"] = {"top": one_line(top), "groups": groups}


def save_top(change: Change, choices: Choices, node: UpperNode) -> None:
    old, *groups = hierarchy_nodes(change.study, choices)
    others = [name for name in choices.nodes if name not in (old.name, choices.outcome)]
    node = replace(node, name=node_name(node.name, [*others, *(one.name for one in groups)]))
    written = block(change.settings["hierarchy"], "top", "name")
    _write(written, old, node)
    if node.name != old.name:
        rename_node(change, old.name, node.name)
        written["name"] = node.name


def save_group(change: Change, choices: Choices, name: str | None, node: UpperNode) -> None:
    """Change the group of that name or, without a name, add one."""
    _require_no_tree(change.study)
    nodes = {one.name: one for one in hierarchy_nodes(change.study, choices)}
    node = replace(node, name=node_name(node.name, {*choices.nodes, *nodes} - {name or ""}))
    if not (node.dimensions or node.factors):
        raise HandrailError("The group has no members.", "Choose a dimension or a factor.")
    hierarchy = block(change.settings, "hierarchy")
    if not nodes:
        hierarchy["top"] = choices.free_name(t("Overall"), [node.name])
    groups = block(hierarchy, "groups")
    key = entry(groups, list(nodes)[1:], name, node.name)
    groups.setdefault(key, one_line({}))
    old = nodes[name] if name else UpperNode()
    if replace(old, name=node.name) != node:
        _write(block(groups, key, "dimension"), old, node)
    if name and name != node.name:
        rename_node(change, name, node.name)


def going_with(study: Study, choices: Choices, group: str | None) -> list[str]:
    """The nodes that go with a group. Without one, or with the top's last parent, they all do."""
    top, *groups = hierarchy_nodes(study, choices)
    if group and (groups[1:] or top.dimensions or top.factors):
        return [group]
    stays = folded(choices.outcome or "")
    return [one.name for one in (top, *groups) if folded(one.name) != stays]


def remove_group(change: Change, choices: Choices, group: str | None) -> None:
    """Without a group, the whole hierarchy."""
    top, *groups = hierarchy_nodes(change.study, choices)
    if group and (groups[1:] or top.dimensions or top.factors):
        written = change.settings["hierarchy"]["groups"]
        put(written, keys_of(written, (one.name for one in groups))[group], None)
    else:
        put(change.settings, "hierarchy", None)
    drop_nodes(change, choices, going_with(change.study, choices, group))


def _write(written: Any, old: UpperNode, new: UpperNode) -> None:
    for key, before, after in (
        ("dimension", list(old.dimensions), list(new.dimensions)),
        ("factors", list(old.factors), list(new.factors)),
        ("column", old.column, new.column),
        ("fails_at", old.fails_at, new.fails_at),
        ("form", old.form, new.form),
        ("bad_state", old.bad_state, new.bad_state),
    ):
        if before != after:
            put(written, key, after)


def _require_no_tree(study: Study) -> None:
    if tree_form(study) != "none":
        raise HandrailError(
            "The fault tree already stands above the factors in the network.",
            "On the Fault tree page, keep it out of the network or remove it.",
        )

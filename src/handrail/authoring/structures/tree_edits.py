"""Setting up a fault tree: gate by gate, from the dimensions, or from a file."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from handrail.authoring.changes.change import Change
from handrail.authoring.file_names import free_name, name_key, names_in
from handrail.authoring.structures.choices import Choices
from handrail.authoring.structures.measures import drop_objective, keep_objective
from handrail.authoring.structures.nodes import drop_nodes, rename_node, uses_of_nodes
from handrail.authoring.structures.tree import Gate, Gates, own_events, roots, tree_gates, under
from handrail.authoring.structures.typed import node_name
from handrail.authoring.structures.writing import entry, keys_of, put
from handrail.formats.yaml_edits import as_list, block, one_line
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.study.names import find_name
from handrail.study.roles.tree_source import tree_form
from handrail.study.settings import Study

TREE_ENDINGS = (".xml", ".opsa", ".yaml", ".yml")
_MOST_BYTES = 50_000_000
_FORMULA_KEYS = ("or", "and", "of", "not", "xor", "nor", "nand", "event")


def propose_tree(change: Change, choices: Choices) -> None:
    """An OR gate for each dimension that has causes, under one OR gate."""
    # A gate with a dimension's name would be its own input.
    names = choices.group_names(unlike=choices.dimensions)
    top = choices.free_name(t("Any cause"), names.values())
    _begin(change, choices)
    _section(change)["gates"] = {
        top: one_line({"or": list(names.values())}),
        **{name: one_line({"or": [key]}) for key, name in names.items()},
    }


def use_tree_files(change: Change, choices: Choices, files: Sequence[Path], top: str = "") -> None:
    """Copy the files into the study. They replace its tree."""
    if not files:
        raise HandrailError("No file was dropped.", "Drop an Open-PSA file, ending in .xml.")
    if sum(file.stat().st_size for file in files) > _MOST_BYTES:
        raise HandrailError("The files are over the limit of 50 MB.")
    kept, taken = [], names_in(change.folder)
    for file in files:
        if file.suffix.lower() not in TREE_ENDINGS:
            raise HandrailError(
                msg("{name} is not a fault tree.", name=file.name),
                "Drop an Open-PSA file, ending in .xml.",
            )
        kept.append(name := free_name(file, taken).name)
        taken.add(name_key(name))
        change.write(change.folder / name, file.read_bytes())
    _begin(change, choices)
    section = _section(change)
    for key in ("gates", "events", "common_cause", "columns"):
        put(section, key, None)
    put(section, "file", kept if kept[1:] else kept[0])
    put(section, "top", top.strip())


def set_tree_form(change: Change, choices: Choices, form: str) -> None:
    """How the tree enters the network."""
    settings = change.study.content
    if form != "none" and settings.hierarchy:
        raise HandrailError(
            "The hierarchy already stands above the factors in the network.",
            "Remove it on the Hierarchy page first.",
        )
    if form == "none" and settings.fault_tree.columns:
        raise HandrailError(
            "A gate is coded in a column, which only the network uses.",
            "Edit that gate, and clear its column first.",
        )
    leaving = as_nodes(change.study, tree_gates(change.study, choices)) if form == "none" else []
    if uses := uses_of_nodes(change.study, leaving):
        raise HandrailError(
            msg("Other settings name its gates ({uses}).", uses=t("; ").join(uses)),
            "Change or remove those first.",
        )
    put(_section(change), "network", form)


def add_gate(change: Change, choices: Choices, gate: Gate, feeds: str | None) -> None:
    """As an input of the gate that it `feeds`, or else as the new top."""
    before = tree_gates(change.study, choices)
    gate = _checked(change, choices, before, gate, None)
    gates = dict(before)
    _begin(change, choices)
    if feeds:
        # An input that moves down into the new gate leaves the gate above.
        kept = [name for name in gates[feeds].inputs if name not in gate.inputs]
        gates[feeds] = replace(gates[feeds], inputs=[*kept, gate.name])
    elif before and (top := next(iter(before))) not in under({**gates, "": gate}, [""]):
        raise HandrailError(
            msg("“{name}” would be left out of the tree.", name=top),
            "Choose it as an input, or choose the gate that the new one feeds.",
        )
    _write(change, before, {**gates, gate.name: gate} if feeds else {gate.name: gate, **gates})


def save_gate(change: Change, choices: Choices, name: str, gate: Gate) -> None:
    before = tree_gates(change.study, choices)
    if change.study.content.fault_tree.file:
        _write_column(change, name, gate.column)
        return
    gate = _checked(change, choices, before, gate, name)
    _write(
        change, before, {**before, name: replace(gate, name=name, formulas=before[name].formulas)}
    )
    if gate.name != name:
        _write_column(change, name, None)
        _rename(change, name, gate.name)
        _write_column(change, gate.name, gate.column)
        if tree_form(change.study) != "none":
            rename_node(change, name, gate.name)


def as_nodes(study: Study, gates: Iterable[str]) -> list[str]:
    """The gates that other settings can name: none, if the tree stays out of the network."""
    return [] if tree_form(study) == "none" else list(gates)


def going_with(gates: Gates, name: str) -> list[str]:
    """The gate, and those that feed nothing else. With the top gate, they all go."""
    if name == next(iter(gates)):
        return list(gates)
    others = {key: one for key, one in gates.items() if key != name}
    kept = under(others, [one for one in roots(gates) if one != name])
    return [one for one in under(gates, [name]) if one not in kept]


def remove_gate(change: Change, choices: Choices, name: str) -> None:
    before = tree_gates(change.study, choices)
    gone = going_with(before, name)
    after = {
        key: replace(one, inputs=[x for x in one.inputs if x not in gone])
        for key, one in before.items()
        if key not in gone
    }
    if emptied := [key for key, one in after.items() if not one.inputs]:
        raise HandrailError(
            msg("“{name}” is the only input of “{gate}”.", name=name, gate=emptied[0]),
            "Give that gate another input first, or remove it instead.",
        )
    _write(change, before, after)
    drop_nodes(change, choices, as_nodes(change.study, gone))


def remove_tree(change: Change, choices: Choices, gates: Sequence[str]) -> None:
    put(change.settings, "fault_tree", None)
    drop_nodes(change, choices, as_nodes(change.study, gates))
    drop_objective(change, "top-event")


def _section(change: Change) -> Any:
    return block(change.settings, "fault_tree", "top")


def _begin(change: Change, choices: Choices) -> None:
    """A study's first tree leaves its other numbers as they are, where it would displace them."""
    settings = change.study.content
    if settings.fault_tree is None:
        keep_objective(change, choices)
        # In the network, the top gate would replace a hierarchy, or how accidents ended.
        if settings.hierarchy or settings.design == "severity" or settings.adjust_for:
            _section(change)["network"] = "none"


def _checked(change: Change, choices: Choices, gates: Gates, gate: Gate, old: str | None) -> Gate:
    events = own_events(change.study.content.fault_tree)
    # A dimension that stands in a gate is a node, but a gate may share its name in other case.
    nodes = (one for one in choices.nodes if one not in choices.dimensions)
    name = (
        gate.name
        if gate.name == old
        else node_name(gate.name, {*nodes, *gates, *events} - {old or ""})
    )
    if name in choices.dimensions and name != old:
        raise HandrailError(msg("The name “{name}” is in use.", name=name), "Type another name.")
    if not gate.inputs:
        raise HandrailError("The gate has no inputs.", "Choose at least one.")
    return replace(gate, name=name)


def _write(change: Change, before: Gates, after: Gates) -> None:
    """Write the gates that differ. `after` has the top first."""
    settings, section = change.study.content.fault_tree, _section(change)
    written = block(section, "gates")
    keys = keys_of(written, settings.gates if settings else ())
    for name in before.keys() - after.keys():
        put(written, keys.get(name), None)
        _write_column(change, name, None)
    for name, gate in after.items():
        old, key = before.get(name, Gate()), keys.get(name, name)
        if key not in written or replace(old, column=gate.column) != gate:
            _write_formula(written, key, old, gate)
        if old.column != gate.column:
            _write_column(change, name, gate.column)
    if section.get("top") or roots(after) != list(after)[:1]:
        put(section, "top", next(iter(after)))


def _rename(change: Change, old: str, new: str) -> None:
    def renamed(part: Any) -> Any:
        if not isinstance(part, dict | list):
            return new if str(part) == old else part
        places = range(len(part)) if isinstance(part, list) else part.keys() & _FORMULA_KEYS
        for place in places:
            part[place] = renamed(part[place])
        return part

    section = _section(change)
    gates = section["gates"]
    entry(gates, [*(change.study.content.fault_tree.gates or [old])], old, new)
    for key in gates:
        gates[key] = renamed(gates[key])
    put(section, "top", renamed(section.get("top")))


def _write_formula(written: Any, key: object, old: Gate, gate: Gate) -> None:
    """Inputs that stay keep their spelling, and a formula within the formula stays whole."""
    spelled = {}
    if key in written:
        formula = block(written, key, "event")
        given = next(formula[one] for one in _FORMULA_KEYS if formula.get(one) is not None)
        spelled = dict(zip(old.inputs, as_list(given), strict=True))
    formula = written.setdefault(key, one_line({}))
    kind = "of" if gate.kind == "atleast" else gate.kind
    put(formula, "at_least", gate.k if kind == "of" else None)
    put(formula, kind, [spelled.get(name, name) for name in gate.inputs])
    for other in _FORMULA_KEYS:
        if other != kind:
            put(formula, other, None)


def _write_column(change: Change, gate: str, column: str | None) -> None:
    section = _section(change)
    if column and section.get("network") == "none":
        raise HandrailError(
            "Only the network uses a gate's column, and the tree is kept out of it.",
            "Choose how the tree enters the network first.",
        )
    columns = block(section, "columns")
    gates = list(map(str, section.get("gates") or [gate]))
    spelled = (key for key in columns if find_name(str(key), {gate, *gates}) == gate)
    put(columns, next(spelled, gate), column)
    if not columns:
        put(section, "columns", None)

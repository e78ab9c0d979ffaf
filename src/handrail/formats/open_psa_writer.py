"""Fault trees as Open-PSA XML."""

import re
from collections.abc import Sequence

from lxml import etree

from handrail.formats.identifiers import identifiers
from handrail.model.fault_tree import FaultTree, TreeGate
from handrail.model.language import t
from handrail.model.tree_builder import TakenNames
from handrail.model.wording import visible

# Letters that names may hold in every edition of XML: Latin, Greek, Cyrillic, kana, Han, Hangul.
_LETTERS = "A-Za-zÀ-ÖØ-öø-ÿ\u0391-\u03a1\u03a3-\u03ce\u0410-\u044fぁ-ゔァ-ヺ一-龥가-힣"
_VALID = re.compile(rf"[{_LETTERS}_][{_LETTERS}0-9_]*(-[{_LETTERS}0-9_]+)*")


def render(tree: FaultTree) -> tuple[bytes, list[str]]:
    """The file, and a sentence for each name that had to change. Probabilities are numbers."""
    kinds = {
        **dict.fromkeys(reversed(list(tree.gates)), "gate"),
        **dict.fromkeys(tree.probabilities, "basic-event"),
        **dict.fromkeys(tree.house, "house-event"),
    }
    ids = _ids(list(kinds))
    root = etree.Element("opsa-mef")
    holder = etree.SubElement(root, "define-fault-tree", name=_ids([tree.name])[tree.name])
    for name, kind in kinds.items():
        element = etree.SubElement(holder, f"define-{kind}", name=ids[name])
        label = tree.labels.get(name, "" if ids[name] == name else name)
        if label.strip():
            etree.SubElement(element, "label").text = " ".join(visible(label).split())
        if name in tree.gates:
            formula = _formula(element, tree.gates[name])
            for each in tree.gates[name].inputs:
                etree.SubElement(formula, kinds[each], name=ids[each])
        elif name in tree.house:
            etree.SubElement(element, "constant", value=str(tree.house[name]).lower())
        elif name not in tree.unrated:
            etree.SubElement(element, "float", value=repr(tree.probabilities[name]))
    notes = [
        t("{name!r} has the name {new!r} in the file.", name=name, new=new)
        for name, new in ids.items()
        if new != name
    ]
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True), notes


def _formula(holder: etree._Element, gate: TreeGate) -> etree._Element:
    """Open-PSA has no AND or OR of one input, and no at-least gate that is one of the two."""
    if len(gate.inputs) == 1 and gate.kind != "not":
        return holder
    kind = {1: "or", len(gate.inputs): "and"}.get(gate.k, gate.kind)
    return etree.SubElement(holder, kind, {"min": str(gate.k)} if kind == "atleast" else {})


def _ids(names: Sequence[str]) -> dict[str, str]:
    ids = {name: name for name in names if _VALID.fullmatch(name)}
    taken = TakenNames(ids)
    for name in names:
        if name not in ids:
            stem = re.sub(rf"[^{_LETTERS}0-9<>=+]", " ", name)
            ids[name] = taken.fresh(identifiers([stem], "E")[stem])
    return ids

"""Writing XMLBIF 0.3."""

from collections.abc import Sequence

import numpy as np
from lxml import etree

from handrail.formats.identifiers import identifiers, node_id_notes, state_id_notes
from handrail.formats.node_export import number, static_network
from handrail.formats.safe_xml import NOT_XML
from handrail.model.dynamic import DynamicNetwork
from handrail.model.language import t
from handrail.model.network import Network, Node, Utility

_NOT_HELD = ("bad_state", "bounds", "state_values", "state_titles", "findings")


def render(net: Network | DynamicNetwork) -> tuple[bytes, list[str]]:
    """The file's content, and a sentence for each thing that had to change."""
    net, notes = static_network(net, "XMLBIF", _NOT_HELD)
    items: list[Node | Utility] = [*net, *net.utilities]
    ids = _names([item.name for item in items])
    notes += node_id_notes(ids)

    def put(parent: etree._Element, tag: str, *texts: str) -> None:
        for text in texts:
            if NOT_XML.search(text):
                notes.append(t("Control characters in {text!r} are written as spaces.", text=text))
            etree.SubElement(parent, tag).text = NOT_XML.sub(" ", text)

    root = etree.Element("BIF", VERSION="0.3")
    body = etree.SubElement(root, "NETWORK")
    put(body, "NAME", net.name or "Network")
    put(body, "PROPERTY", *_properties(comment=net.comment))
    definitions = []
    for item in items:
        if isinstance(item, Utility):
            kind, states, table = "utility", {"0": "0"}, np.asarray(item.values)
        else:
            kind = "decision" if item.decision else "nature"
            states, table = _names(item.states), net.table(item.name)
        notes += state_id_notes(item.name, states)
        variable = etree.SubElement(body, "VARIABLE", TYPE=kind)
        put(variable, "NAME", ids[item.name])
        put(variable, "OUTCOME", *states.values())
        place = f"({', '.join(map(number, item.position))})" if item.position else ""
        said = _properties(title=item.title, comment=item.comment, position=place)
        put(variable, "PROPERTY", *said)
        definitions.append(definition := etree.Element("DEFINITION"))
        put(definition, "FOR", ids[item.name])
        put(definition, "GIVEN", *(ids[parent] for parent in item.parents))
        if kind != "decision":
            put(definition, "TABLE", " ".join(map(repr, table.ravel().tolist())))
    body.extend(definitions)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True), notes


def _properties(**texts: str) -> list[str]:
    return [f"{key} = {text}" for key, text in texts.items() if text]


def _names(names: Sequence[str]) -> dict[str, str]:
    """The names as they are, unless one is empty, has outer spaces or is not valid in XML."""
    if all(name and name == name.strip() and not NOT_XML.search(name) for name in names):
        return {name: name for name in names}
    return identifiers(names, "N")

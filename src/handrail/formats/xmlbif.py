"""Reading XMLBIF 0.3, and the schema that UnBBayes saves under the same root element."""

import re

from lxml.etree import _Element as Element

from handrail.formats.parsed_nodes import ParsedNode, ParsedNodes, fault, point
from handrail.formats.safe_xml import parse_xml
from handrail.model.language import msg
from handrail.model.network import Network

_KINDS = ("nature", "decision", "utility")
_SYNONYMS = {"chance": "nature", "discrete": "nature"}
_PROPERTY = re.compile(r"\s*(position|title|description|comment|fast) ?= ?(.*)", re.S)


def parse(content: bytes) -> Network:
    root = parse_xml(content)
    for element in root.iter("*"):
        if not (tag := str(element.tag)).isupper() or "}" in tag:
            if not (tag := tag.rpartition("}")[2]).isidentifier():
                continue
            element.tag = tag.upper()
    networks = list(root.iter("NETWORK"))
    if len(networks) != 1:
        raise fault(
            _line(root),
            "The file does not hold one XMLBIF network.",
            "Save each network as XMLBIF 0.3, in a file of its own.",
        )
    (net,) = networks
    if net.find("VARIABLES") is not None:
        return _unbbayes(root)
    nodes = ParsedNodes()
    for element in net.iterchildren("*"):
        if element.tag not in ("NAME", "PROPERTY", "VARIABLE", "DEFINITION", "PROBABILITY"):
            raise fault(_line(element), msg("<{tag}> is not part of XMLBIF.", tag=element.tag))
    for element in net.iterchildren("VARIABLE"):
        name, line = _one(element, "NAME"), _line(element)
        kind = _kind(element, name)
        said = _properties(element)
        position = point(re.findall(r"[^\s,()]+", said.get("position", "")), name, line)
        states = _texts(element, "OUTCOME", "VALUE")
        title = said.get("title") or said.get("description", "")
        nodes.add(ParsedNode(name, line, kind, states, title, said["comment"], position))
    for element in net.iterchildren("DEFINITION", "PROBABILITY"):
        words = " ".join(_texts(element, "TABLE")).split()
        nodes.set_table(_one(element, "FOR"), _texts(element, "GIVEN"), words, _line(element))
    return nodes.to_network("".join(_texts(net, "NAME")), _properties(net)["comment"])


def _unbbayes(root: Element) -> Network:
    nodes = ParsedNodes()
    for element in root.iter("VAR"):
        name, line = element.get("NAME", ""), _line(element)
        position = point([element.get("XPOS", "0"), element.get("YPOS", "0")], name, line)
        title, states = "".join(_texts(element, "LABEL")), _texts(element, "STATENAME")
        nodes.add(ParsedNode(name, line, _kind(element, name), states, title, "", position))
    for element in root.iter("POT"):
        name = "".join(part.get("NAME", "") for part in element.iter("PRIVATE"))
        parents = [part.get("NAME", "") for part in element.iter("CONDLEM")]
        words = [part.text or "" for part in element.iter("DPI")]
        nodes.set_table(name, parents, words, _line(element))
    for arc in root.iter("ARC"):
        parent, child = arc.get("PARENT", ""), nodes.get(arc.get("CHILD", ""))
        if child and parent not in child.parents:
            child.parents = [*child.parents, parent]
    return nodes.to_network(root.findtext("HEADER/NAME") or "", "")


def _kind(element: Element, name: str) -> str:
    kind = element.get("TYPE", element.get("type", "nature")).lower()
    kind = _SYNONYMS.get(kind, kind)
    if kind not in _KINDS:
        raise fault(
            _line(element),
            msg("Node {name!r} is of the type {kind!r}.", name=name, kind=kind),
            "Make it a nature, decision or utility node with states.",
        )
    return kind


def _properties(element: Element) -> dict[str, str]:
    """The known `key = value` properties. Any other text joins the comment."""
    said, comments = {}, []
    for part in element.iterchildren("PROPERTY"):
        found = _PROPERTY.fullmatch(text := part.text or "")
        if found and found[1] != "comment":
            said[found[1]] = found[2]
        elif text.strip():
            comments.append(found[2] if found else text.strip())
    return {**said, "comment": "\n".join(comments)}


def _line(element: Element) -> int:
    return element.sourceline or 1


def _texts(element: Element, *tags: str) -> list[str]:
    return [(part.text or "").strip() for part in element.iterchildren(*tags)]


def _one(element: Element, tag: str) -> str:
    texts = _texts(element, tag)
    if len(texts) != 1 or not texts[0]:
        raise fault(_line(element), msg("<{tag}> needs one <{child}>.", tag=element.tag, child=tag))
    return texts[0]

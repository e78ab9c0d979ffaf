"""What an .xdsl file holds beside its nodes' tables: utilities, user properties and the rest."""

import json
from typing import Any

import numpy as np
from lxml.etree import _Element as Element
from numpy.typing import NDArray

from handrail.model.errors import HandrailError, listed, on_line, refusing
from handrail.model.language import msg, t

RESAVE = "Open the file in GeNIe and save it again."
# User properties carry what GeNIe has no field for. The lists are JSON.
BAD_STATE_PROPERTY, FINDING_PROPERTY = "handrail_bad_state", "handrail_finding"
LIST_PROPERTIES = {
    "handrail_bounds": "bounds",
    "handrail_state_values": "state_values",
    "handrail_state_titles": "state_titles",
}
_READ = {"state", "parents", "probabilities", "resultingstates", "strengths", "parameters"}
_READ |= {"intervals", "utilities", "weights", "property"}
_LEFT_OUT = {
    "extensions//textbox": "Text boxes are not kept.",
    "extensions//arccomment": "Comments on arcs are not kept.",
    "extensions//submodel": "Submodels are flattened: their nodes are drawn one below another.",
    "nodes/*[@diagtype]": "GeNIe's diagnosis settings are not kept.",
    "properties/property": "The network's user properties are not kept.",
}


def numbers(element: Element, tag: str) -> NDArray[np.float64]:
    try:
        return np.array(element.findtext(tag, "").split(), dtype=np.float64)
    except ValueError:
        raise HandrailError(
            msg("The {tag} of {name!r} must be numbers.", tag=tag, name=element.get("id")),
            RESAVE,
            place=on_line(element.sourceline),
        ) from None


def own_fields(element: Element) -> dict[str, Any]:
    """The fields of a Node that handrail stores as user properties."""
    fields: dict[str, Any] = {}
    for stored in element.iterchildren("property"):
        key = stored.get("id", "")
        if key == BAD_STATE_PROPERTY:
            fields["bad_state"] = stored.text
        elif field := LIST_PROPERTIES.get(key):
            kind = str if field == "state_titles" else float
            cause = msg(
                "The user property {key} of {name!r} is damaged.", key=key, name=element.get("id")
            )
            with refusing(
                (ValueError, TypeError, OverflowError, RecursionError), cause, "Delete it."
            ):
                fields[field] = tuple(map(kind, json.loads(stored.text or "")))
    return fields


def utility_weights(elements: list[Element], notes: list[str]) -> dict[str, float]:
    """What each utility counts for in the total, through the weighted sums (<mau>) below it."""
    known: set[str] = set()
    sums = []
    for element in elements:
        name = element.get("id", "")
        if element.tag == "mau":
            parents, weights = element.findtext("parents", "").split(), numbers(element, "weights")
            if len(weights) != len(parents) or not known.issuperset(parents) or name in known:
                raise HandrailError(
                    msg(
                        "The multi-attribute utility {name!r} is not a weighted sum of utilities.",
                        name=name,
                    ),
                    "In a copy, use GeNIe to replace it with an additive (ALU) or plain utility.",
                    place=on_line(element.sourceline),
                )
            sums.append((name, parents, weights.tolist()))
        known.add(name)
    total: dict[str, float] = {}
    for name, parents, shares in reversed(sums):
        for parent, share in zip(parents, shares, strict=True):
            total[parent] = total.get(parent, 0.0) + share * total.get(name, 1.0)
        notes.append(
            t(
                "The weights of {name!r} are multiplied into {names}.",
                name=name,
                names=listed(parents),
            )
        )
    if sums and len(ends := sorted(known - set(total))) > 1:
        notes.append(t("The total utility is the sum of {names}.", names=listed(ends)))
    return total


def left_out(root: Element) -> list[str]:
    """A sentence for each kind of content that is not kept."""
    notes = [t(note) for path, note in _LEFT_OUT.items() if root.find(path) is not None]
    if cases := root.findall("cases/case"):
        notes.append(
            t(
                "The saved cases ({count:,}) are not kept, and none is used as evidence.",
                count=len(cases),
            )
        )
    others = {str(part.tag) for part in root.iterfind("nodes/*/*")} - _READ
    others |= {stored.get("id", "") for stored in root.iterfind("nodes/*/property")}
    if others := others - {BAD_STATE_PROPERTY, FINDING_PROPERTY, *LIST_PROPERTIES}:
        notes.append(
            t("These settings of nodes are not kept: {names}.", names=listed(sorted(others)))
        )
    return notes

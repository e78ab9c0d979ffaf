"""Every place in a study file that names a factor, a dimension or another node."""

from collections.abc import Callable
from functools import partial
from typing import Any

from handrail.authoring.changes.rewriting import (
    Rewriting,
    Shape,
    arc,
    block,
    each,
    keyed,
    many,
    name,
)
from handrail.formats.yaml_edits import as_list
from handrail.formats.yaml_files import KeyPath
from handrail.model.language import msg, t

_NODE, _ARCS = name("node"), many(arc())
# A column of lists is the dimension of the factors that it gives.
_DIMENSION = name("dimension", "node")


def _or_else(shape: Shape, instead: Callable[[Any], object]) -> Shape:
    """A setting that stays when nothing is left of it."""

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        return instead(value) if (new := shape(rewriting, value, keys)) is None else new

    return rewritten


def _needed(shape: Shape) -> Shape:
    """A setting without which its whole section would go, or change its meaning."""

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        if (new := shape(rewriting, value, keys)) is None:
            rewriting.refuse(
                keys,
                msg(
                    "A part of the study rests on {name!r} alone.", name=rewriting.found[-1][1].name
                ),
                "Change or remove that part first.",
            )
        return new

    return rewritten


def _definition(shape: Shape) -> Shape:
    """A group or a gate. With nothing left under it, it goes, and so must its name elsewhere."""

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        if (new := shape(rewriting, value, keys)) is None:
            rewriting.emptied.append(str(keys[-1]))
        return new

    return rewritten


def _spelled_out(rewriting: Rewriting, typed: Any, beside: list[Any]) -> list[str] | None:
    """The factors of a dimension that is merged with one which does not stand `beside` it."""
    names = rewriting.before
    named, others = (
        names.meant(typed, ["dimension"]),
        [names.meant(x, ["dimension"]) for x in beside],
    )
    if named is None or set(rewriting.merged_with(named)) <= set(others):
        return None
    note = t("Where “{name}” stood by itself, its factors are now listed.", name=named.name)
    rewriting.notes.append(note)
    return list(names.dimensions[named.name])


def _tier(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
    """Merged dimensions take the tier of the first. The factors of the others keep theirs."""
    items = as_list(value)
    for at, typed in reversed(list(enumerate(items))):
        merged = rewriting.merged_with(rewriting.before.meant(typed, ["dimension"]))
        here = [rewriting.before.meant(one, ["dimension"]) for one in items]
        if merged and merged[0] not in here:
            value = items
            del items[at]
            items.extend(_spelled_out(rewriting, typed, []) or ())
    return many(_DIMENSION)(rewriting, value, keys)


def _group(short: str) -> Shape:
    fields = {"dimension": many(_DIMENSION), "factors": many(_NODE), "name": _or_else(_NODE, str)}
    needs = ("dimension", "factors", "name")

    def rewritten(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
        whole = value if isinstance(value, dict) else {short: value}
        dimensions = list(as_list(whole.get("dimension")))
        for typed in dimensions:
            if (factors := _spelled_out(rewriting, typed, dimensions)) is not None:
                value, rest = whole, [x for x in as_list(whole.pop("dimension")) if x != typed]
                whole["factors"] = [*as_list(whole.get("factors")), *factors]
                whole.update({"dimension": rest} if rest else {})
        return block(fields, short=short, needs=needs)(rewriting, value, keys)

    return rewritten


def _formula(rewriting: Rewriting, value: Any, keys: KeyPath, beside: Any = None) -> Any:
    if not isinstance(value, dict):
        is_node = rewriting.before.meant(value, ["node"])
        if not is_node and (factors := _spelled_out(rewriting, value, as_list(beside))):
            return {"or": factors}
        return rewriting.name(value, ["node", "dimension"], keys)
    alternatives = list(as_list(value.get("or") or value.get("nor")))
    either = many(partial(_formula, beside=alternatives))
    fields = dict.fromkeys(("and", "nand", "xor", "not", "of"), many(_formula, counted=True))
    fields |= {"or": either, "nor": either, "event": name("node", "dimension")}
    return block(fields, needs=fields)(rewriting, value, keys)


def _state(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
    """The states of a `one_of` dimension are factors."""
    names = rewriting.before
    node = names.meant(keys[-1], ["node"])
    if keys[-1] in ("state", "positive") or (node and node.name in names.choices):
        return _NODE(rewriting, value, keys)
    return value


def _states(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
    since = len(rewriting.found)
    new = keyed(_NODE, _state)(rewriting, value, keys)
    if whole := rewriting.partly(since):
        rewriting.notes.append(
            t("A state that was given for a part now holds for all of “{name}”.", name=whole)
        )
    return new


def _spanning(one: Any, other: Any) -> list[Any]:
    def share(typed: Any) -> float:
        text = str(typed).strip()
        return float(text[:-1]) / 100 if text.endswith(("%", "％")) else float(text)

    ends = sorted([*as_list(one), *as_list(other)], key=share)
    return [ends[0], ends[-1]]


def _removes(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
    since = len(rewriting.found)
    new = keyed(_NODE, join=_spanning)(rewriting, value, keys)
    if new is None:
        rewriting.notes.append(
            t("The measure “{name}” had no other factor, and is gone.", name=keys[-2])
        )
    elif merged := [one for _, one in rewriting.found[since:] if rewriting.merged_with(one)]:
        rewriting.notes.append(
            t(
                "The measure “{measure}” now acts on all of “{name}”. Check the share it removes.",
                measure=keys[-2],
                name=rewriting.moves[merged[0]],
            )
        )
    return new


def _shares(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
    """How common each part is does not say how common it is to have either."""
    for key in value if isinstance(value, dict) else ():
        if rewriting.merged_with(rewriting.before.meant(key, ["node"])):
            rewriting.refuse(
                (*keys, str(key)),
                msg(
                    "The share of {name!r} in ordinary work is not that of the merged factor.",
                    name=key,
                ),
                "Remove that share, merge, and then give the share of the merged factor.",
            )
    return keyed(_NODE)(rewriting, value, keys)


def _both(one: Any, other: Any) -> list[Any]:
    return [*as_list(one), *(item for item in as_list(other) if item not in as_list(one))]


def _lagged(rewriting: Rewriting, value: Any, keys: KeyPath) -> Any:
    shape = keyed if isinstance(value, dict) else many
    return shape(arc(loops=True))(rewriting, value, keys)


def _target(state: str) -> dict[str, Any]:
    return {"short": "target", "takes_along": {"target": state}}


_SOURCE = _or_else(block({"dimension": name("dimension")}), lambda _: {})
_SCHEDULE = each(_states)
_MEASURE = block({"removes": _removes}, needs=["removes"])
_TREE = {
    "top": _NODE,
    "gates": _needed(keyed(_NODE, _definition(_formula))),
    "events": keyed(_NODE, _or_else(block({"label": _NODE}), lambda same: same)),
    "common_cause": each(block({"members": many(_NODE, counted=True)}, needs=["members"])),
    "columns": keyed(_NODE),
}
_TIME = {
    "transitions": block({"arcs": _needed(_lagged), "arc_weights": _lagged}),
    "findings": _SCHEDULE,
    "plans": each(_SCHEDULE),
    "curves": many(_NODE),
}
_TESTS = many(block({"arcs": _ARCS, "given": many(_NODE)}, needs=["arcs"]))

PLACES = block(
    {
        "coding": block(
            {"labels": many(block({"values": each(_or_else(_NODE, lambda _: "none"))}))}
        ),
        "factors": keyed(_NODE, many(_SOURCE), _both),
        "formerly": keyed(_NODE, join=_both),
        "outcome": block({"name": _or_else(_NODE, str)}),
        "panel": block({"static": many(_NODE)}),
        # Without the key, the year may be adjusted for unasked.
        "adjust_for": _or_else(many(_NODE), lambda _: []),
        "exposure": block({"shares": _needed(_shares), "mention_rate": keyed(_NODE)}),
        "structure": block({"tiers": many(_tier), "require": _ARCS, "forbid": _ARCS}),
        "experts": block({"candidates": block({"arcs": _ARCS}, short="arcs")}),
        "pruning": _or_else(block({"tests": _TESTS}), lambda _: {}),
        "hierarchy": block(
            {"top": _group("name"), "groups": keyed(_NODE, _definition(_group("dimension")))}
        ),
        "fault_tree": _or_else(block(_TREE, short="top"), lambda _: {}),
        "barriers": keyed(_NODE),
        "scenarios": block({"factors": many(_NODE)}),
        "diagnosis": many(_NODE),
        "forward": many(_states),
        "sensitivity": block(
            {"target": _NODE, "state": _state, "given": _states}, **_target("state")
        ),
        "validation": block({"target": _NODE, "positive": _state}, **_target("positive")),
        "time": block(_TIME),
        "measures": block({"options": _or_else(each(_MEASURE), lambda _: {})}),
    }
)

"""A study's fault tree as a list of gates, however it was given."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from handrail.authoring.structures.choices import Choices
from handrail.formats.fault_trees import read_fault_tree
from handrail.formats.tree_yaml import WrittenGate
from handrail.model.language import t
from handrail.study.names import find_name
from handrail.study.roles.tree_source import USUAL_TOP
from handrail.study.settings import Study, beside_study
from handrail.study.settings.fault_tree import FaultTreeSettings

KINDS = {
    "or": "OR: any input happens",
    "and": "AND: all inputs happen",
    "atleast": "At least some of the inputs happen",
    "not": "NOT: its one input does not happen",
    "xor": "XOR: just one of its two inputs happens",
    "nor": "NOR: no input happens",
    "nand": "NAND: not all inputs happen",
}


@dataclass(frozen=True)
class Gate:
    name: str = ""
    kind: str = "or"
    inputs: Sequence[str] = ()
    """Gates, dimensions, factors, the tree's own events, and formulas in words."""
    k: int | None = None
    column: str | None = None
    formulas: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)
    """For each formula among its inputs, the names in it."""

    @property
    def feeders(self) -> list[str]:
        return [name for one in self.inputs for name in self.formulas.get(one, [one])]

    @property
    def logic(self) -> str:
        if self.kind == "atleast":
            return t("At least {k} of {count}", k=self.k, count=len(self.inputs))
        return t(KINDS[self.kind])


Gates = Mapping[str, Gate]


def tree_gates(study: Study, choices: Choices) -> dict[str, Gate]:
    """The top gate first."""
    if (settings := study.content.fault_tree) is None:
        return {}
    top = settings.top
    if settings.file:
        tree = read_fault_tree([beside_study(study, name) for name in settings.file], top)
        top = tree.top
        gates = [Gate(one.name, one.kind, one.inputs, one.k) for one in tree.gates.values()]
    elif settings.gates:
        gates = [_gate(name, one, settings, choices) for name, one in settings.gates.items()]
    else:
        causes = [key for key, one in choices.dimensions.items() if one.causes]
        gates = [Gate(top or USUAL_TOP, "or", causes)]
    names = [one.name for one in gates]
    columns = {find_name(name, names): column for name, column in settings.columns.items()}
    top = top or next(iter(roots({one.name: one for one in gates})), None)
    gates.sort(key=lambda one: one.name != top)
    return {one.name: replace(one, column=columns.get(one.name)) for one in gates}


def own_events(settings: FaultTreeSettings | None) -> list[str]:
    """The events that are no factors, and have a chance of their own."""
    if settings is None:
        return []
    return [*settings.events, *(x for one in settings.common_cause.values() for x in one.members)]


def roots(gates: Gates) -> list[str]:
    fed = {name for one in gates.values() for name in one.feeders}
    return [name for name in gates if name not in fed]


def nested(gates: Gates, tops: Iterable[str]) -> Iterator[tuple[int, Gate, bool]]:
    """Depth first: each gate's depth, the gate, and whether it has come before."""
    waiting, seen = [(0, name) for name in reversed(list(tops))], set()
    while waiting:
        depth, name = waiting.pop()
        yield depth, gates[name], name in seen
        if name not in seen:
            seen.add(name)
            waiting += [(depth + 1, one) for one in reversed(gates[name].feeders) if one in gates]


def under(gates: Gates, tops: Iterable[str]) -> list[str]:
    """These gates, and those that feed them."""
    return [gate.name for _, gate, again in nested(gates, tops) if not again]


def _gate(name: str, formula: WrittenGate, settings: FaultTreeSettings, choices: Choices) -> Gate:
    def shown(part: WrittenGate) -> str:
        if not part.event:
            inner = _gate("", part, settings, choices)
            return f"({inner.logic}: {', '.join(inner.inputs)})"
        if part.event in (*settings.gates, *own_events(settings)):
            return part.event
        factor = find_name(part.event, choices.factors, choices.other_names)
        return factor or choices.meant(part.event, choices.dimensions)

    given = formula.model_dump(by_alias=True, exclude_unset=True)
    kind = "atleast" if formula.of else next((key for key in KINDS if key in given), "or")
    parts = formula.inputs or [formula]
    formulas = {shown(part): list(part.names()) for part in parts if not part.event}
    return Gate(name, kind, list(map(shown, parts)), formula.at_least, formulas=formulas)

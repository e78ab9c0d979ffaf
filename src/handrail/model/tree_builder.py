"""Building a fault tree from a file, with every formula put in terms of the five gates."""

from collections import Counter
from collections.abc import Iterable, Sequence

from handrail.model.common_cause import shared_events
from handrail.model.errors import HandrailError, listed
from handrail.model.fault_tree import FaultTree, TreeGate, checked_probability
from handrail.model.language import msg, t


class TakenNames:
    def __init__(self, names: Iterable[str]) -> None:
        self._taken = set(names)
        self._copies: Counter[str] = Counter()

    def fresh(self, stem: str) -> str:
        name = stem
        while name in self._taken:
            self._copies[stem] += 1
            name = f"{stem}_{self._copies[stem]}"
        self._taken.add(name)
        return name


class TreeBuilder:
    """`names` are all those that the author uses, which added gates and events must avoid."""

    def __init__(self, names: Iterable[str]) -> None:
        self.house: dict[str, bool] = {}
        self.labels: dict[str, str] = {}
        self.notes: list[str] = []
        self._gates: list[TreeGate] = []
        self._probabilities: dict[str, float] = {}
        self._unrated: list[str] = []
        self._members: set[str] = set()
        self._own = dict.fromkeys(names)
        self.fresh = TakenNames(self._own).fresh
        self._negations: dict[str, str] = {}

    def event(self, name: str, probability: float | None) -> None:
        if probability is None:
            self._unrated.append(name)
        else:
            self._probabilities[name] = checked_probability(name, probability)

    def constant(self, value: bool) -> str:
        name = self.fresh("always" if value else "never")
        self.house[name] = value
        return name

    def negation(self, name: str) -> str:
        if name not in self._negations:
            self._negations[name] = self.gate(self.fresh(f"not_{name}"), "not", [name])
        return self._negations[name]

    def gate(self, name: str, kind: str, inputs: Sequence[str], k: int = 0, most: int = 0) -> str:
        """Add a gate. Beside the five there are nand, nor, iff, imply and cardinality."""
        if kind in ("iff", "imply", "xor") and len(inputs) != 2:
            raise HandrailError(
                msg(
                    "Gate {name!r} is {kind}, which takes two inputs, not {count}.",
                    name=name,
                    kind=kind.upper(),
                    count=len(inputs),
                ),
                "Join several inputs in a gate of their own.",
            )
        if opposite := {"nand": "and", "nor": "or", "iff": "xor"}.get(kind):
            kind, inputs = "not", [self.gate(self.fresh(name), opposite, inputs)]
        elif kind == "imply":
            kind, inputs = "or", [self.negation(inputs[0]), inputs[1]]
        elif kind == "cardinality":
            kind, inputs, k = "and", self._between(name, inputs, k, most), 0
        self._gates.append(TreeGate(name, kind, tuple(inputs), k))
        return name

    def _between(self, name: str, inputs: Sequence[str], least: int, most: int) -> list[str]:
        if not 0 <= least <= min(most, len(inputs)):
            raise HandrailError(
                msg(
                    "Gate {name!r} cannot ask for {least} to {most} of its {count} inputs.",
                    name=name,
                    least=least,
                    most=most,
                    count=len(inputs),
                ),
                "Give two whole numbers from 0 to the number of inputs, the smaller first.",
            )
        bounds = [self.gate(self.fresh(name), "atleast", inputs, least)] if least else []
        if most < len(inputs):
            bounds.append(self.negation(self.gate(self.fresh(name), "atleast", inputs, most + 1)))
        return bounds or [self.gate(self.fresh(name), "or", [self.constant(True), *inputs])]

    def common_cause(
        self, name: str, model: str, members: Sequence[str], total: float, factors: Sequence[float]
    ) -> None:
        """Make each member the OR of the group's events that fail it."""
        causes: dict[str, list[str]] = {member: [] for member in members}
        for some, probability in shared_events(model, members, total, factors).items():
            event = self.fresh(f"{name} [{', '.join(some)}]")
            self.event(event, probability)
            for member in some:
                causes[member].append(event)
        for member, events in causes.items():
            self.gate(member, "or", events)
        self._members.update(members)

    def tops(self) -> list[str]:
        """The gates that feed no other."""
        used = {name for gate in self._gates for name in gate.inputs} | self._members
        return [gate.name for gate in self._gates if gate.name not in used]

    def finish(self, top: str | None, name: str = "") -> FaultTree:
        if not self._gates:
            raise HandrailError("There are no gates.", "Give the tree at least one.")
        # If every gate feeds another there is a cycle, which FaultTree reports.
        tops = [top] if top is not None else self.tops() or [self._gates[0].name]
        if len(tops) > 1:
            raise HandrailError(
                msg("Several gates could be the top: {tops}.", tops=listed(tops, 40)),
                "Name one with `top` (on the command line, --top).",
            )
        tree = FaultTree(
            tops[0],
            self._gates,
            self._probabilities,
            self.house,
            name=name,
            labels=self.labels,
            notes=self.notes,
            unrated=self._unrated,
        )
        kept = {*tree.gates, *tree.probabilities, *tree.house}
        if unused := [each for each in self._own if each not in kept]:
            return tree.with_note(
                t(
                    "Not under {top!r}, and so left out: {names}.",
                    top=tree.top,
                    names=listed(unused, 6),
                )
            )
        return tree

"""Fault trees, checked when they are made and unchangeable afterwards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from math import nan
from numbers import Integral, Real
from types import MappingProxyType

from handrail.model.errors import HandrailError, check_choice, listed, suggest
from handrail.model.gates import KINDS
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.model.limits import MAX_NESTING

MISSION_TIME = 8760.0
_INPUTS = {"not": 1, "xor": 2}


@dataclass(frozen=True)
class TreeGate:
    """A gate of a fault tree: an event that follows from its inputs by logic.

    Parameters
    ----------
    name
        The name of the gate's event.
    kind
        "and", "or", "atleast", "not" (of one input) or "xor" (of two).
    inputs
        The names of events and other gates. "and" and "or" drop a repeated one, and other kinds
        refuse it.
    k
        How many inputs an "atleast" gate needs. Other kinds take 0.

    Examples
    --------
    >>> import handrail as hr
    >>> gate = hr.TreeGate("two fail", "atleast", ("a", "b", "c"), k=2)
    >>> hr.quantify(hr.FaultTree("two fail", [gate], dict.fromkeys("abc", 0.5))).probability
    0.5
    """

    name: str
    kind: str
    inputs: tuple[str, ...]
    k: int = 0

    def __post_init__(self) -> None:
        name, kind, inputs = self.name, self.kind, tuple(self.inputs)
        if kind not in KINDS:
            raise HandrailError(
                msg("Gate {name!r} cannot be {kind!r}.", name=name, kind=kind), suggest(kind, KINDS)
            )
        vars(self).update(inputs=tuple(dict.fromkeys(inputs)))
        if len(self.inputs) < len(inputs) and kind not in ("and", "or"):
            raise HandrailError(
                msg(
                    "Gate {name!r} lists {repeated} twice.",
                    name=name,
                    repeated=listed(repeated(inputs)),
                ),
                "List each input once.",
            )
        if not inputs:
            raise HandrailError(
                msg("Gate {name!r} has no inputs.", name=name), "Give it at least one."
            )
        if len(inputs) != _INPUTS.get(kind, len(inputs)):
            raise HandrailError(
                msg(
                    "Gate {name!r} is {kind}, which takes exactly {needed} of the inputs, but it "
                    "has {count}.",
                    name=name,
                    kind=kind.upper(),
                    needed=_INPUTS[kind],
                    count=len(inputs),
                ),
                "Join several inputs in a gate of their own.",
            )
        counted = isinstance(self.k, Integral) and 1 <= self.k <= len(inputs)
        if not (counted if kind == "atleast" else self.k == 0):
            raise HandrailError(
                msg(
                    "Gate {name!r} cannot ask for at least {k!r} of its {count} inputs.",
                    name=name,
                    k=self.k,
                    count=len(inputs),
                ),
                msg(
                    "Give a whole number from 1 to {count}, and only to an at-least gate.",
                    count=len(inputs),
                ),
            )


@dataclass(frozen=True, init=False, repr=False)
class FaultTree:
    """A fault tree: the gates and events under one top gate. Whatever else is given is left out.

    The attribute `gates` lists each gate after those among its inputs.

    Parameters
    ----------
    top
        The name of the top gate.
    gates
        The gates, in any order, as a list or as {name: gate}.
    probabilities
        The independent basic events, as {event: probability}.
    house
        The events that are switched on or off, as {event: True or False}.
    name
        The tree's name. By default that of the top gate.
    labels
        Longer names for display, as {event or gate: text}.
    notes
        Sentences on what a file's reader changed or left out.
    unrated
        The basic events that have no probability. They stand in `probabilities` as NaN.

    Examples
    --------
    >>> import handrail as hr
    >>> gate = hr.TreeGate("fall", "and", ("slip", "no harness"))
    >>> tree = hr.FaultTree("fall", [gate], {"slip": 0.5, "no harness": 0.2})
    >>> tree
    <FaultTree 'fall': 1 gates, 2 basic events>
    >>> hr.quantify(tree).probability
    0.1
    """

    name: str
    top: str
    gates: Mapping[str, TreeGate]
    probabilities: Mapping[str, float]
    house: Mapping[str, bool]
    labels: Mapping[str, str]
    notes: tuple[str, ...]
    unrated: tuple[str, ...]

    def __init__(
        self,
        top: str,
        gates: Iterable[TreeGate] | Mapping[str, TreeGate],
        probabilities: Mapping[str, float],
        house: Mapping[str, bool] | None = None,
        *,
        name: str = "",
        labels: Mapping[str, str] | None = None,
        notes: Iterable[str] = (),
        unrated: Iterable[str] = (),
    ) -> None:
        given = list(gates.values() if isinstance(gates, Mapping) else gates)
        house, unrated = house or {}, dict.fromkeys(unrated)
        basic = [*(event for event in probabilities if event not in unrated), *unrated]
        if twice := repeated([*(gate.name for gate in given), *basic, *house]):
            raise HandrailError(
                msg("Two gates or events are named {twice}.", twice=listed(twice)),
                "Rename one of them.",
            )
        under, leaves = _under(top, {g.name: g for g in given}, dict.fromkeys([*basic, *house]))
        chances = {
            event: nan if event in unrated else checked_probability(event, probabilities[event])
            for event in leaves
            if event not in house
        }
        kept = {key: text for key, text in (labels or {}).items() if key in under or key in leaves}
        vars(self).update(
            name=name or top,
            top=top,
            gates=MappingProxyType(under),
            probabilities=MappingProxyType(chances),
            house=MappingProxyType({key: bool(house[key]) for key in leaves if key in house}),
            labels=MappingProxyType(kept),
            notes=tuple(notes),
            unrated=tuple(event for event in leaves if event in unrated),
        )

    @property
    def uses(self) -> Counter[str]:
        """How many gates each event or gate feeds."""
        return Counter(name for gate in self.gates.values() for name in gate.inputs)

    @property
    def repeated(self) -> frozenset[str]:
        """The events and gates that feed more than one gate."""
        return frozenset(name for name, count in self.uses.items() if count > 1)

    def with_probabilities(self, probabilities: Mapping[str, float]) -> "FaultTree":
        """Copy the tree with other probabilities for some basic events.

        Parameters
        ----------
        probabilities
            The new ones, as {event: probability}.

        Returns
        -------
        FaultTree
            The copy. Other events keep their probabilities.

        Examples
        --------
        >>> import handrail as hr
        >>> gate = hr.TreeGate("fall", "and", ("slip", "no harness"))
        >>> tree = hr.FaultTree("fall", [gate], {"slip": 0.5, "no harness": 0.2})
        >>> hr.quantify(tree.with_probabilities({"slip": 0.25})).probability
        0.05
        """
        for event in probabilities:
            check_choice("basic event", event, self.probabilities)
        return FaultTree(
            self.top,
            self.gates,
            {**self.probabilities, **probabilities},
            self.house,
            name=self.name,
            labels=self.labels,
            notes=self.notes,
            unrated=[event for event in self.unrated if event not in probabilities],
        )

    def with_note(self, note: str) -> "FaultTree":
        """Copy the tree with one more note.

        Parameters
        ----------
        note
            The sentence to add.

        Returns
        -------
        FaultTree
            The copy, with the note last in `notes`.

        Examples
        --------
        >>> import handrail as hr
        >>> gate = hr.TreeGate("fall", "and", ("slip", "no harness"))
        >>> tree = hr.FaultTree("fall", [gate], {"slip": 0.5, "no harness": 0.2})
        >>> tree.with_note("Rates are guesses.").notes
        ('Rates are guesses.',)
        """
        noted = object.__new__(FaultTree)
        vars(noted).update(vars(self), notes=(*self.notes, note))
        return noted

    def require_probabilities(self) -> None:
        if self.unrated:
            raise HandrailError(
                msg("No probability is given for {unrated}.", unrated=listed(self.unrated)),
                "Give one to every basic event.",
            )

    def __reduce__(self) -> tuple[object, ...]:
        rest = {key: getattr(self, key) for key in ("name", "notes", "unrated")}
        build = partial(FaultTree, labels=dict(self.labels), **rest)
        return build, (self.top, dict(self.gates), dict(self.probabilities), dict(self.house))

    def __repr__(self) -> str:
        sizes = f"{len(self.gates)} gates, {len(self.probabilities)} basic events"
        return f"<FaultTree {self.name!r}: {sizes}>"


def checked_probability(event: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise HandrailError(
            msg("The probability of {event!r} is {value!r}.", event=event, value=value),
            "Give a number from 0 to 1: write 30% as 0.3.",
        )
    return float(value)


def _under(
    top: str, gates: Mapping[str, TreeGate], events: Mapping[str, None]
) -> tuple[dict[str, TreeGate], dict[str, None]]:
    """The gates under the top, inputs first, and the events in the order in which they are met."""
    if top not in gates:
        raise HandrailError(
            msg("There is no gate {top!r} to be the top.", top=top), suggest(top, gates)
        )
    done: dict[str, TreeGate] = {}
    leaves: dict[str, None] = {}
    heights: dict[str, int] = {}
    path = {top: iter(gates[top].inputs)}
    while path:
        gate = gates[next(reversed(path))]
        for name in path[gate.name]:
            if name in events:
                leaves[name] = None
            elif name not in gates:
                raise HandrailError(
                    msg(
                        "Gate {gate!r} has the input {name!r}, which is not defined.",
                        gate=gate.name,
                        name=name,
                    ),
                    suggest(name, [*events, *gates]) or "Define it as an event or a gate.",
                )
            elif name in path:
                loop = [*list(path)[list(path).index(name) :], name]
                raise HandrailError(
                    msg("The gates {loop} form a cycle.", loop=listed(loop)),
                    "Remove one of these inputs: nothing can be its own cause.",
                )
            elif name not in done:
                path[name] = iter(gates[name].inputs)
                break
        else:
            path.popitem()
            done[gate.name] = gate
            heights[gate.name] = 1 + max([heights.get(name, 0) for name in gate.inputs])
    if heights[top] > MAX_NESTING:
        raise HandrailError(
            msg(
                "The gates nest {height:,} deep, and the limit is {max_nesting:,}.",
                height=heights[top],
                max_nesting=MAX_NESTING,
            ),
            "Join chains of like gates into one gate with many inputs.",
        )
    return done, leaves

"""Fault trees as people write them, in a YAML file of their own or in a study file."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from handrail.formats.setting_marks import Mark
from handrail.formats.yaml_files import OneOrMore, YamlSection, read_yaml
from handrail.model import failure_laws as laws
from handrail.model.common_cause import MODELS
from handrail.model.errors import FilePath, HandrailError, joined, listed, suggest
from handrail.model.fault_tree import MISSION_TIME, FaultTree
from handrail.model.graph import repeated
from handrail.model.language import msg
from handrail.model.tree_builder import TreeBuilder

Locator = Callable[..., AbstractContextManager[None]]
_FORMULAS = ("or", "and", "not", "xor", "nand", "nor", "of", "event")
_LAWS = ("probability", "exponential", "weibull")


def _chosen(section: YamlSection, keys: tuple[str, ...], *, needed: bool = True) -> str | None:
    """The one of these keys that the section has."""
    fields = type(section).model_fields
    has = {fields[name].alias or name for name in section.model_fields_set}
    given = [key for key in keys if key in has]
    if len(given) > 1 or (needed and not given):
        cause = (
            msg("{names} cannot stand together.", names=listed(given))
            if given
            else "Something is missing here."
        )
        raise HandrailError(cause, msg("Give one of {keys}.", keys=listed(keys)))
    return given[0] if given else None


def _as_input(given: object) -> object:
    return {"event": given} if isinstance(given, str) else given


def _as_event(given: object) -> object:
    if isinstance(given, dict | YamlSection):
        return given
    switch = str(given).lower() in ("true", "false", "yes", "no")
    return {"house" if switch else "probability": given}


Input = Annotated["WrittenGate", BeforeValidator(_as_input)]


class WrittenGate(YamlSection):
    """One formula. Each input is a name, or a formula in its turn."""

    or_: OneOrMore[Input] = Field(default=(), alias="or")
    """OR. It happens if any of these does."""
    and_: OneOrMore[Input] = Field(default=(), alias="and")
    """AND. It happens if all of these do."""
    not_: OneOrMore[Input] = Field(default=(), alias="not")
    """NOT. It happens if this does not."""
    xor: OneOrMore[Input] = ()
    """Exclusive OR. It happens if an odd number of these do."""
    nand: OneOrMore[Input] = ()
    """NAND. It happens unless all of these do."""
    nor: OneOrMore[Input] = ()
    """NOR. It happens if none of these does."""
    at_least: int | None = None
    """Votes needed. How many inputs of the vote must happen."""
    of: OneOrMore[Input] = ()
    """Inputs of the vote. It happens if enough of these do."""
    event: Annotated[str, Mark.FACTOR, Mark.DIMENSION, Mark.GATE] = ""
    """Event or gate. The one factor, dimension, event or gate that this stands for."""
    label: str = ""
    """Label of the gate. Words to show beside its name."""

    @model_validator(mode="after")
    def _one_formula(self) -> Self:
        if (self.at_least is None) == bool(self.of):
            raise HandrailError(
                "`at_least` and `of` go together.", "Write {at_least: 2, of: [a, b, c]}."
            )
        _chosen(self, _FORMULAS)
        return self

    @property
    def inputs(self) -> tuple["WrittenGate", ...]:
        return self.or_ or self.and_ or self.not_ or self.xor or self.nand or self.nor or self.of

    def names(self) -> Iterator[str]:
        """The events and gates that the formula names, as they were written."""
        waiting = [self]
        while waiting:
            formula = waiting.pop()
            waiting += reversed(formula.inputs)
            if formula.event:
                yield formula.event


class Weibull(YamlSection):
    scale: FiniteFloat
    """Scale. The characteristic life, in the unit of the mission time."""
    shape: FiniteFloat
    """Shape. Above 1, failures grow likelier with age."""
    shift: FiniteFloat = 0.0
    """Shift. The time before which it cannot fail."""


class Chance(YamlSection):
    probability: FiniteFloat | None = None
    """Probability. From 0 to 1."""
    exponential: FiniteFloat | None = None
    """Failure rate. For each unit of the mission time."""
    weibull: Weibull | None = None
    """Weibull law. For a part whose failure rate changes with age."""

    def at(self, time: float) -> float | None:
        if self.weibull:
            return laws.weibull(self.weibull.scale, self.weibull.shape, self.weibull.shift, time)
        rate = self.exponential
        return self.probability if rate is None else laws.exponential(rate, time)


class WrittenEvent(Chance):
    house: bool | None = None
    """House event. One that is switched on or off, and has no probability.

    true: Yes
    false: No
    """
    label: str = ""
    """Label of the event. Words to show beside its name."""

    @model_validator(mode="after")
    def _one_law(self) -> Self:
        _chosen(self, (*_LAWS, "house"), needed=False)
        return self


class WrittenGroup(Chance):
    """Events that can fail together. The probability is each member's total."""

    members: OneOrMore[str]
    """Members. The events that can fail together. Press Enter after each."""
    beta: OneOrMore[FiniteFloat] = ()
    """Beta factor. The part of failures, from 0 to 1, that strike all members."""
    mgl: OneOrMore[FiniteFloat] = ()
    """Multiple Greek letters. The factors of that model, in order."""
    alpha: OneOrMore[FiniteFloat] = ()
    """Alpha factors. One for each number of members that fail together."""
    phi: OneOrMore[FiniteFloat] = ()
    """Phi factors. One for each number of members that fail together."""

    @model_validator(mode="after")
    def _one_model(self) -> Self:
        _chosen(self, _LAWS)
        _chosen(self, MODELS)
        return self


class WrittenTree(YamlSection):
    name: str = ""
    """Name of the tree. For downloads."""
    top: Annotated[str | None, Mark.GATE] = None
    """Top event. If empty: the one gate that feeds no other."""
    gates: dict[str, Input] = Field(default_factory=dict)
    """Gates. Each has a name and one formula."""
    events: dict[str, Annotated[WrittenEvent, BeforeValidator(_as_event)]] = Field(
        default_factory=dict
    )
    """Events of your own. Those that are not factors, each with its probability."""
    common_cause: dict[str, WrittenGroup] = Field(default_factory=dict)
    """Common causes. Groups of events that can fail together."""
    mission_time: Annotated[FiniteFloat, Mark.ASKED] = Field(default=MISSION_TIME, ge=0)
    """Mission time. The time over which failure rates act."""


class TreeFile(WrittenTree):
    format: Literal["1"] = "1"
    """The version of the format."""


def read_tree_yaml(path: FilePath, top: str | None, mission_time: float | None) -> FaultTree:
    document = read_yaml(path, TreeFile)
    asked = {"top": top, "mission_time": mission_time}
    written = document.content.model_copy(
        update={key: value for key, value in asked.items() if value is not None}
    )
    return build_tree(written, at=document.source.at)


def build_tree(
    written: WrittenTree,
    known: Mapping[str, float] | None = None,
    resolve: Callable[[str], str] = str,
    at: Locator = lambda *keys: nullcontext(),
) -> FaultTree:
    """The tree, with probabilities from `known` for the events that it gives none.

    `resolve` turns a name that the tree does not define into a key of `known`. `at(*keys)` gives
    the line of those keys to the errors raised inside it.
    """
    known = known or {}
    members = [member for group in written.common_cause.values() for member in group.members]
    own = [*written.gates, *written.events, *members]
    with at():
        if twice := repeated(own):
            raise HandrailError(
                msg("{twice} is defined twice.", twice=listed(twice)),
                "Keep each name under one of `gates`, `events` and a group's `members`.",
            )
    names = _resolved(written, {name: name for name in own}, known, resolve, at)
    draft = TreeBuilder([*own, *names.values()])
    for name in set(names.values()).difference(own):
        draft.event(name, known[name])
    for name, event in written.events.items():
        with at("events", name):
            if event.house is None:
                chance = event.at(written.mission_time)
                draft.event(name, known.get(name) if chance is None else chance)
            else:
                draft.house[name] = event.house
    for name, group in written.common_cause.items():
        with at("common_cause", name):
            model, total = str(_chosen(group, MODELS)), group.at(written.mission_time) or 0.0
            draft.common_cause(name, model, group.members, total, getattr(group, model))
    for name, gate in written.gates.items():
        with at("gates", name):
            _add_gate(draft, name, gate, names)
    for parts in (written.gates, written.events):
        draft.labels.update({name: part.label for name, part in parts.items() if part.label})
    with at("gates" if written.top in (None, *written.gates) else "top"):
        return draft.finish(written.top, written.name)


def _resolved(
    written: WrittenTree,
    names: dict[str, str],
    known: Mapping[str, float],
    resolve: Callable[[str], str],
    at: Locator,
) -> dict[str, str]:
    for gate, formula in written.gates.items():
        with at("gates", gate):
            for name in formula.names():
                if name in names:
                    continue
                meant = resolve(name)
                if meant not in known and meant not in names:
                    raise HandrailError(
                        msg(
                            "Gate {gate!r} has the input {name!r}, which is not defined.",
                            gate=gate,
                            name=name,
                        ),
                        joined(
                            msg("List it under `events` or `gates`."),
                            suggest(name, [*names, *known]),
                        ),
                    )
                names[name] = meant
    return names


def _add_gate(
    draft: TreeBuilder, gate: str, formula: WrittenGate, names: Mapping[str, str]
) -> None:
    waiting = [(gate, formula)]
    while waiting:
        name, formula = waiting.pop()
        inputs = [names[formula.event]] if formula.event else []
        for part in formula.inputs:
            if part.event:
                inputs.append(names[part.event])
            elif len(part.not_) == 1 and part.not_[0].event and not part.label:
                inputs.append(draft.negation(names[part.not_[0].event]))
            else:
                inputs.append(draft.fresh(gate))
                waiting.append((inputs[-1], part))
        if formula.label:
            draft.labels[name] = formula.label
        key = str(_chosen(formula, _FORMULAS))
        kind = {"of": "atleast", "event": "or"}.get(key, key)
        draft.gate(name, kind, inputs, formula.at_least or 0)

"""Fault trees from the Open-PSA Model Exchange Format."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lxml.etree import _Element as Element

from handrail.formats.open_psa_values import Evaluation, literal, operation
from handrail.formats.safe_xml import parse_xml
from handrail.model.common_cause import first_level
from handrail.model.errors import (
    FilePath,
    HandrailError,
    joined,
    located,
    on_line,
    suggest,
    using_file,
)
from handrail.model.fault_tree import MISSION_TIME, FaultTree
from handrail.model.language import msg, t
from handrail.model.tree_builder import TreeBuilder

_EVENTS = {f"define-{kind}": kind for kind in ("gate", "basic-event", "house-event")}
_REFERENCES = {"event", *_EVENTS.values()}
_FORMULAS = ("and", "or", "not", "xor", "nand", "nor", "atleast", "cardinality", "iff", "imply")
_MODELS = {"beta-factor": "beta", "MGL": "mgl", "alpha-factor": "alpha", "phi-factor": "phi"}
_FAILURE_LAWS = ("exponential", "GLM", "Weibull", "periodic-test")
# In hours. A FIT is one failure in a billion hours.
_TIME_UNITS = {"hours": 1, "hours-1": 1, "years": 8760, "years-1": 8760, "fit": 10**9}
_DESCRIPTIONS = ("label", "attributes")
_REFUSED = {
    "define-event-tree": "event trees",
    "define-initiating-event": "event trees",
    "define-rule": "event trees",
    "test-initiating-event": "event trees",
    "test-functional-event": "event trees",
    "define-alignment": "alignments",
    "define-substitution": "substitutions",
    "define-extern-library": "external functions",
    "define-extern-function": "external functions",
    "extern-function": "external functions",
}


class _Definition(NamedTuple):
    name: str
    """Unique in the model: a private name has its path before it."""
    kind: str
    element: Element
    scope: str
    """The path of its tree and components, each followed by a dot."""
    file: FilePath


def read_open_psa(
    paths: Sequence[FilePath], top: str | None, mission_time: float | None
) -> FaultTree:
    model = _Model(mission_time)
    for path in paths:
        with using_file(path):
            root = parse_xml(Path(path).read_bytes())
            if root.tag != "opsa-mef":
                raise HandrailError(
                    msg("This is not an Open-PSA file: it starts with <{tag}>.", tag=root.tag),
                    "Export the tree as Open-PSA XML, which starts with <opsa-mef>.",
                )
            model.collect(root, path)
    with located(paths[0]):
        return model.tree(top)


class _Names:
    """Definitions by their own names and by their full paths."""

    def __init__(self) -> None:
        self.named: dict[str, _Definition] = {}
        self._paths: dict[str, _Definition] = {}

    def add(self, new: _Definition) -> None:
        path = new.scope + _name(new.element)
        if old := self.named.get(new.name) or (new.scope and self._paths.get(path)):
            where = msg(
                "line {line} of {file}", line=old.element.sourceline, file=Path(old.file).name
            )
            raise _fault(
                new.element,
                msg("{name!r} is already defined on {where}.", name=new.name, where=where),
                "Keep one.",
            )
        self.named[new.name] = new
        if new.scope:
            self._paths[path] = new

    def get(self, name: str, scope: str = "") -> _Definition | None:
        return self._paths.get(scope + name) or self.named.get(name) or self._paths.get(name)

    def find(self, reference: Element, scope: str) -> _Definition:
        name = _name(reference)
        if found := self.get(name, scope):
            return found
        remedy = joined(
            msg("Define it, or give the file that does too."), suggest(name, self.named)
        )
        raise _fault(reference, msg("{name!r} is used but not defined.", name=name), remedy)


class _Model:
    def __init__(self, mission_time: float | None) -> None:
        self._mission_time = mission_time
        self._events, self._parameters = _Names(), _Names()
        self._groups: list[tuple[_Definition, list[str]]] = []
        self._values: dict[str, float | None] = {}
        self._averaged = False

    def collect(self, root: Element, file: FilePath) -> None:
        """Note every definition, since a use may come before it."""
        if (refused := next(root.iter(*_REFUSED), None)) is not None:
            raise _fault(
                refused,
                msg(
                    "handrail does not analyse {kind} (<{tag}> {name!r}).",
                    kind=msg(_REFUSED[str(refused.tag)]),
                    tag=refused.tag,
                    name=refused.get("name", ""),
                ),
                "Remove them from a copy of the file to analyse its fault trees alone.",
            )
        stack: list[tuple[Iterator[Element], str, str]] = [(iter(root), "", "public")]
        while stack:
            children, scope, inherited = stack[-1]
            for element in children:
                tag, role = str(element.tag), element.get("role", inherited)
                if tag in ("define-fault-tree", "define-component", "model-data"):
                    inner = scope if tag == "model-data" else f"{scope}{_name(element)}."
                    stack.append((iter(element), inner, role))
                    break
                if tag not in _DESCRIPTIONS:
                    self._define(element, scope, scope if role == "private" else "", file)
            else:
                stack.pop()

    def _define(self, element: Element, scope: str, prefix: str, file: FilePath) -> None:
        def definition(kind: str, of: Element) -> _Definition:
            return _Definition(prefix + _name(of), kind, of, scope, file)

        if kind := _EVENTS.get(str(element.tag)):
            self._events.add(definition(kind, element))
        elif element.tag == "define-parameter":
            self._parameters.add(definition("parameter", element))
        elif element.tag == "define-CCF-group":
            members = [definition("basic-event", one) for one in element.iterfind("members/*")]
            for member in members:
                self._events.add(member)
            self._groups.append((definition("group", element), [one.name for one in members]))
        else:
            raise _fault(
                element,
                msg("<{tag}> is not a definition that handrail knows.", tag=element.tag),
                "Remove it. For a model in several files, give all the files.",
            )

    def tree(self, top: str | None) -> FaultTree:
        draft = TreeBuilder(self._events.named)
        for one in self._events.named.values():
            try:
                self._add(draft, one)
            except HandrailError as error:
                raise _placed(error, one.file, one.element) from None
        for group, members in self._groups:
            with located(group.file, on_line(group.element.sourceline)):
                self._add_group(draft, group, members)
        if self._averaged:
            draft.notes.append(t("Each random deviate counts as its mean."))
        chosen = self._events.get(top) if top else None
        return draft.finish(chosen.name if chosen else top)

    def _add(self, draft: TreeBuilder, one: _Definition) -> None:
        parts = []
        for part in one.element:
            if part.tag not in _DESCRIPTIONS:
                parts.append(part)
            elif part.tag == "label" and (words := (part.text or "").split()):
                draft.labels[one.name] = " ".join(words)
        if len(parts) > 1 or (one.kind == "gate" and not parts):
            raise HandrailError(
                msg("{name!r} holds {count} formulas or values.", name=one.name, count=len(parts)),
                "Give it exactly one.",
            )
        if one.kind == "gate":
            self._add_gate(draft, one, parts[0])
        elif one.kind == "house-event":
            draft.house[one.name] = bool(parts and literal(parts[0]))
        elif one.element.tag == "define-basic-event":
            draft.event(one.name, self._value(parts[0], one) if parts else None)

    def _add_gate(self, draft: TreeBuilder, gate: _Definition, formula: Element) -> None:
        def input_for(part: Element) -> str:
            if part.tag in _REFERENCES:
                return self._event(part, gate.scope)
            if part.tag == "constant":
                return draft.constant(bool(literal(part)))
            if part.tag == "not" and len(part) == 1 and part[0].tag in _REFERENCES:
                return draft.negation(self._event(part[0], gate.scope))
            waiting.append((draft.fresh(gate.name), part))
            return waiting[-1][0]

        waiting = [(gate.name, formula)]
        while waiting:
            name, formula = waiting.pop()
            kind = str(formula.tag)
            if kind in _REFERENCES or kind == "constant":
                draft.gate(name, "or", [input_for(formula)])
            elif kind in _FORMULAS:
                keys = {"atleast": ["min"], "cardinality": ["min", "max"]}.get(kind, [])
                bounds = [_whole(formula, key) for key in keys]
                draft.gate(name, kind, [input_for(part) for part in formula], *bounds)
            else:
                raise _fault(
                    formula, msg("There is no gate <{kind}>.", kind=kind), suggest(kind, _FORMULAS)
                )

    def _event(self, reference: Element, scope: str) -> str:
        found = self._events.find(reference, scope)
        wanted = reference.get("type", found.kind) if reference.tag == "event" else reference.tag
        if wanted != found.kind:
            # A private event may hide a public one of another kind.
            public = self._events.get(_name(reference))
            if public and public.kind == wanted:
                return public.name
            raise _fault(
                reference,
                msg(
                    "{name!r} is used as a {wanted} but defined as a {kind}.",
                    name=found.name,
                    wanted=wanted,
                    kind=found.kind,
                ),
                "Correct one of the two.",
            )
        return found.name

    def _add_group(self, draft: TreeBuilder, group: _Definition, members: list[str]) -> None:
        written = group.element.get("model", "")
        if written not in _MODELS:
            raise HandrailError(
                msg("There is no CCF model {written!r}.", written=written),
                suggest(written, _MODELS),
            )
        first = first_level(_MODELS[written], len(members))
        level, factors = first - 1, []
        for factor in group.element.iter("factor"):
            level = _whole(factor, "level") if "level" in factor.attrib else level + 1
            factors.append((level, self._value(_only(factor), group)))
        factors.sort()
        total = group.element.find("distribution")
        if total is None or any(level != due for due, (level, _) in enumerate(factors, first)):
            raise HandrailError(
                msg("The common-cause group {name!r} is incomplete.", name=group.name),
                msg(
                    "Give it a <distribution>, and one factor for each level from {first} on.",
                    first=first,
                ),
            )
        values = [value for _, value in factors]
        chance = self._value(_only(total), group)
        draft.common_cause(group.name, _MODELS[written], members, chance, values)

    def _value(self, expression: Element, owner: _Definition) -> float:
        if expression.tag == "float":
            return literal(expression)
        stack = [(self._steps(expression, owner), expression, owner)]
        answer: float | None = None
        while True:
            steps, expression, owner = stack[-1]
            try:
                part = next(steps) if answer is None else steps.send(answer)
            except StopIteration as end:
                answer = float(end.value)
                stack.pop()
                if not stack:
                    return answer
                continue
            except HandrailError as error:
                raise _placed(error, owner.file, expression) from None
            if expression.tag == "parameter":
                owner = self._parameters.find(expression, owner.scope)
            stack.append((self._steps(part, owner), part, owner))
            answer = None

    def _steps(self, expression: Element, owner: _Definition) -> Evaluation:
        tag = str(expression.tag)
        if tag in ("float", "int", "bool"):
            return literal(expression)
        if tag == "system-mission-time":
            return MISSION_TIME if self._mission_time is None else self._mission_time
        if tag in _FAILURE_LAWS:
            self._check_units(expression, owner)
        if tag != "parameter":
            self._averaged |= tag.endswith("-deviate") or tag == "histogram"
            return (yield from operation(expression))
        parameter = self._parameters.find(expression, owner.scope)
        if parameter.name not in self._values:
            self._values[parameter.name] = None
            self._values[parameter.name] = yield _only(parameter.element)
        if (value := self._values[parameter.name]) is None:
            raise HandrailError(
                msg("The parameter {name!r} depends on itself.", name=parameter.name),
                "Break the cycle.",
            )
        return value

    def _check_units(self, law: Element, owner: _Definition) -> None:
        """Refuse mixed units: a yearly rate with a time in hours makes a rare failure certain."""
        units: dict[str, str] = {}
        for part in law:
            if part.tag == "parameter":
                parameter = self._parameters.find(part, owner.scope)
                unit = parameter.element.get("unit") or part.get("unit", "")
                units[msg("{name!r} is in {unit}", name=parameter.name, unit=unit)] = unit
            elif part.tag == "system-mission-time":
                units[msg("the mission time is marked as {unit}", unit=part.get("unit"))] = (
                    part.get("unit", "")
                )
                if self._mission_time is None:
                    units[
                        msg("the default mission time is {hours:g} hours", hours=MISSION_TIME)
                    ] = "hours"
        timed = {said: _TIME_UNITS[unit] for said, unit in units.items() if unit in _TIME_UNITS}
        if len(set(timed.values())) > 1:
            raise HandrailError(
                msg("<{tag}> mixes units: {timed}.", tag=law.tag, timed=msg(", and ").join(timed)),
                "Give the mission time in the rates' unit, or write all rates and times in hours.",
            )


def _name(element: Element) -> str:
    if name := element.get("name", "").strip():
        return name
    raise _fault(element, msg("<{tag}> has no name.", tag=element.tag), 'Add name="...".')


def _only(holder: Element) -> Element:
    parts = [part for part in holder if part.tag not in _DESCRIPTIONS]
    if len(parts) != 1:
        raise _fault(
            holder,
            msg("<{tag}> holds {count} values.", tag=holder.tag, count=len(parts)),
            "Give it exactly one.",
        )
    return parts[0]


def _whole(element: Element, key: str) -> int:
    try:
        return int(element.get(key, ""))
    except ValueError:
        raise _fault(
            element,
            msg("<{tag}> has no whole number for {key}.", tag=element.tag, key=key),
            msg('Write {key}="2", say.', key=key),
        ) from None


def _fault(element: Element, cause: str, remedy: str) -> HandrailError:
    return HandrailError(cause, remedy, place=on_line(element.sourceline))


def _placed(error: HandrailError, file: FilePath, element: Element) -> HandrailError:
    """Add the file and line to an error. `located` is too slow to enter for every definition."""
    error.file = error.file or file
    error.place = error.place or on_line(element.sourceline)
    return error

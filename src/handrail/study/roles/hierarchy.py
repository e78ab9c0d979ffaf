"""The nodes above the factors: factor -> middle -> top, and where their values come from."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.model.errors import DataError, HandrailError, listed, suggest
from handrail.model.fault_tree import TreeGate
from handrail.model.graph import Arc, repeated
from handrail.model.language import msg
from handrail.study.names import folded
from handrail.study.reports.corpus import Corpus
from handrail.study.roles.tree_source import SourcedTree, source_tree, tree_form
from handrail.study.settings import Study
from handrail.study.settings.hierarchy import Group
from handrail.study.tables.columns import as_yes_no, commonest_cells
from handrail.study.variables import YES_NO, Variable, require_variable

MAX_TABLE_PARENTS = 12


@dataclass(frozen=True, eq=False)
class Level:
    variable: Variable
    """Its first state is its bad one. A hidden node is blank throughout."""
    parents: tuple[str, ...]
    source: str
    """coded, derived, hidden, or given for an event with a chance of its own."""
    form: str
    """noisy-or, gate, table or chance."""
    fails_at: int | None
    """For a gate, how many parents must fail."""
    column: str | None
    kind: str | None = None
    """`not` or `xor`, for a gate that does not count failures."""
    chance: float | None = None


@dataclass(frozen=True, eq=False)
class Hierarchy:
    levels: Mapping[str, Level]
    """In topological order, so the top is last."""

    @property
    def top(self) -> str:
        return list(self.levels)[-1]

    @property
    def middles(self) -> tuple[str, ...]:
        return tuple(self.levels)[:-1]

    @property
    def arcs(self) -> list[Arc]:
        return [(parent, name) for name, level in self.levels.items() for parent in level.parents]


def read_hierarchy(
    study: Study,
    corpus: Corpus,
    factors: Mapping[str, Variable],
    kept_out: Container[str],
    outcome: Variable | None,
) -> Hierarchy | None:
    if tree_form(study) != "none":
        sourced = source_tree(study, factors, kept_out)
        with study.source.at("fault_tree"):
            return _of_tree(study, sourced, corpus, kept_out, outcome)
    if (settings := study.content.hierarchy) is None:
        return None
    top = settings.top
    outcome = outcome if outcome_on_top(study) else None
    top_coded = bool(top.column or outcome)
    levels = {}
    for name, group in settings.groups.items():
        with study.source.at("hierarchy", "groups", name):
            parents = _members(group, factors, kept_out)
            levels[name] = _level(name, group, parents, corpus, informed=top_coded)
    with study.source.at("hierarchy", "top"):
        if top.name in levels:
            raise HandrailError(
                msg("{name!r} is the top node and a group.", name=top.name), "Rename one of them."
            )
        parents = [*(one.variable for one in levels.values()), *_members(top, factors, kept_out)]
        level = _level(top.name, top, parents, corpus, informed=False, outcome=outcome)
    return Hierarchy({**levels, level.variable.name: level})


def outcome_on_top(study: Study) -> bool:
    hierarchy, outcome = study.content.hierarchy, study.content.outcome
    if tree_form(study) != "none":
        return outcome is not None
    return bool(hierarchy and outcome and folded(hierarchy.top.name) == folded(outcome.name))


def _of_tree(
    study: Study,
    sourced: SourcedTree,
    corpus: Corpus,
    kept_out: Container[str],
    outcome: Variable | None,
) -> Hierarchy:
    """A level for each gate, and for each event that is no factor. "yes" means that it happened."""
    tree, columns, wanted = sourced.tree, sourced.columns, tree_form(study)
    if barred := [name for name in sourced.factors if name in kept_out]:
        raise DataError(
            msg(
                "The tree names {barred}, which the study keeps out of its network.",
                barred=listed(barred),
            ),
            "Remove that from the tree, or add `network: none`.",
        )
    if outcome and tree.top in columns:
        raise HandrailError(
            msg(
                "The top gate {top!r} is the study's outcome, which settles its values.",
                top=tree.top,
            ),
            "Remove it from `columns`.",
        )
    coded = {
        name: upper_variable(name, _says(corpus.column(column), "yes"), "yes")
        for name, column in columns.items()
    }
    coded |= {tree.top: outcome} if outcome else {}
    if wanted != "gates" and not coded:
        raise HandrailError(
            "The study has no outcome and no coded gate, so no gate can be learned.",
            "Add an `outcome` or `columns`, or write `network: gates`.",
        )
    informed: set[str] = set()
    for gate in reversed(list(tree.gates.values())):
        if gate.name in coded or gate.name in informed:
            informed.update(gate.inputs)

    blank, known = pd.Series(np.nan, corpus.table.index), dict(sourced.factors)
    levels: list[Level] = []
    for name, chance in sourced.given.items():
        known[name] = upper_variable(
            name, blank.fillna(chance) if chance in (0, 1) else blank, "yes"
        )
        levels.append(Level(known[name], (), "given", "chance", None, None, chance=chance))
    # The nodes whose values stay unknown even when every factor is known.
    unsettled = {name for name, chance in sourced.given.items() if 0 < chance < 1}

    def logic(name: str, gate: TreeGate) -> Level:
        fails_at, kind = counting_rule(gate)
        failed = gate_values([known[one].failed for one in gate.inputs], fails_at, kind)
        source = "derived" if unsettled.isdisjoint(gate.inputs) else "hidden"
        variable = upper_variable(name, failed, "yes")
        return Level(variable, gate.inputs, source, "gate", fails_at, None, kind)

    for name, gate in tree.gates.items():
        parents, is_or = gate.inputs, counting_rule(gate)[0] == 1
        if name not in coded and not (is_or and name in informed and wanted != "gates"):
            level = logic(name, gate)
        else:
            if not is_or and wanted != "tables":
                # A deterministic gate, with a child whose dependence on it is learned.
                levels.append(logic(f"{name} (by its gate)", gate))
                parents = (levels[-1].variable.name,)
            source = "coded" if name in coded else "hidden"
            asked = Group(form="table" if wanted == "tables" else None)
            variable = coded.get(name) or upper_variable(name, blank, "yes")
            column = (
                outcome.readings[0].column if variable is outcome and outcome else columns.get(name)
            )
            form = _form(name, asked, source, True, len(parents))
            level = Level(variable, parents, source, form, None, column)
        levels.append(level)
        known[name] = level.variable
        if level.source == "hidden":
            unsettled.add(name)
    inputs = repeated(one for gate in tree.gates.values() for one in gate.inputs)
    if shared := sorted(unsettled.intersection(inputs, informed)):
        raise HandrailError(
            msg(
                "{shared} feeds several gates, and no report shows it. The gates above it "
                "cannot be learned then.",
                shared=listed(shared),
            ),
            "Make it a factor, code it under `columns`, or write `network: gates` or `none`.",
        )
    if twice := repeated(level.variable.name for level in levels):
        raise HandrailError(
            msg("{twice} names two nodes of the tree.", twice=listed(twice)), "Rename one of them."
        )
    return Hierarchy({level.variable.name: level for level in levels})


def counting_rule(gate: TreeGate) -> tuple[int | None, str | None]:
    """A gate as the `fails_at` and `kind` of a level."""
    counts = {"or": 1, "and": len(gate.inputs), "atleast": gate.k}
    return (counts[gate.kind], None) if gate.kind in counts else (None, gate.kind)


def _members(
    group: Group, factors: Mapping[str, Variable], kept_out: Container[str]
) -> list[Variable]:
    names = []
    dimensions = sorted({factor.dimension for factor in factors.values()})
    for dimension in group.dimension:
        inside = [one for one in factors.values() if folded(one.dimension) == folded(dimension)]
        if not inside:
            raise HandrailError(
                msg("The study has no dimension {dimension!r}.", dimension=dimension),
                suggest(dimension, dimensions),
            )
        names += [one.name for one in inside if not one.graded]
    names += [require_variable(name, factors) for name in group.factors]
    if graded := [name for name in names if factors[name].graded]:
        raise HandrailError(
            msg(
                "A hierarchy joins factors that fail or not, and {graded!r} has other states.",
                graded=graded[0],
            ),
            "Remove it, or say which of its values count with `is` or `at_least`.",
        )
    return [factors[name] for name in dict.fromkeys(names) if name not in kept_out]


def _level(
    name: str,
    group: Group,
    parents: Sequence[Variable],
    corpus: Corpus,
    informed: bool,
    outcome: Variable | None = None,
) -> Level:
    """`informed` tells whether a coded node stands above this one."""
    if len(parents) < (group.fails_at or 1):
        raise DataError(
            msg(
                "{name!r} has {count} parents in the network, and needs {fails_at}.",
                name=name,
                count=len(parents),
                fails_at=group.fails_at or 1,
            ),
            "Give it more with `dimension` or `factors`, lower `fails_at`, or remove it.",
        )
    if outcome and (group.column or group.fails_at or group.bad_state):
        raise HandrailError(
            msg("{name!r} is the study's outcome, which settles its values.", name=name),
            "Remove `column`, `fails_at` and `bad_state` here, or rename the top node.",
        )
    source = "coded" if group.column or outcome else "derived" if group.fails_at else "hidden"
    form = _form(name, group, source, informed, len(parents))
    failed = pd.Series(np.nan, corpus.table.index)
    bad = YES_NO[0] if outcome else group.bad_state or _shared_bad_state(name, parents)
    if group.column:
        failed = _says(corpus.column(group.column), bad)
    elif group.fails_at:
        failed = gate_values([one.failed for one in parents], group.fails_at)
    return Level(
        outcome or upper_variable(name, failed, bad),
        tuple(one.name for one in parents),
        source,
        form,
        (group.fails_at or 1) if form == "gate" else None,
        outcome.readings[0].column if outcome else group.column,
    )


def gate_values(
    inputs: Sequence[pd.Series], fails_at: int | None, kind: str | None = None
) -> pd.Series:
    """The gate's value in each report: 1, 0, or NaN where blank inputs leave it unknown."""
    marks = pd.concat(inputs, axis=1)
    least, most = marks.sum(axis=1), marks.fillna(1).sum(axis=1)
    if fails_at:
        return (least >= fails_at).astype(float).where((least >= fails_at) | (most < fails_at))
    return ((least + (kind == "not")) % 2).where(least == most)


def upper_variable(name: str, failed: pd.Series, bad: str) -> Variable:
    states = pd.Index(sorted(YES_NO, key=lambda state: state != bad))
    values = pd.Categorical.from_codes((1 - failed).fillna(-1).astype(int), states)
    return Variable(name=name, values=pd.Series(values, failed.index), bad_state=bad)


def _form(name: str, group: Group, source: str, informed: bool, parents: int) -> str:
    learned = ["noisy-or", "table"] if parents <= MAX_TABLE_PARENTS else ["noisy-or"]
    if source == "coded":
        forms = learned
        reason = msg(
            "a gate would contradict its column, and a table takes {most} parents at most",
            most=MAX_TABLE_PARENTS,
        )
    elif source == "hidden" and informed:
        forms, reason = (
            [*learned, "gate"],
            msg("a table takes {most} parents at most", most=MAX_TABLE_PARENTS),
        )
    else:
        forms, reason = (
            ["gate"],
            msg("neither it nor a node above it is coded, so nothing is learned"),
        )
    if group.form not in (None, *forms):
        raise HandrailError(
            msg(
                "{name!r} cannot have the form `{form}`: {reason}.",
                name=name,
                form=group.form,
                reason=reason,
            ),
            msg("Remove `form`, which gives `{form}`.", form=forms[0]),
        )
    return group.form or forms[0]


def _shared_bad_state(name: str, parents: Sequence[Variable]) -> str:
    states = {parent.failure for parent in parents}
    if len(states) > 1 or not states <= set(YES_NO):
        raise HandrailError(
            msg(
                "The parents of {name!r} fail in the states {states}, so it is not clear which "
                "of its own states means failure.",
                name=name,
                states=listed(sorted(states)),
            ),
            "Add `bad_state: yes` or `bad_state: no`.",
        )
    return states.pop()


def _says(cells: pd.Series, state: str) -> pd.Series:
    """1 where a column of yes and no has this state, 0 where the other, and NaN where blank."""
    answers = as_yes_no(cells)
    if answers is None or answers[cells.notna()].nunique() < 2:
        held = commonest_cells(cells)
        raise HandrailError(
            msg(
                "Column {name!r} holds {held}, and a coded node needs both yes and no, and "
                "nothing else.",
                name=cells.name,
                held=held or msg("nothing"),
            ),
            "Write yes or no, and leave the unknown blank. Or derive the node with `fails_at`.",
        )
    return (answers == (state == "yes")).astype(float).mask(cells.isna())

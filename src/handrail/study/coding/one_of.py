"""Dimensions whose factors exclude each other: one factor a report, and one variable for all."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from handrail.model.arrays import Flags
from handrail.model.codebook import KINDS, Codebook, Dimension
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.study.names import find_name, folded
from handrail.study.tables.cell_tests import Matches
from handrail.study.variables import NOT_STATED, Reading, Variable, find_variable

Variables = Mapping[str, Variable]

# Each source outweighs all later ones together. Any other, such as a cue, weighs 1.
_WEIGHTS = {"decision": 8, "column": 4, "language model": 2}


def _rivals(factors: Variables, book: Codebook | None) -> dict[Dimension, list[Variable]]:
    groups = {
        dimension: [one for one in factors.values() if one.dimension == dimension.name]
        for dimension in (book.dimensions if book else ())
        if dimension.one_of
    }
    for dimension, members in groups.items():
        if graded := [one.name for one in members if one.graded]:
            raise HandrailError(
                msg(
                    "A factor of {name!r} is found or not, and {graded!r} has states.",
                    name=dimension.name,
                    graded=graded[0],
                ),
                "Give it another dimension, or say which of its values count with `is`.",
            )
    return {dimension: members for dimension, members in groups.items() if members}


def one_each(
    factors: Variables, book: Codebook | None, verdicts: pd.DataFrame | None = None
) -> dict[str, Variable]:
    """The factors, where each report keeps only its best founded one in a `one_of` dimension.

    People's `verdicts` come first, then columns, the language model and the cues. Between equals,
    the higher priority wins, and then the factor that stands first.
    """
    settled = dict(factors)
    priority = {one.name: one.priority for one in book.factors} if book else {}
    for members in _rivals(factors, book).values():
        members.sort(key=lambda one: -priority.get(one.name, 0))
        found = np.array([one.found for one in members])
        if (found.sum(axis=0) > 1).any():
            best = (found * np.array([_weight(one, verdicts) for one in members])).argmax(axis=0)
            for place, member in enumerate(members):
                if (lost := found[place] & (best != place)).any():
                    settled[member.name] = _outranked(member, lost)
    return settled


def _weight(factor: Variable, verdicts: pd.DataFrame | None) -> np.ndarray:
    bits = np.zeros(len(factor.values), np.int8)
    for reading in factor.readings:
        bits[reading.matches.hits] |= _WEIGHTS.get(reading.basis, 1)
    if verdicts is not None:
        upheld = verdicts["report"][(verdicts["factor"] == factor.name) & verdicts["present"]]
        bits[upheld.to_numpy()] |= _WEIGHTS["decision"]
    return bits + 1


def _outranked(factor: Variable, lost: Flags) -> Variable:
    readings, passed_over = [], [] if factor.outranked is None else [factor.outranked]
    for reading in factor.readings:
        spans = reading.matches.spans
        gone = lost[spans["report"]]
        passed = reading.matches.passed.mask(lost & reading.matches.hits, False)
        readings.append(replace(reading, matches=Matches(passed, spans[~gone])))
        if reading.basis in ("cue", "language model"):
            passed_over.append(spans[gone])
    return replace(
        factor,
        values=factor.values.mask(lost, factor.states[1]),
        readings=tuple(readings),
        outranked=pd.concat(passed_over, ignore_index=True) if passed_over else None,
    )


def joined_rivals(
    factors: Variables,
    book: Codebook | None,
    like: Variables | None = None,
    named: Collection[str] = (),
) -> dict[str, Variable]:
    """The factors, with one variable in the place of each `one_of` dimension's.

    Its states are the factors that some report has, or those of its namesake in `like`. A report
    with any other factor is then unknown. What is `named` stays even if no report has it.
    """
    instead: dict[str, Variable] = {}
    for dimension, members in _rivals(factors, book).items():
        assert book is not None
        # It goes by its key in English and by its title in Chinese.
        other_name = book.zh.titles.get(dimension.name)
        name = dimension.title if other_name == dimension.name else dimension.name
        if clash := [one for one in factors if folded(one) == folded(name)]:
            raise HandrailError(
                msg(
                    "{clash!r} names a factor, and a dimension of the codebook that is one "
                    "variable.",
                    clash=clash[0],
                ),
                "Give the factor another name.",
            )
        if like:
            states, keeps_empty = like[name].states, like[name].keeps_empty
        else:
            states, keeps_empty = _states(members, named, [dimension.name, dimension.title])
        whole = _one_variable(name, members, states)
        whole = replace(whole, other_name=other_name, keeps_empty=keeps_empty)
        instead |= {member.name: whole for member in members}
    return {one.name: one for one in (instead.get(name, own) for name, own in factors.items())}


def _states(
    members: Sequence[Variable], named: Collection[str], own_names: Sequence[str]
) -> tuple[tuple[str, ...], bool]:
    """The states, and whether an empty one is kept because it, or the empty whole, is named."""
    by_name = {one.name: one for one in members}
    meant = {find_variable(name, by_name) for name in named}
    # Any other state that no report has would only add empty rows to the network's tables.
    seen = [one.name for one in members if one.found.any()]
    kept = [name for name in by_name if name in seen or name in meant]
    is_needed = not seen and any(find_name(name, own_names) for name in named)
    return (*(kept or by_name), NOT_STATED), kept != seen or is_needed


def _one_variable(name: str, members: Sequence[Variable], states: Sequence[str]) -> Variable:
    codes = np.full(len(members[0].values), len(states) - 1, np.int16)
    for member in members:
        codes[member.values.isna()] = -1
    for member in members:
        codes[member.found] = states.index(member.name) if member.name in states else -1
    marks = [one.after_event for one in members if one.after_event is not None]
    return Variable(
        name=name,
        values=pd.Series(
            pd.Categorical.from_codes(codes, pd.Index(states)), members[0].values.index
        ),
        readings=_pooled([reading for one in members for reading in one.readings]),
        graded=True,
        members=tuple(members),
        dimension=members[0].dimension,
        definition=t("One of: {names}.", names="; ".join(states[:-1])),
        after_event=any(marks) if marks else None,
        kind=max((one.kind for one in members if one.kind), key=KINDS.index, default=None),
        presumes=frozenset.intersection(*(one.presumes for one in members)),
    )


def _pooled(readings: Sequence[Reading]) -> tuple[Reading, ...]:
    """One reading for each source."""
    by_source: dict[tuple[str, str | None], list[Reading]] = {}
    for reading in readings:
        by_source.setdefault((reading.basis, reading.column), []).append(reading)
    return tuple(
        replace(
            own[0],
            matches=Matches(
                pd.Series(
                    np.any([one.matches.hits for one in own], axis=0), own[0].cells.index, "boolean"
                ),
                pd.concat([one.matches.spans for one in own], ignore_index=True),
            ),
        )
        for own in by_source.values()
    )

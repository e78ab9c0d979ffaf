"""Setting up a timeline: its periods, and the transitions from one to the next."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from handrail.analyses.time.settings import MAX_STUDY_SLICES, TimeKeys
from handrail.analyses.time.transitions import scale_terms
from handrail.authoring.changes.change import Change
from handrail.authoring.structures.choices import Choices
from handrail.authoring.structures.measures import drop_objective, keep_objective
from handrail.authoring.structures.schedules import number_entries
from handrail.authoring.structures.typed import share, share_text, whole_number
from handrail.authoring.structures.writing import entry, keys_of, put
from handrail.formats.yaml_edits import block
from handrail.formats.yaml_files import Document
from handrail.model.errors import HandrailError
from handrail.model.language import language, msg, t
from handrail.study.settings.common import split_arc


@dataclass(frozen=True)
class TypedTransition:
    earlier: str = ""
    later: str = ""
    answers: tuple[str, ...] = ()
    """The chance of yes after yes and after no, as percentages or terms. None are the experts'."""


def listed_transitions(study: Document[TimeKeys], choices: Choices) -> dict[str, TypedTransition]:
    """By their keys in the study file."""
    listed, time = {}, study.content.time
    for key, answers in time.transitions.arcs.items() if time else ():
        ends = [key, ""]
        with suppress(HandrailError):
            ends = [choices.meant(end, choices.nodes) for end in split_arc(key)]
        listed[key] = TypedTransition(ends[0], ends[1], tuple(map(_shown, answers)))
    return listed


def offered_terms(study: Document[TimeKeys]) -> dict[str, str]:
    """The terms of the study's scale, each with the percentage that it comes to."""
    time = study.content.time
    terms = scale_terms(study, time.transitions if time else None, language())
    return {term: f"{terms.scale[term].mean_area:.0%}" for term in terms.offered}


def save_transition(
    change: Change, choices: Choices, key: str | None, transition: TypedTransition
) -> None:
    """Change the transition with that key or, without a key, add one."""
    listed, ends = listed_transitions(change.study, choices), (transition.earlier, transition.later)
    if not all(ends):
        raise HandrailError("No node is chosen.", "Choose one from the list.")
    same = [other for other, one in listed.items() if (one.earlier, one.later) == ends]
    if same and same != [key]:
        raise HandrailError("These two nodes have a transition already.", "Edit that one instead.")
    boxes = t("First answer"), t("Second answer")
    answers = [_answer(change, *pair) for pair in zip(transition.answers, boxes, strict=False)]
    if not listed:
        keep_objective(change, choices)
    transitions = block(block(change.settings, "time"), "transitions")
    arcs, name = _arcs(transitions, listed), same[0] if same else " -> ".join(ends)
    written = entry(arcs, listed, key, name)
    if not answers:
        arcs[written] = None
    elif not key or listed[key].answers != transition.answers:
        put(arcs, written, answers)
    if key and key != name:
        _move_weight(transitions, choices, listed[key], name)


def remove_transition(change: Change, choices: Choices, key: str) -> None:
    listed = listed_transitions(change.study, choices)
    if len(listed) == 1:
        raise HandrailError(
            "A timeline needs at least one transition.",
            "Add another first, or remove the timeline.",
        )
    transitions = change.settings["time"]["transitions"]
    arcs = _arcs(transitions, listed)
    put(arcs, keys_of(arcs, listed)[key], None)
    _move_weight(transitions, choices, listed[key], None)


def set_periods(change: Change, slices: str, start: str, every: str) -> None:
    """Empty texts leave the number of periods to the findings, and the periods without dates."""
    time, written = change.study.content.time, change.settings["time"]
    count = None
    if slices.strip():
        count = whole_number(slices, t("Number of periods"), 2, MAX_STUDY_SLICES)
    put(written, "slices", count)
    if (start := start.strip()) != (time.start or ""):
        if not start:
            number_entries(change)
        put(written, "start", start)
    if every != time.every:
        put(written, "every", every)


def remove_timeline(change: Change) -> None:
    put(change.settings, "time", None)
    drop_objective(change, "curve")


def _shown(answer: str) -> str:
    with suppress(ValueError):
        return share_text(float(answer))
    return answer


def _answer(change: Change, text: str, box: str) -> float | str:
    time = change.study.content.time
    terms = scale_terms(change.study, time.transitions if time else None)
    with suppress(HandrailError):
        return list(terms.scale)[int(terms.read(text))]
    if not any(map(str.isdigit, text)):
        raise HandrailError(
            msg("“{box}” is neither a percentage nor a term.", box=box),
            "Type a percentage, or choose a term from the list.",
        )
    return share(text, box)


def _arcs(transitions: Any, listed: dict[str, TypedTransition]) -> Any:
    """The arcs as a mapping, though they may have been written as a list."""
    if isinstance(transitions.get("arcs"), dict):
        return transitions["arcs"]
    arcs = block(transitions, "arcs")
    arcs.update(dict.fromkeys(listed))
    return arcs


def _move_weight(transitions: Any, choices: Choices, old: TypedTransition, to: str | None) -> None:
    weights = transitions.get("arc_weights") or {}
    for key in list(weights):
        ends = [choices.meant(end, choices.nodes) for end in split_arc(key)]
        if ends == [old.earlier, old.later]:
            if to:
                entry(weights, list(weights), key, to)
            else:
                put(weights, key, None)

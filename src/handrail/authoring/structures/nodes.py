"""What the rest of the study says of a group or a gate, when that is renamed or removed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from handrail.authoring.changes.change import Change
from handrail.authoring.changes.references import carry_references, drop_references, uses_of
from handrail.authoring.changes.study_names import study_names
from handrail.authoring.structures.choices import Choices
from handrail.authoring.structures.timeline import listed_transitions
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.wording import in_words
from handrail.study.names import folded, in_language
from handrail.study.settings import Study

_DEFINING = ("hierarchy", "fault_tree")
# By its keys in the study file: a part's title, and the place of the key that names its entry.
_PARTS = {
    ("time", "transitions"): ("Transitions", 3),
    ("time", "findings"): ("The findings", 2),
    ("time", "plans"): ("Plans", 2),
    ("measures", "options"): ("Measures", 2),
}


def rename_node(change: Change, old: str, new: str) -> None:
    if _written(change.study, [old]):
        with _definitions_aside(change):
            carry_references(change, {old: new})


def drop_nodes(change: Change, choices: Choices, names: Sequence[str]) -> None:
    transitions = listed_transitions(change.study, choices).values()
    if transitions and all(one.earlier in names or one.later in names for one in transitions):
        raise HandrailError(
            "The timeline would have no transition left.",
            "On the Timeline page, add another or remove the timeline first.",
        )
    with _definitions_aside(change):
        for name in _written(change.study, names):
            drop_references(change, name)


def uses_of_nodes(study: Study, names: Sequence[str]) -> list[str]:
    """A line for each part of the study that names them."""
    entries: dict[str, dict[str, None]] = {}
    for name in _written(study, names):
        for keys in uses_of(study, name):
            # Tiers name no group or gate, though they may name a dimension of the same name.
            if keys[0] not in (*_DEFINING, "structure"):
                title, place = _PARTS.get((str(keys[0]), str(keys[:2][-1])), ("Study", 0))
                entries.setdefault(title, {})[str(keys[place]).replace("->", "→")] = None
    return [
        t("{part}: {names}", part=t(title), names=in_words(list(found), len(found)))
        for title, found in entries.items()
    ]


def _written(study: Study, names: Sequence[str]) -> list[str]:
    """Those that the study file defines. A top node that is named as the outcome stays as that.

    A gate from a file is not among them, and its name could pass for a dimension's.
    """
    known, outcome = study_names(study).nodes if names else (), study.content.outcome
    stays = [outcome.name, in_language(outcome.name, study.content.language)] if outcome else []
    return [name for name in names if name in known and folded(name) not in map(folded, stays)]


@contextmanager
def _definitions_aside(change: Change) -> Iterator[None]:
    """The caller edits them, since in them a gate and a dimension may differ only by case."""
    kept = {key: change.settings[key] for key in _DEFINING if key in change.settings}
    change.settings.update(dict.fromkeys(kept))
    yield
    change.settings.update(kept)

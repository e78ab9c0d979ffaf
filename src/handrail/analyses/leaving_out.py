"""Running without a setting that the codes or the learned network cannot serve.

People's decisions are saved without a trial, and a trial learns no arcs. Neither may stop a run.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from handrail.analyses.sensitivity.settings import Sensitivity
from handrail.analyses.validation.settings import ValidationSettings
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import DataError, HandrailError
from handrail.study.roles.assigning import Roles
from handrail.study.roles.emptied import is_being_checked
from handrail.study.run import Run
from handrail.study.settings import Study, with_settings

T = TypeVar("T")

# Of these lists and mappings, only the item at fault goes.
_ITEMS: tuple[KeyPath, ...] = (
    ("structure", "require"),
    ("structure", "forbid"),
    ("structure", "tiers"),
    ("pruning", "tests"),
    ("measures", "options"),
    ("forward",),
    ("diagnosis",),
    ("barriers",),
)
_QUESTIONS = (
    "validation",
    "sensitivity",
    "comparison",
    "differences",
    "forward",
    "diagnosis",
    "scenarios",
    "measures",
    "time",
)
# Other settings may rest on these, and then go with them.
_FOUNDATIONS = ("hierarchy", "fault_tree", "exposure", "time")


class Attempts:
    def __init__(self, run: Run[Any]) -> None:
        self.run = run
        """Of the study without what was left out so far."""

    def finish(self, step: Callable[[Run[Any]], T], *, is_checked: bool = False) -> T:
        """What the step gives. Once the study `is_checked`, no fault can be a slip of the pen."""
        while True:
            try:
                return step(self.run)
            except HandrailError as fault:
                keys, study = _part_at_fault(fault.keys), self.run.study
                is_excused = (
                    (is_checked and keys and keys[0] in (*_QUESTIONS, "pruning"))
                    or (isinstance(fault, DataError) and is_being_checked(study))
                    or any(gone[0] in _FOUNDATIONS for gone, _ in self.run.left_out)
                )
                if not (keys and is_excused and fault.file == study.source.path):
                    raise
                if (
                    fewer := _study_without(study, keys)
                ).content.model_dump() == study.content.model_dump():
                    raise
                self.run = self.run.without(fewer, keys, fault)


def usable_roles(run: Run[Any]) -> Roles:
    """As a run would have them, though people's decisions have emptied a group or a gate."""
    return Attempts(run).finish(lambda each: each.roles)


def _part_at_fault(keys: KeyPath) -> KeyPath:
    for holder in _ITEMS:
        if keys[: len(holder)] == holder and keys[len(holder) :]:
            return keys[: len(holder) + 1]
    return keys[:1] if keys and keys[0] in (*_QUESTIONS, *_FOUNDATIONS) else ()


def _study_without(study: Study, keys: KeyPath) -> Study:
    """An analysis that runs unasked is switched off, and does not answer another question."""
    instead: dict[object, dict[str, Any]] = {
        "validation": {"validation": ValidationSettings(target="none")},
        "sensitivity": {"sensitivity": Sensitivity(target="none")},
        "exposure": {"exposure": None, "base_rate": None},
    }
    top = str(keys[0])
    return with_settings(
        study, **instead.get(top, {top: getattr(_without(study.content, keys), top)})
    )


def _without(value: Any, keys: KeyPath) -> Any:
    key, rest = keys[0], keys[1:]
    if isinstance(value, dict):
        return {name: item for name, item in value.items() if name != key}
    if not isinstance(value, BaseModel):
        return tuple(item for position, item in enumerate(value) if position != key)
    default = type(value).model_fields[str(key)].get_default(call_default_factory=True)
    new = _without(getattr(value, str(key)), rest) if rest else default
    return value.model_copy(update={str(key): new})

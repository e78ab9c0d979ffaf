"""What each setting holds and is called, read from the classes that check the study file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from handrail.analyses.study_file import Settings
from handrail.formats.setting_marks import Mark
from handrail.model.language import t

Kind = Literal[
    "text", "number", "whole", "flag", "choice", "arc", "anything", "list", "mapping", "block"
]
_SIMPLE: dict[object, Kind] = {
    str: "text",
    float: "number",
    int: "whole",
    bool: "flag",
    Any: "anything",
}
_SWITCH = ("true", "false")


@dataclass(frozen=True, eq=False)
class Setting:
    kind: Kind
    key: str = ""
    """As the file spells it. The items of a list or a mapping have none."""
    doc: str = ""
    default: Any = None
    required: bool = False
    optional: bool = False
    """Whether None is one of its values."""
    marks: tuple[Any, ...] = ()
    """Its `Mark`s, bounds and validators, innermost first."""
    choices: tuple[str, ...] = ()
    item: "Setting | None" = None
    name: "Setting | None" = None
    """The keys of a mapping."""
    model: type[BaseModel] | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def fields(self) -> dict[str, "Setting"]:
        return _fields(self.model) if self.model else {}

    @property
    def is_single(self) -> bool:
        return self.kind not in ("list", "mapping", "block")

    @property
    def has_switch(self) -> bool:
        """Whether to give it, even empty, differs from leaving it out."""
        return self.kind in ("block", "mapping") and (self.optional or Mark.ASKED in self.marks)

    @property
    def sentences(self) -> list[str]:
        """The catalogues' keys: its label with its help, and then each choice with its words."""
        about, _, choices = self.doc.partition("\n\n")
        return [" ".join(about.split()), *choices.splitlines()]

    @property
    def label(self) -> str:
        return first_sentence(t(self.sentences[0]))[0] or self.key

    @property
    def help(self) -> str:
        return first_sentence(t(self.sentences[0]))[1]

    @property
    def words(self) -> dict[str, str]:
        """For each choice, its words."""
        lines = {line.partition(": ")[0]: t(line) for line in self.sentences[1:]}
        return {value: words.removeprefix(f"{value}: ") for value, words in lines.items()}


def first_sentence(text: str) -> tuple[str, str]:
    """Without its full stop; and the rest."""
    first, *rest = re.split(r"\.(?: |$)|。", text, maxsplit=1)
    return first, "".join(rest)


@cache
def _fields(model: type[BaseModel]) -> dict[str, Setting]:
    return {
        field.alias or name: replace(
            _described(field.annotation, tuple(field.metadata), field.description or ""),
            key=field.alias or name,
            required=field.is_required(),
            default=None if field.is_required() else field.get_default(call_default_factory=True),
        )
        for name, field in model.model_fields.items()
    }


def _described(hint: Any, marks: tuple[Any, ...], doc: str) -> Setting:
    origin, parts = get_origin(hint), get_args(hint)
    plain = Setting("text", doc=doc, marks=marks)
    if origin is Annotated:
        own = [one.metadata if isinstance(one, FieldInfo) else [one] for one in parts[1:]]
        return _described(parts[0], (*(mark for some in own for mark in some), *marks), doc)
    if origin in (Union, UnionType):
        options = [_described(part, marks, doc) for part in parts if part is not NoneType]
        if all(one.choices for one in options) and (options[1:] or options[0].kind == "flag"):
            choices = tuple(choice for one in options for choice in one.choices)
            options = [replace(plain, kind="choice", choices=choices)]
        if not options[1:]:
            return replace(options[0], optional=NoneType in parts)
    elif Mark.ARC in marks:
        return replace(plain, kind="arc")
    elif origin is Literal:
        return replace(plain, kind="choice", choices=parts)
    elif origin is tuple and parts[-1] is ...:
        return replace(plain, kind="list", item=_described(parts[0], (), doc))
    elif origin is dict:
        name, item = (_described(part, (), doc) for part in parts)
        return replace(plain, kind="mapping", name=name, item=item)
    elif hint in _SIMPLE:
        return replace(plain, kind=_SIMPLE[hint], choices=_SWITCH if hint is bool else ())
    elif isinstance(hint, type) and issubclass(hint, BaseModel):
        return replace(plain, kind="block", model=hint)
    raise TypeError(f"No control is known for a setting of the type {hint}.")


STUDY = Setting("block", model=Settings)


def every_setting(*above: Setting) -> Iterator[tuple[Setting, ...]]:
    """Each setting that has a key, after those that hold it."""
    holder = innermost(above[-1]) if above else STUDY
    if holder.model not in [innermost(one).model for one in above[:-1]]:
        for field in holder.fields.values():
            yield (*above, field)
            yield from every_setting(*above, field)


def innermost(setting: Setting) -> Setting:
    """What a list or a mapping holds in the end."""
    return innermost(setting.item) if setting.item else setting

"""Settings while they are edited: a tree of texts as they were typed, which need not be valid."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from handrail.authoring.settings.schema import Setting
from handrail.authoring.settings.short_forms import number_in, spelt_out
from handrail.formats.setting_marks import Mark
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import HandrailError

_SHAPES = {"list": list, "mapping": dict, "block": dict}
_WRITTEN_FIRST = ("name", "column", "quantity")


class Value:
    def __init__(self, setting: Setting, written: Any, parent: "Value | None" = None) -> None:
        self.setting, self.parent = setting, parent
        self.name: Value | None = None
        """Its key, if it is an entry of a mapping."""
        self.origin: str | None = None
        """The key that the file has it under."""
        self.set(written)

    def set(self, written: Any) -> None:
        """Take a value in any form that the file may have."""
        setting = self.setting
        given = None if written is None else spelt_out(setting, written)
        self.text, self.parts = "", list[Value]()
        self.on: bool | None = None if given is None else given is not False
        """For a setting with a switch. None leaves it out, and False says that it is off."""
        fits = not self.on or isinstance(given, _SHAPES.get(setting.kind, str))
        self.stray = None if fits else written
        """What the file has here, if it is of the wrong shape or under an unknown key."""
        given = given if fits and self.on else None
        if setting.is_single:
            self.text = given or ""
        elif setting.kind == "list":
            for item in self._ticked_at_first if given is None else given:
                self.add(item)
        elif setting.kind == "mapping":
            for key, item in (given or {}).items():
                self.add(item, key).origin = key
        else:
            self._set_fields(given or {})

    def _set_fields(self, given: dict[str, Any]) -> None:
        fields = self.setting.fields
        for key in {**fields, **given}:
            field, written = fields.get(key) or Setting("anything", key), given.get(key)
            if key in given and written is None and field.has_switch and not field.optional:
                written = {}
            self.parts.append(part := Value(field, written, self))
            part.origin = key
            if key not in fields:
                part.stray = written or ""

    @property
    def _ticked_at_first(self) -> list[str]:
        item = self.setting.item
        return list(self.setting.default or ()) if item and item.choices else []

    def add(self, written: Any = None, key: str | None = None) -> "Value":
        """A further item of a list, or entry of a mapping."""
        assert self.setting.item
        self.parts.append(part := Value(self.setting.item, written, self))
        if self.setting.name:
            part.name = Value(self.setting.name, key, part)
        return part

    def remove(self) -> None:
        """Take it out of what holds it. A field of a block is only emptied."""
        assert self.parent
        if self.setting in self.parent.setting.fields.values():
            self.set(None)
        else:
            self.parent.parts.remove(self)

    def __getitem__(self, key: str) -> "Value":
        return {part.key: part for part in self.parts}[key]

    @property
    def key(self) -> str:
        return self.name.typed if self.name else self.setting.key

    @property
    def typed(self) -> str:
        # YAML files are read with plain spaces in place of no-break ones.
        text = self.text.replace("\xa0", " ")
        return text if text in ("\t", " ") and self.setting.words else text.strip()

    @property
    def path(self) -> KeyPath:
        if not self.parent:
            return ()
        if self.parent.name is self:
            return self.parent.path
        in_list = self.parent.setting.kind == "list"
        return (*self.parent.path, self.parent.parts.index(self) if in_list else self.key)

    @property
    def line(self) -> list["Value"]:
        """It, and those that hold it, outwards."""
        return [self, *self.parent.line] if self.parent else [self]

    @property
    def is_off(self) -> bool:
        return self.setting.has_switch and not self.on

    @property
    def is_given(self) -> bool:
        return self.plain() is not None

    def walk(self) -> Iterator["Value"]:
        """It, and all that it holds and that would be saved."""
        yield self
        if self.name:
            yield self.name
        for part in () if self.is_off else self._filled():
            yield from part.walk()

    def _filled(self) -> list["Value"]:
        """A row that was added and left blank counts for nothing."""
        if self.setting.kind == "block":
            return self.parts
        return [part for part in self.parts if part.key or part.is_given]

    def find(self, keys: Sequence[str | int]) -> "Value":
        """The deepest value on this path. A key may have been split at its full stops."""
        words = list(map(str, keys))
        if self.setting.kind == "list" and self.parts and words:
            if words[0].isdecimal() and int(words[0]) < len(self.parts):
                return self.parts[int(words[0])].find(words[1:])
            return self.parts[0].find(words)
        for count in range(len(words), 0, -1):
            for part in self.parts:
                if part.key == ".".join(words[:count]):
                    return part.find(words[count:])
        return self

    def plain(self) -> Any:
        """In long form and without defaults, so that equal settings are equal. Or None."""
        return self._gathered(Value.plain)

    def written(self) -> Any:
        """In the shortest form that the study file reads as this value."""
        if self.is_off and self.name:
            return "none"
        long, plain = self._gathered(Value.written), self.plain()
        if long is None and self.name and not self.setting.is_single:
            return _SHAPES[self.setting.kind]()
        if self.stray is not None or not isinstance(long, dict | list):
            if self.setting.kind == "anything" and str(long).startswith(("{", "[")):
                with suppress(ValueError):
                    return json.loads(long, parse_int=str, parse_float=str)
            return "false" if long is False else long
        inner = list(long.values() if isinstance(long, dict) else long)
        shorter = inner if len(inner) == 1 else [] if inner else ["true"]
        for form in (*shorter, long):
            if Value(self.setting, form).plain() == plain:
                return form
        if self.setting.kind != "block" or Value(self.setting, long).plain().keys() == set(long):
            return long
        error = HandrailError("These settings cannot be given together.", "Keep one of them.")
        error.keys = self.path
        raise error

    def _gathered(self, form: Any) -> Any:
        setting = self.setting
        if self.stray is not None:
            return self.stray
        if setting.is_single:
            return None if not self.typed or self._is_default() else self.typed
        if self.is_off:
            return self.on
        if setting.kind == "list":
            items = [form(part) for part in self._filled()]
            return None if items == self._ticked_at_first else items
        entries = {part.key: form(part) for part in self._filled()}
        if setting.kind == "block":
            keys = sorted(entries, key=lambda key: key not in _WRITTEN_FIRST)
            entries = {key: entries[key] for key in keys if entries[key] is not None}
        return entries if entries or setting.has_switch else None

    def _is_default(self) -> bool:
        default = self.setting.default
        if default is None or Mark.ASKED in self.setting.marks:
            return False
        if self.setting.kind in ("number", "whole"):
            number = number_in(self.typed)
            return number is not None and float(number) == default
        return self.typed == default_text(self.setting)


def default_text(setting: Setting) -> str:
    default = setting.default
    if isinstance(default, bool):
        return str(default).lower()
    return "" if default is None else f"{default:g}" if isinstance(default, float) else str(default)

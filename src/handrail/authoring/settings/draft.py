"""Changes to the settings that are not saved yet, and the edit that saves them."""

from collections.abc import Iterator
from copy import copy, deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from handrail.authoring.changes.change import Change, content_of
from handrail.authoring.file_names import free_name
from handrail.authoring.settings.patching import patched
from handrail.authoring.settings.renames import carry_renames
from handrail.authoring.settings.schema import STUDY
from handrail.authoring.settings.slips import check_filled
from handrail.authoring.settings.values import Value
from handrail.formats.plain_text import read_text
from handrail.formats.setting_marks import Mark
from handrail.formats.yaml_edits import dump_yaml
from handrail.formats.yaml_files import plain_yaml
from handrail.model.errors import HandrailError, using_file
from handrail.study.storage.file_swap import link_or_copy


class Draft:
    """It opens on any study file that is YAML, whatever faults its settings have."""

    def __init__(self, study_file: Path) -> None:
        self.file = study_file.resolve()
        self.root = self._read()
        self._saved: dict[str, Any] = self.root.plain() or {}
        self.dropped: dict[str, Path] = {}
        """Files that join the study if the saved settings name them, and where they wait."""
        self._waiting_rooms: list[TemporaryDirectory[str]] = []

    def _read(self) -> Value:
        with using_file(self.file):
            return Value(STUDY, plain_yaml(read_text(self.file)))

    def snapshot(self) -> Self:
        """A copy for another thread, which further typing leaves as it is."""
        other = copy(self)
        other.root, other.dropped = deepcopy(self.root), dict(self.dropped)
        return other

    def changed(self) -> list[str]:
        """The top-level keys that differ from the file."""
        return _differing(self.root.plain() or {}, self._saved)

    def hold(self, file: Path) -> str:
        """Keep a dropped file until the save, and return the name that it gets in the study."""
        name = free_name(self.file.with_name(file.name)).name
        self._waiting_rooms.append(room := TemporaryDirectory())
        link_or_copy(file, Path(room.name, name))
        self.dropped[name] = Path(room.name, name)
        return name

    def apply(self, change: Change) -> None:
        """The edit. What was changed elsewhere meanwhile stays, and a clash is refused."""
        changed = self.changed()
        written = plain_yaml(dump_yaml(change.settings).decode())
        wanted = Value(STUDY, written)
        for key in set(changed) & set(_differing(wanted.plain() or {}, self._saved)):
            if (wanted.plain() or {}).get(key) != (self.root.plain() or {}).get(key):
                raise _refusal(key, "This was changed in another tab or program meanwhile.")
        own = [part for part in self.root.parts if part.key in changed]
        for part in own:
            check_filled(part)
        wanted.parts = [*(part for part in wanted.parts if part.key not in changed), *own]
        patched(wanted, change.settings, written)
        # No "Saved" for a value that the file would give back as another.
        back = Value(STUDY, plain_yaml(dump_yaml(change.settings).decode()))
        for key in _differing(back.plain() or {}, wanted.plain() or {}):
            raise _refusal(key, "These settings cannot be given together.")
        for name in {value.typed for value in self.files() if value.typed in self.dropped}:
            if (file := change.folder / name).exists():
                raise HandrailError("A file of this name has been added meanwhile.", file=file)
            change.write(file, content_of(self.dropped[name]))
        carry_renames(change, self.root)

    def files(self) -> Iterator[Value]:
        """The values that name a file."""
        for value in self.root.walk():
            if Mark.FILE in value.setting.marks or Mark.CODEBOOK in value.setting.marks:
                yield value

    def follow_file(self, saved: Self | None = None) -> bool:
        """Take the file's settings, but keep what was typed since it was read or `saved` was taken.

        Returns whether any value is a new one.
        """
        fresh, now = self._read(), self.root.plain() or {}
        typed = _differing(now, (saved.root.plain() or {}) if saved else self._saved)
        self._saved = fresh.plain() or {}
        stale = set(_differing(now, self._saved)).difference(typed)
        parts = {x.key: x for x in fresh.parts if x.key in stale}
        parts |= {x.key: x for x in self.root.parts if x.key not in stale}
        self.root.parts = [parts[key] for key in {**STUDY.fields, **parts}]
        for part in self.root.parts:
            part.parent = self.root
            for value in () if part.key in typed else part.walk():
                value.origin = value.key
        self.dropped = {
            x: at for x, at in self.dropped.items() if not self.file.with_name(x).exists()
        }
        return bool(stale)


def _differing(one: dict[str, Any], other: dict[str, Any]) -> list[str]:
    return [key for key in {**one, **other} if one.get(key) != other.get(key)]


def _refusal(key: str, cause: str) -> HandrailError:
    error = HandrailError(cause, "Press Discard to see what is saved, and make the change again.")
    error.keys = (key,)
    return error

"""Reversing a change on today's files, where later changes have touched other settings."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from handrail.authoring.changes.change import Change, content_of
from handrail.authoring.changes.history import Entry, History
from handrail.formats.codebooks import bundled_codebooks, codebook_path
from handrail.formats.yaml_edits import as_list, load_yaml
from handrail.formats.yaml_files import KeyPath
from handrail.formats.yaml_layout import frozen
from handrail.model.errors import FilePath, HandrailError
from handrail.model.language import msg
from handrail.study.settings import DEFAULT_CODEBOOK, STUDY_ENDINGS
from handrail.study.storage.file_swap import digest, inside

_ABSENT: Any = object()


class _Conflict(Exception):
    def __init__(self, keys: KeyPath) -> None:
        self.keys = keys


def reverse(
    change: Change,
    history: History,
    entry: Entry,
    later: Sequence[Entry],
    *,
    keeps_copies: bool = False,
) -> None:
    """Put the reverse of an entry into the change. `later` are those since, newest first.

    The first edit of a bundled codebook also copies it. The copy stays if later changes use it.
    """
    files = {inside(change.folder, change.folder / name): x for name, x in entry.files.items()}
    is_as_left = {file: digest(content_of(file)) == files[file][1] for file in files}
    copies = {
        file: book
        for file, book in _copied_books(change, history, files).items()
        if keeps_copies or not is_as_left[file]
    }
    for file, (before, after) in files.items():
        stays_named = bool(copies) and file == change.study_file
        if is_as_left[file] and file not in copies and not stays_named:
            change.write(file, history.content(before))
            continue
        try:
            is_yaml = file.suffix.lower() in STUDY_ENDINGS and file.exists()
            if not (is_yaml and after and history.has(after) and (before or file in copies)):
                raise _Conflict(())
            earlier = load_yaml(file, copies.get(file) or history.content(before))
            left = load_yaml(file, history.content(after))
            if stays_named:
                earlier["codebook"] = left["codebook"]
            _reversed(change.yaml(file), left, earlier, ())
        except _Conflict as conflict:
            raise in_the_way(change, history, later, file, conflict.keys) from None


def _copied_books(
    change: Change, history: History, files: dict[Path, tuple[str | None, str | None]]
) -> dict[Path, bytes]:
    """The new files that took the place of bundled codebooks, each with that book."""
    with suppress(HandrailError):
        if all(versions := files.get(change.study_file, (None,))):
            olds, news = (
                as_list(load_yaml(change.study_file, history.content(one)).get("codebook"))
                for one in versions
            )
            return {
                file: codebook_path(old).read_bytes()
                for old, new in zip(olds or [DEFAULT_CODEBOOK], news, strict=False)
                if old in bundled_codebooks()
                and (file := change.folder / str(new)) in files
                and files[file][0] is None
            }
    return {}


def _reversed(now: Any, after: Any, before: Any, keys: KeyPath) -> Any:
    """`now`, without what turned `before` into `after`. Mappings and lists are changed in place."""
    if frozen(before) in (frozen(after), frozen(now)):
        return now
    is_mapping = isinstance(now, dict) and isinstance(after, dict)
    if is_mapping and isinstance(before, dict):
        return _reversed_keys(now, after, before, keys)
    if frozen(now) == frozen(after) and not (isinstance(now, list) and isinstance(before, list)):
        return before if before is _ABSENT else deepcopy(before)
    if is_mapping and before in (_ABSENT, None):
        return _reversed_keys(now, after, {}, keys) or before
    if isinstance(now, dict) and after is _ABSENT and isinstance(before, dict):
        return _reversed_keys(now, {}, before, keys)
    if frozen(now) == frozen(after):
        now[:] = deepcopy(before)
        return now
    if not any(isinstance(one, list) for one in (now, after, before)):
        raise _Conflict(keys)
    items, left, was = ([] if one is _ABSENT else as_list(one) for one in (now, after, before))
    return _reversed_items(items, left, was, keys) or (before if before in (_ABSENT, None) else [])


def _reversed_keys(now: Any, after: Any, before: Any, keys: KeyPath) -> Any:
    order = list(before)
    for key in dict.fromkeys([*after, *before]):
        held, left, was = (one.get(key, _ABSENT) for one in (now, after, before))
        if (value := _reversed(held, left, was, (*keys, str(key)))) is _ABSENT:
            now.pop(key, None)
        elif key not in now:
            now.insert(_place(list(now), order[: order.index(key)]), key, value)
        elif value is not now[key]:
            now[key] = value
    # The order of dimensions and factors is the user's too.
    shared = [[key for key in one if key in before and key in after] for one in (after, before)]
    if shared[0] != shared[1]:
        if [key for key in now if key in shared[0]] != shared[0]:
            raise _Conflict(keys)
        earlier = iter(shared[1])
        for key in [next(earlier) if key in shared[0] else key for key in now]:
            now[key] = now.pop(key)
    return now


def _reversed_items(now: list[Any], after: list[Any], before: list[Any], keys: KeyPath) -> Any:
    if len(now) == len(after) == len(before) and all(isinstance(x, dict | list) for x in now):
        now[:] = [_reversed(*three, keys) for three in zip(now, after, before, strict=True)]
        return now
    was, left = list(map(frozen, before)), list(map(frozen, after))
    added, removed = (
        [x for x in one if x not in other] for one, other in ((left, was), (was, left))
    )
    # A range or a pair of chances is one value, and no set of items.
    is_value = any(isinstance(item, int | float) for item in (*now, *after, *before))
    if is_value or not (added or removed) or not set(added) <= set(map(frozen, now)):
        raise _Conflict(keys)
    now[:] = [item for item in now if frozen(item) not in added]
    for at, item in enumerate(before):
        if was[at] in removed and was[at] not in (present := list(map(frozen, now))):
            now.insert(_place(present, was[:at]), deepcopy(item))
    return now


def _place(present: list[Any], earlier: list[Any]) -> int:
    """After the nearest of those that stood before it."""
    return next((present.index(one) + 1 for one in reversed(earlier) if one in present), 0)


def in_the_way(
    change: Change,
    history: History,
    later: Sequence[Entry],
    file: FilePath | None,
    keys: KeyPath,
    fault: HandrailError | None = None,
) -> HandrailError:
    """The refusal of an undo, with the newest later change to that setting."""
    file = Path(file or change.study_file)
    cause = f" {fault.cause}" if fault else ""
    keys = keys if fault is None or file == change.study_file else ()
    for depth in range(len(keys), 0 if fault and keys else -1, -1):
        for entry in later:
            if _touches(history, entry, change.folder, file, keys[:depth]):
                return HandrailError(
                    msg("A later change is in the way: “{change}”.", change=entry.title),
                    "Undo that one first, on the History page.",
                )
    if fault is None:
        return HandrailError(
            msg("{name} has been changed since in another program.", name=file.name),
            "Make the change yourself.",
        )
    refusal = HandrailError(msg("Without that change the study would not run.") + cause)
    refusal.keys = fault.keys
    return refusal


def _touches(history: History, entry: Entry, folder: Path, file: Path, keys: KeyPath) -> bool:
    versions = next((x for name, x in entry.files.items() if folder / name == file), None)
    if not (versions and keys):
        return bool(versions)
    with suppress(HandrailError):
        before, after = (one and load_yaml(file, history.content(one)) for one in versions)
        return frozen(_at(before, keys)) != frozen(_at(after, keys))
    return True


def _at(value: Any, keys: KeyPath) -> Any:
    for key in keys:
        if not isinstance(value, dict):
            break
        value = next((item for own, item in value.items() if str(own) == key), None)
    return value

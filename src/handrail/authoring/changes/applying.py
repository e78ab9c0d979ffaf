"""Making a change, undoing one, and going back to a version that ran."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from filelock import FileLock

from handrail.authoring.changes.change import Change, Contents, content_of
from handrail.authoring.changes.history import Entry, History
from handrail.authoring.changes.later_decisions import decided_so_far, keep_later_decisions
from handrail.authoring.changes.trial import study_fault, try_study
from handrail.authoring.changes.undoing import in_the_way, reverse
from handrail.authoring.changes.versions import earlier_versions
from handrail.formats.saving import kept_name
from handrail.model.decisions import time_now
from handrail.model.errors import HandrailError
from handrail.model.language import msg, t
from handrail.model.progress import Progress, no_progress
from handrail.study.settings import decisions_lock
from handrail.study.storage.file_swap import digest, only_change

Edit = Callable[[Change], object]


def apply_change(
    study_file: Path,
    title: str,
    edit: Edit,
    *,
    by: str = "",
    seen: Contents | None = None,
    progress: Progress = no_progress,
) -> Entry | None:
    """Save what `edit` does, if the study would still run. None if it changes nothing.

    `seen` holds files as the user saw them, and is brought up to date.
    """
    change, seen = Change(study_file), {} if seen is None else seen
    with only_change(change.folder):
        edit(change)
        if not (after := change.contents()):
            return None
        require_unchanged({file: seen[file] for file in after if file in seen})
        left = try_study(change.study_file, after, progress)
        entry = _save(change, after, Entry(title, by, time_now()), left)
    seen.update(after)
    return entry


def undo_change(
    study_file: Path, number: int | None = None, *, by: str = "", progress: Progress = no_progress
) -> Entry:
    """Take back a change, or an undo. Without a number, the last change that still stands."""
    change, history = Change(study_file), History(study_file)
    with only_change(change.folder):
        if number is None and (last := history.last_standing()):
            number = last.number
        since = list(takewhile(lambda one: one[0].number >= (number or 0), history.newest_first()))
        if not since or since[-1][0].number != number:
            raise HandrailError("There is nothing to undo.")
        entry, stands = since.pop()
        later = [one for one, stays in since if stays and (one.undoes or 0) <= entry.number]
        if stands:
            reverse(change, history, entry, later)
            if not keep_later_decisions(change, entry.decided):
                reverse(change := Change(study_file), history, entry, later, keeps_copies=True)
                keep_later_decisions(change, entry.decided)
        if not (after := change.contents()):
            raise HandrailError("That has been undone already.")
        try:
            left = try_study(change.study_file, after, progress, True)
        except HandrailError as fault:
            if later or not _restores_study(change, entry, after):
                raise in_the_way(change, history, later, fault.file, fault.keys, fault) from None
            left = fault
        redo = entry.undoes is not None and not entry.redo
        undo = Entry(entry.title, by, time_now(), undoes=entry.number, redo=redo)
        return _save(change, after, undo, left)


def _restores_study(change: Change, entry: Entry, after: Contents) -> bool:
    """Whether the undo gives back the very study file that was there, and so adds no fault."""
    files = {change.folder / name: before for name, (before, _) in entry.files.items()}
    return change.study_file in after and files == {x: digest(new) for x, new in after.items()}


def go_back(study_file: Path, *, by: str = "", progress: Progress = no_progress) -> Entry:
    """Give a broken study sound files again. What was typed in them by hand is kept in a copy."""
    study_file, history = study_file.resolve(), History(study_file)
    with only_change(study_file.parent):
        for version in earlier_versions(study_file, study_fault(study_file, progress)):
            change = Change(study_file)
            for file, content in version.files.items():
                change.write(file, content)
                if (typed := change.before[file]) != content and not history.has(digest(typed)):
                    change.write(copy := kept_name(file), typed)
                    change.notes.append(t("The file as it was is kept as {name}.", name=copy.name))
            keep_later_decisions(change, version.decided)
            try:
                if not (after := change.contents()) or try_study(study_file, after, progress, True):
                    continue
            except HandrailError:
                continue
            entry = Entry(t("Go back to the last version that ran"), by, time_now())
            return _save(change, after, entry, None)
    raise HandrailError("No earlier version of this study runs.", "Mend the setting.")


def _save(change: Change, after: Contents, entry: Entry, left: HandrailError | None) -> Entry:
    notes, fault = tuple(dict.fromkeys(change.notes)), left.cause if left else ""
    with FileLock(decisions_lock(change.study_file)):
        require_unchanged({file: change.before[file] for file in after})
        entry = replace(entry, notes=notes, fault=fault, decided=decided_so_far(change))
        return History(change.study_file).write(entry, change.before, after)


def require_unchanged(contents: Contents) -> None:
    for file, content in contents.items():
        if content != content_of(file):
            raise changed_elsewhere(file)


def changed_elsewhere(file: Path) -> HandrailError:
    return HandrailError(
        msg("Not saved: {name} was changed in another tab or program.", name=file.name),
        "Reload this page, and make the change again.",
    )

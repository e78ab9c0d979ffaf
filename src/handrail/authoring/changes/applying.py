"""Making a change, and undoing one."""

from collections.abc import Callable
from pathlib import Path

from handrail.authoring.changes.change import Change, Contents, content_of
from handrail.authoring.changes.history import Entry, History
from handrail.authoring.changes.trial import try_study
from handrail.formats.saving import save
from handrail.model.errors import HandrailError
from handrail.model.language import msg
from handrail.model.progress import Progress, no_progress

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
    change = Change(study_file)
    edit(change)
    if not (after := change.contents()):
        return None
    before = {file: content_of(file) for file in after}
    _require_unchanged({file: (seen or {}).get(file, before[file]) for file in after})
    try_study(change.study_file, after, progress)
    _require_unchanged(before)
    _write(after)
    if seen is not None:
        seen.update(after)
    return History(study_file).add(title, by, before, after, None)


def undo_change(study_file: Path, number: int | None = None, *, by: str = "") -> Entry:
    """Take back a change: without a number, the last that still stands."""
    history = History(study_file)
    entries = history.entries()
    undone = {entry.undoes for entry in entries}
    standing = [one for one in entries if one.number not in undone and one.undoes is None]
    if not (wanted := [one for one in standing if number in (None, one.number)]):
        raise HandrailError("There is nothing to undo.")
    entry = wanted[-1]
    now, earlier = history.contents(entry, after=True), history.contents(entry, after=False)
    _require_unchanged(now)
    _write(earlier)
    return history.add(entry.title, by, now, earlier, entry.number)


def _require_unchanged(contents: Contents) -> None:
    for file, content in contents.items():
        if content != content_of(file):
            raise HandrailError(
                msg("Not saved: {name} was changed in another tab or program.", name=file.name),
                "Reload this page, and make the change again.",
            )


def _write(contents: Contents) -> None:
    for file, content in contents.items():
        if content is None:
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            save(file, content)

"""Writing a command's output file without overwriting its input or a user's work."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from os.path import lexists
from pathlib import Path

from handrail.cli.terminal import say
from handrail.model.errors import HandrailError, using_file
from handrail.model.language import msg


def check_not_an_input(target: Path, inputs: Iterable[Path]) -> None:
    with using_file(target):
        if target.exists() and any(one.exists() and target.samefile(one) for one in inputs):
            raise HandrailError(
                "This would replace the file that was read.", "Give the new one another name."
            )


@contextmanager
def backing_up(target: Path) -> Iterator[None]:
    """Back up `target` while it is replaced, unless it is the unchanged output of a command."""
    import platformdirs

    from handrail.formats.saving import file_digest, kept_name

    # An empty file for each output's digest. Losing this cache only causes needless backups.
    written = platformdirs.user_cache_path("handrail") / "written"
    with using_file(target):
        before = file_digest(target) if target.is_file() else None
    kept = kept_name(target) if before and not lexists(written / before) else None
    try:
        if kept:
            with using_file(kept):
                shutil.copy2(target, kept)
        yield
    finally:
        if kept and file_digest(target) == before:
            kept.unlink(missing_ok=True)
        elif kept:
            say(
                msg(
                    "{target} may have held your work, so that is kept as {kept}.",
                    target=target,
                    kept=kept,
                ),
                error=True,
            )
    with suppress(OSError):
        written.mkdir(parents=True, exist_ok=True)
        (written / file_digest(target)).touch()

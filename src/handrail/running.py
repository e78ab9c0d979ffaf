"""Run a study: its stages, then its report, then out/ swapped in whole."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from handrail.model.errors import FilePath, HandrailError, using_file
from handrail.model.language import speaking
from handrail.report.outputs import write_outputs
from handrail.study.coding import Progress
from handrail.study.masking import masked
from handrail.study.panel.results import PanelResults
from handrail.study.panel.stages import analyse_panel
from handrail.study.results import Results
from handrail.study.settings import out_folder, read_study, work_folder
from handrail.study.stages import analyse

MANIFEST = ".written"


def run(
    path: FilePath, progress: Progress = lambda stage, done, total: None
) -> Results | PanelResults:
    """Run the study in a file or folder, and write out/ beside its file.

    out/ is replaced only by a run that finished. Files that you put there yourself are kept.
    """
    study = read_study(path)
    with speaking(study.content.language), _replacing(out_folder(study.source.path)) as fresh:
        panel = study.content.panel
        results = analyse_panel(study, panel, progress) if panel else analyse(study, progress)
        results = masked(study, results)
        progress("Writing the report", 0, 1)
        advice = write_outputs(results, fresh)
    if advice:
        logging.getLogger("handrail").warning(advice)
    return results


@contextmanager
def _replacing(out: Path) -> Iterator[Path]:
    """Lend an empty folder, which takes the place of `out` if the block ends well."""
    work = work_folder(out.parent)
    fresh, previous = work / f"{out.name}.new", work / f"{out.name}.old"

    def settle() -> None:
        # Also mends what a killed run left: between the two renames there is no out/.
        if previous.exists() and not out.exists():
            previous.rename(out)
        for leftover in (fresh, previous):
            shutil.rmtree(leftover, ignore_errors=True)

    with using_file(out), _only_run(work / f"{out.name}.lock"):
        try:
            settle()
            fresh.mkdir()
            yield fresh
            _keep_users_files(out, fresh)
            if out.exists():
                out.rename(previous)
            fresh.rename(out)
        finally:
            settle()


@contextmanager
def _only_run(lock: Path) -> Iterator[None]:
    try:
        with FileLock(lock, timeout=0):
            yield
    except Timeout:
        raise HandrailError(
            "Another run of this study is under way.", "Wait for it to end, or stop it."
        ) from None


def _keep_users_files(out: Path, fresh: Path) -> None:
    """Copy over what no run wrote. An earlier run's figure, or its unmasked report, must go."""
    written = sorted(
        file.relative_to(fresh).as_posix() for file in fresh.rglob("*") if file.is_file()
    )
    (fresh / MANIFEST).write_text("".join(f"{name}\n" for name in written), encoding="utf-8")
    if not out.exists():
        return
    earlier = (out / MANIFEST).read_text("utf-8").splitlines() if (out / MANIFEST).exists() else []
    ours = {*written, *earlier, MANIFEST}

    def not_the_users(folder: str, names: list[str]) -> list[str]:
        inside = Path(folder).relative_to(out)
        return [name for name in names if (inside / name).as_posix() in ours]

    shutil.copytree(out, fresh, symlinks=True, ignore=not_the_users, dirs_exist_ok=True)

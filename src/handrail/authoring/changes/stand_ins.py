"""Reading a study as it would be after a change, while its own files stay as they are."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.change import Contents
from handrail.formats.yaml_files import Document, Source
from handrail.model.errors import HandrailError, explaining_refusals
from handrail.study.settings import WORK_FOLDER, work_folder
from handrail.study.storage.file_swap import HISTORY_FOLDER, link_or_copy
from handrail.study.storage.stage_cache import named_paths


@contextmanager
def changed_study(study_file: Path, contents: Contents) -> Iterator[Document[Any]]:
    """The study on trial. Errors raised inside name its own files, and not their stand-ins.

    With any `contents`, the caller holds `only_change`.
    """
    if not contents:
        study = read_study(study_file)
        yield replace(study, source=replace(study.source, on_trial=True))
        return
    folder = study_file.parent
    with explaining_refusals(folder), _scratch(study_file) as root:
        paths = {one for file in contents for one in (file, *file.parents)}
        stand_ins = {one: root / one.relative_to(folder) for one in paths - set(folder.parents)}
        for file, content in contents.items():
            stand_ins[file].parent.mkdir(parents=True, exist_ok=True)
            if content is not None:
                stand_ins[file].write_bytes(content)
        source = Source(study_file, {}, stand_ins, on_trial=True)
        try:
            study = read_study(stand_ins.get(study_file, study_file))
            study = replace(study, source=replace(source, lines=study.source.lines))
            for named in named_paths(study):
                if named.is_dir() and named.is_relative_to(root):
                    _fill(named, source.real(named), contents)
            yield study
        except HandrailError as error:
            error.file = source.real(Path(error.file)) if error.file else None
            raise


@contextmanager
def _scratch(study_file: Path) -> Iterator[Path]:
    """In the study's folder, so that reports stay there and can be linked."""
    scratch = work_folder(study_file) / "trial"
    shutil.rmtree(scratch, ignore_errors=True)  # of a process that was killed
    try:
        yield scratch / study_file.parent.name
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _fill(stand_in: Path, folder: Path, contents: Contents) -> None:
    """Give a folder's stand-in the files that the change leaves as they are."""

    def passed_over(parent: str, names: list[str]) -> list[str]:
        own = (WORK_FOLDER, HISTORY_FOLDER)
        return [name for name in names if name in own or Path(parent, name) in contents]

    def link(source: str, target: str) -> None:
        if not Path(target).exists():
            link_or_copy(source, target)

    if folder.is_dir():
        shutil.copytree(
            folder,
            stand_in,
            ignore=passed_over,
            copy_function=link,
            dirs_exist_ok=True,
            ignore_dangling_symlinks=True,
        )

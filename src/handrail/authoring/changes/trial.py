"""Trying changed files against the whole study, while its own files stay as they are."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from handrail.analyses.listing import ANALYSES
from handrail.analyses.study_file import read_study
from handrail.authoring.changes.change import Contents
from handrail.model.errors import HandrailError
from handrail.model.language import speaking
from handrail.model.progress import Progress
from handrail.study.run import Run


def try_study(study_file: Path, contents: Contents, progress: Progress) -> None:
    """Raise what a run would raise, if the files had these contents."""
    with TemporaryDirectory() as temporary:
        stand_ins = {
            file: Path(temporary, str(number), file.name) for number, file in enumerate(contents)
        }
        for file, content in contents.items():
            stand_ins[file].parent.mkdir()
            if content is not None:
                stand_ins[file].write_bytes(content)
        try:
            study = read_study(stand_ins.get(study_file, study_file))
            source = replace(study.source, path=study_file, stand_ins=stand_ins)
            if study.content.panel:
                return
            with speaking(study.content.language):
                run = Run(replace(study, source=source), progress)
                for analysis in ANALYSES:
                    analysis.check(run)
        except HandrailError as error:
            own = {stand_in: file for file, stand_in in stand_ins.items()}
            error.file = own.get(Path(error.file), error.file) if error.file else None
            raise

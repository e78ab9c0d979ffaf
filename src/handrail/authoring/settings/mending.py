"""Help with a study file that was damaged by hand."""

from difflib import SequenceMatcher
from pathlib import Path

from handrail.analyses.study_file import read_study
from handrail.authoring.changes.applying import Edit
from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.values import Value
from handrail.formats.plain_text import read_text
from handrail.model.errors import HandrailError, using_file
from handrail.study.settings import beside_study


def unused_keys(unknown: Value) -> dict[str, str]:
    """The labels of the settings that an unknown key may have meant, nearest first."""
    if unknown.setting.doc or not unknown.parent:
        return {}
    free = [part for part in unknown.parent.parts if not part.is_given]
    free.sort(key=lambda part: -SequenceMatcher(None, part.key, unknown.key).ratio())
    return {part.key: part.setting.label for part in free}


def written_text(study_file: Path) -> str:
    with using_file(study_file):
        return read_text(study_file)


def mend_text(text: str) -> Edit:
    return lambda change: change.write(change.study_file, text.encode())


def fault_of(draft: Draft) -> HandrailError | None:
    """What is wrong with the saved study, as far as can be told without reading the reports."""
    try:
        study = read_study(draft.file)
        file = beside_study(study, study.content.reports.file)
        with using_file(file):
            file.stat()
    except HandrailError as error:
        return error
    return None

"""Reading a study file, whose keys are the study's own and those of all analyses."""

from typing import Any

from pydantic import create_model

from handrail.analyses.listing import ANALYSES
from handrail.formats.yaml_files import Document, read_yaml
from handrail.model.errors import FilePath, HandrailError
from handrail.study.results import in_order
from handrail.study.settings import NetworkKeys, OutputKeys, Study, study_file
from handrail.study.settings.design_check import check_design

# results.json keeps its order of keys, so that runs can be compared as text. New keys go last.
_KEY_ORDER = """
    structure experts pruning tables hierarchy fault_tree validation design outcome adjust_for
    exposure base_rate format title language note reports codebook coding factors scenarios
    diagnosis forward unmentioned profile delphi time panel patterns sensitivity comparison measures
    differences masking outputs resamples seed
"""


def _joined_keys() -> type[NetworkKeys]:
    every: dict[type[NetworkKeys], None] = dict.fromkeys(
        [OutputKeys, *(analysis.keys for analysis in ANALYSES)]
    )
    inherited = {base for keys in every for base in keys.__mro__[1:]}
    bases = tuple(keys for keys in every if keys not in inherited)
    return create_model("Settings", __base__=bases, __module__=__name__)


Settings = _joined_keys()


def read_study(path: FilePath) -> Document[Any]:
    """The study in a file or folder. It serves as a study of any class of keys."""
    file = study_file(path)
    if not file.exists():
        raise HandrailError(
            "There is no study here.",
            "Check the path, or start one with `handrail new FOLDER --from REPORTS`.",
            file=file,
        )
    study = read_yaml(file, Settings)
    if study.content.panel is None:
        check_design(study)
    return study


def settings_record(study: Study) -> dict[str, Any]:
    """The study file with its defaults filled in, as results.json holds it."""
    return in_order(study.content.model_dump(mode="json", by_alias=True), _KEY_ORDER)

"""The study file: every choice that a run makes."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from handrail.formats.yaml_files import Document, OneOrMore, read_yaml
from handrail.model.errors import FilePath, HandrailError, using_file
from handrail.study.settings.common import short_for
from handrail.study.settings.comparison import Comparison
from handrail.study.settings.delphi import Delphi
from handrail.study.settings.design import DesignSettings, check_design
from handrail.study.settings.differences import Differences
from handrail.study.settings.factors import FactorSource
from handrail.study.settings.masking import Masking, MaskingOrOff
from handrail.study.settings.measures import Measures
from handrail.study.settings.network import NetworkSettings
from handrail.study.settings.outputs import Outputs
from handrail.study.settings.panel import Panel
from handrail.study.settings.patterns import Patterns
from handrail.study.settings.reports import CodingSettings, Reports
from handrail.study.settings.scenarios import Scenarios
from handrail.study.settings.sensitivity import Sensitivity
from handrail.study.settings.time import Time

STUDY_FILE = "study.yaml"
STUDY_FORMAT = 1
WORK_FOLDER = ".handrail"


def _known_format(version: int) -> int:
    if version != STUDY_FORMAT:
        raise HandrailError(
            f"This study has format {version}, and this handrail reads format {STUDY_FORMAT}.",
            "Upgrade handrail.",
        )
    return version


STUDY_ENDINGS = (".yaml", ".yml")


class Settings(DesignSettings, NetworkSettings):
    format: Annotated[int, AfterValidator(_known_format)] = STUDY_FORMAT
    """The version of the study file's format."""
    title: str | None = None
    """The report's title."""
    language: Literal["en", "zh"] = "en"
    """The language of the report."""
    note: str | None = None
    """A line under the title, such as the source of the data."""
    reports: Annotated[Reports, short_for("file")]
    """Where the reports are and which of them to use."""
    codebook: str | None = None
    """A bundled codebook, a file, or `none`."""
    coding: CodingSettings = CodingSettings()
    """People's decisions, and the coders beside the cues."""
    factors: dict[str, OneOrMore[Annotated[FactorSource, short_for("column")]]] = Field(
        default_factory=dict
    )
    """Factors read from columns, and further sources for the codebook's factors."""
    scenarios: Scenarios = Scenarios()
    """Which factors the scenarios combine."""
    diagnosis: OneOrMore[str] = ()
    """Findings to reason backward from. Without it, the outcome or the three commonest factors."""
    forward: OneOrMore[dict[str, str]] = ()
    """Sets of factors to reason forward from, each as {factor: state}."""
    unmentioned: Literal["absent", "unknown"] = "absent"
    """With `unknown`, each share from the texts also gets its bounds."""
    profile: OneOrMore[str] = ()
    """Columns by which to describe the reports."""
    delphi: Delphi | None = None
    """Rounds of experts' ratings that screen the factors."""
    time: Time | None = None
    """Slices, findings and plans."""
    panel: Panel | None = None
    """For a table whose rows are sites and periods."""
    patterns: Patterns = Patterns()
    """Frequent sets, association rules and the causation matrix."""
    sensitivity: Sensitivity = Sensitivity()
    """Which table entries move the target most."""
    comparison: Comparison | None = None
    """The network beside other classifiers."""
    measures: Measures | None = None
    """What could be bought, and the budget."""
    differences: Differences | None = None
    """Groups or periods to compare."""
    masking: MaskingOrOff = Masking()
    """What else to hide in every output. With `false`, nothing is hidden."""
    outputs: Outputs = Outputs()
    """Which files to write."""
    resamples: int = Field(default=200, ge=20, le=10_000)
    """How many resamples give the intervals and the strength of arcs."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """The seed of everything random."""

    @property
    def reads_quantities(self) -> bool:
        return any(one.quantity for sources in self.factors.values() for one in sources)


Study = Document[Settings]


def with_settings(study: Study, **changes: object) -> Study:
    """The study with other values for these top-level keys. They are not checked."""
    return replace(study, content=study.content.model_copy(update=changes))


def asks_for_masking(study: Study) -> bool:
    """Whether the study file itself asks for it, if only with a bare `masking:`."""
    return ("masking",) in study.source.lines and study.content.masking is not False


def study_file(path: FilePath) -> Path:
    """The study file that a path means: itself, or the one in that folder."""
    return Path(path) / STUDY_FILE if Path(path).is_dir() else Path(path)


def beside_study(study: Study, name: str) -> Path:
    """A path in the study file, which may have been written on Windows."""
    return study.source.path.parent / Path(name.replace("\\", "/")).expanduser()


def out_folder(path: FilePath) -> Path:
    return study_file(path).parent / "out"


def work_folder(path: FilePath) -> Path:
    """The folder for what handrail can make again. It is made if it is not there."""
    folder = study_file(path).parent / WORK_FOLDER
    with using_file(folder):
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
    return folder


def decisions_lock(path: FilePath) -> Path:
    """The lock that every writer of the study's decisions takes."""
    return work_folder(path) / "decisions.lock"


def read_study(path: FilePath) -> Study:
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

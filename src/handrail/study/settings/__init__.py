"""The top-level keys of the study file, in classes by the first stage that reads them.

A stage's cache is keyed by one of these classes, so that no later key makes it run again.
"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_serializer,
    field_validator,
)

from handrail.formats.yaml_files import Document, OneOrMore, YamlSection
from handrail.model.errors import FilePath, HandrailError, using_file
from handrail.model.language import msg
from handrail.study.settings.common import short_for
from handrail.study.settings.delphi import Delphi
from handrail.study.settings.design import WITH_CONTROLS, Exposure, Proportion
from handrail.study.settings.experts import Experts
from handrail.study.settings.factors import FactorSource, Outcome
from handrail.study.settings.fault_tree import FaultTreeSettings
from handrail.study.settings.hierarchy import HierarchySettings
from handrail.study.settings.masking import Masking, MaskingOrOff
from handrail.study.settings.network import Pruning, Structure, Tables
from handrail.study.settings.outputs import Outputs
from handrail.study.settings.panel import Panel
from handrail.study.settings.patterns import Patterns
from handrail.study.settings.reports import CodingSettings, Reports

STUDY_FILE = "study.yaml"
STUDY_FORMAT = 1
WORK_FOLDER = ".handrail"
DEFAULT_CODEBOOK = "two-four"
EVENTS_CODEBOOK = "events"


def _known_format(version: int) -> int:
    if version != STUDY_FORMAT:
        raise HandrailError(
            msg(
                "This study has format {version}, and this handrail reads format {study_format}.",
                version=version,
                study_format=STUDY_FORMAT,
            ),
            "Upgrade handrail.",
        )
    return version


STUDY_ENDINGS = (".yaml", ".yml")


class ReadingKeys(YamlSection):
    """The keys that say which reports there are."""

    format: Annotated[int, AfterValidator(_known_format)] = STUDY_FORMAT
    """The version of the study file's format."""
    language: Literal["en", "zh"] = "en"
    """The language of the report."""
    reports: Annotated[Reports, short_for("file")]
    """Where the reports are and which of them to use."""
    design: Literal["accidents-only", "severity", "case-control", "cohort"] = "accidents-only"
    """What the rows are, which settles what may be reported."""
    panel: Panel | None = None
    """For a table whose rows are sites and periods."""

    # Only the class that joins all keys is ever validated.
    model_config = ConfigDict(defer_build=True)

    @property
    def has_controls(self) -> bool:
        return self.design in WITH_CONTROLS


class CodingKeys(ReadingKeys):
    """The keys that turn reports into variables."""

    codebook: OneOrMore[str] = ()
    """A bundled codebook or a file, a list of them, or `none`."""
    coding: CodingSettings = CodingSettings()
    """People's decisions, and the coders beside the cues."""
    factors: dict[str, OneOrMore[Annotated[FactorSource, short_for("column")]]] = Field(
        default_factory=dict
    )
    """Factors read from columns, and further sources for the codebook's factors."""
    outcome: Annotated[Outcome, short_for("column")] | None = None
    """What makes an accident severe or, with controls, which rows are accidents."""
    formerly: dict[str, OneOrMore[str]] = Field(default_factory=dict)
    """The earlier names of nodes that are in no codebook, which forms and tables may still use."""

    @field_serializer("codebook")
    def _as_written(self, names: tuple[str, ...]) -> str | list[str] | None:
        return list(names) if names[1:] else next(iter(names), None)

    @property
    def reads_quantities(self) -> bool:
        return any(one.quantity for sources in self.factors.values() for one in sources)


class NetworkKeys(CodingKeys):
    """The keys that shape the network. Each analysis adds its own in a subclass."""

    title: str | None = None
    """The report's title."""
    adjust_for: OneOrMore[str] | None = None
    """Columns that every link with the outcome is conditioned on."""
    exposure: Annotated[Exposure, short_for("file")] | None = None
    """How common the factors are in ordinary work, where all rows are accidents."""
    base_rate: Proportion | None = None
    """The share of all sites, shifts or periods that have an accident."""
    delphi: Delphi | None = None
    """Rounds of experts' ratings that screen the factors."""
    patterns: Patterns = Patterns()
    """Frequent sets and association rules, which may choose the factors."""
    structure: Structure = Structure()
    """How the network's arcs are found."""
    experts: Experts | None = None
    """The questionnaires on arcs."""
    pruning: Annotated[Pruning, short_for("rule")] | None = None
    """How indirect arcs are removed. Without it, only where experts shape the network."""
    tables: Annotated[Tables, short_for("smoothing")] = Tables()
    """How the network's tables are filled."""
    hierarchy: HierarchySettings | None = None
    """Middle nodes and a top node above the factors."""
    fault_tree: Annotated[FaultTreeSettings, short_for("top")] | None = None
    """A fault tree whose events are factors."""
    resamples: int = Field(default=200, ge=20, le=10_000)
    """How many resamples give the intervals and the strength of arcs."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """The seed of everything random."""

    @field_validator("fault_tree")
    @classmethod
    def _one_hierarchy(
        cls, tree: FaultTreeSettings | None, earlier: ValidationInfo
    ) -> FaultTreeSettings | None:
        if tree and tree.network != "none" and earlier.data.get("hierarchy"):
            raise HandrailError(
                "Both `hierarchy` and `fault_tree` would stand above the factors in the network.",
                "Keep one of them, or add `network: none` to the tree.",
            )
        return tree

    @property
    def method(self) -> str:
        answered = self.experts and (self.experts.groups or self.experts.survey)
        return self.structure.method or ("hybrid" if answered else "tabu")

    @property
    def searches(self) -> bool:
        return self.method in ("tabu", "hybrid")


class OutputKeys(NetworkKeys):
    """The keys that change how results are shown, and no number."""

    note: str | None = None
    """A line under the title, such as the source of the data."""
    masking: MaskingOrOff = Masking()
    """What else to hide in every output. With `false`, nothing is hidden."""
    outputs: Outputs = Outputs()
    """Which files to write."""


Study = Document[NetworkKeys]
Keys = TypeVar("Keys", bound=NetworkKeys, covariant=True)


def with_settings(study: Document[Keys], **changes: object) -> Document[Keys]:
    """The study with other values for these top-level keys. They are not checked."""
    return replace(study, content=study.content.model_copy(update=changes))


def asks_for_masking(study: Study) -> bool:
    """Whether the study file itself asks for it, if only with a bare `masking:`."""
    settings = study.content
    switched_on = isinstance(settings, OutputKeys) and settings.masking is not False
    return switched_on and ("masking",) in study.source.lines


def study_file(path: FilePath) -> Path:
    """The study file that a path means: itself, or the one in that folder."""
    return Path(path) / STUDY_FILE if Path(path).is_dir() else Path(path)


def beside_study(study: Study, name: str) -> Path:
    """A path in the study file, which may have been written on Windows."""
    path = study.source.path.parent / Path(name.replace("\\", "/")).expanduser()
    stand_ins = study.source.stand_ins
    return stand_ins.get(path.resolve(), path) if stand_ins else path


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

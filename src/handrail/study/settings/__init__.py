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

from handrail.formats.setting_marks import Mark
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
    """Version of the settings. Leave it at 1: it tells handrail how to read this study."""
    language: Literal["en", "zh"] = "en"
    """Language of the report. Factors' names, figures and downloads follow it.

    en: English
    zh: Chinese
    """
    reports: Annotated[Reports, short_for("file")]
    """Reports. Where they are, and which of them to use."""
    design: Literal["accidents-only", "severity", "case-control", "cohort"] = "accidents-only"
    """Design. What the rows are, which settles what may be reported.

    accidents-only: Accidents only. Gives the share of accidents with each factor, and no risks.
    severity: Accidents, some worse than others. Also shows what goes with the worse ones.
    case-control: Accidents, and a sample of work without one. Gives odds ratios.
    cohort: All sites, shifts or periods, with an accident or not. Gives risks.
    """
    panel: Panel | None = None
    """Sites over time. For a table with a row for each site and period, to forecast from."""

    # Only the class that joins all keys is ever validated.
    model_config = ConfigDict(defer_build=True)

    @property
    def has_controls(self) -> bool:
        return self.design in WITH_CONTROLS


class CodingKeys(ReadingKeys):
    """The keys that turn reports into variables."""

    codebook: OneOrMore[Annotated[str, Mark.CODEBOOK]] = ()
    """Codebooks. What to look for in the texts. If empty: the 2-4 model, unless there are factors
    from columns.

    none: None: factors come from columns alone
    events: How each accident happened
    two-four: Any accidents (the 2-4 model)
    falls: Falls from height
    construction: Construction accidents
    prefab: Resilience of a building site
    roof: Mine roof accidents
    """
    coding: CodingSettings = CodingSettings()
    """Coding. People's decisions, and the coders beside the cues."""
    factors: dict[str, OneOrMore[Annotated[FactorSource, short_for("column")]]] = Field(
        default_factory=dict
    )
    """Factors from columns. A column can give a new factor, or add to one of the codebook."""
    outcome: Annotated[Outcome, short_for("column")] | None = None
    """Outcome. What makes an accident severe or, if some rows are not accidents, which rows are."""
    formerly: dict[str, OneOrMore[str]] = Field(default_factory=dict)
    """Former names. A rename adds to these, so that forms with the old name still fit."""

    @field_serializer("codebook")
    def _as_written(self, names: tuple[str, ...]) -> str | list[str] | None:
        return list(names) if names[1:] else next(iter(names), None)

    @property
    def reads_quantities(self) -> bool:
        return any(one.quantity for sources in self.factors.values() for one in sources)


class NetworkKeys(CodingKeys):
    """The keys that shape the network. Each analysis adds its own in a subclass."""

    title: str | None = None
    """Title. If empty, it is made from the name of the reports' file."""
    adjust_for: OneOrMore[Annotated[str, Mark.COLUMN, Mark.VARIABLE]] | None = None
    """Adjust for. Only reports that are alike in these are compared. If empty: the year, if the
    outcome shifts between years."""
    exposure: Annotated[Exposure, short_for("file")] | None = None
    """Factors in ordinary work. If inspections show how common they are there, accidents alone can
    give relative risks."""
    base_rate: Proportion | None = None
    """Base rate. The share of all sites, shifts or periods that have an accident."""
    delphi: Delphi | None = None
    """Delphi screening. Rounds of experts' ratings that decide which factors stay."""
    patterns: Patterns = Patterns()
    """Patterns. Factors that often occur together, and association rules."""
    structure: Structure = Structure()
    """Arcs. How the network's arcs are found, and what is known of them already."""
    experts: Experts | None = None
    """Experts' ratings of arcs. Questionnaires on which factor leads to which."""
    pruning: Annotated[Pruning, short_for("rule")] | None = None
    """Pruning. Removes indirect arcs. If off, that is done only where experts shape the network."""
    tables: Annotated[Tables, short_for("smoothing")] = Tables()
    """Probability tables. How they are filled where reports are few."""
    hierarchy: HierarchySettings | None = None
    """Hierarchy. Middle nodes and a top node above the factors."""
    fault_tree: Annotated[FaultTreeSettings, short_for("top")] | None = None
    """Fault tree. Joins factors by AND and OR. With no gates and no file, each dimension is an OR
    gate."""
    resamples: int = Field(default=200, ge=20, le=10_000)
    """Resamples. More give steadier intervals and strengths of arcs, and a slower run."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """Random seed. The same seed gives the same results."""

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

    note: Annotated[str | None, Mark.PROSE] = None
    """Note under the title. Such as the source of the data."""
    masking: Annotated[MaskingOrOff, Mark.ASKED] = Masking()
    """Masking. People's names and details are hidden in results and downloads, unless you turn this
    off.

    usual: Hide people and their details
    true: Choose what to hide, and allow no export of whole texts
    false: Hide nothing
    """
    outputs: Outputs = Outputs()
    """Files to write. Besides the report for the browser."""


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

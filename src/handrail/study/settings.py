"""The study file: every choice that a run makes."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, model_validator

from handrail.analysis.scenarios import MAX_SCENARIO_FACTORS
from handrail.formats.yaml_files import Document, OneOrMore, Section, read_yaml
from handrail.model.errors import FilePath, HandrailError, suggest, using_file
from handrail.text.quantities import QUANTITIES

STUDY_FILE = "study.yaml"
STUDY_FORMAT = 1
YEAR = "year"


def _rising(bounds: tuple[float, ...]) -> tuple[float, ...]:
    if list(bounds) != sorted(set(bounds)):
        raise HandrailError("The boundaries do not rise.", "List each once, smallest first.")
    return bounds


def _arc(given: object) -> object:
    ends = given.replace("→", "->").split("->") if isinstance(given, str) else given
    if not isinstance(ends, list | tuple) or len(ends) != 2:
        raise HandrailError(f"{given!r} is not an arc.", "Write it as `cause -> effect`.")
    return [end.strip() if isinstance(end, str) else end for end in ends]


def _known_format(version: int) -> int:
    if version != STUDY_FORMAT:
        raise HandrailError(
            f"This study has format {version}, and this handrail reads format {STUDY_FORMAT}.",
            "Upgrade handrail.",
        )
    return version


def _short_for(key: str) -> BeforeValidator:
    """Let a bare value stand for a block with that one key."""
    return BeforeValidator(lambda given: {key: given} if isinstance(given, str | list) else given)


Bounds = Annotated[OneOrMore[FiniteFloat], AfterValidator(_rising)]
Arcs = OneOrMore[Annotated[tuple[str, str], BeforeValidator(_arc)]]


class CellTest(Section):
    """A test of a cell. With several keys, all must hold; with several values, any."""

    has: OneOrMore[str] = ()
    """Whole words or phrases, in any letter case."""
    has_item: OneOrMore[str] = ()
    """Whole items of a list in the cell, in any letter case."""
    is_: OneOrMore[str] = Field(default=(), alias="is")
    """The whole cell, in any letter case."""
    at_least: FiniteFloat | None = None
    """A number no smaller than this."""
    at_most: FiniteFloat | None = None
    """A number no greater than this."""

    @property
    def compares(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    @property
    def tests_anything(self) -> bool:
        return bool(self.has or self.has_item or self.is_ or self.compares)


class Reports(Section):
    file: str
    """The table of reports or a folder of documents, relative to the study file."""
    sheet: str | None = None
    """The sheet of a workbook."""
    header_row: int | None = Field(default=None, ge=0)
    """The line that holds the column names, if handrail finds the wrong one."""
    encoding: str | None = None
    """The text encoding of a CSV file, if handrail finds the wrong one."""
    separator: str | None = None
    """The separator of a CSV file, if handrail finds the wrong one."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, where the numbers leave it open."""
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    """The order of day, month and year, where the dates leave it open."""
    missing: OneOrMore[str] = ()
    """Cell values that mean blank."""
    id: str | None = None
    """The column that names each report. Without it, reports go by their line."""
    text: OneOrMore[str] | None = None
    """The columns to code. Without it, the columns that hold prose."""
    sections: OneOrMore[str] = ()
    """Code only the sections with these headings. Without it, all but recommendations."""
    duplicates: Literal["keep", "drop"] = "keep"
    """Whether a report that repeats an earlier one, or nearly, is left out."""
    date: str | None = None
    """The column of dates. It gives the study a column `year`."""
    where: dict[str, Annotated[CellTest, _short_for("is")]] = Field(default_factory=dict)
    """Keep only the reports that pass a test in each of these columns."""


class FactorSource(CellTest):
    """One column that a factor is read from."""

    column: str | None = None
    """The column. With no test, its values are the factor's states."""
    quantity: str | None = None
    """A number that the texts state, in place of a column: fall height, age or service."""
    unit: str | None = None
    """The unit in which the quantity's boundaries are given."""
    quantiles: int | None = Field(default=None, ge=2, le=20)
    """So many bins with about as many reports in each."""
    equal_bins: int | None = Field(default=None, ge=2, le=20)
    """So many bins of the same width."""
    cuts: Bounds = ()
    """Inner boundaries of bins, each closed on the left."""
    edges: Bounds = ()
    """All boundaries of bins, both ends included."""
    after_event: bool | None = None
    """True if the outcome can cause the factor to be recorded; false overrules the audit."""
    dimension: str | None = None
    """The dimension that the factor belongs to."""
    definition: str | None = None
    """What the factor means, for the report."""

    @property
    def bins(self) -> int:
        """How many ways to bin it are given."""
        return sum(map(bool, (self.cuts, self.edges, self.quantiles, self.equal_bins)))

    @model_validator(mode="after")
    def _known_quantity(self) -> Self:
        if self.quantity is None:
            if self.unit is not None:
                raise HandrailError("`unit` belongs to a `quantity`.", "Remove it.")
            return self
        if self.quantity not in QUANTITIES:
            raise HandrailError(
                f"There is no quantity {self.quantity!r}.", suggest(self.quantity, QUANTITIES)
            )
        if self.unit is not None and self.unit not in (units := QUANTITIES[self.quantity]):
            raise HandrailError(f"There is no unit {self.unit!r}.", suggest(self.unit, units))
        if self.column or self.has or self.has_item or self.is_ or not (self.bins or self.compares):
            raise HandrailError(
                "A quantity is a number from the texts, and takes no column or words.",
                "Give it `cuts`, such as [2, 6], or `at_least`.",
            )
        return self

    @model_validator(mode="after")
    def _one_way_to_read(self) -> Self:
        ways = self.tests_anything + self.bins
        if ways > 1:
            raise HandrailError(
                "This factor is read in two ways at once.", "Keep the test, or one way to bin it."
            )
        if ways and not (self.column or self.quantity):
            raise HandrailError("This factor names no column.", "Add `column:` with its name.")
        if len(self.edges) == 1:
            raise HandrailError("One edge makes no bin.", "Give both ends, or use `cuts`.")
        return self


class Outcome(CellTest):
    name: str = "outcome"
    """A word for accidents with the outcome, such as fatal."""
    column: str
    """The column to test. With no test it must hold yes and no."""


class LanguageModel(Section):
    address: str
    """An OpenAI-compatible address. The reports' texts are sent to it."""
    model: str
    """The model's name there."""
    key_variable: str | None = None
    """The environment variable that holds the key."""
    parallel: int | None = Field(default=None, ge=1, le=64)
    """How many requests may be under way at once."""
    timeout: FiniteFloat | None = Field(default=None, gt=0)
    """Seconds to wait for a reply."""
    longest_text: int | None = None
    """The most characters of a report in one request."""
    retries: int | None = None
    """How often a request is tried again."""


class Coding(Section):
    decisions: str = "decisions.jsonl"
    """The file of people's coding decisions, or `none`."""
    train: bool = True
    """Whether the coder learns from the decisions."""
    language_model: LanguageModel | None = None
    """A language model that codes beside the cues."""


class Structure(Section):
    method: Literal["tabu"] = "tabu"
    """How the arcs are found."""
    score: Literal["bic", "aic", "bdeu", "k2"] = "bic"
    """What the search maximises."""
    tiers: OneOrMore[OneOrMore[str]] = ()
    """Dimensions or factors, causes first. No arc runs from a later tier to an earlier one."""
    require: Arcs = ()
    """Arcs that the network must have."""
    forbid: Arcs = ()
    """Arcs that it must not have."""
    max_parents: int | None = Field(default=None, ge=0)
    """The most parents of one node."""


class Tables(Section):
    prior: FiniteFloat = Field(default=1.0, gt=0)
    """Pseudo-reports added to each row of a table."""


class Scenarios(Section):
    factors: OneOrMore[str] = Field(default=(), max_length=MAX_SCENARIO_FACTORS)
    """The factors to combine. Without it, the most common ones."""
    size: int = Field(default=7, ge=1, le=MAX_SCENARIO_FACTORS)
    """How many of the most common factors to combine."""


class Settings(Section):
    format: Annotated[int, AfterValidator(_known_format)] = STUDY_FORMAT
    """The version of the study file's format."""
    title: str | None = None
    """The report's title."""
    note: str | None = None
    """A line under the title, such as the source of the data."""
    reports: Annotated[Reports, _short_for("file")]
    """Where the reports are and which of them to use."""
    codebook: str | None = None
    """A bundled codebook, a file, or `none`."""
    coding: Coding = Coding()
    """People's decisions, and the coders beside the cues."""
    factors: dict[str, OneOrMore[Annotated[FactorSource, _short_for("column")]]] = Field(
        default_factory=dict
    )
    """Factors read from columns, and further sources for the codebook's factors."""
    design: Literal["accidents-only", "severity"] = "accidents-only"
    """What the rows are, which settles what may be reported."""
    outcome: Annotated[Outcome, _short_for("column")] | None = None
    """What makes an accident severe, in the design `severity`."""
    adjust_for: OneOrMore[str] | None = None
    """Columns that every link with the outcome is conditioned on."""
    structure: Structure = Structure()
    """How the network's arcs are found."""
    tables: Tables = Tables()
    """How the network's tables are filled."""
    scenarios: Scenarios = Scenarios()
    """Which factors the scenarios combine."""
    diagnosis: OneOrMore[str] = ()
    """Findings to reason backward from. Without it, the outcome or the three commonest factors."""
    resamples: int = Field(default=200, ge=20, le=10_000)
    """How many resamples give the intervals and the strength of arcs."""
    seed: int = Field(default=0, ge=0, lt=2**32)
    """The seed of everything random."""


Study = Document[Settings]


def study_file(path: FilePath) -> Path:
    """The study file that a path means: itself, or the one in that folder."""
    return Path(path) / STUDY_FILE if Path(path).is_dir() else Path(path)


def out_folder(path: FilePath) -> Path:
    return study_file(path).parent / "out"


def work_folder(path: FilePath) -> Path:
    """The folder for what handrail can make again. It is made if it is not there."""
    folder = study_file(path).parent / ".handrail"
    with using_file(folder):
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
    return folder


def read_study(path: FilePath) -> Study:
    file = study_file(path)
    if not file.exists():
        raise HandrailError(
            "There is no study here.",
            "Check the path, or start one with `handrail new FOLDER --from REPORTS`.",
            file=file,
        )
    study = read_yaml(file, Settings)
    settings = study.content
    if settings.design == "severity" and settings.outcome is None:
        with study.source.at("design"):
            raise HandrailError(
                "The design `severity` needs an outcome.",
                "Add one, such as `outcome: {name: fatal, column: injury, is: fatal}`.",
            )
    if settings.design == "accidents-only" and settings.outcome is not None:
        with study.source.at("outcome"):
            raise HandrailError(
                "The design `accidents-only` has no outcome.",
                "Set `design: severity`, or remove `outcome`.",
            )
    return study

"""The results that all analyses share. results.json holds them under the same names."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import pandas as pd

from handrail.model.language import t
from handrail.model.network import Network
from handrail.stats.correction import CorrectedShare
from handrail.stats.risk import Risk
from handrail.stats.severity import OutcomeLink
from handrail.stats.shares import Interval, Share
from handrail.study.coding.quote_file import Quote, QuoteFile
from handrail.study.network.results import NetworkResults
from handrail.study.reports.corpus import Skipped
from handrail.version import __version__, library_versions


@dataclass(frozen=True)
class ReportCounts:
    read: int
    used: int
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    """What was assumed or passed over in reading the file."""
    median_words: int | None
    by_year: Mapping[str, int]
    by_column: Mapping[str, Mapping[str, int]]
    """The commonest values of the columns in `profile`."""


@dataclass(frozen=True)
class SourceCount:
    source: str
    count: int
    basis: str
    """As that of a quote."""


@dataclass(frozen=True, kw_only=True)
class FactorResult(Share):
    """The reports that mention a factor, or have one state of a graded factor."""

    name: str
    factor: str
    state: str
    graded: bool
    one_of: bool
    """Whether `factor` is a `one_of` dimension, and `state` one of its factors."""
    kind: str | None
    """setting, cause or event. None where the study does not say."""
    dimension: str
    definition: str
    ruled_out: int
    same_words: int = 0
    """The accidents that have the cause only by the words that tell their event."""
    unknown: int
    sources: tuple[SourceCount, ...]
    corrected: CorrectedShare | None
    """The share corrected for the coder's error, if a random sample was checked."""
    kept_out: str | None
    """Why it is described only, and predicts nothing."""
    top_three: float | None
    """The share of resamples that rank it in the top three, where more than three are ranked."""
    outcome: OutcomeLink | None
    risk: Risk | None
    bounds: Interval | None
    """With `unmentioned: unknown`: the share if no silent report had it, and if all did."""
    quotes: tuple[Quote, ...]
    """From reports drawn at random."""

    @property
    def coded_name(self) -> str:
        """The name under which it is coded: for a `one_of` dimension, that of its factor."""
        return self.state if self.one_of else self.factor

    @property
    def is_cause(self) -> bool:
        """Whether it is ranked among the causes."""
        return self.kind in ("cause", None) and (self.one_of or not self.graded)


@dataclass(frozen=True, kw_only=True)
class OutcomeResult(Share):
    name: str
    definition: str
    unknown: int
    adjusted_for: tuple[str, ...]
    by_year: Mapping[str, Share]
    quotes: tuple[Quote, ...]


RESULTS_FORMAT = 1


def plain_fields(value: Any) -> dict[str, Any]:
    """A dataclass's fields, without those that are marked as not for JSON."""
    kept = (part.name for part in fields(value) if part.metadata.get("json", True))
    return {name: getattr(value, name) for name in kept}


def in_order(values: Mapping[str, Any], order: str) -> dict[str, Any]:
    """The keys that `order` names, in that order, and then the others."""
    return {key: values[key] for key in [*order.split(), *values]}


def as_json(results: Any) -> str:
    return json.dumps(results, default=plain_fields, ensure_ascii=False, allow_nan=False, indent=1)


@dataclass(frozen=True, kw_only=True)
class Method:
    """What was really run."""

    version: str = __version__
    codebook: str | None = None
    codebook_description: str = ""
    text_columns: tuple[str, ...] = ()
    inputs: Mapping[str, str]
    """The SHA-256 of each input file, by its name."""
    settings: Mapping[str, Any]
    """The study file with its defaults filled in."""
    libraries: Mapping[str, str] = field(default_factory=library_versions)
    """The versions of Python and of the libraries that shape the numbers."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class StudyResults(NetworkResults):
    """What every analysis may rely on. Each adds its own fields in a subclass."""

    format: int = RESULTS_FORMAT
    title: str
    note: str | None
    design: str
    reports: ReportCounts
    outcome: OutcomeResult | None
    factors: tuple[FactorResult, ...]
    """By the accidents with the outcome that each touches, if there is one, then by share."""
    method: Method
    network: Network = field(metadata={"json": False})
    table: pd.DataFrame = field(metadata={"json": False})
    """A row per report and a column per variable."""
    quote_file: QuoteFile = field(metadata={"json": False})
    other_names: Mapping[str, str] = field(metadata={"json": False})
    """The factors' names in the codebook's other language, which the study file may use too."""
    dimension_titles: Mapping[str, str] = field(default_factory=dict, metadata={"json": False})
    """The codebook's dimensions, by their keys."""
    adjusters: tuple[str, ...] = field(default=(), metadata={"json": False})
    """The nodes that are adjusted for."""

    @cached_property
    def quotes(self) -> pd.DataFrame:
        """Every quote that shows a factor, with the fields of Quote. It is read on first use."""
        return self.quote_file.table()

    @cached_property
    def ruled_out_quotes(self) -> pd.DataFrame:
        """The same for the words that say that a factor was absent."""
        return self.quote_file.denials.table()

    @property
    def severity(self) -> OutcomeResult | None:
        """The outcome, if it tells how an accident ended."""
        return self.outcome if self.design == "severity" else None

    def dimension_title(self, key: str) -> str:
        return self.dimension_titles.get(key) or t(key[:1].upper() + key[1:])

    def label(self, node: str) -> str:
        """A yes/no factor's name, with what it means that it was found where that is not plain."""
        return next(
            (row.name for row in self.factors if row.factor == node and not row.graded), node
        )

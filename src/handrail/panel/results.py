"""What a panel study finds. results.json holds the same, under the same names."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from handrail.analyses.audit.results import AuditFinding
from handrail.model.dynamic import DynamicNetwork
from handrail.stats.metrics import CalibrationBin
from handrail.stats.shares import Estimate, Share
from handrail.study.results import RESULTS_FORMAT, Method, ReportCounts

FEW_SITES = 20  # below this, resampling sites gives intervals that are too narrow


@dataclass(frozen=True, kw_only=True)
class PanelFactor(Share):
    name: str
    definition: str


@dataclass(frozen=True)
class PanelArc:
    parent: str
    child: str
    lag: int
    """1 if the parent is in the period before."""


@dataclass(frozen=True)
class Persistence:
    """How often a state is found after a period with it, and after one without."""

    name: str
    after_it: Share
    otherwise: Share


@dataclass(frozen=True)
class HiddenLevel:
    """One level of the hidden state, in the learning periods."""

    name: str
    share: float
    factors: Mapping[str, float]
    moves: tuple[float, ...]
    """The chance of each level in the next period."""


@dataclass(frozen=True)
class Forecaster:
    name: str
    brier: Estimate
    excess: Estimate | None
    """Its Brier score less the network's."""
    calibration: tuple[CalibrationBin, ...]


@dataclass(frozen=True)
class BackTest:
    forecasts: int
    sites: int
    without_history: int
    """Later rows that are not scored, because their site has no earlier outcome."""
    weight: float
    """Of the newest period in the weighted average."""
    forecasters: tuple[Forecaster, ...]
    """The network, then the simple rules."""


@dataclass(frozen=True)
class SiteRisk:
    site: str
    risk: float


@dataclass(frozen=True)
class Span:
    sites: int
    unit: str
    first: str
    last: str
    learned_until: str
    next: str
    gaps: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PanelFindings:
    format: int = RESULTS_FORMAT
    title: str
    note: str | None
    design: str = "panel"
    reports: ReportCounts
    panel: Span
    outcome: PanelFactor
    factors: tuple[PanelFactor, ...]
    arcs: tuple[PanelArc, ...]
    persistence: tuple[Persistence, ...]
    """The outcome's comes first."""
    hidden_states: tuple[HiddenLevel, ...]
    back_test: BackTest | None
    next_period: tuple[SiteRisk, ...]
    """The sites with a row in the last period, highest risk first."""
    scenarios: tuple[()] = ()
    audit: tuple[AuditFinding, ...]
    method: Method
    dynamic: DynamicNetwork = field(metadata={"json": False})
    table: pd.DataFrame = field(metadata={"json": False})
    """A row per site and period, and a column per variable."""
    forecasts: pd.Series = field(metadata={"json": False})
    """For each row of `table`, the chance of the outcome given the site's earlier rows."""

"""The network that the page shows, and what its numbers mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from handrail.model.dynamic import DynamicNetwork
from handrail.model.graph import Arc
from handrail.model.language import t
from handrail.model.network import Network
from handrail.model.wording import sentences
from handrail.report.risk_wording import gives_absolute_risk
from handrail.stats.what_if import WhatIf
from handrail.study.audit.of_network import UNSTABLE_BELOW
from handrail.study.network.table_edits import first_slice
from handrail.study.panel.results import PanelResults
from handrail.study.results import Results
from handrail.study.results.network import ArcResult
from handrail.study.settings.design import WITH_CONTROLS
from handrail.workbench.network.drawing import drawing


@dataclass(frozen=True)
class Subject:
    net: Network
    dynamic: bool
    results: Results | PanelResults | None
    support: Mapping[Arc, ArcResult]
    drawing: dict[str, Any]

    def title(self, name: str) -> str:
        return (name in self.net.nodes and self.net.node(name).title) or name

    @property
    def target(self) -> tuple[str, str] | None:
        """The state that the study's own sensitivity analysis watches."""
        found = self.results.sensitivity if isinstance(self.results, Results) else None
        return (found.target, found.state) if found else None


def subject_of(source: Results | PanelResults | Network | DynamicNetwork) -> Subject:
    results = source if isinstance(source, Results | PanelResults) else None
    support = {}
    model: Network | DynamicNetwork
    if isinstance(source, Results):
        model, support = source.network, {(arc.parent, arc.child): arc for arc in source.arcs}
    else:
        model = source.dynamic if isinstance(source, PanelResults) else source
    net = first_slice(model)
    weak = {arc for arc, one in support.items() if one.learned and one.strength < UNSTABLE_BELOW}
    drawn = drawing(net, WhatIf().beliefs(net), weak)
    return Subject(net, net is not model, results, support, drawn)


def meaning(subject: Subject) -> str:
    sliced = t("This network runs over time. Only its first slice is shown here.")
    even = t("Until you set a decision, its choices count as equally likely.")
    return sentences(
        _by_design(subject.results),
        sliced if subject.dynamic else None,
        even if subject.net.decisions else None,
    )


def _by_design(results: Results | PanelResults | None) -> str:
    if results is None:
        return t("The bars are probabilities under this model.")
    causal = t(
        "An intervention is right only if the arcs are causes and no common cause is missing."
    )
    if isinstance(results, PanelResults):
        return sentences(t("The bars are shares of sites in one period."), causal)
    if results.design not in WITH_CONTROLS:
        return sentences(
            t("These are not risks."),
            t(
                "Every report is an accident, so each figure is a share of accidents. None "
                "says how likely an accident is, or how much a factor raises that chance."
            ),
            t("Nor does an intervention here say how many accidents it would prevent."),
        )
    if gives_absolute_risk(results):
        return sentences(t("These shares are of all work, with or without an accident."), causal)
    return t("These shares are of a sample with a chosen ratio of controls, and are not risks.")

"""The network that the page shows, and what its numbers mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from handrail.analyses.results import Results
from handrail.authoring.table_edits import first_slice
from handrail.model.dynamic import DynamicNetwork
from handrail.model.graph import Arc
from handrail.model.language import t
from handrail.model.network import Network, Node
from handrail.model.retelling import retold
from handrail.model.wording import node_label, sentences
from handrail.running import FinishedStudy
from handrail.stats.what_if import WhatIf
from handrail.study.network.results import UNSTABLE_BELOW, ArcResult
from handrail.workbench.network.drawing import drawing


@dataclass(frozen=True)
class ShownNetwork:
    net: Network
    dynamic: bool
    results: FinishedStudy | None
    support: Mapping[Arc, ArcResult]
    drawing: dict[str, Any]

    def has_reports(self, name: str) -> bool:
        return isinstance(self.results, Results) and name in self.results.table

    def title(self, name: str) -> str:
        return _title(self.results, self.net.node(name)) if name in self.net.nodes else name

    @property
    def target(self) -> str | None:
        """The node that the study's own sensitivity analysis watches, or else its outcome."""
        if not isinstance(self.results, Results):
            return None
        found, outcome = self.results.sensitivity, self.results.outcome
        return found.target if found else outcome.name if outcome else None


def _title(results: FinishedStudy | None, node: Node) -> str:
    """In a study, handrail's own words follow the page's language."""
    if results is None:
        return node.title or node.name
    return retold(node.title) if node.title else node_label(node.name)


def shown_network(source: FinishedStudy | Network | DynamicNetwork) -> ShownNetwork:
    if isinstance(source, Network | DynamicNetwork):
        results, model = None, source
    else:
        results, model = source, source.model
    arcs = results.arcs if isinstance(results, Results) else ()
    support = {(arc.parent, arc.child): arc for arc in arcs}
    net = first_slice(model)
    weak = {arc for arc, one in support.items() if one.learned and one.strength < UNSTABLE_BELOW}
    undecided = {arc for arc, one in support.items() if one.undecided}
    drawn = drawing(net, WhatIf().beliefs(net), weak, undecided, partial(_title, results))
    return ShownNetwork(net, net is not model, results, support, drawn)


def meaning(shown: ShownNetwork) -> str:
    sliced = t("This network runs over time. Only its first slice is shown here.")
    even = t("Until you set a decision, its choices count as equally likely.")
    return sentences(
        shown.results.model_meaning()
        if shown.results
        else t("The bars are probabilities under this model."),
        sliced if shown.dynamic else None,
        even if shown.net.decisions else None,
    )

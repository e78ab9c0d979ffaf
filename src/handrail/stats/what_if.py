"""What-if queries: observations and interventions, changed one node at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from handrail.engine.derivatives import derivatives
from handrail.engine.queries import posterior
from handrail.model.network import Network
from handrail.stats.sensitivity import SensitivityAnalysis


@dataclass(frozen=True)
class WhatIf:
    seen: Mapping[str, str] = field(default_factory=dict)
    done: Mapping[str, str] = field(default_factory=dict)

    def toggled(self, node: str, state: str, *, intervene: bool) -> "WhatIf":
        """With the node observed or set in this state, or cleared if it already was."""
        seen, done = dict(self.seen), dict(self.done)
        chosen, other = (done, seen) if intervene else (seen, done)
        other.pop(node, None)
        if chosen.pop(node, None) != state:
            chosen[node] = state
        return WhatIf(seen, done)

    def beliefs(self, net: Network) -> list[list[float]]:
        """P(state | seen, do(done)), for each state of each node."""
        return [list(one.values()) for one in posterior(net, self.seen, do=self.done).values()]

    def sensitivities(self, net: Network, target: str, state: str) -> dict[str, float]:
        """Each node's largest |dP(target = state | seen, do(done)) / d entry of its table|."""
        if target in self.seen or target in self.done:
            return {}
        slopes = derivatives(net, target, state, self.seen, self.done)
        found = SensitivityAnalysis(net, slopes).nodes
        return {name: size for name, size in found.items() if name not in self.done}

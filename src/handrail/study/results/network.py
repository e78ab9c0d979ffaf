"""Results on the network's structure."""

from dataclasses import dataclass

from handrail.analysis.shares import Share


@dataclass(frozen=True)
class ArcResult:
    parent: str
    child: str
    origin: str
    """data, required or adjustment."""
    strength: float
    """The share of resamples that link the two, in either direction."""
    direction: float
    """Of those, the share that point this way."""
    undecided: bool
    """Whether the arc could be turned round and fit the reports as well."""
    child_share_with: Share | None
    """Of the reports with the parent, those with the child. None unless both are yes/no."""
    child_share_without: Share | None

    @property
    def excess(self) -> float:
        """How many more reports have both than the child's share without the parent would give."""
        inside, outside = self.child_share_with, self.child_share_without
        return inside.count - inside.total * (outside.share or 0) if inside and outside else 0.0


@dataclass(frozen=True, eq=False, kw_only=True)
class NetworkFindings:
    """These fields stand at the top level of the results."""

    arcs: tuple[ArcResult, ...]

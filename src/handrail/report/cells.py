"""Estimates as table cells and as words."""

from handrail.model.language import t
from handrail.model.wording import percent
from handrail.report.content import Cell
from handrail.report.selections import Selection
from handrail.stats.shares import Estimate, Interval, Share

NONE = "–"


def percent_text(share: float | None, digits: int = 0) -> str:
    return NONE if share is None else percent(share, digits)


def share_text(share: Share) -> str:
    return percent_text(share.share)


def signed_points(difference: float) -> str:
    """A difference of shares, in percentage points."""
    return f"{100 * difference:+.1f}".replace("-", "−")


def span_text(low: str, high: str) -> str:
    """For ends that can be negative, between which a dash would mislead."""
    return t("{low} to {high}", low=low, high=high)


def p_value_text(p_value: float) -> str:
    return "< 0.001" if p_value < 0.001 else f"{p_value:.3f}"


def cells_opening(reports: Selection | None, *cells: Cell) -> list[Cell]:
    return [cell.opening(reports) for cell in cells]


def count_cell(count: int, aside: str = "") -> Cell:
    return Cell(f"{count:,}", aside)


def number_cell(value: float | None, digits: int, aside: str = "") -> Cell:
    return Cell(NONE) if value is None else Cell(f"{value:.{digits}f}", aside)


def interval_text(interval: Interval) -> str:
    low, high = percent(interval[0]).removesuffix("%"), percent(interval[1])
    return span_text(low, high) if interval[0] < 0 else f"{low}–{high}"


def share_cell(share: Share | None) -> Cell:
    if share is None or share.share is None:
        return Cell(NONE)
    return Cell(percent(share.share), interval_text(share.interval))


def estimate_cell(estimate: Estimate | None) -> Cell:
    """For a share or a risk."""
    if estimate is None:
        return Cell(NONE)
    return Cell(percent(estimate.value), interval_text(estimate.interval))


def ratio_text(ratio: float) -> str:
    return "∞" if ratio >= 1e6 else f"{ratio:.{0 if ratio >= 100 else 1 if ratio >= 10 else 2}f}"


def ratio_cell(ratio: Estimate | None) -> Cell:
    if ratio is None:
        return Cell(NONE)
    return Cell(ratio_text(ratio.value), "–".join(map(ratio_text, ratio.interval)))


def chance_text(chance: float | None) -> str:
    """In whole per cent: resamples are too few for more."""
    return NONE if chance is None else f"{chance:.0%}"


def rank_stability_note(top_three: float | None) -> str:
    """The note under a ranked row on how often it is in the top three in the bootstrap."""
    if (top_three or 0) < 0.005:
        return ""
    return t("in the top three in {chance} of resamples", chance=chance_text(top_three))


def rank_stability_text(chance: float | None) -> str | None:
    if chance is None:
        return None
    return t("It stays in the top three in {share} of the resamples.", share=chance_text(chance))

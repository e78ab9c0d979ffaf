"""The curve of what each budget can buy."""

from handrail.model.language import t
from handrail.model.wording import visible
from handrail.report.charts.chart_parts import chart, colour_scale, layer, number_axis
from handrail.report.content import Spec
from handrail.report.style import BLUE, MUTED, ORANGE
from handrail.stats.measures import Choice, MeasurePlan


def budget_curve(
    plan: MeasurePlan, cost_title: str, title: str, rising: bool, marked: bool = True
) -> Spec:
    """Steps of the benefit if `rising`, and else of the risk that is left.

    If `marked`, the plan's budget and its best set are drawn too.
    """

    def level(benefit: float) -> float:
        return benefit if rising else plan.baseline - benefit

    def row(choice: Choice) -> dict[str, float]:
        return {"cost": choice.cost, "level": level(choice.benefit)}

    steps = [row(choice) for choice in plan.frontier]
    budget = [] if plan.budget is None else [{"cost": plan.budget}]
    steps.append({**steps[-1], "cost": 1.04 * max(one["cost"] for one in [*steps, *budget])})
    low, high = map(level, plan.benefit.interval)
    best = {"values": [{**row(plan.best), "low": low, "high": high}]}
    x = number_axis("cost", visible(cost_title), {"nice": False}, grid=False, tickCount=8)
    y = number_axis("level", visible(title), format=".3~p", tickCount=5)
    label = t("Best set, with its 95% interval")
    colour = {"datum": label, **colour_scale({label: ORANGE})}
    line = layer("line", {"color": BLUE, "interpolate": "step-after"}, y=y)
    layers = [
        {"data": {"values": budget}, **layer("rule", {"color": MUTED, "strokeDash": [4, 3]})},
        {"data": {"values": steps}, **line},
        {"data": best, **layer("rule", {"color": ORANGE}, y="low", y2={"field": "high"})},
        {"data": best, **layer("circle", {"size": 70, "opacity": 1}, y=y, color=colour)},
    ]
    return chart(width=680, height=240, encoding={"x": x}, layer=layers if marked else layers[1:2])

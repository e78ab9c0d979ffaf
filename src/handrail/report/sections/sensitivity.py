"""The numbers of the network that the target depends on most."""

from collections.abc import Iterator, Sequence

from handrail.analysis.sensitivity import Parameter
from handrail.model.wording import in_words, percent
from handrail.report.chart_parts import colour_scale, layer, named_rows
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Spec, Table
from handrail.report.network_figure import shaded_network
from handrail.report.style import BLUE, INK, ORANGE
from handrail.study.results import Results
from handrail.study.results.sensitivity import SensitivityFindings

SHOWN = 10
QUANTITIES = {
    "risk": ("probability", "the probability that", ""),
    "accidents": (
        "share of accidents",
        "the share of accidents in which",
        " The reports are all accidents, so this does not say how likely an accident is.",
    ),
    "sample": (
        "share of the sample",
        "the share of the case-control sample in which",
        " It depends on how many controls were chosen, and is not a risk.",
    ),
}


def sensitivity_section(results: Results) -> Section:
    blocks = list(_blocks(results, results.sensitivity)) if results.sensitivity else []
    return Section("sensitivity", "Which numbers matter most", blocks)


def _blocks(results: Results, found: SensitivityFindings) -> Iterator[Block]:
    short, long, warning = QUANTITIES[found.quantity]
    given = in_words([f"“{name}” is “{state}”" for name, state in found.given.items()])
    text = (
        f"In the network, {long} “{found.target}” is “{found.state}”"
        f"{f', given that {given},' if given else ''} is {percent(found.value, 1)}.{warning} "
        "A sensitivity of 0.2 means that it moves by about 0.2 points when an entry of a table "
        "moves by one point. This shows which estimates must be right, and not what a measure "
        "would achieve."
    )
    telling = [one for one in found.nodes if one.derivative]
    others = [f"“{one.node}”" for one in telling if one.node != found.target][:3]
    lead = f"Beyond its own table, the target is most sensitive to {in_words(others)}."
    yield Paragraph(text, lead=lead if others else "No other node's table moves the target.")
    if not telling:
        return
    idle = [one.node for one in found.nodes if not one.derivative]
    yield Table(
        "Sensitivity by node",
        "The largest, in size, among each node's entries."
        + (f" It is 0 for {in_words(idle)}." if idle else ""),
        ["Node", "Sensitivity"],
        [Row([Cell(one.node, _condition(one)), Cell(_size(one.derivative))]) for one in telling],
        SHOWN,
    )
    if results.network.arcs:
        sizes = {one.node: abs(one.derivative) for one in found.nodes}
        asides = {
            name: _size(sizes[name]) if name in sizes else "fixed rule"
            for name in results.network.nodes
        }
        yield Figure(
            "The network by sensitivity",
            "The darker a node, the more the target moves with its table. Nodes without an arc "
            "are left out.",
            shaded_network(results.network.arcs, asides, sizes, "Sensitivity"),
        )
    if found.tornado:
        yield Figure(
            f"Tornado at ±{found.change * 100:g}%",
            f"The {short} when one entry is lowered or raised by {found.change * 100:g}% of "
            f"itself, stopping at 100%. The line is the network as learned. The ends are exact.",
            _tornado(found, short),
        )
    yield Table(
        "Sensitivity by entry",
        "Where the sensitivity is negative, the target falls as the entry rises.",
        ["Entry", "Value", "Sensitivity"],
        _entry_rows(found.entries),
        SHOWN,
    )


def _size(number: float) -> str:
    return f"{abs(number):#.3g}" if number else "0"


def _condition(entry: Parameter) -> str:
    parents = ", ".join(f"{name} = {state}" for name, state in entry.given)
    if entry.kind == "table":
        return f"“{entry.state}” if {parents}" if parents else f"“{entry.state}”"
    return f"strength of {parents}" if parents else "leak (no listed cause)"


def _entry_rows(entries: Sequence[Parameter]) -> list[Row]:
    return [
        Row(
            [
                Cell(one.node, _condition(one)),
                Cell(percent(one.value, 1)),
                Cell(("−" if one.derivative < 0 else "+") + _size(one.derivative)),
            ]
        )
        for one in entries
    ]


def _tornado(found: SensitivityFindings, title: str) -> Spec:
    rows = [
        {"base": found.value, "Entry lowered": one.when_lowered, "Entry raised": one.when_raised}
        for one in found.tornado
    ]
    x = {
        "type": "quantitative",
        "scale": {"zero": False, "padding": 8},
        "axis": {"format": ".4~p", "title": title.capitalize(), "tickCount": 5},
    }
    colours = {"Entry lowered": BLUE, "Entry raised": ORANGE}
    bars = [
        layer(
            "bar",
            {"height": 14},
            x={"field": end, **x},
            x2={"field": "base"},
            color={"datum": end, **colour_scale(colours)},
        )
        for end in colours
    ]
    middle = layer("tick", {"color": INK, "size": 24, "opacity": 1}, x="base")
    names = [f"{one.parameter.node}: {_condition(one.parameter)}" for one in found.tornado]
    return named_rows(names, rows, [*bars, middle])


def sensitivity_methods(results: Results) -> str:
    if (found := results.sensitivity) is None:
        return ""
    return (
        f"The exact derivative of “{found.target}” being “{found.state}” was taken by every table "
        "entry, strength and leak, with the rest of the entry's row scaled in proportion. A row "
        "of two states is listed once. The target is a ratio of two linear functions of any one "
        "entry, which gives the tornado exactly. Entries were moved one at a time."
    )

"""The numbers of the network that the target depends on most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrail.analyses.network.figures import shaded_network
from handrail.analyses.sensitivity.figures import tornado
from handrail.analyses.sensitivity.results import SensitivityResults, WithSensitivity
from handrail.model.language import t
from handrail.model.wording import in_words, node_label, percent, sentences
from handrail.report.cells import chance_text
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import EVERY_RECORD, MODELLED, having
from handrail.stats.sensitivity import Parameter
from handrail.study.variables import state_label


class _Wording(NamedTuple):
    short: str
    long: str
    warning: str


SHOWN = 10
QUANTITIES = {
    "risk": _Wording("probability", "the probability that {event}", ""),
    "accidents": _Wording(
        "share of accidents",
        "the share of accidents in which {event}",
        "The reports are all accidents, so this does not say how likely an accident is.",
    ),
    "sample": _Wording(
        "share of the sample",
        "the share of the case-control sample in which {event}",
        "It depends on how many controls were chosen, and is not a risk.",
    ),
}


def sensitivity_section(results: WithSensitivity) -> Section:
    blocks = list(_blocks(results, results.sensitivity)) if results.sensitivity else []
    return Section("sensitivity", t("Which numbers matter most"), blocks)


def _blocks(results: WithSensitivity, found: SensitivityResults) -> Iterator[Block]:
    telling = [one for one in found.nodes if one.derivative]
    yield _opening(found, telling)
    if not telling:
        return
    yield _node_table(found, telling)
    if results.network.arcs:
        yield _network_figure(results, found)
    if found.tornado:
        yield _tornado_figure(found)
    yield Table(
        t("Sensitivity by entry"),
        t("Where the sensitivity is negative, the target falls as the entry rises."),
        [t("Entry"), t("Value"), t("Sensitivity")],
        [_entry_row(one) for one in found.entries],
        SHOWN,
    )


def _opening(found: SensitivityResults, telling: Sequence[Parameter]) -> Paragraph:
    wording = QUANTITIES[found.quantity]
    given = in_words([_event(name, state) for name, state in found.given.items()])
    quantity = t(wording.long, event=_event(found.target, found.state))
    text = sentences(
        t(
            "In the network, {quantity}, given that {given}, is {share}."
            if given
            else "In the network, {quantity} is {share}.",
            quantity=quantity,
            given=given,
            share=percent(found.value, 1),
        ),
        t(wording.warning),
        t(
            "A sensitivity of 0.2 means that it moves by about 0.2 points when an entry of a "
            "table moves by one point. This shows which estimates must be right, and not what a "
            "measure would achieve."
        ),
    )
    others = [f"“{node_label(one.node)}”" for one in telling if one.node != found.target][:3]
    lead = t(
        "Beyond its own table, the target is most sensitive to {names}.", names=in_words(others)
    )
    return Paragraph(text, lead=lead if others else t("No other node's table moves the target."))


def _node_table(found: SensitivityResults, telling: Sequence[Parameter]) -> Table:
    idle = [one.node for one in found.nodes if not one.derivative]
    return Table(
        t("Sensitivity by node"),
        sentences(
            t("The largest, in size, among each node's entries."),
            t("It is 0 for {names}.", names=in_words(idle)) if idle else "",
        ),
        [t("Node"), t("Sensitivity"), t("In the top three")],
        [
            Row(
                [
                    Cell(node_label(one.node), _condition(one)),
                    Cell(_size(one.derivative)),
                    Cell(chance_text(found.top_three.get(one.node))),
                ],
                reports=having(one.node) + EVERY_RECORD + MODELLED,
            )
            for one in telling
        ],
        SHOWN,
    )


def _tornado_figure(found: SensitivityResults) -> Figure:
    short = t(QUANTITIES[found.quantity].short)
    names = [
        t(
            "{node}: {condition}",
            node=node_label(one.parameter.node),
            condition=_condition(one.parameter),
        )
        for one in found.tornado
    ]
    return Figure(
        t("Tornado at ±{change:g}%", change=found.change * 100),
        t(
            "The {short} when one entry is lowered or raised by {change:g}% of itself, "
            "stopping at 100%. The line is the network as learned. The ends are exact.",
            short=short,
            change=found.change * 100,
        ),
        tornado(found, names, short),
    )


def _network_figure(results: WithSensitivity, found: SensitivityResults) -> Figure:
    sizes = {one.node: abs(one.derivative) for one in found.nodes}
    asides = {
        name: _size(sizes[name]) if name in sizes else t("fixed rule")
        for name in results.network.nodes
    }
    return Figure(
        t("The network by sensitivity"),
        t(
            "The darker a node, the more the target moves with its table. Nodes without an "
            "arc are left out."
        ),
        shaded_network(results, asides, sizes, t("Sensitivity")),
    )


def _event(name: str, state: str) -> str:
    return t("“{name}” is “{state}”", name=name, state=state_label(state))


def _size(number: float) -> str:
    return f"{abs(number):#.3g}" if number else "0"


def _condition(entry: Parameter) -> str:
    parents = t(", ").join(
        f"{node_label(name)} = {state_label(state)}" for name, state in entry.given
    )
    if entry.kind == "table":
        state = state_label(entry.state)
        return (
            t("“{state}” if {parents}", state=state, parents=parents) if parents else f"“{state}”"
        )
    return t("strength of {parents}", parents=parents) if parents else t("leak (no listed cause)")


def _entry_row(one: Parameter) -> Row:
    return Row(
        [
            Cell(node_label(one.node), _condition(one)),
            Cell(percent(one.value, 1)),
            Cell(("−" if one.derivative < 0 else "+") + _size(one.derivative)),
        ]
    )


def sensitivity_methods(results: WithSensitivity) -> str:
    if (found := results.sensitivity) is None:
        return ""
    return t(
        "The exact derivative of “{target}” being “{state}” was taken by every table entry, "
        "strength and leak, with the rest of the entry's row scaled in proportion. A row "
        "of two states is listed once. The target is a ratio of two linear functions of any "
        "one entry, which gives the tornado exactly. Entries were moved one at a time.",
        target=found.target,
        state=state_label(found.state),
    )

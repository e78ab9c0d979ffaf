"""The study's fault tree: each gate as calculated and as observed, and the ways to its top."""

from collections.abc import Iterator
from functools import partial

from handrail.analyses.fault_tree.blocks import LEGEND, tree_blocks
from handrail.analyses.fault_tree.figures import tree_figure
from handrail.analyses.fault_tree.groups import behind, happening, observing
from handrail.analyses.fault_tree.results import StudyTree, WithFaultTree
from handrail.model.language import t
from handrail.model.wording import counted, percent, quoted, sentences
from handrail.report.cells import chance_text, estimate_cell, share_cell
from handrail.report.content import (
    Block,
    Cell,
    Figure,
    Headline,
    Paragraph,
    Question,
    Row,
    Section,
    Table,
)

GATES_LISTED = 12
ORIGINS = {
    "written": "was written in the study file",
    "dimensions": "has an OR gate for each dimension, under one OR gate",
    "file": "was read from a file",
}
IN_NETWORK = {
    "gates": "Its gates stand above the factors in the network, and keep their logic unless coded.",
    "noisy-or": "Its gates stand above the factors in the network, where its OR gates at or under "
    "a coded node are learned as leaky noisy-ORs.",
    "tables": "Its gates stand above the factors in the network, where its coded gates, and the OR "
    "gates under them, are learned as free tables.",
    "none": "It is no part of the network.",
}


def fault_tree_section(results: WithFaultTree) -> Section:
    found = results.fault_tree
    return Section("fault-tree", t("The fault tree"), list(_blocks(found)) if found else [])


def _blocks(found: StudyTree) -> Iterator[Block]:
    text = t(
        "The tree {origins}. Each factor in it has its share of the accidents, so the tree "
        "gives shares of accidents, and not the probability of one.",
        origins=t(ORIGINS[found.origin]),
    )
    assumed = t(
        "No report shows {names}: the tree's own value is taken as the share of "
        "accidents, and as exact.",
        names=quoted(list(found.given)),
    )
    yield Paragraph(sentences(text, assumed if found.given else None, t(IN_NETWORK[found.network])))
    yield Table(
        t("Each gate, calculated and observed"),
        t(
            "The tree takes its events as independent. The observed share applies the same gate "
            "to each accident in which all its events are known. Where the two differ, trust "
            "the observed one: events that come together make an OR gate rarer than calculated, "
            "and an AND gate commoner."
        ),
        [t("Gate"), t("Calculated"), t("Observed"), t("Known in")],
        [
            Row(
                [
                    Cell(gate.name),
                    estimate_cell(gate.calculated).opening(behind(found, gate.name)),
                    share_cell(gate.observed).opening(happening(gate.name).reports),
                    Cell(
                        counted(gate.observed.total, "accident"),
                        reports=observing(gate.name).reports,
                    ),
                ]
            )
            for gate in found.gates
        ],
        shown=GATES_LISTED,
    )
    shares = {name: share.share or 0.0 for name, share in found.shares.items()} | found.given
    shares |= {gate.name: gate.calculated.value for gate in found.gates}
    yield Figure(
        t("The tree, with calculated shares of accidents"),
        t(LEGEND),
        tree_figure(
            found.tree,
            {name: percent(share) for name, share in shares.items()},
            partial(behind, found),
        ),
    )
    yield from tree_blocks(found.findings, t("Share of accidents"), partial(behind, found))
    if steady := sorted(
        ((chance, name) for name, chance in found.top_three.items() if chance), reverse=True
    ):
        yield Table(
            t("How steady the ranking by criticality is"),
            t("The share of resamples in which each event is among the three most critical."),
            [t("Factor"), t("In the top three")],
            [Row([Cell(name), Cell(chance_text(chance))]) for chance, name in steady],
            shown=6,
        )


def fault_tree_headlines(results: WithFaultTree) -> list[Headline]:
    if (found := results.fault_tree) is None:
        return []
    top = found.gates[0]
    lead = t(
        "The fault tree puts “{name}” in {share} of the accidents.",
        name=top.name,
        share=percent(top.calculated.value),
    )
    if top.observed.share is not None:
        lead = t(
            "The fault tree puts “{name}” in {calculated} of the accidents, and the "
            "reports in {observed}.",
            name=top.name,
            calculated=percent(top.calculated.value),
            observed=percent(top.observed.share),
        )
    text = t("The tree takes its events as independent, and gives no probability of an accident.")
    gaps = [
        (abs(gate.calculated.value - seen), gate.name, gate.calculated.value, seen)
        for gate in found.gates[1:]
        if (seen := gate.observed.share) is not None
        and not gate.observed.interval[0] <= gate.calculated.value <= gate.observed.interval[1]
    ]
    if gaps:
        _, name, calculated, seen = max(gaps)
        text = sentences(
            text,
            t(
                "Below the top, it is furthest off for “{name}”: {calculated} against "
                "{observed} observed.",
                name=name,
                calculated=percent(calculated),
                observed=percent(seen),
            ),
        )
    told = [("", happening(top.name).reports)] if top.observed.count else []
    return [
        Headline(
            question=Question.HOW, lead=lead, text=text, size=1, table="fault-tree", reports=told
        )
    ]


def fault_tree_methods(results: WithFaultTree) -> str:
    if (found := results.fault_tree) is None:
        return ""
    return t(
        "The fault tree {origins}. Each factor took its share of the accidents in which it "
        "is known. Gates were calculated exactly for independent events, a repeated event "
        "counting once, with percentile intervals from resamples of whole reports, widened "
        "for factors that never vary. Observed shares have Wilson intervals. {in_network}",
        origins=t(ORIGINS[found.origin]),
        in_network=t(IN_NETWORK[found.network]),
    )

"""The network and the support for its arcs."""

from collections.abc import Iterator

from handrail.model.wording import in_words, percent
from handrail.report.cells import NONE, share_cell, share_text
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.findings import quoted
from handrail.report.network_figure import network_figure
from handrail.study.results import Results
from handrail.study.results.network import ArcResult

ARCS_DRAWN = 30
ARCS_LISTED = 10
UNDECIDED = "could point either way"
ORIGINS = {"data": "", "required": "required by the study", "adjustment": "adjusted for"}


def network_section(results: Results) -> Section:
    return Section("network", "How the factors are linked", list(_blocks(results)))


def _blocks(results: Results) -> Iterator[Block]:
    outcome = results.outcome
    asides = {
        row.factor: "" if row.graded else share_text(row)
        for row in results.factors
        if not row.kept_out
    }
    asides |= {outcome.name: share_text(outcome)} if outcome else {}
    arcs = [arc for arc in results.arcs if arc.parent in asides and arc.child in asides]
    if not arcs:
        yield Paragraph(
            "No two factors are linked beyond what chance would give. With few reports or rare "
            "factors, that says more about the data than about the work."
        )
    else:
        yield Paragraph(
            "An arrow joins two factors when one tells something about the other that the rest do "
            "not. It is a link in what was reported, and shows a cause only if you have other "
            "grounds to believe so."
        )
        yield Figure(
            "The network learned from the reports",
            _caption(results, arcs, list(asides)),
            network_figure(arcs[:ARCS_DRAWN], asides, outcome.name if outcome else None),
        )
    if results.arcs:
        yield Table(
            "How well the reports support each arc",
            "Strength is the share of resamples that link the two. Direction is the share of those "
            "that point this way: near 50%, the data cannot tell, and tiers can force it to 100%. "
            "The last two columns give the share of reports that have the second factor.",
            ["Arc", "Strength", "Direction", "With the first", "Without the first"],
            [_row(arc) for arc in sorted(results.arcs, key=lambda arc: arc not in arcs)],
            shown=ARCS_LISTED,
        )


def _caption(results: Results, arcs: list[ArcResult], nodes: list[str]) -> str:
    caption = (
        "Blue arrows join factors that tend to come together, orange ones factors that tend not "
        "to. Thicker is steadier; a dashed arrow came back in fewer than half of the resamples. "
        "Each box gives its share of accidents."
    )
    if results.outcome and any(
        arc.child == results.outcome.name and arc.excess < 0 for arc in arcs
    ):
        caption += f" An orange arrow into “{results.outcome.name}” does not mean protection."
    if any(arc.undecided for arc in arcs):
        caption += " A line without a head could point either way: the data cannot tell."
    if arcs[ARCS_DRAWN:]:
        caption += f" The {ARCS_DRAWN} steadiest of {len(arcs):,} arcs are drawn."
    if adjusters := [name for name in results.network.nodes if name not in nodes]:
        caption += f" The arcs of {quoted(adjusters)} are in the table only."
    linked = {end for arc in arcs for end in (arc.parent, arc.child)}
    if lone := [name for name in nodes if name not in linked]:
        caption += f" Linked to no other factor, and not drawn: {in_words(lone, most=4)}."
    return caption


def _row(arc: ArcResult) -> Row:
    learned = arc.origin == "data"
    return Row(
        [
            Cell(
                f"{arc.parent} → {arc.child}", UNDECIDED if arc.undecided else ORIGINS[arc.origin]
            ),
            Cell(percent(arc.strength) if learned else NONE),
            Cell(percent(arc.direction) if learned and arc.strength else NONE),
            share_cell(arc.child_share_with),
            share_cell(arc.child_share_without),
        ]
    )

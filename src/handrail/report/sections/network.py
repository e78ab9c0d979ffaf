"""The network and the support for its arcs."""

from collections.abc import Iterator

from handrail.learn.information import Dependence
from handrail.model.graph import Arc
from handrail.model.wording import counted, in_words, percent, quoted
from handrail.report.cells import NONE, share_cell, share_text
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.network_figure import network_figure
from handrail.report.sections.network_methods import network_methods, pruning_rule
from handrail.study.results import Results
from handrail.study.results.network import ArcResult, PruningResult

__all__ = ["network_methods", "network_section"]

ARCS_DRAWN = 30
ARCS_LISTED = 10
UNDECIDED = "could point either way"
ORIGINS = {"required": "the study", "adjustment": "adjustment"}
TITLES = {
    "tabu": "The network learned from the reports",
    "experts": "The experts' network",
    "hybrid": "The network from the experts and the reports",
    "given": "The network that the study gives",
}
FILLINGS = {"geometric-mean": "geometric mean"}


def network_section(results: Results) -> Section:
    return Section("network", "How the factors are linked", list(_blocks(results)))


def _blocks(results: Results) -> Iterator[Block]:
    outcome, pruning = results.outcome, results.pruning
    asides = {
        row.factor: ""
        if row.graded
        else ("" if row.name == row.factor else "failed in ") + share_text(row)
        for row in results.factors
        if not row.kept_out
    }
    if outcome:
        asides[outcome.name] = "" if results.design == "case-control" else share_text(outcome)
    arcs = [arc for arc in results.arcs if arc.parent in asides and arc.child in asides]
    yield Paragraph(_opening(results, arcs))
    if arcs:
        removed = [arc for arc in pruning.removed if set(arc) <= set(asides)] if pruning else []
        yield Figure(
            TITLES[results.structure_method] + (", before and after pruning" if removed else ""),
            _caption(results, arcs, removed, list(asides)),
            network_figure(
                arcs[:ARCS_DRAWN], asides, outcome.name if outcome else None, removed[:ARCS_DRAWN]
            ),
        )
    if left_out := [f"{a.parent} → {a.child} ({a.reason})" for a in results.left_out_arcs]:
        yield Paragraph(f"{'; '.join(left_out)}.", lead="Accepted by the experts, but left out:")
    if results.arcs:
        yield _support_table(results, sorted(results.arcs, key=lambda arc: arc not in arcs))
    if pruning:
        yield _pruning_table(pruning)
    if results.unseen_rows:
        yield _unseen_table(results)


def _opening(results: Results, arcs: list[ArcResult]) -> str:
    method = results.structure_method
    if not arcs and method in ("experts", "given"):
        return "Neither the study nor its experts give an arc between two factors."
    if not arcs:
        return (
            "No two factors are linked beyond what chance would give. With few reports or rare "
            "factors, that says more about the data than about the work."
        )
    if all(arc.learned for arc in arcs):
        return (
            "An arrow joins two factors when one tells something about the other that the rest do "
            "not. It is a link in what was reported, and shows a cause only if you have other "
            "grounds to believe so."
        )
    text = (
        "An arrow from the experts or the study is a judgement about causes, which the reports may "
        "or may not bear out."
    )
    if method == "experts" and results.outcome and results.outcome_model == "selected":
        text += (
            f" No expert's arc reaches “{results.outcome.name}”, so its parents were chosen from "
            "the data."
        )
    if any(arc.learned for arc in arcs):
        text += " An arrow from the data is a link in what was reported, and need not be a cause."
    return text


def _caption(results: Results, arcs: list[ArcResult], removed: list[Arc], nodes: list[str]) -> str:
    caption = (
        "Blue arrows join factors that tend to come together, orange ones factors that tend not "
        "to. Thicker is steadier; a dashed arrow came back in fewer than half of the resamples"
    )
    if not all(arc.learned for arc in arcs):
        caption += ", or was given and has no clear support in the reports (p > 0.05)"
    caption += ". Each factor's box gives its share of accidents."
    if results.hierarchy:
        caption += " The hierarchy's own arcs are in the next section."
    if removed:
        caption += " A crossed arrow was there before pruning, and is no part of the final network."
    if results.outcome and any(
        arc.child == results.outcome.name and arc.excess < 0 for arc in arcs
    ):
        caption += f" An orange arrow into “{results.outcome.name}” does not mean protection."
    if any(arc.undecided for arc in arcs):
        caption += " A line without a head could point either way: the data cannot tell."
    if arcs[ARCS_DRAWN:]:
        caption += f" The {ARCS_DRAWN} steadiest of {len(arcs):,} arcs are drawn."
    if removed[ARCS_DRAWN:]:
        caption += f" The first {ARCS_DRAWN} of {len(removed):,} removed arcs are drawn."
    if adjusters := [
        name for name in results.network.nodes if name not in (*nodes, *results.upper)
    ]:
        caption += f" The arcs of {quoted(adjusters)} are in the table only."
    linked = {end for arc in arcs for end in (arc.parent, arc.child)}.union(*removed)
    if lone := [name for name in nodes if name not in (*linked, *results.upper)]:
        caption += f" Linked to no other factor, and not drawn: {in_words(lone, most=4)}."
    return caption


def _support_table(results: Results, arcs: list[ArcResult]) -> Table:
    pruning = results.pruning
    tested = {(test.parent, test.child) for test in pruning.tests} if pruning else set()
    caption = (
        "Information is what the first factor tells of the second, given the second's other "
        "parents; the G-test's p flatters an arc that the data chose. Strength is the share of "
        "resamples that link the two, for arcs that the data could have dropped. Direction is the "
        "share of those that point this way: near 50%, the data cannot tell, and tiers can force "
        "it to 100%. The last two columns give the share of reports that have the second factor."
    )
    if any(row.name != row.factor and not row.graded for row in results.factors):
        caption += " For an indicator of something good, to have it means that it failed."
    if results.design == "case-control":
        caption += " They pool accidents and controls, and are blank for the outcome."
    information = f"Information, {pruning.unit if pruning else 'bits'}"
    shares = ["With the first", "Without the first"]
    return Table(
        "Where each arc came from, and how well the reports support it",
        caption,
        ["Arc", "From", information, "Strength", "Direction", *shares],
        [_row(arc, (arc.parent, arc.child) in tested) for arc in arcs],
        shown=ARCS_LISTED,
    )


def _row(arc: ArcResult, tested: bool) -> Row:
    belief = "" if arc.belief is None else f"belief {arc.belief:.2f}"
    return Row(
        [
            Cell(f"{arc.parent} → {arc.child}", UNDECIDED if arc.undecided else ""),
            Cell(ORIGINS.get(arc.origin, arc.origin), belief),
            _information_cell(arc.dependence),
            Cell(percent(arc.strength) if arc.learned or tested else NONE),
            Cell(percent(arc.direction) if arc.learned and arc.strength else NONE),
            share_cell(arc.child_share_with),
            share_cell(arc.child_share_without),
        ]
    )


def _information_cell(found: Dependence) -> Cell:
    if found.p_value is None:
        return Cell(NONE, "cannot be tested")
    p_value = "p < 0.001" if found.p_value < 0.001 else f"p = {found.p_value:.3f}"
    return Cell(f"{found.information:.4f}", p_value)


def _pruning_table(pruning: PruningResult) -> Block:
    if not pruning.tests:
        return Paragraph("No arc that may be removed has an indirect path beside it.", "Pruning.")
    rows = [
        Row(
            [
                Cell(
                    f"{test.parent} → {test.child}",
                    f"given {in_words(list(test.given), len(test.given)) or 'nothing'}",
                ),
                _information_cell(test),
                Cell(f"{test.cases:,.0f}"),
                Cell("removed" if test.removed else "kept"),
            ]
        )
        for test in pruning.tests
    ]
    return Table(
        "Arcs beside an indirect path",
        f"Pruning removed {len(pruning.removed):,} of {counted(len(rows), 'tested arc')}. "
        f"{pruning_rule(pruning)} An arc stays once no indirect path is left beside it. "
        "A removed arc may still be real, but too weak for these reports.",
        ["Arc", f"Information, {pruning.unit}", "Reports", "Verdict"],
        rows,
        shown=ARCS_LISTED,
    )


def _unseen_table(results: Results) -> Table:
    return Table(
        "Combinations of parents that no report shows",
        "These rows of the network's tables are not counted from reports. results.json lists each.",
        ["Node", "Unseen rows", "All rows", "Filled by"],
        [
            Row(
                [
                    Cell(one.node),
                    Cell(f"{len(one.combinations):,}"),
                    Cell(f"{one.rows:,}"),
                    Cell(FILLINGS.get(one.filled_by, one.filled_by)),
                ]
            )
            for one in results.unseen_rows
        ],
        shown=ARCS_LISTED,
    )

"""The network and the support for its arcs."""

from collections.abc import Container, Iterator, Sequence

from handrail.analyses.hierarchy.results import WithHierarchy
from handrail.analyses.links.groups import stated_in
from handrail.analyses.network.figures import arc_reports, network_figure
from handrail.analyses.network.methods import pruning_rule, too_dense_note
from handrail.analyses.network.sources import disagreement_words, support_words
from handrail.learn.information import Dependence
from handrail.model.graph import Arc
from handrail.model.language import t
from handrail.model.wording import counted, in_words, node_label, percent, quoted, sentences
from handrail.report.cells import (
    NONE,
    count_cell,
    number_cell,
    p_value_text,
    share_cell,
    share_text,
)
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import EVERY_RECORD, MODELLED, having, knowing, lacking, on_arc
from handrail.study.network.results import ArcResult, LeftOutArc, PruningResult
from handrail.study.network.stated_arcs import LEAST_REPORTS
from handrail.study.variables import state_label

ARCS_DRAWN = 30
ARCS_LISTED = 10
ARCS_TABLE = "arcs"
UNDECIDED = "could point either way"
ORIGINS = {"links": "stated links", "required": "the study", "adjustment": "adjustment"}
TITLES = {
    "tabu": "The network learned from the reports",
    "experts": "The experts' network",
    "hybrid": "The network from the experts and the reports",
    "given": "The network that the study gives",
}
FILLINGS = {"geometric-mean": "geometric mean"}


def network_section(results: WithHierarchy) -> Section:
    return Section("network", t("How the factors are linked"), list(_blocks(results)))


def _blocks(results: WithHierarchy) -> Iterator[Block]:
    outcome, pruning = results.outcome, results.pruning
    asides = {
        row.factor: ""
        if row.graded
        else share_text(row)
        if row.name == row.factor
        else t("failed in {share}", share=share_text(row))
        for row in results.factors
        if not row.kept_out
    }
    if outcome:
        asides[outcome.name] = "" if results.design == "case-control" else share_text(outcome)
    arcs = [arc for arc in results.arcs if arc.parent in asides and arc.child in asides]
    yield Paragraph(sentences(*_opening(results, arcs)))
    if arcs:
        removed = [arc for arc in pruning.removed if set(arc) <= set(asides)] if pruning else []
        title = t(TITLES[results.structure_method])
        yield Figure(
            t("{title}, before and after pruning", title=title) if removed else title,
            sentences(*_caption(results, arcs, removed, list(asides))),
            network_figure(results, arcs, asides, removed),
        )
    if results.too_dense:
        yield Paragraph(too_dense_note(results))
    if results.left_out_arcs:
        yield _left_out(results.left_out_arcs, t("Accepted by the experts, but left out:"))
    if results.left_out_links:
        lead = t("Stated in {least} reports or more, but left out:", least=LEAST_REPORTS)
        yield _left_out(results.left_out_links, lead)
    if results.arcs:
        yield _support_table(results, sorted(results.arcs, key=lambda arc: arc not in arcs))
    if pruning:
        yield _pruning_table(pruning)
    if results.unseen_rows:
        yield _unseen_table(results)


def _left_out(arcs: Sequence[LeftOutArc], lead: str) -> Paragraph:
    named = [
        t("{parent} → {child} ({reason})", parent=a.parent, child=a.child, reason=t(a.reason))
        for a in arcs[:ARCS_DRAWN]
    ]
    more = [t("{count:,} more", count=len(arcs) - ARCS_DRAWN)] if arcs[ARCS_DRAWN:] else []
    return Paragraph(t("{text}.", text=t("; ").join([*named, *more])), lead=lead)


def _opening(results: WithHierarchy, arcs: list[ArcResult]) -> Iterator[str]:
    method = results.structure_method
    if not arcs and method in ("experts", "given"):
        yield t("Neither the study nor its experts give an arc between two factors.")
    elif not arcs:
        yield t(
            "No two factors are linked beyond what chance, the period and the length of reports "
            "would give. With few reports or rare factors, that says more about the data than "
            "about the work."
        )
    elif all(arc.learned for arc in arcs):
        yield t(
            "An arrow joins two factors when one tells something about the other that the "
            "rest do not. It is a link in what was reported, and shows a cause only if you "
            "have other grounds to believe so."
        )
    else:
        if any(arc.origin == "links" for arc in arcs):
            yield t(
                "An arrow from stated links is what the writers of {least} reports or more "
                "judged, which the data may or may not bear out.",
                least=LEAST_REPORTS,
            )
        if not all(arc.learned or arc.origin == "links" for arc in arcs):
            yield t(
                "An arrow from the experts or the study is a judgement about causes, which the "
                "reports may or may not bear out."
            )
        if method == "experts" and results.outcome and results.outcome_model == "selected":
            yield t(
                "No expert's arc reaches “{name}”, so its parents were chosen from the data.",
                name=results.outcome.name,
            )
        if any(arc.learned for arc in arcs):
            yield t(
                "An arrow from the data is a link in what was reported, and need not be a cause."
            )


def _caption(
    results: WithHierarchy, arcs: list[ArcResult], removed: list[Arc], nodes: list[str]
) -> Iterator[str]:
    or_given = (
        ""
        if all(arc.learned for arc in arcs)
        else t(", or was given and has no clear support in the reports (p > 0.05)")
    )
    yield t(
        "Blue arrows join factors that tend to come together, orange ones factors "
        "that tend not to. Thicker is steadier; a dashed arrow came back in fewer "
        "than half of the resamples{or_given}. Each factor's box gives its share of "
        "accidents.",
        or_given=or_given,
    )
    if results.hierarchy:
        yield t("The hierarchy's own arcs are in the next section.")
    if removed:
        yield t("A crossed arrow was there before pruning, and is no part of the final network.")
    if results.outcome and any(
        arc.child == results.outcome.name and arc.excess < 0 for arc in arcs
    ):
        yield t(
            "An orange arrow into “{name}” does not mean protection.", name=results.outcome.name
        )
    if any(arc.undecided for arc in arcs):
        yield t("A line without a head could point either way: the data cannot tell.")
    if adjusters := [
        name for name in results.network.nodes if name not in (*nodes, *results.upper)
    ]:
        yield t("The arcs of {names} are in the table only.", names=quoted(adjusters))
    linked = {end for arc in arcs for end in (arc.parent, arc.child)}.union(*removed)
    if lone := [name for name in nodes if name not in (*linked, *results.upper)]:
        yield t("Linked to no other factor, and not drawn: {names}.", names=in_words(lone, most=4))


def _support_table(results: WithHierarchy, arcs: list[ArcResult]) -> Table:
    pruning = results.pruning
    tested = {(test.parent, test.child) for test in pruning.tests} if pruning else set()
    caption = t(
        "Information is what the first factor tells of the second, given the second's other "
        "parents; the G-test's p flatters an arc that the data chose. Strength is the "
        "share of resamples that link the two, for arcs that the data could have dropped. "
        "Direction is the share of those that point this way: near 50%, the data cannot "
        "tell, and tiers can force it to 100%. The last two columns give the share of "
        "reports that have the second factor."
    )
    three = t(
        "An arc may be supported by the data, by experts, and by the links that reports state. "
        "Under its name stands where they disagree."
    )
    of_test = t(
        "The q-value is the false-discovery rate at which the two are linked, once the period, any "
        "adjusting columns and how much each report says are allowed for. For a factor with "
        "several states, the clearest state is counted and named."
    )
    graded = {row.factor for row in results.factors if row.graded}
    graded.update(results.outcome.adjusted_for if results.outcome else ())
    inverted = any(row.name != row.factor and not row.graded for row in results.factors)
    failing = t("For an indicator of something good, to have it means that it failed.")
    pooled = t("They pool accidents and controls, and are blank for the outcome.")
    unit = t(pruning.unit if pruning else "bits")
    information = t("Information, {unit}", unit=unit)
    shares = [t("With the first"), t("Without the first")]
    return Table(
        t("Where each arc came from, and how well the reports support it"),
        sentences(
            three,
            of_test,
            caption,
            failing if inverted else "",
            pooled if results.design == "case-control" else "",
        ),
        [
            t("Arc"),
            t("Origin"),
            t("Supported by"),
            t("Reports with both"),
            information,
            t("Strength"),
            t("Direction"),
            *shares,
        ],
        [_row(arc, (arc.parent, arc.child) in tested, graded) for arc in arcs],
        shown=ARCS_LISTED,
        anchor=ARCS_TABLE,
    )


def _arc_label(arc: ArcResult) -> str:
    sign = arc.label.removeprefix(arc.parent).removesuffix(arc.child)
    return node_label(arc.parent) + sign + node_label(arc.child)


def _row(arc: ArcResult, tested: bool, graded: Container[str]) -> Row:
    belief = "" if arc.belief is None else t("belief {belief:.2f}", belief=arc.belief)
    test = arc.test
    notes = [
        *_test_notes(arc, graded),
        *([t(UNDECIDED)] if arc.undecided else []),
        *([t("direction from stated links")] if arc.direction_stated else []),
        *disagreement_words(arc),
    ]
    stated = counted(arc.stated, "report") if arc.stated else ""
    both = arc_reports(arc)
    second_alone = lacking(arc.parent) + having(arc.child) + EVERY_RECORD
    return Row(
        [
            Cell(_arc_label(arc), t("; ").join(notes)),
            Cell(t(ORIGINS.get(arc.origin, arc.origin)), belief),
            Cell(
                support_words(arc) or NONE,
                stated,
                stated_in(arc.parent, arc.child) if stated else None,
            ),
            count_cell(test.reports, _equals("q", test.q_value)).opening(both)
            if test
            else Cell(NONE),
            _information_cell(arc.dependence),
            Cell(percent(arc.strength) if arc.learned or tested else NONE),
            Cell(percent(arc.direction) if arc.learned and arc.strength else NONE),
            share_cell(arc.child_share_with).opening(on_arc(arc.parent, arc.child)),
            share_cell(arc.child_share_without).opening(second_alone),
        ],
        reports=both + MODELLED,
    )


def _test_notes(arc: ArcResult, graded: Container[str]) -> Iterator[str]:
    if (test := arc.test) is None:
        return
    ends = zip((arc.parent, arc.child), test.states, strict=True)
    if states := [state_label(state) for name, state in ends if name in graded]:
        yield t("counted for {states}", states=quoted(states))
    if test.passed and not test.positive:
        yield t("fewer have both than expected")


def _equals(letter: str, p_value: float) -> str:
    text = p_value_text(p_value)
    return f"{letter} {text}" if "<" in text else f"{letter} = {text}"


def _information_cell(found: Dependence) -> Cell:
    if found.p_value is None:
        return Cell(NONE, t("cannot be tested"))
    return number_cell(found.information, 4, _equals("p", found.p_value))


def _pruning_table(pruning: PruningResult) -> Block:
    if not pruning.tests:
        return Paragraph(
            t("No arc that may be removed has an indirect path beside it."), t("Pruning.")
        )
    rows = [
        Row(
            [
                Cell(
                    f"{node_label(test.parent)} → {node_label(test.child)}",
                    t("given {names}", names=in_words(list(test.given), len(test.given)))
                    if test.given
                    else t("given nothing"),
                ),
                _information_cell(test),
                Cell(f"{test.cases:,.0f}"),
                Cell(t("removed") if test.removed else t("kept")),
            ],
            reports=knowing(test.parent, test.child, *test.given) + EVERY_RECORD + MODELLED,
        )
        for test in pruning.tests
    ]
    return Table(
        t("Arcs beside an indirect path"),
        t(
            "Pruning removed {count:,} of {arcs}. {pruning_rule} An arc stays once no indirect "
            "path is left beside it. A removed arc may still be real, but too weak for these "
            "reports.",
            count=len(pruning.removed),
            arcs=counted(len(rows), "tested arc"),
            pruning_rule=pruning_rule(pruning),
        ),
        [t("Arc"), t("Information, {unit}", unit=t(pruning.unit)), t("Reports"), t("Verdict")],
        rows,
        shown=ARCS_LISTED,
    )


def _unseen_table(results: WithHierarchy) -> Table:
    return Table(
        t("Combinations of parents that no report shows"),
        t(
            "These rows of the network's tables are not counted from reports. results.json "
            "lists each."
        ),
        [t("Node"), t("Unseen rows"), t("All rows"), t("Filled by")],
        [
            Row(
                [
                    Cell(node_label(one.node)),
                    count_cell(len(one.combinations)),
                    count_cell(one.rows),
                    Cell(t(FILLINGS.get(one.filled_by, one.filled_by))),
                ]
            )
            for one in results.unseen_rows
        ],
        shown=ARCS_LISTED,
    )

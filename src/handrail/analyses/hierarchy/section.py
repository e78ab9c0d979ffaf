"""The hierarchy, where its values come from, and the diagnosis given that its top fails."""

from collections.abc import Iterable, Iterator, Sequence

from handrail.analyses.hierarchy.figures import hierarchy_figure
from handrail.analyses.hierarchy.results import HierarchyResults, LevelResult, WithHierarchy
from handrail.model.language import t
from handrail.model.wording import counted, in_words, node_label, percent, quoted, sentences
from handrail.report.cells import (
    estimate_cell,
    number_cell,
    rank_stability_note,
    share_cell,
    span_text,
)
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import EVERY_RECORD, MODELLED, Selection, having, knowing
from handrail.stats.shares import Estimate
from handrail.stats.variation import Variation
from handrail.study.network.hierarchy_tables import STARTS
from handrail.study.variables import state_label

FACTORS_LISTED = 10
QUANTITIES = {
    "index": "Every report is an accident, so these shares are an index. They do not say how "
    "often a node fails in ordinary work.",
    "sample": "These shares are of a sample with a chosen ratio of controls, and are not risks.",
    "probability": "These shares are of all work, with or without an accident.",
}


def hierarchy_section(results: WithHierarchy) -> Section:
    found = results.hierarchy
    return Section("hierarchy", t("The hierarchy"), list(_blocks(results, found)) if found else [])


def top_misfit(results: WithHierarchy) -> str | None:
    """Where the network's share of the top node lies outside the counted share's interval."""
    if not results.hierarchy or results.hierarchy.quantity == "probability":
        return None
    top = results.hierarchy.levels[-1]
    low, high = top.counted.interval
    if top.counted.share is None or low <= top.failure.value <= high:
        return None
    return t(
        "The network does not fit the reports well: it gives “{name}” {modelled}, where they have "
        "{counted}.",
        name=f"{node_label(top.name)} = {state_label(top.bad_state)}",
        modelled=percent(top.failure.value),
        counted=percent(top.counted.share),
    )


def _occurs(level: LevelResult, found: HierarchyResults) -> bool:
    """A top node whose bad state is "yes", such as an accident, occurs; other nodes fail."""
    return level is found.levels[-1] and level.bad_state == "yes"


def _rule(level: LevelResult, occurs: bool) -> str:
    if level.kind == "xor":
        return t(
            "it occurs if an odd number of its parents fail"
            if occurs
            else "it fails if an odd number of its parents do"
        )
    if level.kind:
        return t(
            "it occurs if its parent does not fail" if occurs else "it fails if its parent does not"
        )
    return t(
        "it {verb} if at least {fails_at} of its {parents} fails"
        if level.fails_at == 1
        else "it {verb} if at least {fails_at} of its {parents} fail",
        verb=t("occurs" if occurs else "fails"),
        fails_at=level.fails_at,
        parents=counted(len(level.parents), "parent"),
    )


def _origin(level: LevelResult, occurs: bool) -> str:
    rule = _rule(level, occurs)
    if level.source == "given":
        return t("No report shows it. Its chance is given in the fault tree.")
    if level.source == "derived":
        return t("Derived by a rule, and not observed: {rule}.", rule=rule)
    form = t("a leaky noisy-OR of its parents") if level.form == "noisy-or" else t("a free table")
    if level.source == "coded":
        return t(
            "Coded in the column “{column}”, and learned as {form}.", column=level.column, form=form
        )
    if level.form == "gate":
        return t("Hidden: no report shows it. It is assumed that {rule}.", rule=rule)
    return t(
        "Hidden: no report shows it. It is learned as {form}, through the node above.", form=form
    )


def _blocks(results: WithHierarchy, found: HierarchyResults) -> Iterator[Block]:
    diagnosis, top = found.diagnosis, found.levels[-1]
    verb = t("occurs") if _occurs(top, found) else t("fails")
    outside = t("Under no node of the hierarchy: {names}.", names=quoted(list(found.outside)))
    yield Paragraph(sentences(t(QUANTITIES[found.quantity]), outside if found.outside else None))
    yield _origin_table(found)
    yield _figure(results, found, verb)
    yield Paragraph(_chain(results, found), lead=t("The cause chain."))
    middles = {level.name for level in found.levels}
    for title, inside in (
        (t("If “{name}” {verb}: the middle nodes", name=top.name, verb=verb), True),
        (t("If “{name}” {verb}: the factors", name=top.name, verb=verb), False),
    ):
        if rows := [one for one in diagnosis.variations if (one.node in middles) == inside]:
            yield _variation_table(title, rows)
    if strengths := list(_strengths(found.levels)):
        yield Table(
            t("How strongly each failure acts"),
            t(
                "The chance that this failure alone makes the node fail. “Anything else” is the "
                "chance that the node fails although none of its parents does."
            ),
            [t("Failure"), t("Strength")],
            strengths,
            shown=0,
        )


def _figure(results: WithHierarchy, found: HierarchyResults, verb: str) -> Figure:
    diagnosis, top = found.diagnosis, found.levels[-1]
    asides = {
        one.node: f"{percent(1 - one.prior)} → {percent(1 - one.posterior)}"
        for one in diagnosis.variations
    }
    return Figure(
        t("If “{name}” {verb}: the cause chain", name=top.name, verb=verb),
        t(
            "Each box gives the share in which it fails, before and after “{name}” is known to "
            "{done}. Lines at the left link factors; one without a head could point either way. "
            "The chain, in orange, walks back through the parent that has most probably "
            "failed, so it favours common failures over strong ones. Among learned hidden "
            "nodes, it takes the one that rises most.",
            name=top.name,
            done=t("have occurred" if _occurs(top, found) else "have failed"),
        ),
        hierarchy_figure(
            found.levels,
            {(arc.parent, arc.child): arc.undecided for arc in results.arcs},
            asides | {top.name: f"{percent(top.failure.value)} → 100%"},
            diagnosis.chain,
        ),
    )


def _failed(level: LevelResult) -> Selection:
    return having(level.name) + EVERY_RECORD


def _origin_table(found: HierarchyResults) -> Table:
    return Table(
        t("Where each node's values come from"),
        sentences(
            t("The counted share is a check on the network's."),
            t(
                "The reports fix the joint effect of a hidden node's two steps better than either, "
                "so its own share rests partly on the prior."
            )
            if any(one.source == "hidden" and one.form != "gate" for one in found.levels)
            else "",
        ),
        [
            t("Node"),
            t("Failed means"),
            t("Failed, by the network"),
            t("Failed, counted"),
            t("Known in"),
        ],
        [
            Row(
                [
                    Cell(level.name, _origin(level, _occurs(level, found))),
                    Cell(f"“{state_label(level.bad_state)}”"),
                    estimate_cell(level.failure),
                    share_cell(level.counted).opening(_failed(level)),
                    Cell(
                        counted(level.counted.total, "report"),
                        reports=knowing(level.name) + EVERY_RECORD,
                    ),
                ],
                reports=_failed(level) + MODELLED,
            )
            for level in found.levels
        ],
    )


def _strengths(levels: Sequence[LevelResult]) -> Iterator[Row]:
    for level in levels:
        if level.leak:
            causes = zip(
                (*level.parents, t("Anything else")), (*level.strengths, level.leak), strict=True
            )
            for cause, strength in causes:
                reports = having(cause if cause in level.parents else None) + _failed(level)
                cells = [Cell(f"{cause} → {level.name}"), estimate_cell(strength)]
                yield Row(cells, reports=reports + MODELLED)


def _chain(results: WithHierarchy, found: HierarchyResults) -> str:
    chain, support = found.diagnosis.chain, found.diagnosis.chain_support
    text = t(
        "{chain}. In that order, its links came back in {shares} of the resamples.",
        chain=" → ".join(chain),
        shares=in_words([percent(share) for share in support], len(support)),
    )
    if any(arc.undecided and {arc.parent, arc.child} <= set(chain) for arc in results.arcs):
        text = sentences(text, t("The data cannot tell which way its link between factors points."))
    return text


def _ratio(ratio: Estimate, among: Iterable[Estimate]) -> list[Cell]:
    low, high = ratio.interval
    rank = 1 + sum(other.value > ratio.value for other in among)
    return [
        number_cell(ratio.value, 4, span_text(f"{low:.3f}", f"{high:.3f}")),
        Cell(str(rank)),
    ]


def _variation_table(title: str, rows: Sequence[Variation]) -> Table:
    return Table(
        title,
        t(
            "Prior and posterior are the chances of not failing. RoV is the relative fall of "
            "that chance, (prior − posterior)/prior. The second ratio is the relative rise of "
            "the chance of failing, which favours rare failures. Where intervals overlap, ranks "
            "may change."
        ),
        [
            t("Node"),
            t("Prior"),
            t("Posterior"),
            t("RoV, good state"),
            t("Rank"),
            t("Rise, failed state"),
            t("Rank"),
        ],
        [
            Row(
                [
                    Cell(one.node, rank_stability_note(one.top_three)),
                    number_cell(one.prior, 4),
                    number_cell(one.posterior, 4),
                    *_ratio(one.rov, (other.rov for other in rows)),
                    *_ratio(one.failure_ratio, (other.failure_ratio for other in rows)),
                ],
                reports=having(one.node) + EVERY_RECORD + MODELLED,
            )
            for one in rows
        ],
        shown=FACTORS_LISTED,
    )


def hierarchy_methods(results: WithHierarchy) -> str:
    return sentences(*_methods(results.hierarchy)) if results.hierarchy else ""


def _methods(found: HierarchyResults) -> Iterator[str]:
    origins: dict[str, list[str]] = {}
    for level in found.levels:
        origins.setdefault(level.source, []).append(level.name)
    kinds = t("; ").join(
        t("{source}: {names}", source=t(source), names=quoted(names))
        for source, names in origins.items()
    )
    yield t(
        "The hierarchy's arcs were required, and its nodes have no others. Its nodes were {kinds}.",
        kinds=kinds,
    )
    if any(level.leak for level in found.levels):
        yield t(
            "Leaky noisy-OR nodes were learned by EM, with half a report each way as the "
            "prior on each strength. In that form a failure never helps. Blank nodes were "
            "taken as missing at random."
        )
    if any(level.source == "hidden" and level.form == "table" for level in found.levels):
        yield t(
            "Free tables were learned by EM from the noisy-OR solution, and compared with "
            "those from {starts} random starts.",
            starts=STARTS,
        )

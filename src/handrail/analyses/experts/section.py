"""The experts' questionnaires: who answered, and which arcs they accept."""

from collections.abc import Iterator

from handrail.analyses.experts.faulty_answers import faulty_answer_blocks
from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, node_label
from handrail.report.cells import number_cell, percent_text
from handrail.report.content import Block, Cell, Paragraph, Row, Section, Table
from handrail.study.experts.results import ExpertResults, RatedArc
from handrail.study.results import StudyResults

ROWS_SHOWN = 10


def experts_section(results: StudyResults) -> Section:
    blocks = list(_blocks(results.experts)) if results.experts else []
    return Section("experts", t("What the experts say"), blocks)


def experts_methods(results: StudyResults) -> str:
    if (found := results.experts) is None:
        return ""
    groups = [
        t(
            "{name} ({responses} of {invited} invited, reliability {reliability:g})"
            if group.invited
            else "{name} ({responses}, reliability {reliability:g})",
            name=group.name,
            responses=counted(group.responses, "response"),
            invited=group.invited,
            reliability=group.reliability,
        )
        for group in found.groups
    ]
    return t(
        "{arcs} were put to {groups} for rating from 0 to 10. Each group's mean, weighted by its "
        "reliability and the share of the group who answered, gave a mass function on "
        "{{arc, no arc}}{combined}. {rule} Of arcs that formed a cycle, the one of least belief "
        "was dropped. This left {left}.",
        arcs=counted(len(found.arcs), "candidate arc"),
        groups=in_words(groups, len(groups)),
        combined=t(", and the groups were combined by Dempster’s rule") if groups[1:] else "",
        rule=_rule(found),
        left=counted(len(found.accepted), "arc"),
    )


def _rule(found: ExpertResults) -> str:
    return t(
        "An arc needed a belief (Bel) above {belief_above:g}, a plausibility (Pl) "
        "above {plausibility_above:g} and a conflict between any two groups below "
        "{conflict_below:g}.",
        belief_above=found.belief_above,
        plausibility_above=found.plausibility_above,
        conflict_below=found.conflict_below,
    )


def _blocks(found: ExpertResults) -> Iterator[Block]:
    yield Paragraph(
        t(
            "The respondents accept {count:,} of {arcs}. {rule} These figures measure "
            "opinion, and not how often accidents happen.",
            count=len(found.accepted),
            arcs=counted(len(found.arcs), "arc"),
            rule=_rule(found),
        )
    )
    yield Table(
        t("Who answered"),
        t("A response has at least one valid rating or a suggestion."),
        [t("Group"), t("Invited"), t("Responses"), t("Response rate"), t("Reliability")],
        [
            Row(
                [
                    Cell(group.name),
                    number_cell(group.invited, 0),
                    number_cell(group.responses, 0),
                    Cell(percent_text(group.rate, 1)),
                    number_cell(group.reliability, 2),
                ]
            )
            for group in found.groups
        ],
    )
    means = [t("Mean: {name}", name=group.name) for group in found.groups]
    yield Table(
        t("The groups' ratings of each arc, combined"),
        t(
            "Ratings run from 0 to 10. Bel is the support committed to the arc, and Pl "
            "the support not committed against it. Read the conflict beside the gap "
            "between the means: two groups that both say 7 can have a conflict of 0.42."
        ),
        [t("Arc"), *means, t("Gap"), "Bel", "Pl", t("Conflict"), t("Accepted")],
        [_arc_row(arc) for arc in found.arcs],
        shown=len(found.accepted) + ROWS_SHOWN,
    )
    if found.suggested:
        yield Table(
            t("Arcs that respondents suggested"),
            t("A suggestion is not a rating. To have one rated, list it under `candidates`."),
            [t("Arc"), t("Suggested by")],
            [
                Row(
                    [
                        Cell(f"{arc.parent} → {arc.child}"),
                        Cell(
                            str(arc.count), ", ".join(f"{g} {n}" for g, n in arc.by_group.items())
                        ),
                    ]
                )
                for arc in found.suggested
            ],
            shown=ROWS_SHOWN,
        )
    yield from faulty_answer_blocks(found.invalid, found.notes)


def _arc_row(arc: RatedArc) -> Row:
    return Row(
        [
            Cell(f"{node_label(arc.parent)} → {node_label(arc.child)}"),
            *(
                number_cell(mean, 1, counted(arc.answers[g], "rating"))
                for g, mean in arc.means.items()
            ),
            number_cell(arc.gap, 1),
            *(number_cell(value, 3) for value in (arc.belief, arc.plausibility, arc.conflict)),
            Cell(t("yes") if arc.kept else t("no")),
        ],
        note=t("Not accepted: {reason}.", reason=retold(arc.reason)) if arc.reason else "",
    )

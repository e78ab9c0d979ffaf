"""The experts' questionnaires: who answered, and which arcs they accept."""

from collections.abc import Iterator, Sequence

from handrail.model.wording import counted, in_words, percent
from handrail.report.cells import NONE
from handrail.report.content import Block, Cell, Paragraph, Points, Row, Section, Table
from handrail.study.results import Results
from handrail.study.results.experts import ExpertFindings, InvalidAnswer, RatedArc

ROWS_SHOWN = 10


def experts_section(results: Results) -> Section:
    blocks = list(_blocks(results.experts)) if results.experts else []
    return Section("experts", "What the experts say", blocks)


def experts_methods(results: Results) -> str:
    if (found := results.experts) is None:
        return ""
    groups = [
        f"{group.name} ({counted(group.responses, 'response')}"
        f"{f' of {group.invited} invited' if group.invited else ''}, "
        f"reliability {group.reliability:g})"
        for group in found.groups
    ]
    return (
        f"{counted(len(found.arcs), 'candidate arc')} were put to {in_words(groups, len(groups))} "
        "for rating from 0 to 10. Each group's mean, weighted by its reliability and the share "
        "of the group who answered, gave a mass function on {arc, no arc}"
        f"{', and the groups were combined by Dempster’s rule' if groups[1:] else ''}. "
        f"{_rule(found)} Of arcs that formed a cycle, the one of least belief was dropped. "
        f"This left {counted(len(found.accepted), 'arc')}."
    )


def _rule(found: ExpertFindings) -> str:
    return (
        f"An arc needed a belief (Bel) above {found.belief_above:g}, a plausibility (Pl) above "
        f"{found.plausibility_above:g} and a conflict between any two groups below "
        f"{found.conflict_below:g}."
    )


def _blocks(found: ExpertFindings) -> Iterator[Block]:
    yield Paragraph(
        f"The respondents accept {len(found.accepted):,} of {counted(len(found.arcs), 'arc')}. "
        f"{_rule(found)} These figures measure opinion, and not how often accidents happen."
    )
    yield Table(
        "Who answered",
        "A response has at least one valid rating or a suggestion.",
        ["Group", "Invited", "Responses", "Response rate", "Reliability"],
        [
            Row(
                [
                    Cell(group.name),
                    _number(group.invited, 0),
                    _number(group.responses, 0),
                    Cell(NONE if group.rate is None else percent(group.rate, 1)),
                    _number(group.reliability, 2),
                ]
            )
            for group in found.groups
        ],
    )
    means = [f"Mean: {group.name}" for group in found.groups]
    yield Table(
        "The groups' ratings of each arc, combined",
        "Ratings run from 0 to 10. Bel is the support committed to the arc, and Pl the support "
        "not committed against it. Read the conflict beside the gap between the means: two "
        "groups that both say 7 can have a conflict of 0.42.",
        ["Arc", *means, "Gap", "Bel", "Pl", "Conflict", "Accepted"],
        [_arc_row(arc) for arc in found.arcs],
        shown=len(found.accepted) + ROWS_SHOWN,
    )
    if found.suggested:
        yield Table(
            "Arcs that respondents suggested",
            "A suggestion is not a rating. To have one rated, list it under `candidates`.",
            ["Arc", "Suggested by"],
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
    yield from oddities(found.invalid, found.notes)


def oddities(invalid: Sequence[InvalidAnswer], notes: Sequence[str]) -> Iterator[Block]:
    if invalid:
        yield Table(
            "Answers that could not be used",
            "Each counts as a blank. Mend the cell and run the study again to use it.",
            ["File and cell", "Answer"],
            [
                Row([Cell(f"{one.file}, {one.cell}"), Cell(one.answer)], note=one.problem)
                for one in invalid
            ],
            shown=ROWS_SHOWN,
        )
    if notes:
        yield Points([Paragraph(note) for note in notes])


def _number(value: float | None, digits: int, aside: str = "") -> Cell:
    return Cell(NONE) if value is None else Cell(f"{value:.{digits}f}", aside)


def _arc_row(arc: RatedArc) -> Row:
    return Row(
        [
            Cell(f"{arc.parent} → {arc.child}"),
            *(_number(mean, 1, counted(arc.answers[g], "answer")) for g, mean in arc.means.items()),
            _number(arc.gap, 1),
            *(_number(value, 3) for value in (arc.belief, arc.plausibility, arc.conflict)),
            Cell("yes" if arc.kept else "no"),
        ],
        note=f"Not accepted: {arc.reason}." if arc.reason else "",
    )

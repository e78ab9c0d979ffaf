"""A fault tree's probability, cut sets and importance."""

from handrail.analyses.fault_tree.wording import (
    MEASURES,
    Behind,
    cut_set_text,
    event_text,
    importance_texts,
    no_reports,
    number_text,
    remarks,
)
from handrail.model.language import t
from handrail.model.wording import counted, sentences
from handrail.report.cells import count_cell
from handrail.report.content import Block, Cell, Paragraph, Row, Table
from handrail.report.selections import MODELLED
from handrail.stats.tree_findings import TreeFindings

SHOWN = 10
LEGEND = (
    "A gate with a flat base is AND and one with a curved base OR; 2/3 asks for two of three "
    "inputs, a second curve is XOR, and a triangle with a ring NOT. A circle is a basic event, "
    "filled where it feeds several gates, and a house is an event switched on or off. A numbered "
    "triangle continues at the gate with the same number."
)


def tree_blocks(findings: TreeFindings, quantity: str, behind: Behind = no_reports) -> list[Block]:
    """`quantity` names what the numbers are, such as a probability."""
    sentence = t(
        "{events} under {gates} give {sets}: sets of events that bring the top event about, "
        "with none to spare.",
        events=counted(findings.events, "basic event"),
        gates=counted(findings.gates, "gate"),
        sets=counted(findings.cut_set_count, "minimal cut set"),
    )
    lead = ""
    if findings.probability is not None:
        top = event_text(findings, findings.top)
        lead = t(
            "{quantity} of “{top}”: {figure}.",
            quantity=quantity,
            top=top,
            figure=number_text(findings.probability),
        )
        sentence = t(
            "This is exact if the basic events are independent. {sentence}", sentence=sentence
        )
    tables = [
        _orders(findings),
        _cut_sets(findings, quantity, behind),
        _importance(findings, quantity, behind),
    ]
    return [
        Paragraph(sentence, lead),
        *map(Paragraph, remarks(findings)),
        *(table for table in tables if table.rows),
    ]


def _orders(found: TreeFindings) -> Table:
    return Table(
        t("Minimal cut sets by size"),
        t("A cut set of one event is a single point of failure."),
        [t("Size"), t("Cut sets")],
        [Row([Cell(counted(k, "event")), count_cell(n)]) for k, n in found.cut_sets_by_order if n],
        SHOWN,
    )


def _cut_sets(found: TreeFindings, quantity: str, behind: Behind) -> Table:
    rows = [
        Row(
            [Cell(cut_set_text(found, one)), Cell(number_text(one.probability))],
            reports=behind(*one.events),
        )
        for one in found.cut_sets
    ]
    return Table(
        t("The shortest minimal cut sets")
        if found.unrated
        else t("The most probable minimal cut sets"),
        t(
            "{count:,} of {cut_set_count:,}. Cut sets can happen together, so their figures do "
            "not add up to that of the top event.",
            count=len(rows),
            cut_set_count=found.cut_set_count,
        ),
        [t("Events"), quantity],
        rows,
        SHOWN,
    )


def _importance(found: TreeFindings, quantity: str, behind: Behind) -> Table:
    return Table(
        t("Importance of the basic events"),
        sentences(
            t("By criticality."),
            *(
                t("{name}: {meaning}.", name=t(name), meaning=t(meaning))
                for name, meaning in MEASURES.items()
            ),
        ),
        [t("Event"), quantity, *map(t, MEASURES)],
        [
            Row(
                [
                    Cell(event_text(found, one.event)),
                    Cell(share, reports=reports),
                    *map(Cell, rest),
                ],
                reports=reports and reports + MODELLED,
            )
            for one in found.importance
            for (share, *rest), reports in [(importance_texts(one), behind(one.event))]
        ],
        SHOWN,
    )

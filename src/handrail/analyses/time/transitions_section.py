"""The tables across slices."""

from handrail.analyses.experts.faulty_answers import faulty_answer_blocks
from handrail.analyses.time.results import TransitionResults
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.cells import number_cell
from handrail.report.content import Block, Cell, Row, Table


def transition_blocks(found: TransitionResults) -> list[Block]:
    rows = [
        Row(
            [
                Cell(
                    f"{one.parent} → {one.child}",
                    "" if any(one.answers) else t("given in the study"),
                ),
                *(
                    number_cell(entry, 2, counted(answers, "expert") if answers else "")
                    for entry, answers in zip(
                        (one.after_yes, one.after_no), one.answers, strict=True
                    )
                ),
            ]
        )
        for one in found.carries
    ]
    table = Table(
        t("From one slice to the next"),
        t(
            "The chance that the second node is “yes”, after a slice in which the first "
            "was “yes” or “no”. Experts' terms are averaged as fuzzy numbers, and the "
            "mean area taken."
        ),
        [t("Arc across slices"), t("After yes"), t("After no")],
        rows,
    )
    return [table, *faulty_answer_blocks(found.invalid, found.notes)]

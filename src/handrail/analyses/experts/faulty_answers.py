"""What could not be used of the answers to any of the experts' forms."""

from collections.abc import Iterator, Sequence

from handrail.model.language import t
from handrail.model.retelling import retold
from handrail.report.content import Block, Cell, Paragraph, Points, Row, Table
from handrail.study.experts.results import InvalidAnswer

ROWS_SHOWN = 10


def faulty_answer_blocks(invalid: Sequence[InvalidAnswer], notes: Sequence[str]) -> Iterator[Block]:
    if invalid:
        yield Table(
            t("Answers that could not be used"),
            t("Each counts as a blank. Mend the cell and run the study again to use it."),
            [t("File and cell"), t("Answer")],
            [
                Row([Cell(f"{one.file}, {one.cell}"), Cell(one.answer)], note=t(one.problem))
                for one in invalid
            ],
            shown=ROWS_SHOWN,
        )
    if notes:
        yield Points([Paragraph(retold(note)) for note in notes])

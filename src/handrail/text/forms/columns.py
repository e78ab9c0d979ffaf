"""Fields of a table in plain text whose first row says what its cells mean."""

import re
from collections.abc import Iterator
from itertools import pairwise

from handrail.text.cleaning import JOINER
from handrail.text.forms.answers import TICKED, Answer, FormField, meaning_of

_CELL = re.compile(r"(?:^|(?<=[\t|\r\n]))[^\t|]*")


def column_fields(text: str) -> Iterator[FormField]:
    """Tables with the labels in a row above their answers, or with Yes and No above ticks."""
    above: list[re.Match[str]] = []
    options: dict[int, Answer] = {}
    for line in re.finditer(r"[^\r\n]+", text):
        if not re.search(r"\w", line[0]):
            continue
        cells = list(_CELL.finditer(text, *line.span()))
        said = [meaning_of(cell[0]) for cell in cells]
        if len(cells) < 2:
            options = {}
        elif _is_header_of_options(cells, said, above):
            options = {at: answer for at, answer in enumerate(said) if answer}
        elif options and (label := _label_cell(cells, min(options))):
            marked = [options[at] for at in options if at < len(cells) and _is_mark(cells[at][0])]
            answer = marked[0] if len(marked) == 1 else Answer.BLANK
            yield FormField(label.start(), *label.span(), line.end(), answer)
        elif len(cells) == len(above) and _is_row_of_answers(cells, said):
            for label, below in zip(above, said, strict=True):
                if below:
                    yield FormField(label.start(), *label.span(), label.end(), below)
        above = cells if not any(said) else []


def _is_mark(cell: str) -> bool:
    return bool(re.fullmatch(f"{TICKED}|[xX×]", cell.strip(f" \u3000{JOINER}")))


def _is_header_of_options(
    cells: list[re.Match[str]], said: list[Answer | None], above: list[re.Match[str]]
) -> bool:
    answers_labels = len(above) == len(cells) and _is_row_of_answers(cells, said)
    return (Answer.YES, Answer.NO) in pairwise(said) and not answers_labels


def _is_row_of_answers(cells: list[re.Match[str]], said: list[Answer | None]) -> bool:
    """Whether a row starts with an answer or has two in a row, unlike a "label, answer" row."""
    filled = [answer for cell, answer in zip(cells, said, strict=True) if re.search(r"\w", cell[0])]
    return bool(filled[0]) or any(one and other for one, other in pairwise(filled))


def _label_cell(cells: list[re.Match[str]], limit: int) -> re.Match[str] | None:
    return max(cells[:limit], key=lambda cell: len(cell[0].strip()), default=None)

"""The Team page's tables. All text is escaped here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from nicegui import ui

from handrail.authoring.checking.team import FEWEST_SHARED, FEWEST_YESES, CoderProgress
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.cells import NONE, count_cell, number_cell, percent_text
from handrail.report.content import Cell
from handrail.text.agreement import Agreement, Reliability
from handrail.workbench.controls import hint


def table_html(name: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    def inside(cell: Cell) -> str:
        return escape(cell.text) + (f"<small>{escape(cell.aside)}</small>" if cell.aside else "")

    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in columns)
    body = "".join(
        f'<tr><th scope="row">{inside(first)}</th>'
        + "".join(f"<td>{inside(cell)}</td>" for cell in others)
        + "</tr>"
        for first, *others in rows
    )
    return f'<table id="{name}" class="team"><thead><tr>{head}</tr></thead><tbody>{body}</table>'


def coders_table(coders: Sequence[CoderProgress]) -> None:
    columns = [t("Coder"), t("Reports checked"), t("With suggestions hidden"), t("Begun only")]
    rows = (
        [
            Cell(one.name),
            count_cell(one.checked, _to_add(one.factors_to_add)),
            count_cell(one.unaided),
            count_cell(one.begun),
        ]
        for one in coders
    )
    ui.html(table_html("coders", columns, rows), sanitize=False).classes("w-full")


def _to_add(count: int) -> str:
    return t("{factors} to add", factors=counted(count, "factor")) if count else ""


def agreement_table(agreement: Agreement, yeses: Mapping[str, int]) -> None:
    shared = [one for one in agreement.factors if one.reports]
    unseen = [str(one.factor) for one in shared if yeses.get(str(one.factor)) == 0]
    rows = [_reliability(agreement.overall, None)]
    rows += [_reliability(x, yeses.get(str(x.factor))) for x in shared if x.factor not in unseen]
    columns = [t("Factor"), t("Reports compared"), t("With a yes"), t("Agreement")]
    table = table_html("agreement", [*columns, t("Kappa"), t("Alpha")], rows)
    ui.html(table, sanitize=False).classes("w-full")
    if unseen:
        hint(t("No coder found these in the shared reports: {names}.", names=t("; ").join(unseen)))


def _reliability(row: Reliability, yeses: int | None) -> list[Cell]:
    doubt = ""
    if row.undefined:
        doubt = t("Always the same answer, so chance cannot be ruled out")
    elif row.reports < FEWEST_SHARED:
        doubt = t("Too few reports to judge")
    elif yeses is not None and yeses < FEWEST_YESES:
        doubt = t("Too few yeses to judge")
    return [
        Cell(row.factor or t("All factors"), doubt),
        count_cell(row.reports),
        Cell(NONE) if yeses is None else count_cell(yeses),
        Cell(percent_text(row.agreement)),
        *(number_cell(value, 2) for value in (row.kappa, row.alpha)),
    ]

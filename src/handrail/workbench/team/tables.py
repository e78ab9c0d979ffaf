"""The Team page's tables. All text is escaped here."""

from collections.abc import Mapping, Sequence
from html import escape

from nicegui import ui

from handrail.authoring.checking.team import FEWEST_SHARED, FEWEST_YESES, CoderProgress
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.report.cells import NONE, count_cell, number_cell, percent_text
from handrail.report.content import Cell
from handrail.text.agreement import Agreement, Reliability
from handrail.workbench.controls import QUIET, hint

ROWS_AT_FIRST = 12


class TeamTable:
    """A long one shows its first rows, and a button for the others."""

    def __init__(self, name: str, columns: Sequence[str]) -> None:
        self._name, self._columns = name, columns
        self._table = ui.html(sanitize=False).classes("w-full folded")
        self._more = ui.button(on_click=self._unfold).props(QUIET)
        self._more.visible = False

    def _unfold(self) -> None:
        self._table.classes(remove="folded")
        self._more.visible = False

    def fill(self, rows: Sequence[Sequence[Cell]]) -> None:
        head = "".join(f'<th scope="col">{escape(column)}</th>' for column in self._columns)
        body = "".join(
            f'<tr class="{"later" * (number >= ROWS_AT_FIRST)}"><th scope="row">{_html(first)}</th>'
            + "".join(f"<td>{_html(cell)}</td>" for cell in others)
            + "</tr>"
            for number, (first, *others) in enumerate(rows)
        )
        self._table.content = (
            f'<table id="{self._name}" class="team"><thead><tr>{head}</tr></thead>'
            f"<tbody>{body}</tbody></table>"
        )
        self._more.text = t("Show the other {count:,} rows", count=len(rows) - ROWS_AT_FIRST)
        self._more.visible = len(rows) > ROWS_AT_FIRST and "folded" in self._table.classes


def _html(cell: Cell) -> str:
    return escape(cell.text) + (f"<small>{escape(cell.aside)}</small>" if cell.aside else "")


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
    TeamTable("coders", columns).fill(list(rows))


def _to_add(count: int) -> str:
    return t("{factors} to add", factors=counted(count, "factor")) if count else ""


def agreement_table(agreement: Agreement, yeses: Mapping[str, int]) -> None:
    shared = [one for one in agreement.factors if one.reports]
    shared.sort(key=lambda one: -yeses.get(str(one.factor), 0))
    unseen = [str(one.factor) for one in shared if yeses.get(str(one.factor)) == 0]
    rows = [_reliability(agreement.overall, None)]
    rows += [_reliability(x, yeses.get(str(x.factor))) for x in shared if x.factor not in unseen]
    columns = [t("Factor"), t("Reports compared"), t("With a yes"), t("Agreement")]
    TeamTable("agreement", [*columns, t("Kappa"), t("Alpha")]).fill(rows)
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

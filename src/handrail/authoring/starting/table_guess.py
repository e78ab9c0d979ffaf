"""What a new study takes each column of its table to be."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from handrail.authoring.starting import coded_tables
from handrail.authoring.starting.coded_tables import AnswerColumns, find_answers, panel_setting
from handrail.authoring.starting.outcome import DeathColumn, find_deaths
from handrail.formats.cells import Order
from handrail.formats.documents import is_documents
from handrail.formats.tables import find_column
from handrail.model.errors import HandrailError, listed, located
from handrail.model.language import msg
from handrail.study.reports.added_files import append_file
from handrail.study.reports.repeats import RowKeys
from handrail.study.reports.report_columns import ReportColumns, joined_table
from handrail.study.settings.reports import AddedReports
from handrail.study.tables.accident_rows import repeats_for_victims, texts_of
from handrail.study.tables.blanks import Blank
from handrail.study.tables.columns import as_yes_no, dates_in
from handrail.study.tables.guessing import guess_date, guess_id, guess_text, is_accident_number
from handrail.study.tables.persons import is_personal, person_columns
from handrail.text.languages import is_chinese


@dataclass(frozen=True, eq=False)
class TableGuess:
    table: pd.DataFrame
    """With a row for each accident."""
    notes: Sequence[str]
    layout: ReportColumns
    join_by: tuple[str, ...] | None
    """The columns that identify an accident's rows. With None, rows are joined by id."""
    panel: tuple[str, list[str]] | None
    deaths: DeathColumn | None
    answers: AnswerColumns
    factors: Mapping[str, object]
    """The source of each factor that a column gives, as the study file writes it."""
    ticked: Sequence[str]
    """The columns of ticks, in which a blank is a no."""
    unused: Sequence[str]
    """The other columns, persons' aside."""
    dots_are_blank: bool
    panel_settings: Mapping[str, object] | None = None
    """The `panel` and its `outcome`, where the user has named the column of accidents."""

    @property
    def coded(self) -> bool:
        """Whether the table has answers in place of text."""
        return not self.layout.text

    @property
    def in_chinese(self) -> bool:
        """By its texts or, if it has none, by its headings."""
        rows, text = self.table.iloc[:: len(self.table) // 200 + 1], list(self.layout.text)
        texts = texts_of(rows.dropna(how="all", subset=text), text) if text else rows.columns
        return 2 * sum(map(is_chinese, texts)) > len(texts)


def guess_table(
    table: pd.DataFrame,
    given: ReportColumns,
    *,
    wants_text: bool,
    codes: Mapping[str, str],
    codes_given: bool,
    blank: Blank | None,
    date_order: Order | None,
    factor_columns: Sequence[str] = (),
    panel_outcome: str | None = None,
) -> TableGuess:
    """`given` holds the columns that the user named. The other options are those of `new`.

    `codes_given` holds too where the user said that there are none.
    """
    notes, dotted = list(table.attrs["notes"]), False
    text = tuple(find_column(table, name) for name in given.text)
    told = bool(factor_columns or panel_outcome)
    if coded := not text and (told or (not wants_text and coded_tables.is_coded(table, codes))):
        # Statistics programs write a blank as a full stop.
        dots = table.isin([".", " ."])
        table, dotted = table.mask(dots), bool(dots.to_numpy().any())
    else:
        text = text or guess_text(table)
    layout = _layout(table, given, text)
    if layout.date:
        dates_in(table[layout.date], date_order, "Add `--date-order dmy`, `mdy` or `ymd`.")
    panel = panel_setting(table) if coded else None
    join_by = () if panel else _columns_to_join_by(table, layout)
    table = joined_table(table, layout, join_by, notes)[0]
    others = table.drop(columns=[*text, layout.id, layout.date], errors="ignore")
    as_panel = None
    if panel and panel_outcome:
        as_panel = _panel_settings(table[find_column(table, panel_outcome)], *panel)
        others = others.drop(columns=[panel[0], *panel[1], panel_outcome], errors="ignore")
    deaths = None if as_panel else find_deaths(others, codes, blank)
    if deaths and deaths.varies and "has" not in deaths.setting:
        others = others.drop(columns=deaths.column)
    answers = find_answers(others, codes, lists=coded) if coded or codes else AnswerColumns()
    if coded and not told:
        coded_tables.check_coded(others, answers, table, settled=codes_given)
    if codes and not (answers.mapped or (deaths and "values" in deaths.setting)):
        raise HandrailError(
            msg(
                "No column holds only the codes {codes}, with both yes and no.", codes=listed(codes)
            ),
            "List every code in --values, giving those for no answer as unknown.",
        )
    sources = {
        name: coded_tables.factor_source(table[name], answers, codes, blank, dotted)
        for name in others.columns
        if name in answers.taken
    }
    factors = {name: source for name, (source, _) in sources.items()}
    for name in (find_column(table, name) for name in factor_columns if coded):
        factors.setdefault(name, coded_tables.suggestion(table[name], codes))
    ticked = [name for name, (_, only_ticks) in sources.items() if only_ticks]
    unused = [name for name in others.columns if not (name in factors or is_personal(table[name]))]
    guess = TableGuess(
        table, notes, layout, join_by, panel, deaths, answers, factors, ticked, unused, dotted
    )
    return replace(guess, panel_settings=as_panel)


def stacked(
    table: pd.DataFrame,
    added: Mapping[Path, Mapping[str, object]],
    given: ReportColumns,
    read: Callable[..., pd.DataFrame],
) -> pd.DataFrame:
    """The first table with the rows of the added files, which have these entries in the study."""
    text = tuple(find_column(table, name) for name in given.text)
    if not (text or coded_tables.is_coded(table, {})):
        text = guess_text(table)
    layout, panel = _layout(table, given, text), None if text else panel_setting(table)
    ids = (panel[0], *panel[1]) if panel else (layout.id,) if layout.id else ()
    for path, written in added.items():
        entry = AddedReports.model_validate(written)
        keys = RowKeys(ids, text, layout.date, entry.date_order)
        with located(path):
            rows, documents = read(path, columns=text), is_documents(path, text)
            table = append_file(table, rows, entry, keys, documents).table
    return table


def _layout(table: pd.DataFrame, given: ReportColumns, text: tuple[str, ...]) -> ReportColumns:
    id = guess_id(table) if given.id is None else _named(table, given.id) or None
    date = guess_date(table) if given.date is None else _named(table, given.date) or None
    return ReportColumns(id, date, text)


def _panel_settings(cells: pd.Series, site: str, period: list[str]) -> dict[str, object]:
    outcome = {"column": cells.name} | ({} if as_yes_no(cells) is not None else {"at_least": 1})
    return {"panel": {"site": site, "period": period}, "outcome": outcome}


def _named(table: pd.DataFrame, name: str | None) -> str | None:
    """The column that the user gave as the id or the date."""
    column = name and find_column(table, name)
    if column and column != "file" and is_personal(table[column]):
        raise HandrailError(
            msg(
                "Column {column!r} is about a person, and cannot name or date an accident.",
                column=column,
            ),
            "Choose another column, or none.",
        )
    return column


def _columns_to_join_by(table: pd.DataFrame, layout: ReportColumns) -> tuple[str, ...] | None:
    """The columns to join rows by, if texts repeat for each victim and no id joins them."""
    if not layout.text or layout.id == "file" or (layout.id and not table[layout.id].is_unique):
        return None
    # An injury log gives each person a case number.
    numbered = layout.id and is_accident_number(layout.id)
    if numbered and not (layout.date and len(person_columns(table, but=layout.text).columns)):
        return None
    columns = (*filter(None, [layout.date]), max(layout.text, key=lambda x: table[x].count()))
    return columns if repeats_for_victims(table, columns) else None

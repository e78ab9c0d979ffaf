"""Checklists of a site's present conditions: a row per factor, or a row per site."""

import io
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

import pandas as pd
import xlsxwriter
from xlsxwriter.utility import xl_range_abs

from handrail.formats.saving import save
from handrail.model.errors import HandrailError, joined, listed, on_line, suggest
from handrail.model.language import in_every_language, msg, t
from handrail.study.decisions.factor_names import FactorNames
from handrail.study.names import folded
from handrail.study.new_reports.records import NewRecords
from handrail.study.reports.corpus import column_in
from handrail.study.roles.assigning import Roles
from handrail.study.run import Run
from handrail.study.settings import NetworkKeys
from handrail.study.tables.columns import yes_or_no
from handrail.study.variables import NOT_STATED, YES_NO, Variable, find_variable

FORMAT = 1
HEADINGS = {"Factor": 44, "Answer": 20, "Meaning": 90}
_REMARKS = {
    "meaning",
    "definition",
    "dimension",
    "note",
    "notes",
    "comment",
    "备注",
    "说明",
    "含义",
}
_UNANSWERED = {"", "?", "-", "n/a", "unknown", "未知", "不详"}


def write_checklist(path: Path, roles: Roles) -> None:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_custom_property("handrail checklist format", FORMAT)
        sheet = book.add_worksheet(msg("Checklist"))
        plain = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@"})
        for column, (heading, width) in enumerate(HEADINGS.items()):
            sheet.set_column(column, column, width, plain)
            sheet.write_string(
                0, column, msg(heading), book.add_format({"bold": True, "bottom": 1})
            )
        sheet.freeze_panes(1, 0)
        lists, yes_no = None, [*map(msg, YES_NO)]
        for line, factor in enumerate(roles.predictors, 1):
            choices = [s for s in factor.states if s != NOT_STATED] if factor.graded else yes_no
            hint = (
                msg("One of: {names}.", names=msg("; ").join(choices))
                if factor.graded
                else msg("Yes if this is so now.")
            )
            sheet.write_string(line, 0, factor.name)
            definition = "" if factor.members else factor.definition
            sheet.write_string(line, 2, joined(definition, hint, msg("Blank if not known.")))
            source: str | list[str] = list(choices)
            # Excel holds a list as one text of at most 255 characters, split at commas.
            if len(",".join(choices)) > 255 or any("," in choice for choice in choices):
                lists = lists or book.add_worksheet("Lists")
                lists.hide()
                for row, choice in enumerate(choices):
                    lists.write_string(row, line, choice)
                source = f"=Lists!{xl_range_abs(0, line, len(choices) - 1, line)}"
            rule = {"validate": "list", "source": source, "show_error": False}
            sheet.data_validation(line, 1, line, 1, rule)
    save(path, content.getvalue())


def read_checklist(run: Run[NetworkKeys], table: pd.DataFrame, id: str | None) -> NewRecords | None:
    """The sites of a checklist, or None if the table holds reports."""
    study, coded, roles = run.study, run.coded, run.roles
    if any(column_in(table, name) for name in coded.corpus.text_columns):
        return None
    variables = {one.name: one for one in [*roles.adjusters, *roles.factors.values()]}
    # A factor of a `one_of` dimension may be answered yes or no, in place of its dimension.
    members = {one.name: one for whole in roles.factors.values() for one in whole.members}
    variables |= members
    names = FactorNames(list(variables), coded.book)

    def meant(name: str) -> str | None:
        if len(name) > 2 * max(map(len, variables)) + 40:
            return None
        return find_variable(name, variables) or names.now(name.strip(), names.codebook)

    sources = {one.column for many in study.content.factors.values() for one in many}
    read = {column_in(table, name) for name in [*sources, *roles.adjust_for]}
    named = {column: name for column in table.columns if (name := meant(column))}

    def naming(factors: Container[str | None]) -> list[str]:
        return [
            column
            for column in table.columns
            if column not in read
            and 0 < len(cells := table[column].dropna()) <= 2 * len(variables)
            and 2 * sum(meant(cell) in factors for cell in cells) >= len(cells)
        ]

    # Members are also the answers on their dimension.
    lists = naming(variables.keys() - members.keys())
    lists = lists or [column for column in naming(variables) if column not in named][:1]
    if lists and lists[0] in named:
        raise HandrailError(
            msg(
                "The checklist starts with the factor {name!r}, and has no headings.", name=lists[0]
            ),
            "Add a first row with the headings Factor and Answer.",
        )
    if lists:
        factors = table[lists[0]].dropna()
        rows = [(on_line(line), meant(cell), cell) for line, cell in factors.items()]
        for place, name, cell in rows:
            if name is None:
                raise HandrailError(
                    msg("The study has no factor {cell!r}.", cell=cell),
                    suggest(cell, variables),
                    place=place,
                )
        others = [c for c in table.columns if c not in lists and folded(c) not in _REMARKS]
        sites = [c for c in others if _holds_answers(table[c])] or others[:1]
        if not sites:
            raise HandrailError("The checklist has no answers.", "Add a column of yes and no.")
        if len(unnamed := table[sites].drop(factors.index).dropna(how="all")):
            place = on_line(unnamed.index[0])
            raise HandrailError("This answer has no factor.", "Name its factor.", place=place)
        unused = [column for column in others if column not in sites]
        answers = [
            (name or "", cells, [place] * len(sites))
            for (place, name, _), cells in zip(
                rows, table.loc[factors.index, sites].to_numpy().tolist(), strict=True
            )
        ]
    elif set(named) - read or (named and coded.book and not _has_prose(table)):
        unused = [column for column in table.columns if column not in named]
        label = column_in(table, id) or next(
            (c for c in unused if table[c].is_unique and not _holds_answers(table[c])), None
        )
        places = [t("line {number}", number=line) for line in table.index]
        sites = table[label].fillna(pd.Series(places, table.index)).tolist() if label else places
        unused = [column for column in unused if column != label]
        answers = [(name, table[column].tolist(), places) for column, name in named.items()]
    else:
        return None
    sites = (
        [t("The site")] if len(sites) == 1 and sites[0] in in_every_language("Answer") else sites
    )
    notes = [
        *table.attrs["notes"],
        *([t("Columns not used: {unused}.", unused=listed(unused))] if unused else []),
    ]
    cases = _cases(variables, answers, len(sites))
    if cases.isna().to_numpy().all():
        raise HandrailError("The checklist has no answers.", "Fill in yes or no where you know.")
    texts, in_study_as, outside = [""] * len(sites), [None] * len(sites), [False] * len(sites)
    return NewRecords(sites, texts, cases, cases, in_study_as, outside, (), notes)


def _has_prose(table: pd.DataFrame) -> bool:
    return any(table[column].str.len().gt(30).any() for column in table.columns)


def _holds_answers(cells: pd.Series) -> bool:
    """In a column that numbers the rows, the 1 is not a yes."""
    filled = cells.dropna().tolist()
    answers = sum(
        yes_or_no(cell) is not None for cell in filled if cell != "1" or "2" not in filled
    )
    return answers > 0


def _cases(
    variables: Mapping[str, Variable],
    answers: Sequence[tuple[str, Sequence[object], Sequence[str]]],
    sites: int,
) -> pd.DataFrame:
    given: dict[str, list[str | None]] = {}
    for name, cells, places in answers:
        if name in given:
            raise HandrailError(
                msg("The checklist has {name!r} twice.", name=name), "Keep one of them."
            )
        given[name] = [_state(variables[name], *one) for one in zip(cells, places, strict=True)]
    members = {one.name for whole in variables.values() for one in whole.members}
    for whole in (one for one in variables.values() if one.members):
        given[whole.name] = [_chosen(whole, given, site) for site in range(sites)]
    return pd.DataFrame(
        {
            name: pd.Series(given.get(name, [None] * sites), dtype=variable.values.dtype)
            for name, variable in variables.items()
            if name not in members
        }
    )


def _chosen(whole: Variable, given: Mapping[str, Sequence[str | None]], site: int) -> str | None:
    """A site's state in a `one_of` dimension. A no to some of its factors leaves it unknown."""
    said = {one.name: given[one.name][site] for one in whole.members if one.name in given}
    named = given[whole.name][site] if whole.name in given else None
    yeses = (name for name in said if said[name] == whole.member(name).states[0])
    chosen = list(dict.fromkeys(filter(None, [named, *yeses])))
    if len(chosen) > 1 or (named and said.get(named) == whole.member(named).states[1]):
        raise HandrailError(
            msg(
                "The answers on {chosen} conflict, as {name!r} has one state at a time.",
                chosen=listed(chosen),
                name=whole.name,
            ),
            "Keep one of them.",
        )
    if chosen and chosen[0] not in whole.states:
        raise HandrailError(
            msg(
                "No report of the study has {chosen!r}, so it has nothing to say of that.",
                chosen=chosen[0],
            ),
            msg("Leave {name!r} blank, or choose another state.", name=whole.name),
        )
    if not chosen and all(said.get(state) for state in whole.shown_states):
        return NOT_STATED
    return next(iter(chosen), None)


def _state(variable: Variable, cell: object, place: str) -> str | None:
    answer = folded(cell) if isinstance(cell, str) else ""
    if not variable.graded and (yes := yes_or_no(answer)) is not None:
        return variable.states[0 if yes != variable.inverted else 1]
    state = {folded(state): state for state in variable.states}.get(answer)
    state = state or find_variable(answer, {one.name: one for one in variable.members})
    if state is None and answer not in _UNANSWERED:
        raise HandrailError(
            msg("{cell!r} is no answer for {name!r}.", cell=cell, name=variable.name),
            msg(
                "Write one of {choices}, or nothing.",
                choices=listed(variable.states if variable.graded else map(msg, YES_NO)),
            ),
            place=place,
        )
    return state

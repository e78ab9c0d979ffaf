"""What can be picked for a setting: the columns, values, files and factors that the draft has."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pandas as pd

from handrail.authoring.changes.study_names import StudyNames, study_names
from handrail.authoring.settings.previews import Previews, stamped
from handrail.authoring.settings.wanted import Wanted
from handrail.formats.documents import is_shown
from handrail.formats.setting_marks import Mark
from handrail.formats.tables import find_column, read_grids, read_table
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.wording import node_label
from handrail.study.names import code_of, find_name
from handrail.study.reports.corpus import column_in
from handrail.study.settings import STUDY_ENDINGS, beside_study, out_folder
from handrail.study.settings.reports import YEAR
from handrail.study.tables.columns import UNKNOWN, as_code, spelt_out
from handrail.study.tables.lists import items_of
from handrail.study.variables import NOT_STATED, YES_NO, state_label
from handrail.text.words import items_in

Options = dict[str, str]
"""The words for each value that may be stored."""
MOST_VALUES = 300
_LONGEST_VALUE = 120
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")


def options_for(previews: Previews, wanted: Wanted) -> Options:
    """Those that can be found while other settings have faults."""
    options: Options = {}
    for mark in wanted.marks:
        with suppress(HandrailError):
            options |= _SOURCES[mark](previews, wanted)
    return options


def same_option(typed: str, options: Options) -> str | None:
    """The option that a stored value means, though it is spelt otherwise."""
    alike = [one for one in options if as_code(typed) in (as_code(one), as_code(options[one]))]
    return typed if typed in options else alike[0] if alike else None


def _named(names: Any) -> Options:
    return {name: name for name in names}


def _columns(previews: Previews, wanted: Wanted) -> Options:
    table = previews.table()
    dated = previews.draft.root["reports"]["date"].is_given and not column_in(table, YEAR)
    return _named(table.columns) | ({YEAR: node_label(YEAR)} if dated else {})


def _own_columns(previews: Previews, wanted: Wanted) -> Options:
    file, sheet = beside_study(previews.study(), wanted.subject), wanted.sheet or None
    return previews.remembered(wanted, stamped(file), lambda: _named(read_table(file, sheet)))


def _sheets(previews: Previews, wanted: Wanted) -> Options:
    file = beside_study(previews.study(), wanted.subject)
    if file.suffix.lower() not in _WORKBOOKS:
        return {}
    return previews.remembered(
        wanted, stamped(file), lambda: _named(filter(None, read_grids(file)))
    )


def _files(previews: Previews, wanted: Wanted) -> Options:
    draft, found = previews.draft, []
    folder = draft.file.parent
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            if is_shown(path.name) and path not in (draft.file, out_folder(draft.file)):
                inside = sorted(path.iterdir()) if path.is_dir() else []
                few = inside if len(inside) < 20 else filter(type(path).is_dir, inside)
                found += [path, *(one for one in few if is_shown(one.name))]
    names = [*(path.relative_to(folder).as_posix() for path in found), *draft.dropped]
    books = Mark.CODEBOOK in wanted.marks
    return _named(name for name in names if name.lower().endswith(STUDY_ENDINGS) == books)


def cells_of(previews: Previews, column: str, filtered: bool = True) -> pd.Series:
    table = previews.table()
    if filtered or not column_in(table, column):
        with suppress(HandrailError):
            table = previews.corpus(filtered=filtered).table
    return table[find_column(table, column)]


def value_counts(previews: Previews, wanted: Wanted) -> dict[str, int]:
    """The reports with each value or item, commonest first. Spellings count as tests take them."""
    cells = cells_of(previews, wanted.subject, wanted.filtered)

    def count() -> dict[str, int]:
        meant = spelt_out(cells, dict(wanted.codes))[0] if wanted.codes else cells
        counts, spelling = Counter[str](), dict[str, str]()
        for cell, reports in Counter(meant.dropna().tolist()).most_common():
            held = items_in(cell) if Mark.ITEM in wanted.marks else _values_in(cell)
            for form, written in held.items():
                if len(written) <= _LONGEST_VALUE:
                    counts[spelling.setdefault(form, written)] += reports
        return dict(counts.most_common(MOST_VALUES))

    inputs = int(pd.util.hash_pandas_object(cells).sum())
    return previews.remembered(wanted, inputs, count)


def _values_in(cell: str) -> dict[str, str]:
    """An accident's joined rows may give it several."""
    return {as_code(value): value for value in items_of(cell)}


def _values(previews: Previews, wanted: Wanted) -> Options:
    return {x: f"{x} ({count:,})" for x, count in value_counts(previews, wanted).items()}


def _names(previews: Previews) -> StudyNames:
    """With as many of the naming settings as are valid."""
    root, book = previews.draft.root, None
    with suppress(HandrailError):
        book = previews.book()

    def gather() -> StudyNames:
        valid: dict[str, Any] = {} if book and root["panel"].is_off else {"codebook": "none"}
        for key in naming:
            with suppress(HandrailError):
                previews.study(key)
                valid.setdefault(key, previews.written(key))
        return study_names(previews.study(**valid))

    naming = ("language", "codebook", "factors", "outcome", "hierarchy", "fault_tree")
    inputs = book, repr([root[key].plain() for key in (*naming, "panel")])
    return previews.remembered("names", inputs, gather)


def _by_code(names: list[str]) -> Options:
    """A code is stored where it is enough, since it outlasts a new name or another language."""
    codes = {name: code_of(name) or name for name in names}
    return {code if find_name(code, names) == name else name: name for name, code in codes.items()}


def codebook_factors(previews: Previews) -> Options:
    names = _names(previews)
    return _by_code([name for name in names.nodes if name in names.coded])


def coded_name(previews: Previews, key: str) -> str:
    """The codebook's factor that a name means, if it means one."""
    names = _names(previews)
    meant = names.meant(key, ["node"])
    return meant.name if meant and meant.name in names.coded else ""


def _factors(previews: Previews, wanted: Wanted) -> Options:
    names, own = _names(previews), []
    for position, row in enumerate(previews.draft.root["factors"].parts):
        found = [row.key]
        # A bare column of lists gives a factor for each item.
        if len(row.parts) == 1 and row.parts[0]["column"].is_given:
            with suppress(HandrailError):
                found = list(previews.factor(position))
        own += [meant.name if (meant := names.meant(x, ["node"])) else x for x in found if x]
    every = list(dict.fromkeys([*(name for name in names.nodes if name in names.coded), *own]))
    if Mark.VARIABLE in wanted.marks and Mark.FACTOR not in wanted.marks:
        states = {factor for one in names.choices for factor in _members(names, one)}
        every = [name for name in every if name not in states]
    return _by_code(every) | _named(sorted(names.choices) if Mark.VARIABLE in wanted.marks else ())


def _members(names: StudyNames, choice: str) -> tuple[str, ...]:
    return names.dimensions.get(choice) or names.dimensions.get(names.aliases.get(choice, ""), ())


def _nodes(previews: Previews, wanted: Wanted) -> Options:
    names = _names(previews)
    factors = {*names.coded, *(row.key for row in previews.draft.root["factors"].parts)}
    return _named(name for name in names.nodes if name not in factors)


def _gates(previews: Previews, wanted: Wanted) -> Options:
    tree = previews.draft.root["fault_tree"]
    return _named(row.key for key in ("gates", "events") for row in tree[key].parts if row.key)


def _dimensions(previews: Previews, wanted: Wanted) -> Options:
    options = _named(_names(previews).dimensions)
    with suppress(HandrailError):
        book = previews.book()
        titles = {one.name: one.title for one in book.dimensions} if book else {}
        options = {name: titles.get(name, name) for name in options}
    return options


def _states(previews: Previews, wanted: Wanted) -> Options:
    names, states = _names(previews), list(YES_NO)
    meant = names.meant(wanted.subject, ["node"])
    if meant and meant.name in names.choices:
        states = [*_members(names, meant.name), NOT_STATED]
    for position, row in enumerate(previews.draft.root["factors"].parts):
        if meant and names.meant(row.key, ["node"]) == meant:
            states = [x for one in previews.factor(position).values() for x in one.states] or states
    return {state: state_label(state) for state in states}


def _meanings(previews: Previews, wanted: Wanted) -> Options:
    return {"yes": t("yes"), "no": t("no"), UNKNOWN: t("not known")}


_SOURCES: dict[Mark, Callable[[Previews, Wanted], Options]] = {
    Mark.COLUMN: _columns,
    Mark.OWN_COLUMN: _own_columns,
    Mark.SHEET: _sheets,
    Mark.FILE: _files,
    Mark.CODEBOOK: _files,
    Mark.FACTOR: _factors,
    Mark.VARIABLE: _factors,
    Mark.NODE: _nodes,
    Mark.GATE: _gates,
    Mark.DIMENSION: _dimensions,
    Mark.VALUE: _values,
    Mark.ITEM: _values,
    Mark.STATE: _states,
    Mark.MEANING: _meanings,
}

"""Turn a column of cells into the states of a variable."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from handrail.formats.cells import AmbiguousDates, Order, parse_dates, parse_numbers, parse_years
from handrail.formats.several_sheets import line_place
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.language import msg
from handrail.study.names import folded
from handrail.study.tables.lists import ROW_JOINT, in_any_item, items_of

DecimalMark = Literal[".", ","] | None

MAX_STATES = 100
UNKNOWN = "unknown"
_TICKS = {*"✓✔√☑☒✅●■"}
_YES = {"yes", "y", "true", "1", "checked", "是", "有", *_TICKS}
_NO = {"no", "n", "false", "0", "unchecked", "否", "无", "無", *"☐□"}
_CROSSES = {*"x×✗✘✕❌"}
_ANSWERS = _YES | _NO | _CROSSES
_LONGEST_GAP = 20
DASHES = {"-", "--", "–", "—", "——", "/"}
_BLANKS = {
    *("n/a", "na", "n.a.", "nan", "null", "?", ".", *DASHES, "tbd", "tbc", "unk"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"),
    *(UNKNOWN, "not known", "not applicable", "missing", "no value found", "no data"),
    *("not available", "not stated", "not specified", "unspecified", "不详", "未知", "不适用"),
    *("unavailable", "undetermined", "pending", "under investigation", "不明", "待定", "待查"),
    *("待核实", "调查中"),
}
_NOT_GIVEN = re.compile(r"\w{0,4}未(?:提供|提及|说明|记录|填写?)\w{0,6}。?")
_EXPONENT = re.compile(r"-?\d(?:[.,]\d+)?e[-+]\d{1,3}")
_COUNT_UNIT = r"(?i)(?<=\d)\s*(?:[人名]|people|persons?)\s*[。.]?\s*$"
_MEASURE = re.compile(
    r"(?i)(?P<sign>(?:us)?[$€£¥￥]|usd|rmb|cny|eur|gbp)?\s*(?P<number>-?\d[\d.,\s]*?)\s*"
    r"(?P<unit>day|hour|天|个?工作?日|日|小时|万?元|[$€£]|usd|rmb|cny|eur|gbp)?s?"
)


def as_code(cell: str) -> str:
    """The cell in the form in which codes are compared, where 1.0, 1,00 and 1.00E+00 are 1."""
    code = folded(cell).removesuffix("\ufe0f")
    if _EXPONENT.fullmatch(code):
        return f"{float(code.replace(',', '.')):.15g}"
    return re.sub(r"^(-?\d+)[.,](?:00?|0{4,})$|^(\d)[.,]000$", r"\1\2", code)


def yes_or_no(cell: str) -> bool | None:
    word = as_code(cell)
    return True if word in _YES else False if word in _NO else None


def answers_of(cells: pd.Series) -> dict[str, bool | None]:
    """What each value of a column says: yes, no, or neither.

    A cross is a no beside ticks, or where nothing else could be the no. Otherwise it is a tick.
    """
    said = {value: yes_or_no(value) for x in cells.dropna().unique() for value in items_of(x)}
    crosses = [value for value in said if as_code(value) in _CROSSES]
    only_no = any(said.values()) and False not in said.values() and not cells.hasnans
    return said | dict.fromkeys(crosses, _TICKS.isdisjoint(map(as_code, said)) and not only_no)


def crosses_for_no(cells: pd.Series) -> bool:
    return any(not said and as_code(x) in _CROSSES for x, said in answers_of(cells).items())


def looks_blank(cell: str) -> bool:
    """Whether a cell is one of the usual ways to give no answer."""
    word = cell.strip()
    return len(word) <= _LONGEST_GAP and (
        folded(word) in _BLANKS or bool(_NOT_GIVEN.fullmatch(word))
    )


def gaps_in(cells: pd.Series) -> list[str]:
    """The values that give no answer, such as N/A."""
    return list(filter(looks_blank, cells.dropna().unique()))


def without_gaps(cells: pd.Series) -> pd.Series:
    return cells.mask(cells.isin(gaps_in(cells)))


def numbers_in(cells: pd.Series, decimal: DecimalMark = None) -> pd.Series:
    """A column's numbers. NaN where a cell has none, or has several from joined rows."""
    if cells.dtype.kind in "iuf":
        return cells.astype(float)
    bare = {
        cell: None if looks_blank(cell) or ROW_JOINT in cell else re.sub(_COUNT_UNIT, "", cell)
        for cell in cells.dropna().unique()
    }
    measured = {cell: _MEASURE.fullmatch(text.strip()) for cell, text in bare.items() if text}
    parts = {cell: found for cell, found in measured.items() if found}
    units = {folded((one["sign"] or "") + (one["unit"] or "")) for one in parts.values()}
    # Units are dropped only where all agree. Beside 万元, a bare number may be in 元.
    if len(units - {""}) == 1 and units != {"", "万元"}:
        bare |= {cell: one["number"] for cell, one in parts.items() if one["sign"] or one["unit"]}
        decimal = decimal or ("." if units & set("$£¥") else None)
    return parse_numbers(cells.map(bare).astype("str"), decimal)


def dates_in(cells: pd.Series, order: Order | None, remedy: str) -> pd.Series:
    """A column's dates, or only their years where the order of day and month is ambiguous.

    `remedy` goes into the error that is raised where the years are ambiguous too.
    """
    filled = without_gaps(cells)
    with suppress(AmbiguousDates):
        return parse_dates(filled, order, strays=True)
    try:
        return parse_dates(parse_years(filled, strays=True).astype("str"))
    except AmbiguousDates as error:
        error.remedy = msg(remedy)
        raise


def commonest_cells(cells: pd.Series, most: int = 5) -> str:
    """What a column holds, for a message."""
    return listed(cells.dropna().str.slice(0, 60).value_counts().index, most=most)


def one_spelling(cells: pd.Series) -> pd.Series:
    """With one spelling for the cells that differ only in case, width or spacing."""
    return cells.groupby(cells.map(folded, na_action="ignore")).transform("min")


def spelt_out(cells: pd.Series, values: Mapping[str, str]) -> tuple[pd.Series, pd.Series]:
    """The cells with codes replaced by words, and the cells with an unlisted code, which go blank.

    A cell that already holds one of the words is kept.
    """
    words = {as_code(word): word for word in values.values()}
    words |= {as_code(code): word for code, word in values.items()}
    spelt, unlisted = {}, []
    for cell in cells.dropna().unique():
        meant = [words.get(as_code(item)) for item in items_of(cell) if _is_code(item, words)]
        known = sorted({word for word in meant if word and word.casefold() != UNKNOWN})
        spelt[cell] = ROW_JOINT.join(known) or None
        if None in meant:
            unlisted.append(cell)
    return cells.map(spelt).astype("str"), cells[cells.isin(unlisted)]


def _is_code(cell: str, words: Mapping[str, str]) -> bool:
    return as_code(cell) in words or not looks_blank(cell)


def state_meant(states: Sequence[str], given: str) -> str:
    """The state that was typed, in any letter case or as any word for yes and no."""
    word = {True: "yes", False: "no", None: given}[yes_or_no(given)]
    for spelling in (given, word):
        if meant := [state for state in states if folded(state) == folded(spelling)]:
            return meant[0]
    raise HandrailError(msg("There is no state {given!r}.", given=given), suggest(given, states))


def yes_no_answers(cells: pd.Series, cross_is_no: bool = False) -> pd.Series:
    """The column as True and False, with NA for a blank and for any other word."""
    said = answers_of(cells)
    said |= {value: False for value in said if cross_is_no and as_code(value) in _CROSSES}
    return in_any_item(cells, lambda items: items.str.strip().map(said).astype("boolean"))


def as_yes_no(cells: pd.Series) -> pd.Series | None:
    """The column as True, False and NA, if it holds nothing but yes, no and gaps such as N/A."""
    codes = (
        as_code(value)
        for cell in cells.dropna().unique()
        for value in items_of(cell)
        if not looks_blank(value)
    )
    if next(codes, None) in _ANSWERS and all(code in _ANSWERS for code in codes):
        return yes_no_answers(cells)
    return None


def as_categories(cells: pd.Series) -> pd.Series:
    """The column's values as states. Spellings that differ only in case or spacing are one."""
    counts = cells.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    spelling: dict[str, str] = {}
    state_of = {cell: spelling.setdefault(as_code(cell), _as_shown(cell)) for cell in counts.index}
    if not 0 < len(spelling) <= MAX_STATES:
        raise HandrailError(
            msg(
                "Column {name!r} has {count:,} different values, and a variable can have 1 to "
                "{max_states}.",
                name=cells.name,
                count=len(spelling),
                max_states=MAX_STATES,
            ),
            "Bin numbers with `cuts`, or pick out values with `is` or `has`.",
        )
    states = sorted(spelling.values(), key=_natural_order)
    return cells.map(state_of).astype(pd.CategoricalDtype(states))


def _as_shown(cell: str) -> str:
    return as_code(cell) if _EXPONENT.fullmatch(folded(cell)) else " ".join(cell.split())


def _natural_order(state: str) -> list[str | int]:
    parts = re.split(r"([0-9]{1,18})", state)
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]


def binned_by_cuts(numbers: pd.Series, cuts: Sequence[float]) -> pd.Series:
    """Bins closed on the left, with open ends."""
    labels = [f"under {cuts[0]:.15g}", *_ranges(cuts), f"{cuts[-1]:.15g} or more"]
    return _binned(numbers, cuts, labels)


def binned_by_edges(numbers: pd.Series, edges: Sequence[float]) -> pd.Series:
    """Bins closed on the left; the last holds its right edge too. A number outside goes blank."""
    labels = [*_ranges(edges[:-1]), f"{edges[-2]:.15g} to {edges[-1]:.15g}"]
    return _binned(numbers.where(numbers.between(edges[0], edges[-1])), edges[1:-1], labels)


def check_edges(numbers: pd.Series, edges: Sequence[float]) -> None:
    outside = numbers[(numbers < edges[0]) | (numbers > edges[-1])]
    if len(outside):
        raise HandrailError(
            msg(
                "Column {name!r} holds {values}, outside the edges {low:g} to {high:g}.",
                name=numbers.name,
                values=listed(f"{value:g}" for value in outside.unique()),
                low=edges[0],
                high=edges[-1],
            ),
            "Widen `edges`, use `cuts`, or list a value that means blank under `missing`.",
            place=line_place(numbers, outside.index[0]),
        )


def quantile_cuts(numbers: pd.Series, bins: int) -> tuple[float, ...]:
    """Values that occur and give about equal counts. Ties give fewer bins, none empty."""
    values, counts = np.unique(_values_to_bin(numbers, bins), return_counts=True)
    below, total = np.cumsum(counts)[:-1], counts.sum()
    nearest = {np.abs(below * bins - part * total).argmin() for part in range(1, bins)}
    return tuple(values[1:][sorted(nearest)].tolist())


def width_cuts(numbers: pd.Series, bins: int) -> tuple[float, ...]:
    """For bins of equal width, from the least number to the greatest."""
    values = _values_to_bin(numbers, bins)
    # Exact fractions of the numbers as written, so that 0.3 does not fall below a cut at 0.3.
    low, high = Fraction(str(values.min())), Fraction(str(values.max()))
    cuts = {float(f"{float(low + (high - low) * part / bins):.15g}") for part in range(1, bins)}
    return tuple(sorted(cuts))


def _values_to_bin(numbers: pd.Series, bins: int) -> NDArray[np.float64]:
    if not 2 <= bins <= MAX_STATES:
        raise HandrailError(
            msg("Column {name!r} cannot be cut into {bins} bins.", name=numbers.name, bins=bins),
            msg("Ask for 2 to {max_states}.", max_states=MAX_STATES),
        )
    values = numbers.dropna().to_numpy(dtype=np.float64)
    if not np.isfinite(values).all() or len(np.unique(values)) < 2:
        raise HandrailError(
            msg(
                "Column {name!r} needs two or more different numbers, and no infinite one.",
                name=numbers.name,
            ),
            "Give the bins yourself with `cuts`, or leave the column out.",
        )
    return values


def _ranges(bounds: Sequence[float]) -> list[str]:
    return [f"{low:.15g} to under {high:.15g}" for low, high in pairwise(bounds)]


def _binned(numbers: pd.Series, cuts: Sequence[float], labels: list[str]) -> pd.Series:
    """Numbers are rounded as in the labels, so that each falls in the bin whose label fits it."""
    codes, distinct = pd.factorize(numbers.to_numpy(dtype=float, na_value=np.nan))
    bounds, values = ([float(f"{one:.15g}") for one in part] for part in (cuts, distinct))
    bins = np.append(np.searchsorted(bounds, values, side="right"), -1)[codes]
    return pd.Series(pd.Categorical.from_codes(bins, pd.Index(labels)), index=numbers.index)

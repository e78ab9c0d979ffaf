"""Joining the rows of one accident: a text split over rows, or a row for each victim."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from handrail.formats.several_sheets import FILE_STEP, SHEET
from handrail.study.tables.columns import as_yes_no, looks_blank
from handrail.study.tables.lists import ROW_JOINT

# If fewer rows than this repeat an id, it may be a typing error, so their texts must match too.
_USUAL_SHARE, _USUAL_ROWS = 0.05, 3
# Headings of ids that number sites or firms.
_NOT_AN_ACCIDENT = re.compile(
    r"(?i)site|mine|plant|project|company|firm|operator|employer|contractor|establishment|vehicle"
    r"|location|department|矿|单位|企业|项目|公司|部门"
)
# A spreadsheet rounds long numbers to 2.02E+11, which many then share.
_NO_ID = re.compile(r"(?i)none|无|\d[.,]?\d*e\+\d+")
_PART_NUMBER = re.compile(r"(?i)line|part(?!y)|seq|segment|page|paragraph|行号|段|页")
_TIME = r"[ T]\d\d?:\d\d.*"
_SUM = r"(?i)\b(?:(?:sub)?totals?|sum|average)\b|[合总小共]\s*计"
_ENDS_SENTENCE = r"[.!?。！？][\"'”’)）]?\s*$"
COLUMN_JOINT = "\n\n\n"  # one empty line may only wrap a Chinese sentence


@dataclass(frozen=True, eq=False)
class JoinedRows:
    table: pd.DataFrame
    """A row for each accident, indexed by the line of its first row."""
    row_texts: pd.Series
    """The text of each row that was joined, indexed by its accident's line."""
    differing: tuple[str, ...]
    """The columns, texts aside, in which an accident's rows hold different values."""


def accidents_by_columns(table: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    """For each row, the line of the first that agrees with it in all these columns."""
    lines = table.index.to_series()
    firsts = lines.groupby([table[name].str.strip() for name in columns]).transform("first")
    return firsts.fillna(lines).astype(lines.dtype)


def accidents_by_id(
    table: pd.DataFrame, id_column: str, date: str | None, text: Sequence[str]
) -> pd.Series:
    """For each row, the line of its accident's first row.

    Rows with one id stay apart if their dates, sheets or files differ, as where numbers start anew.
    """
    lines = table.index.to_series()
    ids = table[id_column].str.strip()
    if ids.hasnans and text:
        ids = ids.mask(_continues_above(table, ids, date, text), ids.ffill())
    repeated = ids[ids.duplicated()].dropna().unique()
    real = [x for x in repeated if not (looks_blank(x) or _NO_ID.fullmatch(x))]
    shared = ids.isin(real).to_numpy()
    if not shared.any() or _NOT_AN_ACCIDENT.search(id_column):
        return lines
    rows = pd.DataFrame({"id": ids, "position": np.arange(len(table))})[shared]
    rows["text"] = texts_of(table[shared], text).str.strip()
    days = table[date][shared].str.strip() if date else pd.Series(None, rows.index, dtype="str")
    rows["day"] = days.str.replace(_TIME, "", regex=True).groupby(rows["id"]).ffill()
    keys = [rows["id"], rows["day"], *([table[SHEET][shared]] if SHEET in table else [])]
    keys.append(lines[shared] // FILE_STEP)
    group = rows.groupby(keys, dropna=False, sort=False).ngroup()
    above = rows.groupby(group).shift()
    adjacent = rows["position"] - above["position"] == 1
    same_text = (rows["text"] == above["text"]) & (rows["text"] != "")
    runs_on = adjacent & _runs_on(above["text"], rows["text"])
    # Only a full date is evidence that two rows are one accident.
    same_day = rows["day"].str.count(r"\d").fillna(0) > 6
    same_day |= rows["day"].str.count(r"\d+|[A-Za-z]{3,}").fillna(0) >= 3
    belongs = (same_text & (adjacent | same_day)) | runs_on
    belongs |= adjacent & table[id_column][shared].isna()
    if above["position"].count() >= max(_USUAL_ROWS, _USUAL_SHARE * len(table)):
        distinct_texts = rows["text"].groupby(rows["id"]).first().is_unique
        in_parts = _is_in_parts(table[shared], group, id_column)
        belongs |= adjacent | same_day | (same_text & distinct_texts) | in_parts
    starts = ~(belongs & above["position"].notna())
    firsts = lines[shared].where(starts).groupby(group).ffill()
    return firsts.reindex(lines.index).fillna(lines).astype(lines.dtype)


def unused_rows(table: pd.DataFrame, id_column: str) -> pd.Series:
    """The rows with nothing but an id, as on a sheet of ticks that was numbered in advance.

    Such a row may be an accident without factors, unless all others have a date or the like.
    """
    others = table.drop(columns=[id_column, SHEET], errors="ignore")
    bare = others.isna().all(axis=1)
    used = [others[name][~bare] for name in others.columns if bare.any()]
    ticks = any(x.hasnans and as_yes_no(x) is not None for x in used)
    told = any(not x.hasnans and x.nunique() > 1 and as_yes_no(x) is None for x in used)
    return bare & (ticks and told)


def numbers_pieces(ids: pd.Series, table: pd.DataFrame) -> bool:
    """Whether, under any heading, the rows that share a value hold the pieces of one text."""
    further = ids.notna() & (ids == ids.shift())
    if 4 * further.sum() > len(ids):
        text = table[max(table.columns, key=lambda name: table[name].head(200).str.len().sum())]
        unfinished = ~text.shift().str.contains(_ENDS_SENTENCE, na=True)
        runs_on = unfinished & text.str.match(r"\s*[a-z]")
        if runs_on[further].mean() > 0.4 and runs_on[~further].mean() < 0.1:
            return True
    return _is_in_parts(table, ids, str(ids.name))


def repeats_for_victims(table: pd.DataFrame, columns: Sequence[str]) -> bool:
    """Whether these cells often recur on the next few rows, and hardly anywhere else."""
    accident = accidents_by_columns(table, columns)
    repeats, next_row = accident.duplicated().sum(), (accident == accident.shift()).sum()
    usual = repeats >= max(_USUAL_ROWS, _USUAL_SHARE * len(table))
    return bool(usual and next_row >= 0.9 * repeats and accident.nunique() >= max(10, repeats / 3))


def _runs_on(above: pd.Series, below: pd.Series) -> pd.Series:
    unfinished = ~above.str.contains(_ENDS_SENTENCE, na=True)
    return below.str.match(r"[a-z]") & (unfinished | below.str.contains(_ENDS_SENTENCE))


def _continues_above(
    table: pd.DataFrame, ids: pd.Series, date: str | None, text: Sequence[str]
) -> pd.Series:
    """The rows without an id that add text or a further victim to the accident above."""
    others = table.drop(columns=[*text, SHEET], errors="ignore")
    texts = texts_of(table, text).str.strip()
    if len(others.columns) == 1:
        return ids.isna() & _runs_on(texts.shift(), texts)
    victim = ids.isna() & (texts == "")
    if date:
        victim &= table[date].isna() | (table[date] == table[date].ffill().shift())
    # A row of sums has no id either.
    words = texts_of(others[victim], list(others.columns))
    victim[victim] = words.str.contains(r"[^\W\d]") & ~words.str.contains(_SUM)
    continues = victim | others.isna().all(axis=1)
    # A row with no id but with a text of its own ends the accident above.
    return continues & ids.notna().mask(continues).ffill().eq(True)


def _part_numbers(table: pd.DataFrame, accident: pd.Series, but: str = "") -> pd.Series | None:
    """The column that numbers the pieces of each text, if there is one."""
    for name in table.columns:
        if name != but and _PART_NUMBER.search(name):
            numbers = pd.to_numeric(table[name], errors="coerce")
            if not (numbers.hasnans or pd.concat([accident, numbers], axis=1).duplicated().any()):
                return numbers
    return None


def _is_in_parts(table: pd.DataFrame, accident: pd.Series, id_column: str) -> bool:
    """Whether a column numbers the lines of each accident anew, from 0 or 1."""
    parts = _part_numbers(table, accident, id_column)
    if parts is None or parts.is_unique:
        return False
    lines = parts.groupby(accident).agg(["min", "max", "size"])
    counted = (lines["min"] <= 1) & (lines["max"] - lines["min"] + 1 == lines["size"])
    return bool(counted.mean() > 0.9)


def texts_of(table: pd.DataFrame, columns: Sequence[str]) -> pd.Series:
    """Each row's text: its cells in these columns, as paragraphs."""
    first, *more = [table[name].fillna("") for name in columns] or [pd.Series("", table.index)]
    for cells in more:
        first = first + COLUMN_JOINT + cells
    return first


def _cut_width(texts: Sequence[Sequence[str]]) -> int:
    """The width at which a database cut the texts, even inside words. 0 if it did not."""
    pieces = [piece for text in texts for piece in text[:-1]]
    width = max(map(len, pieces), default=0)
    full = [piece for piece in pieces if len(piece) == width]
    return width if 2 * len(full) > len(pieces) and len({x[-1] for x in full}) >= 10 else 0


def join_rows(table: pd.DataFrame, accident: pd.Series, text: Sequence[str]) -> JoinedRows:
    """Texts are concatenated. Other cells that differ become lists, so a test sees each value."""
    several = accident.duplicated(keep=False)
    rows, owner = table[several], accident[several]
    if rows.empty:
        return JoinedRows(table, texts_of(rows, text), ())
    if (parts := _part_numbers(rows, owner)) is not None:
        rows = rows.loc[parts.sort_values(kind="stable").index]
        owner = owner[rows.index]
    joined, differing = table[~accident.duplicated()].copy(), []
    for name in table.columns:
        cells = pd.DataFrame({"owner": owner, "cell": rows[name]}).dropna()
        values: dict[int, list[str]] = {}
        for line, cell in cells[~cells.assign(cell=cells["cell"].str.strip()).duplicated()].values:
            values.setdefault(line, []).append(cell)
        if name in text:
            width = _cut_width(list(values.values()))
            merged = [
                "".join(x.ljust(width) if width else f"{x} " for x in pieces).rstrip()
                for pieces in values.values()
            ]
        else:
            merged = [ROW_JOINT.join(sorted(each)) for each in values.values()]
            if any(len(each) > 1 for each in values.values()):
                differing.append(name)
        joined.loc[list(values), name] = merged
    if parts is not None and parts.name in differing:
        differing.remove(str(parts.name))
    return JoinedRows(joined, texts_of(rows, text).set_axis(owner.to_numpy()), tuple(differing))

"""Which columns of a table hold the text, the id and the date."""

import re

import pandas as pd

from handrail.formats.cells import AmbiguousDates, parse_years
from handrail.model.errors import HandrailError, listed

SAMPLE_ROWS = 2_000
# Mean words in a cell, from which a column counts as prose without the help of its name.
PROSE_WORDS = 12
# Beside the longest column, another is coded too if it is at least this long: a title is not.
COMPANION_LENGTH = 0.3

WORD = r"[㐀-鿿]{1,2}|[^\W\d_㐀-鿿]+"
_TEXT_NAME = re.compile(
    r"narrat|descri|abstract|summary|synopsis|text|story|cause|happened|经过|原因|描述|概况|内容",
    re.IGNORECASE,
)
_ADVICE_NAME = re.compile(r"recommend|corrective|prevent|action|建议|措施|整改", re.IGNORECASE)
_ID_NAME = re.compile(
    r"(^|[\W_]|record|report|case)(id|no|nr|number|ref|acn)\W*$|编号|序号|案号", re.IGNORECASE
)
_DATE_NAME = re.compile(r"date|when|occurred|year|time|日期|时间|年份|年度", re.IGNORECASE)


def sample_cells(column: pd.Series) -> pd.Series:
    """Filled cells from the whole length of a column."""
    filled = column.dropna()
    return filled.iloc[:: len(filled) // SAMPLE_ROWS + 1]


def mean_words(column: pd.Series) -> float:
    cells = sample_cells(column)
    return sum(len(re.findall(WORD, cell)) for cell in cells) / max(len(cells), 1)


def holds_lists(column: pd.Series) -> bool:
    """Whether cells are lists of short items that recur, as keywords are."""
    items = pd.Series(
        [item.strip() for cell in sample_cells(column) for item in re.split(r"[,;|、]", cell)]
    )
    return (
        len(items) > 1.5 * len(sample_cells(column))
        and mean_words(items) < 3
        and items.str.casefold().nunique() < len(items) / 2
    )


def guess_text(table: pd.DataFrame) -> tuple[str, ...]:
    """The columns of prose about what happened, in the table's order."""
    words = {name: mean_words(table[name]) for name in table.columns}
    worded = [name for name in table.columns if words[name] >= 2 and not holds_lists(table[name])]
    varied = [
        name
        for name in worded
        if sample_cells(table[name]).nunique() > len(sample_cells(table[name])) / 5
    ]
    prose = [
        name
        for name in worded
        if not _ADVICE_NAME.search(name)
        and (words[name] >= PROSE_WORDS or (_TEXT_NAME.search(name) and name in varied))
    ]
    prose = prose or [name for name in worded if _TEXT_NAME.search(name) or words[name] >= 4]
    if not prose:
        raise HandrailError(
            f"None of the columns {listed(table.columns)} looks like the text of reports.",
            "Name the column with `--text` for `handrail new`, or `text:` in the study file.",
        )
    longest = max(prose, key=words.__getitem__)
    return tuple(
        name
        for name in prose
        if name == longest
        or (words[name] >= COMPANION_LENGTH * words[longest] and not _repeats(table, name, longest))
    )


def is_prose(cells: pd.Series) -> bool:
    """Whether a column is text beyond doubt, by its name or its length."""
    return bool(_TEXT_NAME.search(str(cells.name))) or mean_words(cells) >= PROSE_WORDS


def _repeats(table: pd.DataFrame, copy: str, original: str) -> bool:
    """Whether one column is a digest of another. Those often lose the "not" that matters."""
    pairs = table[[copy, original]].dropna().head(200).to_numpy()
    new = every = 0
    for cells in pairs:
        ours, theirs = ({word[:4] for word in re.findall(WORD, cell.lower())} for cell in cells)
        new, every = new + len(ours - theirs), every + len(ours)
    return new < 0.1 * every


def guess_id(table: pd.DataFrame) -> str | None:
    """A column named like an id that nearly always differs, or a first column that always does."""
    named = [name for name in table.columns if _ID_NAME.search(name)]
    first = [name for name in table.columns[:1] if not _DATE_NAME.search(name)]
    for names, distinct in ((named, 0.8), (first, 1)):
        for name in names:
            if table[name].nunique() >= distinct * len(table) and mean_words(table[name]) < 3:
                return name
    return None


def guess_date(table: pd.DataFrame) -> str | None:
    """The first column that is named like a date, or is written like one, and reads as one."""
    named = [name for name in table.columns if _DATE_NAME.search(name)]
    written = [
        name
        for name in table.columns
        if sample_cells(table[name]).str.match(r"\s*\d{1,4}[-/.年]\w{1,9}[-/.月]\d{1,4}").mean()
        > 0.9
    ]
    for name in [*(name for name in named if name in written), *named, *written]:
        try:
            years = parse_years(sample_cells(table[name]))
        except AmbiguousDates:
            return name
        except HandrailError:
            continue
        if years.notna().any() and years.between(1900, 2100).all():
            return name
    return None

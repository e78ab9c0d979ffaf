"""Which columns of a table hold the text, the id and the date."""

import re
from collections.abc import Callable

import pandas as pd

from handrail.formats.cells import AmbiguousDates, parse_years
from handrail.formats.several_sheets import SHEET
from handrail.model.errors import HandrailError, listed
from handrail.model.language import msg
from handrail.study.tables.accident_rows import numbers_pieces
from handrail.study.tables.columns import as_yes_no, without_gaps
from handrail.study.tables.lists import each_item, list_separator
from handrail.study.tables.persons import is_personal

SAMPLE_ROWS = 2_000
# With at least this many words a cell, a column is prose whatever its heading.
PROSE_WORDS = 12
# A further column is coded if it has this share of the longest one's words. That excludes titles.
COMPANION_LENGTH = 0.3
ITEM_WORDS = 3

WORD = r"[㐀-鿿]{1,2}|[^\W\d_㐀-鿿]+"
_TEXT_NAME = re.compile(
    r"narrat|descri|abstract|summary|synopsis|text|story|cause|happened|经过|原因|描述|概况|内容",
    re.IGNORECASE,
)
_ADVICE_NAME = re.compile(r"recommend|corrective|prevent|action|建议|措施|整改", re.IGNORECASE)
_CAUSE_NAME = re.compile(
    r"(?<!be)cause|causal|reason|\bwhy\b|finding|contribut\w+\W?factor|unsafe\W?(?:act|cond)"
    r"|原因|致因|起因(?!物)|不安全(?:行为|状态)",
    re.IGNORECASE,
)
_NOT_A_CAUSE = re.compile(r"death|delay|late|clos|analys[te]\b|\bby\b|死亡|迟报", re.IGNORECASE)
_NUMBER = r"(?:id|no|nr|num|number|ref|reference|#)"
_ID_NAME = re.compile(
    rf"(^|[\W_]|record|report|case|accident|incident|event)({_NUMBER}|acn)\W*$|编号|序号|案号|事故号"
    r"|事故id",
    re.IGNORECASE,
)
_ACCIDENT_ID_NAME = re.compile(
    rf"(?:(?:case|report|accident|incident|event|summary|occurrence)[\W_]*)+{_NUMBER}\W*"
    r"|(?:事故|案例|事件|报告|案件?)(?:编号|序号|号|id)",
    re.IGNORECASE,
)
_BARE_ID_NAME = re.compile(
    rf"(?:(?:claim|doc|document|file|narrative|record|investigation|mishap)[\W_]*)?{_NUMBER}\W*"
    r"|acn|编号|序号",
    re.IGNORECASE,
)
_PERHAPS_ID_NAME = re.compile(r"case|report|accident|incident|claim", re.IGNORECASE)
_LEAST_DISTINCT = 5
_DATE_NAME = re.compile(r"date|when|occurred|year|time|日期|时间|年份|年度|^年$", re.IGNORECASE)
_DATE = r"\s*\d{1,4}\s*[-/.年]\s*\w{1,9}\s*[-/.月]\s*\d{1,4}"
_ACCIDENT_DATE = re.compile(
    r"(?i)accident|incident|event|injur|occur|loss|^do[il]$|事[故发]|发生|受伤"
)
_PAPERWORK_DATE = re.compile(
    r"report|enter|creat|updat|modif|clos|receiv|submi|investig|notif|publi|return|\bdue|review"
    r"|last|inspect"
    r"|报告|上报|录入|填[报表]|结案|批复|发布|认定|申请|整改",
    re.IGNORECASE,
)
_PERSONS_DATE = re.compile(
    r"hire|^doh$|employment|joined|train|expir|built|install|manufact|入职|入厂|参加工作|培训",
    re.IGNORECASE,
)


def sample_cells(column: pd.Series) -> pd.Series:
    """Filled cells from the whole length of a column."""
    filled = column.dropna()
    return filled.iloc[:: len(filled) // SAMPLE_ROWS + 1]


def mean_words(column: pd.Series) -> float:
    cells = sample_cells(column)
    return sum(len(re.findall(WORD, cell)) for cell in cells) / max(len(cells), 1)


def holds_lists(column: pd.Series) -> bool:
    """Whether cells are lists of short items that recur, as keywords are."""
    cells = sample_cells(column)
    separator = list_separator(cells)
    return separator is not None and mean_words(each_item(cells, separator)) < ITEM_WORDS


def guess_text(table: pd.DataFrame) -> tuple[str, ...]:
    """The columns of prose about what happened, in the table's order."""
    words = {name: mean_words(table[name]) for name in table.columns}
    worded = [name for name in table.columns if words[name] >= 2 and not holds_lists(table[name])]
    worded = [name for name in worded if words[name] >= PROSE_WORDS or not is_personal(table[name])]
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
            msg(
                "None of the columns {columns} looks like the text of reports.",
                columns=listed(table.columns),
            ),
            "Name the column with `--text` for `handrail new`, or `text:` in the study file.",
        )
    longest = max(prose, key=words.__getitem__)
    long = [name for name in prose if words[name] >= COMPANION_LENGTH * words[longest]]
    return tuple(
        name
        for name in table.columns
        if name == longest
        or (name in long and not _repeats(table, name, longest))
        or _states_causes(table[name])
    )


def _states_causes(cells: pd.Series) -> bool:
    """Whether a column gives causes in words. It is then coded however short it is."""
    heading, sample = str(cells.name), sample_cells(cells)
    if (
        not _CAUSE_NAME.search(heading)
        or _NOT_A_CAUSE.search(heading)
        or as_yes_no(sample) is not None
    ):
        return False
    return bool(sample.str.contains(r"[^\W\d_]{4}|[㐀-鿿]{2}").mean() > 0.5)


def is_prose(cells: pd.Series) -> bool:
    """Whether a column is text beyond doubt, by its name or its length."""
    return bool(_TEXT_NAME.search(str(cells.name))) or mean_words(cells) >= PROSE_WORDS


def _repeats(table: pd.DataFrame, copy: str, original: str) -> bool:
    """Whether one column summarises another. Summaries often drop negations, so are not coded."""
    pairs = table[[copy, original]].dropna().head(200).to_numpy()
    new = every = 0
    for cells in pairs:
        ours, theirs = ({word[:4] for word in re.findall(WORD, cell.lower())} for cell in cells)
        new, every = new + len(ours - theirs), every + len(ours)
    return new < 0.1 * every


def guess_id(table: pd.DataFrame) -> str | None:
    """A column named like an id, or a first column that always differs. It is never a person's.

    An accident's own number may recur, on a row for each victim or each piece of its text.
    """
    named = [name for name in table.columns if _ID_NAME.search(name)]
    own = [name for name in named if is_accident_number(name)]
    first = [name for name in table.columns[:1] if not _DATE_NAME.search(name)]
    bare = [name for name in table.columns if _BARE_ID_NAME.fullmatch(name)]
    bare += [x for x in table.columns if _PERHAPS_ID_NAME.fullmatch(x) and _is_numbered(table[x])]
    tests: list[tuple[list[str], Callable[[pd.Series], bool]]] = [
        (own, lambda ids: ids.nunique() >= min(_LEAST_DISTINCT, 0.8 * len(ids))),
        (bare, lambda ids: ids.nunique() >= _LEAST_DISTINCT and _stays_together(ids, table)),
        (named, lambda ids: ids.nunique() >= 0.8 * len(ids)),
        (first, lambda ids: ids.nunique() == len(ids)),
        ([*named, *first], lambda ids: _is_numbered(ids) and numbers_pieces(ids, table)),
    ]
    for names, fits in tests:
        for name in names:
            if fits(table[name]) and mean_words(table[name]) < 3 and not is_personal(table[name]):
                return name
    return None


def _is_numbered(cells: pd.Series) -> bool:
    return bool(sample_cells(cells).str.contains(r"\d\s*$").mean() > 0.5)


def is_accident_number(heading: str) -> bool:
    return bool(_ACCIDENT_ID_NAME.fullmatch(heading.strip()))


def _stays_together(ids: pd.Series, table: pd.DataFrame) -> bool:
    """Whether the rows of each id follow one another, in each sheet."""
    ids = (table[SHEET] + ids if SHEET in table else ids).dropna()
    return bool(ids.nunique() >= 0.8 * (ids != ids.shift()).sum())


def guess_date(table: pd.DataFrame) -> str | None:
    """A column that is named or written like a date, and reads as one. It is never a birthday.

    The day of the accident comes before that of the report, and both before a bare year.
    """
    named = [name for name in table.columns if _DATE_NAME.search(name)]
    written = [
        name for name in table.columns if sample_cells(table[name]).str.match(_DATE).mean() > 0.8
    ]
    sheet = [SHEET] if SHEET in table else []
    candidates = [*(name for name in named if name in written), *named, *written, *sheet]
    candidates.sort(key=lambda name: not (name in written and _ACCIDENT_DATE.search(name)))
    for name in sorted(candidates, key=lambda name: bool(_PAPERWORK_DATE.search(name))):
        if _PERSONS_DATE.search(name) or is_personal(table[name]):
            continue
        try:
            years = parse_years(without_gaps(sample_cells(table[name])), strays=True).dropna()
        except AmbiguousDates:
            return name
        except HandrailError:
            continue
        if len(years) and years.between(1900, 2100).mean() > 0.9:
            return name
    return None

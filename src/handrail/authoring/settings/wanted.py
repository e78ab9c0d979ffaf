"""Which list a control offers, by its setting's marks and the settings beside it."""

from dataclasses import dataclass

from handrail.authoring.settings.values import Value
from handrail.formats.setting_marks import Mark

_NO_LIST = (Mark.WORD, Mark.ARC, Mark.SHARE, Mark.SERIES, Mark.PROSE, Mark.ASKED)


@dataclass(frozen=True)
class Wanted:
    """The kinds of thing that a control offers, and the neighbouring settings that decide which."""

    marks: tuple[Mark, ...]
    subject: str = ""
    """The column whose values, the node whose states, or the file whose columns are meant."""
    sheet: str = ""
    codes: tuple[tuple[str, str], ...] = ()
    filtered: bool = True


def wanted_for(value: Value) -> Wanted:
    marks = tuple(x for x in value.setting.marks if isinstance(x, Mark) and x not in _NO_LIST)
    if value.setting.kind == "arc":
        return Wanted((Mark.VARIABLE, Mark.NODE))
    if Mark.STATE in marks:
        return Wanted(marks, _subject(value, Mark.NODE)[0])
    if Mark.OWN_COLUMN in marks or Mark.SHEET in marks:
        file, near = _subject(value, Mark.FILE)
        sheet = near["sheet"].typed if "sheet" in near and Mark.OWN_COLUMN in marks else ""
        return Wanted(marks, file, sheet)
    if Mark.VALUE in marks or Mark.ITEM in marks:
        column, near = _subject(value, Mark.COLUMN)
        codes = near["values"].plain() if near.get("values") not in [None, *value.line] else None
        pairs = tuple((x, y) for x, y in codes.items() if y) if isinstance(codes, dict) else ()
        return Wanted(marks, column, codes=pairs, filtered=value.line[-2].key != "reports")
    return Wanted(marks)


def _subject(value: Value, mark: Mark) -> tuple[str, dict[str, Value]]:
    """The nearest name of this kind that the value is about, and the settings beside that."""
    for holder in value.line[:-1]:
        if holder.name and mark in holder.name.setting.marks:
            return holder.key, {}
        near = {part.key: part for part in holder.parts} if holder.setting.kind == "block" else {}
        for key, part in near.items():
            is_main = mark is Mark.FILE or part.setting.required or key in ("column", "target")
            if is_main and mark in part.setting.marks:
                return part.typed, near
    return "", {}

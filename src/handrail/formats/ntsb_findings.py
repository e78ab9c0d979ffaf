"""The Findings table of an NTSB report. Each row has a category, and then "item - modifier"."""

import re

_CATEGORY = r"(?:Personnel|Environmental|Organizational) issues|Aircraft|Not determined"
_TABLE = re.compile(
    rf"^Findings\n+(?P<rows>(?:{_CATEGORY})\b.{{1,5000}}?)(?=\s*^Factual Information$|\s*\Z)",
    re.MULTILINE | re.DOTALL,
)
# A row that fills its line is joined to the next, like a line of prose.
_ROW_START = re.compile(
    rf"(?:\A|\s*\n|\s(?=\w+ issues ))({_CATEGORY}):?[ \t]+(?=[^\n]*(?:\n[^\n]*)? - )"
)
_ROW = re.compile(rf"^((?:{_CATEGORY}): .+?) - ", re.MULTILINE)


def with_findings_read(text: str) -> str:
    """With each row on one line, as "category: item - modifier"."""

    def read(table: re.Match[str]) -> str:
        before, *cells = _ROW_START.split(table["rows"])
        if before:
            return table[0]
        rows = zip(cells[::2], cells[1::2], strict=True)
        return "Findings\n\n" + "\n".join(f"{kind}: {' '.join(row.split())}" for kind, row in rows)

    return _TABLE.sub(read, text) if "NTSB" in text else text


def findings_of(text: str) -> str | None:
    """The categories and items of a table that has been read, as a list in one cell."""
    table = _TABLE.search(text) if "NTSB" in text else None
    return "; ".join(dict.fromkeys(_ROW.findall(table["rows"]))) or None if table else None

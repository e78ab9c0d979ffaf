"""Which reports and sections a study uses."""

import re
from pathlib import Path

import pandas as pd

from handrail.formats.tables import find_column
from handrail.formats.yaml_files import Source
from handrail.model.errors import HandrailError, listed, located, suggest
from handrail.model.language import Phrase, msg, t
from handrail.study.settings.common import CellTest
from handrail.study.settings.reports import Reports
from handrail.study.tables.cell_tests import apply_test, describe_test
from handrail.study.tables.columns import commonest_cells, looks_blank
from handrail.text.sections import keep_sections, section_headings

MOST_LOST = 0.05
_LONGEST_PLACEHOLDER = 60
_PLACEHOLDER = re.compile(
    r"[\W\d_]*(?:none|nil|redacted|not provided|no (?:narrative|description|details?)\b.*"
    r"|(?:please )?(?:see|refer to) (?:the )?(?:attach\w+|report|file|above)[\w ]{0,20}"
    r"|ditto|(?:same )?as above|同上|[无略]|暂无|待补充|详?见附件\w{0,6})?[\W\d_]*",
    re.IGNORECASE,
)


def has_text(texts: pd.Series) -> pd.Series:
    """A cell such as N/A or "See attached" is a placeholder, and no text."""
    short = texts[texts.str.len() <= _LONGEST_PLACEHOLDER]
    placeholders = [
        text
        for text in short.unique()
        if all(looks_blank(line) or _PLACEHOLDER.fullmatch(line) for line in text.splitlines())
    ]
    return ~short.isin(placeholders).reindex(texts.index, fill_value=False)


def passes_where(
    table: pd.DataFrame, name: str, test: CellTest, settings: Reports, file: Path
) -> tuple[pd.Series, str]:
    """The reports that pass, and the reason to give for the others."""
    if not test.tests_anything:
        raise HandrailError(
            msg("The filter on {name!r} tests nothing.", name=name), "Add `has:` or `is:`."
        )
    cells = table[find_column(table, name)]
    with located(file):
        passed = apply_test(test, cells, settings.decimal).passed.fillna(False).astype(bool)
    condition = Phrase(lambda: describe_test(t("column {name}", name=listed([name])), test))
    if not passed.any():
        held = commonest_cells(cells, most=3) or msg("blank")
        raise HandrailError(
            msg(
                "The filter ({condition}) matches none of the {count:,} reports.",
                condition=condition,
                count=len(table),
            ),
            msg(
                "Its commonest values are {held}. `is` tests the whole cell, `has` a word in "
                "it and `has_item` an item of a list.",
                held=held,
            ),
        )
    return passed, t("not kept by the filter that {condition}", condition=condition)


def kept_sections(texts: pd.Series, names: tuple[str, ...]) -> pd.Series:
    kept = pd.Series([keep_sections(text, names) for text in texts], texts.index, dtype="str")
    if kept.isna().all():
        headings = dict.fromkeys(name for text in texts.head(50) for name in section_headings(text))
        raise HandrailError(
            msg("No report has a section {names}.", names=listed(names)),
            suggest(names[0], headings) or "The texts have no headings: remove `sections`.",
        )
    return kept


def check_few_lost(source: Source, wanted: int, kept: int) -> None:
    """For a study with controls, where dropping records would bias the risks."""
    if kept < (1 - MOST_LOST) * wanted:
        with source.at("reports", "text"):
            raise HandrailError(
                msg(
                    "{lost:,} of {records:,} records have no text to code, and leaving them out "
                    "would distort every risk.",
                    lost=wanted - kept,
                    records=wanted,
                ),
                "Describe the records without an accident as fully as the accidents, or take the "
                "factors from columns with `codebook: none`.",
            )

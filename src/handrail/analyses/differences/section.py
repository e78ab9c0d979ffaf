"""What differs between groups or periods."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from handrail.analyses.differences.figures import difference_dots
from handrail.analyses.differences.results import (
    Contrast,
    Difference,
    DifferenceResults,
    WithDifferences,
)
from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, quoted, sentences
from handrail.report.cells import NONE, p_value_text, share_cell, signed_points, span_text
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.report.selections import MODELLED, Selection, having, in_column
from handrail.stats.shares import Estimate

DRAWN, MOST_NAMED = 12, 3


def differences_section(results: WithDifferences) -> Section:
    blocks = list(_blocks(results.differences)) if results.differences else []
    return Section("differences", t("What differs"), blocks)


def table_anchor(contrast: int) -> str:
    return f"differences-{contrast + 1}"


def sides(pair: Contrast) -> tuple[str, str]:
    many = t("{count} other groups", count=len(pair.against)) if pair.against[MOST_NAMED:] else ""
    return (
        _years(pair.group) or quoted(pair.group),
        _years(pair.against) or many or quoted(pair.against),
    )


def side_reports(found: DifferenceResults, pair: Contrast, one: Difference) -> list[Selection]:
    """Those with the factor in the group, and in the others."""
    return [having(one.name) + in_column(found.by, *side) for side in (pair.group, pair.against)]


def _years(values: Sequence[str]) -> str:
    """Those that follow each other are given as a span. Empty if the values are no years."""
    if not all(re.fullmatch(r"(19|20)[0-9]{2}", value) for value in values):
        return ""
    runs = groupby(enumerate(sorted(values)), key=lambda entry: int(entry[1]) - entry[0])
    spans = ([year for _, year in run] for _, run in runs)
    years = in_words([f"{one[0]}–{one[-1]}" if one[1:] else one[0] for one in spans])
    return t("{years}", years=years)


def _blocks(found: DifferenceResults) -> Iterator[Block]:
    method = t(
        "Reports are grouped by “{by}”. A difference is called clear at a "
        "false-discovery rate of {rate} over all comparisons (Benjamini-Hochberg). It must pass "
        "Fisher's exact test and, where it is adjusted, a logistic score test too. These are "
        "shares of reports, not accident rates, and groups may also differ in how they report.",
        by=found.by,
        rate=percent(found.false_discovery),
    )
    blank = t(
        "The column is blank in {reports}, left out here.", reports=counted(found.blank, "report")
    )
    yield Paragraph(sentences(method, blank if found.blank else None))
    for at, pair in enumerate(found.contrasts):
        if not pair.differences:
            continue
        group, against = sides(pair)
        adjusted = any(one.adjusted for one in pair.differences)
        if len(found.contrasts) == 1 or pair.differences[0].clear:
            yield Figure(
                t(
                    "The largest differences: {group} against {against}",
                    group=group,
                    against=against,
                ),
                t(
                    "Crude differences, with 95% intervals. Blue marks a clear one; a grey one "
                    "may come from chance, or from what the table adjusts for."
                ),
                rows_opening(
                    difference_dots(pair.differences[:DRAWN]),
                    (side_reports(found, pair, one)[0] for one in pair.differences[:DRAWN]),
                ),
            )
        yield Table(
            t("Shares in {group} and in {against}", group=group, against=against),
            sentences(
                t("Differences are in percentage points. Small figures are 95% intervals."),
                _adjustment(pair) if adjusted else "",
            ),
            [
                t("Factor or outcome"),
                group,
                against,
                t("Crude difference"),
                *([t("Adjusted difference")] if adjusted else []),
                t("q-value"),
            ],
            [_row(one, adjusted, *side_reports(found, pair, one)) for one in pair.differences],
            shown=DRAWN,
            anchor=table_anchor(at),
        )


def _adjustment(pair: Contrast) -> str:
    held = t(
        "The adjusted difference allows for {held}. It is given where chance alone does not "
        "explain the crude one.",
        held=pair.allowed_for.in_words(),
    )
    texts = t("How much a report says is allowed for only in what a writer may leave out.")
    return sentences(held, texts if pair.allowed_for.length else "")


def points_cell(difference: Estimate | None) -> Cell:
    if difference is None:
        return Cell(NONE)
    return Cell(
        signed_points(difference.value), span_text(*map(signed_points, difference.interval))
    )


def _row(one: Difference, adjusted: bool, inside: Selection, outside: Selection) -> Row:
    return Row(
        [
            Cell(one.name),
            share_cell(one.in_group).opening(inside),
            share_cell(one.in_others).opening(outside),
            points_cell(one.difference),
            *([points_cell(one.adjusted)] if adjusted else []),
            Cell(p_value_text(one.q_value), t("clear difference") if one.clear else ""),
        ],
        reports=inside + outside[1:] + MODELLED,
    )

"""What differs between groups or periods."""

from collections.abc import Iterator

from handrail.analyses.differences.figures import difference_dots
from handrail.analyses.differences.results import (
    Contrast,
    Difference,
    DifferenceResults,
    WithDifferences,
)
from handrail.model.language import t
from handrail.model.wording import counted, percent, quoted, sentences
from handrail.report.cells import p_value_text, share_cell, share_text, signed_points, span_text
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table

DRAWN = 12


def differences_section(results: WithDifferences) -> Section:
    blocks = list(_blocks(results.differences)) if results.differences else []
    return Section("differences", t("What differs"), blocks)


def differences_findings(results: WithDifferences) -> Iterator[Paragraph]:
    if (found := results.differences) is None:
        return
    clear = [(pair, one) for pair in found.contrasts for one in pair.differences if one.clear]
    if not clear:
        verdict = t(
            "None of the {count:,} differences is beyond chance. Small groups can hide real ones.",
            count=sum(len(pair.differences) for pair in found.contrasts),
        )
        yield Paragraph(
            sentences(
                _compared(found.contrasts[0]) if len(found.contrasts) == 1 else None, verdict
            ),
            lead=t("Nothing clearly differs by “{by}”.", by=found.by),
        )
        return
    pair, most = max(clear, key=lambda entry: abs(entry[1].difference.value))
    group, against = _sides(pair)
    text = t(
        "Its share is {first} in {group} and {second} in {against}.",
        first=share_text(most.in_group),
        second=share_text(most.in_others),
        group=group,
        against=against,
    )
    others = list(dict.fromkeys(one.name for _, one in clear if one.name != most.name))
    more = t("Also beyond chance: {names}.", names=quoted(others, most=2)) if others else None
    lead = t("By “{by}”, “{name}” differs most.", by=found.by, name=most.name)
    yield Paragraph(sentences(text, more), lead=lead)


def _compared(pair: Contrast) -> str:
    group, against = _sides(pair)
    return t(
        "Compared are {group} ({first}) and {against} ({second}).",
        group=group,
        against=against,
        first=counted(max(one.in_group.total for one in pair.differences), "report"),
        second=counted(max(one.in_others.total for one in pair.differences), "report"),
    )


def _sides(pair: Contrast) -> tuple[str, str]:
    return quoted(list(pair.group)), quoted(list(pair.against))


def _blocks(found: DifferenceResults) -> Iterator[Block]:
    method = t(
        "Reports are grouped by “{by}”. A difference is called clear at a "
        "false-discovery rate of {rate} over all comparisons (Fisher's exact test, "
        "Benjamini-Hochberg). These are shares of reports, not accident rates, and "
        "groups may also differ in how they report.",
        by=found.by,
        rate=percent(found.false_discovery),
    )
    blank = t(
        "The column is blank in {reports}, left out here.", reports=counted(found.blank, "report")
    )
    yield Paragraph(sentences(method, blank if found.blank else None))
    for pair in found.contrasts:
        if not pair.differences:
            continue
        group, against = _sides(pair)
        if len(found.contrasts) == 1 or pair.differences[0].clear:
            yield Figure(
                t(
                    "The largest differences: {group} against {against}",
                    group=group,
                    against=against,
                ),
                t("Lines are 95% intervals. Blue marks a clear difference."),
                difference_dots(pair.differences[:DRAWN]),
            )
        yield Table(
            t("Shares in {group} and in {against}", group=group, against=against),
            t("Differences are in percentage points. Small figures are 95% intervals."),
            [t("Factor or outcome"), group, against, t("Difference"), t("q-value")],
            [_row(one) for one in pair.differences],
            shown=DRAWN,
        )


def _row(one: Difference) -> Row:
    low, high = map(signed_points, one.difference.interval)
    return Row(
        [
            Cell(one.name),
            share_cell(one.in_group),
            share_cell(one.in_others),
            Cell(signed_points(one.difference.value), span_text(low, high)),
            Cell(p_value_text(one.q_value), t("clear difference") if one.clear else ""),
        ]
    )

"""What differs between groups or periods."""

from collections.abc import Iterator

from handrail.model.language import t
from handrail.model.wording import counted, percent, quoted, sentences
from handrail.report.cells import share_cell, share_text
from handrail.report.chart_parts import Rows, layer, named_rows, value_labels
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Spec, Table
from handrail.report.style import BLUE, MUTED
from handrail.study.results import Results
from handrail.study.results.differences import Contrast, Difference, DifferenceFindings

DRAWN = 12


def differences_section(results: Results) -> Section:
    blocks = list(_blocks(results.differences)) if results.differences else []
    return Section("differences", t("What differs"), blocks)


def differences_findings(results: Results) -> Iterator[Paragraph]:
    if (found := results.differences) is None:
        return
    clear = [(pair, one) for pair in found.contrasts for one in pair.differences if one.clear]
    if not clear:
        yield Paragraph(
            t(
                "None of the {count:,} differences is beyond chance. Small groups can hide "
                "real ones.",
                count=sum(len(pair.differences) for pair in found.contrasts),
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
    more = others and t("Also beyond chance: {names}.", names=quoted(others, most=2))
    lead = t("By “{by}”, “{name}” differs most.", by=found.by, name=most.name)
    yield Paragraph(sentences(text, more or None), lead=lead)


def _sides(pair: Contrast) -> tuple[str, str]:
    return quoted(list(pair.group)), quoted(list(pair.against))


def _blocks(found: DifferenceFindings) -> Iterator[Block]:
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
                _dots(pair.differences[:DRAWN]),
            )
        yield Table(
            t("Shares in {group} and in {against}", group=group, against=against),
            t("Differences are in percentage points. Small figures are 95% intervals."),
            [t("Factor or outcome"), group, against, t("Difference"), t("q-value")],
            [_row(one) for one in pair.differences],
            shown=DRAWN,
        )


def _points(share: float) -> str:
    return f"{100 * share:+.1f}".replace("-", "−")


def _row(one: Difference) -> Row:
    low, high = map(_points, one.difference.interval)
    q_value = "< 0.001" if one.q_value < 0.001 else f"{one.q_value:.3f}"
    return Row(
        [
            Cell(one.name),
            share_cell(one.in_group),
            share_cell(one.in_others),
            Cell(_points(one.difference.value), t("{low} to {high}", low=low, high=high)),
            Cell(q_value, t("clear difference") if one.clear else ""),
        ]
    )


def _dots(differences: tuple[Difference, ...]) -> Spec:
    rows: Rows = [
        {
            "points": 100 * one.difference.value,
            "low": 100 * one.difference.interval[0],
            "high": 100 * one.difference.interval[1],
            "value": _points(one.difference.value),
            "colour": BLUE if one.clear else MUTED,
        }
        for one in differences
    ]
    x = {
        "field": "points",
        "type": "quantitative",
        "axis": {
            "title": t("Difference in percentage points"),
            "tickCount": 6,
            "gridColor": MUTED,
            "gridOpacity": {"expr": "datum.value == 0 ? 0.6 : 0"},
        },
    }
    colour = {"field": "colour", "type": "nominal", "scale": None}
    layers = [
        layer("rule", {"strokeWidth": 1.5}, x="low", x2={"field": "high"}, color=colour),
        layer("circle", {"size": 60, "opacity": 1}, x=x, color=colour),
        value_labels("high"),
    ]
    return named_rows([one.name for one in differences], rows, layers)

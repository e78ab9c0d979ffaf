"""The section on how the accidents happened."""

from collections.abc import Iterator
from dataclasses import replace

from handrail.analyses.events.figures import group_bars
from handrail.analyses.events.results import FactorGroup, WithEvents
from handrail.analyses.factor_reports import reports_of
from handrail.analyses.factors.section import factor_table
from handrail.analyses.factors.severity_wording import severity_note
from handrail.model.language import in_every_language, t
from handrail.model.wording import counted, node_label, sentences
from handrail.report.cells import share_text
from handrail.report.charts.chart_parts import rows_opening
from handrail.report.content import Block, Figure, Paragraph, Section
from handrail.study.variables import NOT_STATED

STATES_DRAWN, ROWS_SHOWN = 10, 5


def events_section(results: WithEvents) -> Section:
    blocks = [block for group in results.events_and_settings for block in _blocks(results, group)]
    opening = sentences(
        t(
            "An event is what happened, and a setting is where, with what or during which work. "
            "Neither is a fault, so they are not ranked among the causes. A common setting may "
            "only be common work."
        ),
        t("Each row of a table has quotes. Small figures are 95% intervals."),
        severity_note(results.severity),
    )
    title = t("How the accidents happened")
    return Section("events", title, [Paragraph(opening), *blocks] if blocks else [])


def _blocks(results: WithEvents, group: FactorGroup) -> Iterator[Block]:
    rows, outcome = results.rows_of(group), results.severity
    stated = [row for row in rows if row.state != NOT_STATED]
    if not stated:
        return
    told = t(
        "Stated for {count:,} of {accidents} ({share}). Shares are of all of them.",
        count=group.stated.count,
        accidents=counted(group.stated.total, "accident"),
        share=share_text(group.stated),
    )
    if stated[1:]:
        drawn = stated[:STATES_DRAWN] if stated[0].one_of else stated
        yield Figure(
            _title(group),
            sentences(
                told,
                t("An accident counts once, under one of these.") if stated[0].one_of else None,
                t("The table has the rarer ones.") if len(drawn) < len(stated) else None,
            ),
            rows_opening(
                group_bars(drawn, outcome.name if outcome else None), map(reports_of, drawn)
            ),
        )
    title = t("{title}, with quotes", title=_title(group))
    table = factor_table(title, "" if stated[1:] else told, rows, outcome)
    yield replace(table, shown=ROWS_SHOWN)


def _title(group: FactorGroup) -> str:
    """Those that handrail gives are stored in the study's language."""
    own = ("Events", "Events on the way", "Settings", "Further settings")
    return next((t(x) for x in own if group.title in in_every_language(x)), node_label(group.title))


def events_methods(results: WithEvents) -> str | None:
    if not results.events_and_settings:
        return None
    return sentences(
        t(
            "Factors are settings, causes or events, and no learned arc runs against that order. "
            "Only causes are ranked."
        ),
        t(
            "A dimension whose factors exclude each other is one variable, with the further "
            "state “not stated”. Where sources disagree on it, people's decisions come first, "
            "then columns, a language model and the cues."
        )
        if any(row.one_of for row in results.factors)
        else None,
    )

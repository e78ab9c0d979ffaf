"""The states of a factor or of the outcome, with the reports in each."""

from nicegui import ui

from handrail.authoring.settings.previews import Counts
from handrail.model.language import t
from handrail.workbench.controls import hint

_MOST = 12


def show_counts(found: list[Counts]) -> None:
    """Of the several factors that a column of lists gives, each shows the reports that have it."""
    pairs = [(one.name, one.states[0][1]) for one in found] if found[1:] else []
    for one in found[:1] if not pairs else ():
        pairs = one.states
        hint(one.description)
    with ui.row().classes("gap-1"):
        for state, count in pairs[:_MOST]:
            with ui.row().classes("study-count no-wrap"):
                ui.label(state)
                ui.label(f"{count:,}").classes("font-bold")
        if pairs[_MOST:]:
            hint(t("{count:,} more are not shown", count=len(pairs) - _MOST))

"""A budget slider, with the best set of measures that the budget can pay for."""

from math import ceil, floor, log10
from typing import Any

from nicegui import ui

from handrail.analyses.measures.results import MeasureResults
from handrail.analyses.measures.section import advice, any_budget_section, measures_section
from handrail.analyses.measures.settings import Measures
from handrail.analyses.study_file import read_study
from handrail.formats.yaml_edits import remove_key
from handrail.model.language import t
from handrail.report.content import Section
from handrail.workbench import sections
from handrail.workbench.measure_form import measure_form
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    if (results := sections.study_results(tab)) is None:
        return
    settings: Measures | None = read_study(tab.workspace.path).content.measures
    if results.measures is None or settings is None:
        sections.explain(t("This study lists no measures, each with its cost and its effect."))
        measure_form(tab, results, list(settings.options) if settings else [])
        return
    found, whole = results.measures, measures_section(results)
    # The section opens with the advice, which stands under the slider here.
    as_run = await sections.rendered([Section(whole.anchor, whole.heading, whole.blocks[1:])])
    otherwise = await sections.rendered([any_budget_section(found)])
    sections.add_styles()
    measure_form(tab, results, list(settings.options))
    _BudgetSlider(tab, found, settings.budget, as_run, otherwise)


class _BudgetSlider:
    def __init__(
        self, tab: Tab, found: MeasureResults, budget: float | None, as_run: str, otherwise: str
    ) -> None:
        self._tab, self._found = tab, found
        self._saved = budget
        self._showing = False
        most = max(sum(one.measure.cost for one in found.plan.measures), budget or 0) or 1
        step = 10.0 ** floor(log10(most / 20))
        with ui.column().classes(f"{sections.PAPER_WIDTH} gap-1 min-h-[190px] text-base"):
            with ui.row().classes("w-full items-center no-wrap gap-6"):
                self._box = ui.number(t("Budget"), min=0, placeholder=t("No limit"))
                self._box.props("outlined dense stack-label")
                ui.label(found.currency).classes("whitespace-nowrap")
                self._slider = ui.slider(min=0, max=ceil(most / step) * step, step=step)
                self._slider.props["aria-label"] = t("Budget")
            with ui.column().classes("gap-1").props("id=advice role=status"):
                self._lead, self._text = ui.label().classes("text-lg font-bold"), ui.label()
            self._note = ui.label().classes("bench-muted text-sm").props("id=budget-note")
        self._as_run, self._otherwise = sections.paper(as_run), sections.paper(otherwise)
        self._show(budget)
        self._slider.on_value_change(lambda event: self._show(event.value))
        self._slider.on("change", lambda event: self._save(event.args))
        for event in ("blur", "keydown.enter"):
            self._box.on(event, lambda: self._save(self._box.value))

    def _show(self, budget: float | None) -> None:
        if self._showing:  # moving the slider from here calls this again, with a clamped value
            return
        self._showing = True
        self._box.value = budget
        self._slider.value = self._slider.max if budget is None else min(budget, self._slider.max)
        self._showing = False
        said, as_run = advice(self._found, budget), budget == self._found.plan.budget
        self._lead.text, self._text.text = said.lead, said.text
        self._as_run.visible, self._otherwise.visible = as_run, not as_run
        saved = not as_run and budget == self._saved
        self._note.text = t("This budget is saved. Press Run for its interval.") if saved else ""

    def _save(self, budget: float | None) -> None:
        def change(study: Any) -> None:
            if budget is None:
                remove_key(study, "measures", "budget")
            else:
                study["measures"]["budget"] = int(budget) if budget == int(budget) else budget

        try:
            if budget != self._saved:
                self._tab.edit_study(change)
                self._saved = budget
        finally:
            self._show(self._saved)

"""The budget, its currency and the objective; and a slider that shows what a budget can buy."""

from collections.abc import Callable
from functools import partial
from math import ceil, floor, log10

from nicegui import ui

from handrail.analyses.measures.results import MeasureResults
from handrail.analyses.measures.section import advice, any_budget_section, measures_section
from handrail.analyses.measures.settings import Measures
from handrail.analyses.results import Results
from handrail.authoring.structures.measures import set_budget, set_measures_key
from handrail.authoring.structures.typed import amount_text
from handrail.model.language import t
from handrail.report.content import Section
from handrail.workbench.controls import hint, text_box
from handrail.workbench.editor import Editor
from handrail.workbench.editor.forms import choice
from handrail.workbench.sections import paper, rendered

OBJECTIVES = {
    "curve": "The rise in the timeline's main curve",
    "risk": "The fall in risk",
    "relative-risk": "The share of the risk that goes",
    "outcomes": "The severe accidents that they would have touched",
    "top-event": "The fall in the fault tree's top event",
    "accidents": "The accidents that they would have touched",
}


class Budget:
    def __init__(self, editor: Editor) -> None:
        self._editor, settings = editor, editor.settings or Measures()
        self._show: Callable[[float | None], None] = lambda budget: None
        offered = filter(None, [*editor.choices.objectives, settings.objective])
        usable = {key: t(OBJECTIVES[key]) for key in offered}
        default = next(iter(usable.values()), "")
        objectives = {"": t("{objective} (the default)", objective=default), **usable}
        with ui.row().classes("w-full no-wrap gap-2 mt-2"):
            self._box = text_box(t("Budget"), _text(settings.budget)).classes("max-w-40")
            self._box.props("stack-label").props["placeholder"] = t("No limit")
            currency = text_box(t("Currency"), settings.currency).classes("max-w-44")
            self._objective = choice(t("Judge measures by"), objectives, settings.objective or "")
        self._box.on("change", lambda event: self._save(event.args))
        currency.on("change", lambda event: self._save_currency(event.args))
        self._objective.on_value_change(self._save_objective)

    @property
    def _settings(self) -> Measures:
        return self._editor.settings or Measures()

    async def _save(self, text: str) -> None:
        title = t("Set the budget to {budget}", budget=text.strip() or t("No limit"))
        try:
            await self._editor.save(title, partial(set_budget, text=text))
        finally:
            self._show(self._settings.budget)

    async def _save_currency(self, text: str) -> None:
        edit = partial(set_measures_key, key="currency", value=text.strip())
        await self._editor.save(t("Changed the currency"), edit)

    async def _save_objective(self) -> None:
        if (chosen := self._objective.value or None) != self._settings.objective:
            edit = partial(set_measures_key, key="objective", value=chosen)
            try:
                await self._editor.save(t("Changed what measures are judged by"), edit)
            finally:
                self._objective.value = self._settings.objective or ""

    async def draw_advice(self, results: Results, found: MeasureResults) -> None:
        whole = measures_section(results)
        # The section opens with the advice, which stands under the slider here.
        as_run = await rendered([Section(whole.anchor, whole.heading, whole.blocks[1:])])
        otherwise = await rendered([any_budget_section(found)])
        costs = sum(one.measure.cost for one in found.plan.measures)
        most = max(costs, self._settings.budget or 0) or 1
        step = 10.0 ** floor(log10(most / 20))
        end = ceil(most / step) * step
        with ui.column().classes("w-full gap-1 min-h-[170px] text-base"):
            hint(t("Drag the slider to change the budget, and see what it can buy.")).classes(
                "text-sm"
            )
            slider = ui.slider(min=0, max=end, step=step).classes("px-2")
            slider.props["aria-label"] = t("Budget")
            with ui.column().classes("gap-1").props("id=advice role=status"):
                lead, text = ui.label().classes("text-lg font-bold"), ui.label()
        papers = paper(as_run), paper(otherwise)
        moving = False

        def advise(budget: float | None) -> None:
            said, drawn = advice(found, budget), budget == found.plan.budget
            lead.text, text.text = said.lead, said.text
            papers[0].visible, papers[1].visible = drawn, not drawn

        def show(budget: float | None) -> None:
            nonlocal moving
            if not slider.is_deleted:
                moving, slider.value = True, end if budget is None else min(budget, end)
                moving = False
                advise(budget)

        def drag() -> None:
            if not moving:
                self._box.value = _text(slider.value)
                advise(slider.value)

        self._show = show
        show(self._settings.budget)
        slider.on_value_change(drag)
        # Arrow keys give a change each, and only the last is worth a line in the history.
        slider.on(
            "change",
            lambda event: self._save(_text(event.args)),
            throttle=0.6,
            leading_events=False,
        )


def _text(budget: float | None) -> str:
    return "" if budget is None else amount_text(budget)

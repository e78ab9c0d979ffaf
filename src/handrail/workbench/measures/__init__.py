"""List the measures and their budget, and see the best set that it can pay for."""

from collections.abc import Hashable, Sequence
from functools import partial

from nicegui import ui

from handrail.analyses.results import Results
from handrail.analyses.suggestions.results import Target
from handrail.authoring.structures import measures as edits
from handrail.authoring.structures.measures import TypedEffect, TypedMeasure
from handrail.model.language import t
from handrail.workbench.controls import PRIMARY, hint
from handrail.workbench.editor import Editor
from handrail.workbench.editor.rows import button, row
from handrail.workbench.measures.budget import Budget
from handrail.workbench.measures.measure_form import measure_form
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    purpose = t("List what you could do and what it costs, to find the best set for your budget.")
    await _MeasuresEditor(tab, t("Measures"), purpose).open()


class _MeasuresEditor(Editor):
    key = "measures"

    @property
    def layout(self) -> Hashable:
        return None

    @property
    def has_results(self) -> bool:
        return bool(self.settings and self.settings.options)

    def draw(self) -> None:
        self.listing(self._measures).props("role=list id=measures-list")
        with ui.row().classes("items-center"):
            add = ui.button(t("Add a measure"), on_click=lambda: measure_form(self, TypedMeasure()))
            add.props(PRIMARY)
            self.more_settings()
        self._starting = ui.expansion(
            t("Start from a suggested measure"), value=not self.has_results
        )
        with self._starting.props("dense :duration=0").classes(
            "w-full border border-(--faint) rounded"
        ):
            self._suggested = ui.column().classes("w-full gap-0 max-h-80 overflow-auto no-wrap")
        self.kept_current(self._suggest)
        self._budget = Budget(self)

    async def show_results(self) -> None:
        self.redraw_lists()
        await super().show_results()

    async def draw_results(self, results: Results) -> bool:
        if results.measures:
            await self._budget.draw_advice(results, results.measures)
        return results.measures is not None

    def _measures(self) -> None:
        if not (listed := edits.listed_measures(self.study, self.choices)):
            ui.label(t("This study lists no measures yet."))
        if not listed and self.tab.workspace.results is None:
            hint(t("Suggestions appear here when the study has run."))
        for one in listed:
            cost = t("It costs {cost}.", cost=f"{one.cost} {self.settings.currency}".strip())
            with row(one.name, cost, *map(self._effect, one.effects)):
                button(t("Edit"), partial(measure_form, self, one, one.name), one.name)
                title = t("Removed the measure “{name}”", name=one.name)
                remove = partial(self.save, title, partial(edits.remove_measure, name=one.name))
                button(t("Remove"), remove, one.name).props("color=negative")

    def _suggest(self) -> None:
        results, listed = self.tab.workspace.results, self.settings.options if self.settings else ()
        targets: Sequence[Target] = ()
        if isinstance(results, Results) and results.suggestions:
            targets = results.suggestions.targets
        every = (one for target in targets for one in target.measures)
        usable = [one for one in every if one.removes and one.text not in listed]
        self._starting.visible = bool(usable)
        with self._suggested.clear():
            hint(
                t("They come from a general, model-written list. Give your own costs and effects.")
            )
            with ui.column().classes("w-full gap-0").props("role=list"):
                for one in usable:
                    start = TypedMeasure(one.text, "", [TypedEffect(one.removes or "")])
                    with row(one.text, t("It acts on “{name}”.", name=one.removes)):
                        button(t("Use"), partial(measure_form, self, start), one.text)

    def _effect(self, effect: TypedEffect) -> str:
        name, least = self.choices.removable.get(effect.factor, effect.factor), effect.least
        if effect.most in ("", least):
            return t("It removes {share} of “{name}”.", share=least, name=name)
        return t(
            "It removes {least} to {most} of “{name}”.", least=least, most=effect.most, name=name
        )

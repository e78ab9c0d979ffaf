"""The form for a measure: its cost, and its share of each factor."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from handrail.authoring.structures.measures import TypedEffect, TypedMeasure, save_measure
from handrail.authoring.structures.tree import own_events
from handrail.model.language import t
from handrail.workbench.controls import hint, text_box
from handrail.workbench.editor import Editor
from handrail.workbench.editor.forms import Rows, choice


def measure_form(editor: Editor, measure: TypedMeasure, listed_as: str | None = None) -> None:
    events = own_events(editor.study.content.fault_tree)
    factors = {**editor.choices.removable, **{one: one for one in events}}

    def draw(effect: TypedEffect) -> Callable[[], TypedEffect]:
        factor = choice(t("Factor that it acts on"), factors, effect.factor or None)
        least = text_box(t("Removes, %"), effect.least).classes("max-w-36")
        most = text_box(t("Up to, %"), effect.most).classes("max-w-28")
        return lambda: TypedEffect(factor.value or "", least.value, most.value)

    title = t("Edit “{name}”", name=listed_as) if listed_as else t("Add a measure")
    with editor.form(title) as form:
        name = text_box(t("Safety measure"), measure.name).props("autofocus")
        with ui.row().classes("no-wrap items-center"):
            cost = text_box(t("Cost"), measure.cost).classes("max-w-48")
            ui.label(editor.settings.currency if editor.settings else "").classes("shrink-0")
        hint(t("Give the share of each factor that it would remove, or a range if you are unsure."))
        rows = Rows(measure.effects, draw, TypedEffect(), t("Add another factor"))

    async def save() -> None:
        new = TypedMeasure(name.value, cost.value, rows.values)
        await editor.save(
            t(
                "Changed “{name}”" if listed_as else "Added the measure “{name}”",
                name=new.name.strip(),
            ),
            partial(save_measure, choices=editor.choices, name=listed_as, measure=new),
        )

    form.open(save)

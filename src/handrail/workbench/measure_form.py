"""Add a measure to the study, or take one out."""

from collections.abc import Callable, Sequence
from typing import Any

from nicegui import ui

from handrail.analyses.results import Results
from handrail.formats.yaml_edits import remove_key
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.sections import PAPER_WIDTH
from handrail.workbench.tab import Tab


def measure_form(tab: Tab, results: Results, listed: Sequence[str]) -> None:
    factors = [
        one.state if one.one_of else one.factor
        for one in results.factors
        if (one.one_of or not one.graded) and one.kind != "event" and not one.kept_out
    ]

    async def save(change: Callable[[Any], None]) -> None:
        tab.edit_study(change)
        await tab.workspace.run()

    async def add() -> None:
        title, ends = (name.value or "").strip(), [least.value, most.value]
        if not (title and acts_on.value) or None in (cost.value, *ends):
            raise HandrailError(t("Fill in every box."))
        if not 0 <= ends[0] <= ends[1] <= 100:
            raise HandrailError(t("Give two shares from 0 to 100, the smaller first."))
        if title in listed:
            raise HandrailError(t("“{name}” exists already.", name=title), t("Rename it."))
        removes = {factor: [f"{end:g}%" for end in ends] for factor in acts_on.value}

        def put(study: Any) -> None:
            study["measures"] = study.get("measures") or {"options": {}}
            study["measures"]["options"][title] = {"cost": cost.value, "removes": removes}

        await save(put)

    def remove(study: Any) -> None:
        if len(listed) == 1:
            remove_key(study, "measures")
        else:
            key = next(key for key in study["measures"]["options"] if str(key) == unwanted.value)
            remove_key(study, "measures", "options", key)

    panel = ui.expansion(t("Add or remove a measure"), value=not listed)
    # No animation, since clicks on a field are lost while it slides into place.
    with panel.props("dense :duration=0").classes(f"{PAPER_WIDTH} border rounded"):
        with ui.grid(columns=3).classes("w-full gap-y-0 items-end"):
            name, cost = ui.input(t("Safety measure")), ui.number(t("Cost"), min=0)
            acts_on = ui.select(factors, label=t("Factors that it acts on"), multiple=True)
            least = ui.number(t("Removes at least, %"), min=0, max=100)
            most = ui.number(t("Removes at most, %"), min=0, max=100)
            ui.button(t("Add and run"), on_click=add).props("unelevated")
        if listed:
            with ui.grid(columns=3).classes("w-full items-end"):
                unwanted = ui.select(list(listed), label=t("Measure to remove"))
                button = ui.button(t("Remove and run"), on_click=lambda: save(remove))
                button.props("outline").bind_enabled_from(unwanted, "value", backward=bool)

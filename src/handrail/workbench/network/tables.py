"""A node's conditional probability table, a page of rows at a time."""

from collections.abc import Callable
from math import ceil, prod

import numpy as np
from nicegui import ui

from handrail.authoring.file_names import free_name
from handrail.authoring.table_edits import edit_table, has_plain_table
from handrail.model.language import t
from handrail.workbench.network.drawing import state_labels
from handrail.workbench.network.shown_network import ShownNetwork
from handrail.workbench.tab import Tab

PAGE_ROWS = 12
_SHORT_LABEL, _FEW_STATES = 12, 5
Place = tuple[int, ...]


def open_table(tab: Tab, shown: ShownNetwork, name: str) -> None:
    net, path = shown.net, tab.workspace.path
    table = net.table(name)
    editable = not tab.workspace.is_study and has_plain_table(net, name)
    parents = [state_labels(net.node(parent)) for parent in net.parents(name)]
    states, count = state_labels(net.node(name)), prod(table.shape[:-1])
    digits = 6 if editable or len(states) <= _FEW_STATES else 3
    typed: dict[Place, str] = {}

    def keeper(place: Place) -> Callable[..., None]:
        return lambda event: typed.update({place: event.value})

    def show_row(row: Place) -> None:
        given = [labels[at] for labels, at in zip(parents, row, strict=True)]
        for label in given:
            _cell("td", label).classes("text-left" + " min-w-40" * (len(label) > _SHORT_LABEL))
        for at, state in enumerate(states):
            text = typed.get((*row, at), f"{table[(*row, at)]:.{digits}g}")
            if not editable:
                _cell("td", text).classes("text-right")
                continue
            with ui.element("td"):
                field = ui.input(value=text, on_change=keeper((*row, at)))
                field.props("dense input-class=text-right").classes("w-24 ml-auto")
                field.props["aria-label"] = ", ".join([*given, state])

    def show_page(number: int | None) -> None:
        first = ((number or 1) - 1) * PAGE_ROWS
        with body.clear():
            for row in range(first, min(first + PAGE_ROWS, count)):
                with ui.element("tr"):
                    show_row(tuple(map(int, np.unravel_index(row, table.shape[:-1]))))

    def save() -> None:
        if typed:
            with tab.saving_model():
                edit_table(path, name, typed)
            ui.navigate.reload()
        dialog.close()

    def save_copy() -> None:
        copy = free_name(path)
        # The typed numbers belong to the table as this tab saw it.
        with tab.saving_model():
            edit_table(path, name, typed, copy)
        tab.workspace.open(copy)

    with ui.dialog(value=True) as dialog, ui.card().style("max-width: 94vw"):
        ui.label(shown.title(name)).classes("text-lg font-bold")
        ui.label(_about(tab, editable)).classes("bench-muted max-w-xl")
        with ui.element("q-markup-table").props("dense flat bordered").classes("w-full"):
            with ui.element("thead"), ui.element("tr"):
                for parent in net.parents(name):
                    _cell("th", shown.title(parent)).classes("text-left")
                for state in states:
                    _cell("th", f"P({state})").classes("text-right")
            body = ui.element("tbody")
        show_page(1)
        if count > PAGE_ROWS:
            pages = ui.pagination(1, ceil(count / PAGE_ROWS), direction_links=True)
            pages.props("max-pages=9 boundary-numbers")
            pages.on_value_change(lambda event: show_page(event.value))
        with ui.row():
            if editable:
                ui.button(t("Save"), on_click=save).props("unelevated")
                ui.button(t("Save as a copy"), on_click=save_copy).props("outline")
            ui.button(t("Close"), on_click=dialog.close).props("flat")
    # A click beside the table would close it, and lose what was typed.
    dialog.props("persistent" * editable).on("hide", dialog.delete)


def _cell(tag: str, text: str) -> ui.element:
    with ui.element(tag) as cell:
        ui.label(text).classes("whitespace-normal")
    return cell


def _about(tab: Tab, editable: bool) -> str:
    if tab.workspace.is_study:
        return t(
            "A study's tables are learned at each run. To type your own numbers, download the "
            "model and open that file."
        )
    if editable:
        return t("Each row must sum to 1. Saving changes the model file.")
    return t("This table follows from a gate, a noisy node or a decision, and cannot be edited.")

"""Finding a setting by any of its words."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from handrail.authoring.settings.wording import TRAIL, settings_with
from handrail.formats.yaml_files import KeyPath
from handrail.model.language import t
from handrail.workbench.controls import hint

_MOST = 30


def show_found(words: str, go: Callable[[KeyPath], object]) -> None:
    found = settings_with(words)
    if not found:
        hint(t("No setting has these words. Try fewer, or others."))
    with ui.list().props("separator").classes("w-full"):
        for line in found[:_MOST]:
            keys = tuple(setting.key for setting in line)
            with ui.item(on_click=partial(go, keys)), ui.item_section():
                ui.item_label(TRAIL.join(setting.label for setting in line)).classes("font-bold")
                ui.item_label(line[-1].help).props("caption")

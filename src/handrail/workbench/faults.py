"""An error as the browser shows it: by the controls' names, with a link to the one at fault."""

from nicegui import ui

from handrail.model.errors import HandrailError
from handrail.model.language import t


def fault_text(error: HandrailError) -> str:
    return str(error)


def fault_link(error: HandrailError) -> None:
    if error.keys:
        ui.link(t("Go to the setting"), f"/study?setting={error.keys[0]}").classes("shrink-0")

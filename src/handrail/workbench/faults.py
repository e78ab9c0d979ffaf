"""An error as the browser shows it: by the controls' names, with a link to the one at fault."""

from urllib.parse import urlencode

from nicegui import ui

from handrail.authoring.settings.wording import (
    in_plain_words,
    is_in_codebook,
    is_in_study_file,
    setting_at_fault,
)
from handrail.model.errors import HandrailError
from handrail.model.language import t


def fault_text(error: HandrailError) -> str:
    return in_plain_words(error)


def fault_link(error: HandrailError) -> None:
    if is_in_codebook(error):
        ui.link(t("Go to the codebook"), "/codebook").classes("shrink-0")
    elif (keys := setting_at_fault(error)) or is_in_study_file(error):
        query = urlencode({"setting": ".".join(map(str, keys))})
        ui.link(t("Go to the setting"), f"/study?{query}").classes("shrink-0 to-setting")


def show_fault(error: HandrailError, *, linked: bool = True) -> None:
    """Not `linked` where the controls that mend it are on this page."""
    with ui.row().classes("bench-fault no-wrap items-center").props("role=alert"):
        ui.label(fault_text(error))
        if linked:
            fault_link(error)

"""Mending what no control can show: an unknown key, a value of the wrong shape, broken YAML."""

from nicegui import ui

from handrail.authoring.settings.mending import mend_text, unused_keys, written_text
from handrail.authoring.settings.values import Value
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.controls import FIELD, PRIMARY, SECONDARY, hint
from handrail.workbench.study.form import Form
from handrail.workbench.tab import Tab


def stray(form: Form, value: Value) -> None:
    def mend(key: str | None = None) -> None:
        assert value.parent
        if key:
            value.parent[key].set(value.stray)
        value.remove()
        form.changed()
        form.redraw()

    with form.box(value, "study-wide study-stray"):
        if value.setting.doc:
            words = t("“{label}” cannot hold what the study gives it.", label=value.setting.label)
        else:
            words = t("handrail has no setting “{name}”.", name=value.key)
        ui.label(words).classes("font-bold")
        ui.label(str(value.stray)[:300]).classes("bench-muted")
        with ui.row().classes("items-center mt-2"):
            if meant := unused_keys(value):
                choice = ui.select(
                    meant, label=t("It should be"), on_change=lambda x: mend(x.value)
                )
                choice.props(f"{FIELD} options-dense").classes("w-64")
            ui.button(t("Remove"), on_click=lambda: mend()).props(SECONDARY)


def unreadable_file(tab: Tab, error: HandrailError) -> None:
    async def save() -> None:
        await tab.change(t("Mended the study's settings"), mend_text(text.value or ""))
        tab.notice.reload()

    ui.label(str(error).removeprefix(f"{error.file}, ")).classes("bench-fault").props("role=alert")
    hint(
        t("The settings were damaged outside the workbench. Mend them here, or go back in History.")
    )
    text = ui.textarea(t("The settings as text"), value=written_text(tab.workspace.path))
    text.props("outlined autogrow spellcheck=false").classes("w-full font-mono")
    ui.button(t("Save"), on_click=save).props(PRIMARY)

"""The Codebook page: the factors to look for, the words that show them, and their sources."""

from nicegui import ui

from handrail.analyses.study_file import read_study
from handrail.model.language import t
from handrail.workbench.codebook.books import BooksView
from handrail.workbench.codebook.dimensions import DimensionsView
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.factors import FactorsView
from handrail.workbench.codebook.proposals import ProposalsView
from handrail.workbench.codebook.reading import ReadingView
from handrail.workbench.controls import add_files, heading, hint
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    if read_study(tab.workspace.path).content.panel:
        heading(t("Codebook"), 1)
        ui.label(t("This study follows sites through time, and has no reports to code."))
        return
    add_files("handrail.workbench", "selecting.js")
    add_files(__name__, "codebook.css", "selecting.js", "focus.js")
    editor = Editor(tab)
    await editor.read()
    tabs = _tabs(editor)
    with ui.tab_panels(tabs, value=tabs.value, animated=False).classes("book-panels w-full"):
        if editor.has_reports:
            with ui.tab_panel("factors"):
                FactorsView(editor)
            with ui.tab_panel("reports"):
                ReadingView(editor)
            with ui.tab_panel("proposals"):
                ProposalsView(editor)
            with ui.tab_panel("dimensions"):
                DimensionsView(editor)
        with ui.tab_panel("books"):
            BooksView(editor)
    editor.on_view.append(tabs.set_value)
    tabs.on_value_change(lambda event: editor.go_to(event.value))
    editor.redraw()
    editor.go_to(tabs.value)


def _tabs(editor: Editor) -> ui.tabs:
    first = "factors" if editor.books.shown and editor.has_reports else "books"
    if editor.has_reports and {"words", "report"}.intersection(editor.tab.query):
        first = "reports"
    with ui.row().classes("w-full items-center gap-x-6 gap-y-0 book-top"):
        heading(t("Codebook"), 1)
        tabs = ui.tabs().props("dense no-caps active-color=primary align=left")
        tabs.visible, tabs.value = editor.has_reports, first
        with tabs:
            ui.tab("factors", t("Factors"))
            ui.tab("reports", t("Read reports"))
            ui.tab("proposals", t("Proposals"))
            ui.tab("dimensions", t("Dimensions"))
            ui.tab("books", t("Codebooks"))
    if editor.has_reports and (tried := len(editor.reports.ids)) < editor.reports.out_of:
        hint(
            t(
                "The counts on this page are from a sample: {tried:,} of {all:,} reports.",
                tried=tried,
                all=editor.reports.out_of,
            )
        )
    return tabs

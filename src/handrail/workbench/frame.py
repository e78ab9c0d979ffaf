"""What every page has around it."""

from importlib import import_module

from fastapi import Request
from nicegui import ui
from nicegui.language import Language

from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.report.style import BLUE, FAINT, FONT, INK, MUTED, ORANGE
from handrail.workbench.controls import add_files
from handrail.workbench.faults import show_fault
from handrail.workbench.header import Header, run_status
from handrail.workbench.notice import Notice
from handrail.workbench.pages import PAGES, Page, first_route
from handrail.workbench.tab import Tab
from handrail.workbench.workspace import Workspace

RED = "#b3261e"


class _Page(ui.page):
    def resolve_language(self) -> Language:
        """Of the words that the controls bring with them, such as "Connection lost"."""
        return "zh-CN" if language() == "zh" else "en-US"


def add_pages(workspace: Workspace) -> None:
    @ui.page("/")
    def first() -> None:
        ui.navigate.to(first_route(workspace))

    for page in PAGES:
        _add(page, workspace)


def _add(page: Page, workspace: Workspace) -> None:
    @_Page(page.route, response_timeout=600)
    async def show(request: Request) -> None:
        _style(page)
        tab = Tab(workspace, request.query_params, request.cookies, Notice())
        ui.on_exception(tab.notice.fail)
        Header(page, tab)
        ui.context.client.content.props("id=page tabindex=-1").style("outline: 0 !important")
        waiting = ui.spinner(size="lg").classes("fixed-center")
        try:
            await _body(page, tab)
        except HandrailError as error:
            if str(error) != str(workspace.failure):
                show_fault(error)
        finally:
            waiting.visible = False


def _style(page: Page) -> None:
    ui.page_title(f"{t(page.title)} · handrail")
    ui.colors(primary=BLUE, negative=RED, positive="#1b6e3c")
    ui.add_css(
        f":root {{ --font: {FONT}; --ink: {INK}; --muted: {MUTED}; --faint: {FAINT}; "
        f"--blue: {BLUE}; --orange: {ORANGE}; --red: {RED}; }}"
    )
    add_files("handrail.workbench", "frame.css", "frame.js")
    ui.query("html").props(f"lang={language()}")


async def _body(page: Page, tab: Tab) -> None:
    workspace = tab.workspace
    if not page.suits(workspace):
        ui.link(t("Open a study first."), "/start")
    elif page.needs_results(workspace) and workspace.results is None:
        if not workspace.failure:
            workspace.start_run()
        _until_run(workspace)
    else:
        await import_module(f"handrail.workbench.{page.module}").page(tab)


def _until_run(workspace: Workspace) -> None:
    def follow() -> None:
        stage.text = run_status(workspace)
        bar.visible = meanwhile.visible = bool(workspace.progress)
        again.visible = not (workspace.progress or workspace.failure or workspace.results)

    with ui.column().classes("w-full max-w-md mx-auto mt-24 items-center text-center"):
        ui.label(t("This page appears when the study has run.")).classes("text-lg")
        bar = ui.linear_progress(show_value=False).props("indeterminate aria-hidden=true")
        stage = ui.label()
        meanwhile = ui.label(t("You can use the other pages meanwhile.")).classes("bench-muted")
        again = ui.button(t("Run the study"), on_click=workspace.start_run).props("unelevated")
    follow()
    ui.timer(0.3, follow)

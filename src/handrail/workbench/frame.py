"""What every page has around it: the navigation, the run with its progress, and the messages."""

from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from fastapi import Request
from nicegui import background_tasks, ui

from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.report.style import BLUE, FONT, INK, MUTED, ORANGE
from handrail.workbench.access_control import LANGUAGE_COOKIE
from handrail.workbench.workspace import Tab, Workspace

RED = "#b3261e"
STYLE = f"""
body {{ font-family: {FONT}; color: {INK}; }}
.q-btn {{ text-transform: none; }}
:focus-visible {{ outline: 2px solid {ORANGE} !important; outline-offset: 1px; }}
.bench-link {{ color: white; text-decoration: none; padding: 10px 9px; white-space: nowrap; }}
.bench-link[aria-current] {{ box-shadow: inset 0 -3px white; font-weight: bold; }}
.q-uploader__subtitle {{ display: none; }}
.bench-error {{ position: fixed; z-index: 7000; bottom: 12px; left: 50%; translate: -50%;
  padding: 8px 16px; border-radius: 4px; color: white; background: {RED}; }}
.bench-muted {{ color: {MUTED}; }}
"""


@dataclass(frozen=True)
class PageRoute:
    route: str
    module: str
    title: str
    needs: Literal["nothing", "study", "network", "results"]

    def suits(self, workspace: Workspace) -> bool:
        return {"nothing": True, "network": workspace.is_open}.get(self.needs, workspace.is_study)

    def shows_results(self, workspace: Workspace) -> bool:
        return workspace.is_study and self.needs in ("network", "results")


PAGES = (
    PageRoute("/start", "start", "Studies", "nothing"),
    PageRoute("/code", "coding", "Code reports", "study"),
    PageRoute("/codebook", "codebook", "Codebook", "study"),
    PageRoute("/network", "network", "Network", "network"),
    PageRoute("/scenarios", "scenarios", "Scenarios", "results"),
    PageRoute("/timeline", "timeline", "Timeline", "results"),
    PageRoute("/tree", "tree", "Fault tree", "results"),
    PageRoute("/measures", "measures", "Measures", "results"),
    PageRoute("/report", "report", "Findings", "results"),
)


def first_route(workspace: Workspace) -> str:
    return "/report" if workspace.is_study else "/network" if workspace.is_open else "/start"


def add_pages(workspace: Workspace) -> None:
    @ui.page("/")
    def first() -> None:
        ui.navigate.to(first_route(workspace))

    for page in PAGES:
        _add(page, workspace)


def _add(page: PageRoute, workspace: Workspace) -> None:
    @ui.page(page.route, response_timeout=600)
    async def show(request: Request) -> None:
        ui.colors(primary=BLUE, negative=RED, positive="#1b6e3c")
        ui.add_css(STYLE)
        ui.query("html").props(f"lang={language()}")
        _show_errors()
        _header(page, workspace)
        waiting = ui.spinner(size="lg").classes("fixed-center")
        try:
            await _body(page, Tab(workspace, request.query_params))
        except HandrailError as error:
            ui.label(str(error)).classes("text-negative").props("role=alert")
        finally:
            waiting.visible = False


async def _body(page: PageRoute, tab: Tab) -> None:
    workspace = tab.workspace
    if not page.suits(workspace):
        ui.link(t("Open a study first."), "/start")
    elif page.shows_results(workspace) and workspace.results is None:
        ui.label(t("This page appears when the study has run.")).classes("text-lg")
        if not (workspace.progress or workspace.failure):
            background_tasks.create(workspace.run())
    else:
        await import_module(f"handrail.workbench.{page.module}").page(tab)


def _show_errors() -> None:
    """Show the latest error until it is closed, as it may say that something was not saved."""
    with ui.row().classes("bench-error no-wrap items-center").props("role=alert") as box:
        message = ui.label()
        close = ui.button(t("Close"), on_click=lambda: box.set_visibility(False))
        close.props("flat dense no-wrap color=white")
    box.visible = False

    def tell(error: Exception) -> None:
        known = isinstance(error, HandrailError)
        message.text = str(error) if known else t("That failed. The terminal shows the details.")
        box.visible = True

    ui.on_exception(tell)


def _header(page: PageRoute, workspace: Workspace) -> None:
    with ui.header().classes("items-center no-wrap gap-2 py-0 px-4").style(f"background: {INK}"):
        ui.label("handrail").classes("text-lg font-bold")
        with ui.element("nav").classes("flex no-wrap"):
            for one in PAGES:
                if one.suits(workspace):
                    link = ui.link(t(one.title), one.route).classes("bench-link")
                    link.props("aria-current=page" if one is page else "")
        ui.space()
        status = ui.label().classes("ellipsis-3-lines").props("role=status id=run-status")
        run = ui.button(t("Run"), on_click=workspace.run).props("dense unelevated").classes("px-3")
        cancel = ui.button(t("Cancel"), on_click=workspace.cancel).props("dense flat color=white")
        other, name = ("en", "English") if language() == "zh" else ("zh", "中文")
        switch = f"document.cookie = '{LANGUAGE_COOKIE}={other}; path=/; max-age=31536000'"
        ui.button(name).props("dense flat no-wrap color=white").on(
            "click", js_handler=f"() => {{ {switch}; location.reload(); }}"
        )
    failure = ui.label().classes("text-negative").props("role=alert")
    opening, runs = workspace.openings, workspace.runs

    def follow() -> None:
        nonlocal opening, runs
        if workspace.openings != opening:
            ui.navigate.to(first_route(workspace))
        elif workspace.runs != runs and page.shows_results(workspace):
            ui.navigate.reload()
        opening, runs = workspace.openings, workspace.runs
        status.text = _status(workspace)
        run.visible = workspace.is_study and not workspace.progress
        cancel.visible = bool(workspace.progress)
        failure.text, failure.visible = workspace.failure or "", bool(workspace.failure)

    follow()
    ui.timer(0.3, follow)


def _status(workspace: Workspace) -> str:
    if workspace.progress:
        stage, done, total = workspace.progress
        return f"{t(stage)}… {done / total:.0%}" if total > 1 else f"{t(stage)}…"
    if workspace.stale:
        return t("The results are older than your changes.")
    opened = workspace.path.parent if workspace.is_study else workspace.path
    return opened.name if workspace.is_open else ""

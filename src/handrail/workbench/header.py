"""Above every page: the study, its run, and the steps of the work."""

from contextlib import suppress
from typing import Any

from nicegui import ui

from handrail.analyses.study_file import read_study
from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.workbench.access_control import LANGUAGE_COOKIE
from handrail.workbench.controls import QUIET, cookie_script
from handrail.workbench.faults import fault_link, fault_text
from handrail.workbench.pages import HISTORY, START, STEPS, Page, first_route, next_step
from handrail.workbench.tab import Tab
from handrail.workbench.workspace import Workspace


class Header:
    def __init__(self, page: Page, tab: Tab) -> None:
        self._page, self._tab, self._workspace = page, tab, tab.workspace
        self._opening, self._runs = tab.opening, tab.workspace.runs
        self._failure: HandrailError | None = None
        self._next: ui.link | None = None
        with ui.header().style("display: block; padding: 0"):
            ui.link(t("Skip to the page"), "#page").classes("bench-skip")
            self._bar()
            if self._workspace.is_study:
                self._steps()
        self._fault = ui.row().classes("bench-fault no-wrap items-center").props("role=alert")
        self._show()
        ui.timer(0.3, self._follow)

    def _bar(self) -> None:
        workspace = self._workspace
        with ui.row().classes("bench-bar w-full items-center no-wrap gap-2 px-4"):
            ui.label("handrail").classes("text-lg font-bold")
            self._link(START)
            if workspace.is_open:
                opened = workspace.path.parent if workspace.is_study else workspace.path
                name = ui.link(opened.name, first_route(workspace)).props("id=opened")
                name.classes("font-bold ellipsis max-w-[24vw] shrink-0")
            self._status = ui.label().classes("flex-1 min-w-0 text-right ellipsis-2-lines")
            self._status.props("role=status id=run-status")
            self._renew = ui.button(t("Show the new results"), on_click=ui.navigate.reload)
            self._renew.props(f"{QUIET} color=white").visible = False
            self._run = ui.button(t("Run"), on_click=workspace.start_run)
            self._run.props("dense unelevated no-wrap").classes("px-4 shrink-0")
            self._cancel = ui.button(t("Cancel"), on_click=workspace.cancel)
            self._cancel.props(f"{QUIET} color=white").classes("shrink-0")
            if workspace.is_study:
                self._link(HISTORY)
            other, words = ("en", "English") if language() == "zh" else ("zh", "中文")
            switch = cookie_script(LANGUAGE_COOKIE, other)
            ui.button(words).props(f"{QUIET} color=white lang={other}").classes("shrink-0").on(
                "click", js_handler=f"() => {{ {switch}; location.reload(); }}"
            )

    def _link(self, page: Page) -> None:
        ui.link(t(page.title), page.route).props("aria-current=page" * (page is self._page))

    def _steps(self) -> None:
        settings: Any = None
        with suppress(HandrailError):
            settings = read_study(self._workspace.path).content
        panel = bool(settings and settings.panel)
        here: list[Page] = []
        with ui.element("nav").classes("bench-steps flex w-full px-2") as steps:
            steps.props["aria-label"] = t("Steps")
            for title, every in STEPS.items():
                if pages := [page for page in every if page.for_panels or not panel]:
                    link = ui.link(t(title), pages[0].route).classes("bench-step")
                    if self._page in pages:
                        link.props("aria-current=step")
                        here = pages
            self._next = ui.link().classes("bench-next")
        if here[1:]:
            unused = [one for one in here if one is not self._page and not one.is_used(settings)]
            self._pages(here, unused)

    def _pages(self, pages: list[Page], unused: list[Page]) -> None:
        with ui.element("nav").classes("bench-pages flex items-center w-full px-2") as row:
            row.props["aria-label"] = t("Pages of this step")
            for page in pages:
                if page not in unused:
                    self._link(page)
            if unused:
                with ui.dropdown_button(t("Add to the model"), auto_close=True).props(QUIET):
                    for page in unused:
                        ui.item(t(page.title)).props(f"clickable href={page.route}")

    async def _follow(self) -> None:
        workspace = self._workspace
        opening, runs = self._opening, self._runs
        self._opening, self._runs = workspace.openings, workspace.runs
        self._show()
        if workspace.openings != opening:
            ui.navigate.to(self._tab.after_opening or first_route(workspace))
        elif workspace.runs != runs:
            if self._tab.on_new_results:
                await self._tab.on_new_results()
            elif self._page.needs_results(workspace):
                if await ui.run_javascript("benchInUse()", timeout=30):
                    self._renew.visible = True
                else:
                    ui.navigate.reload()

    def _show(self) -> None:
        workspace = self._workspace
        stale = workspace.stale  # It looks at every input file.
        old = t("The results are older than your changes.") if stale else ""
        self._status.text = run_status(workspace) or old
        self._run.visible = workspace.is_study and not workspace.progress
        self._cancel.visible = bool(workspace.progress)
        if self._next:
            # While the results are old, the next step is Run.
            step = None if stale else next_step(workspace.results)
            self._next.text, route = step or ("", self._page.route)
            self._next.visible = route != self._page.route
            if route != self._next.props["href"]:
                self._next.props["href"] = route
        self._fault.visible = workspace.failure is not None
        if workspace.failure is not self._failure and workspace.failure:
            with self._fault.clear():
                ui.label(fault_text(workspace.failure))
                fault_link(workspace.failure)
                if self._page is not HISTORY:
                    ui.link(t("Go back to a version that ran"), HISTORY.route).classes("shrink-0")
        self._failure = workspace.failure


def run_status(workspace: Workspace) -> str:
    if workspace.progress:
        stage, done, total = workspace.progress
        return f"{t(stage)}… {done / total:.0%}" if total > 1 else f"{t(stage)}…"
    return ""

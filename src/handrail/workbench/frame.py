"""What every page has around it: the navigation, the run with its progress, and the messages."""

from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from fastapi import Request
from nicegui import background_tasks, ui

from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.report.style import BLUE, FONT, INK, MUTED, ORANGE
from handrail.workbench.bench import Bench, Tab
from handrail.workbench.guards import LANGUAGE_COOKIE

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
class Page:
    route: str
    module: str
    title: str
    needs: Literal["nothing", "study", "network", "results"]

    def suits(self, bench: Bench) -> bool:
        return {"nothing": True, "network": bench.is_open}.get(self.needs, bench.is_study)

    def shows_results(self, bench: Bench) -> bool:
        return bench.is_study and self.needs in ("network", "results")


PAGES = (
    Page("/start", "start", "Studies", "nothing"),
    Page("/code", "coding", "Code reports", "study"),
    Page("/codebook", "codebook", "Codebook", "study"),
    Page("/network", "network", "Network", "network"),
    Page("/scenarios", "scenarios", "Scenarios", "results"),
    Page("/timeline", "timeline", "Timeline", "results"),
    Page("/tree", "tree", "Fault tree", "results"),
    Page("/measures", "measures", "Measures", "results"),
    Page("/report", "report", "Findings", "results"),
)


def first_route(bench: Bench) -> str:
    return "/report" if bench.is_study else "/network" if bench.is_open else "/start"


def add_pages(bench: Bench) -> None:
    @ui.page("/")
    def first() -> None:
        ui.navigate.to(first_route(bench))

    for page in PAGES:
        _add(page, bench)


def _add(page: Page, bench: Bench) -> None:
    @ui.page(page.route, response_timeout=600)
    async def show(request: Request) -> None:
        ui.colors(primary=BLUE, negative=RED, positive="#1b6e3c")
        ui.add_css(STYLE)
        ui.query("html").props(f"lang={language()}")
        _show_errors()
        _header(page, bench)
        waiting = ui.spinner(size="lg").classes("fixed-center")
        try:
            await _body(page, Tab(bench, request.query_params))
        except HandrailError as error:
            ui.label(str(error)).classes("text-negative").props("role=alert")
        finally:
            waiting.visible = False


async def _body(page: Page, tab: Tab) -> None:
    bench = tab.bench
    if not page.suits(bench):
        ui.link(t("Open a study first."), "/start")
    elif page.shows_results(bench) and bench.results is None:
        ui.label(t("This page appears when the study has run.")).classes("text-lg")
        if not (bench.progress or bench.failure):
            background_tasks.create(bench.run())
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


def _header(page: Page, bench: Bench) -> None:
    with ui.header().classes("items-center no-wrap gap-2 py-0 px-4").style(f"background: {INK}"):
        ui.label("handrail").classes("text-lg font-bold")
        with ui.element("nav").classes("flex no-wrap"):
            for one in PAGES:
                if one.suits(bench):
                    link = ui.link(t(one.title), one.route).classes("bench-link")
                    link.props("aria-current=page" if one is page else "")
        ui.space()
        status = ui.label().classes("ellipsis").props("role=status id=run-status")
        run = ui.button(t("Run"), on_click=bench.run).props("dense unelevated").classes("px-3")
        cancel = ui.button(t("Cancel"), on_click=bench.cancel).props("dense flat color=white")
        other, name = ("en", "English") if language() == "zh" else ("zh", "中文")
        switch = f"document.cookie = '{LANGUAGE_COOKIE}={other}; path=/; max-age=31536000'"
        ui.button(name).props("dense flat no-wrap color=white").on(
            "click", js_handler=f"() => {{ {switch}; location.reload(); }}"
        )
    failure = ui.label().classes("text-negative").props("role=alert")
    opening, runs = bench.openings, bench.runs

    def follow() -> None:
        nonlocal opening, runs
        if bench.openings != opening:
            ui.navigate.to(first_route(bench))
        elif bench.runs != runs and page.shows_results(bench):
            ui.navigate.reload()
        opening, runs = bench.openings, bench.runs
        status.text = _status(bench)
        run.visible = bench.is_study and not bench.progress
        cancel.visible = bool(bench.progress)
        failure.text, failure.visible = bench.failure or "", bool(bench.failure)

    follow()
    ui.timer(0.3, follow)


def _status(bench: Bench) -> str:
    if bench.progress:
        stage, done, total = bench.progress
        return f"{t(stage)}… {done / total:.0%}" if total > 1 else f"{t(stage)}…"
    if bench.stale:
        return t("The results are older than your changes.")
    return (bench.path.parent if bench.is_study else bench.path).name if bench.is_open else ""

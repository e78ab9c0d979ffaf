"""Controls that all pages share, so that they look and behave alike."""

from collections.abc import Awaitable, Callable
from functools import wraps
from importlib.resources import files
from typing import ParamSpec, TypeVar
from urllib.parse import quote

from nicegui import ui

P = ParamSpec("P")
Box = TypeVar("Box", bound=ui.element)
FIELD = "dense outlined"
PRIMARY, SECONDARY, QUIET = "unelevated no-wrap", "outline no-wrap", "flat dense no-wrap"
"""The props of a page's main button, its other buttons, and a button in a row of a list."""
PAGE_WIDTH = "w-full max-w-[920px] mx-auto"


def heading(text: str, level: int = 2) -> ui.label:
    size = {1: "text-2xl", 2: "text-lg"}.get(level, "text-base")
    return ui.label(text).classes(f"{size} font-bold").props(f"role=heading aria-level={level}")


def hint(text: str = "") -> ui.label:
    return ui.label(text).classes("bench-muted")


def once(action: Callable[P, Awaitable[object]]) -> Callable[P, Awaitable[None]]:
    """The action, ignoring calls while it is under way."""
    busy = False

    @wraps(action)
    async def guarded(*arguments: P.args, **options: P.kwargs) -> None:
        nonlocal busy
        if not busy:
            busy = True
            try:
                await action(*arguments, **options)
            finally:
                busy = False

    return guarded


def add_files(package: str, *names: str) -> None:
    """Give the page these styles and scripts of a package."""
    for name in names:
        content = files(package).joinpath(name).read_text("utf-8")
        if name.endswith(".css"):
            ui.add_css(content)
        else:
            ui.add_head_html(f"<script>{content}</script>")


def row_button(text: str, label: str, action: Callable[[], object]) -> ui.button:
    """One of many that look alike. `label` tells them apart for a screen reader."""
    button = ui.button(text, on_click=action).props(QUIET).classes("shrink-0 px-2")
    button.props["aria-label"] = label
    return button


def text_box(label: str, value: str = "", *, long: bool = False) -> ui.input:
    box = ui.input(label, value=value).classes("w-full")
    return box.props(f"{FIELD} autocomplete=off" + " autogrow" * long)


def on_enter(box: Box, action: Callable[[], object]) -> Box:
    return box.on(
        "keydown", action, js_handler="(e) => e.key === 'Enter' && !isComposed(e) && emit()"
    )


def waiting(text: str) -> ui.row:
    with ui.row().classes("items-center no-wrap gap-2").props("role=status") as row:
        ui.spinner()
        hint(text)
    return row


def cookie_script(name: str, value: str) -> str:
    """JavaScript that has this browser keep the value for a year."""
    return f"document.cookie = '{name}={quote(value, safe='')}; path=/; max-age=31536000'"

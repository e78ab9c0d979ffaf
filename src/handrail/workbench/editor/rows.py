"""The rows of an editor's lists, and their buttons."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from nicegui import ui

from handrail.model.language import t
from handrail.workbench.controls import hint, once, row_button

DEEPEST_INDENT = 8


@contextmanager
def row(title: str, *details: str, depth: int = 0) -> Iterator[None]:
    """Add its buttons in the `with` block."""
    with ui.row().classes("w-full no-wrap items-stretch gap-0").props("role=listitem") as whole:
        whole.props["aria-level"] = depth + 1
        for _ in range(min(depth, DEEPEST_INDENT)):
            ui.element().classes("shrink-0 ml-2 w-4 border-l-2 border-[#c5ccd4]")
        with ui.row().classes(
            "flex-1 min-w-0 no-wrap items-start gap-1 py-2 border-b border-(--faint)"
        ):
            with ui.column().classes("flex-1 min-w-0 gap-0 pt-1 [overflow-wrap:anywhere]"):
                ui.label(title).classes("font-bold" if details else "")
                for detail in filter(None, details):
                    hint(detail)
            yield


def button(text: str, action: Callable[[], Awaitable[object] | None], name: str = "") -> ui.button:
    """`name` tells a screen reader which row it belongs to."""

    async def act() -> None:
        if waiting := action():
            await waiting

    label = t("{action}: {name}", action=text, name=name) if name else text
    return row_button(text, label, once(act))

"""Forms that keep what is typed until it is saved or cancelled, and their boxes."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

from nicegui import ui

from handrail.model.language import t
from handrail.workbench.controls import FIELD, PRIMARY, QUIET, SECONDARY, heading, once
from handrail.workbench.notice import Notice

T = TypeVar("T")


class Form:
    """Add its boxes in a `with` block, and then open it."""

    def __init__(self, home: ui.element, notice: Notice, title: str) -> None:
        self._notice = notice
        notice.clear()  # or its Undo could take away what the form is about
        with home, ui.dialog() as self._dialog:
            self._dialog.props("persistent no-shake position=top :transition-duration=0")
            self._dialog.props["aria-label"] = title
            card = ui.card().tight().style("width: 700px; max-width: 94vw; margin-top: 16px")
            # It ends above the page's notice, where a refusal appears.
            classes = "w-full column no-wrap max-h-[calc(100vh-130px)]"
            with card, ui.element("form").classes(classes) as self._form:
                heading(title).classes("px-5 pt-4 break-words")
                self._body = ui.column().classes("w-full px-5 py-3 gap-3 no-wrap overflow-auto")

    def __enter__(self) -> Self:
        self._body.__enter__()
        return self

    def __exit__(self, *raised: object) -> None:
        self._body.__exit__(*raised)

    def open(self, save: Callable[[], Awaitable[object]], verb: str = "") -> None:
        async def submit() -> None:
            if self._dialog.value:
                await save()
                self._dialog.close()

        def cancel() -> None:
            self._notice.clear()
            self._dialog.close()

        with self._form, ui.row().classes("w-full px-5 pb-4 pt-1 justify-end gap-2"):
            ui.button(t("Cancel"), on_click=cancel).props(f"{SECONDARY} data-autofocus")
            ui.button(verb or t("Save")).props(f"{PRIMARY} type=submit")
        self._form.on("submit.prevent", once(submit), args=[])
        self._dialog.on("hide", self._dialog.delete, args=[])
        self._dialog.open()


def choice(label: str, options: Mapping[Any, str] | Iterable[str], value: Any = None) -> ui.select:
    """A list as `value` lets several be chosen. A value that is not on offer is added."""
    offered = dict(options) if isinstance(options, Mapping) else {one: one for one in options}
    several = isinstance(value, list)
    for one in value if several else [] if value is None else [value]:
        offered.setdefault(one, str(one))
    box = ui.select(offered, label=label, value=value, multiple=several, with_input=True)
    box.props(f"{FIELD} options-dense" + " use-chips" * several).classes("w-full min-w-0")
    if several:  # or the next search would start from the words of the last
        box.on("add", lambda: box.run_method("updateInputValue", ""), args=[])
    return box


class Rows(Generic[T]):
    """Rows of boxes, to add to and remove. `draw` makes a row and returns how to read it."""

    def __init__(
        self, items: Sequence[T], draw: Callable[[T], Callable[[], T]], blank: T, more: str
    ) -> None:
        self._draw = draw
        self._readers: dict[int, Callable[[], T]] = {}
        self._box = ui.column().classes("w-full gap-2")
        for item in items:
            self._add(item)
        ui.button(more, on_click=lambda: self._add(blank)).props(QUIET)

    @property
    def values(self) -> list[T]:
        return [read() for read in self._readers.values()]

    def _add(self, item: T) -> None:
        def remove() -> None:
            del self._readers[row.id]
            row.delete()

        with self._box, ui.row().classes("w-full no-wrap items-center gap-2") as row:
            self._readers[row.id] = self._draw(item)
            cross = ui.button(icon="close", on_click=remove).props(f"{QUIET} round")
            cross.props["aria-label"] = t("Remove this row")

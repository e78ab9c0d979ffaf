"""The lists and rows of an editor's forms."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from nicegui import ui

from handrail.model.language import t
from handrail.workbench.controls import FIELD, QUIET

T = TypeVar("T")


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

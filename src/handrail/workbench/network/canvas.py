"""The belief bars, and the evidence that moves them."""

from collections.abc import Callable, Mapping
from typing import Any

from nicegui import ui

from handrail.model.language import t
from handrail.report import style
from handrail.stats.what_if import WhatIf
from handrail.workbench.controls import add_files
from handrail.workbench.network.shown_network import ShownNetwork

Target = tuple[str, str]


def _style() -> str:
    shades = "".join(
        f'[data-shade="{step}"] > .head {{ background: {shade}; '
        f"color: {'white' if step >= style.FIRST_DARK else style.INK}; }}"
        for step, shade in enumerate(style.SHADES)
    )
    return f".beliefs {{ --pale: {style.PALE_BLUE}; }} {shades}"


class NetworkCanvas(ui.element, component="canvas.js"):
    """Nodes and states go to the browser and back by their positions, never by name."""

    def __init__(self, shown: ShownNetwork, asked: WhatIf, chosen: str | None) -> None:
        super().__init__()
        add_files("handrail.workbench.network", "canvas.css")
        ui.add_css(_style())
        self.net, self.asked = shown.net, asked
        self.target: Target | None = None
        self.largest = 0.0
        """The sensitivity that the darkest shade stands for."""
        self.on_shown: Callable[[], object] = lambda: None
        self.place = {name: at for at, name in enumerate(self.net.nodes)}
        self.props["drawing"] = shown.drawing
        self.props["first"] = self._numbers(asked, None) | {
            "chosen": self.place.get(chosen or ""),
            "counted": [at for name, at in self.place.items() if shown.has_reports(name)],
        }
        self.props["words"] = {
            "canvas": t("Network"),
            "seen": t("observed"),
            "done": t("set"),
            "arc": t("Open the reports behind this arc"),
        }

    def show(self, asked: WhatIf, target: Target | None) -> None:
        """Update the bars. Impossible evidence raises an error before anything changes."""
        self.run_method("show", self._numbers(asked, target))
        self.asked, self.target = asked, target
        self.on_shown()

    def _numbers(self, asked: WhatIf, target: Target | None) -> dict[str, Any]:
        beliefs = asked.beliefs(self.net)
        sizes = asked.sensitivities(self.net, *target) if target else {}
        self.largest = max(sizes.values(), default=0.0)
        shades = {
            str(self.place[name]): style.shade_step(size, self.largest)
            for name, size in sizes.items()
            if size
        }
        seen, done = self._by_place(asked.seen), self._by_place(asked.done)
        return {"beliefs": beliefs, "seen": seen, "done": done, "shades": shades}

    def _by_place(self, states: Mapping[str, str]) -> dict[str, int]:
        return {
            str(self.place[name]): self.net.node(name).state_index(state)
            for name, state in states.items()
        }

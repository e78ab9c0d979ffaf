"""The network as belief bars: observe, intervene, and shape its arcs and tables."""

import asyncio
from collections.abc import Mapping
from functools import partial
from math import inf
from urllib.parse import urlencode

from nicegui import ui

from handrail.engine.queries import log_evidence
from handrail.model.language import t
from handrail.report.selections import EVERY_RECORD, in_state, on_arc
from handrail.report.style import SHADES
from handrail.stats.what_if import WhatIf
from handrail.workbench.network.arcs import ArcPanel
from handrail.workbench.network.canvas import NetworkCanvas, Target
from handrail.workbench.network.drawing import state_labels
from handrail.workbench.network.shown_network import ShownNetwork, meaning, shown_network
from handrail.workbench.network.tables import open_table
from handrail.workbench.sections import explore_address
from handrail.workbench.tab import Tab

MOST_BUTTONS = 5


async def page(tab: Tab) -> None:
    source = tab.workspace.results or await tab.workspace.model()
    NetworkPage(tab, await asyncio.to_thread(shown_network, source))


def _address(states: Mapping[str, str]) -> str:
    return explore_address(sum((in_state(*one) for one in states.items()), EVERY_RECORD))


class NetworkPage:
    def __init__(self, tab: Tab, shown: ShownNetwork) -> None:
        self.tab, self.shown, self.net = tab, shown, shown.net
        self.arcs = ArcPanel(tab, shown, lambda: self._details(self.finder.value))
        wanted = tab.query.get("node") or shown.target
        chosen = wanted if wanted in self.net.nodes else None
        with ui.element().classes("network"):
            with ui.column().classes("bench-fill gap-1 no-wrap"):
                ui.label(meaning(shown)).props("id=meaning")
                asked = self._stored_findings()
                self._toolbar()
                self.canvas = NetworkCanvas(shown, asked, chosen)
                self._legend()
            with ui.column().classes("bench-fill gap-2 no-wrap overflow-y-auto px-1"):
                titles = {name: shown.title(name) for name in self.net.nodes}
                self.finder = ui.select(titles, label=t("Node"), value=chosen, with_input=True)
                self.finder.props("dense outlined options-dense").classes("w-full")
                self.details = ui.column().classes("w-full gap-2 no-wrap").props("id=details")
        self.canvas.on("pick", lambda event: self._pick(*event.args))
        self.canvas.on("choose", lambda event: self.finder.set_value(self.net.nodes[event.args]))
        self.canvas.on("arc", lambda event: self._open_arc(*event.args))
        self.canvas.on_shown = self._describe
        self.finder.on_value_change(lambda event: self._choose(event.value))
        self._describe()
        self._details(chosen)

    def _stored_findings(self) -> WhatIf:
        if log_evidence(self.net, self.net.findings) > -inf:
            return WhatIf(self.net.findings)
        warning = t("The findings stored in the file are impossible together, and are not applied.")
        ui.label(warning).classes("text-negative").props("role=alert")
        return WhatIf()

    def _toolbar(self) -> None:
        with ui.row().classes("w-full items-center gap-2"):
            self.mode = ui.toggle({"see": t("Observe"), "do": t("Intervene")}, value="see")
            self.mode.props("dense unelevated no-caps padding='2px 10px'").classes("border")
            self.clear = ui.button(
                t("Clear evidence"), on_click=lambda: self.canvas.show(WhatIf(), self.canvas.target)
            ).props("flat dense")
            self.given = ui.label().classes("flex-1 min-w-0 ellipsis").props("role=status id=given")
            self.behind = ui.link(t("Their reports"))
            for label, *call in (
                (t("Zoom out"), "zoom", 0.8),
                (t("Zoom in"), "zoom", 1.25),
                (t("Show all"), "fit"),
            ):
                button = ui.button(label, on_click=partial(self._on_canvas, *call))
                button.props("flat dense").classes("repeats")

    def _on_canvas(self, method: str, *arguments: object) -> None:
        self.canvas.run_method(method, *arguments)

    def _legend(self) -> None:
        with ui.row().classes("w-full items-center no-wrap gap-0 text-xs") as self.key:
            for shade in SHADES:
                ui.element().classes("w-5 h-3 shrink-0").style(f"background: {shade}")
            self.shading = ui.label().classes("px-2").props("id=shading")
            off = ui.button(t("No colours"), on_click=partial(self._colour, None))
            off.props("flat dense no-wrap size=12px")
        ui.label(
            t(
                "Click a state, or a node's name for its details. +/− is the change from no "
                "evidence, in percentage points. Keys: arrows move, Enter chooses, I intervenes, "
                "D opens details."
            )
        ).classes("bench-muted text-xs")

    def _pick(self, node: int, state: int, intervene: bool) -> None:
        name, canvas = self.net.nodes[node], self.canvas
        intervene = intervene or self.mode.value == "do"
        asked = canvas.asked.toggled(name, self.net.states(name)[state], intervene=intervene)
        canvas.show(asked, canvas.target)

    def _open_arc(self, parent: int, child: int) -> None:
        ui.navigate.to(explore_address(on_arc(self.net.nodes[parent], self.net.nodes[child])))

    def _colour(self, target: Target | None) -> None:
        self.canvas.show(self.canvas.asked, target)

    def _event(self, name: str, state: str) -> str:
        node = self.net.node(name)
        return f"{self.shown.title(name)} = {state_labels(node)[node.state_index(state)]}"

    def _describe(self) -> None:
        asked, target = self.canvas.asked, self.canvas.target
        events = [self._event(*one) for one in asked.seen.items()]
        events += [f"do({self._event(*one)})" for one in asked.done.items()]
        self.tab.notice.clear()
        self.behind.visible = bool(asked.seen) and all(map(self.shown.has_reports, asked.seen))
        self.behind.props["href"] = _address(asked.seen)
        self.given.text = "; ".join(events) or t("No evidence")
        self.clear.enabled, self.key.visible = bool(events), target is not None
        if target:
            self.shading.text = t(
                "The darker a node, the more its table moves “{event}”. The largest derivative "
                "is {size}.",
                event=self._event(*target),
                size=f"{self.canvas.largest:.3g}",
            )

    def _choose(self, name: str | None) -> None:
        if name is not None:
            self._on_canvas("highlight", self.canvas.place[name])
            self._on_canvas("reveal", self.canvas.place[name])
            # The page is loaded again after each edit, and comes back to this node.
            ui.navigate.history.replace(f"/network?{urlencode({'node': name})}")
        self._details(name)

    def _details(self, name: str | None) -> None:
        with self.details.clear():
            if name is None:
                ui.label(t("Choose a node to see its arcs and its table.")).classes("bench-muted")
                for note in self.net.notes:
                    ui.label(note).classes("text-xs")
                return
            node = self.net.node(name)
            labels = dict(zip(node.states, state_labels(node), strict=True))
            ui.label(self.shown.title(name)).classes("text-base font-bold")
            if node.comment:
                ui.label(node.comment).classes("bench-muted text-xs")
            table = partial(open_table, self.tab, self.shown, name)
            button = ui.button(t("Probability table"), on_click=table)
            button.props("outline dense padding='2px 8px'")
            if self.shown.has_reports(name):
                with ui.row().classes("items-center gap-x-3 gap-y-0"):
                    ui.label(t("Reports with:"))
                    for state, label in labels.items():
                        ui.link(label, _address({name: state}))
            self._colours(name, labels)
            self.arcs.show(name)

    def _colours(self, name: str, labels: dict[str, str]) -> None:
        title = t("Colour by sensitivity of:")
        if len(labels) > MOST_BUTTONS:
            select = ui.select(labels, label=title).props("dense outlined").classes("w-full")
            select.on_value_change(lambda event: self._colour((name, event.value)))
            return
        with ui.row().classes("items-center gap-1"):
            ui.label(title)
            for state, label in labels.items():
                ui.button(label, on_click=partial(self._colour, (name, state))).props("flat dense")

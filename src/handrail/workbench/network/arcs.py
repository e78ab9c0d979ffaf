"""A node's arcs with their bootstrap support, and the study's constraints on them."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from handrail.analyses.network.sources import disagreement_words, support_words
from handrail.analyses.results import Results
from handrail.analyses.study_file import read_study
from handrail.authoring.arc_rules import Rule, arc_rules, set_arc_rules
from handrail.authoring.changes.change import Change
from handrail.model.errors import HandrailError
from handrail.model.graph import Arc
from handrail.model.language import t
from handrail.model.wording import counted, node_label, percent, sentences
from handrail.report.selections import on_arc
from handrail.study.network.results import UNSTABLE_BELOW, ArcResult
from handrail.workbench.network.shown_network import ShownNetwork
from handrail.workbench.sections import explore_address
from handrail.workbench.tab import Tab

Wanted = Mapping[Arc, Rule | None]


class ArcPanel:
    def __init__(self, tab: Tab, shown: ShownNetwork, redraw: Callable[[], None]) -> None:
        self.tab, self.shown, self._redraw = tab, shown, redraw
        self.editable = isinstance(shown.results, Results)
        self.rules: dict[Arc, Rule] = {}
        if isinstance(shown.results, Results):
            self.other_names, tab.on_undo = shown.results.other_names, self._renew
            try:
                self._read()
            except HandrailError:
                # The frame names the fault, and the last network can still be looked at.
                self.editable = False

    def _read(self) -> None:
        study = read_study(self.tab.workspace.path)
        self.rules = arc_rules(study, self.shown.net.nodes, self.other_names)

    async def _renew(self) -> None:
        await asyncio.to_thread(self._read)
        self._redraw()

    def show(self, name: str) -> None:
        present = self.shown.net.arcs
        arcs = [arc for arc in dict.fromkeys([*present, *self.rules]) if name in arc]
        if not arcs:
            ui.label(t("This node has no arcs.")).classes("bench-muted")
        for arc in sorted(arcs, key=lambda arc: (arc not in present, arc[0] == name)):
            with ui.column().classes("arc w-full gap-0 border-t pt-1"):
                self._arc(arc, present=arc in present)
        if self.editable:
            self._adder(name)

    def _arc(self, arc: Arc, present: bool) -> None:
        rule, found = self.rules.get(arc), self.shown.support.get(arc)
        ui.label(self._words(arc)).classes("" if present or rule == "require" else "line-through")
        ruled = {"require": t("You require it."), "forbid": t("You forbid it.")}.get(rule or "")
        if rule and (rule == "require") != present:
            ruled = sentences(ruled, t("The drawing follows after the next run."))
        if said := sentences(ruled, _support(found) if found else None):
            ui.label(said).classes("bench-muted text-xs")
        actions: dict[str, Wanted] = {}
        if rule:
            actions[t("Drop this rule")] = {arc: None}
        # The hierarchy's arcs have no support, and adjustment's follow from `adjust_for`.
        if self.editable and found and found.origin != "adjustment":
            if rule != "require":
                actions[t("Require")] = {arc: "require"}
            actions[t("Forbid this direction")] = {arc: "forbid"}
            actions[t("Remove")] = {arc: "forbid", (arc[1], arc[0]): "forbid"}
        with ui.row().classes("gap-1 items-center"):
            if all(map(self.shown.has_reports, arc)):
                ui.link(t("Their reports"), explore_address(on_arc(*arc))).classes("text-xs pr-1")
            for label, wanted in actions.items():
                ui.button(label, on_click=partial(self._save, wanted)).props("flat dense size=12px")

    def _words(self, arc: Arc) -> str:
        # A study's titles carry cautions, which the drawing shows already.
        return " → ".join(map(node_label if self.shown.results else self.shown.title, arc))

    def _adder(self, name: str) -> None:
        others = {one: self.shown.title(one) for one in self.shown.net.nodes if one != name}
        other = ui.select(others, label=t("Add an arc with"), with_input=True)
        other.props("dense outlined options-dense").classes("w-full")

        async def add(incoming: bool) -> None:
            arc = (other.value, name) if incoming else (name, other.value)
            wanted: dict[Arc, Rule | None] = {arc: "require"}
            if self.rules.get(arc[::-1]) == "require":
                wanted[arc[::-1]] = None
            await self._save(wanted)

        with ui.row().classes("gap-2"):
            for label, incoming in ((t("Add as a cause"), True), (t("Add as an effect"), False)):
                button = ui.button(label, on_click=partial(add, incoming)).props("outline dense")
                button.classes("px-2").bind_enabled_from(other, "value", backward=bool)

    async def _save(self, wanted: Wanted) -> None:
        def edit(change: Change) -> None:
            set_arc_rules(change.settings, self.shown.net.nodes, self.other_names, wanted)

        arc, rule = next(iter(wanted.items()))
        ends = self._words(arc)
        titles = {"require": t("Require {arc}", arc=ends), "forbid": t("Forbid {arc}", arc=ends)}
        title = titles[rule] if rule else t("Drop the rule on {arc}", arc=ends)
        await self.tab.change(title, edit, run=True)
        await self._renew()


def _support(arc: ArcResult) -> str:
    belief = None
    if arc.belief is not None:
        belief = t("The experts' belief is {share}.", share=percent(arc.belief))
    against = t("; ").join(disagreement_words(arc))
    sources = sentences(
        belief,
        t("It is stated in {reports}.", reports=counted(arc.stated, "report"))
        if arc.stated
        else "",
        t("Supported by {sources}.", sources=support_words(arc)) if arc.support else "",
        t("Against it: {reasons}.", reasons=against) if against else "",
        t("The reports cannot tell its direction.") if arc.undecided else None,
    )
    if arc.origin == "links":
        return sources
    if not arc.learned:
        return sentences(t("It was given, not learned from the reports."), sources)
    return sentences(
        t(
            "Linked in {share} of resamples; {direction} of those point this way.",
            share=percent(arc.strength),
            direction=percent(arc.direction),
        ),
        t("It is dashed, as it is unsteady.") if arc.strength < UNSTABLE_BELOW else None,
        t("Its direction is from stated links.") if arc.direction_stated else None,
        sources,
    )

"""Set up the hierarchy: a top node, and groups of factors under it."""

from functools import partial

from nicegui import ui

from handrail.analyses.hierarchy.section import hierarchy_section
from handrail.analyses.results import Results
from handrail.authoring.structures import hierarchy as edits
from handrail.authoring.structures.hierarchy import UpperNode
from handrail.model.language import t
from handrail.study.roles.hierarchy import outcome_on_top
from handrail.study.roles.tree_source import tree_form
from handrail.study.variables import state_label
from handrail.workbench.controls import PRIMARY, SECONDARY, once
from handrail.workbench.editor import Editor
from handrail.workbench.editor.rows import button, row
from handrail.workbench.hierarchy.node_form import node_form
from handrail.workbench.sections import paper, rendered
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    purpose = t("Gather factors into groups under one top node, to see which of them make it fail.")
    await _HierarchyEditor(tab, t("Hierarchy"), purpose).open()


class _HierarchyEditor(Editor):
    key = "hierarchy"
    makes_nodes = True

    def draw(self) -> None:
        add = partial(node_form, self, None)
        if tree_form(self.study) != "none":
            ui.label(t("The fault tree already stands above the factors in the network."))
            ui.link(t("On the Fault tree page, keep it out of the network or remove it."), "/tree")
        elif self.settings is None:
            ui.label(t("This study has no hierarchy yet."))
            edit = partial(edits.propose_hierarchy, choices=self.choices)
            propose = partial(self.save, t("Proposed a hierarchy from the dimensions"), edit)
            with ui.row():
                ui.button(t("Propose from the dimensions"), on_click=once(propose)).props(PRIMARY)
                ui.button(t("Add a group"), on_click=lambda: add()).props(SECONDARY)
        else:
            self.listing(self._nodes).props("role=list")
            with ui.row().classes("w-full items-center"):
                ui.button(t("Add a group"), on_click=lambda: add()).props(PRIMARY)
                self.more_settings()
                self.listing(self._remove_all).classes("flex-1 items-end", remove="w-full")

    async def draw_results(self, results: Results) -> bool:
        if found := results.hierarchy is not None:
            paper(await rendered([hierarchy_section(results)]))
        return found

    def _nodes(self) -> None:
        top, *groups = edits.hierarchy_nodes(self.study, self.choices)
        source = (
            t("It is the study's outcome.") if outcome_on_top(self.study) else self._source(top)
        )
        with row(top.name, t("The top node, above all the groups."), *self._members(top), source):
            button(t("Edit"), partial(node_form, self, top, is_top=True), top.name)
        for one in groups:
            with row(one.name, *self._members(one), self._source(one), depth=1):
                button(t("Edit"), partial(node_form, self, one), one.name)
                self._remove(t("Removed the group “{name}”", name=one.name), t("Remove"), one.name)

    def _remove_all(self) -> None:
        self._remove(t("Removed the hierarchy"), t("Remove the hierarchy"), None)

    def _remove(self, title: str, text: str, group: str | None) -> None:
        edit = partial(edits.remove_group, choices=self.choices, group=group)
        going = edits.going_with(self.study, self.choices, group)
        self.remove_button(title, edit, going, text, group or "")

    def _members(self, node: UpperNode) -> list[str]:
        members = [*map(self.choices.dimension_label, node.dimensions), *node.factors]
        return [t("Members: {names}", names=t("; ").join(members))] if members else []

    def _source(self, node: UpperNode) -> str:
        if node.column and (known := self.choices.nodes.get(node.name)) and known.bad_state:
            return t(
                "Coded in the column “{column}”, where “{state}” means that it failed.",
                column=node.column,
                state=state_label(known.bad_state),
            )
        if node.column:
            return t("Coded in the column “{column}”.", column=node.column)
        if node.fails_at:
            return t("It fails if at least {count} of its members fail.", count=node.fails_at)
        return t("No column records it.")

"""Set up the fault tree: its gates as a nested list, or a file."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import islice

from nicegui import ui

from handrail.analyses.fault_tree.section import fault_tree_section
from handrail.analyses.results import Results
from handrail.authoring.dropped_files import DroppedFiles
from handrail.authoring.structures import tree_edits as edits
from handrail.authoring.structures.tree import Gate, Gates, nested, roots, tree_gates
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.wording import in_words
from handrail.study.roles.tree_source import tree_form
from handrail.workbench.controls import PRIMARY, SECONDARY, heading, hint, once, text_box
from handrail.workbench.dropping.file_list import FileList
from handrail.workbench.dropping.zone import DropZone
from handrail.workbench.editor import Editor
from handrail.workbench.editor.rows import button, row
from handrail.workbench.faults import show_fault
from handrail.workbench.sections import paper, rendered
from handrail.workbench.tab import Tab
from handrail.workbench.tree.gate_form import gate_form

MOST_ROWS = 200
FORMS = {
    "none": "It stays out of the network",
    "gates": "Its gates keep their logic",
    "noisy-or": "Its OR gates are learned, a strength for each input",
    "tables": "Its OR gates are learned, as full tables",
}


async def page(tab: Tab) -> None:
    purpose = t(
        "Join factors by AND and OR, to find the combinations that bring about a top event."
    )
    await _TreeEditor(tab, t("Fault tree"), purpose).open()


class _TreeEditor(Editor):
    key = "fault_tree"
    makes_nodes = True

    @property
    def layout(self) -> Hashable:
        return tuple(self.settings.file) if self.settings else None

    def draw(self) -> None:
        if self.settings is None:
            ui.label(t("This study has no fault tree yet."))
            edit = partial(edits.propose_tree, choices=self.choices)
            propose = partial(self.save, t("Proposed a fault tree from the dimensions"), edit)
            with ui.row():
                ui.button(t("Propose from the dimensions"), on_click=once(propose)).props(PRIMARY)
                ui.button(t("Add a gate"), on_click=self._add_gate).props(SECONDARY)
                ui.button(t("Use a file"), on_click=self._file_form).props(SECONDARY)
            return
        if files := self.settings.file:
            ui.label(t("The tree comes from {file}.", file=in_words(files, len(files))))
        self.listing(self._gates).props("role=list")
        with ui.row().classes("w-full items-center"):
            if not files:
                ui.button(t("Add a gate"), on_click=self._add_gate).props(PRIMARY)
            ui.button(t("Use a file"), on_click=self._file_form).props(SECONDARY)
            self.more_settings()
            self.listing(self._remove_all).classes("flex-1 items-end", remove="w-full")

    async def draw_results(self, results: Results) -> bool:
        if found := results.fault_tree is not None:
            paper(await rendered([fault_tree_section(results)]))
        return found

    def nodes_among(self, names: Sequence[str]) -> Sequence[str]:
        return edits.as_nodes(self.study, names)

    def _gates(self) -> None:
        self._listed: Gates = {}
        try:
            gates = self._listed = tree_gates(self.study, self.choices)
        except HandrailError as error:
            show_fault(error)
            return
        top = next(iter(gates))
        every = nested(gates, [top, *(name for name in roots(gates) if name != top)])
        for depth, gate, again in islice(every, MOST_ROWS):
            if again:
                with row(gate.name, t("The same gate as above."), depth=depth):
                    continue
            if not depth and gate.name != top:
                heading(t("Not under the top gate, and so left out"), 3).classes("mt-3")
            self._gate(gates, gate, depth, is_top=gate.name == top)
        if next(every, None):
            hint(t("Only the first {count} gates are listed.", count=MOST_ROWS))
        stands_for = ""
        if self.choices.outcome and tree_form(self.study) != "none":
            stands_for = t(
                "The top gate stands for the outcome “{name}”.", name=self.choices.outcome
            )
        with row(t("How it enters the network"), t(FORMS[tree_form(self.study)]), stands_for):
            button(t("Edit"), self._network_form, t("How it enters the network"))

    def _gate(self, gates: Gates, gate: Gate, depth: int, is_top: bool) -> None:
        inputs = t("; ").join(map(self.choices.dimension_label, gate.inputs))
        coded = t("Coded in the column “{column}”.", column=gate.column) if gate.column else ""
        with row(gate.name, gate.logic, t("Inputs: {names}", names=inputs), coded, depth=depth):
            button(t("Edit"), partial(gate_form, self, gates, gate), gate.name)
            if not (is_top or self.settings.file):
                self.remove_button(
                    t("Removed the gate “{name}”", name=gate.name),
                    partial(edits.remove_gate, choices=self.choices, name=gate.name),
                    edits.going_with(gates, gate.name),
                    t("Remove"),
                    gate.name,
                )

    def _remove_all(self) -> None:
        gates = list(self._listed)
        edit = partial(edits.remove_tree, choices=self.choices, gates=gates)
        self.remove_button(t("Removed the fault tree"), edit, gates, t("Remove the fault tree"))

    def _add_gate(self) -> None:
        gate_form(self, tree_gates(self.study, self.choices), None)

    def _network_form(self) -> None:
        with self.form(t("How it enters the network")) as form:
            forms = {key: t(text) for key, text in FORMS.items()}
            chosen = ui.radio(forms, value=tree_form(self.study)).props("dense")
            chosen.classes("column gap-2").props["aria-label"] = t("How it enters the network")
            hint(t("Gates can be learned only under an outcome, or a gate that a column records."))
            if outcome := self.choices.outcome:
                text = t(
                    "In the network, the top gate stands for the outcome “{name}”, which then has "
                    "no other causes and is adjusted for nothing.",
                    name=outcome,
                )
                hint(text)
        title = t("Changed how the fault tree enters the network")
        edit = partial(edits.set_tree_form, choices=self.choices)
        form.open(lambda: self.save(title, partial(edit, form=chosen.value)))

    def _file_form(self) -> None:
        dropped = DroppedFiles()

        async def show() -> None:
            listed.show()

        async def save() -> None:
            files = [file.path for file in dropped.files]
            names = in_words([file.name for file in files], len(files)) if files else ""
            edit = partial(edits.use_tree_files, choices=self.choices, files=files, top=top.value)
            await self.save(t("Took the fault tree from {file}", file=names), edit)

        with self.form(t("Use a file")) as form:
            text = t(
                "Drop an Open-PSA file, or all the files of one model together. An event whose "
                "name or label is a factor's name or code takes its share from the reports."
            )
            ui.label(text)
            if self.settings:
                ui.label(t("It replaces the present tree.")).classes("font-bold")
            DropZone(self.tab.notice, dropped, t("Drop files here."), show)
            listed = FileList(dropped, show)
            top = text_box(t("Top gate, if the file has several"))
        form.open(save)

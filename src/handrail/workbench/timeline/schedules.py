"""The findings and the plans: states that nodes take from a period on."""

from collections.abc import Callable, Mapping
from functools import partial

from nicegui import ui

from handrail.analyses.time.settings import CLEARED, EVERYTHING
from handrail.authoring.structures import schedules as edits
from handrail.authoring.structures.choices import Choices
from handrail.authoring.structures.schedules import Step
from handrail.model.language import t
from handrail.study.variables import state_label
from handrail.workbench.controls import PRIMARY, hint, once, text_box
from handrail.workbench.editor import Editor
from handrail.workbench.editor.forms import Rows, choice
from handrail.workbench.editor.rows import button, row

NO_STEP = Step(0, "", "")


def findings_panel(editor: Editor) -> None:
    hint(t("A finding holds until another replaces it, or it is cleared."))
    if file := editor.settings.findings.file:
        text = t(
            "The findings come from {file}. Change them there, and reload this page.", file=file
        )
        ui.label(text).classes("font-bold")
        title = t("Stopped taking the findings from {file}", file=file)
        button(t("Stop using this file"), partial(editor.save, title, edits.remove_findings_file))
        return
    with ui.grid(columns=2).classes("w-full gap-2"):
        boxes = _StepBoxes(editor.choices, {0: ""}, NO_STEP, t("State found"), of_plan=False)
        boxes.node.classes("col-span-2")
    editor.kept_current(lambda: boxes.offer_periods(edits.period_names(editor.study)))

    async def set_finding() -> None:
        step = boxes.read()
        words = _described(step, edits.period_names(editor.study))
        edit = partial(edits.set_finding, choices=editor.choices, finding=step)
        await editor.save(t("Set the finding {finding}", finding=words), edit)

    ui.button(t("Set the finding"), on_click=once(set_finding)).props(PRIMARY)
    listing = editor.listing(partial(_findings, editor)).props("role=list id=findings-list")
    listing.classes("max-h-80 overflow-auto")


def _findings(editor: Editor) -> None:
    periods = edits.period_names(editor.study)
    for one in edits.listed_steps(editor.study, editor.choices, editor.settings.findings):
        with row(words := _described(one, periods)):
            edit = partial(edits.remove_finding, choices=editor.choices, finding=one)
            title = t("Removed the finding {finding}", finding=words)
            button(t("Remove"), partial(editor.save, title, edit), words).props("color=negative")


def plans_panel(editor: Editor) -> None:
    hint(t("A plan sets states from a period on. Each is compared with doing nothing."))
    editor.listing(partial(_plans, editor)).props("role=list")
    ui.button(t("Add a plan"), on_click=lambda: _plan_form(editor, None)).props(PRIMARY)


def _plans(editor: Editor) -> None:
    periods = edits.period_names(editor.study)
    for name, plan in editor.settings.plans.items():
        steps = edits.listed_steps(editor.study, editor.choices, plan)
        with row(name, plan.file or "", *(_described(one, periods) for one in steps)):
            if not plan.file:
                button(t("Edit"), partial(_plan_form, editor, name), name)
            title = t("Removed the plan “{name}”", name=name)
            remove = partial(editor.save, title, partial(edits.remove_plan, name=name))
            button(t("Remove"), remove, name).props("color=negative")


def _plan_form(editor: Editor, name: str | None) -> None:
    choices, periods = editor.choices, edits.period_names(editor.study)
    steps = edits.listed_steps(editor.study, choices, editor.settings.plans[name]) if name else []
    drawn: list[_StepBoxes] = []

    def draw(step: Step) -> Callable[[], Step]:
        if step is NO_STEP and drawn:  # A further step usually starts with the one before.
            step = Step(drawn[-1].read().slice, "", "")
        drawn.append(boxes := _StepBoxes(choices, periods, step, t("State to set"), of_plan=True))
        for narrow in (boxes.period, boxes.state):
            narrow.classes("max-w-36")
        return boxes.read

    with editor.form(t("Edit “{name}”", name=name) if name else t("Add a plan")) as form:
        title = text_box(t("Name"), name or "").props("autofocus")
        rows = Rows(steps or [NO_STEP], draw, NO_STEP, t("Add a step"))

    async def save() -> None:
        wanted = [one for one in rows.values if one.node]
        await editor.save(
            t("Changed “{name}”" if name else "Added the plan “{name}”", name=title.value.strip()),
            partial(edits.save_plan, choices=choices, name=name, title=title.value, steps=wanted),
        )

    form.open(save)


class _StepBoxes:
    def __init__(
        self, choices: Choices, periods: Mapping[int, str], step: Step, state: str, of_plan: bool
    ) -> None:
        self._nodes, self._of_plan = choices.nodes, of_plan
        nodes = {**{name: name for name in choices.nodes}, EVERYTHING: t("everything")}
        self.node = choice(t("Node"), nodes, step.node or None)
        self.period = choice(t("From"), periods, step.slice)
        self.state = choice(state, {})
        self._offer_states(step.state)
        self.node.on_value_change(lambda: self._offer_states(""))

    def offer_periods(self, periods: Mapping[int, str]) -> None:
        self.period.set_options(dict(periods), value=min(self.period.value or 0, len(periods) - 1))

    def _offer_states(self, chosen: str) -> None:
        node = self._nodes.get(self.node.value)
        states = [*(node.states if node else ()), CLEARED, *filter(None, [chosen])]
        # An inspection usually finds the bad state, and a plan sets the other.
        usual = (one for one in states if not node or (one == node.bad_state) != self._of_plan)
        first = chosen or next(usual, states[0]) if self.node.value else None
        self.state.set_options({one: state_label(one) for one in states}, value=first)

    def read(self) -> Step:
        return Step(self.period.value or 0, self.node.value or "", self.state.value or "")


def _described(step: Step, periods: Mapping[int, str]) -> str:
    return t(
        "{time}, {node}: {state}",
        time=periods.get(step.slice, step.typed[0]),
        node=t("everything") if step.node == EVERYTHING else step.node,
        state=state_label(step.state),
    )

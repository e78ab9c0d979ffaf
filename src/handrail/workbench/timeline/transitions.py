"""The list of transitions, and the form with a transition's two questions."""

from collections.abc import Mapping
from functools import partial

from nicegui import ui

from handrail.analyses.time.transitions import transition_questions
from handrail.authoring.structures import timeline as edits
from handrail.authoring.structures.timeline import TypedTransition
from handrail.model.language import language, t
from handrail.workbench.controls import PRIMARY, QUIET, hint, text_box
from handrail.workbench.editor import Editor
from handrail.workbench.editor.forms import choice
from handrail.workbench.editor.rows import button, row


def transitions_panel(editor: Editor) -> None:
    hint(t("How likely a node is to be “yes” in the next period, after “yes” and after “no”."))
    editor.listing(partial(_transitions, editor)).props("role=list")
    with ui.row().classes("items-center"):
        add = ui.button(t("Add a transition"), on_click=lambda: transition_form(editor, None))
        add.props(PRIMARY)
        ui.link(t("Ask experts for these chances"), "/experts")


def _transitions(editor: Editor) -> None:
    for key, one in edits.listed_transitions(editor.study, editor.choices).items():
        name, chances = _name(one), t("From the experts' answers")
        if len(one.answers) == 2:
            chances = t("After yes: {yes}. After no: {no}.", yes=one.answers[0], no=one.answers[1])
        with row(name, chances):
            button(t("Edit"), partial(transition_form, editor, key), name)
            edit = partial(edits.remove_transition, choices=editor.choices, key=key)
            title = t("Removed the transition {name}", name=name)
            button(t("Remove"), partial(editor.save, title, edit), name).props("color=negative")


def transition_form(editor: Editor, key: str | None) -> None:
    choices, terms = editor.choices, edits.offered_terms(editor.study)
    old = edits.listed_transitions(editor.study, choices)[key] if key else TypedTransition()
    nodes = [name for name, one in choices.nodes.items() if set(one.states) == {"yes", "no"}]
    good = [name for name in nodes if choices.nodes[name].bad_state == "no"]
    with editor.form(t("Edit “{name}”", name=_name(old)) if key else t("Add a transition")) as form:
        with ui.row().classes("w-full no-wrap"):
            earlier = choice(t("Node in one period"), nodes, old.earlier or None).props("autofocus")
            later = choice(t("Node in the next period"), nodes, old.later or None)
        experts = ui.checkbox(
            t("Take both from the experts' answers"), value=bool(key and not old.answers)
        )
        experts.visible = experts.value or bool(
            editor.settings and editor.settings.transitions.answers
        )
        with ui.column().classes("w-full gap-2") as asking:
            given = (*old.answers, "", "")
            asked = [
                (ui.label().classes("font-bold"), _answer_box(label, answer, terms))
                for label, answer in zip(
                    (t("First answer"), t("Second answer")), given, strict=False
                )
            ]
            hint(t("Type a percentage, such as 85%, or choose a term."))
        asking.bind_visibility_from(experts, "value", value=False)

    def ask() -> None:
        later.value = later.value or earlier.value  # most transitions join a node to itself
        arc = earlier.value or "…", later.value or "…"
        for (label, _), text in zip(
            asked, transition_questions(arc, good, language()), strict=True
        ):
            label.text = text

    async def save() -> None:
        answers = () if experts.value else tuple(box.value for _, box in asked)
        new = TypedTransition(earlier.value or "", later.value or "", answers)
        title = t("Changed “{name}”" if key else "Added the transition {name}", name=_name(new))
        edit = partial(edits.save_transition, choices=choices, key=key, transition=new)
        await editor.save(title, edit)

    ask()
    earlier.on_value_change(ask)
    later.on_value_change(ask)
    form.open(save)


def _answer_box(label: str, answer: str, terms: Mapping[str, str]) -> ui.input:
    with ui.row().classes("w-full no-wrap items-center"):
        box = text_box(label, answer).classes("max-w-60")
        with ui.dropdown_button(t("Choose a term"), auto_close=True).props(QUIET):
            for term, chance in terms.items():
                ui.item(f"{term} ({chance})", on_click=partial(box.set_value, term)).props("dense")
    return box


def _name(transition: TypedTransition) -> str:
    return f"{transition.earlier} → {transition.later}"

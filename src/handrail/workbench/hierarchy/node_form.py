"""The form for a group, or for the top node."""

from functools import partial

from nicegui import ui

from handrail.authoring.structures.hierarchy import UpperNode, save_group, save_top
from handrail.authoring.structures.typed import MOST_INPUTS, whole_number
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.controls import hint, text_box
from handrail.workbench.editor import Editor
from handrail.workbench.editor.forms import choice


def node_form(editor: Editor, old: UpperNode | None, *, is_top: bool = False) -> None:
    node, choices = old or UpperNode(), editor.choices
    title = t("Edit “{name}”", name=old.name) if old else t("Add a group")
    with editor.form(title) as form:
        name = text_box(t("Name"), node.name).props("autofocus")
        if is_top and choices.outcome:
            hint(t("Named “{name}”, it is the study's outcome.", name=choices.outcome))
        if is_top:
            hint(t("All the groups are its members. Choose any further ones here."))
        labels = {key: choices.dimension_label(key) for key in choices.dimensions}
        dimensions = choice(t("Whole dimensions"), labels, list(node.dimensions))
        factors = choice(t("Single factors"), choices.factors, list(node.factors))
        sources = {
            "hidden": t("No column records it: work it out from its members"),
            "column": t("A column of yes and no records it"),
            "rule": t("It fails if enough of its members fail"),
        }
        known = "column" if node.column else "rule" if node.fails_at else "hidden"
        source = ui.radio(sources, value=known).props("dense").classes("column gap-2")
        source.props["aria-label"] = t("How it is known")
        column = choice(t("Column of yes and no"), choices.columns, node.column)
        column.bind_visibility_from(source, "value", value="column")
        if not choices.columns:
            none = hint(t("No column of the reports holds just yes and no."))
            none.bind_visibility_from(source, "value", value="column")
        count = text_box(t("Members that must fail"), str(node.fails_at or 1))
        count.bind_visibility_from(source, "value", value="rule")
        with ui.row().classes("w-full no-wrap"):
            states = {"": t("The same as for its members"), "yes": t("yes"), "no": t("no")}
            bad_state = choice(t("Failed means"), states, node.bad_state or "")
            forms = {
                "": t("As the data allow"),
                "noisy-or": t("Learned, a strength for each member"),
                "table": t("Learned, as a full table"),
                "gate": t("It fails if any member fails"),
            }
            follows = choice(t("How it follows its members"), forms, node.form or "")
            follows.bind_visibility_from(source, "value", backward=lambda one: one != "rule")

    async def save() -> None:
        by_rule = source.value == "rule"
        if source.value == "column" and not column.value:
            raise HandrailError("No column is chosen.", "Choose one from the list.")
        new = UpperNode(
            name.value,
            dimensions.value,
            factors.value,
            column.value if source.value == "column" else None,
            whole_number(count.value, str(count.label), 1, MOST_INPUTS) if by_rule else None,
            None if by_rule else follows.value or None,
            bad_state.value or None,
        )
        edit = partial(save_group, name=old.name if old else None)
        await editor.save(
            t("Changed “{name}”" if old else "Added the group “{name}”", name=new.name.strip()),
            partial(save_top if is_top else edit, choices=choices, node=new),
        )

    form.open(save)

"""The form for a gate."""

from functools import partial

from handrail.authoring.structures.tree import KINDS, Gate, Gates, own_events, under
from handrail.authoring.structures.tree_edits import add_gate, save_gate
from handrail.authoring.structures.typed import whole_number
from handrail.model.language import t
from handrail.workbench.controls import hint, text_box
from handrail.workbench.editor import Editor
from handrail.workbench.editor.forms import choice


def gate_form(editor: Editor, gates: Gates, old: Gate | None) -> None:
    gate, choices = old or Gate(), editor.choices
    from_file = bool(editor.settings and editor.settings.file)
    # A gate that this one feeds would close a loop.
    usable = [] if from_file else [one for one in gates if gate.name not in under(gates, [one])]
    offered = {
        **{one: t("{name} (gate)", name=one) for one in usable},
        **{key: choices.dimension_label(key) for key, x in choices.dimensions.items() if x.causes},
        **{one: one for one in (*choices.factors, *own_events(editor.settings))},
    }
    with editor.form(t("Edit “{name}”", name=old.name) if old else t("Add a gate")) as form:
        name = text_box(t("Name"), gate.name).props("autofocus")
        places = {**{one: one for one in gates}, "": t("None: it is the new top gate")}
        feeds = choice(t("Gate that it feeds"), places, next(iter(places)))
        feeds.visible = bool(gates) and not old
        kind = choice(t("It happens if"), {key: t(text) for key, text in KINDS.items()}, gate.kind)
        count = text_box(t("Inputs that must happen"), str(gate.k or 2))
        count.bind_visibility_from(kind, "value", value="atleast")
        inputs = choice(t("Inputs"), offered, list(gate.inputs))
        hint(t("A dimension happens if any of its causes does."))
        if feeds.visible:
            hint(
                t("An input of the gate above moves down into the new gate if you choose it here.")
            )
        columns = {"": t("No column records it."), **{one: one for one in choices.columns}}
        column = choice(t("Column of yes and no"), columns, gate.column or "")
        for box in (name, kind, count, inputs):
            box.enabled = not from_file

    async def save() -> None:
        least = None
        if kind.value == "atleast" and inputs.value:
            least = whole_number(count.value, str(count.label), 1, len(inputs.value))
        new = Gate(name.value, kind.value or gate.kind, inputs.value, least, column.value or None)
        title = t("Changed “{name}”" if old else "Added the gate “{name}”", name=new.name.strip())
        if old:
            await editor.save(title, partial(save_gate, choices=choices, name=old.name, gate=new))
        else:
            await editor.save(
                title, partial(add_gate, choices=choices, gate=new, feeds=feeds.value)
            )

    form.open(save)

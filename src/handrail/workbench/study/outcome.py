"""The design and the outcome, which only make sense together."""

from nicegui import ui

from handrail.authoring.settings.previews import Counts, Previews
from handrail.authoring.settings.schema import first_sentence
from handrail.authoring.settings.values import Value
from handrail.model.language import t
from handrail.study.settings.design import WITH_CONTROLS
from handrail.workbench.controls import heading, hint
from handrail.workbench.study.counts import show_counts
from handrail.workbench.study.fields import block, field
from handrail.workbench.study.form import Form, grid

_NO_OUTCOME = "accidents-only"


def outcome_section(form: Form, values: list[Value]) -> None:
    root = form.draft.root
    design, outcome = root["design"], root["outcome"]

    def show() -> None:
        with body.clear():
            if outcome.stray is not None:
                field(form, outcome)
            elif outcome.on or root["panel"].on or design.is_given:
                _outcome(form, outcome, design.typed)
            else:
                form.drawn[outcome] = form.drawn[design]
            for value in values:
                wanted = outcome.on if value.key == "adjust_for" else design.typed == "case-control"
                if value not in (design, outcome) and (
                    wanted or value.is_given or form.holds_marked(value)
                ):
                    field(form, value)

    def choose(chosen: str) -> None:
        design.set(chosen)
        outcome.on = chosen != _NO_OUTCOME or None
        show()
        form.changed()

    if design in values:
        with form.box(design, "study-wide"):
            heading(design.setting.label, 3)
            hint(design.setting.help).classes("study-help")
            words = {x: "\n".join(first_sentence(y)) for x, y in design.setting.words.items()}
            # An outcome without a design leaves the choice to be made.
            now = design.typed or ("" if outcome.on else _NO_OUTCOME)
            radio = ui.radio(words, value=now if now in words else None)
            radio.props("dense").classes("study-radios study-designs")
            radio.on_value_change(lambda event: choose(event.value))
            radio.props["aria-label"] = design.setting.label
    body = grid()
    show()


def _outcome(form: Form, outcome: Value, design: str) -> None:
    outcome.on = True  # The design may need one that the file lacks.
    with form.box(outcome, "study-wide study-group"):
        heading(outcome.setting.label, 3)
        questions = {"severity": t("Which accidents are the worse ones?")}
        questions |= dict.fromkeys(WITH_CONTROLS, t("Which rows are accidents?"))
        other = (
            t("What is to be forecast?") if form.draft.root["panel"].on else outcome.setting.help
        )
        hint(questions.get(design, other)).classes("study-help")
        with grid():
            block(form, outcome)
            form.preview(lambda: _counts_once_chosen, _show).props("id=outcome-counts")


def _counts_once_chosen(previews: Previews) -> list[Counts]:
    return previews.outcome() if previews.draft.root["outcome"]["column"].is_given else []


def _show(found: list[Counts]) -> None:
    if found:
        ui.label(found[0].name).classes("font-bold")
        show_counts(found)
    else:
        hint(t("Pick a column, and its counts appear here."))

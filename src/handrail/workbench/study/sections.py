"""The sections of the Study page, in the order of the work."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nicegui import ui

from handrail.authoring.settings.values import Value
from handrail.model.language import t
from handrail.panel.reading import USED
from handrail.workbench.controls import SECONDARY
from handrail.workbench.study.factors import factors_section
from handrail.workbench.study.fields import fields
from handrail.workbench.study.form import Form
from handrail.workbench.study.outcome import outcome_section
from handrail.workbench.study.reports import reports_section

_LAST = "resamples seed"
COMMON = 6
"""So many sections come first. The others are for studies that need them."""


def _panel_section(form: Form, values: list[Value]) -> None:
    def unused() -> list[Value]:
        root = form.draft.root
        return [x for x in root.parts if x.is_given and x.key not in USED and root["panel"].on]

    def clear() -> None:
        for value in unused():
            value.remove()
        form.changed()

    def show(labels: object) -> None:
        with box.clear():
            if isinstance(labels, list) and labels:
                words = t(
                    "A study of sites over time cannot use: {names}.", names=t(", ").join(labels)
                )
                ui.label(words).classes("study-warning")
                ui.button(t("Clear these settings"), on_click=clear).props(SECONDARY)

    def ask() -> Callable[[object], list[str]]:
        labels = [value.setting.label for value in unused()]
        return lambda previews: labels

    fields(form, values)
    box = ui.column().classes("study-wide")
    form.follow(box, ask, show)


@dataclass(frozen=True)
class Section:
    title: str
    keys: str
    draw: Callable[[Form, list[Value]], None] = fields
    pages: dict[str, str] = field(default_factory=dict)
    """The routes of pages that are made for these settings, with the words of their links."""


def sections() -> list[Section]:
    """The last also has each setting that no other has."""
    return [
        Section(
            t("Reports and filters"),
            "reports",
            reports_section,
            {"/reports": t("Add more reports")},
        ),
        Section(t("Outcome and design"), "design outcome adjust_for base_rate", outcome_section),
        Section(t("Factors from columns"), "factors", factors_section),
        Section(
            t("Codebooks and coders"),
            "codebook coding",
            pages={"/codebook": t("Edit the codebook")},
        ),
        Section(t("Exposure and rates"), "rates exposure base_rate"),
        Section(t("Title, language and masking"), "title language note masking outputs"),
        Section(
            t("Network and arcs"),
            "structure pruning tables",
            pages={"/network": t("Change arcs in the drawing")},
        ),
        Section(
            t("Experts' ratings"),
            "experts delphi",
            pages={"/experts": t("Get forms and drop in answers")},
        ),
        Section(
            t("Hierarchy and fault tree"),
            "hierarchy fault_tree",
            pages={"/hierarchy": t("Build the hierarchy"), "/tree": t("Build the fault tree")},
        ),
        Section(
            t("Timeline and measures"),
            "time measures",
            pages={"/timeline": t("Build the timeline"), "/measures": t("Compare measures")},
        ),
        Section(
            t("Groups and patterns"),
            "profile unmentioned chain_of differences scenarios patterns barriers",
        ),
        Section(
            t("Reasoning and validation"), "diagnosis forward validation sensitivity comparison"
        ),
        Section(t("Sites over time"), "panel", _panel_section),
        Section(t("Other settings"), _LAST),
    ]


def values_of(section: Section, root: Value, marked: Value | None = None) -> list[Value]:
    """Its settings, without those that a panel study cannot use and does not have."""
    placed = {key for one in sections() for key in one.keys.split()}
    own = [root[key] for key in section.keys.split()]
    own += [x for x in root.parts if x.key not in placed and section.keys == _LAST]
    sought = marked.line if marked else []
    return [x for x in own if root["panel"].is_off or x.key in USED or x.is_given or x in sought]

"""The Codebook page: rename, merge and regroup factors, try cues, and take proposed concepts."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from html import escape
from itertools import product
from typing import Any
from urllib.parse import urlencode

from nicegui import ui

from handrail.analyses.study_file import read_study
from handrail.authoring.checking import codebook_edits as edits
from handrail.authoring.checking import cue_trials as trials
from handrail.authoring.checking.definition_trials import cues_for
from handrail.model.codebook import CUE_KINDS, Codebook, Factor
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.report.style import BLUE
from handrail.study.coding.books import codebook_files
from handrail.study.coding.trial_reports import TrialReports, trial_reports
from handrail.study.settings import beside_study
from handrail.text.definitions.clues import is_defined_only
from handrail.text.suggested_cues import SuggestedCue
from handrail.workbench.codebook.editing import CodebookEditor
from handrail.workbench.tab import Tab

FIELD, BUTTON = "dense outlined", "outline no-wrap"
PANE = "height: calc(100vh - var(--bench-top) - 86px); overflow-y: auto; flex-wrap: nowrap"
PROPOSALS_SHOWN = 15
STYLE = f"""
main .nicegui-link {{ color: {BLUE} !important; }}
.q-btn__content .block {{ text-align: left; }}
mark {{ background: #ffe2bd; }}
"""


async def page(tab: Tab) -> None:
    study = read_study(tab.workspace.path)
    if not codebook_files(study):
        ui.label(t("This study has no codebook: its factors come from columns."))
        return
    ui.add_css(STYLE)
    editor = CodebookEditor(tab)
    files = [tab.workspace.path, beside_study(study, study.content.reports.file)]
    reports = await tab.workspace.cached("trials", files, partial(trial_reports, study))
    _CodebookPage(editor, reports)


def _kinds() -> dict[str, str]:
    return {
        "hazards": t("Hazards: count unless denied"),
        "safeguards": t("Safeguards: count when lacking"),
        "mentions": t("Mentions: always count"),
        "ignore": t("Words to ignore"),
        "weak": t("Weak signs: count if no rival factor has a cue"),
    }


class _CodebookPage:
    def __init__(self, editor: CodebookEditor, reports: TrialReports) -> None:
        self.editor, self.reports = editor, reports
        self.chosen: str | None = next(iter(editor.shown))
        self.proposed: list[trials.ProposedFactor] = []
        self.suggested: dict[tuple[str, str], list[SuggestedCue]] = {}
        self.trying = asyncio.Lock()
        with ui.row().classes("w-full items-center"):
            ui.button(t("New factor"), on_click=lambda: self.show(None)).props(BUTTON)
            ui.button(t("Propose concepts"), on_click=self.propose).props(BUTTON)
            if (tried := len(reports.ids)) < reports.out_of:
                sampled = t(
                    "The counts on this page are from a sample: {tried:,} of {all:,} reports.",
                    tried=tried,
                    all=reports.out_of,
                )
                ui.label(sampled).classes("bench-muted")
            ui.space()
            self.saved = ui.label().classes("text-positive").props("id=saved role=status")
            ui.button(t("Undo"), on_click=self.undo).props("flat")
        with ui.row().classes("w-full no-wrap"):
            self.index = ui.column().classes("gap-0 w-96 shrink-0").style(PANE)
            self.detail = ui.column().classes("gap-2 grow min-w-0 p-1").style(PANE)
        self.show(self.chosen)

    def change(self, dimension: str, edit: Callable[..., None], *arguments: Any) -> None:
        self.saved.text, before = "", set(self.editor.shown)
        file = self.editor.edit(dimension, lambda content: edit(content, *arguments))
        self.saved.text = t("Saved in {name}", name=file.name)
        self.show(next(iter(set(self.editor.shown) - before), self.chosen))

    def name_change(self, dimension: str, edit: Callable[..., None], *arguments: Any) -> None:
        self.change(dimension, edit, self.editor.study, self.editor.book, *arguments)

    def select_change(self, key: str, edit: Callable[..., None], event: Any) -> None:
        factor = self.editor.shown[key]
        if event.value == (factor.kind if edit is edits.set_kind else factor.dimension):
            return
        try:
            self.change(factor.dimension, edit, self.editor.book, key, event.value)
        except HandrailError:
            # Or the list would go on showing what was refused.
            event.sender.value = event.previous_value
            raise

    def undo(self) -> None:
        self.editor.undo()
        self.saved.text, names = t("The last change is undone."), self.editor.shown
        self.show(self.chosen if self.chosen in names else next(iter(names)))

    def show(self, name: str | None) -> None:
        self.chosen = name
        with self.index.clear():
            for dimension, title in self.editor.titles.items():
                if dimension in self.editor.book.one_of:
                    title = t("{dimension} (one for each report)", dimension=title)
                ui.label(title).classes("bench-muted text-xs font-bold mt-2")
                for key, factor in self.editor.shown.items():
                    if factor.dimension == dimension:
                        button = ui.button(factor.name, on_click=partial(self.show, key))
                        look = "unelevated" if key == name else "flat"
                        button.props(f"dense align=left {look}")
                        button.classes("w-full py-0 shrink-0").style("min-height: 22px")
        with self.detail.clear():
            if name is None:
                self.new_factor()
            else:
                self.naming(name)
                self.suggestions(name)
                self.cues(name)

    def dimension(self, value: str, among: Codebook | None = None) -> ui.select:
        titles = {
            one.name: self.editor.titles[one.name] for one in (among or self.editor.book).dimensions
        }
        select = ui.select(titles, label=t("Dimension"), value=value)
        return select.props(FIELD).classes("w-96")

    def new_factor(self) -> None:
        name = ui.input(t("Factor name")).props(f"{FIELD} autofocus").classes("w-96")
        definition = ui.input(t("Definition")).props(FIELD).classes("w-full")
        dimension = self.dimension(self.editor.usual_dimension)
        ui.button(
            t("Add factor"),
            on_click=lambda: self.name_change(
                dimension.value,
                edits.add_factor,
                Factor(name.value, dimension.value, definition.value),
            ),
        )

    def naming(self, key: str) -> None:
        factor = self.editor.shown[key]
        name_change = partial(self.name_change, factor.dimension)
        with ui.row().classes("w-full items-center no-wrap"):
            name = ui.input(t("Factor name"), value=factor.name).props(FIELD).classes("grow")
            ui.button(
                t("Rename"), on_click=lambda: name_change(edits.rename, key, name.value)
            ).props(BUTTON)
            dimension = self.dimension(factor.dimension, self.editor.book_of(factor.dimension))
            dimension.on_value_change(partial(self.select_change, key, edits.regroup))
            kinds = {"setting": t("Setting"), "cause": t("Cause"), "event": t("Event")}
            kind = ui.select(kinds, label=t("Kind of factor"), value=factor.kind)
            kind.props(FIELD).classes("w-32 shrink-0")
            kind.on_value_change(partial(self.select_change, key, edits.set_kind))
        with ui.row().classes("w-full items-center no-wrap"):
            others = {other: one.name for other, one in self.editor.shown.items() if other != key}
            other = ui.select(others, label=t("Merge with")).props(FIELD).classes("w-96")
            merged = ui.input(t("Name of the merged factor")).props(FIELD).classes("grow")
            ui.button(
                t("Merge"),
                on_click=lambda: name_change(edits.merge, key, other.value, merged.value),
            ).props(BUTTON).bind_enabled_from(other, "value", bool)
        with ui.row().classes("w-full items-center no-wrap"):
            definition = ui.input(t("Definition"), value=factor.definition)
            definition.props(f"{FIELD} autogrow").classes("grow")
            save = partial(self.change, factor.dimension, edits.set_definition, self.editor.study)
            ui.button(t("Save definition"), on_click=lambda: save(key, definition.value)).props(
                BUTTON
            )
            link = ui.link(t("Read its reports"), "/code?" + urlencode({"factor": factor.name}))
            link.classes("shrink-0")

    def suggestions(self, key: str) -> None:
        """They stay while cues are added, so that several can be taken."""
        factor = self.editor.shown[key]
        if is_defined_only(factor):
            inferred = t(
                "This factor has no cues, so its codes are inferred from its name and definition. "
                "Once it has a cue, its cues alone code it."
            )
            ui.label(inferred).classes("bench-muted")
            ui.button(t("Suggest cues"), on_click=partial(self.suggest, key)).props(BUTTON)
        found = self.suggested.get((key, factor.definition))
        if found == []:
            ui.label(t("No word recurs in the reports that fit this definition."))
        for one in (one for one in found or () if one.quote not in getattr(factor, one.kind)):
            with ui.row().classes("items-center no-wrap gap-2 -my-1"):
                add = partial(
                    self.change, factor.dimension, edits.add_cue, key, one.kind, one.quote
                )
                ui.button(t("Add"), on_click=add).props("flat dense no-wrap size=12px")
                counts = t(
                    "{cue}: in {matched:,} reports, of which {coded:,} fit the definition",
                    cue=one.quote,
                    matched=one.matched,
                    coded=one.coded,
                )
                ui.label(counts)

    async def suggest(self, key: str) -> None:
        factor, self.saved.text = self.editor.shown[key], t("Reading the reports…")
        book = self.editor.book_of(factor.dimension).in_language(self.editor.study.content.language)
        found = await asyncio.to_thread(cues_for, book, factor.name, self.reports)
        self.suggested[key, factor.definition], self.saved.text = found, ""
        if self.chosen == key:
            self.show(key)

    def cues(self, key: str) -> None:
        async def trial() -> None:
            asked = kind.value, cue.value.strip()
            async with self.trying:
                if asked != (kind.value, cue.value.strip()):
                    return
                with found.clear():
                    if asked[1]:
                        await self.show_trial(key, *asked)

        dimension = self.editor.shown[key].dimension
        change, kinds = partial(self.change, dimension), _kinds()
        if dimension not in self.editor.book.one_of:
            del kinds["weak"]
        ui.separator()
        with ui.row().classes("w-full items-center no-wrap"):
            cue = ui.input(t("Try a cue"), on_change=trial).props(FIELD).classes("grow")
            kind = ui.select(kinds, label=t("Kind of cue"), value="hazards", on_change=trial)
            kind.props(FIELD).classes("w-72")
            ui.button(
                t("Add cue"),
                on_click=lambda: change(edits.add_cue, key, kind.value, cue.value),
            ).props("unelevated no-wrap")
        syntax = t(
            "Write plain words, a/b for either word, and ... for a gap. "
            "ladder ~ slip: who did what to which thing."
        )
        ui.label(syntax).classes("bench-muted text-xs")
        found = ui.column().classes("w-full gap-1").props("id=trial")
        on_file = edits.factor_named(self.editor.book_of(dimension), key).with_parts()
        parts = zip(on_file, self.editor.shown[key].with_parts(), strict=True)
        for (part, shown), one in product(parts, CUE_KINDS):
            if held := getattr(part, one):
                of_part = "" if part.name == key else f" ({shown.name})"
                ui.label(_kinds()[one] + of_part).classes("font-bold")
            for position, words in enumerate(held):
                with ui.row().classes("w-full items-center no-wrap gap-2 -my-1"):
                    remove = partial(change, edits.remove_cue, part.name, one, position)
                    button = ui.button(t("Remove"), on_click=remove)
                    button.props("flat dense no-wrap size=12px").classes("shrink-0")
                    ui.label(words).style("overflow-wrap: anywhere")

    async def show_trial(self, key: str, kind: str, cue: str) -> None:
        book = self.editor.book_of(self.editor.shown[key].dimension)
        try:
            trial = await asyncio.to_thread(
                trials.try_cue, book, key, kind, cue, self.reports.texts
            )
        except HandrailError as error:
            # A cue is often faulty while it is half typed.
            ui.label(str(error)).classes("text-negative")
            return
        if key == self.chosen:
            counts = t(
                "Reports matched: {reports:,}. Coded differently with this cue: {changed:,}.",
                reports=trial.reports,
                changed=trial.changed,
            )
            ui.label(counts).classes("font-bold").props("role=status")
            self.matches(trial.matches)

    def matches(self, matches: Iterable[trials.TrialMatch]) -> None:
        lines = []
        for match in matches:
            id = self.reports.ids.iloc[match.row]
            lines.append(
                f'<div class="py-1"><a class="nicegui-link" target="_blank" '
                f'href="/code?{urlencode({"report": id})}">{escape(id)}</a> '
                f"{escape(match.before)}<mark>{escape(match.words)}</mark>"
                f"{escape(match.after)}</div>"
            )
        ui.html("".join(lines), sanitize=False)

    async def propose(self) -> None:
        self.show(None)
        with self.detail.clear():
            waiting = ui.label(t("Looking for concepts that the codebook misses…"))
        self.proposed = await asyncio.to_thread(
            trials.proposed_factors, self.editor.book, self.reports.texts
        )
        if not waiting.is_deleted:
            self.show_proposed()

    def show_proposed(self) -> None:
        with self.detail.clear():
            count = t("Concepts proposed by the machine: {count:,}", count=len(self.proposed))
            ui.label(count).classes("font-bold")
            for one in self.proposed[:PROPOSALS_SHOWN]:
                self.proposal(one)

    def proposal(self, one: trials.ProposedFactor) -> None:
        def take() -> None:
            factor = replace(one.factor, name=name.value, dimension=dimension.value)
            self.name_change(factor.dimension, edits.add_proposed, factor, one.lists)
            leave()

        def leave() -> None:
            self.proposed.remove(one)
            self.show_proposed()

        titles, given = self.editor.titles, one.factor.dimension
        ui.separator()
        with ui.row().classes("w-full items-center no-wrap"):
            name = ui.input(t("Factor name"), value=one.factor.name).props(FIELD).classes("grow")
            dimension = self.dimension(given if given in titles else self.editor.usual_dimension)
            ui.button(t("Take it"), on_click=take).props("unelevated no-wrap")
            ui.button(t("Leave it"), on_click=leave).props(BUTTON)
        ui.label(t("Reports matched: {reports:,}", reports=one.reports)).classes("bench-muted")
        self.matches(one.matches)

"""The Study page: a control for every setting, and one Save for all that was changed."""

import asyncio
from functools import partial

from nicegui import ui

from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.mending import fault_of
from handrail.authoring.settings.previews import Memory
from handrail.authoring.settings.wording import in_plain_words, setting_at_fault, trail
from handrail.formats.yaml_files import KeyPath
from handrail.model.errors import HandrailError
from handrail.model.language import language, t
from handrail.model.wording import in_words
from handrail.workbench.controls import FIELD, PRIMARY, QUIET, add_files, heading, hint, once
from handrail.workbench.study.form import Form, bring_into_view, grid
from handrail.workbench.study.search import show_found
from handrail.workbench.study.sections import COMMON, Section, sections, values_of
from handrail.workbench.study.strays import unreadable_file
from handrail.workbench.tab import Tab


async def page(tab: Tab) -> None:
    add_files(__name__, "page.css", "page.js")
    workspace = tab.workspace
    with ui.column().classes("study-page"):
        try:
            draft = await asyncio.to_thread(Draft, workspace.path)
        except HandrailError as error:
            heading(t("Study"), 1)
            unreadable_file(tab, error)
            return
        memory: Memory = await workspace.cached("previews of settings", [], dict, language())
        fault = await asyncio.to_thread(fault_of, draft)
        _StudyPage(tab, Form(draft, memory, tab.notice), fault).open(tab.query.get("setting", ""))


class _StudyPage:
    def __init__(self, tab: Tab, form: Form, fault: HandrailError | None) -> None:
        self._last_fault = fault
        self._tab, self._form, self._sections = tab, form, sections()
        self._section, self._fault = self._sections[0], ""
        self._mark: ui.element | None = None
        with ui.row().classes("study-bar"):
            heading(t("Study"), 1)
            self._search = ui.input(placeholder=t("Find a setting"), on_change=self._draw)
            self._search.props(f"{FIELD} clearable debounce=200").classes("w-52 shrink-0")
            self._search.props["aria-label"] = t("Find a setting")
            with self._search.add_slot("prepend"):
                ui.icon("search")
            self._unsaved = ui.label().classes("flex-1 text-right ellipsis-2-lines")
            self._unsaved.props("role=status id=unsaved")
            self._discard = ui.button(t("Discard"), on_click=self._start_again).props(QUIET)
            ui.button(t("Save"), on_click=once(self._save)).props(PRIMARY)
        with ui.element().classes("study-columns"):
            with ui.element("nav").classes("study-nav") as nav:
                self._links = [self._link(*one) for one in enumerate(self._sections)]
            nav.props["aria-label"] = t("Sections of the settings")
            self._body = ui.column().classes("study-body").props("id=settings aria-busy=false")
        form.on_change, form.redraw = self._changed, self._draw
        form.on_busy = lambda busy: self._body.props(f"aria-busy={str(busy).lower()}")
        tab.on_undo = self._follow_file
        ui.on("to-setting", lambda event: self.open(str(event.args)))

    def _link(self, place: int, section: Section) -> ui.button:
        if place == COMMON:
            hint(t("If you need them")).classes("study-nav-title")
        button = ui.button(section.title, on_click=partial(self._go, section))
        return button.props("flat dense align=left color=dark").classes("repeats")

    def open(self, setting: str) -> None:
        """At this setting or, without one, at that which has a fault."""
        draft, sought = self._form.draft, tuple(filter(None, setting.split(".")))
        if (
            self._mark
            and not self._mark.is_deleted
            and draft.root.find(sought) is self._form.marked
        ):
            return bring_into_view(self._mark)  # To draw it anew could swallow the first keys.
        for fault in filter(None, [self._last_fault, self._tab.workspace.failure]):
            keys = setting_at_fault(fault, draft)
            if keys and draft.root.find(sought or keys) is draft.root.find(keys):
                return self._reveal(keys, fault)
        return self._reveal(sought)

    def _go(self, section: Section) -> None:
        self._section, self._form.marked, self._fault = section, None, ""
        self._show_section()
        ui.run_javascript("scrollTo(0, 0)")

    def _reveal(self, keys: KeyPath, fault: HandrailError | None = None) -> None:
        form, root = self._form, self._form.draft.root
        if (value := root.find(keys)) is not root:
            form.marked, top = value, value.line[-2]
            self._section = next(x for x in self._sections if top in values_of(x, root, value))
            self._fault = in_plain_words(fault, placed=False) if fault else ""
        self._show_section()

    def _show_section(self) -> None:
        if self._search.value:
            self._search.value = ""  # which draws
        else:
            self._draw()

    def _draw(self) -> None:
        form, section = self._form, self._section
        form.drawn.clear()
        with self._body.clear():
            if words := (self._search.value or "").strip():
                show_found(words, self._reveal)
                return
            with ui.row().classes("w-full items-baseline gap-x-4 gap-y-0"):
                heading(section.title).classes("grow")
                for route, link in section.pages.items():
                    ui.link(link, route)
            with grid():
                section.draw(form, values_of(section, form.draft.root, form.marked))
        self._show_state()
        self._show_mark()

    def _show_mark(self) -> None:
        form = self._form
        boxes = [form.drawn[x] for x in form.marked.line if x in form.drawn] if form.marked else []
        self._mark = boxes[0] if boxes else None
        if self._mark:
            self._mark.classes("study-at-fault" if self._fault else "study-sought")
            if self._fault and form.marked and form.marked.stray is None:
                with self._mark:
                    words = ui.label(self._fault).classes("study-warning study-wide study-fault")
                words.move(target_index=0)
            bring_into_view(self._mark)

    def _changed(self) -> None:
        """A mark has done its work once the user changes anything."""
        if self._mark and not self._mark.is_deleted:
            self._mark.classes(remove="study-at-fault study-sought")
            if self._fault:
                self._tab.notice.clear()
        self._mark, self._form.marked, self._fault = None, None, ""
        self._show_state()

    def _show_state(self) -> None:
        root, changed = self._form.draft.root, self._form.draft.changed()
        self._unsaved.text = t("Not saved yet: {names}", names=_labels(changed)) * bool(changed)
        self._discard.visible = bool(changed)
        for section, link in zip(self._sections, self._links, strict=True):
            link.visible = section is self._section or bool(values_of(section, root))
            link.props["aria-current"] = str(section is self._section).lower()

    async def _save(self) -> None:
        tab, draft = self._tab, self._form.draft.snapshot()
        if not (changed := draft.changed()):
            tab.notice.say(t("Nothing has changed."))
            return
        # The edit itself refuses a setting that was also changed elsewhere, and keeps the others.
        tab.watch(draft.file)
        try:
            await tab.change(
                t("Changed the settings: {names}", names=_labels(changed)), draft.apply
            )
        except HandrailError as error:
            self._last_fault = error
            if keys := setting_at_fault(error, draft):
                self._reveal(keys, error)
            raise
        await self._follow_file(draft)

    async def _follow_file(self, saved: Draft | None = None) -> None:
        self._last_fault = None
        if self._form.draft.follow_file(saved):
            self._draw()
        self._form.changed()

    async def _start_again(self) -> None:
        self._form.draft = await asyncio.to_thread(Draft, self._form.draft.file)
        self._tab.notice.clear()
        self._go(self._section)


def _labels(keys: list[str]) -> str:
    return in_words([trail((key,)) or key for key in keys], 4) if keys else ""

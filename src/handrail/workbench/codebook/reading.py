"""Reading the reports, and making factors and cues from their words."""

import asyncio
from html import escape

from nicegui import ui
from nicegui.events import GenericEventArguments

from handrail.authoring.codebook.plain_cues import selected_words
from handrail.authoring.codebook.reading import CuedReports
from handrail.model.language import t
from handrail.workbench.codebook.editing import Editor
from handrail.workbench.codebook.new_cue import NewCue
from handrail.workbench.controls import SECONDARY, heading, hint, on_enter, text_box

_MOST_SELECTED = 500


class ReadingView:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._cued: CuedReports | None = None
        self._rows: list[int] = []
        self._at, self._sought, self._on_show = 0, "", (-1, "")
        with ui.element().classes("book-halves"):
            with ui.column().classes("book-pane"):
                self._reader()
                matches = ui.element().classes("book-matches")
            with ui.column().classes("book-pane"):
                heading(t("Make a factor or a cue"))
                self._new = NewCue(editor, any_factor=True, examples=matches)
        ui.on("words_selected", self._selected)
        editor.on_counts.append(self._counted)
        editor.on_new_book.append(self._new.start_book)
        if words := selected_words(editor.tab.query.get("words", "")):
            self._new.set_words(words, None)

    def _reader(self) -> None:
        with ui.row().classes("w-full no-wrap gap-2"):
            self._search = on_enter(text_box(t("Search for words or an id")), self._find)
            ui.button(t("Search"), on_click=self._find).props(SECONDARY).classes("h-10")
        with ui.row().classes("w-full items-center gap-2"):
            self._back = ui.button(t("Previous report"), on_click=lambda: self._step(-1))
            self._next = ui.button(t("Next report"), on_click=lambda: self._step(1))
            for button in (self._back, self._next):
                button.props(f"{SECONDARY} dense").classes("repeats px-3")
            self._place = hint(t("Reading the reports…")).props("role=status")
        self._name = heading("", 3)
        self._found = hint().classes("w-full truncate")
        self._text = ui.html(sanitize=False).classes("book-text")
        self._text.props("id=report-text tabindex=0 role=document aria-describedby=selecting")
        self._text.props["aria-label"] = t("The report's text")
        how = t(
            "Select words with the mouse. Or go to the text with Tab: the arrows move, Shift and "
            "an arrow select more, and Enter goes on."
        )
        hint(how).props("id=selecting")

    def _counted(self) -> None:
        """The order stays while factors are added, so that the report on show keeps its place."""
        earlier, self._cued = self._cued, self._editor.cued
        assert self._cued
        if not earlier or earlier.reports is not self._cued.reports:
            self._rows, self._at, self._sought = self._cued.to_read(), 0, ""
            if not earlier:
                self._open_asked(self._cued)
        self._show()

    def _open_asked(self, cued: CuedReports) -> None:
        if not (id := self._editor.tab.query.get("report")):
            return
        if (row := cued.row_of(id)) is None:
            self._editor.tab.notice.say(t("Report {id} is not among those on this page.", id=id))
        else:
            self._rows = [row, *(one for one in self._rows if one != row)]
            self._sought = selected_words(self._editor.tab.query.get("words", ""))
            self._new.form.source = row
            self._new.form.try_it()

    async def _find(self) -> None:
        if self._cued:
            sought = self._search.value.strip()
            self._rows = await asyncio.to_thread(self._cued.to_read, sought)
            self._at, self._sought = 0, sought
            self._show()

    def _step(self, step: int) -> None:
        if self._rows:
            self._at = (self._at + step) % len(self._rows)
            self._new.form.source = None
            self._show()

    def _show(self) -> None:
        cued, rows = self._cued, self._rows
        self._back.enabled = self._next.enabled = len(rows) > 1
        if not (cued and rows):
            self._place.text = t("No report has these words.")
            self._name.text = self._found.text = self._text.content = ""
            return
        row = rows[self._at]
        self._place.text = t(
            "{number:,} of {count:,}, the uncoded first", number=self._at + 1, count=len(rows)
        )
        self._name.text = t("Report {id}", id=cued.reports.ids.iloc[row])
        names = " · ".join(cued.factors_in(row))
        self._found.text = t("Found: {names}", names=names) if names else t("No cue codes it yet.")
        self._found.props["title"] = names
        self._text.content = "".join(_run(*one) for one in cued.marked(row, self._sought))
        if (row, self._sought) != self._on_show:
            self._text.client.run_javascript("setTimeout(showReportFromStart, 50)")
        self._on_show = row, self._sought

    def _selected(self, event: GenericEventArguments) -> None:
        if (words := selected_words(event.args["words"])) and self._rows:
            if len(words) > _MOST_SELECTED:
                self._editor.tab.notice.say(t("That is too much for a cue. Select a few words."))
                return
            self._new.set_words(words, self._rows[self._at])
        if event.args["done"]:
            self._new.form.focus()


def _run(text: str, factors: list[str], is_sought: bool) -> str:
    html = f'<b class="book-sought">{escape(text)}</b>' if is_sought else escape(text)
    return f'<mark title="{escape(" · ".join(factors))}">{html}</mark>' if factors else html

"""Making a cue with plain controls, and seeing at once what it would match."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from nicegui import background_tasks, ui

from handrail.authoring.codebook.cue_trials import CueTrial
from handrail.authoring.codebook.plain_cues import Place, cue_from, places_of
from handrail.model.codebook import MAX_GAPS
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.text.trials import KindAndCue
from handrail.workbench.codebook.parts import show_examples
from handrail.workbench.controls import FIELD, QUIET, heading, hint, on_enter, row_button, text_box
from handrail.workbench.faults import fault_text

# Seconds without a key press, after which a cue is tried.
_PAUSE = 0.2


def _answers() -> dict[str, str]:
    return {
        "hazards": t("When it happened: “it broke” counts, and “it did not break” does not"),
        "safeguards": t("When it was missing: “no harness” counts, and “wore a harness” does not"),
        "mentions": t("Whenever they appear, as with a place or a thing: “ladder”"),
        "weak": t("Only if no other factor of this dimension is found"),
        "ignore": t("Never: they only look like a cue, as “lunch break” looks like “break”"),
    }


class _PlaceBoxes:
    """A box for each phrase that may stand at one place of the cue."""

    def __init__(self, form: "CueForm", place: Place, is_first: bool) -> None:
        self._form, self._is_first = form, is_first
        self.boxes: list[ui.input] = []
        with ui.column().classes("w-full gap-1") as self.element:
            gaps = {True: t("A few words later"), False: t("Straight after")}
            self._gap = ui.select(gaps, label=t("Then"), value=place.after_gap)
            self._gap.props(FIELD).classes("w-56 mt-1").on_value_change(form.try_it)
            self._gap.visible = not is_first
            self._rows = ui.column().classes("w-full gap-1")
        for phrase in place.phrases:
            self.add(phrase)

    def add(self, phrase: str = "") -> ui.input:
        first = t("Words") if self._is_first else t("Words that follow")
        with self._rows, ui.row().classes("w-full no-wrap items-center gap-1") as row:
            box = text_box(t("Or these words") if self.boxes else first, phrase)
            if self.boxes or not self._is_first:
                row_button("✕", t("Remove these words"), partial(self._remove, row, box))
        self.boxes.append(box)
        self._form.listen_to(box)
        return box

    def _remove(self, row: ui.row, box: ui.input) -> None:
        self.boxes.remove(box)
        row.delete()
        self.element.visible = bool(self.boxes)
        self._form.try_it()

    @property
    def place(self) -> Place:
        return Place(tuple(box.value for box in self.boxes), self._gap.value)


class CueForm:
    """`trial` runs in a thread. `examples` is to be moved to where the matches are shown."""

    def __init__(
        self, trial: Callable[[KindAndCue], CueTrial], submit: Callable[[], object]
    ) -> None:
        self._trial, self._submit = trial, submit
        self._trying, self._asked = asyncio.Lock(), 0
        self._places: list[_PlaceBoxes] = []
        self.source: int | None = None
        """The report in which the words were selected."""
        with ui.column().classes("w-full gap-1") as plain:
            self._rows = ui.column().classes("w-full gap-1")
            with ui.row().classes("gap-x-2 gap-y-0"):
                ui.button(t("+ Other words for the same"), on_click=self._alternative).props(QUIET)
                self._more = ui.button(t("+ Words that follow"), on_click=self._follow).props(QUIET)
        with ui.column().classes("w-full gap-1") as written:
            self._written = text_box(t("Cue"))
            hint(
                t(
                    "a/b is either word, (a b/c d) either phrase, and ... a gap. =slip is that "
                    "form only. ladder ~ slip says who did what to which thing. \\/ is a slash "
                    "itself."
                )
            )
        self.listen_to(self._written)
        self._counts = ui.column().classes("book-trial w-full gap-0").props("role=status")
        question = t("When do these words show the factor?")
        ui.label(question).classes("font-bold")
        self._kind = ui.radio(_answers(), value="hazards", on_change=self.try_it).props("dense")
        self._kind.classes("book-kinds").props["aria-label"] = question
        self._syntax = ui.checkbox(t("Write the cue in its syntax"), on_change=self._switch)
        self._syntax.props("dense")
        written.bind_visibility_from(self._syntax, "value")
        plain.bind_visibility_from(self._syntax, "value", value=False)
        self.examples = ui.column().classes("w-full gap-0")
        self.set_cue(None)

    def listen_to(self, box: ui.input) -> None:
        self._active = box if box is not self._written else None
        on_enter(box, self._submit).on_value_change(self.try_it)
        box.on("focus", lambda: setattr(self, "_active", box))

    def offer(self, *, ignore: bool, weak: bool) -> None:
        """Which of the rarer kinds of cue suit the factor."""
        left_out = {"ignore": not ignore, "weak": not weak}
        answers = {kind: text for kind, text in _answers().items() if not left_out.get(kind)}
        chosen = self._kind.value
        self._kind.set_options(answers, value=chosen if chosen in answers else "hazards")
        self.try_it()

    @property
    def cue(self) -> KindAndCue | None:
        text = self._written.value.strip() if self._syntax.value else self._plain_cue()
        return (self._kind.value, text) if text else None

    def _plain_cue(self) -> str:
        return cue_from([one.place for one in self._places])

    def set_cue(self, cue: KindAndCue | None, *, focus: bool = False) -> None:
        self.source, self._written.value = None, cue[1] if cue else ""
        places = places_of(cue[1]) if cue else None
        self._set_places(places or [Place(("",))])
        if cue:
            self._kind.value = cue[0] if cue[0] in self._kind.options else "hazards"
            self._syntax.value = places is None
        if focus:
            self._first_box.props("autofocus")
        self.try_it()

    def clear_if(self, saved: KindAndCue | None) -> None:
        """Unless other words were given while these were being saved."""
        with suppress(HandrailError):
            if self.cue == saved:
                self.set_cue(None)

    def set_words(self, words: str, source: int | None) -> None:
        """Put selected words in the box that was used last."""
        boxes = [box for place in self._places for box in place.boxes]
        (self._active if self._active in boxes else boxes[0]).value = words
        if self._syntax.value:
            self._written.value = cue_from([Place((words,))])
        self.source = source

    def focus(self) -> None:
        self._first_box.run_method("focus")

    @property
    def _first_box(self) -> ui.input:
        return self._written if self._syntax.value else self._places[0].boxes[0]

    def _set_places(self, places: Sequence[Place]) -> None:
        with self._rows.clear():
            self._places = [_PlaceBoxes(self, one, not at) for at, one in enumerate(places)]

    def _alternative(self) -> None:
        next(one for one in reversed(self._places) if one.boxes).add().props("autofocus")

    def _follow(self) -> None:
        with self._rows:
            self._places.append(_PlaceBoxes(self, Place(("",), after_gap=True), is_first=False))
        self._places[-1].boxes[0].props("autofocus")
        self.try_it()

    def _switch(self) -> None:
        if self._syntax.value:
            self._written.value = self._plain_cue() or self._written.value
        elif places := places_of(self._written.value):
            self._set_places(places)
        self.try_it()

    def try_it(self) -> None:
        self._asked += 1
        self._more.enabled = sum(bool(one.boxes) for one in self._places) <= MAX_GAPS
        background_tasks.create(self._try(self._asked), name="try a cue")

    async def _try(self, asked: int) -> None:
        await asyncio.sleep(_PAUSE)
        async with self._trying:
            if asked != self._asked or self._counts.is_deleted:
                return
            self._counts.classes("book-stale")
            found: CueTrial | HandrailError | None
            try:
                found = await asyncio.to_thread(self._trial, cue) if (cue := self.cue) else None
            except HandrailError as error:
                found = error  # a cue is often faulty while it is half typed
        if asked == self._asked and not self._counts.is_deleted:
            self._show(found)

    def _show(self, found: CueTrial | HandrailError | None) -> None:
        self.examples.clear()
        with self._counts.clear().classes(remove="book-stale"):
            if isinstance(found, HandrailError):
                ui.label(fault_text(found)).classes("text-negative")
            elif found:
                self._say(found)
                if found.examples:
                    with self.examples:
                        heading(t("What the words match"), 3)
                        show_examples(found.examples)

    def _say(self, trial: CueTrial) -> None:
        counts = t(
            "Reports matched: {reports:,}. Coded differently with this cue: {changed:,}.",
            reports=len(trial.rows),
            changed=trial.changed,
        )
        ui.label(counts).classes("font-bold")
        if trial.denied:
            hint(t("Reports in which they rule the factor out: {count:,}.", count=trial.denied))
        if self._kind.value == "ignore":
            return
        if not trial.rows or self.source not in (None, *trial.rows):
            missed = t("They do not count in the report on show.") if trial.rows else ""
            advice = t("Try fewer words, all from one sentence, or another answer below.")
            hint(f"{missed} {advice}".strip())

"""Factors from columns: each with its states and counts, and several added at once."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from handrail.authoring.settings.column_factors import (
    add_factor,
    codes_by_default,
    first_source,
    remove_factor,
)
from handrail.authoring.settings.options import Options, codebook_factors, coded_name, options_for
from handrail.authoring.settings.previews import Counts, Previews
from handrail.authoring.settings.renames import other_uses
from handrail.authoring.settings.schema import innermost
from handrail.authoring.settings.values import Value
from handrail.authoring.settings.wanted import Wanted
from handrail.authoring.settings.wording import trail
from handrail.formats.setting_marks import Mark
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.workbench.controls import FIELD, QUIET, SECONDARY, hint, once
from handrail.workbench.dialog import Dialog
from handrail.workbench.study.counts import show_counts
from handrail.workbench.study.fields import contents, field
from handrail.workbench.study.form import Form, bring_into_view, icon_button
from handrail.workbench.study.singles import line_control
from handrail.workbench.study.strays import stray


def factors_section(form: Form, values: list[Value]) -> None:
    (factors,) = values
    if factors.stray is not None:
        field(form, factors)
    else:
        with form.box(factors, "study-wide"):
            _Factors(form, factors)


class _Factors:
    def __init__(self, form: Form, factors: Value) -> None:
        self._form, self._factors = form, factors
        with ui.row().classes("w-full items-start no-wrap gap-2"):
            self._columns = self._list(t("Columns to add"), multiple=True)
            self._columns.props("use-chips", remove="fill-input")
            self._columns.on_value_change(lambda: self._columns.run_method("updateInputValue", ""))
            ui.button(t("Add as factors"), on_click=once(self._add_columns)).props(SECONDARY)
        form.follow(
            self._columns,
            lambda: partial(options_for, wanted=Wanted((Mark.COLUMN,))),
            partial(_offer, self._columns),
        )
        if form.draft.root["panel"].is_off:
            self._other_kinds()
        self._empty = hint(t("There are none yet. Pick one or more columns above.")).classes("mt-4")
        self._empty.visible = not factors.parts
        with ui.element().classes("study-rows mt-4") as self._rows:
            for row in factors.parts:
                self._card(row)

    def _list(self, label: str, options: Options | None = None, **more: Any) -> ui.select:
        select = ui.select(options or {}, label=label, with_input=True, **more)
        return select.props(f"{FIELD} options-dense").classes("flex-1 min-w-0")

    def _other_kinds(self) -> None:
        quantities = innermost(self._factors.setting).fields["quantity"].words

        async def add_number() -> None:
            if quantity := stated.value:
                stated.value = None
                await self._add({quantities[quantity]: {"quantity": quantity}}, opened=True)

        async def add_source() -> None:
            if name := coded.value:
                coded.value = None
                if known := [row for row in self._factors.parts if row.key == name]:
                    self._form.chosen[known[0], "open"] = True
                    known[0].add()
                    self._form.redraw()
                else:
                    await self._add({name: {}}, opened=True)

        with ui.row().classes("w-full no-wrap gap-2 mt-2"):
            stated = self._list(
                t("Add a number that the texts state"), quantities, on_change=add_number
            )
            coded = self._list(t("Add to a factor of the codebook"), on_change=add_source)
        self._form.follow(coded, lambda: codebook_factors, partial(_offer, coded))

    async def _add_columns(self) -> None:
        if not (columns := list(self._columns.value)):
            raise HandrailError("No column is picked.", "Pick one or more under “Columns to add”.")
        previews = self._form.previews()
        sources = await asyncio.to_thread(lambda: {x: first_source(previews, x) for x in columns})
        self._columns.value = []
        await self._add(sources, opened=len(sources) == 1)

    async def _add(self, sources: dict[str, dict[str, Any]], *, opened: bool) -> None:
        form = self._form
        keep_book = await asyncio.to_thread(codes_by_default, form.previews())
        for name, source in sources.items():
            row = add_factor(form.draft.root, name, source, keep_book)
            form.chosen[row, "open"] = opened
            with self._rows:
                card = self._card(row)
        self._empty.visible = False
        bring_into_view(card)
        form.changed()

    def _card(self, row: Value) -> ui.element:
        form = self._form
        assert row.name

        def show(opened: bool) -> None:
            form.chosen[row, "open"] = opened
            button.text = t("Fold away") if opened else t("Edit")
            button.props["aria-expanded"] = str(opened).lower()
            with body.clear():
                if row.stray is not None:
                    stray(form, row)
                elif opened:
                    self._sources(row, partial(show, True))

        def ask() -> Callable[[Previews], tuple[str, list[Counts]]]:
            return partial(_summary, position=self._factors.parts.index(row))

        with form.box(row, "study-card") as card:
            with ui.element().classes("study-factor"):
                line_control(form, row.name, t("Factor name"))
                form.preview(ask, _show_summary).classes("study-bare", remove="study-wide")
                button = ui.button(on_click=lambda: show(not form.chosen[row, "open"])).props(QUIET)
                icon_button("close", t("Remove"), partial(self._remove, row, card))
            body = ui.element().classes("study-rows")
            show(bool(form.chosen.get((row, "open"))) or form.holds_marked(row))
        return card

    def _sources(self, row: Value, redraw: Callable[[], None]) -> None:
        def change(edit: Callable[[], object]) -> None:
            edit()
            redraw()
            self._form.changed()

        for source in row.parts:
            with self._form.box(source, "study-row study-source"):
                with ui.element().classes("flex-1 min-w-0"):
                    (contents if source.stray is None else stray)(self._form, source)
                if row.parts[1:]:
                    icon_button("close", t("Remove this source"), partial(change, source.remove))
        with ui.element():
            more = ui.button(t("Or by another column or test"), icon="add")
            more.props(QUIET).on_click(lambda: change(row.add))

    async def _remove(self, row: Value, card: ui.element) -> None:
        form = self._form
        uses = (
            await asyncio.to_thread(other_uses, form.draft.file, row.origin) if row.origin else []
        )

        async def remove() -> None:
            if not card.is_deleted:
                remove_factor(form.draft.root, row)
                card.delete()
                self._empty.visible = not self._factors.parts
                form.changed()

        if not uses:
            await remove()
            return
        title = t("When you save, “{name}” also goes from:", name=row.key)
        with Dialog(card.client.content, form.notice, title) as dialog:
            for place in dict.fromkeys(map(trail, uses)):
                ui.label(place)
        dialog.open(remove, t("Remove"))


def _offer(select: ui.select, options: Options | HandrailError) -> None:
    if not isinstance(options, HandrailError):
        select.set_options(options)


def _summary(previews: Previews, position: int) -> tuple[str, list[Counts]]:
    key = previews.draft.root["factors"].parts[position].key
    return coded_name(previews, key), previews.factor_counts(position)


def _show_summary(summary: tuple[str, list[Counts]]) -> None:
    coded, found = summary
    if coded:
        ui.label(t("Adds to “{name}”, beside what the texts give.", name=coded))
    if found:
        show_counts(found)
    elif not coded:
        hint(t("Pick a column, and its counts appear here."))

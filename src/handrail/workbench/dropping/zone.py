"""A place to drop any number of files, and the route that receives them."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from fastapi import HTTPException, Request
from nicegui import app, events, ui
from starlette.datastructures import UploadFile

from handrail.authoring.dropped_files import DroppedFiles, too_large
from handrail.model.errors import HandrailError
from handrail.model.language import t
from handrail.model.limits import MAX_UNPACKED_BYTES
from handrail.model.wording import quoted
from handrail.workbench.controls import cookie_script
from handrail.workbench.notice import Notice

T = TypeVar("T")
BROWSER_COOKIE = "handrail-browser"
_zones: WeakValueDictionary[str, "DropZone"] = WeakValueDictionary()


def of_this_browser(kept: dict[tuple[str, Path], T], place: Path, make: Callable[[], T]) -> T:
    """What this browser has under way in that place. It outlasts a reload, but not the server."""
    if not (browser := ui.context.client.request.cookies.get(BROWSER_COOKIE)):
        browser = secrets.token_hex(12)
        ui.add_head_html(f"<script>{cookie_script(BROWSER_COOKIE, browser)}</script>")
    if (browser, place) not in kept:
        kept[browser, place] = make()
    return kept[browser, place]


class DropZone(ui.element, component="drop_zone.js"):
    def __init__(
        self,
        notice: Notice,
        dropped: DroppedFiles,
        label: str,
        then: Callable[[], Awaitable[object]],
    ) -> None:
        super().__init__()
        self._notice, self._dropped, self._then = notice, dropped, then
        self._passed: dict[str, list[str]] = {}
        """The files that were not kept, by reason."""
        _zones[key := secrets.token_hex(12)] = self
        self.props.update(url=f"/dropped/{key}", label=label, room=MAX_UNPACKED_BYTES)
        self.props.update(button=t("Choose files"), sending=t("Receiving the files…"))
        self.on("sent", self._sent)

    def receive(self, files: list[UploadFile]) -> None:
        for file in files:
            try:
                reason = self._dropped.add(file.filename or "", file.file)
            except HandrailError as error:
                reason = f"{error.cause} {error.remedy}"
            if reason:
                self._passed.setdefault(reason, []).append(file.filename or "")

    async def _sent(self, event: events.GenericEventArguments) -> None:
        if event.args.get("large"):
            raise too_large()
        passed, self._passed = self._passed, {}
        notes = [f"{quoted(names, most=3)}: {reason}" for reason, names in passed.items()]
        if lost := event.args.get("lost"):
            notes.append(t("Files that did not arrive: {count:,}. Drop them again.", count=lost))
        self._notice.clear()
        try:
            await self._then()
        finally:
            if notes:
                self._notice.fail(HandrailError(" ".join(notes)))


def drop_one(notice: Notice, label: str, take: Callable[[Path], Awaitable[object]]) -> DropZone:
    """For a file that is taken at once. It is gone when `take` returns."""
    dropped = DroppedFiles()

    async def then() -> None:
        files = dropped.files
        try:
            if files[1:]:
                raise HandrailError(
                    "That was not taken.", "Drop one file of up to 2 GB, and no folder."
                )
            if files:
                await take(files[0].path)
        finally:
            dropped.remove(file.name for file in files)

    return DropZone(notice, dropped, label, then)


@app.post("/dropped/{key}")
async def _receive(key: str, request: Request) -> None:
    if (zone := _zones.get(key)) is None:
        raise HTTPException(404)
    async with request.form() as form:
        files = [one for one in form.getlist("files") if isinstance(one, UploadFile)]
        await asyncio.to_thread(zone.receive, files)

"""Access control: only the browser with the printed token may use any route or socket."""

from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from handrail.model.language import addressing, msg

LANGUAGE_COOKIE = "handrail-language"
# Vue compiles its templates in the page, which needs inline scripts and eval.
HEADERS = {
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'self'; form-action 'self'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class AccessControl:
    app: ASGIApp
    token: str
    hosts: frozenset[str]
    """The values that the Host header may have, with the port."""
    cookie: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        # The tasks of a page's socket inherit this, so its handlers use the language too.
        with addressing(_language(request), in_browser=True):
            await self._guard(request, receive, send)

    async def _guard(self, request: HTTPConnection, receive: Receive, send: Send) -> None:
        scope = request.scope
        if answer := self._answer(request):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                await answer(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                if not scope["path"].startswith("/_nicegui/"):
                    headers["Cache-Control"] = "no-store"
            await send(message)

        await self.app(scope, receive, with_headers)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """A refusal, or the exchange of the token for a cookie. None lets the request in."""
        host = request.headers.get("host", "").lower()
        if host not in self.hosts:
            return PlainTextResponse(msg("The workbench does not answer to this host name."), 403)
        own = f"http://{host}"
        foreign = PlainTextResponse(msg("Other sites may not use the workbench."), 403)
        if request.headers.get("origin", own) != own:
            return foreign
        if self._is_token(request.query_params.get("token", "")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(self.cookie, self.token, httponly=True, samesite="lax")
            return welcome
        if not self._is_token(request.cookies.get(self.cookie, "")):
            return PlainTextResponse(
                msg("Open the whole address that `handrail serve` printed."), 403
            )
        # Another site's pictures and frames carry no Origin. A link to the first page is harmless.
        elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        link = request.headers.get("sec-fetch-dest") == "document" and request.scope["path"] == "/"
        return foreign if elsewhere and not link else None

    def _is_token(self, given: str) -> bool:
        return compare_digest(given.encode(), self.token.encode())


def _language(request: HTTPConnection) -> str:
    asked = request.cookies.get(LANGUAGE_COOKIE) or request.headers.get("accept-language", "")
    return "zh" if asked.startswith("zh") else "en"

"""Listen, print the address, and serve the workbench behind its guard."""

import logging
import secrets
import socket
import webbrowser
from collections.abc import Callable
from html import escape
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from handrail.model.errors import HandrailError, system_words
from handrail.model.language import msg
from handrail.workbench.access_control import AccessControl
from handrail.workbench.frame import add_pages
from handrail.workbench.workspace import Workspace


def serve_workbench(
    path: Path, host: str, port: int, announce: Callable[[str], None], *, browser: bool
) -> None:
    workspace = Workspace(path)
    try:
        listener = socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        raise HandrailError(
            msg(
                "The workbench cannot listen on {host}, port {port}: {error}.",
                host=host,
                port=port,
                error=system_words(error),
            ),
            "Give another --port, or leave it out.",
        ) from None
    bound, port = listener.getsockname()
    # Nagle's algorithm would delay each small message until the last one is acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if ip_address(bound).is_unspecified:
        raise HandrailError(
            msg("{host!r} is not an address that a browser can open.", host=host),
            "Give --host the name or address by which others reach this machine.",
        )
    names = {host.lower(), bound, *(["localhost"] if ip_address(bound).is_loopback else [])}
    hosts = frozenset(name if port == 80 else f"{name}:{port}" for name in names)
    token = secrets.token_urlsafe(24)
    address = f"http://{host}:{port}/?token={token}"

    add_pages(workspace)
    logging.getLogger("nicegui").addFilter(_is_our_fault)
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site,
        title="handrail",
        reconnect_timeout=30,
        show_welcome_message=False,
        gzip_middleware_factory=None,
    )
    app.on_shutdown(workspace.cancel)
    guarded = AccessControl(site, token, hosts, cookie=f"handrail-{port}")
    config = uvicorn.Config(guarded, log_level="warning", ws="wsproto", proxy_headers=False)
    announce(address)
    with TemporaryDirectory() as private:
        if browser:
            webbrowser.open(_forwarding_page(Path(private), address).as_uri())
        uvicorn.Server(config).run([listener])


def _forwarding_page(folder: Path, address: str) -> Path:
    """A page that redirects, to keep the token out of the command line, which others can read."""
    page = folder / "handrail.html"
    page.write_text(f'<meta http-equiv="refresh" content="0;url={escape(address)}">', "utf-8")
    return page


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A fault in the input is shown in the page, and needs no traceback in the terminal."""
    raised = record.exc_info[1] if record.exc_info else record.msg
    return not isinstance(raised, HandrailError)

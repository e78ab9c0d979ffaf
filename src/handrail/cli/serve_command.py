"""The command that starts the workbench."""

from importlib.util import find_spec
from pathlib import Path

from handrail.cli.terminal import say
from handrail.model.errors import HandrailError
from handrail.model.language import msg


def serve(
    path: Path = Path(), /, *, port: int = 0, host: str = "127.0.0.1", no_browser: bool = False
) -> None:
    """Open the workbench in the browser.

    Args:
        path: A study, a model file, or a folder in which to start studies.
        port: The port to listen on. By default a free one.
        host: The address to listen on. Any but the default lets other machines in, unencrypted.
        no_browser: Only print the address.
    """
    if find_spec("nicegui") is None:
        raise HandrailError(
            "The workbench is not installed.",
            'In the folder of handrail itself, run: pip install ".[workbench]"',
        )
    from handrail.workbench.server import serve_workbench

    def announce(address: str) -> None:
        say(msg("The workbench is at {address}", address=address))
        say(msg("Press Ctrl+C to stop it."))

    serve_workbench(path, host, port, announce, browser=not no_browser)

"""Calls to vl-convert, in a subprocess, since a failure there kills the whole process."""

import atexit
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock
from typing import Any

from handrail.model.address_space import address_limit
from handrail.model.errors import HandrailError
from handrail.model.language import msg

_SERVER = Path(__file__).with_name("chart_server.py")
_RESERVED_GB = 70
"""The virtual memory that V8, the library's JavaScript engine, reserves. No setting lowers this."""
_ONE_CALL = Lock()


class DrawingFailed(HandrailError):
    """The chart library crashed."""


def convert(function: str, content: str, **options: object) -> Any:
    """The result of this function of vl-convert. After a crash, the next call starts anew."""
    with _ONE_CALL:
        try:
            server = _server()
            pickle.dump((function, content, options), server.stdin)
            server.stdin.flush()
            reply = pickle.load(server.stdout)
        except BaseException as error:
            # Also after Ctrl+C, or the next call would get this one's reply.
            _stop()
            if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise _failure() from None
            raise
    if isinstance(reply, ValueError):
        raise reply
    return reply


@cache
def _server() -> Any:
    return Popen([sys.executable, "-P", _SERVER], stdin=PIPE, stdout=PIPE, stderr=DEVNULL)


@atexit.register
def _stop() -> None:
    if _server.cache_info().currsize:
        with suppress(OSError), _server() as server:
            _server.cache_clear()
            server.kill()


def _failure() -> DrawingFailed:
    if (limit := address_limit()) < _RESERVED_GB * 10**9:
        return DrawingFailed(
            msg(
                "Figures cannot be drawn here: this computer limits a program's virtual memory "
                "to {limit:.1f} GB, and the chart library reserves about {needed} GB, though "
                "it uses little of that.",
                limit=limit / 10**9,
                needed=_RESERVED_GB,
            ),
            msg(
                "To get them, ask for the limit (ulimit -v) to be lifted, or run the study on "
                "another computer. Numbers and tables are not affected."
            ),
        )
    return DrawingFailed(
        msg("The chart library stopped while drawing a figure, perhaps for lack of memory."),
        msg("Close other programs and run again. Numbers and tables are not affected."),
    )

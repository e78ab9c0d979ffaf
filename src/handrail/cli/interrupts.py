"""Handling Ctrl-C where Python would otherwise ignore it."""

import signal
import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from traceback import walk_stack
from types import FrameType

_RETRY_SECONDS = 0.02


@contextmanager
def handling_interrupts() -> Iterator[None]:
    """Raise again an interrupt in a finaliser or a callback from C, which Python only prints."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    report = sys.unraisablehook

    def retry_or_report(lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_type is KeyboardInterrupt:
            _interrupt_soon()
        else:
            report(lost)

    sys.unraisablehook = retry_or_report
    signal.signal(signal.SIGINT, _interrupt_unless_compiling)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report


def _interrupt_unless_compiling(number: int, frame: FrameType | None) -> None:
    """Postpone an interrupt inside llvmlite, as LLVM would go on without that call's result."""
    modules = (str(caller.f_globals.get("__name__")) for caller, _ in walk_stack(frame))
    if not any(name.startswith("llvmlite.binding") for name in modules):
        raise KeyboardInterrupt
    _interrupt_soon()


def _interrupt_soon() -> None:
    Timer(_RETRY_SECONDS, interrupt_main).start()

"""Commands as a user gives them, here or in a process that can be killed or capped."""

import io
import multiprocessing
import os
import signal
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest

from handrail.cli import main

resource = pytest.importorskip("resource", reason="these faults are made by POSIX means")

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["pytest", "handrail.cli.commands", "handrail.running", "numba.core.registry", "scipy.linalg"]
)


@dataclass
class Ended:
    status: int
    printed: str
    message: str

    def refused(self, *words):
        assert self.status == 2, self.message
        last = self.message.splitlines()[-1]
        assert last.startswith("Error: ")
        assert all(word in last for word in words), last


def handrail(*words):
    """An error that would show as a traceback is raised."""
    status = 0
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as message:
        try:
            main([str(word) for word in words])
        except SystemExit as end:
            status = end.code
    return Ended(status, printed.getvalue(), message.getvalue())


def apart(function, *arguments):
    """The exit status of a new process that calls the function."""
    process = PROCESSES.Process(target=function, args=arguments)
    process.start()
    process.join()
    return process.exitcode


def contents(folder, but=".handrail"):
    files = (file for file in Path(folder).rglob("*") if file.is_file() and but not in file.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@contextmanager
def room_for(size):
    """The system refuses to write any file past this size, as it does when the disk is full."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def signalled_at(event, ending, number, *words):
    """Give a command, which gets a signal as it is about to do this to a path with this ending."""
    pending = [number]

    def watch(name, details):
        due = pending and name == event and str(details[0]).endswith(ending)
        # Before a run, the folders of the swap are cleared though they are not there.
        if due and (event == "open" or Path(details[0]).exists()):
            os.kill(os.getpid(), pending.pop())

    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.addaudithook(watch)
    sys.exit(handrail(*words).status)


def killed_in(stage, folder):
    from handrail.running import run

    run(folder, lambda name, *_: name == stage and os.kill(os.getpid(), signal.SIGKILL))

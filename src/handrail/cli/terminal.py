"""Printing and progress."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from handrail.model.errors import using_file
from handrail.model.language import msg
from handrail.model.wording import is_wide, visible


def say(text: str = "", *, error: bool = False) -> None:
    _print(visible(text), sys.stderr if error else sys.stdout)


def say_list(heading: str, items: Iterable[str]) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    say(heading)
    for item in items:
        say(_bulleted(item, width))
    say()


def _bulleted(item: str, width: int) -> str:
    """The terminal wraps Chinese, since textwrap needs spaces and counts its width wrong."""
    if any(map(is_wide, item)):
        return f"  - {item}"
    return textwrap.fill(item, width, initial_indent="  - ", subsequent_indent="    ")


def say_json(value: object) -> None:
    """As ASCII, which every console and pipe carries unharmed."""
    _print(json.dumps(value, allow_nan=False), sys.stdout)


def _print(text: str, stream: TextIO) -> None:
    with using_file(msg("The printed output")):
        try:
            print(text, file=stream, flush=True)
        except OSError as error:
            # Otherwise Python flushes the stream again on exit, and prints a second error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            if isinstance(error, BrokenPipeError):
                sys.exit(1)  # the reader, such as `head`, closed the pipe
            raise


@contextmanager
def showing_progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar for each stage on a terminal; elsewhere a line as each begins. Both go to stderr."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
    from rich.table import Column

    console = Console(stderr=True)
    # A stage's name may tell the size of a job and where it goes, so none of it may be cut off.
    name = TextColumn("{task.description}", markup=False, table_column=Column(overflow="fold"))
    columns = name, BarColumn(), TimeElapsedColumn()
    bars = Progress(*columns, console=console, disable=not console.is_terminal)
    tasks: dict[str, TaskID] = {}

    def finish() -> None:
        for task in tasks.values():
            bars.update(task, completed=1, total=1)

    def show(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            finish()
            tasks[stage] = bars.add_task(visible(msg(stage)), total=None)
            if bars.disable:
                say(msg("{stage}...", stage=msg(stage)), error=True)
        if 0 < done < total:
            bars.update(tasks[stage], completed=done, total=total)

    with bars:
        yield show
        finish()

"""The commands. Each imports what it needs when it runs, so that --help is instant."""

import io
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from handrail.cli import (
    code_command,
    convert_command,
    draft_command,
    form_command,
    learn_command,
    query_command,
    score_command,
    serve_command,
    study_commands,
    tree_command,
)
from handrail.cli.terminal import say
from handrail.model.errors import HandrailError, explaining_refusals, listed
from handrail.version import __version__

REFUSED = 2

app = App(
    name="handrail",
    help="From accident reports to a causal risk model, and from the model to decisions.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    help_format="plaintext",
    result_action="return_value",
    suppress_keyboard_interrupt=False,
)
COMMANDS: list[Callable[..., None]] = [
    study_commands.demo,
    study_commands.new,
    study_commands.run,
    serve_command.serve,
    draft_command.draft,
    code_command.code,
    form_command.form,
    score_command.score,
    query_command.query,
    convert_command.convert,
    learn_command.learn,
    tree_command.tree,
]
for position, command in enumerate(COMMANDS):
    app.command(command, sort_key=position)


def run_command(arguments: Sequence[str] | None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        with explaining_refusals():
            app(arguments, exit_on_error=False, print_error=False)
    except UnusedCliTokensError as error:
        _refuse(
            f"The command has no use for {listed(error.unused_tokens or ())}. Put a path or name "
            "that has a space in double quotes. `handrail --help` lists the options."
        )
    except CycloptsError as error:
        _refuse(f"{error} `handrail --help` lists the commands and their options.")
    except HandrailError as error:
        _refuse(str(error))
    except MemoryError:
        _refuse("The memory ran out. Close other programs, or use fewer reports or nodes.")


def _refuse(message: str) -> NoReturn:
    say(f"Error: {message}", error=True)
    sys.exit(REFUSED)

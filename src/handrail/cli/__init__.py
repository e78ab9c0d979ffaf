"""The command line. Commands import what they need when they run, so that --help is instant."""

import io
import os
import sys
from collections.abc import Callable, Sequence

from cyclopts import App, CycloptsError, Parameter

from handrail.cli import (
    code_command,
    convert_command,
    form_command,
    learn_command,
    model_commands,
    score_command,
    serve_command,
    study_commands,
    tree_command,
)
from handrail.cli.terminal import say
from handrail.model.errors import HandrailError
from handrail.version import __version__

BAD_INPUT, INTERRUPTED = 2, 130

app = App(
    name="handrail",
    help="From accident reports to a causal risk model, and from the model to decisions.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    help_format="plaintext",
    result_action="return_value",
)
COMMANDS: list[Callable[..., None]] = [
    study_commands.demo,
    study_commands.new,
    study_commands.run,
    serve_command.serve,
    code_command.code,
    form_command.form,
    score_command.score,
    model_commands.query,
    convert_command.convert,
    learn_command.learn,
    tree_command.tree,
]
for position, command in enumerate(COMMANDS):
    app.command(command, sort_key=position)


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        say(f"Error: {error} `handrail --help` lists the commands and their options.", error=True)
        sys.exit(BAD_INPUT)
    except HandrailError as error:
        say(f"Error: {error}", error=True)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python must not flush to it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except KeyboardInterrupt:
        say("Stopped. Earlier results are as they were.", error=True)
        sys.exit(INTERRUPTED)

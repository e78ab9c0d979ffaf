"""The commands. Each imports what it needs when it runs, so that --help is instant."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from handrail.cli import (
    STOPPED,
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
from handrail.cli.argument_errors import argument_fault
from handrail.cli.choosing_language import command_language
from handrail.cli.terminal import say
from handrail.cli.translated_help import TranslatedHelp
from handrail.model.errors import HandrailError, explaining_refusals
from handrail.model.language import addressing, msg, speaking
from handrail.version import __version__

REFUSED = 2

app = App(
    name="handrail",
    help="From accident reports to a causal risk model, and from the model to decisions.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    help_format="plaintext",
    help_formatter=TranslatedHelp(),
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
    tokens = sys.argv[1:] if arguments is None else arguments
    with _answering_in(command_language()):
        command, bound, _ = app.parse_args(tokens, exit_on_error=False, print_error=False)
        if command not in COMMANDS:  # --help or --version
            app(tokens)
            return
    code = command_language(bound)
    # Programs read JSON, so the notes in it do not follow the user's language.
    with _answering_in(code), speaking("en" if bound.arguments.get("json") else code):
        command(*bound.args, **bound.kwargs)


@contextmanager
def _answering_in(code: str) -> Iterator[None]:
    with addressing(code):
        try:
            with explaining_refusals():
                yield
        except CycloptsError as error:
            _refuse(argument_fault(error))
        except HandrailError as error:
            _refuse(str(error))
        except MemoryError:
            _refuse(msg("The memory ran out. Close other programs, or use fewer reports or nodes."))
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(msg(STOPPED))
            raise


def _refuse(message: str) -> NoReturn:
    say(msg("Error: {message}", message=message), error=True)
    sys.exit(REFUSED)

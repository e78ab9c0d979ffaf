"""The command line. It imports nothing at first, so that Ctrl-C is handled from the start."""

import sys
from collections.abc import Sequence

INTERRUPTED = 130
STOPPED = "Stopped. No file is left half written."


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        from handrail.cli.interrupts import handling_interrupts
        from handrail.model.address_space import fit_threads_to_limit

        fit_threads_to_limit()
        with handling_interrupts():
            from handrail.cli.commands import run_command

            run_command(arguments)
    except KeyboardInterrupt as interrupt:
        # `run_command` notes the sentence in the user's language, once it has got that far.
        sys.stderr.write(f"{getattr(interrupt, '__notes__', [STOPPED])[-1]}\n")
        sys.exit(INTERRUPTED)

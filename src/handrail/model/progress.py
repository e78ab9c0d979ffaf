"""How long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""
StepCounter = Callable[[int, int], object]
"""The same within one stage, without its name."""


def no_progress(*_: object) -> None:
    """Serves as either, where nobody watches."""

"""Callbacks by which long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""
StepCounter = Callable[[int, int], object]
"""The same within one stage, without its name."""


def no_progress(*_: object) -> None:
    """A callback of either kind that does nothing."""

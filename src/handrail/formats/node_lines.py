"""Line numbers for the errors that arise only when a file's nodes are made into a network."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from handrail.model.errors import HandrailError, on_line
from handrail.model.language import msg


@contextmanager
def at_named_node(lines: Mapping[str, int]) -> Iterator[None]:
    """Give an error without a line number the line of the first node that it names."""
    try:
        yield
    except HandrailError as error:
        if not error.place:
            named = [
                (error.cause.find(msg("{name!r}", name=name)), line) for name, line in lines.items()
            ]
            _, line = min((each for each in named if each[0] >= 0), default=(0, 1))
            error.place = on_line(line)
        raise
